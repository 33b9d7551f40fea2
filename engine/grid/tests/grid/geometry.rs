use glam::DVec2;
use gullin_grid::{Bounds, Cell, Footprint, GridError, GridSpace, Occupancy, Projection, YAxis};
use proptest::prelude::*;

use crate::cell;

const PROJECTIONS: [Projection; 2] = [Projection::Orthogonal, Projection::Isometric];

#[test]
fn each_projection_puts_a_cell_where_its_formula_says() {
    let size = DVec2::new(2.0, 4.0);
    let on_screen = |projection| {
        GridSpace::new(projection, size, DVec2::new(10.0, 0.0), YAxis::Down)
            .unwrap()
            .centre(cell(3, 1))
    };
    assert_eq!(PROJECTIONS.map(on_screen), [DVec2::new(16.0, 4.0), DVec2::new(12.0, 8.0)]);
    let as_map = |projection| GridSpace::of_map(projection, size).unwrap().centre(cell(3, 1));
    assert_eq!(PROJECTIONS.map(as_map), [DVec2::new(7.0, -6.0), DVec2::new(2.0, -8.0)]);
}

#[test]
fn every_cell_of_a_large_region_comes_back_from_its_centre() {
    for projection in PROJECTIONS {
        let space =
            GridSpace::new(projection, DVec2::new(1.7, 0.3), DVec2::new(-3.1, 9.2), YAxis::Up)
                .unwrap();
        for here in Bounds::new(257, 257).unwrap().cells().map(|here| here.offset(cell(-128, -128)))
        {
            assert_eq!(space.cell_at(space.centre(here)), Ok(here));
        }
    }
}

#[test]
fn a_boundary_belongs_to_the_cell_after_it() {
    assert_eq!(Cell::containing(DVec2::new(0.5, -0.5)), Ok(cell(1, 0)));
    assert_eq!(Cell::containing(DVec2::new(0.5_f64.next_down(), -1.5)), Ok(cell(0, -1)));
    assert_eq!(Cell::nearest(DVec2::new(0.5, -0.5)), Ok(cell(1, -1)));
}

#[test]
fn what_is_not_a_size_or_a_cell_is_an_error() {
    for size in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(
            GridSpace::of_map(Projection::Isometric, DVec2::new(1.0, size)),
            Err(GridError::CellSize)
        );
    }
    for x in [f64::NAN, f64::INFINITY, 3e9, -3e9] {
        assert_eq!(GridSpace::default().cell_at(DVec2::new(x, 0.0)), Err(GridError::OutOfRange));
    }
    assert_eq!(Bounds::new(0, 1), Err(GridError::GridSize));
    assert_eq!(Footprint::try_from(Vec::new()), Err(GridError::EmptyFootprint));
}

#[test]
fn neighbours_come_clockwise_from_north_and_stop_at_the_edge() {
    let around =
        |offsets| Bounds::new(3, 2).unwrap().neighbours(cell(0, 1), offsets).collect::<Vec<_>>();
    assert_eq!(around(&Cell::SIDES), [cell(0, 0), cell(1, 1)]);
    assert_eq!(around(&Cell::AROUND), [cell(0, 0), cell(1, 0), cell(1, 1)]);
}

#[test]
fn a_footprint_is_the_same_however_it_was_listed() {
    let listed = Footprint::try_from(vec![cell(1, 0), cell(0, 0), cell(1, 0)]);
    assert_eq!(listed, Ok(Footprint::rectangle(Bounds::new(2, 1).unwrap())));
}

#[test]
fn a_move_may_overlap_its_own_cells_and_a_refused_one_changes_nothing() {
    let (bounds, cart) =
        (Bounds::new(5, 1).unwrap(), Footprint::rectangle(Bounds::new(2, 1).unwrap()));
    let mut occupancy = Occupancy::new(bounds);
    occupancy.place('c', cell(0, 0), &cart).unwrap();
    occupancy.place('r', cell(3, 0), &Footprint::default()).unwrap();
    occupancy.place('c', cell(1, 0), &cart).unwrap();
    let row = |occupancy: &Occupancy<char>| {
        bounds.cells().map(|cell| occupancy.at(cell).unwrap_or('.')).collect::<String>()
    };
    assert_eq!(row(&occupancy), ".ccr.");

    let before = occupancy.clone();
    assert_eq!(occupancy.place('c', cell(2, 0), &cart), Err(GridError::Occupied(cell(3, 0))));
    assert_eq!(
        occupancy.place('c', cell(4, 0), &cart),
        Err(GridError::Outside(cell(5, 0), bounds))
    );
    assert!(occupancy.place('c', cell(i32::MAX, 0), &cart).is_err());
    assert_eq!((occupancy.anchor('c'), &occupancy), (Some(cell(1, 0)), &before));
    assert!(occupancy.remove('c') && !occupancy.remove('c'));
    assert_eq!(row(&occupancy), "...r.");
}

proptest! {
    #[test]
    fn unprojecting_undoes_projecting(
        projection in prop::sample::select(&PROJECTIONS),
        y_axis in prop::sample::select(&[YAxis::Up, YAxis::Down]),
        size in prop::array::uniform2(0.01..100.0),
        origin in prop::array::uniform2(-1e3..1e3),
        position in prop::array::uniform2(-1e4..1e4),
    ) {
        let space = GridSpace::new(projection, size.into(), origin.into(), y_axis).unwrap();
        let position = DVec2::from(position);
        prop_assert!(space.unproject(space.project(position)).abs_diff_eq(position, 1e-8));
        prop_assert!(space.project(space.unproject(position)).abs_diff_eq(position, 1e-6));
    }
}
