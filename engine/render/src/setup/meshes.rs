//! A frame's meshes as the GPU takes them: a record for each instance, and the runs that draw them.

use std::ops::Range;

use glam::{DVec2, DVec3};
use gullin_frame::{AlphaMode, Batch, DrawList, MeshInstance, Sides, Stage};

use super::mesh_view::{self, LightingEntries, ViewEntries, row};
use super::records::{Entry, as_floats};
use crate::meshes::{MeshProgram, VertexTable};

/// A mesh is cut into runs of at most this many triangles, so that a heavy frame can be submitted
/// in parts.
const TRIANGLES_A_RUN: usize = 1 << 16;

/// Instances are joined into one run until it covers this many pixels.
const PIXELS_A_RUN: f64 = 1_000_000.0;

/// Setting a triangle up takes about as long as drawing this many pixels of it.
const PIXELS_A_TRIANGLE: f64 = 8.0;

/// A mesh that reaches farther than this, in pixels or in units, is not drawn. The shader's numbers
/// could overflow, and adapters disagree about what follows from that.
const FARTHEST: f64 = 1e12;

/// The `Instance` of `mesh/vertex.wgsl`.
pub(crate) type MeshRecord = [Entry; 8];

pub(crate) const MESH_ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4,
    4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Uint32x4,
];

/// It is empty for a frame that draws no mesh.
#[derive(Clone, Default)]
pub(crate) struct MeshSetUp {
    /// One for each of the list's instances.
    pub(crate) records: Vec<MeshRecord>,
    pub(crate) runs: Vec<MeshRun>,
    pub(crate) uniforms: Option<Box<MeshUniforms>>,
}

#[derive(Clone, Copy)]
pub(crate) struct MeshUniforms {
    pub(crate) camera: ViewEntries,
    pub(crate) sun: ViewEntries,
    pub(crate) lighting: LightingEntries,
}

impl MeshUniforms {
    /// Each view is uploaded with the lighting.
    pub(crate) const UPLOADED_BYTES: usize = size_of::<Self>() + size_of::<LightingEntries>();
}

/// Some triangles of one mesh, drawn for some instances that follow each other.
#[derive(Clone)]
pub(crate) struct MeshRun {
    pub(crate) instances: Range<u32>,
    pub(crate) triangles: Range<u32>,
    /// A guess at how many pixels it covers. Only the GPU knows where its triangles are.
    pub(crate) pixels: f64,
}

impl MeshSetUp {
    pub(super) fn begin(&mut self, list: &DrawList) {
        self.records.clear();
        self.runs.clear();
        if list.meshes.order.is_empty() {
            self.uniforms = None;
            return;
        }
        self.records.extend(list.meshes.instances.iter().map(record));
        let sun = list.meshes.lighting.shadows().map_or_else(Default::default, |shadows| {
            mesh_view::view(&shadows.lens, &shadows.to_world, shadows.size)
        });
        let camera = mesh_view::view(&list.lens, &list.to_world, list.viewport);
        let uniforms = MeshUniforms { camera, sun, lighting: mesh_view::lighting(list) };
        **self.uniforms.get_or_insert_with(|| Box::new(uniforms)) = uniforms;
    }

    /// Adds the runs of a batch, and returns their positions.
    pub(super) fn add(&mut self, list: &DrawList, batch: &Batch) -> Range<u32> {
        let first = self.runs.len();
        let (from_world, size) = match list.meshes.lighting.shadows() {
            Some(shadows) if batch.stage == Stage::Shadows => {
                (shadows.to_world.inverse(), shadows.size)
            }
            _ => (list.to_world.inverse(), list.viewport),
        };
        let lens = list.lens_of(batch.stage);
        for &index in &list.meshes.order[batch.items.clone()] {
            let instance = &list.meshes.instances[index as usize];
            let corners = instance.box_corners(&from_world);
            let farthest = DVec3::splat(FARTHEST / lens.scale.max(1.0));
            if !corners.iter().all(|corner| corner.abs().cmplt(farthest).all()) {
                continue;
            }
            let [low, high] = lens
                .screen_bounds(&corners, size)
                .map(|corner| corner.max(DVec2::ZERO).min(size.size()));
            let count = instance.mesh.triangles().len();
            let pixels =
                (high - low).max(DVec2::ZERO).element_product() + PIXELS_A_TRIANGLE * count as f64;
            if let Some(last) = self.runs[first..].last_mut()
                && (last.instances.end, last.triangles.len()) == (index, count)
                && last.pixels + pixels <= PIXELS_A_RUN
            {
                last.instances.end += 1;
                last.pixels += pixels;
                continue;
            }
            self.runs.extend((0..count).step_by(TRIANGLES_A_RUN).map(|start| {
                let end = count.min(start + TRIANGLES_A_RUN);
                MeshRun {
                    instances: index..index + 1,
                    triangles: start as u32..end as u32,
                    pixels: pixels * (end - start) as f64 / count as f64,
                }
            }));
        }
        first as u32..self.runs.len() as u32
    }
}

/// The first mesh of a batch, which stands for them all, and the program that draws it.
pub(crate) fn program_of<'a>(
    list: &'a DrawList,
    batch: &Batch,
) -> Option<(&'a MeshInstance, MeshProgram)> {
    let instance = list.meshes_of(batch).next()?;
    Some((instance, MeshProgram::of(list, batch, instance)))
}

/// The ranges of `new` that must be uploaded to a buffer which holds `old`. Short gaps are filled,
/// because each upload has a cost of its own.
pub(crate) fn changed_records(old: &[MeshRecord], new: &[MeshRecord]) -> Vec<Range<usize>> {
    const LONGEST_GAP: usize = 8;
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for index in (0..new.len()).filter(|&index| old.get(index) != Some(&new[index])) {
        match ranges.last_mut() {
            Some(last) if index - last.end <= LONGEST_GAP => last.end = index + 1,
            _ => ranges.push(index..index + 1),
        }
    }
    ranges
}

fn record(instance: &MeshInstance) -> MeshRecord {
    let (material, table) = (&instance.material, VertexTable::of(&instance.mesh));
    let [x, y, z] = [0, 1, 2].map(|index| as_floats(row(&instance.to_world, index).into()));
    let cutoff = if let AlphaMode::Mask(cutoff) = material.alpha { cutoff } else { 0.0 };
    let [red, green, blue] = material.emissive;
    let [base_colour, emissive, factors, silhouette] = [
        material.base_colour,
        [red, green, blue, cutoff],
        [material.metallic, material.roughness, material.normal_scale, material.occlusion_strength],
        instance.silhouette.unwrap_or_default(),
    ]
    .map(|numbers| numbers.map(f32::to_bits));
    let sides = match material.sides {
        Sides::Front => 0,
        Sides::Both => 1,
        Sides::BothAlike => 2,
    };
    let words = [table.tangents, table.colours, sides, instance.is_mirrored().into()];
    [x, y, z, base_colour, emissive, factors, silhouette, words]
}
