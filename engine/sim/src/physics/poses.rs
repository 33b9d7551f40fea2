//! Converts between an entity's transform and a body's pose in the plane.

use glam::{Quat, Vec2, Vec3};
use gullin_world::components::{BodyKind, RigidBody};
use gullin_world::{EntityId, Store, Transform, World};
use rapier2d::prelude::{Pose, Rotation};
use serde::Serialize;

use super::Physics;

/// The largest coordinate that is simulated. Beyond it, an `f32` cannot tell one side of a body
/// from the other.
const FARTHEST: f32 = 1e9;

/// The parts of an entity's world transform that physics uses.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Placement {
    position: Vec2,
    rotation: Quat,
}

impl Placement {
    #[inline]
    pub(super) fn of(world: &World, entity: EntityId) -> Self {
        let placed = world.world_transform(entity).unwrap_or_else(|| {
            let own = own_transform(world, entity);
            world.parent_space(entity).map_or(own, |space| space.apply_to(&own))
        });
        Self { position: placed.position_2d(), rotation: placed.rotation }
    }

    pub(super) fn pose(self) -> Option<Pose> {
        self.position
            .abs()
            .cmple(Vec2::splat(FARTHEST))
            .all()
            .then(|| Pose::from_parts(self.position, turn_of(self.rotation)))
    }
}

impl Physics {
    /// Moves the bodies along with a scene that has been shifted. Left to the next step, a body that
    /// follows its transform would cross the whole shift at great speed, and a character would lose
    /// its platform.
    pub(crate) fn shift(&mut self, world: &World, by: Vec2) {
        let mut shifted: Vec<_> =
            self.bodies.owners().filter(|&entity| world.shifts_with_scene(entity)).collect();
        shifted.sort_unstable();
        for &entity in &shifted {
            let Some(body) = self.bodies.get_mut(entity) else { continue };
            let mut pose = *self.solver.bodies[body.handle].position();
            let (now, expected) = (Placement::of(world, entity).position, body.seen.position + by);
            // Under a parent, the same place can be rounded differently after the shift.
            let rounding = 4.0 * f32::EPSILON * by.abs().max(now.abs()).max_element();
            body.seen.position = if now.abs_diff_eq(expected, rounding) { now } else { expected };
            pose.translation += by;
            self.solver.put(body.handle, pose);
        }
        for (_, character) in self.characters.iter_mut() {
            character.shift_support(|platform| shifted.binary_search(&platform).is_ok(), by);
        }
    }

    /// Writes the bodies' poses to their entities. Parents are written first, because a child's
    /// local transform depends on its parent's.
    pub(super) fn write_back(&mut self, world: &mut World) {
        let (mut children, mut depths) = (Vec::new(), Store::default());
        for (entity, body) in self.bodies.iter_mut() {
            if matches!(body.settings.kind, BodyKind::Dynamic | BodyKind::KinematicVelocity) {
                let solved = &self.solver.bodies[body.handle];
                if world.parent(entity).is_some() {
                    children.push((depth_of(world, entity, &mut depths), entity));
                } else if !solved.is_sleeping() || solved.translation() != body.seen.position {
                    body.seen =
                        place(world, entity, solved.position(), !body.settings.lock_rotation);
                }
            }
        }
        children.sort_unstable();
        for (_, entity) in children {
            if let Some(body) = self.bodies.get_mut(entity) {
                body.seen = place(world, entity, self.solver.bodies[body.handle].position(), true);
            }
        }
    }
}

/// Returns how many ancestors an entity has. `known` caches the answers, so that a chain is walked
/// only once.
fn depth_of(world: &World, entity: EntityId, known: &mut Store<usize>) -> usize {
    let Some(parent) = world.parent(entity) else { return 0 };
    if let Some(depth) = known.get(entity) {
        return *depth;
    }
    let depth = depth_of(world, parent, known) + 1;
    known.insert(entity, depth);
    depth
}

/// Puts an entity at a place in the plane. Its Z, its scale and any tilt stay as they are.
#[inline]
pub(super) fn place(world: &mut World, entity: EntityId, pose: &Pose, turns: bool) -> Placement {
    let (mut own, above) = (own_transform(world, entity), world.parent_space(entity));
    match above {
        None => own.set_position_2d(pose.translation),
        Some(above) => own.set_position_2d(
            above.to_local(pose.translation.extend(above.apply_to(&own).position.z)).truncate(),
        ),
    }
    if turns && above.is_none() && own.rotation.x == 0.0 && own.rotation.y == 0.0 {
        own.rotation = about_z(pose.rotation);
    } else if turns {
        let outer = above.map_or(Quat::IDENTITY, |above| above.unit_rotation());
        let whole = outer * own.unit_rotation();
        own.rotation =
            (outer.conjugate() * about_z(pose.rotation * turn_of(whole).inverse()) * whole)
                .normalize();
    }
    // If a parent has zero scale, no local transform can give this pose, and the entity stays where
    // it is.
    _ = world.set_transform(entity, Some(own));
    Placement::of(world, entity)
}

#[inline]
fn own_transform(world: &World, entity: EntityId) -> Transform {
    world.transform(entity).copied().unwrap_or_else(|| {
        let pose = world.get::<RigidBody>(entity).map(|body| body.pose).unwrap_or_default();
        Transform {
            position: Vec2::from(pose.position).extend(0.0),
            rotation: Quat::from_rotation_z(pose.rotation),
            ..Transform::IDENTITY
        }
    })
}

fn turn_of(rotation: Quat) -> Rotation {
    let right = (Transform { rotation, ..Transform::IDENTITY }.unit_rotation() * Vec3::X)
        .truncate()
        .normalize_or(Vec2::X);
    Rotation::from_cos_sin_unchecked(right.x, right.y)
}

/// Converts a 2D rotation to a quaternion. It uses the half-angle identities, which need no
/// trigonometry.
#[inline]
fn about_z(turn: Rotation) -> Quat {
    let (cos, sin) = (turn.cos(), turn.sin());
    let half = if cos >= 0.0 {
        Vec2::new(1.0 + cos, sin)
    } else {
        Vec2::new(sin.abs(), (1.0 - cos).copysign(sin))
    }
    .normalize();
    Quat::from_xyzw(0.0, 0.0, half.y, half.x)
}
