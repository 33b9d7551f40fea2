//! The solids that the models are made of.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    pub(super) uv: Vec2,
}

#[derive(Default)]
pub(super) struct Shape {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u16>,
}

impl Shape {
    /// A sheet of vertices. Seen from its front, columns go right and rows go up.
    pub(super) fn sheet(
        columns: usize,
        rows: usize,
        vertex: impl Fn(usize, usize) -> Vertex,
    ) -> Self {
        let mut shape = Self::default();
        for row in 0..rows {
            for column in 0..columns {
                shape.vertices.push(vertex(column, row));
                if row > 0 && column > 0 {
                    let (top, bottom) = (row * columns + column, (row - 1) * columns + column);
                    let corners = [bottom - 1, bottom, top, bottom - 1, top, top - 1];
                    shape.indices.extend(corners.map(|corner| corner as u16));
                }
            }
        }
        shape
    }

    /// An outline of radii and heights, from the bottom up, turned around the Y axis. It is smooth
    /// except where a point is given twice.
    pub(super) fn turned(outline: &[Vec2], sides: usize) -> Self {
        let length_to =
            |end| outline[..=end].windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
        let last = outline.len() - 1;
        Self::sheet(sides + 1, outline.len(), |side, row| {
            let point = outline[row];
            let before = (point - outline[row.saturating_sub(1)]).normalize_or_zero();
            let after = (outline[last.min(row + 1)] - point).normalize_or_zero();
            let around = Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32);
            let turn = |flat: Vec2| vec3(flat.x * around.y, flat.y, flat.x * around.x);
            Vertex {
                position: turn(point),
                normal: turn(-(before + after).normalize().perp()),
                uv: vec2(side as f32 / sides as f32, 1.0 - length_to(row) / length_to(last)),
            }
        })
    }

    pub(super) fn ball(radius: f32) -> Self {
        let point = |row: u8| Vec2::from_angle(PI * (f32::from(row) / 8.0 - 0.5)) * radius;
        Self::turned(&Vec::from_iter((0..=8).map(point)), 12)
    }

    /// A box with rounded edges. Its UVs are those of a picture that is cast on it from the front.
    pub(super) fn rounded_box(size: Vec3, radius: f32) -> Self {
        let (half, mut shape) = (size / 2.0, Self::default());
        for facing in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z] {
            let right = vec3(facing.z, facing.x, facing.y);
            let along = |axis: Vec3, line: usize| {
                let inset = [0.0, 0.586, 1.0][line.min(5 - line)] * radius;
                axis * (half - inset) * if line < 3 { -1.0 } else { 1.0 }
            };
            shape.add(Self::sheet(6, 6, |column, row| {
                let on_box = facing * half + along(right, column) + along(facing.cross(right), row);
                let core = on_box.clamp(radius - half, half - radius);
                let normal = (on_box - core).normalize();
                let position = core + normal * radius;
                Vertex { position, normal, uv: 0.5 + position.truncate() / vec2(size.x, -size.y) }
            }));
        }
        shape
    }

    pub(super) fn moved(mut self, by: Vec3) -> Self {
        for vertex in &mut self.vertices {
            vertex.position += by;
        }
        self
    }

    /// Fits its UVs into a rectangle of a texture.
    pub(super) fn showing(mut self, corner: Vec2, size: Vec2) -> Self {
        for vertex in &mut self.vertices {
            vertex.uv = corner + vertex.uv * size;
        }
        self
    }

    pub(super) fn add(&mut self, other: Self) {
        let first = self.vertices.len() as u16;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        self.vertices.extend(other.vertices);
    }
}
