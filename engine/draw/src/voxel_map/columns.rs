//! What each column has on top, kept for each patch of 16 by 16 columns.

use std::collections::BTreeMap;

use glam::{IVec2, IVec3};
use gullin_grid::Face;
use gullin_voxel::{SIDE, SectionAt, Surface, Terrain, map_in_parallel};
use gullin_world::components::VoxelWorld;

use super::range::Range;

/// Ground that cannot be walked on darkens with its depth, down to this many blocks.
pub(super) const DEEPEST_SHADED: u8 = 8;

/// A column that has a surface. It depends on no other column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub(super) surface: Surface,
    /// How many of the same block are directly below the surface. It is 0 for walkable ground.
    pub(super) depth: u8,
    /// The numbers of its pictures.
    pub(super) top: Option<u32>,
    pub(super) south: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct KeptColumns {
    /// What the patches were made from: a terrain without its edits, the variant seed, and the
    /// greatest depth that was counted.
    source: Option<(Terrain, u64, u8)>,
    /// The terrain's stamp when the patches were last checked against it.
    stamp: u64,
    patches: BTreeMap<[i32; 2], Patch>,
}

#[derive(Debug)]
struct Patch {
    stamp: u64,
    /// Row by row.
    columns: Vec<Option<Column>>,
}

impl KeptColumns {
    /// Makes the patches that some squares need, and drops those that are stale or are not near.
    pub(super) fn update(&mut self, squares: Range, voxels: &VoxelWorld) {
        let (terrain, seed) = (voxels.terrain(), voxels.variant_seed);
        let deepest_water = voxels.water().map_or(0, |(water, _)| water.depth.ceil() as u8);
        let deepest = deepest_water.max(DEEPEST_SHADED);
        let is_same_source = self.source.as_ref().is_some_and(|(land, old_seed, old_deepest)| {
            land.shares_land_with(terrain) && (*old_seed, *old_deepest) == (seed, deepest)
        });
        if !is_same_source {
            self.source = Some((terrain.without_edits(), seed, deepest));
            self.patches.clear();
        }
        let needed = Range { first: patch_of(squares.first), last: patch_of(squares.last) };
        let is_unedited = std::mem::replace(&mut self.stamp, terrain.stamp()) == terrain.stamp();
        self.patches.retain(|&at, patch| {
            needed.grown(1).contains(at.into())
                && (is_unedited || patch.stamp == terrain.stamp_around_stack(stack_at(at.into())))
        });
        let missing: Vec<_> =
            needed.iter().filter(|at| !self.patches.contains_key(&at.to_array())).collect();
        let made = map_in_parallel(&missing, |&at| Patch::of(terrain, at, seed, deepest));
        self.patches.extend(missing.iter().map(IVec2::to_array).zip(made));
    }

    /// The columns of one row, from west to east. They must be among the squares of the last update.
    pub(super) fn row(
        &self,
        row: i32,
        [first, last]: [i32; 2],
    ) -> impl Iterator<Item = &Option<Column>> {
        let start = (row.rem_euclid(SIDE) * SIDE) as usize;
        let in_patch =
            move |x| &self.patches[&[x, row.div_euclid(SIDE)]].columns[start..][..SIDE as usize];
        (first.div_euclid(SIDE)..=last.div_euclid(SIDE))
            .flat_map(in_patch)
            .skip(first.rem_euclid(SIDE) as usize)
            .take((last - first + 1) as usize)
    }
}

impl Patch {
    fn of(terrain: &Terrain, at: IVec2, variant_seed: u64, deepest: u8) -> Self {
        let column = |(index, surface): (i32, Option<Surface>)| {
            let (surface, square) = (surface?, at * SIDE + IVec2::new(index % SIDE, index / SIDE));
            let cell = IVec3::new(square.x, surface.level, square.y);
            let is_same =
                |below: &u8| terrain.voxel(cell - IVec3::Y * i32::from(*below)) == surface.voxel;
            let depth =
                if surface.walkable { 0 } else { (1..=deepest).take_while(is_same).count() };
            let look = terrain.blocks().look(surface.voxel, cell, variant_seed)?;
            let [top, south] = [Face::Top, Face::South].map(|face| look.picture(face));
            Some(Column { surface, depth: depth as u8, top, south })
        };
        Self {
            stamp: terrain.stamp_around_stack(stack_at(at)),
            columns: (0..).zip(terrain.surfaces(stack_at(at))).map(column).collect(),
        }
    }
}

fn patch_of(square: IVec2) -> IVec2 {
    square.div_euclid(IVec2::splat(SIDE))
}

fn stack_at(patch: IVec2) -> SectionAt {
    SectionAt { x: patch.x, y: 0, z: patch.y }
}
