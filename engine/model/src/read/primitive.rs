//! Reading one primitive's vertices and triangles.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked;
use gullin_frame::{Material, Mesh, Vertex};

use super::accessor::Accessor;
use super::checks::{known, within};
use super::{Reader, Result};
use crate::skin::Weights;
use crate::{Feature, Limit, ModelError};

pub(super) struct Primitive {
    pub(super) mesh: Arc<Mesh>,
    pub(super) material: Material,
    pub(super) weights: Option<Arc<Weights>>,
}

/// Finds the attributes of one primitive, which all have an element for each vertex.
pub(super) struct Attributes<'a> {
    json: &'a mesh::Primitive,
    pub(super) vertex_count: u64,
    pub(super) place: &'a str,
}

impl Attributes<'_> {
    pub(super) fn get<'a>(
        &self,
        reader: &Reader<'a>,
        name: Semantic,
    ) -> Result<Option<Accessor<'a>>> {
        let place = format!("{}.attributes.{}", self.place, name.to_string());
        let Some(&index) = self.json.attributes.get(&Checked::Valid(name)) else { return Ok(None) };
        reader.accessor(index, &place)?.with_count(self.vertex_count).map(Some)
    }
}

impl Reader<'_> {
    /// Reads a primitive. One with no positions or no triangles is `None`.
    pub(super) fn primitive(
        &mut self,
        json: &mesh::Primitive,
        place: &str,
    ) -> Result<Option<Primitive>> {
        let mode = known(json.mode, &format!("{place}.mode"))?;
        if let Some(feature) = unsupported_feature(json, mode) {
            return Err(ModelError::new(place, feature));
        }
        let Some(&positions) = json.attributes.get(&Checked::Valid(Semantic::Positions)) else {
            return Ok(None);
        };
        let positions = self.accessor(positions, &format!("{place}.attributes.POSITION"))?;
        let attributes = Attributes { json, vertex_count: positions.count(), place };
        Limit::PrimitiveVertices.check(attributes.vertex_count, place)?;
        self.totals.add(Limit::Vertices, attributes.vertex_count, place)?;
        let triangles = self.triangles(mode, &attributes)?;
        if triangles.is_empty() {
            return Ok(None);
        }
        let mesh = self.vertices(&positions, &attributes, triangles)?;
        let weights = self.weights(&attributes)?;
        self.memory += size_of_val(mesh.vertices())
            + size_of_val(mesh.tangents())
            + size_of_val(mesh.colours())
            + size_of_val(&mesh.triangles()[..])
            + weights.as_ref().map_or(0, Weights::memory);
        Ok(Some(Primitive {
            mesh: Arc::new(mesh),
            material: self.material(json.material, &format!("{place}.material"))?,
            weights: weights.map(Arc::new),
        }))
    }

    fn triangles(&mut self, mode: Mode, attributes: &Attributes<'_>) -> Result<Arc<[[u32; 3]]>> {
        let place = &format!("{}.indices", attributes.place);
        let accessor =
            attributes.json.indices.map(|index| self.accessor(index, place)).transpose()?;
        let corners = accessor.as_ref().map_or(attributes.vertex_count, Accessor::count);
        let count = if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
        Limit::PrimitiveTriangles.check(count, attributes.place)?;
        self.totals.add(Limit::Triangles, count, attributes.place)?;

        let indices = match accessor {
            Some(accessor) => accessor.integers::<1>()?.into_flattened(),
            None => (0..corners as u32).collect(),
        };
        if let Some(&greatest) = indices.iter().max() {
            within(greatest as usize, attributes.vertex_count as usize, place)?;
        }
        let corners_of = |n: usize| match mode {
            // Every other triangle of a strip is reversed, so that all face the same way.
            Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
            Mode::TriangleFan => [n + 1, n + 2, 0],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        };
        Ok((0..count as usize).map(|n| corners_of(n).map(|corner| indices[corner])).collect())
    }

    /// Reads the vertices, and makes a mesh of them.
    fn vertices(
        &self,
        positions: &Accessor<'_>,
        attributes: &Attributes<'_>,
        triangles: Arc<[[u32; 3]]>,
    ) -> Result<Mesh> {
        let at = |position| Vertex { position: Vec3::from_array(position), ..Vertex::default() };
        let mut vertices: Vec<_> = positions.floats()?.into_iter().map(at).collect();
        let normals = attributes.get(self, Semantic::Normals)?;
        if let Some(normals) = &normals {
            for (vertex, normal) in vertices.iter_mut().zip(normals.floats()?) {
                vertex.normal = Vec3::from_array(normal).normalize_or_zero();
            }
        }
        if let Some(uvs) = attributes.get(self, Semantic::TexCoords(0))? {
            for (vertex, uv) in vertices.iter_mut().zip(uvs.floats()?) {
                vertex.uv = Vec2::from_array(uv);
            }
        }
        let mut mesh = Mesh::new(vertices, triangles);
        // glTF ignores the tangents of a mesh that has no normals.
        if let Some(tangents) =
            attributes.get(self, Semantic::Tangents)?.filter(|_| normals.is_some())
        {
            mesh = mesh.with_tangents(tangents.floats()?.into_iter().map(unit_tangent).collect());
        }
        if let Some(colours) = attributes.get(self, Semantic::Colors(0))? {
            let opaque = |colour| Vec3::from_array(colour).extend(1.0);
            mesh = mesh.with_colours(match colours.width() {
                3 => colours.floats()?.into_iter().map(opaque).collect(),
                _ => colours.floats()?.into_iter().map(Vec4::from_array).collect(),
            });
        }
        Ok(mesh)
    }
}

fn unsupported_feature(json: &mesh::Primitive, mode: Mode) -> Option<Feature> {
    match mode {
        Mode::Points => Some(Feature::Points),
        Mode::Lines | Mode::LineLoop | Mode::LineStrip => Some(Feature::Lines),
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => {
            let has_targets = json.targets.as_ref().is_some_and(|targets| !targets.is_empty());
            has_targets.then_some(Feature::MorphTargets)
        }
    }
}

fn unit_tangent([x, y, z, side]: [f32; 4]) -> Vec4 {
    Vec3::new(x, y, z).normalize_or_zero().extend(if side < 0.0 { -1.0 } else { 1.0 })
}
