//! Meshes placed in the world.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use crate::{DrawList, Material, Mesh, MeshLighting, Sides, Source};

/// The meshes of a frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meshes {
    /// Every mesh in the world, seen or not. Nothing in it depends on the camera, so a renderer
    /// need upload only what differs from the frame before.
    pub instances: Vec<MeshInstance>,
    /// Indices into `instances`, in draw order. One is listed again for its shadow or its
    /// silhouette.
    pub order: Vec<u32>,
    /// The light that falls on them.
    pub lighting: MeshLighting,
}

/// One mesh, at one place in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshInstance {
    /// The entity, and the part of it, that the mesh belongs to.
    pub source: Source,
    /// Its triangles.
    pub mesh: Arc<Mesh>,
    /// How it is shaded.
    pub material: Material,
    /// Transforms the mesh's own space to the world.
    pub to_world: DAffine3,
    /// The flat colour that shows it where other things hide it.
    pub silhouette: Option<[f32; 4]>,
}

impl MeshInstance {
    /// Whether its transform is a reflection, which reverses the winding of its triangles.
    pub fn is_mirrored(&self) -> bool {
        self.to_world.matrix3.determinant() < 0.0
    }

    /// Whether it differs from another only in its place and its material's factors.
    pub fn can_share_a_call_with(&self, other: &Self) -> bool {
        let [own, theirs] = [&self.material, &other.material];
        Arc::ptr_eq(&self.mesh, &other.mesh)
            && Arc::ptr_eq(&own.maps, &theirs.maps)
            && own.shading == theirs.shading
            && std::mem::discriminant(&own.alpha) == std::mem::discriminant(&theirs.alpha)
    }

    /// The centre and the half size of a box around it, in the space that `from_world` leads to.
    pub fn bounds_in(&self, from_world: &DAffine3) -> [DVec3; 2] {
        let ([low, high], placed) =
            (self.mesh.bounds().map(|corner| corner.as_dvec3()), *from_world * self.to_world);
        [placed.transform_point3((low + high) * 0.5), placed.matrix3.abs() * ((high - low) * 0.5)]
    }

    /// The corners of the box around its mesh, in the space that `from_world` leads to.
    pub fn box_corners(&self, from_world: &DAffine3) -> [DVec3; 8] {
        let (ends, placed) = (self.mesh.bounds(), *from_world * self.to_world);
        std::array::from_fn(|corner| {
            let own = [0, 1, 2].map(|axis| f64::from(ends[corner >> axis & 1][axis]));
            placed.transform_point3(own.into())
        })
    }
}

impl DrawList {
    /// The triangles of a mesh that may show, in view space: those that are near the frame, and whose
    /// side towards the camera is drawn. It takes time for each triangle, so no frame uses it.
    pub fn triangles_in_sight(&self, instance: &MeshInstance) -> impl Iterator<Item = [DVec3; 3]> {
        let (to_view, lens) = (self.to_world.inverse() * instance.to_world, self.lens);
        let half_frame = lens.half_frame(self.viewport);
        let front = if instance.is_mirrored() { -1.0 } else { 1.0 };
        let is_in_sight = move |&[a, b, c]: &[DVec3; 3]| {
            let to_eye = if lens.perspective { -a } else { DVec3::Z };
            let facing = (b - a).cross(c - a).dot(to_eye) * front;
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            (facing > 0.0 || facing < 0.0 && instance.material.sides != Sides::Front)
                && !lens.misses(half_frame, (low + high) * 0.5, (high - low) * 0.5)
        };
        let vertices = instance.mesh.vertices();
        let corner =
            move |index: u32| to_view.transform_point3(vertices[index as usize].position.into());
        instance.mesh.triangles().iter().map(move |indices| indices.map(corner)).filter(is_in_sight)
    }

    /// The least and the greatest pixel position of a mesh's triangles that are in sight, if any are.
    pub fn screen_bounds_of(&self, instance: &MeshInstance) -> Option<[DVec2; 2]> {
        self.triangles_in_sight(instance)
            .map(|corners| self.lens.screen_bounds(&corners, self.viewport))
            .reduce(|[low, high], [other_low, other_high]| {
                [low.min(other_low), high.max(other_high)]
            })
    }

    /// How far in front of the camera a mesh is at a position in the frame, if one of its triangles
    /// is there. Its textures are not read, so it is found even where they cut it away.
    pub fn distance_to(&self, instance: &MeshInstance, pixel: DVec2) -> Option<f64> {
        let aside = self.viewport.offset_from_centre(pixel) / self.lens.scale;
        let hit = |corners: [DVec3; 3]| {
            let [a, b, c] =
                corners.map(|corner| corner.truncate() - aside * self.lens.divisor(corner));
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = weights / weights.element_sum();
            let distance = weights.dot(corners.map(|corner| -corner.z).into());
            let is_in_range = (self.lens.near..=self.lens.far).contains(&distance);
            (weights.cmpge(DVec3::ZERO).all() && is_in_range).then_some(distance)
        };
        self.triangles_in_sight(instance).filter_map(hit).min_by(f64::total_cmp)
    }
}
