//! Geometry set-up: from view space to the integers that the shaders decide each pixel with.

mod facet;
mod fixed;
mod flat;
mod flats;
mod lighting;
mod mesh_view;
mod meshes;
mod records;
#[cfg(not(target_family = "wasm"))]
mod threads;

use std::ops::Range;

use gullin_frame::{Batch, DrawList, Geometry, Quad};

pub(crate) use facet::FacetInstance;
pub(crate) use flat::FlatInstance;
pub(crate) use flats::Flats;
pub(crate) use lighting::SCENE_BYTES;
pub(crate) use meshes::{
    MESH_ATTRIBUTES, MeshRecord, MeshRun, MeshSetUp, MeshUniforms, changed_records, program_of,
};
pub(crate) use records::Entry;

/// A frame as the GPU takes it. It keeps its memory from one frame to the next.
#[derive(Clone, Default)]
pub(crate) struct Instances {
    pub(crate) flats: Flats,
    pub(crate) facets: Vec<FacetInstance>,
    pub(crate) meshes: MeshSetUp,
    /// For each batch, its positions in `flats`, in `facets` or in the runs of `meshes`.
    ranges: Vec<Range<u32>>,
    pub(crate) scene: Vec<Entry>,
    pub(crate) records: Vec<Entry>,
}

impl Instances {
    pub(crate) fn set_up(&mut self, list: &DrawList) {
        self.facets.clear();
        self.ranges.clear();
        self.records.clear();
        self.scene = lighting::scene(list, &mut self.records);
        self.meshes.begin(list);
        self.flats.set_up(list);
        for batch in &list.batches {
            let (lens, viewport) = (list.lens_of(batch.stage), list.viewport);
            let items = batch.items.clone();
            let finish = &list.finishes[batch.finish.0 as usize];
            let mut record = |quad: &Quad, [u, v, ..]: [u32; 4]| {
                records::add(&mut self.records, list, (finish, &lens), quad, [u, v])
            };
            let instances = match batch.geometry {
                Geometry::FlatQuads
                    if self.flats.all[items.clone()].iter().all(FlatInstance::is_blank) =>
                {
                    0..0
                }
                Geometry::FlatQuads => {
                    for position in items.clone().take_while(|_| records::is_needed(finish)) {
                        let flat = &self.flats.all[position];
                        if !flat.is_blank() {
                            let index = record(&list.quad(list.order[position]), flat.span);
                            self.flats.set_record(position, index);
                        }
                    }
                    items.start as u32..items.end as u32
                }
                Geometry::TiltedQuads => append(
                    &mut self.facets,
                    list.quads_at(items).map(|quad| {
                        let mut facet = FacetInstance::quad(&quad, &lens, viewport)?;
                        facet.record = record(&quad, facet.span);
                        Some(facet)
                    }),
                ),
                Geometry::Meshes | Geometry::Silhouettes => self.meshes.add(list, batch),
            };
            self.ranges.push(instances);
        }
    }

    /// The batches of a list that have something to draw, each with its positions.
    pub(crate) fn drawn<'a>(
        &'a self,
        list: &'a DrawList,
    ) -> impl Iterator<Item = (&'a Batch, Range<u32>)> {
        list.batches.iter().zip(self.ranges.iter().cloned()).filter(|(_, range)| !range.is_empty())
    }
}

fn append<T>(all: &mut Vec<T>, visible: impl Iterator<Item = Option<T>>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(visible.flatten());
    start..all.len() as u32
}
