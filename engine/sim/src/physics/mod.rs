//! 2D physics. This is the only module that knows about rapier2d.
//!
//! The scene decides what exists, and each step first updates the solver to match it. Physics
//! writes back only a body's X, its Y and its rotation about Z.

mod bodies;
mod character;
mod contacts;
mod events;
mod forms;
mod joints;
mod moving;
mod one_way;
mod outlines;
mod poses;
mod pushes;
mod queries;
mod sleeping;
mod solid;
mod solver;
pub(crate) mod stale_pairs;
mod sweeps;
mod volumes;

use glam::Vec2;
use gullin_world::components::PhysicsWorld;
use gullin_world::{EntityId, Problem, Store, World};
use serde::Serialize;

use crate::touches::Events;
pub use crate::touches::Touch;
use bodies::Body;
pub use character::{Motion, Slide};
pub use contacts::Contact;
pub use outlines::{Outline, Role};
pub use pushes::Push;
pub use queries::{Filter, Hit};
pub use solid::Solid;
use solver::Solver;

/// The whole state of the physics simulation. A clone is a checkpoint.
#[derive(Clone, Default, Serialize)]
pub struct Physics {
    solver: Box<Solver>,
    bodies: Store<Body>,
    /// The velocity and spin of each body in a scene that has been left.
    parked: Store<(Vec2, f32)>,
    /// The pushes for bodies that were not in the solver yet, in order.
    waiting: Vec<(EntityId, Push)>,
    /// The bodies that have a force on them, which must be cleared after one step.
    forced: Vec<EntityId>,
    joints: joints::Joints,
    characters: Store<moving::Mover>,
    events: Events,
}

impl Physics {
    /// Advances by one step of this many seconds, and returns whatever went wrong. With no time,
    /// nothing moves and nothing touches.
    pub fn step(&mut self, world: &mut World, seconds: f32) -> Vec<Problem> {
        let mut problems = self.synchronize(world);
        if seconds == 0.0 {
            self.events.clear_latest();
            self.end_pushes();
            return problems;
        }
        self.solver.seconds = Some(seconds);
        let starts = self.starts();
        let hooks = one_way::Hooks { bodies: &self.bodies, events: &self.events, seconds };
        let changes = if self.solver.is_idle() { Vec::new() } else { self.solver.step(&hooks) };
        self.sweep(&starts);
        self.keep_awake(&starts);
        self.take_in_events(&changes);
        problems.extend(self.solver.lost().map(|entity| bodies::lost_body_problem(world, entity)));
        self.end_pushes();
        self.write_back(world);
        self.move_characters(world);
        self.run_down_drops(seconds);
        problems
    }

    /// The length of the last step in which anything moved.
    pub fn step_seconds(&self) -> f32 {
        self.solver.seconds.unwrap_or(crate::STEP_SECONDS)
    }

    /// How many bodies the last step had, fixed ones too.
    pub fn body_count(&self) -> usize {
        self.bodies.owners().count()
    }

    /// The scene's gravity.
    pub fn gravity(world: &World) -> Vec2 {
        world
            .active::<PhysicsWorld>()
            .next()
            .map_or(Vec2::ZERO, |(_, settings)| settings.gravity.into())
    }

    fn synchronize(&mut self, world: &World) -> Vec<Problem> {
        let problems = self.follow_bodies(world);
        self.solver.set_gravity(Self::gravity(world));
        self.follow_joints(world);
        self.replay_waiting();
        problems
    }
}

impl std::fmt::Debug for Physics {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Physics({} bodies)", self.solver.bodies.len())
    }
}
