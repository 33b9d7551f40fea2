//! Tiles that a mover could walk behind. A layer is drawn before every mover, so these must be props.

use std::collections::BTreeMap;

use glam::IVec2;
use gullin_grid::{Cell, ProjectionSpec};

use super::{Binder, MapArt, MapFlag, MapLayer, ProjectedMap};
use crate::{Assets, Problem};

impl ProjectedMap {
    pub(super) fn warn_of_hiding(&self, binder: &mut Binder<'_>) {
        let is_solid = |cell| self.all_flags(cell) & MapFlag::Solid as u8 != 0;
        // If no cell is solid, the map does not say where movers can go, so there is nothing to
        // check. A map with no layers is skipped too, since nothing then bounds its number of
        // cells.
        if self.layers.is_empty() || self.art_fits_cells() || !self.bounds.cells().any(is_solid) {
            return;
        }
        let floor = |cell| self.ground().map(|(_, layer)| self.id(layer, cell)).find(|&id| id != 0);
        let reachable = self.largest_region(|cell| !is_solid(cell) && floor(cell).is_some());
        let is_reachable = |cell| self.position(cell).is_some_and(|at| reachable[at]);
        let mut floors = BTreeMap::<u16, usize>::new();
        for id in self.bounds.cells().filter(|&cell| is_reachable(cell)).filter_map(floor) {
            *floors.entry(id).or_default() += 1;
        }
        let Some((usual, _)) = floors.into_iter().max_by_key(|(_, count)| *count) else { return };
        // A mover stands in the middle of the top of the usual floor, wherever the anchor is in that.
        let usual = self.art[usize::from(usual)].extent;
        let stance = usual.start + IVec2::new(usual.size().x, self.tile_size.y) / 2;
        let hidden: Vec<_> =
            self.art.iter().map(|art| self.hidden_by(art, stance, binder.assets)).collect();
        for (at, layer) in self.ground() {
            let mut found = self.bounds.cells().filter_map(|cell| {
                let mut behind =
                    hidden[usize::from(self.id(layer, cell))].iter().map(|&by| cell.offset(by));
                Some((cell, behind.rfind(|&other| is_reachable(other))?))
            });
            let Some((cell, behind)) = found.next() else { continue };
            let (name, others) =
                (&self.tiles[usize::from(self.id(layer, cell))].texture, found.count());
            let problem = Problem::warning(format!(
                "reachable cell {behind} is behind `{name}` at {cell}, and a mover there would be drawn over it"
            ));
            let problem = (others > 0)
                .then(|| format!("{others} more of this layer's tiles hide one too"))
                .into_iter()
                .fold(problem, Problem::note);
            binder.report(
                &["layers", &at.to_string(), "name"],
                problem.help("make it a prop: a sprite with a `gullin.map_placement`"),
            );
        }
    }

    /// The layers that are drawn before movers.
    fn ground(&self) -> impl Iterator<Item = (usize, &MapLayer)> {
        self.layers
            .iter()
            .map(|layer| &**layer)
            .enumerate()
            .filter(|(_, layer)| layer.visible && layer.z <= 0.0)
    }

    /// The offsets of the cells behind a tile in which its art would cover a mover. `stance` is
    /// where a mover stands in a cell.
    fn hidden_by(&self, art: &MapArt, stance: IVec2, assets: &Assets) -> Vec<Cell> {
        let lattice = ProjectionSpec { origin: stance, ..self.projection };
        let [first, last] = lattice.cells_between(art.extent.start, art.extent.end);
        let span = |from: i32, to: i32, side: u32| from.max(-(side as i32))..=to.min(side as i32);
        let near = span(first.row, last.row, self.rows).flat_map(|row| {
            span(first.column, last.column, self.columns).map(move |column| Cell::new(column, row))
        });
        near.filter(|&other| {
            lattice.anchor(other).y < stance.y && art.texel(assets, lattice.anchor(other))[3] != 0
        })
        .collect()
    }

    /// Whether each cell is in the largest set of open cells that are joined by their sides.
    fn largest_region(&self, is_open: impl Fn(Cell) -> bool) -> Vec<bool> {
        let mut unvisited: Vec<_> = self.bounds.cells().map(is_open).collect();
        let mut visit =
            |cell| self.position(cell).is_some_and(|at| std::mem::take(&mut unvisited[at]));
        let mut largest = Vec::new();
        for start in self.bounds.cells() {
            let (mut region, mut next) = (Vec::from_iter(visit(start).then_some(start)), 0);
            while let Some(&cell) = region.get(next) {
                region.extend(
                    self.bounds
                        .neighbours(cell, &Cell::SIDES)
                        .filter(|&neighbour| visit(neighbour)),
                );
                next += 1;
            }
            largest = std::cmp::max_by_key(region, largest, Vec::len);
        }
        for at in largest.into_iter().filter_map(|cell| self.position(cell)) {
            unvisited[at] = true;
        }
        unvisited
    }
}
