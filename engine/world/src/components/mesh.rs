use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::prelude::*;
use crate::Region;

/// Opaque, unlit geometry that hides what is behind it.
#[component(key = "sindri.mesh", shows = [Appearance::Mesh])]
pub struct Mesh {
    /// Whether it is a unit cube, or the triangles in `surface`.
    #[field(required)]
    primitive: Primitive,
    /// The image on it.
    #[field(required, asset = Texture)]
    texture: Arc<str>,
    /// Its layer. A lower layer draws first, and so wins where two meshes coincide.
    #[field(layer, live)]
    pub layer: i32,
    /// Its triangles, if `primitive` is `surface`.
    surface: Option<Arc<Surface>>,
    /// The image and rectangle that `texture` resolves to.
    #[field(derived)]
    region: Region,
}

#[choices]
#[derive(Default)]
enum Primitive {
    #[default]
    Cube,
    Surface,
}

/// Authored triangles. Their fronts are counter-clockwise.
#[fields]
#[non_exhaustive]
pub struct Surface {
    /// The corners, in the entity's space.
    #[schemars(with = "Vec<[f32; 3]>")]
    pub vertices: Vec<Vec3>,
    /// The point of the image at each vertex. The image repeats outside 0..1.
    #[schemars(with = "Vec<[f32; 2]>")]
    pub uvs: Vec<Vec2>,
    /// Three positions in `vertices` for each triangle.
    pub indices: Vec<u32>,
    /// The normal at each vertex. They are checked and kept, but meshes are unlit.
    #[schemars(with = "Option<Vec<[f32; 3]>>")]
    pub normals: Option<Vec<Vec3>>,
}

impl Mesh {
    /// Its authored triangles, with every index in range, or none if it is the unit cube.
    pub fn surface(&self) -> Option<&Surface> {
        self.surface.as_deref().filter(|_| self.primitive == Primitive::Surface)
    }

    /// The image and rectangle that its texture reference resolves to.
    pub fn region(&self) -> &Region {
        &self.region
    }
}

impl Checked for Mesh {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
        if self.primitive == Primitive::Cube {
            return;
        }
        let Some(Surface { vertices, uvs, indices, normals }) = self.surface() else {
            return binder.require(false, &["surface"], "be given when `primitive` is `surface`");
        };
        let count = vertices.len();
        let one_each = format_args!("have one entry for each of the {count} vertices");
        binder.require(uvs.len() == count, &["surface", "uvs"], one_each);
        binder.require(
            indices.len() % 3 == 0,
            &["surface", "indices"],
            "have three entries for each triangle",
        );
        let in_range = indices.iter().all(|&index| (index as usize) < count);
        binder.require(
            in_range,
            &["surface", "indices"],
            format_args!("all be below {count}, the number of vertices"),
        );
        if let Some(normals) = normals {
            binder.require(normals.len() == count, &["surface", "normals"], one_each);
            binder.require(
                !normals.contains(&Vec3::ZERO),
                &["surface", "normals"],
                "not hold a zero vector",
            );
        }
    }
}
