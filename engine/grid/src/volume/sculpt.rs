//! Terrain tools. Each works on a column's surface and keeps it supported, and each returns the
//! blocks to set, so that the caller can record them.

use super::{Content, Terrain, TileId, Volume};
use crate::{Block, Cell};

/// Blocks to fill or empty, in order.
type Plan = Vec<(Block, Option<Content>)>;

impl Volume {
    /// Plans painting a column with a terrain. The top block becomes the terrain's surface, and the
    /// old fill under it becomes the terrain's fill. A hole gets a block at level 0.
    pub fn plan_paint(&self, cell: Cell, terrain: &Terrain) -> Plan {
        let Some((top, old)) = self.top(cell) else {
            return vec![(Block::new(cell, 0), Some(terrain.surface.into()))];
        };
        if terrain.includes(old.tile) {
            return Plan::new();
        }
        let old_fill = self.palette.fill_under(old.tile);
        let strata = (i32::MIN..top.level).rev().map(|level| Block::new(cell, level));
        let strata = strata
            .take_while(|&block| self.get(block).is_some_and(|content| content.tile == old_fill));
        let fill = strata.map(|block| (block, Some(terrain.fill.into())));
        fill.chain([(top, Some(terrain.surface.into()))]).collect()
    }

    /// Plans emptying a column.
    pub fn plan_erase(&self, cell: Cell) -> Plan {
        self.column(cell).iter().map(|(level, _)| (Block::new(cell, *level), None)).collect()
    }

    /// Plans moving a column's surface to a level, together with the blocks above it. Fill is added
    /// beneath a surface that rises, and under the neighbours of a surface that sinks below them.
    pub fn plan_level(&self, cell: Cell, level: i32) -> Plan {
        let Some((top, _)) = self.top(cell).filter(|(top, _)| top.level != level) else {
            return Plan::new();
        };
        let moved = self.column(cell).iter().filter(|(at, _)| *at >= top.level);
        let cleared = self.column(cell).iter().filter(|(at, _)| *at >= top.level.min(level));
        let mut plan: Plan = cleared.map(|(at, _)| (Block::new(cell, *at), None)).collect();
        plan.extend(moved.map(|(at, content)| {
            let above = at.saturating_sub(top.level);
            (Block::new(cell, level.saturating_add(above)), Some(content.clone()))
        }));
        let mut fill = |cell: Cell, levels: std::ops::Range<i32>| {
            let tile = self.fill_of(cell);
            plan.extend(levels.map(|at| (Block::new(cell, at), tile.map(Content::from))));
        };
        fill(cell, top.level..level);
        for neighbour in self.bounds.neighbours(cell, &Cell::SIDES) {
            // A neighbour that starts above the old surface was already an overhang, and stays one.
            if let Some(&(bottom, _)) = self.column(neighbour).first()
                && bottom <= top.level
                && self.fill_of(neighbour).is_some()
            {
                fill(neighbour, level.saturating_add(1)..bottom);
            }
        }
        plan
    }

    fn top(&self, cell: Cell) -> Option<(Block, &Content)> {
        let block = self.surface(cell)?.block;
        Some((block, self.get(block)?))
    }

    fn fill_of(&self, cell: Cell) -> Option<TileId> {
        self.top(cell).map(|(_, content)| self.palette.fill_under(content.tile))
    }
}
