//! What a renderer keeps of one frame's quads must never show in the next.

use glam::DVec3;
use gullin_frame::{DrawList, Finish, FinishId, KeptQuads, Quad};
use gullin_render::Precision;

use crate::{centred, list, white, with_renderer};

/// A kept quad for each pixel of a frame of 32 by 32.
fn grid() -> DrawList {
    let pixel = |index: u32| Quad {
        corner: DVec3::new(f64::from(index % 32) - 16.0, 16.0 - f64::from(index / 32), -1.0),
        multiply: [(index % 7) as f32 / 7.0, (index % 5) as f32 / 5.0, 0.5, 1.0],
        ..centred(&white(), 1.0, 1.0)
    };
    let mut list = list(32, 32, white(), (0..1024).map(pixel).collect());
    for (index, quad) in (0..).zip(std::mem::take(&mut list.quads)) {
        list.kept.put(index, quad);
        list.order[index as usize] |= KeptQuads::FLAG;
    }
    list
}

#[test]
fn each_kind_of_change_shows_as_it_does_in_a_list_that_is_new() {
    let changes: [fn(&mut DrawList); 9] = [
        |list| list.kept.get_mut(700).multiply = [1.0; 4],
        |list| list.kept.get_mut(3).across.x = 0.0,
        |list| list.kept.get_mut(3).across.x = 3.0,
        |list| list.order.swap(3, 4),
        |list| list.kept.shift.x += 1.0,
        |list| list.lens.scale = 0.9,
        |list| {
            list.order.truncate(1000);
            list.batches[0].items.end = 1000;
        },
        |list| {
            list.order.push(1010 | KeptQuads::FLAG);
            list.batches[0].items.end += 1;
        },
        |list| {
            list.finishes.push(Finish { lit: true, ..Finish::default() });
            (list.batches[0].finish, list.lighting.ambient) = (FinishId(1), DVec3::splat(0.5));
        },
    ];
    with_renderer(Precision::Full, |capture| {
        let mut list = grid();
        for (number, change) in changes.into_iter().enumerate() {
            let before = capture(&list);
            change(&mut list);
            let (kept, new) = (capture(&list), capture(&list.clone()));
            assert!(kept == new && kept != before, "change {number}");
        }
    });
}
