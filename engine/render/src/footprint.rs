//! The memory that rendering a frame takes, counted without a GPU, and so the same on every machine.

use std::collections::BTreeSet;

use gullin_frame::{DrawList, Viewport};

use crate::destination::LONGEST_SECTION;
use crate::gpu::sections;
use crate::setup::Instances;
use crate::textures::TEXEL_BYTES;

/// For each pixel of a section: its light at full precision, its output, and the buffer that is read.
const PLAIN_BYTES: u64 = 16 + 4 + 4;

/// What a pixel needs beyond that in a frame with meshes or solid images.
const DEPTH_BYTES: u64 = 4;

/// What a pixel needs beyond that in a frame with grading, blur or bloom: the graded light, and two
/// glows at a quarter of each side.
const GRADING_BYTES: u64 = 16 + 2;

/// Instances and the records of lights are held three times: as they are set up, in the upload
/// queue, and on the GPU.
const COPIES_OF_GEOMETRY: u64 = 3;

/// The bytes that even an empty frame of this size takes to render, apart from the finished picture.
pub fn least_frame_bytes(viewport: Viewport) -> u64 {
    section_pixels(viewport, 0) * PLAIN_BYTES
}

/// The bytes that a frame takes to render, apart from the finished picture.
pub(crate) fn frame_bytes(list: &DrawList, instances: &Instances) -> u64 {
    let mut bytes_a_pixel = PLAIN_BYTES;
    if list.has_depth() {
        bytes_a_pixel += DEPTH_BYTES;
    }
    if list.has_effects() {
        bytes_a_pixel += GRADING_BYTES;
    }
    let geometry = size_of_val(&instances.flats[..])
        + size_of_val(&instances.facets[..])
        + size_of_val(&instances.records[..]);
    section_pixels(list.viewport, list.effects_reach()) * bytes_a_pixel
        + geometry as u64 * COPIES_OF_GEOMETRY
        + texture_bytes(list, instances)
}

fn section_pixels(viewport: Viewport, margin: u32) -> u64 {
    let [width, height] = [viewport.width(), viewport.height()]
        .map(|side| u64::from(sections(side, LONGEST_SECTION, margin).0));
    width * height
}

/// The GPU's own copies of the textures that a frame draws with.
fn texture_bytes(list: &DrawList, instances: &Instances) -> u64 {
    let mut drawn = BTreeSet::new();
    for (batch, range) in list.batches.iter().zip(&instances.ranges) {
        if !range.is_empty() {
            let finish = list.finishes[batch.finish.0 as usize];
            let mask = finish.mask.map(|position| list.masks[position as usize].texture);
            let textures = [Some(batch.texture), finish.normal_map, mask];
            drawn.extend(textures.into_iter().flatten().map(|texture| texture.0 as usize));
        }
    }
    let texels: usize = drawn.iter().map(|&texture| list.textures[texture].texels().len()).sum();
    (texels * TEXEL_BYTES) as u64
}
