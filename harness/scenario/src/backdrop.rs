//! A frame with nothing left but its backdrop. A tolerance that lets that pass would not notice if
//! every actor went missing.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use gullin_frame::{DrawList, Geometry, Source};

/// An entity is backdrop if the box around all that it draws covers this share of the frame.
const LEAST_SHARE: f64 = 0.25;

/// The list with only its backdrop. It is `None` if there is no backdrop, or nothing else.
pub(crate) fn backdrop_of(list: &DrawList) -> Option<DrawList> {
    let (boxes, frame) = (boxes_by_entity(list), list.viewport.size());
    let is_backdrop = |entity: &u64| {
        let [low, high] = boxes[entity].map(|corner| corner.clamp(DVec2::ZERO, frame));
        (high - low).element_product() >= LEAST_SHARE * frame.element_product()
    };
    let count = boxes.keys().filter(|entity| is_backdrop(entity)).count();
    (0 < count && count < boxes.len())
        .then(|| list.keeping(|source, _| is_backdrop(&source.entity)))
}

/// The least and the greatest pixel position of what each entity draws.
fn boxes_by_entity(list: &DrawList) -> BTreeMap<u64, [DVec2; 2]> {
    let mut boxes = BTreeMap::new();
    for batch in &list.batches {
        let lens = list.lens_of(batch.stage);
        let mut include = |source: Source, corners: &[DVec3]| {
            let [low, high] =
                boxes.entry(source.entity).or_insert([DVec2::INFINITY, DVec2::NEG_INFINITY]);
            for &corner in corners {
                if lens.divisor(corner) > 0.0 {
                    let pixel = lens.to_screen(corner, list.viewport);
                    (*low, *high) = (low.min(pixel), high.max(pixel));
                } else {
                    // What reaches behind the camera has no edge on the screen.
                    (*low, *high) = (DVec2::NEG_INFINITY, DVec2::INFINITY);
                }
            }
        };
        if batch.geometry == Geometry::Triangles {
            for triangle in &list.triangles[batch.items.clone()] {
                include(triangle.source, &triangle.corners);
            }
        } else {
            for quad in list.quads_at(batch.items.clone()) {
                let (top, bottom) = (quad.corner, quad.corner + quad.down);
                include(quad.source, &[top, top + quad.across, bottom, bottom + quad.across]);
            }
        }
    }
    boxes
}
