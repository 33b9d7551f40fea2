//! What each square of a map shows in one frame: its block or the flood, and in what grey.

use glam::{IVec2, IVec3};
use gullin_grid::Face;
use gullin_voxel::Voxel;
use gullin_world::components::VoxelWorld;

use super::columns::{Column, DEEPEST_SHADED, KeptColumns};
use super::range::Range;

/// How much darker each block of depth makes a square.
const SHADE_A_BLOCK: f64 = 0.07;

/// A square as it is shown. In a flooded one, the flood has taken the place of the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    pub(super) voxel: Voxel,
    /// The Y of its column's surface block, flooded or not.
    pub(super) level: i32,
    pub(super) height: f64,
    pub(super) is_walkable: bool,
    /// The numbers of its pictures. A flood has no side.
    pub(super) top: Option<u32>,
    pub(super) south: Option<u32>,
    /// The grey that multiplies it, in linear light.
    pub(super) tint: f32,
    /// How many blocks deep it is, if `map_water` draws it.
    pub(super) water_depth: Option<f32>,
}

/// The squares to draw, and their neighbours. A hole is `None`.
#[derive(Debug, Default)]
pub(super) struct Squares {
    pub(super) drawn: Range,
    /// One square more on each side, row by row.
    all: Vec<Option<Square>>,
}

/// What turns a column into a square.
struct Shading<'a> {
    base_level: f64,
    /// The flood's level, its block and the picture of that.
    flood: Option<(f64, Voxel, Option<u32>)>,
    water: &'a [Voxel],
}

impl Squares {
    pub(super) fn fill(&mut self, drawn: Range, voxels: &VoxelWorld, columns: &mut KeptColumns) {
        // A neighbour's tint depends on the column to its north-west.
        columns.update(drawn.grown(2), voxels);
        let (Range { first, last }, shading) = (drawn.grown(1), Shading::of(voxels));
        self.drawn = drawn;
        self.all.clear();
        for row in first.y..=last.y {
            let own = columns.row(row, [first.x, last.x]);
            let north_west = columns.row(row - 1, [first.x - 1, last.x - 1]);
            self.all.extend(own.zip(north_west).map(|(column, north_west)| {
                Some(shading.square(column.as_ref()?, north_west.as_ref()))
            }));
        }
    }

    /// A square that is drawn, or one that touches such a square.
    #[inline]
    pub(super) fn get(&self, at: IVec2) -> Option<&Square> {
        self.all[self.drawn.grown(1).index_of(at)].as_ref()
    }

    /// The squares to draw, row by row.
    pub(super) fn iter(&self) -> impl Iterator<Item = (IVec2, &Square)> {
        self.drawn.iter().filter_map(|at| Some((at, self.get(at)?)))
    }
}

impl Square {
    pub(super) fn is_water(&self) -> bool {
        self.water_depth.is_some()
    }
}

impl<'a> Shading<'a> {
    fn of(voxels: &'a VoxelWorld) -> Self {
        let terrain = voxels.terrain();
        let flood = voxels.flood().map(|(level, voxel)| {
            let look = terrain.blocks().look(voxel, IVec3::ZERO, voxels.variant_seed);
            (level.into(), voxel, look.and_then(|look| look.picture(Face::Top)))
        });
        let water = voxels.water().map_or(&[][..], |(_, blocks)| blocks);
        Self { base_level: terrain.generator().base_level().into(), flood, water }
    }

    fn square(&self, column: &Column, north_west: Option<&Column>) -> Square {
        let Column { surface, depth, top, south } = *column;
        let water_depth = self.water.contains(&surface.voxel).then_some(f32::from(depth) + 1.0);
        if let Some((level, voxel, top)) = self.flood.filter(|flood| surface.height < flood.0) {
            let above_ground = level - surface.height;
            let depth = above_ground as f32 + water_depth.unwrap_or(0.0);
            return Square {
                voxel,
                level: surface.level,
                height: level,
                is_walkable: false,
                top,
                south: None,
                tint: (1.0 - SHADE_A_BLOCK * above_ground).max(0.35) as f32,
                water_depth: self.water.contains(&voxel).then_some(depth),
            };
        }
        let rise = north_west.map_or(0.0, |other| surface.height - other.surface.height);
        let slope = (0.09 * rise).clamp(-0.28, 0.28);
        let altitude = (0.006 * (f64::from(surface.level) - self.base_level)).clamp(-0.18, 0.18);
        let shade = SHADE_A_BLOCK * f64::from(depth.min(DEEPEST_SHADED));
        Square {
            voxel: surface.voxel,
            level: surface.level,
            height: surface.height,
            is_walkable: surface.walkable,
            top,
            south,
            tint: (1.0 + slope + altitude - shade).max(0.2) as f32,
            water_depth,
        }
    }
}
