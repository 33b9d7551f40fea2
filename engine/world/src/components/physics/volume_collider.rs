use std::sync::Arc;

use gullin_grid::{Passage, Volume};

use super::{Layers, Piece};
use crate::components::prelude::*;

/// Makes the entity's tile volume solid, for bodies that move over it at one height.
#[component(key = "gullin.volume_collider", has_parts)]
#[derive(PartialEq)]
pub struct VolumeCollider {
    /// The height of the bodies' feet, in levels. The top of a full block at level 0 is at height 1.
    #[field(default = 1.0)]
    height: f32,
    /// How far above `height` a block may reach without being in the way, in levels.
    #[field(min = 0)]
    climb: f32,
    /// How far below `height` a floor may be and still be walked on, in levels.
    #[field(min = 0)]
    drop: f32,
    /// The headroom that bodies need above `height`, in levels.
    #[field(default = 1.0, above = 0)]
    clearance: f32,
    /// Whether bodies are also kept off holes, water, cliffs and the grid's edge.
    #[field(default = true)]
    needs_floor: bool,
    /// The ids of the tiles that are never in the way.
    passable: Arc<[String]>,
    /// The layers that the blocks are on, and those that they meet.
    layers: Layers,
    /// The blocks' friction. When two pieces meet, the lesser counts.
    #[field(default = 0.5, min = 0)]
    friction: f32,
    /// How much things bounce off the blocks.
    #[field(min = 0, max = 1)]
    restitution: f32,
}

impl VolumeCollider {
    /// How bodies move over the entity's volume.
    pub fn passage(&self, volume: &Volume) -> Passage {
        Passage {
            height: self.height.into(),
            climb: self.climb.into(),
            drop: self.drop.into(),
            clearance: self.clearance.into(),
            needs_floor: self.needs_floor,
            passable: self.passable.iter().filter_map(|name| volume.palette().id(name)).collect(),
        }
    }

    /// A piece with the layers, the friction and the restitution of the blocks.
    pub fn surface(&self) -> Piece {
        Piece::with_surface(self.layers, self.friction, self.restitution)
    }
}

impl Checked for VolumeCollider {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        let (all, entity) = (binder.siblings, binder.entity);
        let Some(volume) = all.tile_volumes.get(entity) else {
            return binder.needs("sindri.tile_volume");
        };
        if all.tile_grids.get(entity).is_some_and(|grid| grid.solid_cell().is_some()) {
            let problem =
                crate::Problem::invalid(format!("`{}` needs a projected grid", Self::KEY));
            binder.refuse(
                &[],
                problem.note("a solid grid does not lie in the plane that bodies move in"),
            );
        }
        for (at, name) in self.passable.iter().enumerate() {
            if let Err(problem) = volume.tile(name) {
                binder.report(&["passable", &at.to_string()], problem.into_warning());
            }
        }
    }
}
