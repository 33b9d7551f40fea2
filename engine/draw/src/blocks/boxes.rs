//! Gathering the faces of boxes into a mesh.

use glam::{IVec3, Vec2, Vec3};
use gullin_frame::{Mesh, TexelRect, Texture, Vertex};
use gullin_grid::Extent;

/// A picture is drawn this many texels smaller on each side. Otherwise a pixel that is exactly on a
/// face's edge could take a texel of the next picture in the image.
const INSET: f32 = 1.0 / 256.0;

/// The faces of one mesh, each of whose vertices also has a `T`.
pub(super) struct Faces<T> {
    vertices: Vec<Vertex>,
    extras: Vec<T>,
    triangles: Vec<[u32; 3]>,
}

/// One side of a box.
pub(super) struct Side {
    /// The box's least and greatest corners.
    pub(super) bounds: [Vec3; 2],
    /// The directions of its picture's right and up.
    pub(super) axes: [IVec3; 2],
    /// The UVs of its picture's top-left and bottom-right corners.
    pub(super) uvs: [Vec2; 2],
    /// How open each corner is, counter-clockwise from the picture's bottom left.
    pub(super) corners: [u8; 4],
}

impl<T> Default for Faces<T> {
    fn default() -> Self {
        Self { vertices: Vec::new(), extras: Vec::new(), triangles: Vec::new() }
    }
}

impl<T> Faces<T> {
    /// `extra` is given each corner's level.
    #[inline]
    pub(super) fn add(&mut self, side: &Side, extra: impl Fn(u8) -> T) {
        let Side { bounds: [low, high], axes: [right, up], uvs: [start, end], corners } = *side;
        let (first, normal) = (self.vertices.len() as u32, right.cross(up));
        let vertex = |toward: IVec3, u, v| Vertex {
            position: Vec3::select((normal + toward).cmpgt(IVec3::ZERO), high, low),
            normal: normal.as_vec3(),
            uv: Vec2::new(u, v),
        };
        self.vertices.extend([
            vertex(-right - up, start.x, end.y),
            vertex(right - up, end.x, end.y),
            vertex(right + up, end.x, start.y),
            vertex(up - right, start.x, start.y),
        ]);
        self.extras.extend(corners.map(extra));
        // The split runs along the darker diagonal.
        let [a, b, c, d] = [first, first + 1, first + 2, first + 3];
        let is_first_darker = corners[0] + corners[2] <= corners[1] + corners[3];
        self.triangles.extend(if is_first_darker {
            [[a, b, c], [a, c, d]]
        } else {
            [[b, c, d], [b, d, a]]
        });
    }

    pub(super) fn finish(self) -> (Mesh, Vec<T>) {
        (Mesh::new(self.vertices, self.triangles.into()), self.extras)
    }
}

/// The part of a picture that a face shows.
pub(super) fn inset(rect: TexelRect) -> TexelRect {
    let (x, y) = (rect.x + INSET, rect.y + INSET);
    TexelRect { x, y, width: rect.width - 2.0 * INSET, height: rect.height - 2.0 * INSET }
}

/// The UVs of the top-left and bottom-right corners of that part.
pub(super) fn uvs_of(rect: TexelRect, texture: &Texture) -> [Vec2; 2] {
    let (TexelRect { x, y, width, height }, whole) = (inset(rect), texture.whole());
    [Vec2::new(x, y), Vec2::new(x + width, y + height)]
        .map(|texel| texel / Vec2::new(whole.width, whole.height))
}

/// A block's box, in whole sixteenths of its cell. It is never flat.
pub(super) fn in_sixteenths(extent: &Extent) -> [Vec3; 2] {
    let low = (extent.min.as_vec3() * 16.0).round().min(Vec3::splat(15.0));
    [low / 16.0, (extent.max.as_vec3() * 16.0).round().max(low + 1.0) / 16.0]
}
