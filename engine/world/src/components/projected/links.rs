//! Components that tie an entity to a projected map.

use crate::components::prelude::*;
use crate::components::{CameraProjection, Reference};
use crate::{EntityId, Problem};

/// Puts an entity on a projected map, in front of whatever stands higher up the screen.
#[component(key = "gullin.map_placement")]
pub struct MapPlacement {
    /// The id of the entity that has the map.
    #[field(required)]
    pub(crate) map: Reference,
    /// Its column and row, which need not be whole. Without them, it keeps its own X and Y.
    pub cell: Option<[f32; 2]>,
    /// Its depth from the map's. It sorts between this Z and one more.
    pub z: f32,
}

/// Keeps an orthographic camera's view on a projected map.
#[component(key = "gullin.map_confine")]
pub struct MapConfine {
    /// The id of the entity that has the map.
    #[field(required)]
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

impl Checked for MapPlacement {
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

impl Checked for MapConfine {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        match binder.siblings.cameras.get(binder.entity).map(|camera| camera.projection) {
            None => binder.needs("sindri.camera"),
            Some(CameraProjection::Orthographic) => {}
            Some(CameraProjection::Perspective) => binder.refuse(
                &[],
                Problem::invalid("only an orthographic camera can be confined to a map"),
            ),
        }
    }
}
