//! For each feature that has been seen, the best state to have shown it, and the choice of which to
//! play on from.

use std::sync::Arc;

use gullin_sim::Rng;

use super::features::{ByHash, Feature, FeatureKind, Moment};
use super::moves::Move;
use super::style::pick;
use super::tree::{NodeId, Tree};

/// Once there are this many cells, only code makes new ones. This bounds memory.
const MOST_CELLS: usize = 2_000_000;
/// A field with more values than this is a counter or a name, and its values say nothing.
const MOST_VALUES: usize = 128;

/// How often each kind is chosen, among those that have cells.
const SHARES: [(FeatureKind, usize); 7] = [
    (FeatureKind::Code, 2),
    (FeatureKind::Value, 3),
    (FeatureKind::Place, 4),
    (FeatureKind::PlaceInStage, 7),
    (FeatureKind::Arrangement, 2),
    (FeatureKind::Nearness, 5),
    (FeatureKind::Guidance, 18),
];

#[derive(Default)]
pub(super) struct Archive {
    cells: Vec<Cell>,
    groups: Vec<Group>,
    /// The positions of those, by their hashes.
    cell_positions: ByHash<usize>,
    group_positions: ByHash<usize>,
    /// For each stage, how many changes of stage first led to it.
    stage_depths: ByHash<u32>,
}

struct Cell {
    node: NodeId,
    group: usize,
    progress: u32,
    /// How many bursts have shown it or have started from it.
    visits: u32,
}

struct Group {
    kind: FeatureKind,
    cells: Vec<usize>,
    /// How promising it is beside other groups of its kind.
    score: f64,
    /// Roughly how many bursts from it have found nothing since the last that did.
    staleness: u32,
}

/// A state to play on from.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) node: NodeId,
    /// The group that it was chosen for, if it came from the archive.
    pub(super) group: Option<usize>,
}

/// The positions of some groups or cells, each with its weight.
struct Lottery {
    positions: Vec<usize>,
    /// The running total of the weights.
    totals: Vec<f64>,
}

impl Archive {
    /// Adds what a burst showed, given the stage that it started at. It says whether any of it was new.
    pub(super) fn add(
        &mut self,
        tree: &mut Tree<'_, '_>,
        from: Choice,
        first_stage: u64,
        moves: &Arc<[Move]>,
        moments: &[Moment],
    ) -> bool {
        let cells_before = self.cells.len();
        let mut stage_depth = *self.stage_depths.entry(first_stage).or_default();
        for moment in moments {
            stage_depth = *self.stage_depths.entry(moment.stage).or_insert(stage_depth + 1);
            let (progress, depth) =
                (moment.progress + stage_depth, tree.depth(from.node) + moment.frames);
            let mut node = None;
            for feature in &moment.features {
                let known = self.cell_positions.get(&feature.cell).copied();
                let is_taken = match known {
                    Some(position) => {
                        self.cells[position].visit(feature.kind, progress, depth, tree)
                    }
                    None => self.has_room_for(feature),
                };
                if is_taken {
                    let node =
                        *node.get_or_insert_with(|| tree.add(from.node, moves, moment.frames));
                    let position = known.unwrap_or_else(|| self.add_cell(feature, node));
                    let cell = &mut self.cells[position];
                    (cell.node, cell.progress) = (node, progress);
                    let score = match feature.kind {
                        FeatureKind::Nearness | FeatureKind::Guidance => moment.nearness,
                        _ => progress.into(),
                    };
                    let group = &mut self.groups[cell.group];
                    group.score = group.score.max(score);
                }
            }
        }
        let found_any = self.cells.len() > cells_before;
        if let Some(group) = from.group {
            // Whatever a burst finds of another kind would have been found from that kind's groups.
            let kind = self.groups[group].kind;
            let is_own = |cell: &Cell| self.groups[cell.group].kind == kind;
            let found_own = self.cells[cells_before..].iter().any(is_own);
            let staleness = &mut self.groups[group].staleness;
            *staleness = if found_own { *staleness / 2 } else { *staleness + 1 };
        }
        found_any
    }

    /// Chooses states to play on from. There are none if it is empty.
    pub(super) fn choose(&mut self, rng: &mut Rng, count: usize) -> Vec<Choice> {
        let lotteries: Vec<_> = SHARES
            .iter()
            .filter_map(|&(kind, share)| Some((self.lotteries(kind)?, share)))
            .collect();
        let shared: Vec<_> = lotteries
            .iter()
            .flat_map(|(of_kind, share)| std::iter::repeat_n(of_kind, *share))
            .collect();
        let mut choices = Vec::new();
        while !shared.is_empty() && choices.len() < count {
            let of_kind = pick(rng, &shared);
            let group = of_kind[pick(rng, &[0, 1, 2, 2])].draw(rng);
            let rarity = |&cell: &usize| (cell, 1.0 / squared(self.cells[cell].visits.into()));
            let cell = Lottery::new(self.groups[group].cells.iter().map(rarity)).draw(rng);
            self.cells[cell].visits += 1;
            choices.push(Choice { node: self.cells[cell].node, group: Some(group) });
        }
        choices
    }

    /// The states that were quickest to reach each branch and each thing.
    pub(super) fn code_nodes(&self) -> Vec<NodeId> {
        let groups = self.groups.iter().filter(|group| group.kind == FeatureKind::Code);
        groups.flat_map(|group| &group.cells).map(|&cell| self.cells[cell].node).collect()
    }

    /// Three lotteries among the groups of a kind. All favour the groups that are still finding
    /// things. The first ignores their scores, the second leans toward the best, and the third all but insists.
    fn lotteries(&self, kind: FeatureKind) -> Option<[Lottery; 3]> {
        let mut groups: Vec<_> =
            (0..self.groups.len()).filter(|&group| self.groups[group].kind == kind).collect();
        groups.sort_by(|a, b| self.groups[*b].score.total_cmp(&self.groups[*a].score));
        let mut weighted = Vec::new();
        for (rank, tied) in
            (1..).zip(groups.chunk_by(|a, b| self.groups[*a].score == self.groups[*b].score))
        {
            for &group in tied {
                weighted.push((
                    group,
                    1.0 / f64::from(1 + self.groups[group].staleness),
                    f64::from(rank),
                ));
            }
        }
        let lottery = |penalty: fn(f64) -> f64| {
            Lottery::new(
                weighted.iter().map(|&(group, freshness, rank)| (group, freshness / penalty(rank))),
            )
        };
        (!groups.is_empty())
            .then(|| [lottery(|_| 1.0), lottery(squared), lottery(|rank| squared(squared(rank)))])
    }

    fn has_room_for(&self, feature: &Feature) -> bool {
        let size = || {
            self.group_positions
                .get(&feature.group)
                .map_or(0, |&group| self.groups[group].cells.len())
        };
        match feature.kind {
            FeatureKind::Code => true,
            FeatureKind::Value if size() >= MOST_VALUES => false,
            _ => self.cells.len() < MOST_CELLS,
        }
    }

    fn add_cell(&mut self, feature: &Feature, node: NodeId) -> usize {
        let group = *self.group_positions.entry(feature.group).or_insert_with(|| {
            self.groups.push(Group {
                kind: feature.kind,
                cells: Vec::new(),
                score: f64::MIN,
                staleness: 0,
            });
            self.groups.len() - 1
        });
        let position = self.cells.len();
        self.cells.push(Cell { node, group, progress: 0, visits: 1 });
        self.groups[group].cells.push(position);
        self.cell_positions.insert(feature.cell, position);
        position
    }
}

impl Cell {
    /// Counts another state that shows it, and says whether that one is better. For code the quicker is
    /// better, since a test may be made from it. Otherwise progress comes first.
    fn visit(&mut self, kind: FeatureKind, progress: u32, depth: u32, tree: &Tree<'_, '_>) -> bool {
        self.visits += 1;
        let is_quicker = depth < tree.depth(self.node);
        match kind {
            FeatureKind::Code => is_quicker,
            _ => progress > self.progress || progress == self.progress && is_quicker,
        }
    }
}

impl Lottery {
    fn new(weighted: impl Iterator<Item = (usize, f64)>) -> Self {
        let (mut lottery, mut total) = (Self { positions: Vec::new(), totals: Vec::new() }, 0.0);
        for (position, weight) in weighted {
            total += weight;
            lottery.positions.push(position);
            lottery.totals.push(total);
        }
        lottery
    }

    /// There must be something to draw.
    fn draw(&self, rng: &mut Rng) -> usize {
        let last = self.totals.len() - 1;
        let drawn = f64::from(rng.next_u32()) / f64::from(u32::MAX) * self.totals[last];
        self.positions[self.totals.partition_point(|total| *total < drawn).min(last)]
    }
}

fn squared(number: f64) -> f64 {
    number * number
}
