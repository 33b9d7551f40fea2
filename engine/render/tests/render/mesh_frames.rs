//! Making draw lists of meshes by hand.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec2};
use gullin_frame::{
    Batch, DrawList, Geometry, Lens, Material, Mesh, MeshInstance, Shading, Stage, Vertex, Viewport,
};

use crate::SOURCE;

pub(crate) const PERSPECTIVE: Lens =
    Lens { scale: 100.0, perspective: true, near: 0.1, far: 100.0 };

/// A flat-shaded mesh with three vertices of its own for each triangle.
pub(crate) fn triangles(corners: impl IntoIterator<Item = [DVec3; 3]>) -> Mesh {
    let vertex = |corner: DVec3| Vertex { position: corner.as_vec3(), ..Vertex::default() };
    let vertices: Vec<_> = corners.into_iter().flatten().map(vertex).collect();
    let indices = (0..vertices.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
    Mesh::new(vertices, indices)
}

/// A parallelogram whose UVs run from 0 to `repeats`, from its top-left corner.
pub(crate) fn panel(corner: DVec3, across: DVec3, down: DVec3, repeats: f32) -> Mesh {
    let vertex = |uv: Vec2| Vertex {
        position: (corner + across * f64::from(uv.x) + down * f64::from(uv.y)).as_vec3(),
        normal: down.cross(across).normalize().as_vec3(),
        uv: uv * repeats,
    };
    let vertices = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(vertex).to_vec();
    Mesh::new(vertices, Arc::new([[0, 1, 2], [0, 2, 3]]))
}

/// A floor at a height, which reaches this far on each side of the origin.
pub(crate) fn floor(height: f64, reach: f64) -> Mesh {
    panel(DVec3::new(-reach, height, -reach), DVec3::X * 2.0 * reach, DVec3::Z * 2.0 * reach, 1.0)
}

pub(crate) fn unlit(base_colour: [f32; 4]) -> Material {
    Material { shading: Shading::Unlit, base_colour, ..Material::default() }
}

pub(crate) fn instance(mesh: Mesh, material: Material) -> MeshInstance {
    let (mesh, to_world) = (Arc::new(mesh), DAffine3::IDENTITY);
    MeshInstance { source: SOURCE, mesh, material, to_world, silhouette: None }
}

/// Meshes over black, each in its own call, under a camera at the origin.
pub(crate) fn frame(width: u32, height: u32, instances: Vec<MeshInstance>) -> DrawList {
    let viewport = Viewport::new(width, height).unwrap();
    let mut list = DrawList { viewport, lens: PERSPECTIVE, ..DrawList::default() };
    let count = instances.len() as u32;
    list.meshes.instances = instances;
    for index in 0..count {
        add_batch(&mut list, Stage::Opaque, Geometry::Meshes, index);
    }
    list
}

/// Draws one more instance, after all else of its stage.
pub(crate) fn add_batch(list: &mut DrawList, stage: Stage, geometry: Geometry, index: u32) {
    let items = list.meshes.order.len()..list.meshes.order.len() + 1;
    list.meshes.order.push(index);
    let (texture, finish) = Default::default();
    let position = list.batches.partition_point(|batch| batch.stage <= stage);
    list.batches.insert(position, Batch { stage, geometry, texture, finish, items });
}

/// The line of sight through the sample of each pixel in turn, in view space, with a Z of −1.
pub(crate) fn rays(list: &DrawList) -> impl Iterator<Item = DVec3> {
    let width = list.viewport.width();
    (0..width * list.viewport.height()).map(move |index| {
        let pixel = DVec2::new((index % width).into(), (index / width).into());
        let sample = pixel + 0.5 + DVec2::new(1.0, 0.618) / 1024.0 - list.viewport.size() / 2.0;
        DVec3::new(sample.x, -sample.y, -list.lens.scale) / list.lens.scale
    })
}

/// Checks that a pixel is within a level of a colour in linear light.
#[track_caller]
pub(crate) fn assert_colour(pixel: [u8; 4], linear: DVec3, place: impl std::fmt::Debug) {
    let encode = |value: f64| {
        let value = value.clamp(0.0, 1.0);
        255.0
            * if value <= 0.003_130_8 {
                12.92 * value
            } else {
                1.055 * libm::pow(value, 1.0 / 2.4) - 0.055
            }
    };
    let wanted = linear.to_array().map(encode);
    let is_near = (0..3).all(|channel| (f64::from(pixel[channel]) - wanted[channel]).abs() <= 1.0);
    assert!(is_near, "{pixel:?} should be {wanted:.1?} at {place:?}");
}
