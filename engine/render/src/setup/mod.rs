//! Geometry set-up: from view space to the integers that the shaders decide each pixel with.

mod facet;
mod fixed;
mod flat;
mod lighting;
mod mesh_view;
mod meshes;
mod records;
#[cfg(not(target_family = "wasm"))]
mod threads;

use std::ops::Range;

use bytemuck::Zeroable;
use gullin_frame::{Batch, DrawList, Geometry, Quad, Stage};

pub(crate) use facet::FacetInstance;
pub(crate) use flat::FlatInstance;
pub(crate) use lighting::SCENE_BYTES;
pub(crate) use meshes::{
    MESH_ATTRIBUTES, MeshRecord, MeshRun, MeshSetUp, MeshUniforms, changed_records, program_of,
};
pub(crate) use records::Entry;

/// Quads lie all over memory. Fetching this many before working on any lets the waits overlap.
const RUN: usize = 32;

/// A frame as the GPU takes it. It keeps its memory from one frame to the next.
#[derive(Clone, Default)]
pub(crate) struct Instances {
    pub(crate) flats: Vec<FlatInstance>,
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
        let is_whole = set_up_flats(list, &mut self.flats);
        let mut kept = 0;
        for batch in &list.batches {
            let (lens, viewport) = (list.lens_of(batch.stage), list.viewport);
            let items = batch.items.clone();
            let finish = &list.finishes[batch.finish.0 as usize];
            let mut record = |quad: &Quad, [u, v, ..]: [u32; 4]| {
                records::add(&mut self.records, list, (finish, &lens), quad, [u, v])
            };
            let first = kept as u32;
            let instances = match batch.geometry {
                Geometry::FlatQuads
                    if is_whole && kept == items.start && !records::is_needed(finish) =>
                {
                    kept = items.end;
                    first..kept as u32
                }
                Geometry::FlatQuads => {
                    for (at, quad) in items.clone().zip(list.quads_at(items)) {
                        let flat = self.flats[at];
                        if !flat.is_blank() {
                            self.flats[kept] = flat;
                            self.flats[kept].record = record(&quad, flat.span);
                            kept += 1;
                        }
                    }
                    first..kept as u32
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
        self.flats.truncate(kept);
    }

    /// The batches of a list that have something to draw, each with its positions.
    pub(crate) fn drawn<'a>(
        &'a self,
        list: &'a DrawList,
    ) -> impl Iterator<Item = (&'a Batch, Range<u32>)> {
        list.batches.iter().zip(self.ranges.iter().cloned()).filter(|(_, range)| !range.is_empty())
    }
}

/// Sets every quad up as a flat one, at its place in the draw order, and says whether none is blank.
fn set_up_flats(list: &DrawList, flats: &mut Vec<FlatInstance>) -> bool {
    flats.resize(list.order.len(), FlatInstance::zeroed());
    let overlay = list.batches.iter().find(|batch| batch.stage == Stage::Overlay);
    let overlay = overlay.map_or(flats.len(), |batch| batch.items.start);
    let lenses = [Stage::Transparent, Stage::Overlay].map(|stage| list.lens_of(stage));
    let fill = |first: usize, share: &mut [FlatInstance]| {
        let mut is_whole = true;
        for (start, run) in (first..).step_by(RUN).zip(share.chunks_mut(RUN)) {
            let mut quads = [list.quad(list.order[0]); RUN];
            for (copy, quad) in quads.iter_mut().zip(list.quads_at(start..start + run.len())) {
                *copy = quad;
            }
            for ((at, flat), quad) in (start..).zip(run).zip(&quads) {
                let lens = &lenses[usize::from(at >= overlay)];
                *flat = FlatInstance::new(quad, lens, list.viewport)
                    .unwrap_or_else(FlatInstance::zeroed);
                is_whole &= !flat.is_blank();
            }
        }
        is_whole
    };
    #[cfg(target_family = "wasm")]
    return fill(0, flats);
    #[cfg(not(target_family = "wasm"))]
    threads::fill_in_parallel(flats, fill)
}

fn append<T>(all: &mut Vec<T>, visible: impl Iterator<Item = Option<T>>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(visible.flatten());
    start..all.len() as u32
}
