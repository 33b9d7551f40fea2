//! The edits of a voxel world, and how they have changed. Everything else in one follows from its fields.

use std::collections::BTreeSet;

use glam::{DVec3, IVec3};
use gullin_grid::Block;
use gullin_voxel::block_of;
use gullin_world::EntityId;
use gullin_world::components::{VoxelView, VoxelWorld};
use serde::{Deserialize, Serialize};

use super::Change;
use super::area::Area;
use super::sketching::Sketcher;

/// A world with more edits than this has none of them recorded.
const MOST_EDITS: usize = 1 << 14;

/// They are sorted by their blocks.
#[derive(Serialize, Deserialize)]
pub(super) struct VoxelEdits(Vec<VoxelEdit>);

/// A block, what was generated there, what it holds, and the part of the frame that it can affect.
#[derive(Serialize, Deserialize)]
struct VoxelEdit(Block, String, String, Area);

impl Sketcher<'_> {
    pub(super) fn voxel_edits(&self, entity: EntityId) -> Option<VoxelEdits> {
        let voxels = self.world.get::<VoxelWorld>(entity)?;
        let terrain = voxels.terrain();
        if terrain.edits().nth(MOST_EDITS).is_some() {
            return None;
        }
        let name = |voxel| terrain.blocks().name(voxel).to_owned();
        let all = self.bounds_of_meshes();
        let record = |(cell, voxel)| {
            let area = self.area_of_cell(entity, voxels.view(), cell, all).unwrap_or_default();
            VoxelEdit(block_of(cell), name(terrain.generated(cell)), name(voxel), area)
        };
        let mut edits: Vec<_> = terrain.edits().map(record).collect();
        edits.sort_by_key(|edit| edit.0);
        Some(VoxelEdits(edits))
    }

    /// A cell also shades its neighbours, and may cast a shadow within the box around `all` meshes.
    fn area_of_cell(
        &self,
        entity: EntityId,
        view: VoxelView,
        cell: IVec3,
        all: [DVec3; 2],
    ) -> Option<Area> {
        let middle = cell.as_dvec3() + 0.5;
        let (space, middle, half) = match view {
            VoxelView::Blocks => (self.world.block_space(entity), middle, DVec3::splat(1.5)),
            VoxelView::Map => {
                let space = self.world.map_space(entity);
                (space, DVec3::new(middle.x, -middle.z, 0.0), DVec3::new(2.5, 2.5, 0.0))
            }
        };
        let bounds = [space.transform_point3(middle), space.matrix3.abs() * half];
        let sun = self.list.meshes.lighting.sun.as_ref().filter(|_| view == VoxelView::Blocks);
        let with_shadow = sun.and_then(|sun| self.shadow_of(bounds, sun, all));
        with_shadow.or_else(|| self.area_of_boxes(&bounds[..1], bounds[1]))
    }
}

impl VoxelEdits {
    /// One change for all the blocks that differ.
    pub(super) fn change(&self, now: &Self, id: &str) -> Option<Change> {
        let blocks: BTreeSet<_> = self.0.iter().chain(&now.0).map(|edit| edit.0).collect();
        let (mut swaps, mut areas) = (Vec::new(), Vec::new());
        for block in blocks {
            let [old, new] = [self, now].map(|edits| edits.find(block));
            let generated = &old.or(new)?.1;
            let names = [old, new].map(|edit| edit.map_or(generated, |edit| &edit.2));
            let seen: Vec<_> =
                old.iter().chain(&new).map(|edit| edit.3).filter(|area| area.size() > 0).collect();
            if names[0] != names[1] && !seen.is_empty() {
                let spell = |name: &String| match name.as_str() {
                    "" => "air".to_owned(),
                    name => name.escape_debug().to_string(),
                };
                swaps.push((block.to_string(), names.map(spell).join(" -> ")));
                areas.extend(seen);
            }
        }
        Some(Change { areas, ..super::cells::summary(id, "block", &swaps)? })
    }

    fn find(&self, block: Block) -> Option<&VoxelEdit> {
        self.0.binary_search_by_key(&block, |edit| edit.0).ok().map(|position| &self.0[position])
    }
}
