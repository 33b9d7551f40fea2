//! Geometry set-up: from view space to the integers that the shaders decide each pixel with.

mod facet;
mod fixed;
mod flat;
mod records;

use std::ops::Range;

use gullin_frame::{DrawList, Geometry, Quad};

pub(crate) use facet::FacetInstance;
pub(crate) use flat::FlatInstance;
use records::Entry;

/// A frame as the GPU takes it.
#[derive(Default)]
pub(crate) struct Instances {
    pub(crate) flats: Vec<FlatInstance>,
    pub(crate) facets: Vec<FacetInstance>,
    /// For each batch, positions in `flats` if it is of flat quads, and otherwise in `facets`.
    pub(crate) ranges: Vec<Range<u32>>,
    pub(crate) scene: Vec<Entry>,
    pub(crate) records: Vec<Entry>,
}

impl Instances {
    pub(crate) fn new(list: &DrawList) -> Self {
        let mut this = Self::default();
        this.scene = records::scene(list, &mut this.records);
        this.flats.reserve(list.order.len());
        for batch in &list.batches {
            let (lens, viewport) = (list.lens_of(batch.stage), list.viewport);
            let items = batch.items.clone();
            let finish = &list.finishes[batch.finish.0 as usize];
            let mut record = |quad: &Quad, [u, v, ..]: [u32; 4]| {
                records::add(&mut this.records, list, (finish, &lens), quad, [u, v])
            };
            let instances = match batch.geometry {
                Geometry::FlatQuads => append(
                    &mut this.flats,
                    list.quads_at(items).map(|quad| {
                        let mut flat = FlatInstance::new(quad, &lens, viewport)?;
                        flat.record = record(quad, flat.span);
                        Some(flat)
                    }),
                ),
                Geometry::TiltedQuads => append(
                    &mut this.facets,
                    list.quads_at(items).map(|quad| {
                        let mut facet = FacetInstance::quad(quad, &lens, viewport)?;
                        facet.record = record(quad, facet.span);
                        Some(facet)
                    }),
                ),
                Geometry::Triangles => {
                    let texture = &list.textures[batch.texture.0 as usize];
                    let triangles = list.triangles[items].iter();
                    append(
                        &mut this.facets,
                        triangles.map(|it| FacetInstance::triangle(it, texture, &lens, viewport)),
                    )
                }
            };
            this.ranges.push(instances);
        }
        this
    }
}

fn append<T>(all: &mut Vec<T>, visible: impl Iterator<Item = Option<T>>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(visible.flatten());
    start..all.len() as u32
}
