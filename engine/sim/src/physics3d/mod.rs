//! 3D physics. This is the only module that knows about rapier3d.
//!
//! The scene decides what exists, and each step first updates the solver to match it.
//!
//! The solver is behind the trait [`Simulation`], and only [`Physics3d::start`] makes one. So a game
//! with no 3D collider pays nothing for it, and a program that never calls `start` is linked without
//! rapier3d.

mod bodies;
mod casting;
mod changes;
mod character;
mod dynamics;
mod forms;
mod moving;
mod poses;
mod pushes;
mod queries;
mod ropes;
mod settings;
mod shapes;
mod sleeping;
mod solids;
mod solver;
mod stepping;
mod values;
mod voxels;
mod walking;
mod wireframes;

use glam::{DVec3, Vec3};
use gullin_world::{EntityId, Problem, World};
use serde::{Serialize, Serializer};

use crate::touches::Touch;
pub use settings::{has_colliders, mistakes, require_body, settings};
pub use values::{
    Carry, Collision, FARTHEST, Filter, Hit, LARGEST, Motion, Movement, Probe, Push, Velocity,
    Wireframe,
};

/// The whole state of 3D physics, which is nothing until it is started. A clone is a checkpoint.
#[derive(Default)]
pub struct Physics3d(Option<Box<dyn Simulation>>);

/// A running 3D simulation.
pub trait Simulation: Send + Sync {
    /// Advances by one step of this many seconds, and returns whatever went wrong. With no time,
    /// nothing moves and nothing touches.
    fn step(&mut self, world: &mut World, seconds: f32) -> Vec<Problem>;

    /// Moves the bodies along with a scene that has been shifted.
    fn shift(&mut self, world: &World, by: Vec3);

    /// Applies a push to a body. If the body is not in the solver yet, the push waits until it is.
    fn push(&mut self, world: &World, entity: EntityId, push: Push) -> Result<(), Problem>;

    /// A body's velocity, or `None` if no step has had that body.
    fn live_velocity(&self, entity: EntityId) -> Option<Velocity>;

    /// Changes a velocity as the pushes that wait for this entity's body will.
    fn after_waiting_pushes(&self, entity: EntityId, velocity: Velocity) -> Velocity;

    /// The active entities that had one kind of event with an entity in the last step, in order of
    /// handle.
    fn touches(&self, world: &World, entity: EntityId, kind: Touch) -> Vec<EntityId>;

    /// Moves a probe along a unit direction, and returns the first thing that it hits. Of two equally
    /// near hits, the entity with the lower handle wins, and then the earlier piece.
    fn cast(
        &self,
        world: &World,
        probe: &Probe,
        direction: DVec3,
        length: f64,
        filter: Filter,
    ) -> Option<Hit>;

    /// Each entity with a piece that touches a probe, in order of handle.
    fn overlap(&self, world: &World, probe: &Probe, filter: Filter) -> Vec<EntityId>;

    /// Replaces the move that a character will make after the next solve.
    fn move_character(&mut self, entity: EntityId, by: Vec3, snaps: bool);

    /// A character's last move, without any entity that is now gone or inactive.
    fn character_motion(&self, world: &World, entity: EntityId) -> Option<Motion>;

    /// Colliders and ropes as the next step will find them, and the contacts of the last step. They
    /// are in the order to draw them.
    fn wireframes(&self, world: &World) -> Vec<Wireframe>;

    /// How many bodies the last step had, static ones too.
    fn body_count(&self) -> usize;

    /// A complete, independent copy.
    fn duplicate(&self) -> Box<dyn Simulation>;

    /// All of its state, for hashing.
    fn to_bytes(&self) -> postcard::Result<Vec<u8>>;
}

impl Physics3d {
    /// Makes the simulation, unless there is one already.
    pub fn start(&mut self) {
        self.0.get_or_insert_with(|| Box::<dynamics::Dynamics>::default());
    }

    /// The simulation, if it has been started.
    pub fn get(&self) -> Option<&dyn Simulation> {
        self.0.as_deref()
    }

    /// The simulation, to change, if it has been started.
    pub fn get_mut(&mut self) -> Option<&mut (dyn Simulation + 'static)> {
        self.0.as_deref_mut()
    }

    /// The velocity of an active entity with a rigid body, as a script sees it.
    pub fn velocity(&self, world: &World, entity: EntityId) -> Result<Velocity, Problem> {
        let body = require_body(world, entity)?;
        let mut velocity = Velocity::of(body);
        if let Some(simulation) = self.get() {
            let live = simulation.live_velocity(entity).unwrap_or(velocity);
            velocity = simulation.after_waiting_pushes(entity, live);
        }
        if body.lock_rotation {
            velocity.angular = Vec3::ZERO;
        }
        Ok(velocity)
    }
}

impl Clone for Physics3d {
    fn clone(&self) -> Self {
        Self(self.get().map(Simulation::duplicate))
    }
}

impl Serialize for Physics3d {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = self.get().map(Simulation::to_bytes).transpose();
        serializer.serialize_bytes(&bytes.map_err(serde::ser::Error::custom)?.unwrap_or_default())
    }
}

impl std::fmt::Debug for Physics3d {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Physics3d({} bodies)", self.get().map_or(0, Simulation::body_count))
    }
}
