//! Platforms that hold up only what comes from one side.

use glam::{DVec2, Vec2};
use gullin_world::Store;
use gullin_world::components::OneWayCollider;
use rapier2d::prelude::{
    Collider, ColliderHandle, ColliderSet, ContactModificationContext, PairFilterContext,
    PhysicsHooks, SolverFlags,
};

use super::Solid;
use super::bodies::Body;
use super::solver::owner;
use crate::touches::Events;

/// How far something may sink into a platform, and still count as standing on it.
const DEEPEST: f64 = 0.05;

/// How fast something may rise from a platform and still be held by it, in units a second.
const FASTEST_RISE: f32 = 0.1;

/// The solid side of a one-way piece.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) normal: DVec2,
    cosine: f64,
    /// How far along the normal the piece reaches.
    top: f64,
}

pub(super) struct Hooks<'a> {
    pub(super) bodies: &'a Store<Body>,
    pub(super) events: &'a Events,
    /// The length of the step.
    pub(super) seconds: f32,
}

impl Face {
    pub(super) fn of(piece: &Collider, bodies: &Store<Body>) -> Option<Self> {
        let OneWayCollider { normal, angle } = bodies.get(owner(piece))?.form.one_way?;
        let turn = piece.position().rotation;
        let normal = Vec2::new(turn.cos(), turn.sin())
            .as_dvec2()
            .rotate(Vec2::from(normal).as_dvec2())
            .normalize();
        Some(Self { normal, cosine: libm::cos(angle.into()), top: Solid::of(piece).reach(normal) })
    }

    /// Whether this face is under another shape. `slack` is how much deeper than usual the shape
    /// may have sunk.
    pub(super) fn is_under(&self, other: &Solid, slack: f64) -> bool {
        -other.reach(-self.normal) >= self.top - DEEPEST - slack
    }

    /// Whether this face may push along a contact normal.
    pub(super) fn admits(&self, normal: DVec2) -> bool {
        normal.dot(self.normal) >= self.cosine - 1e-4
    }
}

impl Hooks<'_> {
    /// Returns the face of each one-way collider in a pair. Each comes with that collider and the
    /// other, and the sign that makes the contact's normal point at the other.
    fn faces<'c>(
        &self,
        colliders: &'c ColliderSet,
        [a, b]: [ColliderHandle; 2],
    ) -> impl Iterator<Item = (Face, [&'c Collider; 2], f64)> {
        let each = [([&colliders[a], &colliders[b]], 1.0), ([&colliders[b], &colliders[a]], -1.0)];
        each.into_iter()
            .filter_map(|(both, sign)| Some((Face::of(both[0], self.bodies)?, both, sign)))
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let holds = |(face, [platform, other], _): (Face, [&Collider; 2], f64)| {
            let velocity = |collider: &Collider| {
                collider.parent().map_or(Vec2::ZERO, |handle| {
                    pair.bodies[handle].velocity_at_point(other.translation())
                })
            };
            let rise = (velocity(other) - velocity(platform)).dot(face.normal.as_vec2());
            // A fall can carry a body deep into a platform before any contact is made, and it is
            // then pushed out only slowly.
            let is_above = self
                .events
                .are_touching([pair.collider1, pair.collider2].map(|piece| piece.into_raw_parts()))
                || face.is_under(&Solid::of(other), (-rise * self.seconds).max(0.0).into());
            is_above
                && rise <= FASTEST_RISE
                && self.bodies.get(owner(other)).is_none_or(|body| body.dropping == 0.0)
        };
        self.faces(pair.colliders, [pair.collider1, pair.collider2])
            .all(holds)
            .then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        let mut faces = self.faces(pair.colliders, [pair.collider1, pair.collider2]);
        if let Some(contacts) = pair.rigid_mut()
            && !faces.all(|(face, _, sign)| face.admits(contacts.normal.as_dvec2() * sign))
        {
            contacts.solver_contacts.clear();
        }
    }
}
