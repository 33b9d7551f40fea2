//! Rapier's state, as a value.

use std::sync::mpsc;

use glam::Vec2;
use gullin_world::EntityId;
use rapier2d::parry::partitioning::Bvh;
use rapier2d::prelude::{
    BroadPhaseBvh, CCDSolver, ChannelEventCollector, Collider, ColliderHandle, ColliderSet,
    CollisionEvent, ImpulseJointSet, IntegrationParameters, IslandManager, MultibodyJointSet,
    NarrowPhase, PhysicsHooks, PhysicsPipeline, Pose, RigidBodyHandle, RigidBodySet, SoftBodySet,
};
use serde::Serialize;

use super::stale_pairs::{REMOVALS_BETWEEN_CLEARINGS, without_stale_pairs};
use crate::STEP_SECONDS;

/// The greatest speed, in units a second. It is far above any game's, even if its unit is a pixel.
const FASTEST: f32 = 1e6;

/// Just under the angle that rapier lets a body turn in one step.
const FAST_TURN: f32 = 0.999 * std::f32::consts::FRAC_PI_4;

#[derive(Clone, Default, Serialize)]
pub(super) struct Solver {
    gravity: Vec2,
    /// The length of the latest step, once there has been one.
    pub(super) seconds: Option<f32>,
    /// Whether there were bodies in the last step, whose contacts may have yet to end.
    had_bodies: bool,
    /// How many colliders have been removed since stale pairs were last cleared.
    pub(super) removed_pieces: usize,
    pub(super) islands: IslandManager,
    pub(super) broad_phase: BroadPhaseBvh,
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

/// Working memory, which holds nothing from one step to the next.
#[derive(Default)]
struct Scratch {
    pipeline: PhysicsPipeline,
    sweeps: CCDSolver,
}

impl Solver {
    pub(super) fn parameters() -> IntegrationParameters {
        IntegrationParameters {
            dt: STEP_SECONDS,
            normalized_max_linear_velocity: FASTEST,
            ..IntegrationParameters::default()
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.bodies.is_empty() && !self.had_bodies
    }

    /// Returns the contacts that began and ended, in order.
    pub(super) fn step(&mut self, hooks: &dyn PhysicsHooks) -> Vec<CollisionEvent> {
        self.free_fast_spinners();
        let (sender, changes) = mpsc::channel();
        self.scratch.pipeline.step(
            self.gravity,
            &IntegrationParameters {
                dt: self.seconds.unwrap_or(STEP_SECONDS),
                ..Self::parameters()
            },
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
        self.had_bodies = !self.bodies.is_empty();
        if self.removed_pieces >= self.colliders.len().max(REMOVALS_BETWEEN_CLEARINGS) {
            self.removed_pieces = 0;
            let exists = |(index, generation)| {
                self.colliders.contains(ColliderHandle::from_raw_parts(index, generation))
            };
            if let Ok(cleared) = without_stale_pairs::<Bvh, _>(&self.broad_phase, exists) {
                self.broad_phase = cleared;
            }
        }
        changes.try_iter().collect()
    }

    /// Lifts rapier's limit on spin from each body that has reached it. Until then the limit only
    /// takes the spike off a hard knock, which keeps piles stable.
    fn free_fast_spinners(&mut self) {
        let fast = FAST_TURN / self.seconds.unwrap_or(STEP_SECONDS);
        let limited = self
            .bodies
            .iter()
            .filter(|(_, body)| body.angvel().abs() >= fast && !body.is_fast_rotation_allowed());
        for handle in limited.map(|(handle, _)| handle).collect::<Vec<_>>() {
            self.bodies[handle].set_allow_fast_rotation(true);
        }
    }

    /// The bodies that the last step took out, because their motion was no longer finite.
    pub(super) fn lost(&self) -> impl Iterator<Item = EntityId> {
        let bodies = self.scratch.pipeline.quarantine().bodies().iter();
        bodies.filter_map(|&handle| EntityId::from_bits(self.bodies.get(handle)?.user_data as u64))
    }

    /// Sets gravity. A change wakes every body, so that a resting body responds to it.
    pub(super) fn set_gravity(&mut self, gravity: Vec2) {
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            for (_, body) in self.bodies.iter_mut() {
                body.wake_up(true);
            }
        }
    }

    /// Puts a body somewhere at once, so that queries find its pieces there before the next step.
    pub(super) fn put(&mut self, body: RigidBodyHandle, pose: Pose) {
        self.bodies[body].set_position(pose, true);
        for &handle in self.bodies[body].colliders() {
            let piece = &mut self.colliders[handle];
            piece.set_position(pose * piece.position_wrt_parent().copied().unwrap_or_default());
            let bounds = piece.compute_broad_phase_aabb(&Self::parameters(), &self.bodies);
            self.broad_phase.set_aabb(&Self::parameters(), handle, bounds);
        }
    }

    pub(super) fn remove(&mut self, body: RigidBodyHandle) {
        self.removed_pieces += self.bodies[body].colliders().len();
        let Self { islands, colliders, joints, unused: (multibodies, soft), .. } = self;
        self.bodies.remove(body, islands, colliders, joints, multibodies, soft, true);
    }

    pub(super) fn remove_pieces(&mut self, body: RigidBodyHandle) {
        self.removed_pieces += self.bodies[body].colliders().len();
        for piece in self.bodies[body].colliders().to_vec().into_iter().rev() {
            self.colliders.remove(
                piece,
                &mut self.islands,
                &mut self.bodies,
                &mut self.unused.1,
                true,
            );
        }
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Packs a collider's user data: its entity, and its index among that entity's pieces.
pub(super) fn mark(entity: EntityId, piece: usize) -> u128 {
    u128::from(entity.to_bits()) | (piece as u128) << 64
}

pub(super) fn owner(collider: &Collider) -> EntityId {
    EntityId::from_bits(collider.user_data as u64)
        .expect("every collider is marked with its entity")
}

pub(super) fn piece_of(collider: &Collider) -> usize {
    (collider.user_data >> 64) as usize
}
