//! Keeping the solver's bodies the same as the scene's.

use glam::Vec2;
use gullin_world::components::{
    BodyKind, Character, Collider, RigidBody, TilemapCollider, VolumeCollider,
};
use gullin_world::{EntityId, Problem, World};
use rapier2d::prelude::{RigidBodyBuilder, RigidBodyHandle, RigidBodyType};
use serde::Serialize;

use super::forms::Form;
use super::poses::Placement;
use super::solver::mark;
use super::{Physics, volumes};

/// An entity in the solver.
#[derive(Clone, Serialize)]
pub(super) struct Body {
    pub(super) handle: RigidBodyHandle,
    /// The entity's position and rotation when physics last read or wrote them. If they differ now,
    /// something else has moved the entity.
    pub(super) seen: Placement,
    /// For how many more seconds it passes through one-way platforms.
    pub(super) dropping: f32,
    #[serde(skip)]
    pub(super) settings: RigidBody,
    #[serde(skip)]
    pub(super) form: Form,
}

impl Physics {
    /// Adds, updates and removes the solver's bodies to match the world. It works in order of
    /// handle, so that the order of the entity list changes nothing.
    pub(super) fn follow_bodies(&mut self, world: &World) -> Vec<Problem> {
        let maps = world
            .active::<TilemapCollider>()
            .map(|entry| entry.0)
            .filter(|&entity| world.get::<Collider>(entity).is_none());
        let mut volumes: Vec<_> = world
            .active_with_parts::<VolumeCollider>()
            .map(|entry| entry.0)
            .filter(|&entity| !has_flat_pieces(world, entity))
            .collect();
        volumes.dedup();
        let mut found = 0;
        let is_stale = |&entity: &EntityId| {
            let body = self.bodies.get(entity);
            found += usize::from(body.is_some());
            body.is_none_or(|body| {
                body.seen != Placement::of(world, entity)
                    || body.settings != settings_of(world, entity)
                    || !body.form.is_of(world, entity)
            })
        };
        let mut stale: Vec<_> = world
            .active::<Collider>()
            .map(|entry| entry.0)
            .chain(maps)
            .chain(volumes)
            .filter(is_stale)
            .collect();
        if found < self.solver.bodies.len() {
            let mut gone: Vec<_> = self
                .bodies
                .owners()
                .filter(|&entity| !world.is_active(entity) || !has_pieces(world, entity))
                .collect();
            gone.sort_unstable();
            for entity in gone {
                self.remove(world, entity);
            }
        }
        stale.sort_unstable();
        stale.into_iter().filter_map(|entity| self.follow(world, entity).err()).collect()
    }

    fn follow(&mut self, world: &World, entity: EntityId) -> Result<(), Problem> {
        let (seen, settings) = (Placement::of(world, entity), settings_of(world, entity));
        let Some(pose) = seen.pose() else {
            self.remove(world, entity);
            return Err(lost_body_problem(world, entity));
        };
        let Some(body) = self.bodies.get_mut(entity) else {
            let (velocity, spin) = self
                .parked
                .remove(entity)
                .unwrap_or((settings.linear_velocity.into(), settings.angular_velocity));
            let handle = self
                .solver
                .bodies
                .insert(RigidBodyBuilder::fixed().pose(pose).user_data(entity.to_bits().into()));
            configure(&mut self.solver.bodies[handle], &settings, Some((velocity, spin)));
            self.bodies.insert(
                entity,
                Body { handle, seen, dropping: 0.0, settings, form: Form::of(world, entity) },
            );
            self.make_pieces(entity);
            return Ok(());
        };
        let solved = &mut self.solver.bodies[body.handle];
        let before = std::mem::replace(&mut body.settings, settings);
        if before != settings {
            let [old, new] = [before, settings]
                .map(|body| (Vec2::from(body.linear_velocity), body.angular_velocity));
            configure(
                solved,
                &settings,
                (old != new || before.kind != settings.kind).then_some(new),
            );
        }
        if std::mem::replace(&mut body.seen, seen) != seen {
            if let Some(character) = self.characters.get_mut(entity) {
                character.lose_support();
            }
            if settings.kind == BodyKind::KinematicPosition
                && world.get::<Character>(entity).is_none()
            {
                solved.set_next_kinematic_position(pose)
            } else {
                solved.set_position(pose, true)
            }
        }
        if !body.form.is_of(world, entity) {
            body.form = Form::of(world, entity);
            self.make_pieces(entity);
        }
        Ok(())
    }

    fn remove(&mut self, world: &World, entity: EntityId) {
        let Some(Body { handle, .. }) = self.bodies.remove(entity) else { return };
        if world.exists(entity) && !world.is_in_scene(entity) {
            let solved = &self.solver.bodies[handle];
            self.parked.insert(entity, (solved.linvel(), solved.angvel()));
        }
        self.solver.remove(handle);
    }

    fn make_pieces(&mut self, entity: EntityId) {
        let (Some(Body { handle, form, .. }), solver) =
            (self.bodies.get(entity), &mut *self.solver)
        else {
            return;
        };
        solver.remove_pieces(*handle);
        for (position, piece) in form.colliders().enumerate() {
            solver.colliders.insert_with_parent(
                piece.user_data(mark(entity, position)),
                *handle,
                &mut solver.bodies,
            );
        }
        solver.bodies[*handle].recompute_mass_properties_from_colliders(&solver.colliders);
    }
}

/// Returns an entity's body settings. Without a rigid body, a character is kinematic and any other
/// collider is static.
#[inline]
pub(super) fn settings_of(world: &World, entity: EntityId) -> RigidBody {
    world.get(entity).copied().unwrap_or_else(|| {
        let kind = if world.get::<Character>(entity).is_some() {
            BodyKind::KinematicPosition
        } else {
            BodyKind::Static
        };
        RigidBody { kind, ..RigidBody::default() }
    })
}

pub(super) fn has_pieces(world: &World, entity: EntityId) -> bool {
    has_flat_pieces(world, entity) || volumes::has_collider(world, entity)
}

fn has_flat_pieces(world: &World, entity: EntityId) -> bool {
    world.get::<Collider>(entity).is_some() || world.get::<TilemapCollider>(entity).is_some()
}

pub(super) fn lost_body_problem(world: &World, entity: EntityId) -> Problem {
    let problem = Problem::invalid(
        "its body has gone farther or faster than physics can count, and is no longer simulated",
    );
    world.blame(entity, &[], problem.help("look for a huge force, impulse, position or scale"))
}

fn configure(
    body: &mut rapier2d::prelude::RigidBody,
    settings: &RigidBody,
    motion: Option<(Vec2, f32)>,
) {
    let kind = match settings.kind {
        BodyKind::Static => RigidBodyType::Fixed,
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::KinematicPosition => RigidBodyType::KinematicPositionBased,
        BodyKind::KinematicVelocity => RigidBodyType::KinematicVelocityBased,
    };
    body.set_body_type(kind, true);
    body.set_gravity_scale(settings.gravity_scale, true);
    body.set_linear_damping(settings.linear_damping);
    body.set_angular_damping(settings.angular_damping);
    body.lock_rotations(settings.lock_rotation, true);
    body.enable_ccd(settings.continuous_collision && settings.kind == BodyKind::Dynamic);
    if let Some((velocity, spin)) = motion {
        body.set_linvel(velocity, true);
        body.set_angvel(spin, true);
    }
    if settings.lock_rotation {
        body.set_angvel(0.0, false);
    }
}
