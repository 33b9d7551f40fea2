//! Shape casts that are exact against flat faces.
//!
//! The solver's own casts are iterative, so their distances are a little off and their normals tilt.
//! That makes a character stutter on a level floor, and catch where two boxes or two triangles meet.
//! Most hits are on a flat face, where the answer has a closed form.

use glam::Vec3;
use rapier3d::parry::query::details::cast_shapes_composite_shape_shape;
use rapier3d::parry::query::{
    ClosestPoints, Contact, DefaultQueryDispatcher, NonlinearRigidMotion, QueryDispatcher,
    ShapeCastHit, ShapeCastOptions, ShapeCastStatus, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::prelude::{Pose, Shape};

/// A normal is taken to be a face's own if the cosine between them is above this.
const SAME_NORMAL: f32 = 0.9999;

/// A move is parallel to a face if it closes in by less than this for each unit that it goes.
const PARALLEL: f32 = 1e-5;

/// A move only grazes a curved surface if it closes in by less than this for each unit that it
/// goes. Such a surface's normal is known less exactly than a face's.
const GRAZING: f32 = 2e-3;

/// A character may pass by something at this share of its skin.
const PASSING_GAP: f32 = 0.1;

/// How far from a surface a point may be, and still be on it.
const ON_SURFACE: f32 = 1e-4;

/// The length of a face's normal, as it is reported. If rounding left a level floor's normal shorter
/// than 1, rapier's character controller would take any move along it for slipping, and cancel it.
const NORMAL_LENGTH: f32 = 1.000_002;

/// The solver's geometric tests, with exact casts. Rapier's character controller is given this.
pub(super) struct ExactFaces;

/// The plane of a flat face.
#[derive(Clone, Copy)]
struct Face {
    /// It points out of the shape.
    normal: Vec3,
    /// How far the plane is from the shape's origin, along the normal.
    offset: f32,
}

/// A convex shape that moves, in the space of the one that it may hit.
struct Mover<'a> {
    shape: &'a dyn Shape,
    pose: &'a Pose,
    direction: Vec3,
    options: ShapeCastOptions,
}

/// Moves a convex shape along a unit direction, toward a fixed shape. The hit's first point and first
/// normal are the fixed shape's, in the space that both poses are in.
pub(super) fn cast_shape(
    (fixed_pose, fixed): (&Pose, &dyn Shape),
    (pose, shape): (&Pose, &dyn Shape),
    direction: Vec3,
    options: ShapeCastOptions,
) -> Option<ShapeCastHit> {
    let direction = fixed_pose.rotation.inverse() * direction;
    let hit = ExactFaces.cast_shapes(&fixed_pose.inv_mul(pose), direction, fixed, shape, options);
    Some(hit.ok()??.transform1_by(fixed_pose))
}

impl Mover<'_> {
    fn cast(&self, fixed: &dyn Shape) -> Option<ShapeCastHit> {
        let faces = faces_of(fixed);
        if faces.iter().any(|&face| self.stays_clear_of(face)) {
            return None;
        }
        if let Some(hit) = faces.iter().find_map(|&face| self.hit_inside(face, fixed)) {
            return Some(hit);
        }
        let Self { shape, pose, direction, options } = *self;
        let hit =
            DefaultQueryDispatcher.cast_shapes(pose, direction, fixed, shape, options).ok()??;
        if let Some(face) = faces.iter().find(|face| face.normal.dot(hit.normal1) > SAME_NORMAL) {
            let exact =
                self.distance_to(*face).filter(|exact| (exact - hit.time_of_impact).abs() < 0.01);
            return Some(self.hit(*face, exact.unwrap_or(hit.time_of_impact), hit.witness1));
        }
        let closing = -hit.normal1.dot(direction);
        let only_grazes = closing < GRAZING
            && closing * options.max_time_of_impact < PASSING_GAP * options.target_distance;
        (options.stop_at_penetration || !only_grazes).then_some(hit)
    }

    /// The shape's point that is deepest toward a face.
    fn nearest_point(&self, face: Face) -> Vec3 {
        let convex = self.shape.as_support_map();
        convex.map_or(self.pose.translation, |convex| convex.support_point(self.pose, -face.normal))
    }

    fn gap(&self, face: Face) -> f32 {
        self.nearest_point(face).dot(face.normal) - face.offset
    }

    /// Whether the whole move stays outside a face's plane, and so misses the convex shape behind it.
    fn stays_clear_of(&self, face: Face) -> bool {
        let (gap, closing) = (self.gap(face), -face.normal.dot(self.direction));
        let ShapeCastOptions { target_distance: skin, max_time_of_impact: length, .. } =
            self.options;
        gap - closing.max(0.0) * length > skin
            || closing < PARALLEL && gap > PASSING_GAP * skin && skin > 0.0
    }

    /// How far the shape goes before it reaches a face's plane, if it is outside that and closing in.
    fn distance_to(&self, face: Face) -> Option<f32> {
        let (gap, closing) = (self.gap(face), -face.normal.dot(self.direction));
        let distance = ((gap - self.options.target_distance) / closing).max(0.0);
        (gap >= -ON_SURFACE && closing >= PARALLEL).then_some(distance)
    }

    /// The hit on a face, if the shape meets that away from its edges.
    fn hit_inside(&self, face: Face, fixed: &dyn Shape) -> Option<ShapeCastHit> {
        if fixed.as_convex_polyhedron().is_some() {
            // Testing a point against a hull costs as much as the cast that it would save.
            return None;
        }
        let (distance, corner) = (self.distance_to(face)?, self.nearest_point(face));
        // Where a flat side lands on the face, the middle of that side is a better point than a corner.
        let centre = self.pose.translation;
        let middle = centre + face.normal * (corner - centre).dot(face.normal);
        let is_on_shape = self.shape.distance_to_point(self.pose, middle, true) < ON_SURFACE;
        let point = if is_on_shape { middle } else { corner } + self.direction * distance;
        let hit = self.hit(face, distance, point);
        (fixed.distance_to_local_point(hit.witness1, true) < ON_SURFACE).then_some(hit)
    }

    fn hit(&self, face: Face, distance: f32, near: Vec3) -> ShapeCastHit {
        let point = near - face.normal * (near.dot(face.normal) - face.offset);
        let on_shape =
            point + face.normal * self.options.target_distance - self.direction * distance;
        ShapeCastHit {
            time_of_impact: distance,
            witness1: point,
            witness2: self.pose.inverse_transform_point(on_shape),
            normal1: face.normal * NORMAL_LENGTH,
            normal2: self.pose.rotation.inverse() * -face.normal,
            status: ShapeCastStatus::Converged,
            subshape1: 0,
            subshape2: 0,
        }
    }
}

/// The flat faces of a convex shape. A sphere or a capsule has none.
fn faces_of(shape: &dyn Shape) -> Vec<Face> {
    if let Some(cuboid) = shape.as_cuboid() {
        let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        normals
            .map(|normal| Face { normal, offset: cuboid.half_extents.dot(normal.abs()) })
            .collect()
    } else if let Some(triangle) = shape.as_triangle() {
        let normals = triangle.normal().into_iter().flat_map(|normal| [normal, -normal]);
        normals.map(|normal| Face { normal, offset: triangle.a.dot(normal) }).collect()
    } else if let Some(hull) = shape.as_convex_polyhedron() {
        let faces = hull.faces().iter().map(|face| {
            let corner = hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize];
            Face { normal: face.normal, offset: hull.points()[corner as usize].dot(face.normal) }
        });
        faces.collect()
    } else {
        Vec::new()
    }
}

/// Only casts are changed. The controller also asks for contacts, to push a character that is standing
/// still out of whatever overlaps it. It is told of none, because a crate that leans on a character
/// would then push it along. The `character` module pushes characters out of other solids.
impl QueryDispatcher for ExactFaces {
    fn cast_shapes(
        &self,
        pose: &Pose,
        direction: Vec3,
        fixed: &dyn Shape,
        shape: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Ok(match fixed.as_trimesh() {
            Some(mesh) => {
                cast_shapes_composite_shape_shape(self, pose, direction, mesh, shape, options)
            }
            None => Mover { shape, pose, direction, options }.cast(fixed),
        })
    }

    fn contact(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: f32,
    ) -> Result<Option<Contact>, Unsupported> {
        Ok(None)
    }

    fn intersection_test(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        DefaultQueryDispatcher.intersection_test(pose, first, second)
    }

    fn distance(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeDistance, Unsupported> {
        DefaultQueryDispatcher.distance(pose, first, second)
    }

    fn closest_points(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        within: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        DefaultQueryDispatcher.closest_points(pose, first, second, within)
    }

    fn cast_shapes_nonlinear(
        &self,
        first_motion: &NonlinearRigidMotion,
        first: &dyn Shape,
        second_motion: &NonlinearRigidMotion,
        second: &dyn Shape,
        start: f32,
        end: f32,
        stops_inside: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        DefaultQueryDispatcher.cast_shapes_nonlinear(
            first_motion,
            first,
            second_motion,
            second,
            start,
            end,
            stops_inside,
        )
    }
}
