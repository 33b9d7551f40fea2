//! The tools that change a grid, from the pointer to edits.

use std::collections::BTreeSet;

use egui::{Color32, Pos2};
use gullin_grid::{Block, Cell};
use gullin_world::edit::{Edit, Lift, Paint, Pin, PlacePrefab, SetBlock, Target};
use gullin_world::{Problem, World};

use super::Sight;
use super::grids::{GridShape, Spot};
use super::lines::Lines;
use crate::theme;
use crate::workspace::{Brush, Tool};

/// One press of the pointer with a tool for grids. It is undone as one step.
pub(super) struct Stroke {
    first: Cell,
    last: Cell,
    /// The height of the plane that the pointer is followed on. Ground that rises under it would
    /// otherwise make the stroke wander.
    height: f64,
    visited: BTreeSet<Cell>,
}

/// A tool with its settings, on one grid.
pub(super) struct Painter<'a> {
    pub(super) tool: Tool,
    pub(super) brush: &'a Brush,
    pub(super) grid: &'a GridShape,
    pub(super) world: &'a World,
    pub(super) sight: &'a Sight,
}

impl Painter<'_> {
    /// Whether the tool goes on as the pointer is dragged. One that stacks or digs does not, since
    /// holding it would grow or drill a whole column.
    fn drags(&self) -> bool {
        matches!(self.tool, Tool::Paint | Tool::Erase | Tool::Raise | Tool::Lower | Tool::Level)
    }

    /// The height that the Level tool's blocks have their tops at.
    fn level_height(&self) -> f64 {
        f64::from(self.brush.level) + 1.0
    }

    /// The block that the tool would act on. For a tool for columns, only its cell matters.
    fn target(&self, pointer: Pos2) -> Option<Spot> {
        if self.tool == Tool::Level {
            let block = Block::new(
                self.grid.cell_at(self.sight, pointer, self.level_height())?,
                self.brush.level,
            );
            return Some(Spot { block, face: gullin_grid::Face::Top, is_empty: false });
        }
        let spot = self.grid.spot_at(self.world, self.sight, pointer)?;
        match self.tool {
            Tool::AddBlock => Some(Spot { block: spot.block.beyond(spot.face), ..spot })
                .filter(|spot| self.grid.has(spot.block.cell)),
            Tool::RemoveBlock | Tool::Pin | Tool::Raise | Tool::Lower => {
                Some(spot).filter(|spot| !spot.is_empty)
            }
            _ => Some(spot),
        }
    }

    /// Starts a stroke if the tool has them, and returns the edit for the press itself.
    pub(super) fn press(&self, pointer: Pos2) -> Result<(Option<Stroke>, Option<Edit>), Problem> {
        if self.tool == Tool::Wall {
            let side = self.grid.side_at(self.world, self.sight, pointer);
            return Ok((None, side.map(|side| self.grid.toggle_wall(self.world, side))));
        }
        let Some(spot) = self.target(pointer) else { return Ok((None, None)) };
        let (id, block, brush) = (&self.grid.id, spot.block, self.brush);
        let needs_name = matches!(self.tool, Tool::Paint | Tool::AddBlock)
            || self.tool == Tool::Level && !brush.empties;
        if needs_name && brush.name.is_empty()
            || self.tool == Tool::Place && brush.prefab.is_empty()
        {
            return Err(Problem::invalid("there is nothing to put there")
                .help("choose it in the Build panel"));
        }
        if self.drags() {
            let height = if spot.is_empty { 0.0 } else { f64::from(block.level) + 1.0 };
            let stroke = Stroke {
                first: block.cell,
                last: block.cell,
                height,
                visited: [block.cell].into(),
            };
            return Ok((
                Some(stroke),
                (!brush.is_rectangle).then(|| self.edit_of(vec![block.cell])),
            ));
        }
        let at = Target::Block(block);
        let edit = match self.tool {
            Tool::AddBlock => Edit::Block(SetBlock::new(id, at, &brush.name)),
            Tool::Pin => Edit::Look(Pin::new(id, at, &brush.look)),
            Tool::Place => {
                let stem = brush
                    .prefab
                    .rsplit('/')
                    .next()
                    .and_then(|name| name.split('.').next())
                    .unwrap_or("prop");
                let at = if spot.is_empty { Target::Cell(block.cell) } else { at };
                Edit::Place(PlacePrefab::new(&brush.prefab, &self.world.free_id(stem), id, at))
            }
            _ => Edit::Block(SetBlock::new(id, at, "")),
        };
        Ok((None, Some(edit)))
    }

    /// Goes on with a stroke, and returns the edit for the cells that it has newly reached.
    pub(super) fn drag(&self, stroke: &mut Stroke, pointer: Pos2) -> Option<Edit> {
        let cell = self.grid.cell_at(self.sight, pointer, stroke.height)?;
        let (from, to) = (std::mem::replace(&mut stroke.last, cell).position(), cell.position());
        // A quick pointer skips cells, and the trail must not.
        let steps = (to - from).abs().max_element() as u32;
        let trail = (1..=steps).filter_map(|step| {
            Cell::containing(from.lerp(to, f64::from(step) / f64::from(steps))).ok()
        });
        let reached: Vec<_> =
            trail.filter(|&cell| !self.brush.is_rectangle && stroke.visited.insert(cell)).collect();
        (!reached.is_empty()).then(|| self.edit_of(reached))
    }

    /// Ends a stroke, and returns the edit for its rectangle if it has one.
    pub(super) fn release(&self, Stroke { first, last, .. }: &Stroke) -> Option<Edit> {
        let level = self.brush.level;
        self.brush.is_rectangle.then(|| match self.tool {
            Tool::Level => self.edit_at(Target::Box {
                from: Block::new(*first, level),
                to: Block::new(*last, level),
            }),
            _ => self.edit_at(Target::Rectangle { from: *first, to: *last }),
        })
    }

    fn edit_of(&self, cells: Vec<Cell>) -> Edit {
        self.edit_at(match self.tool {
            Tool::Level => Target::Blocks(
                cells.into_iter().map(|cell| Block::new(cell, self.brush.level)).collect(),
            ),
            _ => Target::Cells(cells),
        })
    }

    fn edit_at(&self, at: Target) -> Edit {
        let (id, name) = (&self.grid.id, self.brush.name.as_str());
        match self.tool {
            Tool::Raise => Edit::Raise(Lift::new(id, at)),
            Tool::Lower => Edit::Lower(Lift::new(id, at)),
            Tool::Level => {
                Edit::Block(SetBlock::new(id, at, if self.brush.empties { "" } else { name }))
            }
            Tool::Erase => Edit::Paint(Paint::new(id, at, "")),
            _ => Edit::Paint(Paint::new(id, at, name)),
        }
    }

    /// Shows the grid and what the tool would act on, and returns words for that.
    pub(super) fn preview(
        &self,
        lines: &Lines<'_>,
        stroke: Option<&Stroke>,
        pointer: Option<Pos2>,
    ) -> Option<String> {
        let is_removing = matches!(self.tool, Tool::Erase | Tool::RemoveBlock)
            || self.tool == Tool::Level && self.brush.empties;
        let colour = if is_removing { theme::RED } else { Color32::WHITE };
        if let Some(Stroke { first, last, height, .. }) = stroke {
            let corners = if self.brush.is_rectangle { [*first, *last] } else { [*last; 2] };
            lines.outline(&self.grid.corners(corners, *height), (2.0, colour));
            return Some(format!("Column {}, row {}", last.column, last.row));
        }
        if self.tool == Tool::Wall {
            let side = self.grid.side_at(self.world, self.sight, pointer?)?;
            self.grid.paint_side(lines, self.world, side, colour);
            return None;
        }
        let Block { cell, level } = self.target(pointer?)?.block;
        if self.grid.is_flat || self.drags() && self.tool != Tool::Level {
            lines.outline(
                &self.grid.corners([cell; 2], self.grid.surface(self.world, cell)),
                (2.0, colour),
            );
            return Some(format!("Column {}, row {}", cell.column, cell.row));
        }
        match self.tool {
            Tool::Place => {
                lines.outline(&self.grid.corners([cell; 2], f64::from(level) + 1.0), (2.0, colour))
            }
            _ => self.grid.paint_block(lines, Block { cell, level }, colour),
        }
        Some(format!("Column {}, row {}, level {level}", cell.column, cell.row))
    }

    pub(super) fn paint_grid(&self, lines: &Lines<'_>) {
        let is_bare = self.grid.is_flat
            || self
                .world
                .get::<gullin_world::components::TileVolume>(self.grid.entity)
                .is_some_and(|volume| volume.volume().count() == 0);
        let height = match self.tool {
            Tool::Level => self.level_height(),
            _ if is_bare => 0.0,
            // The tops of the blocks at level 0, which is where most ground is.
            _ => 1.0,
        };
        self.grid.paint_lines(lines, height);
    }
}
