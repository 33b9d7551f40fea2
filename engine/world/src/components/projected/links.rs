//! Components that tie an entity to a projected map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Binder, Declared};
use crate::components::{CameraProjection, Reference};
use crate::{EntityId, Problem};

/// `gullin.map_placement`: puts an entity in front of whatever stands higher up a projected map.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MapPlacement {
    pub(crate) map: Reference,
    /// Its column and row, which need not be whole. Without them, it keeps its own X and Y.
    pub cell: Option<[f32; 2]>,
    /// It is between this Z, from the map's, and one more.
    pub z: f32,
}

/// `gullin.map_confine`: keeps an orthographic camera's view on a projected map.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MapConfine {
    pub(crate) map: Reference,
}

impl MapPlacement {
    /// The map that it names, if there is one.
    pub fn map(&self) -> Option<EntityId> {
        self.map.entity
    }
}

impl MapConfine {
    /// The map that it names, if there is one.
    pub fn map(&self) -> Option<EntityId> {
        self.map.entity
    }
}

impl Declared for MapPlacement {
    const KEY: &str = "gullin.map_placement";
    const REQUIRED: &[&str] = &["map"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let (siblings, entity) = (binder.siblings, binder.entity);
        if siblings.placements.get(entity).is_some() || siblings.walkers.get(entity).is_some() {
            binder.refuse(
                &[],
                Problem::invalid("it cannot stand on both a projected map and a tile grid")
                    .help("remove one of the two"),
            );
        }
    }
}

impl Declared for MapConfine {
    const KEY: &str = "gullin.map_confine";
    const REQUIRED: &[&str] = &["map"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        match binder.siblings.cameras.get(binder.entity).map(|it| it.projection) {
            None => binder.needs("sindri.camera"),
            Some(CameraProjection::Orthographic) => {}
            Some(CameraProjection::Perspective) => binder.refuse(
                &[],
                Problem::invalid("only an orthographic camera can be confined to a map"),
            ),
        }
    }
}
