//! Keeping the solver's bodies the same as the scene's.

use glam::Vec3;
use gullin_world::components::{BodyKind, Character3d, RigidBody3d};
use gullin_world::{EntityId, Problem, World};
use rapier3d::prelude::{
    ColliderBuilder, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};
use serde::Serialize;

use super::Velocity;
use super::dynamics::Dynamics;
use super::forms::Form;
use super::poses::Placement;
use super::settings::{body_of, has_collider, with_colliders};
use super::shapes::colliders_of;
use super::solver::{Solver, mark};

/// An entity in the solver.
#[derive(Clone, Serialize)]
pub(super) struct Body {
    pub(super) entity: EntityId,
    pub(super) handle: RigidBodyHandle,
    /// Where the entity was when physics last read or wrote its transform. If it is elsewhere now,
    /// something else has moved it.
    pub(super) seen: Placement,
    has_parent: bool,
    #[serde(skip)]
    pub(super) settings: RigidBody3d,
    #[serde(skip)]
    pub(super) form: Form,
}

/// The bodies, by their entity's slot. So the body of an entity that is gone can still be found.
#[derive(Clone, Default, Serialize)]
pub(super) struct Bodies(Vec<Option<Box<Body>>>);

impl Bodies {
    #[inline]
    pub(super) fn get(&self, entity: EntityId) -> Option<&Body> {
        self.in_slot(entity.slot()).filter(|body| body.entity == entity)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, entity: EntityId) -> Option<&mut Body> {
        self.0.get_mut(entity.slot() as usize)?.as_deref_mut().filter(|body| body.entity == entity)
    }

    /// Every body, in order of handle.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Body> {
        self.0.iter().filter_map(Option::as_deref)
    }

    #[inline]
    fn in_slot(&self, slot: u32) -> Option<&Body> {
        self.0.get(slot as usize)?.as_deref()
    }

    fn insert(&mut self, body: Body) {
        let slot = body.entity.slot() as usize;
        if self.0.len() <= slot {
            self.0.resize(slot + 1, None);
        }
        self.0[slot] = Some(Box::new(body));
    }

    fn remove(&mut self, entity: EntityId) -> Option<Box<Body>> {
        self.0.get_mut(entity.slot() as usize)?.take_if(|body| body.entity == entity)
    }
}

impl Body {
    #[inline]
    fn is_up_to_date(&self, world: &World) -> bool {
        self.seen == Placement::of(world, self.entity)
            && self.has_parent == world.parent(self.entity).is_some()
            && self.settings == body_of(world, self.entity)
            && self.form.is_of(world, self.entity)
    }
}

impl Dynamics {
    /// Adds, updates and removes the solver's bodies to match the world. It works in order of
    /// handle, so that the order of the entity list changes nothing.
    pub(super) fn follow_bodies(&mut self, world: &World) -> Vec<Problem> {
        let slots = self.changes.take(world).unwrap_or_else(|| {
            let known = self.bodies.iter().map(|body| body.entity);
            known.chain(with_colliders(world)).map(EntityId::slot).collect()
        });
        let (mut gone, mut stale) = (Vec::new(), Vec::new());
        for slot in slots {
            let wanted = (world.entity_in(slot))
                .filter(|&entity| world.is_active(entity) && has_collider(world, entity));
            match self.bodies.in_slot(slot) {
                Some(body) if Some(body.entity) == wanted && body.is_up_to_date(world) => continue,
                Some(body) if Some(body.entity) != wanted => gone.push(body.entity),
                _ => {}
            }
            stale.extend(wanted);
        }
        for entities in [&mut gone, &mut stale] {
            entities.sort_unstable();
            entities.dedup();
        }
        for entity in gone {
            self.remove(world, entity);
        }
        let mut problems = Vec::new();
        for entity in stale {
            if let Err(problem) = self.follow(world, entity) {
                self.remove(world, entity);
                problems.push(problem);
            }
        }
        problems
    }

    /// Adds or updates one body. If that fails, nothing has changed.
    fn follow(&mut self, world: &World, entity: EntityId) -> Result<(), Problem> {
        let (seen, settings) = (Placement::of(world, entity), body_of(world, entity));
        let pose = seen.pose().ok_or_else(|| lost_body_problem(world, entity))?;
        let form = Form::of(world, entity);
        let keeps_pieces =
            self.bodies.get(entity).is_some_and(|body| body.form.is_of(world, entity));
        let pieces = (!keeps_pieces).then(|| colliders_of(&form, world, entity)).transpose()?;

        let before = self.bodies.remove(entity);
        let handle = before.as_ref().map(|body| body.handle).unwrap_or_else(|| {
            let body = RigidBodyBuilder::fixed().pose(pose).user_data(entity.to_bits().into());
            self.solver.bodies.insert(body)
        });
        let (solved, written) = (&mut self.solver.bodies[handle], Velocity::of(&settings));
        match &before {
            None => configure(solved, &settings, self.parked.remove(entity).or(Some(written))),
            Some(before) if before.settings != settings => {
                let restarts = Velocity::of(&before.settings) != written
                    || before.settings.kind != settings.kind;
                configure(solved, &settings, restarts.then_some(written));
            }
            Some(_) => {}
        }
        if before.is_some_and(|before| before.seen != seen) {
            if let Some(character) = self.characters.get_mut(entity) {
                character.lose_support();
            }
            let is_character = world.get::<Character3d>(entity).is_some();
            if settings.kind == BodyKind::KinematicPosition && !is_character {
                solved.set_next_kinematic_position(pose);
            } else {
                solved.set_position(pose, true);
            }
        }
        if let Some(pieces) = pieces {
            replace_pieces(&mut self.solver, entity, handle, pieces);
        }
        let has_parent = world.parent(entity).is_some();
        if has_parent && is_moved_by_solver(settings.kind) {
            self.moving_children.insert(entity);
        } else {
            self.moving_children.remove(&entity);
        }
        self.bodies.insert(Body { entity, handle, seen, has_parent, settings, form });
        Ok(())
    }

    fn remove(&mut self, world: &World, entity: EntityId) {
        let Some(body) = self.bodies.remove(entity) else { return };
        if world.exists(entity) && !world.is_in_scene(entity) {
            self.parked.insert(entity, self.solver.velocity(body.handle));
        }
        self.moving_children.remove(&entity);
        self.solver.remove(body.handle);
    }
}

pub(super) fn is_moved_by_solver(kind: BodyKind) -> bool {
    matches!(kind, BodyKind::Dynamic | BodyKind::KinematicVelocity)
}

pub(super) fn lost_body_problem(world: &World, entity: EntityId) -> Problem {
    let problem = Problem::invalid(
        "its body has gone farther or faster than physics can count, and is no longer simulated",
    );
    world.blame(entity, &[], problem.help("look for a huge impulse, velocity, gravity or position"))
}

fn replace_pieces(
    solver: &mut Solver,
    entity: EntityId,
    body: RigidBodyHandle,
    pieces: Vec<ColliderBuilder>,
) {
    for piece in solver.bodies[body].colliders().to_vec().into_iter().rev() {
        solver.remove_piece(piece);
    }
    for (position, piece) in (0..).zip(pieces) {
        let piece = piece.user_data(mark(entity, position));
        solver.colliders.insert_with_parent(piece, body, &mut solver.bodies);
    }
    solver.bodies[body].recompute_mass_properties_from_colliders(&solver.colliders);
}

fn configure(body: &mut RigidBody, settings: &RigidBody3d, velocity: Option<Velocity>) {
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
    if let Some(velocity) = velocity {
        body.set_linvel(velocity.linear, true);
        body.set_angvel(velocity.angular, true);
        allow_spin(body, velocity.angular);
    }
    if settings.lock_rotation {
        body.set_angvel(Vec3::ZERO, false);
    }
}

/// A spin that a scene or a script asks for is never limited, not even in the body's first step.
pub(super) fn allow_spin(body: &mut RigidBody, spin: Vec3) {
    if spin.length() * crate::STEP_SECONDS >= std::f32::consts::FRAC_PI_4 {
        body.set_allow_fast_rotation(true);
    }
}
