//! Making the solver's colliders from a body's form.

use glam::{DVec3, Quat, Vec3};
use gullin_model::Model;
use gullin_world::components::{Piece3d, PieceShape3d};
use gullin_world::{EntityId, Problem, World};
use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule, ColliderBuilder, Group,
    InteractionGroups, InteractionTestMode, Pose, SharedShape, TriMeshFlags,
};

use super::LARGEST;
use super::forms::{Form, FormError, SMALLEST, Surface, Traits, scaled};

/// A body's colliders: its written pieces, then its convex hull, then its triangles.
pub(super) fn colliders_of(
    form: &Form,
    world: &World,
    entity: EntityId,
) -> Result<Vec<ColliderBuilder>, Problem> {
    form.check(world, entity)?;
    let traits = &form.traits;
    let written = form.written_pieces().iter().map(|piece| written_piece(piece, traits));
    let hull = form
        .hull
        .iter()
        .map(|hull| Ok(collider(convex_hull(&hull.model, traits.scale)?, hull.surface, traits)));
    let mesh = form
        .mesh
        .iter()
        .map(|mesh| Ok(collider(triangle_mesh(&mesh.model, traits.scale)?, mesh.surface, traits)));
    let all: Result<_, FormError> = written.chain(hull).chain(mesh).collect();
    all.map_err(|error| error.explain(world, entity))
}

pub(super) fn shape_of(shape: PieceShape3d) -> SharedShape {
    match shape {
        PieceShape3d::Box([x, y, z]) => SharedShape::cuboid(x, y, z),
        PieceShape3d::Sphere(radius) | PieceShape3d::Capsule { half_height: 0.0, radius } => {
            SharedShape::ball(radius)
        }
        PieceShape3d::Capsule { half_height, radius } => {
            SharedShape::capsule_y(half_height, radius)
        }
    }
}

pub(super) fn collider(shape: SharedShape, surface: Surface, traits: &Traits) -> ColliderBuilder {
    let Surface { sensor, layers, friction, restitution } = traits.apply_material(surface);
    let [memberships, filter] = [layers.memberships, layers.filter].map(Group::from_bits_retain);
    ColliderBuilder::new(shape)
        .density(if traits.has_mass { 1.0 } else { 0.0 })
        .sensor(sensor)
        .collision_groups(InteractionGroups::new(memberships, filter, InteractionTestMode::And))
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::Min)
        .restitution(restitution)
        .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
        .active_events(ActiveEvents::COLLISION_EVENTS)
}

fn written_piece(piece: &Piece3d, traits: &Traits) -> Result<ColliderBuilder, FormError> {
    let &Piece3d { offset, rotation, sensor, layers, friction, restitution, .. } = piece;
    let shape = shape_of(scaled(piece, traits.scale)?);
    let pose =
        Pose::from_parts(Vec3::from(offset) * traits.scale, Quat::from_array(rotation).normalize());
    Ok(collider(shape, Surface { sensor, layers, friction, restitution }, traits).position(pose))
}

fn triangle_mesh(model: &Model, scale: Vec3) -> Result<SharedShape, FormError> {
    let (vertices, mut triangles) = geometry_of(model, scale)?;
    triangles.retain(|corners| {
        let [a, b, c] = corners.map(|corner| vertices[corner as usize]);
        (b - a).cross(c - a).length_squared().is_normal()
    });
    // The flag keeps what slides over the mesh from catching on the edges between its triangles.
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
    SharedShape::trimesh_with_flags(vertices, triangles, flags).map_err(|_| FormError::NoTriangles)
}

fn convex_hull(model: &Model, scale: Vec3) -> Result<SharedShape, FormError> {
    let (vertices, triangles) = geometry_of(model, scale)?;
    let mut points: Vec<_> =
        triangles.as_flattened().iter().map(|&corner| vertices[corner as usize]).collect();
    points.sort_unstable_by_key(|point| point.to_array().map(f32::to_bits));
    points.dedup();
    if !has_volume(&points) {
        return Err(FormError::Flat);
    }
    SharedShape::convex_hull(&points).ok_or(FormError::Flat)
}

/// The vertices and the triangles of all of a model's meshes, at rest and scaled.
fn geometry_of(model: &Model, scale: Vec3) -> Result<(Vec<Vec3>, Vec<[u32; 3]>), FormError> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for piece in model.pieces(None) {
        let (first, is_mirrored) =
            (vertices.len() as u32, piece.transform.matrix3.determinant() < 0.0);
        for vertex in piece.mesh.vertices() {
            // Adding zero turns -0 into 0, so that equal points have equal bits.
            vertices.push(piece.transform.transform_point3(vertex.position) * scale + 0.0);
        }
        for &[a, b, c] in piece.mesh.triangles().iter() {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            triangles.push(corners.map(|corner| first + corner));
        }
    }
    if triangles.is_empty() {
        Err(FormError::NoTriangles)
    } else if vertices.iter().all(|vertex| vertex.abs().cmple(Vec3::splat(LARGEST)).all()) {
        Ok((vertices, triangles))
    } else {
        Err(FormError::Size)
    }
}

/// Whether some points are far enough from lying in one plane for their hull to be sound.
fn has_volume(points: &[Vec3]) -> bool {
    let Some(first) = points.first() else { return false };
    let mut offsets: Vec<_> =
        points.iter().map(|point| point.as_dvec3() - first.as_dvec3()).collect();
    let mut least = f64::from(SMALLEST);
    // Each round finds the longest offset, and takes that direction out of them all.
    for _ in 0..3 {
        let by_length = |a: &&DVec3, b: &&DVec3| a.length_squared().total_cmp(&b.length_squared());
        let longest = offsets.iter().max_by(by_length).copied().unwrap_or_default();
        if longest.length() < least {
            return false;
        }
        least = least.max(longest.length() * 1e-4);
        for offset in &mut offsets {
            *offset = offset.reject_from(longest);
        }
    }
    true
}
