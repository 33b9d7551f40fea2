//! The simulation itself, and the order of things in its step.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use gullin_world::{EntityId, Problem, Store, World};
use rapier3d::prelude::ColliderHandle;
use serde::Serialize;

use super::bodies::{self, Bodies};
use super::changes::Changes;
use super::moving::CharacterState;
use super::ropes::Ropes;
use super::solver::{Solver, owner};
use super::voxels::{Blocks, ResidentVoxels, Seams};
use super::{Filter, Hit, Motion, Probe, Push, Simulation, Velocity, Wireframe, settings};
use crate::touches::{Events, Touch};

#[derive(Clone, Default, Serialize)]
pub(super) struct Dynamics {
    pub(super) solver: Solver,
    pub(super) bodies: Bodies,
    /// The entities that the solver moves and that have a parent.
    pub(super) moving_children: BTreeSet<EntityId>,
    /// The velocity of each body in a scene that has been left.
    pub(super) parked: Store<Velocity>,
    /// The pushes for bodies that were not in the solver yet, in order.
    pub(super) waiting: Vec<(EntityId, Push)>,
    pub(super) ropes: Ropes,
    pub(super) characters: Store<CharacterState>,
    pub(super) voxels: ResidentVoxels,
    pub(super) events: Events,
    #[serde(skip)]
    pub(super) changes: Changes,
}

impl Dynamics {
    /// Brings the solver into line with the scene.
    pub(super) fn synchronize(&mut self, world: &World) -> Vec<Problem> {
        let mut problems = self.follow_bodies(world);
        match settings(world) {
            Ok(found) => {
                self.solver.set_gravity(found.map_or(Vec3::ZERO, |found| found.gravity.into()));
            }
            Err(problem) => problems.push(problem),
        }
        self.follow_ropes(world);
        self.replay_waiting();
        problems
    }
}

impl Simulation for Dynamics {
    fn step(&mut self, world: &mut World, seconds: f32) -> Vec<Problem> {
        let mut problems = self.synchronize(world);
        if seconds == 0.0 {
            self.events.clear_latest();
            return problems;
        }
        problems.extend(self.follow_voxels(world, seconds));
        let seams =
            Seams(self.voxels.keys().filter_map(|&entity| Blocks::of(world, entity)).collect());
        let drowsy = self.solver.drowsy_bodies(seconds);
        let changes = self.solver.step(seconds, &seams, &mut self.events.crossings);
        self.solver.keep_awake(&drowsy);
        self.events.take_in(&changes, &|(index, generation)| {
            let handle = ColliderHandle::from_raw_parts(index, generation);
            Some((owner(self.solver.colliders.get(handle)?), None))
        });
        problems.extend(self.solver.lost().map(|entity| bodies::lost_body_problem(world, entity)));
        self.write_back(world, &drowsy);
        self.move_characters(world);
        problems
    }

    fn shift(&mut self, world: &World, by: Vec3) {
        self.shift_bodies(world, by);
    }

    fn push(&mut self, world: &World, entity: EntityId, push: Push) -> Result<(), Problem> {
        self.push_or_queue(world, entity, push)
    }

    fn live_velocity(&self, entity: EntityId) -> Option<Velocity> {
        let solved = self.bodies.get(entity).map(|body| self.solver.velocity(body.handle));
        solved.or(self.parked.get(entity).copied())
    }

    fn after_waiting_pushes(&self, entity: EntityId, mut velocity: Velocity) -> Velocity {
        for (_, push) in self.waiting.iter().filter(|(pushed, _)| *pushed == entity) {
            match *push {
                Push::Velocity(linear) => velocity.linear = linear,
                Push::Spin(angular) => velocity.angular = angular,
                // Its effect depends on a mass that is not known yet.
                Push::Impulse(_) => {}
            }
        }
        velocity
    }

    fn touches(&self, world: &World, entity: EntityId, kind: Touch) -> Vec<EntityId> {
        let mut others: Vec<_> =
            self.events.of(entity, None, kind).filter(|&other| world.is_active(other)).collect();
        others.sort_unstable();
        others
    }

    fn cast(
        &self,
        world: &World,
        probe: &Probe,
        direction: DVec3,
        length: f64,
        filter: Filter,
    ) -> Option<Hit> {
        self.first_hit(world, probe, direction, length, filter)
    }

    fn overlap(&self, world: &World, probe: &Probe, filter: Filter) -> Vec<EntityId> {
        self.entities_touching(world, probe, filter)
    }

    fn move_character(&mut self, entity: EntityId, by: Vec3, snaps: bool) {
        self.characters.get_or_default(entity).request = Some((by, snaps));
    }

    fn character_motion(&self, world: &World, entity: EntityId) -> Option<Motion> {
        self.characters.get(entity).filter(|_| world.is_active(entity))?.last_motion(world)
    }

    fn wireframes(&self, world: &World) -> Vec<Wireframe> {
        self.all_wireframes(world)
    }

    fn body_count(&self) -> usize {
        self.solver.bodies.len()
    }

    fn duplicate(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn to_bytes(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_stdvec(self)
    }
}
