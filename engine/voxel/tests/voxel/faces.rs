use glam::IVec3;
use gullin_grid::Face;
use gullin_voxel::{BlockFace, SectionAt, Terrain};

use crate::{built, layered};

fn face_of(terrain: &Terrain, cell: [i32; 3], face: Face) -> Option<BlockFace> {
    let at = SectionAt::holding(cell.into());
    let is_meant = |own: &BlockFace| (at.corner() + own.offset, own.face) == (cell.into(), face);
    terrain.faces(at, 0).faces.into_iter().find(is_meant)
}

#[test]
fn flat_ground_shows_only_its_top() {
    let terrain = layered(0, 0);
    let faces = terrain.faces(SectionAt::default(), 0).faces;
    assert_eq!(faces.len(), 256);
    assert!(
        faces.iter().all(|own| (own.face, own.offset.y, own.corners) == (Face::Top, 3, [3; 4]))
    );
    assert_eq!(terrain.faces(SectionAt::holding(IVec3::NEG_Y), 0).faces, []);
}

#[test]
fn what_hides_a_face_depends_on_both_blocks_even_across_sections() {
    for (own, neighbour, is_seen) in [
        ("stone", "sand", false),
        ("water", "stone", false),
        ("leaves", "stone", false),
        ("water", "water", false),
        ("slab", "slab", false),
        ("slab", "stone", false),
        ("stone", "water", true),
        ("stone", "leaves", true),
        ("leaves", "leaves", true),
        ("stone", "slab", true),
    ] {
        let terrain = built(&[([-1, 0, 0], own), ([0, 0, 0], neighbour)]);
        let seen = face_of(&terrain, [-1, 0, 0], Face::East);
        assert_eq!(seen.is_some(), is_seen, "{own} beside {neighbour}");
    }
    let under_stone = built(&[([0, 0, 0], "slab"), ([0, 1, 0], "stone")]);
    assert!(face_of(&under_stone, [0, 0, 0], Face::Top).is_some());
}

#[test]
fn a_corner_is_darker_for_each_full_cube_that_touches_it() {
    // On a top, the corners run from the north-west through the south-west.
    for (others, expected) in [
        (&[([1, 1, 1], "stone")][..], [3, 3, 2, 3]),
        (&[([1, 1, 0], "stone")], [3, 3, 2, 2]),
        (&[([1, 1, 0], "stone"), ([1, 1, -1], "stone")], [3, 3, 2, 1]),
        (&[([-1, 1, 0], "stone"), ([0, 1, -1], "stone")], [0, 2, 3, 2]),
        (&[([1, 1, 0], "slab"), ([-1, 1, 0], "leaves"), ([0, 1, 1], "water")], [3; 4]),
    ] {
        let terrain = built(&[&[([0, 0, 0], "sand")], others].concat());
        assert_eq!(
            face_of(&terrain, [0, 0, 0], Face::Top).unwrap().corners,
            expected,
            "{others:?}"
        );
    }
}

#[test]
fn covered_pictures_show_under_a_block_that_hides() {
    for (above, picture) in [("", 0), ("leaves", 0), ("stone", 9), ("water", 9)] {
        let terrain = built(&[([0, 15, 0], "grass"), ([0, 16, 0], above)]);
        assert_eq!(face_of(&terrain, [0, 15, 0], Face::South).unwrap().picture, picture, "{above}");
    }
}
