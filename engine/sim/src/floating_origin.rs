//! Keeping play near the origin, where positions are most precise.

use glam::{DVec2, Vec2};
use gullin_world::components::FloatingOrigin;
use gullin_world::{EntityId, World};

use crate::Sim;

impl Sim {
    /// Shifts the scene, with its flecks and its bodies, if its floating origin calls for that.
    pub fn follow_floating_origin(&mut self, world: &mut World) {
        let Some((owner, by)) = needed_shift(world) else { return };
        world.shift_scene(by);
        self.effects.shift(world, by);
        self.physics.shift(world, by);
        if let Some(simulation) = self.physics3d.get_mut() {
            simulation.shift(world, by.extend(0.0));
        }
        if let Some(origin) = world.get_mut::<FloatingOrigin>(owner) {
            origin.moved = (DVec2::from(origin.moved) + by.as_dvec2()).into();
        }
    }
}

/// The entity that has the floating origin, and how far the scene must move now.
fn needed_shift(world: &World) -> Option<(EntityId, Vec2)> {
    let (owner, origin) = world.active::<FloatingOrigin>().next()?;
    // A target that a shift leaves where it is would call for another on every step.
    let target = world
        .by_scene_id(origin.around.trim())
        .filter(|&target| world.shifts_with_scene(target))?;
    let position = world.position_in_plane(target);
    let by = -(position / origin.step).round() * origin.step;
    let is_on = origin.distance > 0.0 && origin.step > 0.0;
    let is_far = position.abs().max_element() > origin.distance;
    (is_on && is_far && by.is_finite() && by != Vec2::ZERO).then_some((owner, by))
}
