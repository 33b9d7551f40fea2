//! The edits that change what a voxel world holds.

use gullin_grid::{Block, Cell};
use gullin_voxel::{Terrain, Voxel, block_of, cell_of};

use super::change::Transaction;
use super::target::{no_ground, within_height, within_limit};
use super::{Paint, SetBlock, Target};
use crate::components::VoxelWorld;
use crate::{EntityId, Problem};

impl Transaction {
    /// An entity's voxel world. Edits go to that, even if the entity has a volume too.
    pub(super) fn voxels(&self, entity: EntityId) -> Option<VoxelWorld> {
        self.world.get::<VoxelWorld>(entity).cloned()
    }

    pub(super) fn fill_voxels(
        &mut self,
        (entity, voxels): (EntityId, &VoxelWorld),
        set: &SetBlock,
    ) -> Result<(), Problem> {
        let (voxel, terrain) = (voxels.voxel(&set.tile)?, voxels.terrain());
        let surface = |cell| Some(surface_of(terrain, cell)?.0);
        let blocks = set.at.blocks_in(set.at.cells_anywhere(0.0, 0)?, surface)?;
        self.set_voxels(entity, blocks.into_iter().map(|block| (block, voxel)))
    }

    /// Replaces the block at each column's surface.
    pub(super) fn paint_voxels(
        &mut self,
        (entity, voxels): (EntityId, &VoxelWorld),
        paint: &Paint,
    ) -> Result<(), Problem> {
        if paint.terrain.is_empty() {
            return Err(Problem::invalid(
                "a voxel world's columns have no bottom to erase them to",
            )
            .help("use `lower`, or empty a box with a `block` edit"));
        }
        let voxel = voxels.voxel(&paint.terrain)?;
        let cells = paint.at.cells_anywhere(paint.fray, voxels.variant_seed)?;
        let surfaces = surfaces(voxels.terrain(), &cells)?;
        self.set_voxels(entity, surfaces.iter().map(|&(block, _)| (block, voxel)))?;
        let painted = surfaces.into_iter().map(|(block, _)| (block, voxel)).collect();
        paint.level.map_or(Ok(()), |level| self.move_surfaces(entity, painted, |_| level))
    }

    /// Moves each surface to the level that `to` gives for its own.
    pub(super) fn level_voxels(
        &mut self,
        (entity, voxels): (EntityId, &VoxelWorld),
        at: &Target,
        to: impl Fn(i32) -> i32,
    ) -> Result<(), Problem> {
        self.move_surfaces(entity, surfaces(voxels.terrain(), &at.cells_anywhere(0.0, 0)?)?, to)
    }

    pub(super) fn set_voxels(
        &mut self,
        entity: EntityId,
        plan: impl Iterator<Item = (Block, Voxel)>,
    ) -> Result<(), Problem> {
        let Some(voxels) = self.world.get_mut::<VoxelWorld>(entity) else { return Ok(()) };
        let mut blocks = Vec::new();
        for (block, voxel) in plan {
            let before = voxels.terrain().voxel(cell_of(block));
            voxels.set(cell_of(block), voxel)?;
            if before != voxel {
                blocks.push((block, Some((voxels.terrain().blocks().name(before).into(), None))));
            }
        }
        self.note_blocks(entity, blocks);
        Ok(())
    }

    /// A column grows by copies of its top block, and that block ends on top either way.
    fn move_surfaces(
        &mut self,
        entity: EntityId,
        surfaces: Vec<(Block, Voxel)>,
        to: impl Fn(i32) -> i32,
    ) -> Result<(), Problem> {
        let heights =
            surfaces.iter().map(|(top, _)| within_height(top.level.abs_diff(to(top.level))));
        within_limit(heights.sum::<Result<_, _>>()?)?;
        let plan = surfaces.into_iter().flat_map(|(Block { cell, level }, voxel)| {
            let goal = to(level);
            let content =
                move |at| (Block::new(cell, at), if at > goal { Voxel::AIR } else { voxel });
            (level.min(goal)..=level.max(goal)).map(content)
        });
        self.set_voxels(entity, plan)
    }
}

fn surface_of(terrain: &Terrain, cell: Cell) -> Option<(Block, Voxel)> {
    let surface = terrain.surface(cell.column, cell.row)?;
    Some((block_of([cell.column, surface.level, cell.row].into()), surface.voxel))
}

fn surfaces(terrain: &Terrain, cells: &[Cell]) -> Result<Vec<(Block, Voxel)>, Problem> {
    let found: Vec<_> = cells.iter().filter_map(|&cell| surface_of(terrain, cell)).collect();
    if found.is_empty() { Err(no_ground().help("add some with a `block` edit")) } else { Ok(found) }
}
