//! A frame with nothing left but its backdrop. A tolerance that lets that pass would not notice if
//! every actor went missing.

use std::collections::BTreeMap;

use glam::DVec2;
use gullin_frame::{DrawList, Source};

/// An entity is backdrop if the box around all that it draws covers this share of the frame.
const LEAST_SHARE: f64 = 0.25;

/// The list with only its backdrop. It is `None` if there is no backdrop, or nothing else.
pub(crate) fn backdrop_of(list: &DrawList) -> Option<DrawList> {
    let (boxes, frame) = (boxes_by_entity(list), list.viewport.size());
    let is_backdrop = |entity: &u64| {
        let Some(corners) = boxes.get(entity) else { return false };
        let [low, high] = corners.map(|corner| corner.clamp(DVec2::ZERO, frame));
        (high - low).max(DVec2::ZERO).element_product() >= LEAST_SHARE * frame.element_product()
    };
    let count = boxes.keys().filter(|entity| is_backdrop(entity)).count();
    (0 < count && count < boxes.len())
        .then(|| list.keeping(|source, _| is_backdrop(&source.entity)))
}

/// The least and the greatest pixel position of what each entity draws.
fn boxes_by_entity(list: &DrawList) -> BTreeMap<u64, [DVec2; 2]> {
    let mut boxes = BTreeMap::new();
    let mut include = |source: Source, [low, high]: [DVec2; 2]| {
        let [all_low, all_high] = boxes.entry(source.entity).or_insert([low, high]);
        (*all_low, *all_high) = (low.min(*all_low), high.max(*all_high));
    };
    for batch in list.batches.iter().filter(|batch| batch.is_seen()) {
        for mesh in list.meshes_of(batch) {
            if let Some(bounds) = list.screen_bounds_of(mesh) {
                include(mesh.source, bounds);
            }
        }
        let lens = list.lens_of(batch.stage);
        for quad in list.quads_of(batch) {
            include(quad.source, lens.screen_bounds(&quad.corners(), list.viewport));
        }
    }
    boxes
}
