use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::{Cell, Footprint, GridError, Walls};

/// A* with integer costs. Of several equally cheap paths it always finds the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pathfinder {
    /// The cost of a step across a side.
    pub cardinal: u32,
    /// The cost of a diagonal step and its rule for corners, or `None` to forbid diagonal steps.
    pub diagonal: Option<(u32, Corners)>,
}

/// What a diagonal step requires of the two cells that it passes between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    /// The step may cut the corner, whatever is in those cells.
    Cut,
    /// Both of those cells must be passable.
    Avoid,
}

/// A way from one place to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path<Node> {
    /// Every place on the path, including the start and the goal.
    pub nodes: Vec<Node>,
    /// The sum of its steps' costs.
    pub cost: u64,
}

impl Pathfinder {
    /// Steps across sides only, at a cost of one each.
    pub const CARDINAL: Self = Self { cardinal: 1, diagonal: None };

    /// The most places that one search may reach. This also keeps every cost far below overflow.
    pub(crate) const LIMIT: usize = 1 << 22;

    /// The cheapest path through passable cells. `passable` is asked about each cell at most once.
    pub fn find(
        &self,
        walls: &Walls,
        start: Cell,
        goal: Cell,
        mut passable: impl FnMut(Cell) -> bool,
    ) -> Result<Option<Path<Cell>>, GridError> {
        let mut known = BTreeMap::new();
        let mut is_open = |cell| *known.entry(cell).or_insert_with(|| passable(cell));
        walls.bounds().check(start)?;
        if !is_open(walls.bounds().check(goal)?) {
            return Ok(None);
        }
        let step = |_, to| is_open(to).then_some(());
        let path = self.find_over(walls, &Footprint::default(), (start, ()), (goal, ()), step)?;
        Ok(path.map(Path::cells))
    }

    /// Finds the cheapest path over ground where a cell can have several floors, such as a bridge
    /// and the road beneath it. `F` identifies a floor. `step` returns the floor that a step to a
    /// neighbouring cell ends on, or `None` if that step is impossible.
    pub fn find_over<F: Copy + Ord>(
        &self,
        walls: &Walls,
        footprint: &Footprint,
        start: (Cell, F),
        goal: (Cell, F),
        mut step: impl FnMut((Cell, F), Cell) -> Option<F>,
    ) -> Result<Option<Path<(Cell, F)>>, GridError> {
        let bounds = walls.bounds();
        let estimate = self.estimate(bounds.check(start.0)?, bounds.check(goal.0)?);
        // The cost of each place reached, and the place that it was reached from.
        let mut reached = BTreeMap::from([(start, (0, start))]);
        // Ties go to the place nearer the goal, and then to the one found first.
        let mut open = BinaryHeap::from([Reverse((estimate, estimate, 0_u64, start))]);
        let mut found = 0;
        while let Some(Reverse((total, remaining, _, node))) = open.pop() {
            let (cost, from) = (total - remaining, node.0);
            if cost > reached[&node].0 {
                continue;
            }
            if node == goal {
                let back = |&at: &_| (at != start).then(|| reached[&at].1);
                let mut nodes: Vec<_> = std::iter::successors(Some(goal), back).collect();
                nodes.reverse();
                return Ok(Some(Path { nodes, cost }));
            }
            if reached.len() > Self::LIMIT {
                return Err(GridError::SearchTooLarge(Self::LIMIT));
            }
            for to in bounds.neighbours(from, &Cell::AROUND) {
                let sides = [Cell::new(to.column, from.row), Cell::new(from.column, to.row)];
                let price = match self.diagonal {
                    _ if from.is_beside(to) => self.cardinal,
                    Some((price, Corners::Cut)) => price,
                    Some((price, _)) if sides.iter().all(|&side| step(node, side).is_some()) => {
                        price
                    }
                    _ => continue,
                };
                if !footprint.at(from).zip(footprint.at(to)).all(|(a, b)| walls.allow(a, b)) {
                    continue;
                }
                let Some(next) = step(node, to).map(|footing| (to, footing)) else { continue };
                let cost = cost + u64::from(price);
                if reached.get(&next).is_none_or(|&(best, _)| cost < best) {
                    reached.insert(next, (cost, node));
                    let remaining = self.estimate(to, goal.0);
                    found += 1;
                    open.push(Reverse((cost + remaining, remaining, found, next)));
                }
            }
        }
        Ok(None)
    }

    /// The A* heuristic, which never exceeds the true cost. It allows for replacing a diagonal step
    /// with two side steps, and a straight run with diagonals that zigzag.
    fn estimate(&self, from: Cell, to: Cell) -> u64 {
        let (across, down) = (from.column.abs_diff(to.column), from.row.abs_diff(to.row));
        let cardinal = u64::from(self.cardinal);
        let diagonal = self.diagonal.map_or(u64::MAX, |(cost, _)| cost.into());
        u64::from(across.min(down)) * diagonal.min(2 * cardinal)
            + u64::from(across.abs_diff(down)) * diagonal.min(cardinal)
    }
}

impl<F> Path<(Cell, F)> {
    fn cells(self) -> Path<Cell> {
        Path { nodes: self.nodes.into_iter().map(|(cell, _)| cell).collect(), cost: self.cost }
    }
}
