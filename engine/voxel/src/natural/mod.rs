//! Seas, rivers, mountains, caves and woods. Stored scenes depend on every constant here, and on the
//! order of the arithmetic.

mod shape;
mod trees;

use std::ops::RangeInclusive;

use glam::{IVec3, Vec2, Vec3};

use crate::generator::{Column, Patch};
use crate::{SIDE, Voxel, noise};
use shape::Shape;
pub(crate) use trees::Tree;

/// Nothing grows farther above the ground than this.
const TALLEST_TREE: i32 = 14;

/// A column's surface is looked for this far below its ground, or below the sea.
const DEEPEST_SURFACE: i32 = 32;

/// Seas, rivers, mountains, caves and woods. A block that is `None` leaves its feature out.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the field of the same name in `sindri.voxel_world`")]
pub struct Natural {
    pub seed: u64,
    pub sea_level: i32,
    pub relief: f32,
    pub feature_size: f32,
    pub tree_line: f32,
    pub snow_line: f32,
    pub caves: bool,
    pub rivers: bool,
    pub stone: Voxel,
    pub water: Option<Voxel>,
    pub beach: Option<Voxel>,
    pub sea_bed: Option<Voxel>,
    pub cliff: Option<Voxel>,
    pub snow: Option<Voxel>,
    pub ice: Option<Voxel>,
    pub trunk: Option<Voxel>,
    pub leaves: Option<Voxel>,
    /// There must be at least one.
    pub biomes: Vec<Biome>,
}

/// The ground where the climate is nearest to one temperature and moisture.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the field of the same name in `sindri.voxel_world`")]
pub struct Biome {
    pub temperature: f32,
    pub moisture: f32,
    pub trees: f32,
    pub relief: f32,
    pub terraces: f32,
    pub surface: Voxel,
    pub subsurface: Voxel,
    pub subsurface_depth: u32,
}

/// What lies on top of a column.
enum Cover {
    SeaBed,
    Beach(Voxel),
    Snow(Voxel),
    Cliff(Voxel),
    Biome,
}

impl Natural {
    /// The patch whose first column is at this X and Z.
    pub(crate) fn patch(&self, first_x: i32, first_z: i32) -> Patch {
        // A slope needs the columns one step outside the patch.
        const WIDTH: usize = SIDE as usize + 2;
        let shapes: Vec<_> = (first_z - 1..=first_z + SIDE)
            .flat_map(|z| (first_x - 1..=first_x + SIDE).map(move |x| self.shape(x, z)))
            .collect();
        let inner = (1..WIDTH - 1).flat_map(|row| (1..WIDTH - 1).map(move |at| row * WIDTH + at));
        let column = |index: usize| {
            let beside = [index - 1, index + 1, index - WIDTH, index + WIDTH];
            self.column(&shapes[index], shapes[index].slope(beside.map(|at| shapes[at].ground)))
        };
        Patch { columns: inner.map(column).collect(), trees: self.trees_near(first_x, first_z) }
    }

    pub(crate) fn surface_levels(&self, column: &Column) -> RangeInclusive<i32> {
        let lowest = column.ground.min(self.sea_level) - DEEPEST_SURFACE;
        lowest..=(column.ground + TALLEST_TREE).max(self.sea_level)
    }

    pub(crate) fn voxel(&self, column: &Column, trees: &[Tree], cell: IVec3) -> Voxel {
        let above_ground = cell.y - column.ground;
        if self.is_solid(column, cell) {
            if self.is_in_cave(column, cell) {
                Voxel::AIR
            } else if above_ground > 0 {
                self.cliff.unwrap_or(self.stone)
            } else {
                column.layer_at(cell.y, self.stone)
            }
        } else if let Some(water) = self.water.filter(|_| cell.y <= self.sea_level) {
            self.ice.filter(|_| cell.y == self.sea_level && column.is_frozen).unwrap_or(water)
        } else if cell.y > self.sea_level && (1..=TALLEST_TREE).contains(&above_ground) {
            self.part_of_tree(trees, cell).unwrap_or(Voxel::AIR)
        } else {
            Voxel::AIR
        }
    }

    fn column(&self, shape: &Shape, slope: u32) -> Column {
        let biome = &self.biomes[shape.biome];
        let (top, under, depth) = match self.cover(shape, slope) {
            Cover::SeaBed => {
                let bed = self.sea_bed.unwrap_or(biome.subsurface);
                (bed, bed, 2)
            }
            Cover::Beach(block) | Cover::Cliff(block) => (block, block, 3),
            Cover::Snow(snow) => (snow, self.cliff.unwrap_or(self.stone), 2),
            Cover::Biome => (biome.surface, biome.subsurface, biome.subsurface_depth),
        };
        let Shape { ground, mountain, temperature, .. } = *shape;
        Column { ground, top, under, depth, mountain, is_frozen: temperature < 0.18 }
    }

    fn cover(&self, shape: &Shape, slope: u32) -> Cover {
        // Within `band` of a line, noise decides which side a column is on.
        let is_past = |salt: u64, above_sea: f32, band: f32| {
            let line = self.sea_level as f32 + above_sea;
            let share = (shape.ground as f32 - line) / (2.0 * band) + 0.5;
            share >= 1.0 || share > 0.0 && noise::flat(self.seed ^ salt, shape.point / 2.6) < share
        };
        let is_bare = || slope >= 3 || is_past(0xD3, self.tree_line - 0.5, 2.0);
        if shape.ground < self.sea_level {
            Cover::SeaBed
        } else if let Some(beach) = self.beach.filter(|_| !is_past(0xD1, 1.5, 1.0)) {
            Cover::Beach(beach)
        } else if let Some(snow) = self.snow.filter(|_| is_past(0xD2, self.snow_line - 0.5, 2.0)) {
            Cover::Snow(snow)
        } else if let Some(cliff) = self.cliff.filter(|_| is_bare()) {
            Cover::Cliff(cliff)
        } else {
            Cover::Biome
        }
    }

    /// Near the ground of a mountain, noise makes overhangs and hollows.
    fn is_solid(&self, column: &Column, cell: IVec3) -> bool {
        let above_ground = (cell.y - column.ground) as f32;
        let reach = if column.mountain > 0.2 { 8.0 * column.mountain } else { 0.0 };
        if above_ground.abs() >= reach {
            return above_ground <= 0.0;
        }
        -above_ground / reach + (self.noise_at(0xD0, cell, Vec2::new(14.0, 7.0)) - 0.5) * 1.6 > 0.0
    }

    fn is_in_cave(&self, column: &Column, cell: IVec3) -> bool {
        let roof = if column.ground < self.sea_level + 2 {
            8
        } else if column.mountain > 0.3 {
            1
        } else {
            4
        };
        if !self.caves || column.ground - cell.y < roof {
            return false;
        }
        let off_middle = |salt| (self.noise_at(salt, cell, Vec2::new(22.0, 14.0)) - 0.5).abs();
        let is_in_tunnel = off_middle(0xCA) < 0.045 && off_middle(0xCB) < 0.07;
        is_in_tunnel
            || cell.y < self.sea_level - 12
                && self.noise_at(0xCC, cell, Vec2::new(40.0, 22.0)) > 0.74
    }

    /// `size` is the width and the height of the noise's features.
    fn noise_at(&self, salt: u64, cell: IVec3, size: Vec2) -> f32 {
        noise::solid(self.seed ^ salt, cell.as_vec3() / Vec3::new(size.x, size.y, size.x))
    }
}
