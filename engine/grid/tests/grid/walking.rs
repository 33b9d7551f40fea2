use glam::DVec2;
use gullin_grid::Gait;
use gullin_grid::Projection::{Isometric, Orthogonal};

use crate::{cell, volume};

const GAIT: Gait = Gait { climb: 1.0, drop: 2.0, clearance: 2.0 };

#[test]
fn a_surface_is_the_top_of_the_highest_block_that_supports() {
    let volume = volume(
        Isometric,
        &[
            ([0, 0, 0], "earth"),
            ([0, 0, 1], "slab"),
            ([0, 0, 2], "flower"),
            ([1, 0, -1], "earth"),
            ([1, 0, 0], "water"),
            ([2, 0, 0], "flower"),
        ],
    );
    let surfaces = [0, 1, 2]
        .map(|column| volume.surface(cell(column, 0)).map(|floor| (floor.height, floor.walkable)));
    assert_eq!(surfaces, [Some((1.5, true)), Some((1.0, false)), None]);
}

#[test]
fn a_step_keeps_to_separate_limits_for_climbing_dropping_and_headroom() {
    let step = |own: &[i32], next: &[i32]| {
        let column = |column, levels: &[i32]| {
            levels.iter().map(|&at| ([column, 0, at], "earth")).collect::<Vec<_>>()
        };
        let volume = volume(Isometric, &[column(0, own), column(1, next)].concat());
        let from = volume.floors(cell(0, 0)).last().unwrap();
        volume.step(&from, cell(1, 0), GAIT).map(|floor| floor.block.level)
    };
    assert_eq!([1, 2, -2, -3].map(|level| step(&[0], &[level])), [Some(1), None, Some(-2), None]);
    assert_eq!((step(&[0], &[0, 3]), step(&[0], &[0, 2])), (Some(0), None));
    // Both columns have room enough, and the gap between them does not.
    assert_eq!((step(&[0, 3], &[1]), step(&[0], &[-1, 2])), (None, None));
}

#[test]
fn a_thing_sorts_past_the_ground_ahead_unless_some_of_it_is_higher() {
    let blocks =
        [([1, 1, 0], "earth"), ([1, 2, 0], "earth"), ([2, 1, 1], "slab"), ([2, 2, 5], "earth")];
    let standing = |projection, height| {
        let standing = volume(projection, &blocks).standing(DVec2::new(1.25, 1.0), height);
        (standing.depth, standing.wall)
    };
    assert_eq!(standing(Isometric, 1.0), (2.25, Some(cell(2, 1))));
    assert_eq!(standing(Isometric, 1.5), (3.0, None));
    assert_eq!(standing(Orthogonal, 1.0), (1.75, None));
}

#[test]
fn a_walker_never_strays_past_a_face_and_sorts_with_a_deck_that_is_over_it() {
    let volume =
        volume(Isometric, &[([1, 1, 0], "earth"), ([2, 1, 0], "earth"), ([2, 1, 3], "slab")]);
    let stance = |x: f64, y| {
        let floor = volume.floors(cell(x.round() as i32, 1)).last().unwrap();
        volume.stance(DVec2::new(x, y), 0.25, floor)
    };
    // The deck's column has its faces at 2.5.
    assert!((2.0..2.5).contains(&stance(1.49, 1.49).depth));
    assert!(stance(0.51, 0.51).ahead.1 < stance(0.51, 0.51).depth);
    assert_eq!((stance(2.0, 1.0).depth, stance(2.0, 1.0).deck), (2.5, Some([2, 1, 3].into())));
}
