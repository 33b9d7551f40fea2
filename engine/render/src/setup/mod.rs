//! Geometry set-up: from view space to the integers that the shaders decide each pixel with.

mod facet;
mod fixed;
mod flat;

use std::ops::Range;

use gullin_frame::{DrawList, Geometry, Stage, TextureId};

pub(crate) use facet::FacetInstance;
pub(crate) use flat::FlatInstance;

/// A frame as the GPU takes it.
#[derive(Default)]
pub(crate) struct Instances {
    pub(crate) flats: Vec<FlatInstance>,
    pub(crate) facets: Vec<FacetInstance>,
    pub(crate) calls: Vec<Call>,
}

/// One draw call.
pub(crate) struct Call {
    pub(crate) stage: Stage,
    pub(crate) geometry: Geometry,
    pub(crate) texture: TextureId,
    /// Positions in `flats` for flat quads, else in `facets`.
    pub(crate) instances: Range<u32>,
}

impl Instances {
    pub(crate) fn new(list: &DrawList) -> Self {
        let mut this = Self::default();
        this.flats.reserve(list.order.len());
        for batch in &list.batches {
            let (lens, viewport) = (list.lens_of(batch.stage), list.viewport);
            let items = batch.items.clone();
            let instances = match batch.geometry {
                Geometry::FlatQuads => append(
                    &mut this.flats,
                    list.quads_at(items).map(|quad| FlatInstance::new(quad, &lens, viewport)),
                ),
                Geometry::TiltedQuads => append(
                    &mut this.facets,
                    list.quads_at(items).map(|quad| FacetInstance::quad(quad, &lens, viewport)),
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
            if !instances.is_empty() {
                let (stage, geometry, texture) = (batch.stage, batch.geometry, batch.texture);
                this.calls.push(Call { stage, geometry, texture, instances });
            }
        }
        this
    }
}

fn append<T>(all: &mut Vec<T>, visible: impl Iterator<Item = Option<T>>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(visible.flatten());
    start..all.len() as u32
}
