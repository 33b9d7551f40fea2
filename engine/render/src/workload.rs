//! What a frame asks of a GPU, counted without one, and so the same on every machine.

use gullin_frame::{DrawList, Geometry, Maps, Mesh, Texture};

use crate::by_address::ByAddress;
use crate::meshes::{MapEntries, VertexTable};
use crate::setup::{Entry, FlatInstance, Instances, MeshRecord, MeshUniforms, changed_records};
use crate::textures::{stored_bytes, textures_of};

/// The work of one frame. The passes that cover the whole frame, to grade and encode it, are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workload {
    /// Draw calls.
    pub draw_calls: u64,
    /// Quads and triangles. A triangle counts again for its shadow, and for its silhouette.
    pub instances: u64,
    /// The bytes of every quad, changed or not, of lights, of each mesh instance that has changed, and of each texture
    /// and mesh that is drawn for the first time.
    pub bytes_uploaded: u64,
}

/// Counts the work of one frame after another, remembering what a GPU would have.
#[derive(Clone, Default)]
pub struct WorkloadMeter {
    resources: Resources,
    mesh_records: Vec<MeshRecord>,
    instances: Instances,
}

/// The textures and the meshes that have been uploaded.
#[derive(Clone, Default)]
pub(crate) struct Resources {
    textures: [ByAddress<Texture, ()>; 2],
    meshes: ByAddress<Mesh, ()>,
    triangles: ByAddress<[[u32; 3]], ()>,
    maps: ByAddress<Maps, ()>,
}

impl WorkloadMeter {
    /// Counts the next frame.
    pub fn count(&mut self, list: &DrawList) -> Workload {
        self.instances.set_up(list);
        let Instances { flats, facets, meshes, scene, records, .. } = &self.instances;
        let of_flats =
            self.instances.drawn(list).filter(|(batch, _)| batch.geometry == Geometry::FlatQuads);
        let flats = of_flats.flat_map(|(batch, _)| &flats.all[batch.items.clone()]);
        let flats = flats.filter(|flat| !flat.is_blank()).count();
        let mut bytes = flats * size_of::<FlatInstance>()
            + size_of_val(&facets[..])
            + size_of_val(&scene[..])
            + size_of_val(&records[..])
            + self.resources.add(list, &self.instances);
        if meshes.uniforms.is_some() {
            let changed = changed_records(&self.mesh_records, &meshes.records);
            let count: usize = changed.iter().map(ExactSizeIterator::len).sum();
            bytes += MeshUniforms::UPLOADED_BYTES + count * size_of::<MeshRecord>();
            self.mesh_records.clone_from(&meshes.records);
        }
        let triangles = meshes.runs.iter().map(|run| run.instances.len() * run.triangles.len());
        Workload {
            draw_calls: self.instances.drawn(list).count() as u64,
            instances: (flats + facets.len() + triangles.sum::<usize>()) as u64,
            bytes_uploaded: bytes as u64,
        }
    }
}

impl Resources {
    /// Adds all that a frame draws with, and returns the bytes of what was not there before.
    pub(crate) fn add(&mut self, list: &DrawList, instances: &Instances) -> usize {
        for textures in &mut self.textures {
            textures.forget_dropped();
        }
        self.meshes.forget_dropped();
        self.triangles.forget_dropped();
        self.maps.forget_dropped();
        let mut bytes = 0;
        for (batch, _) in instances.drawn(list) {
            for (texture, has_mipmaps) in textures_of(list, batch) {
                if self.textures[usize::from(has_mipmaps)].insert(texture, ()) {
                    bytes += stored_bytes(texture, has_mipmaps);
                }
            }
            let Some(instance) = list.meshes_of(batch).next() else { continue };
            if self.meshes.insert(&instance.mesh, ()) {
                bytes += VertexTable::of(&instance.mesh).length * size_of::<Entry>();
            }
            if self.triangles.insert(instance.mesh.triangles(), ()) {
                bytes += instance.mesh.triangles().len() * size_of::<Entry>();
            }
            if self.maps.insert(&instance.material.maps, ()) {
                bytes += size_of::<MapEntries>();
            }
        }
        bytes
    }
}
