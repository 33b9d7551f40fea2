//! Rapier's state, as a value.

use std::sync::mpsc;

use glam::Vec3;
use gullin_world::EntityId;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::{
    BroadPhaseBvh, CCDSolver, ChannelEventCollector, Collider, ColliderHandle, ColliderSet,
    CollisionEvent, ImpulseJointSet, IntegrationParameters, IslandManager, MultibodyJointSet,
    NarrowPhase, PhysicsHooks, PhysicsPipeline, Pose, QueryFilter, RigidBody, RigidBodyHandle,
    RigidBodySet, SoftBodySet,
};
use serde::Serialize;

use super::Velocity;
use crate::physics::stale_pairs::{REMOVALS_BETWEEN_CLEARINGS, without_stale_pairs};
use crate::touches::{Change, PieceId};

/// Just under the angle that rapier lets a body turn in one step.
const FAST_TURN: f32 = 0.999 * std::f32::consts::FRAC_PI_4;

#[derive(Clone, Default, Serialize)]
pub(super) struct Solver {
    pub(super) gravity: Vec3,
    /// How many colliders have been removed since stale pairs were last cleared.
    removed_pieces: usize,
    pub(super) islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    pub(super) narrow_phase: NarrowPhase,
    pub(super) bodies: RigidBodySet,
    pub(super) colliders: ColliderSet,
    pub(super) joints: ImpulseJointSet,
    /// Gullin has no multibodies or soft bodies, but rapier's step needs these sets.
    #[serde(skip)]
    unused: (MultibodyJointSet, SoftBodySet),
    #[serde(skip)]
    scratch: Scratch,
}

/// Working memory, which holds nothing that changes the next step.
#[derive(Default)]
struct Scratch {
    pipeline: PhysicsPipeline,
    sweeps: CCDSolver,
}

impl Solver {
    /// Returns the contacts that began and ended, in order. Each piece that went right through a
    /// sensor is added to `crossings` instead.
    pub(super) fn step(
        &mut self,
        seconds: f32,
        hooks: &dyn PhysicsHooks,
        crossings: &mut Vec<[PieceId; 2]>,
    ) -> Vec<Change> {
        self.free_fast_spinners(seconds);
        let (sender, reports) = mpsc::channel();
        self.scratch.pipeline.step(
            self.gravity,
            &IntegrationParameters { dt: seconds, ..IntegrationParameters::default() },
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.unused.0,
            &mut self.unused.1,
            &mut self.scratch.sweeps,
            hooks,
            &ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0),
        );
        self.clear_stale_pairs();
        changes_in(reports.try_iter(), crossings)
    }

    fn clear_stale_pairs(&mut self) {
        if self.removed_pieces < self.colliders.len().max(REMOVALS_BETWEEN_CLEARINGS) {
            return;
        }
        self.removed_pieces = 0;
        let exists = |(index, generation)| {
            self.colliders.contains(ColliderHandle::from_raw_parts(index, generation))
        };
        if let Ok(cleared) = without_stale_pairs::<Bvh, _>(&self.broad_phase, exists) {
            self.broad_phase = cleared;
        }
    }

    /// Lifts rapier's limit on spin from each body that has reached it. Until then the limit only
    /// takes the spike off a hard knock, which keeps piles stable.
    fn free_fast_spinners(&mut self, seconds: f32) {
        let is_limited = |body: &RigidBody| {
            (body.angvel() * seconds).length_squared() >= FAST_TURN * FAST_TURN
                && !body.is_fast_rotation_allowed()
        };
        let limited: Vec<_> =
            self.awake().filter(|(_, body)| is_limited(body)).map(|(handle, _)| handle).collect();
        for handle in limited {
            self.bodies[handle].set_allow_fast_rotation(true);
        }
    }

    /// The bodies that were awake when the last step ended.
    pub(super) fn awake(&self) -> impl Iterator<Item = (RigidBodyHandle, &RigidBody)> {
        self.islands.active_bodies().filter_map(|handle| Some((handle, self.bodies.get(handle)?)))
    }

    /// The bodies that the last step took out, because their motion was no longer finite.
    pub(super) fn lost(&self) -> impl Iterator<Item = EntityId> {
        let bodies = self.scratch.pipeline.quarantine().bodies().iter();
        bodies.filter_map(|&handle| entity_of(self.bodies.get(handle)?))
    }

    pub(super) fn velocity(&self, body: RigidBodyHandle) -> Velocity {
        Velocity { linear: self.bodies[body].linvel(), angular: self.bodies[body].angvel() }
    }

    /// The tree of the colliders' bounding boxes. Each leaf is the index of a collider.
    pub(super) fn tree(&self) -> &Bvh {
        let dispatcher = self.narrow_phase.query_dispatcher();
        let all = QueryFilter::new();
        self.broad_phase.as_query_pipeline(dispatcher, &self.bodies, &self.colliders, all).bvh
    }

    /// Sets gravity. A change wakes every body, so that a resting body responds to it.
    pub(super) fn set_gravity(&mut self, gravity: Vec3) {
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            for (_, body) in self.bodies.iter_mut() {
                body.wake_up(true);
            }
        }
    }

    /// Puts a body somewhere at once, so that queries find its pieces there before the next step.
    pub(super) fn put(&mut self, body: RigidBodyHandle, pose: Pose) {
        let parameters = IntegrationParameters::default();
        self.bodies[body].set_position(pose, true);
        for &handle in self.bodies[body].colliders() {
            let piece = &mut self.colliders[handle];
            piece.set_position(pose * piece.position_wrt_parent().copied().unwrap_or_default());
            let bounds = piece.compute_broad_phase_aabb(&parameters, &self.bodies);
            self.broad_phase.set_aabb(&parameters, handle, bounds);
        }
    }

    pub(super) fn remove(&mut self, body: RigidBodyHandle) {
        self.removed_pieces += self.bodies[body].colliders().len();
        let Self { islands, colliders, joints, unused: (multibodies, soft), .. } = self;
        self.bodies.remove(body, islands, colliders, joints, multibodies, soft, true);
    }

    pub(super) fn remove_piece(&mut self, piece: ColliderHandle) {
        self.removed_pieces += 1;
        self.colliders.remove(piece, &mut self.islands, &mut self.bodies, &mut self.unused.1, true);
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Rapier reports a piece that went right through a sensor as a start with its stop just after it.
fn changes_in(
    reports: impl Iterator<Item = CollisionEvent>,
    crossings: &mut Vec<[PieceId; 2]>,
) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for report in reports {
        let pieces = [report.collider1(), report.collider2()].map(ColliderHandle::into_raw_parts);
        let change = Change { pieces, has_started: report.started(), is_sensor: report.sensor() };
        let ends_crossing = |last: &mut Change| {
            change.is_sensor && !change.has_started && last.has_started && last.pieces == pieces
        };
        match changes.pop_if(ends_crossing) {
            Some(_) => crossings.push(pieces),
            None => changes.push(change),
        }
    }
    changes
}

/// Packs a collider's user data: its entity, and its index among that entity's pieces.
pub(super) fn mark(entity: EntityId, piece: u32) -> u128 {
    u128::from(entity.to_bits()) | u128::from(piece) << 64
}

pub(super) fn owner(collider: &Collider) -> EntityId {
    EntityId::from_bits(collider.user_data as u64)
        .expect("every collider is marked with its entity")
}

pub(super) fn piece_of(collider: &Collider) -> u32 {
    (collider.user_data >> 64) as u32
}

pub(super) fn entity_of(body: &RigidBody) -> Option<EntityId> {
    EntityId::from_bits(body.user_data as u64)
}
