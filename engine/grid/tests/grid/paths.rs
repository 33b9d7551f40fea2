use std::collections::{BTreeMap, BTreeSet};

use gullin_grid::{Bounds, Cell, Corners, Footprint, GridError, Occupancy, Pathfinder, Walls};
use proptest::prelude::*;

use crate::cell;

const SIDE: i32 = 7;

fn open(columns: u32, rows: u32) -> Walls {
    Walls::new(Bounds::new(columns, rows).unwrap())
}

fn diagonal(corners: Corners) -> Pathfinder {
    Pathfinder { cardinal: 10, diagonal: Some((14, corners)) }
}

#[test]
fn the_corner_policy_decides_whether_a_diagonal_may_brush_a_blocked_cell() {
    let cost = |corners| {
        let path =
            diagonal(corners).find(&open(2, 2), cell(0, 0), cell(1, 1), |at| at != cell(1, 0));
        path.unwrap().unwrap().cost
    };
    assert_eq!([Corners::Cut, Corners::Avoid].map(cost), [14, 20]);
}

#[test]
fn a_wall_has_one_identity_and_a_one_way_edge_has_a_direction() {
    let (mut walls, [a, b]) = (open(2, 1), [cell(0, 0), cell(1, 0)]);
    let reaches = |walls: &Walls, from, to| {
        Pathfinder::CARDINAL.find(walls, from, to, |_| true).unwrap().is_some()
    };
    walls.block(a, b).unwrap();
    walls.block(b, a).unwrap();
    assert_eq!(walls.closed().collect::<Vec<_>>(), [(a, b), (b, a)]);
    let mut walls = open(2, 1);
    walls.block_one_way(b, a).unwrap();
    assert!(reaches(&walls, a, b) && !reaches(&walls, b, a));
    assert_eq!(walls.block(a, a), Err(GridError::NotNeighbours(a, a)));
    assert!(matches!(walls.block(b, cell(2, 0)), Err(GridError::Outside(..))));
}

#[test]
fn an_end_outside_the_grid_is_an_error_and_a_blocked_goal_is_no_path() {
    let find =
        |goal| Pathfinder::CARDINAL.find(&open(3, 3), cell(0, 0), goal, |at| at != cell(2, 2));
    assert!(matches!(find(cell(3, 0)), Err(GridError::Outside(..))));
    assert_eq!(find(cell(2, 2)), Ok(None));
    assert_eq!(find(cell(0, 0)).unwrap().unwrap().nodes, [cell(0, 0)]);
}

#[test]
fn equal_paths_are_settled_the_same_way_and_no_cell_is_asked_about_twice() {
    let mut asked = BTreeSet::new();
    let path =
        Pathfinder::CARDINAL.find(&open(3, 3), cell(0, 0), cell(2, 2), |at| asked.insert(at));
    assert_eq!(
        path.unwrap().unwrap().nodes,
        [cell(0, 0), cell(1, 0), cell(2, 0), cell(2, 1), cell(2, 2)]
    );
}

#[test]
fn every_cell_of_a_footprint_has_to_clear_the_walls_and_the_others() {
    let (mut walls, tall) = (open(3, 3), Footprint::rectangle(Bounds::new(1, 2).unwrap()));
    let mut occupancy = Occupancy::new(walls.bounds());
    occupancy.place(1, cell(0, 0), &tall).unwrap();
    let cost = |occupancy: &Occupancy<i32>, walls: &Walls| {
        let step = |_, to| occupancy.check(1, to, &tall).ok();
        Pathfinder::CARDINAL
            .find_over(walls, &tall, (cell(0, 0), ()), (cell(2, 0), ()), step)
            .map(|found| found.map(|path| path.cost))
    };
    assert_eq!(cost(&occupancy, &walls), Ok(Some(2)));
    walls.block(cell(0, 0), cell(1, 0)).unwrap();
    assert_eq!(cost(&occupancy, &walls), Ok(Some(4)));
    occupancy.place(2, cell(1, 2), &Footprint::default()).unwrap();
    assert_eq!(cost(&occupancy, &walls), Ok(None));
}

/// The rules of one step, written again without the pathfinder's help.
fn price(
    finder: Pathfinder,
    blocked: &BTreeSet<Cell>,
    closed: &BTreeSet<(Cell, Cell)>,
    from: Cell,
    to: Cell,
) -> Option<u64> {
    let (a, b) = (cell(from.column, to.row), cell(to.column, from.row));
    match (from.column.abs_diff(to.column), from.row.abs_diff(to.row)) {
        _ if blocked.contains(&to) => None,
        (0, 1) | (1, 0) => (!closed.contains(&(from, to))).then_some(finder.cardinal.into()),
        (1, 1) => {
            let (cost, corners) = finder.diagonal?;
            let walled =
                [(from, a), (a, to), (from, b), (b, to)].iter().any(|edge| closed.contains(edge));
            let brushes =
                corners == Corners::Avoid && (blocked.contains(&a) || blocked.contains(&b));
            (!walled && !brushes).then_some(cost.into())
        }
        _ => None,
    }
}

fn any_cell() -> impl Strategy<Value = Cell> {
    (0..SIDE, 0..SIDE).prop_map(|(column, row)| cell(column, row))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_path_is_legal_and_costs_what_dijkstra_finds(
        cardinal in 0..12_u32,
        diagonal in prop::option::of((0..40_u32, prop::sample::select(&[Corners::Cut, Corners::Avoid]))),
        mut blocked in prop::collection::btree_set(any_cell(), 0..14),
        edges in prop::collection::vec((any_cell(), 0..4_usize), 0..25),
        (start, goal) in (any_cell(), any_cell()),
    ) {
        let (finder, mut walls) = (Pathfinder { cardinal, diagonal }, open(SIDE as u32, SIDE as u32));
        let edges = edges.into_iter().map(|(from, side)| (from, from.offset(Cell::SIDES[side])));
        let closed: BTreeSet<_> = edges.filter(|&(from, to)| walls.block_one_way(from, to).is_ok()).collect();
        blocked.remove(&start);

        let (mut frontier, mut settled) = (BTreeSet::from([(0, start)]), BTreeMap::new());
        while let Some((cost, from)) = frontier.pop_first() {
            if *settled.entry(from).or_insert(cost) == cost {
                let unsettled = walls.bounds().cells().filter(|at| !settled.contains_key(at));
                frontier.extend(unsettled.filter_map(|to| Some((cost + price(finder, &blocked, &closed, from, to)?, to))));
            }
        }

        let path = finder.find(&walls, start, goal, |at| !blocked.contains(&at)).unwrap();
        prop_assert_eq!(path.as_ref().map(|path| path.cost), settled.get(&goal).copied());
        if let Some(path) = path {
            prop_assert_eq!((path.nodes[0], path.nodes.last()), (start, Some(&goal)));
            let steps = path.nodes.windows(2).map(|pair| price(finder, &blocked, &closed, pair[0], pair[1]));
            prop_assert_eq!(steps.sum::<Option<u64>>(), Some(path.cost));
        }
    }
}
