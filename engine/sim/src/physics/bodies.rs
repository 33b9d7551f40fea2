//! Keeping the solver's bodies the same as the scene's.

use std::sync::Arc;

use glam::Vec2;
use gullin_world::components::{
    BodyKind, Character, Collider, OneWayCollider, PhysicsMaterial, Piece, PieceShape, RigidBody,
    Tilemap, TilemapCollider,
};
use gullin_world::{EntityId, Problem, World};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    Group, InteractionGroups, InteractionTestMode, Pose, RigidBodyBuilder, RigidBodyHandle,
    RigidBodyType,
};
use serde::Serialize;

use super::Physics;
use super::poses::Seen;
use super::solver::mark;

/// An entity in the solver.
#[derive(Clone, Serialize)]
pub(super) struct Body {
    pub(super) handle: RigidBodyHandle,
    /// The entity's position and rotation when physics last read or wrote them. If they differ now,
    /// something else has moved the entity.
    pub(super) seen: Seen,
    /// For how many more seconds it passes through one-way platforms.
    pub(super) dropping: f32,
    #[serde(skip)]
    pub(super) settings: RigidBody,
    #[serde(skip)]
    pub(super) form: Form,
}

/// What a body's pieces were made from.
#[derive(Clone)]
pub(super) struct Form {
    pieces: Option<Arc<[Piece]>>,
    /// The tilemap, its collider and the entity's scale, if the entity has a tilemap collider.
    tiles: Option<Arc<(Tilemap, TilemapCollider, Vec2)>>,
    coefficients: [Option<f32>; 2],
    pub(super) one_way: Option<OneWayCollider>,
}

impl Physics {
    /// Adds, updates and removes the solver's bodies to match the world. It works in order of
    /// handle, so that the order of the entity list changes nothing.
    pub(super) fn follow_bodies(&mut self, world: &World) -> Vec<Problem> {
        let maps = world
            .active::<TilemapCollider>()
            .map(|entry| entry.0)
            .filter(|&entity| world.get::<Collider>(entity).is_none());
        let mut found = 0;
        let is_stale = |&entity: &EntityId| {
            let body = self.bodies.get(entity);
            found += usize::from(body.is_some());
            body.is_none_or(|body| {
                body.seen != Seen::of(world, entity)
                    || body.settings != settings_of(world, entity)
                    || !body.form.is_of(world, entity)
            })
        };
        let mut stale: Vec<_> =
            world.active::<Collider>().map(|entry| entry.0).chain(maps).filter(is_stale).collect();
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
        let (seen, settings) = (Seen::of(world, entity), settings_of(world, entity));
        let Some(pose) = seen.pose() else {
            self.remove(world, entity);
            return Err(is_lost(world, entity));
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
        let boxes = form.tiles.iter().flat_map(|tiles| {
            let (map, collider, scale) = &**tiles;
            let each = map
                .solid_boxes(&collider.passable)
                .into_iter()
                .map(|corners| corners.map(|corner| corner.as_vec2() * *scale));
            let each = each
                .map(|[a, b]| (a.midpoint(b), (b - a).abs() / 2.0))
                .filter(|(_, half)| half.min_element() > 0.0);
            each.map(|(middle, half)| collider.piece(middle.into(), half.into()))
        });
        for (position, piece) in
            form.pieces.iter().flat_map(|pieces| pieces.iter().cloned()).chain(boxes).enumerate()
        {
            solver.colliders.insert_with_parent(
                form.collider(&piece).user_data(mark(entity, position)),
                *handle,
                &mut solver.bodies,
            );
        }
        solver.bodies[*handle].recompute_mass_properties_from_colliders(&solver.colliders);
    }
}

impl Form {
    fn of(world: &World, entity: EntityId) -> Self {
        Self {
            pieces: world.get::<Collider>(entity).map(|collider| collider.pieces().clone()),
            tiles: tiles_of(world, entity)
                .map(|(map, collider, scale)| Arc::new((map.clone(), collider.clone(), scale))),
            coefficients: coefficients_of(world, entity),
            one_way: world.get(entity).copied(),
        }
    }

    #[inline]
    fn is_of(&self, world: &World, entity: EntityId) -> bool {
        let has_same_pieces =
            match (&self.pieces, world.get::<Collider>(entity).map(Collider::pieces)) {
                (Some(own), Some(now)) => Arc::ptr_eq(own, now) || own == now,
                (own, now) => own.is_none() && now.is_none(),
            };
        let has_same_tiles = match (self.tiles.as_deref(), tiles_of(world, entity)) {
            (Some(own), Some(now)) => {
                own.0.has_cells_of(now.0) && (&own.1, own.2) == (now.1, now.2)
            }
            (own, now) => own.is_none() && now.is_none(),
        };
        has_same_pieces
            && has_same_tiles
            && self.coefficients == coefficients_of(world, entity)
            && self.one_way.as_ref() == world.get(entity)
    }

    fn collider(&self, piece: &Piece) -> ColliderBuilder {
        let shape = match piece.shape() {
            PieceShape::Box([x, y]) => ColliderBuilder::cuboid(x, y),
            PieceShape::Circle(radius) => ColliderBuilder::ball(radius),
            PieceShape::Capsule { half_height, radius } => {
                ColliderBuilder::capsule_y(half_height, radius)
            }
        };
        let [memberships, filter] =
            [piece.layers.memberships, piece.layers.filter].map(Group::from_bits_retain);
        let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
        shape
            .position(Pose::new(piece.offset.into(), piece.rotation))
            .sensor(piece.sensor)
            .collision_groups(InteractionGroups::new(memberships, filter, InteractionTestMode::And))
            .friction(self.coefficients[0].unwrap_or(piece.friction))
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(self.coefficients[1].unwrap_or(piece.restitution))
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(if self.one_way.is_some() && !piece.sensor {
                hooks
            } else {
                ActiveHooks::empty()
            })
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
    world.get::<Collider>(entity).is_some() || world.get::<TilemapCollider>(entity).is_some()
}

pub(super) fn is_lost(world: &World, entity: EntityId) -> Problem {
    let problem = Problem::invalid(
        "its body has gone farther or faster than physics can count, and is no longer simulated",
    );
    world.blame(entity, &[], problem.help("look for a huge force, impulse, position or scale"))
}

#[inline]
fn tiles_of(world: &World, entity: EntityId) -> Option<(&Tilemap, &TilemapCollider, Vec2)> {
    let collider = world.get(entity)?;
    let pose = world.world_transform(entity).or(world.parent_space(entity)).unwrap_or_default();
    Some((world.get(entity)?, collider, pose.scale_2d()))
}

#[inline]
fn coefficients_of(world: &World, entity: EntityId) -> [Option<f32>; 2] {
    world.get(entity).map(PhysicsMaterial::coefficients).unwrap_or_default()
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
