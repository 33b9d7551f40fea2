use glam::DVec2;
use gullin_grid::{Block, Bounds, Brush, Cell, Face, Volume};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Problem;

/// One edit may touch this many blocks.
const MOST_BLOCKS: usize = 1 << 22;
const MOST_LEVELS: u32 = 1024;
/// The most cells in the square around a disc. Each of them is tested, even if the disc covers
/// none.
const MOST_AROUND_DISC: f64 = 16_777_216.0;

/// Where an edit acts. A tool for columns takes a block's column, and a tool for blocks takes a
/// column's surface.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "expected [column, row], [column, row, level], a list of either, { from, to }, \
                     { centre, radius }, { pixel } or { beside }"
)]
#[non_exhaustive]
pub enum Target {
    /// One column.
    Cell(Cell),
    /// One block.
    Block(Block),
    /// Several columns.
    Cells(Vec<Cell>),
    /// Several blocks.
    Blocks(Vec<Block>),
    /// A rectangle of columns.
    Rectangle {
        /// One corner.
        from: Cell,
        /// The opposite one, which is included.
        to: Cell,
    },
    /// A box of blocks.
    Box {
        /// One corner.
        from: Block,
        /// The opposite one, which is included.
        to: Block,
    },
    /// The columns within a distance of a position.
    Disc {
        /// In cells.
        #[serde(alias = "center")]
        #[schemars(with = "[f64; 2]")]
        centre: DVec2,
        /// In cells.
        radius: f64,
    },
    /// The block whose face is under a pixel.
    Pixel {
        /// From the top left of the frame.
        pixel: [u32; 2],
    },
    /// The block on the near side of the face that is under a pixel.
    Beside {
        /// From the top left of the frame.
        beside: [u32; 2],
    },
}

/// The face under a pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The id of the entity that has the volume or the voxel world.
    pub grid: String,
    /// The block.
    pub block: Block,
    /// Its face.
    pub face: Face,
}

impl Target {
    pub(super) fn aim(
        &mut self,
        grid: &mut Option<String>,
        pick: impl FnOnce([u32; 2]) -> Result<Hit, Problem>,
    ) -> Result<(), Problem> {
        let (Self::Pixel { pixel } | Self::Beside { beside: pixel }) = *self else { return Ok(()) };
        let Hit { grid: found, block, face } = pick(pixel)?;
        if let Some(meant) = grid.as_ref().filter(|meant| **meant != found) {
            return Err(Problem::invalid(format!("that pixel shows `{found}`, not `{meant}`")));
        }
        *self = Self::Block(if matches!(self, Self::Beside { .. }) {
            block.beyond(face)
        } else {
            block
        });
        *grid = Some(found);
        Ok(())
    }

    /// The cells that the target covers. A shape may run off the grid, but a cell that is named
    /// must be on it.
    pub(super) fn cells(&self, bounds: Bounds, fray: f64, seed: u64) -> Result<Vec<Cell>, Problem> {
        if let Self::Disc { centre, radius } = *self
            && centre.is_finite()
            && radius.is_finite()
        {
            let first = (centre - radius).max(DVec2::ZERO);
            let last = (centre + radius).min(bounds.last().position());
            let size = (last - first).max(DVec2::ZERO);
            if size.x * size.y > MOST_AROUND_DISC {
                return Err(Problem::invalid(format!(
                    "the square around a disc may hold {MOST_AROUND_DISC} cells of its grid"
                ))
                .help("use a smaller `radius`"));
            }
        }
        let shape =
            |brush: Brush| Ok(brush.cells(bounds, fray, seed).take(MOST_BLOCKS + 1).collect());
        let mut cells: Vec<Cell> = match self {
            Self::Rectangle { from, to } => shape(Brush::Rectangle(*from, *to)),
            Self::Box { from, to } => shape(Brush::Rectangle(from.cell, to.cell)),
            Self::Disc { centre, radius } if centre.is_finite() && radius.is_finite() => {
                shape(Brush::Disc(*centre, *radius))
            }
            Self::Disc { .. } => Err("a centre and a radius must be finite"),
            Self::Pixel { .. } | Self::Beside { .. } => {
                Err("a pixel means nothing without a frame to pick in")
            }
            _ if fray != 0.0 => Err("only a rectangle or a disc has a border to fray"),
            Self::Cell(cell) | Self::Block(Block { cell, .. }) => Ok(vec![*cell]),
            Self::Cells(cells) => Ok(cells.clone()),
            Self::Blocks(blocks) => Ok(blocks.iter().map(|block| block.cell).collect()),
        }
        .map_err(Problem::invalid)?;
        cells.sort_unstable();
        cells.dedup();
        let outside = cells.iter().find_map(|&cell| bounds.check(cell).err());
        match outside {
            Some(error) => Err(Problem::invalid(error.to_string())),
            None if cells.is_empty() => {
                Err(Problem::invalid(format!("`at` covers no cell of the {bounds} grid")))
            }
            None => within_limit(cells.len()).map(|()| cells),
        }
    }

    /// The cells that the target covers in a world that has no edges.
    pub(super) fn cells_anywhere(&self, fray: f64, seed: u64) -> Result<Vec<Cell>, Problem> {
        // A shape is moved to the middle of the largest grid, cut out there, and moved back.
        let bounds = Bounds::new(Bounds::MAX_SIDE, Bounds::MAX_SIDE).unwrap_or_default();
        let middle = Cell::new(bounds.last().column / 2, bounds.last().row / 2);
        let from_middle = |cell: Cell, anchor: Cell| {
            let column = cell.column.saturating_sub(anchor.column);
            middle.offset(Cell::new(column, cell.row.saturating_sub(anchor.row)))
        };
        let (anchor, moved) = match *self {
            Self::Rectangle { from, to }
            | Self::Box { from: Block { cell: from, .. }, to: Block { cell: to, .. } } => {
                let to = from_middle(to, from);
                if !bounds.contains(to) {
                    return Err(Problem::invalid(format!(
                        "one edit may span {} columns or rows",
                        middle.column
                    )));
                }
                (from, Self::Rectangle { from: middle, to })
            }
            Self::Disc { centre, radius } => {
                let anchor = Cell::containing(centre).unwrap_or(middle);
                (
                    anchor,
                    Self::Disc { centre: centre - anchor.position() + middle.position(), radius },
                )
            }
            Self::Cell(cell) | Self::Block(Block { cell, .. }) if fray == 0.0 => {
                return Ok(vec![cell]);
            }
            Self::Cells(ref cells) if fray == 0.0 => return Ok(cells.clone()),
            Self::Blocks(ref blocks) if fray == 0.0 => {
                return Ok(blocks.iter().map(|block| block.cell).collect());
            }
            _ => (middle, self.clone()),
        };
        let back = |cell: Cell| {
            anchor.offset(Cell::new(cell.column - middle.column, cell.row - middle.row))
        };
        Ok(moved.cells(bounds, fray, seed)?.into_iter().map(back).collect())
    }

    /// Refuses a block that is under a deck, because a tool for surfaces would act on the deck.
    pub(super) fn require_open_sky(&self, volume: &Volume) -> Result<(), Problem> {
        let named = match self {
            Self::Block(block) => std::slice::from_ref(block),
            Self::Blocks(blocks) => blocks,
            _ => &[],
        };
        let is_covered = |block: &&Block| {
            volume.floors(block.cell).skip(1).any(|floor| floor.block.level >= block.level)
        };
        named.iter().find(is_covered).map_or(Ok(()), |block| {
            Err(Problem::invalid(format!(
                "block {block} is under a deck, and this acts on a column's highest surface"
            ))
            .help("use a `block` edit, or place a `gullin.walker`"))
        })
    }

    pub(super) fn blocks(&self, volume: &Volume) -> Result<Vec<Block>, Problem> {
        let cells = self.cells(volume.bounds(), 0.0, 0)?;
        self.blocks_in(cells, |cell| Some(volume.surface(cell)?.block))
    }

    /// The blocks that the target covers, given its cells and the surface of each.
    pub(super) fn blocks_in(
        &self,
        cells: Vec<Cell>,
        surface: impl Fn(Cell) -> Option<Block>,
    ) -> Result<Vec<Block>, Problem> {
        match self {
            Self::Block(block) => Ok(vec![*block]),
            Self::Blocks(blocks) => Ok(blocks.clone()),
            Self::Box { from, to } => {
                within_limit(
                    cells.len() * within_height(from.level.abs_diff(to.level).saturating_add(1))?,
                )?;
                let levels = from.level.min(to.level)..=from.level.max(to.level);
                Ok(cells
                    .iter()
                    .flat_map(|&cell| levels.clone().map(move |level| Block::new(cell, level)))
                    .collect())
            }
            _ => {
                let surfaces: Vec<_> = cells.into_iter().filter_map(surface).collect();
                let none = || no_ground().help("name a block as [column, row, level]");
                if surfaces.is_empty() { Err(none()) } else { Ok(surfaces) }
            }
        }
    }
}

pub(super) fn no_ground() -> Problem {
    Problem::invalid("there is no ground there")
}

/// Refuses a move of too many levels. A column is kept as one list, so a very tall one is slow to
/// change.
pub(super) fn within_height(levels: u32) -> Result<usize, Problem> {
    let too_many = || Problem::invalid(format!("one edit may span {MOST_LEVELS} levels"));
    (levels <= MOST_LEVELS).then_some(levels as usize).ok_or_else(too_many)
}

pub(super) fn within_limit(blocks: usize) -> Result<(), Problem> {
    let too_many =
        || Problem::invalid(format!("one edit may touch {MOST_BLOCKS} blocks")).help("split it up");
    (blocks <= MOST_BLOCKS).then_some(()).ok_or_else(too_many)
}
