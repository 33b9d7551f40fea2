//! Starting 3D physics once a game needs it.

use gullin_sim::physics3d::{Simulation, has_colliders};
use gullin_world::{World, has_3d};

use super::Game;

impl Game {
    /// The 3D simulation, with the world that it moves. It is `None` until the world first has a 3D
    /// collider, and always in a player that was linked without 3D.
    ///
    /// Nothing else starts a simulation, and only starting one refers to the solver's code.
    pub(crate) fn physics3d(&mut self) -> Option<(&mut (dyn Simulation + 'static), &mut World)> {
        if has_3d() && self.sim.physics3d.get().is_none() && has_colliders(&self.world) {
            self.sim.physics3d.start();
        }
        Some((self.sim.physics3d.get_mut()?, &mut self.world))
    }
}
