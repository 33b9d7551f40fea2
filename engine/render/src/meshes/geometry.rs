//! A mesh's vertices and triangles, as the tables that `mesh/vertex.wgsl` reads.

use glam::Vec4;
use gullin_frame::Mesh;

use crate::setup::Entry;

/// Where each part of a mesh's table of vertices starts. Positions and normals come first.
pub(crate) struct VertexTable {
    /// Zero if the mesh has none.
    pub(crate) tangents: u32,
    pub(crate) colours: u32,
    pub(crate) length: usize,
}

impl VertexTable {
    pub(crate) fn of(mesh: &Mesh) -> Self {
        let tangents = 2 * mesh.vertices().len();
        let colours = tangents + mesh.tangents().len();
        Self {
            tangents: if mesh.tangents().is_empty() { 0 } else { tangents as u32 },
            colours: colours as u32,
            length: colours + mesh.colours().len(),
        }
    }
}

pub(super) fn vertex_entries(mesh: &Mesh) -> Vec<Entry> {
    let bits = |numbers: Vec4| numbers.to_array().map(f32::to_bits);
    let mut entries = Vec::with_capacity(VertexTable::of(mesh).length);
    entries.extend(mesh.vertices().iter().flat_map(|vertex| {
        [vertex.position.extend(vertex.uv.x), vertex.normal.extend(vertex.uv.y)].map(bits)
    }));
    entries.extend(mesh.tangents().iter().copied().map(bits));
    entries.extend(mesh.colours().iter().map(|colour| {
        let [r, g, b, a] =
            colour.to_array().map(|channel| (channel.clamp(0.0, 1.0) * 65_535.0 + 0.5) as u32);
        [r | g << 16, b | a << 16, 0, 0]
    }));
    entries
}

pub(super) fn triangle_entries(triangles: &[[u32; 3]]) -> Vec<Entry> {
    triangles.iter().map(|&[a, b, c]| [a, b, c, 0]).collect()
}
