use std::collections::BTreeMap;

use glam::DVec2;
use gullin_grid::Projection::{Isometric, Orthogonal};
use gullin_grid::{Block, Content, Exposed, Face, Projection, Volume};
use proptest::prelude::*;

use crate::{lattice, palette, volume};

fn faces(volume: &Volume, projection: Projection, within: Option<[DVec2; 2]>) -> Vec<Exposed> {
    let mut faces = Vec::new();
    volume.visit_faces(&lattice(projection), within, |face| faces.push(face));
    faces.sort_by_key(|face| face.index);
    faces
}

/// The faces that the block at the origin shows, beside or under one other block.
fn shown(projection: Projection, own: &str, other: ([i32; 3], &str)) -> String {
    let all = faces(&volume(projection, &[([0, 0, 0], own), other]), projection, None);
    let own = all.iter().filter(|face| face.block == [0, 0, 0].into());
    own.map(|face| face.face.name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_face_is_hidden_only_by_a_block_that_meets_it_and_covers_all_of_it() {
    let (east, above) = ([1, 0, 0], [0, 0, 1]);
    for (own, other, expected) in [
        ("earth", (east, "earth"), "south top"),
        ("earth", ([0, 1, 0], "earth"), "east top"),
        ("earth", (above, "slab"), "east south"),
        ("earth", (east, "slab"), "east south top"),
        ("slab", (east, "slab"), "south top"),
        ("slab", (above, "earth"), "east south top"),
        ("earth", (east, "glass"), "east south top"),
        ("earth", (east, "post"), "east south top"),
        ("earth", (above, "post"), "east south top"),
        ("post", (east, "earth"), "east south top"),
        ("post", (above, "post"), "east south"),
    ] {
        assert_eq!(shown(Isometric, own, other), expected, "{own} with {other:?}");
    }
    assert_eq!(shown(Orthogonal, "earth", ([5, 5, 0], "earth")), "south top");
}

#[test]
fn variants_follow_the_formats_hash_and_a_pin_overrules_it() {
    let palette = palette();
    let rock = palette.id("rock").unwrap();
    let image = |look: &gullin_grid::Look| look.faces[5].unwrap().image;
    let row = |seed| {
        (0..8)
            .map(|column| image(palette.hashed(rock, [column, -2, 1].into(), seed)))
            .collect::<Vec<_>>()
    };
    // Worked out from the format's description, with weights of 2, 0 and 1.
    assert_eq!((row(0), row(7)), (vec![3, 3, 1, 1, 1, 3, 3, 3], vec![1, 1, 1, 1, 1, 3, 1, 3]));

    let pinned =
        ["mossy", "1", "earth", "9", "lava"].map(|name| palette.pinned(rock, name).map(image));
    assert_eq!(pinned, [Some(3), Some(2), Some(0), None, None]);
    let mut volume = volume(Isometric, &[]);
    volume.set([0, 0, 0].into(), Some(Content { tile: rock, look: Some("1".into()) })).unwrap();
    assert!(faces(&volume, Isometric, None).iter().map(|face| face.visual.image).eq([2; 3]));
}

#[test]
fn a_transition_follows_the_top_and_a_corner_shows_only_on_its_own() {
    let land = [[16, 15, 0], [17, 15, 0], [15, 17, 0], [17, 16, 1]].map(|at| (at, "grass"));
    let volume = volume(Isometric, &[&land[..], &[([16, 16, 0], "water")]].concat());
    let all = faces(&volume, Isometric, None);
    let tops = all.iter().filter(|face| face.block == [16, 16, 0].into() && face.face == Face::Top);
    // The top, north and south-west. North covers north-east, and east is a level too high.
    assert_eq!(tops.map(|face| face.visual.image).collect::<Vec<_>>(), [0, 10, 15]);
}

#[test]
fn picking_finds_the_front_face_by_shape() {
    let blocks = [([1, 1, 0], "earth"), ([2, 2, 0], "earth"), ([2, 2, 1], "slab")];
    let (volume, lattice) = (volume(Isometric, &blocks), lattice(Isometric));
    let pick =
        |x, y| volume.pick(&lattice, DVec2::new(x, y)).map(|hit| (hit.block.into(), hit.face));
    // The first top is centred on (0, 0), and the slab's on (0, -0.5).
    assert_eq!(pick(0.0, 0.3), Some(([1, 1, 0], Face::Top)));
    assert_eq!(pick(0.0, -0.2), Some(([2, 2, 1], Face::Top)));
    assert_eq!(pick(0.9, -0.3), Some(([1, 1, 0], Face::East)));
    assert_eq!(pick(-0.5, -1.0), Some(([2, 2, 1], Face::South)));
    assert_eq!(pick(0.5, -2.0), Some(([2, 2, 0], Face::East)));
    assert_eq!(pick(0.9, 0.4), None);
}

#[test]
fn a_checkpoint_keeps_its_own_faces_whichever_is_drawn_first() {
    let mut edited = volume(Isometric, &[([15, 0, 0], "earth"), ([16, 0, 0], "earth")]);
    let checkpoint = edited.clone();
    edited.set([16, 0, 0].into(), None).unwrap();
    assert_eq!(faces(&checkpoint, Isometric, None).len(), 5);
    assert_eq!(faces(&edited, Isometric, None).len(), 3);
}

fn edits() -> impl Strategy<Value = Vec<([i32; 3], &'static str)>> {
    let name = prop::sample::select(&["earth", "rock", "slab", "water", "post", ""]);
    prop::collection::vec(([13..19, 29..35, -2..3], name), 1..150)
}

proptest! {
    #[test]
    fn faces_kept_through_edits_are_those_of_a_fresh_volume_in_the_formats_order(
        projection in prop::sample::select(&[Orthogonal, Isometric]),
        edits in edits(),
    ) {
        let mut edited = volume(projection, &[]);
        for (block, name) in &edits {
            faces(&edited, projection, None);
            edited.set(Block::from(*block), edited.palette().id(name).map(Into::into)).unwrap();
        }
        let mut blocks: Vec<_> = BTreeMap::from_iter(edits).into_iter().filter(|(_, name)| !name.is_empty()).collect();
        let all = faces(&edited, projection, None);
        prop_assert_eq!(&all, &faces(&volume(projection, &blocks), projection, None));

        let slant = i32::from(projection == Isometric);
        blocks.sort_by_key(|&([column, row, level], _)| (column * slant + row, level, row, column));
        for face in all {
            let position = blocks.iter().position(|(block, _)| face.block == (*block).into()).unwrap();
            prop_assert_eq!(face.index as usize, 6 * position + face.face as usize - Face::East as usize);
        }
    }

    #[test]
    fn a_rectangle_is_offered_every_face_that_reaches_it(
        projection in prop::sample::select(&[Orthogonal, Isometric]),
        blocks in prop::collection::vec(([0..64, 0..64, -30..30], Just("earth")), 1..200),
        low in [-70.0..130.0, -90.0..30.0],
        size in [0.0..30.0, 0.0..30.0],
    ) {
        let (volume, low) = (volume(projection, &blocks), DVec2::from(low));
        let high = low + DVec2::from(size);
        let offered = faces(&volume, projection, Some([low, high]));
        for face in faces(&volume, projection, None) {
            let centre = lattice(projection).point(face.block.cell.position(), face.block.level.into()) + face.visual.offset;
            let half = face.visual.size / 2.0;
            prop_assert!(offered.contains(&face) || (centre + half).cmplt(low).any() || (centre - half).cmpgt(high).any());
        }
    }
}

#[test]
fn far_chunks_are_passed_over() {
    let volume =
        volume(Isometric, &[([1, 1, 0], "earth"), ([40, 1, 0], "earth"), ([60, 60, 0], "earth")]);
    assert_eq!(volume.visit_faces(&lattice(Isometric), Some([-DVec2::ONE, DVec2::ONE]), |_| {}), 2);
}
