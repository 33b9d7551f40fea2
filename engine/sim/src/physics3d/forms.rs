//! What a body's pieces are made from, and the rules for scaling them.

use std::sync::Arc;

use glam::{Mat3, Quat, Vec3};
use gullin_model::Model;
use gullin_world::components::{
    BodyKind, Character3d, Collider3d, Layers, ModelCollider, ModelConvexCollider,
    PhysicsMaterial3d, Piece3d, PieceShape3d, VoxelCollider,
};
use gullin_world::{EntityId, Problem, World};

use super::LARGEST;
use super::bodies::is_moved_by_solver;
use super::settings::body_of;

/// The smallest size of a shape, measured from its centre.
pub(super) const SMALLEST: f32 = 1e-4;

/// How far a scale may be from uniform, or a box from square, as a share of its size.
const TOLERANCE: f32 = 1e-5;

/// All that a body's pieces depend on.
#[derive(Clone)]
pub(super) struct Form {
    pub(super) pieces: Option<Arc<[Piece3d]>>,
    pub(super) mesh: Option<ModelForm>,
    pub(super) hull: Option<ModelForm>,
    pub(super) voxels: Option<VoxelCollider>,
    pub(super) traits: Traits,
}

/// The parts of a form that apply to all of its pieces.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Traits {
    /// The entity's scale in the world.
    pub(super) scale: Vec3,
    /// The friction and the restitution that the entity's material gives, where it gives any.
    coefficients: [Option<f32>; 2],
    /// Only a dynamic body has any use for a mass.
    pub(super) has_mass: bool,
    /// Whether physics would move the entity, although its Z is locked.
    breaks_lock: bool,
}

/// A collider that takes its shape from a model.
#[derive(Clone)]
pub(super) struct ModelForm {
    pub(super) model: Arc<Model>,
    pub(super) surface: Surface,
}

/// All that a piece says, apart from its shape and its place.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    pub(super) sensor: bool,
    pub(super) layers: Layers,
    pub(super) friction: f32,
    pub(super) restitution: f32,
}

/// Why a collider cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum FormError {
    #[error("its scale in the world must be above 0 on every axis")]
    Scale,
    #[error("a sphere or a capsule needs the same scale on every axis")]
    Stretched,
    #[error("its scale would shear a box that is turned")]
    Sheared,
    #[error("once it is scaled, each size must be from 0.0001 to a million")]
    Size,
    #[error("physics would move it along Z, which its transform has locked")]
    Locked,
    #[error("its model has no triangles")]
    NoTriangles,
    #[error("its model is flat, so it has no convex hull")]
    Flat,
    #[error("once they are scaled, its blocks must be from 0.01 to 10,000 units on each side")]
    Cells,
}

impl Form {
    pub(super) fn of(world: &World, entity: EntityId) -> Self {
        Self {
            pieces: world.get(entity).map(Collider3d::pieces).cloned(),
            mesh: mesh_of(world, entity),
            hull: hull_of(world, entity),
            voxels: world.get(entity).copied(),
            traits: Traits::of(world, entity),
        }
    }

    #[inline]
    pub(super) fn is_of(&self, world: &World, entity: EntityId) -> bool {
        let has_same_pieces = match (&self.pieces, world.get(entity).map(Collider3d::pieces)) {
            (Some(own), Some(now)) => Arc::ptr_eq(own, now) || own == now,
            (own, now) => own.is_none() && now.is_none(),
        };
        has_same_pieces
            && self.mesh == mesh_of(world, entity)
            && self.hull == hull_of(world, entity)
            && self.voxels.as_ref() == world.get(entity)
            && self.traits == Traits::of(world, entity)
    }

    /// Checks all that does not depend on a model's vertices.
    pub(super) fn check(&self, world: &World, entity: EntityId) -> Result<(), Problem> {
        let Traits { scale, breaks_lock, .. } = self.traits;
        let result = if !scale.is_finite() || scale.min_element() <= 0.0 {
            Err(FormError::Scale)
        } else if breaks_lock {
            Err(FormError::Locked)
        } else {
            self.written_pieces().iter().try_for_each(|piece| scaled(piece, scale).map(drop))
        };
        result.map_err(|error| error.explain(world, entity))
    }

    pub(super) fn written_pieces(&self) -> &[Piece3d] {
        self.pieces.as_deref().unwrap_or_default()
    }
}

impl Traits {
    #[inline]
    fn of(world: &World, entity: EntityId) -> Self {
        let kind = body_of(world, entity).kind;
        let is_locked = world.transform(entity).is_some_and(|own| own.z_locked);
        Self {
            scale: world.pose(entity).scale,
            coefficients: world
                .get(entity)
                .map(PhysicsMaterial3d::coefficients)
                .unwrap_or_default(),
            has_mass: kind == BodyKind::Dynamic,
            breaks_lock: is_locked
                && (is_moved_by_solver(kind) || world.get::<Character3d>(entity).is_some()),
        }
    }

    /// A surface, with whatever the entity's material puts in place of its own numbers.
    pub(super) fn apply_material(&self, surface: Surface) -> Surface {
        Surface {
            friction: self.coefficients[0].unwrap_or(surface.friction),
            restitution: self.coefficients[1].unwrap_or(surface.restitution),
            ..surface
        }
    }
}

impl PartialEq for ModelForm {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.model, &other.model) && self.surface == other.surface
    }
}

impl FormError {
    pub(super) fn explain(self, world: &World, entity: EntityId) -> Problem {
        let help = match self {
            Self::Scale => {
                "change its scale or its parent's; to mirror its look, use a child entity"
            }
            Self::Stretched | Self::Sheared => {
                "use one scale for all three axes, and give the piece the sizes that you want"
            }
            Self::Size => "change its scale, or the sizes and the offsets of its pieces",
            Self::Cells => "change its scale, or the size of its grid's cells",
            Self::Locked => "remove `z_locked` from its transform",
            Self::NoTriangles => "name a model that has a mesh",
            Self::Flat => "use a model that has a volume, or a `sindri.physics3d.model_collider`",
        };
        let problem = Problem::invalid(format!("its 3D collider is not simulated: {self}"));
        world.blame(entity, &["components"], problem.help(help))
    }
}

/// A piece's shape under its entity's scale, which must be above 0.
pub(super) fn scaled(piece: &Piece3d, scale: Vec3) -> Result<PieceShape3d, FormError> {
    let is_uniform = scale.max_element() - scale.min_element() <= TOLERANCE * scale.max_element();
    let size = |size: f32| {
        Some(size).filter(|size| (SMALLEST..=LARGEST).contains(size)).ok_or(FormError::Size)
    };
    if (Vec3::from(piece.offset) * scale).abs().max_element() > LARGEST {
        return Err(FormError::Size);
    }
    match piece.shape() {
        PieceShape3d::Box(half) => {
            let turn = Quat::from_array(piece.rotation).normalize();
            let stretch = if is_uniform { Vec3::splat(scale.x) } else { stretch_of(turn, scale)? };
            let half = Vec3::from(half) * stretch;
            Ok(PieceShape3d::Box([size(half.x)?, size(half.y)?, size(half.z)?]))
        }
        _ if !is_uniform => Err(FormError::Stretched),
        PieceShape3d::Sphere(radius) => Ok(PieceShape3d::Sphere(size(radius * scale.x)?)),
        PieceShape3d::Capsule { half_height, radius } => Ok(PieceShape3d::Capsule {
            half_height: size(half_height * scale.x)?,
            radius: size(radius * scale.x)?,
        }),
    }
}

/// How much a scale lengthens each axis of a turned box. It fails if that would change the
/// direction of any.
fn stretch_of(turn: Quat, scale: Vec3) -> Result<Vec3, FormError> {
    let axes = Mat3::from_quat(turn);
    let mut stretch = Vec3::ZERO;
    for at in 0..3 {
        let (axis, stretched) = (axes.col(at), axes.col(at) * scale);
        stretch[at] = stretched.dot(axis);
        if stretched.distance(axis * stretch[at]) > TOLERANCE * scale.max_element() {
            return Err(FormError::Sheared);
        }
    }
    Ok(stretch)
}

#[inline]
fn mesh_of(world: &World, entity: EntityId) -> Option<ModelForm> {
    let collider = world.get::<ModelCollider>(entity)?;
    let &ModelCollider { sensor, layers, friction, restitution, .. } = collider;
    let surface = Surface { sensor, layers, friction, restitution };
    Some(ModelForm { model: collider.model()?.clone(), surface })
}

#[inline]
fn hull_of(world: &World, entity: EntityId) -> Option<ModelForm> {
    let collider = world.get::<ModelConvexCollider>(entity)?;
    let &ModelConvexCollider { sensor, layers, friction, restitution, .. } = collider;
    let surface = Surface { sensor, layers, friction, restitution };
    Some(ModelForm { model: collider.model()?.clone(), surface })
}
