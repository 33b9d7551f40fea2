//! The memory that rendering a frame takes, counted without a GPU, and so the same on every machine.

use gullin_frame::{DrawList, Viewport};

use crate::destination::LONGEST_SECTION;
use crate::gpu::sections;
use crate::setup::Instances;
use crate::workload::Resources;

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
    let geometry = size_of_val(&instances.flats.all[..])
        + size_of_val(&instances.facets[..])
        + size_of_val(&instances.records[..])
        + size_of_val(&instances.meshes.records[..]);
    let shadow_texels = list.meshes.lighting.shadows().map_or(0, |map| map.size.width().pow(2));
    section_pixels(list.viewport, list.effects_reach()) * bytes_a_pixel
        + geometry as u64 * COPIES_OF_GEOMETRY
        + u64::from(shadow_texels) * 2 * DEPTH_BYTES
        + Resources::default().add(list, instances) as u64
}

fn section_pixels(viewport: Viewport, margin: u32) -> u64 {
    let [width, height] = [viewport.width(), viewport.height()]
        .map(|side| u64::from(sections(side, LONGEST_SECTION, margin).0));
    width * height
}
