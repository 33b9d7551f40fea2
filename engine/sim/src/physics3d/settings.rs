//! What a scene's components say about its 3D physics. Nothing here needs a solver.

use gullin_world::components::{
    BodyKind, Character3d, Collider3d, ModelCollider, ModelConvexCollider, PhysicsWorld3d,
    RigidBody3d, VoxelCollider,
};
use gullin_world::{EntityId, Problem, World};

use super::forms::Form;

/// Whether any entity has a 3D collider, even one that is switched off.
pub fn has_colliders(world: &World) -> bool {
    with_colliders(world).next().is_some()
}

/// The active `sindri.physics3d.world`, if there is one. It fails if there are several.
pub fn settings(world: &World) -> Result<Option<&PhysicsWorld3d>, Problem> {
    let mut all = world.active::<PhysicsWorld3d>();
    let (first, second) = (all.next(), all.next());
    let Some(((first, _), (second, _))) = first.zip(second) else {
        return Ok(first.map(|(_, settings)| settings));
    };
    let message = format!(
        "only one `sindri.physics3d.world` may be active, and `{}` already has one",
        world.label(first)
    );
    let problem = Problem::invalid(message).help("remove one of them, or switch it off");
    Err(world.blame(second, &["components", "sindri.physics3d.world"], problem))
}

/// What the next step will refuse, as far as that can be told without making any shape.
pub fn mistakes(world: &World) -> Vec<Problem> {
    let refused = with_colliders(world)
        .filter(|&entity| world.is_active(entity))
        .filter_map(|entity| Form::of(world, entity).check(world, entity).err());
    settings(world).err().into_iter().chain(refused).collect()
}

/// An active entity's rigid body, provided that it has something to collide with.
pub fn require_body(world: &World, entity: EntityId) -> Result<&RigidBody3d, Problem> {
    let refusal =
        |cause: &str| Problem::invalid(format!("entity `{}` {cause}", world.label(entity)));
    if !world.is_active(entity) {
        return Err(refusal("is not active"));
    }
    if !has_collider(world, entity) {
        return Err(refusal("has no `sindri.physics3d.collider`"));
    }
    world.get(entity).ok_or_else(|| {
        let character = world.get::<Character3d>(entity);
        refusal("has no `sindri.physics3d.rigid_body`")
            .maybe_help(character.map(|_| "a character is moved by `Physics3d.move_character`"))
    })
}

/// An entity's body. Without a rigid body, a character is kinematic and any other collider is static.
#[inline]
pub(super) fn body_of(world: &World, entity: EntityId) -> RigidBody3d {
    world.get(entity).copied().unwrap_or_else(|| {
        let is_character = world.get::<Character3d>(entity).is_some();
        let kind = if is_character { BodyKind::KinematicPosition } else { BodyKind::Static };
        RigidBody3d { kind, ..RigidBody3d::default() }
    })
}

#[inline]
pub(super) fn has_collider(world: &World, entity: EntityId) -> bool {
    world.get::<Collider3d>(entity).is_some()
        || world.get::<ModelCollider>(entity).is_some()
        || world.get::<ModelConvexCollider>(entity).is_some()
        || world.get::<VoxelCollider>(entity).is_some()
}

/// The entities that have a collider. One that has several kinds is listed once for each.
pub(super) fn with_colliders(world: &World) -> impl Iterator<Item = EntityId> {
    (world.all::<Collider3d>().map(|(entity, _)| entity))
        .chain(world.all::<ModelCollider>().map(|(entity, _)| entity))
        .chain(world.all::<ModelConvexCollider>().map(|(entity, _)| entity))
        .chain(world.all::<VoxelCollider>().map(|(entity, _)| entity))
}
