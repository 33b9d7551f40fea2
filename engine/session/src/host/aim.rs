//! `Aim`: the block under the pointer.

use glam::IVec3;
use gullin_decay::{Api, Scope};
use gullin_sim::Aim;

use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "The block of a solid grid that is under the pointer, as it was before this step's scripts. \
               Every number is 0 unless `hit`. See [Voxel worlds](voxels.md#aiming).";
    let scope = api.scope(Scope::GLOBAL, "Aim", doc);
    api.reading(scope, "hit", "Whether there is one.", |game, ()| Ok(game.sim.aim.is_some()));
    let mut declare = |name, doc, cell: fn(Aim) -> IVec3, axis: usize| {
        api.reading(scope, name, doc, move |game, ()| {
            Ok(game.sim.aim.map_or(0.0, |aim| f64::from(cell(aim)[axis])))
        });
    };
    declare("x", "Its column.", |aim| aim.cell, 0);
    declare("y", "Its row, which runs along the world's Z.", |aim| aim.cell, 2);
    declare("z", "Its level, which runs along the world's Y.", |aim| aim.cell, 1);
    declare(
        "place_x",
        "The column of the cell against the side that is seen.",
        |aim| aim.before,
        0,
    );
    declare("place_y", "That cell's row.", |aim| aim.before, 2);
    declare("place_z", "That cell's level.", |aim| aim.before, 1);
}

impl Game {
    /// Works out `Aim` for this step. The first solid grid that is hit wins, however far away it is.
    pub(crate) fn take_aim(&mut self) {
        let (world, targets) = (&self.world, Aim::targets(&self.world));
        let pointer = self.sim.input.pointer.position().filter(|_| !targets.is_empty());
        let ray =
            pointer.and_then(|pixel| gullin_draw::ray(world, &self.sim, pixel.as_dvec2()).ok()?);
        self.sim.aim =
            ray.and_then(|ray| targets.into_iter().find_map(|target| Aim::at(world, target, ray)));
    }
}
