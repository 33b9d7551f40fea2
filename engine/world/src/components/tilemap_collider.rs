use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use crate::{Problem, ProblemKind};

/// `sindri.physics2d.tilemap_collider`. Nothing collides with it, but light passes where it says.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct TilemapCollider {
    /// The names in the palette that are not solid.
    pub passable: Arc<[String]>,
    layers: Layers,
    friction: f32,
    restitution: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
struct Layers {
    memberships: u32,
    filter: u32,
}

impl Default for TilemapCollider {
    fn default() -> Self {
        Self {
            passable: Arc::default(),
            layers: Layers::default(),
            friction: 0.5,
            restitution: 0.0,
        }
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self { memberships: u32::MAX, filter: u32::MAX }
    }
}

impl Declared for TilemapCollider {
    const KEY: &str = "sindri.physics2d.tilemap_collider";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let message = format!(
            "`{}` is not supported: its `passable` lets light through, and nothing collides with it",
            Self::KEY
        );
        binder.report(&[], Problem::new(ProblemKind::Unsupported(Self::KEY.to_owned()), message));
    }
}
