use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use gullin_frame::Vertex;

use super::prelude::*;
use crate::Region;

/// The outward direction of each face of a cube, and the direction of the top of that face's image.
const CUBE_FACES: [(Vec3, Vec3); 6] = [
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Y, Vec3::NEG_Z),
    (Vec3::NEG_Y, Vec3::Z),
];

/// Every cube shares one mesh, so that many can be drawn in one call.
static CUBE: LazyLock<Arc<gullin_frame::Mesh>> = LazyLock::new(|| {
    let vertices = CUBE_FACES.into_iter().flat_map(|(normal, up)| {
        [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(|(u, v)| Vertex {
            position: normal * 0.5 + up.cross(normal) * (u - 0.5) + up * (0.5 - v),
            normal,
            uv: Vec2::new(u, v),
        })
    });
    let triangles = (0..24).step_by(4).flat_map(|a| [[a, a + 1, a + 2], [a, a + 2, a + 3]]);
    Arc::new(gullin_frame::Mesh::new(vertices.collect(), triangles.collect()))
});

/// Opaque geometry that hides what is behind it.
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
    /// `surface` as a renderer takes it.
    #[field(derived)]
    triangles: Option<Arc<gullin_frame::Mesh>>,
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
    /// The normal at each vertex. Without them, each triangle is shaded flat.
    #[schemars(with = "Option<Vec<[f32; 3]>>")]
    pub normals: Option<Vec<Vec3>>,
}

impl Mesh {
    /// Its authored triangles, with every index in range, or none if it is the unit cube.
    pub fn surface(&self) -> Option<&Surface> {
        self.surface.as_deref().filter(|_| self.primitive == Primitive::Surface)
    }

    /// The triangles that it draws.
    pub fn geometry(&self) -> &Arc<gullin_frame::Mesh> {
        self.triangles.as_ref().unwrap_or(&CUBE)
    }

    /// The image and rectangle that its texture reference resolves to.
    pub fn region(&self) -> &Region {
        &self.region
    }
}

impl Checked for Mesh {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
        self.triangles = None;
        if self.primitive == Primitive::Cube {
            return;
        }
        let Some(Surface { vertices, uvs, indices, normals }) = self.surface() else {
            return binder.require(false, &["surface"], "be given when `primitive` is `surface`");
        };
        let count = vertices.len();
        let most = gullin_frame::Mesh::MOST_ITEMS;
        binder.require(
            count.max(indices.len() / 3) <= most,
            &["surface"],
            format_args!("have at most {most} vertices, and at most as many triangles"),
        );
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
        if binder.usable {
            let vertex = |index: usize| Vertex {
                position: vertices[index],
                normal: normals.as_ref().map_or(Vec3::ZERO, |normals| normals[index]),
                uv: uvs[index],
            };
            let (vertices, triangles) = ((0..count).map(vertex).collect(), indices.as_chunks().0);
            self.triangles = Some(Arc::new(gullin_frame::Mesh::new(vertices, triangles.into())));
        }
    }
}
