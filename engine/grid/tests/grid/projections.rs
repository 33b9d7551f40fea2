//! The integer projection, and the two kinds of bounds.

use glam::{DVec2, IVec2, ivec2};
use gullin_grid::{Bounds, DrawOrder, GridError, ProjectionSpec, ScreenBounds};
use proptest::prelude::*;

use crate::cell;

const ISOMETRIC: [i32; 6] = [0, 0, 16, 8, -16, 8];

#[test]
fn the_four_usual_layouts_have_their_strides_and_only_the_isometric_ones_a_proven_order() {
    for (numbers, stride, is_proven) in [
        ([0, 0, 16, 0, 0, 16], [16, 16], false),
        (ISOMETRIC, [32, 16], true),
        ([0, 0, 16, 16, -16, 16], [32, 32], true),
        ([0, 0, 16, 0, 8, 16], [16, 16], false),
    ] {
        let spec = ProjectionSpec::from(numbers);
        assert_eq!(
            (spec.stride().to_array(), spec.row_major_is_painter_order()),
            (stride, is_proven)
        );
    }
}

#[test]
fn picking_rounds_down_on_both_sides_of_the_origin() {
    let spec = ProjectionSpec::from(ISOMETRIC);
    assert_eq!(spec.anchor(cell(3, 1)), ivec2(32, 32));
    for (pixel, found) in [
        ([0, 0], cell(0, 0)),
        ([0, -1], cell(-1, -1)),
        ([1, 0], cell(0, -1)),
        ([0, 15], cell(0, 0)),
        ([0, 16], cell(1, 1)),
    ] {
        assert_eq!(spec.cell_at(pixel.into()), found);
    }
}

#[test]
fn a_valid_projection_has_an_area_and_keeps_its_corners_in_reach() {
    let check = |numbers: [i32; 6], columns| {
        ProjectionSpec::from(numbers).check(Bounds::new(columns, 1).unwrap())
    };
    assert_eq!(check([0, 0, 2, 1, 4, 2], 1), Err(GridError::Determinant(0)));
    assert_eq!(check([0, 0, -16, 8, 16, 8], 1), Err(GridError::Determinant(-256)));
    assert_eq!(check([15, 0, 16, 0, 0, 16], 2047), Ok(()));
    assert_eq!(
        check([16, 0, 16, 0, 0, 16], 2047),
        Err(GridError::FarCorner(cell(2047, 0), ivec2(32_768, 0)))
    );
}

#[test]
fn screen_bounds_are_half_open_and_a_camera_range_is_closed() {
    let art = ScreenBounds { start: ivec2(-16, -32), end: ivec2(16, 8) };
    let room = ScreenBounds::of_map(ISOMETRIC.into(), Bounds::new(7, 7).unwrap(), art);
    assert_eq!(room, ScreenBounds { start: ivec2(-112, -32), end: ivec2(112, 104) });
    assert!(room.contains(ivec2(111, 103)) && !room.contains(ivec2(112, 103)));
    assert_eq!(ScreenBounds::default().union(art.moved(ivec2(100, 100))).start, ivec2(84, 68));
    let range = room.camera_range(ivec2(100, 136));
    assert_eq!(range.ends(), [ivec2(-112, -32), ivec2(12, -32)]);
    assert_eq!(range.confine(DVec2::new(500.0, 500.0)), DVec2::new(12.0, -32.0));
}

#[test]
fn each_axis_collapses_by_itself_to_a_middle_that_is_truncated_toward_zero() {
    let room = ScreenBounds { start: ivec2(-112, 10), end: ivec2(112, 104) };
    // (−112 − 129) / 2 is −120.5, and (10 + 9) / 2 is 9.5.
    assert_eq!(room.camera_range(ivec2(241, 50)).ends(), [ivec2(-120, 10), ivec2(-120, 54)]);
    assert_eq!(room.camera_range(ivec2(24, 95)).ends(), [ivec2(-112, 9), ivec2(88, 9)]);
}

#[test]
fn a_diagonal_order_goes_down_the_screen_and_then_across_it() {
    let cells: Vec<[i32; 2]> =
        DrawOrder::Diagonal.cells(cell(1, 5), cell(3, 6)).map(Into::into).collect();
    assert_eq!(cells, [[1, 5], [1, 6], [2, 5], [2, 6], [3, 5], [3, 6]]);
    assert_eq!(DrawOrder::Diagonal.cells(cell(1, 0), cell(0, 9)).count(), 0);
}

proptest! {
    #[test]
    fn under_any_valid_basis_an_anchor_is_in_its_cell_and_in_any_range_around_it(
        numbers in prop::array::uniform6(-40..40), column in -99..99, row in -99..99, before in 0..50, after in 0..50,
    ) {
        let spec = ProjectionSpec::from(numbers);
        prop_assume!(spec.check(Bounds::default()).is_ok());
        let anchor = spec.anchor(cell(column, row));
        prop_assert_eq!(spec.cell_at(anchor), cell(column, row));
        let [first, last] = spec.cells_between(anchor - ivec2(before, after), anchor + ivec2(after, before));
        prop_assert!((first.column..=last.column).contains(&column) && (first.row..=last.row).contains(&row));
    }

    #[test]
    fn extreme_numbers_never_overflow(numbers in prop::array::uniform6(prop_oneof![Just(i32::MIN), Just(i32::MAX), -2..3])) {
        let spec = ProjectionSpec::from(numbers);
        let is_small = numbers.iter().all(|number| number.unsigned_abs() < 3);
        prop_assert!(spec.check(Bounds::default()).is_err() || is_small);
        _ = (spec.stride(), spec.anchor(cell(i32::MIN, i32::MIN)), spec.cells_between(IVec2::MIN, IVec2::MAX));
    }
}
