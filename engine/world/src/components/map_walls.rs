use std::sync::Arc;

use super::prelude::*;
use super::scatter::warn_of_no_land;

/// Keeps 2D walls on the unwalkable squares of the entity's voxel map that are near play.
#[component(key = "sindri.map_walls")]
pub struct MapWalls {
    /// The complete id of the entity to keep walls around. If it is empty, the camera decides.
    pub around: Arc<str>,
    /// How many squares from there are walled, on each axis.
    #[field(default = 24, min = 1, max = 128)]
    pub reach: u32,
    /// A bit for each layer that the walls are on.
    #[field(default = 1, mask)]
    pub memberships: u32,
    /// A bit for each layer that the walls meet.
    #[field(default = u32::MAX, mask)]
    pub filter: u32,
}

impl MapWalls {
    /// The name of every entity that it makes.
    pub const WALL_NAME: &str = "Map wall";
}

impl Checked for MapWalls {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        if binder.siblings.voxel_worlds.get(binder.entity).is_none() {
            warn_of_no_land(binder);
        }
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
