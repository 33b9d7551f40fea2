//! The navigation overlay, and the tool that puts walls between cells.

use egui::{Color32, Pos2};
use glam::DVec2;
use gullin_grid::Cell;
use gullin_sim::Ground;
use gullin_world::components::Navigation;
use gullin_world::edit::{Edit, Set};
use gullin_world::{EntityId, World};
use serde_json::{Value, json};

use super::Sight;
use super::grids::GridShape;
use super::lines::Lines;
use crate::theme;

const KEY: &str = "sindri.grid.navigation";

/// The overlay covers this many cells each way from the middle of the view.
const REACH: i32 = 24;

/// How far inside a cell its closed sides are drawn, so that a side that is closed from both cells
/// shows as two lines.
const INSET: f64 = 0.06;

impl GridShape {
    /// The cell under the pointer, and its neighbour across the nearest side.
    pub(super) fn side_at(&self, world: &World, sight: &Sight, pointer: Pos2) -> Option<[Cell; 2]> {
        let cell = self.spot_at(world, sight, pointer)?.block.cell;
        let offset = self.position_at(sight, pointer, self.surface(world, cell))? - cell.position();
        let axis = if offset.x.abs() > offset.y.abs() { DVec2::X } else { DVec2::Y };
        let other = Cell::containing(cell.position() + axis * offset.signum()).ok()?;
        self.has(other).then_some([cell, other])
    }

    /// The edit that adds a wall between two cells, or removes the one that is there.
    pub(super) fn toggle_wall(&self, world: &World, cells: [Cell; 2]) -> Edit {
        let [first, second] = cells.map(|cell| json!([cell.column, cell.row]));
        let written = world.written(self.entity)["components"][KEY].take();
        let mut walls = written["walls"].as_array().cloned().unwrap_or_default();
        let is_this = |wall: &mut Value| {
            let ends = [&wall["first"], &wall["second"]];
            ends == [&first, &second] || ends == [&second, &first]
        };
        if walls.extract_if(.., is_this).count() == 0 {
            walls.push(json!({ "first": first, "second": second }));
        }
        Edit::Set(match written {
            Value::Null => Set::new(&self.id, KEY, json!({ "walls": walls })),
            _ => Set::new(&self.id, &format!("{KEY}/walls"), walls),
        })
    }

    /// Draws the side of a cell that faces a neighbour, on the cell's surface.
    pub(super) fn paint_side(
        &self,
        lines: &Lines<'_>,
        world: &World,
        [cell, other]: [Cell; 2],
        colour: Color32,
    ) {
        let (way, height) =
            ((other.position() - cell.position()) * (0.5 - INSET), self.surface(world, cell));
        let [from, to] = [way.perp(), -way.perp()]
            .map(|along| self.point(cell.position() + way + along, height));
        lines.line(from, to, (2.0, colour));
    }

    /// Marks each side that a path cannot leave a cell by, and says how many there are.
    pub(super) fn paint_navigation(
        &self,
        lines: &Lines<'_>,
        world: &World,
        mover: Option<EntityId>,
    ) -> Option<String> {
        let middle = self.position_at(lines.sight, lines.sight.rect.center(), 0.0)?;
        let (ground, middle) =
            (Ground::of(world, self.entity).ok()?, Cell::containing(middle).ok()?);
        let span = |middle: i32| middle.saturating_sub(REACH)..=middle.saturating_add(REACH);
        let cells = span(middle.row)
            .flat_map(|row| span(middle.column).map(move |column| Cell::new(column, row)));
        let closed = ground.closed_steps(mover.filter(|&mover| mover != self.entity), cells);
        let walls = world.get::<Navigation>(self.entity).map(Navigation::walls);
        for &[from, to] in &closed {
            let is_wall = walls.is_some_and(|walls| !walls.allow(from, to));
            self.paint_side(
                lines,
                world,
                [from, to],
                if is_wall { theme::RED } else { theme::ACCENT },
            );
        }
        Some(format!("Navigation: {} closed steps", closed.len()))
    }
}
