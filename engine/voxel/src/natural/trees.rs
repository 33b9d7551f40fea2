//! Where trees stand, and which cells they fill.

use glam::IVec3;

use super::{Cover, Natural};
use crate::{SIDE, Voxel, noise};

/// Each square of this many columns across holds at most one tree.
const PLOT: i32 = 6;

/// How far leaves reach from their trunk.
const CROWN: i32 = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    /// The highest cell of its trunk.
    top: IVec3,
    height: i32,
    is_conifer: bool,
}

impl Tree {
    fn has_trunk_in(&self, cell: IVec3) -> bool {
        let offset = cell - self.top;
        offset.x == 0 && offset.z == 0 && (1 - self.height..=0).contains(&offset.y)
    }

    fn has_leaves_in(&self, cell: IVec3) -> bool {
        let offset = cell - self.top;
        let (farther, both) = (offset.x.abs().max(offset.z.abs()), offset.x.abs() + offset.z.abs());
        match (self.is_conifer, offset.y) {
            (false, -2 | -1) | (true, -3) => farther <= 2 && both <= 3,
            (false, 0) | (true, -1) => farther <= 1,
            (false, 1) | (true, -2 | 0) => both <= 1,
            (true, 1) => both == 0,
            _ => false,
        }
    }
}

impl Natural {
    /// The trees that may reach into the patch whose first column is at this X and Z.
    pub(super) fn trees_near(&self, first_x: i32, first_z: i32) -> Vec<Tree> {
        if self.trunk.is_none() || self.leaves.is_none() {
            return Vec::new();
        }
        let plots = |first: i32| {
            (first - CROWN).div_euclid(PLOT)..=(first + SIDE - 1 + CROWN).div_euclid(PLOT)
        };
        plots(first_z)
            .flat_map(|j| plots(first_x).filter_map(move |i| self.tree_in(i, j)))
            .collect()
    }

    pub(super) fn part_of_tree(&self, trees: &[Tree], cell: IVec3) -> Option<Voxel> {
        if trees.iter().any(|tree| tree.has_trunk_in(cell)) {
            return self.trunk;
        }
        self.leaves.filter(|_| trees.iter().any(|tree| tree.has_leaves_in(cell)))
    }

    fn tree_in(&self, i: i32, j: i32) -> Option<Tree> {
        let roll = |salt: u64| noise::lattice(self.seed ^ salt, i.into(), 0, j.into());
        let x = PLOT * i + 1 + (4.0 * roll(0xF1)) as i32;
        let z = PLOT * j + 1 + (4.0 * roll(0xF2)) as i32;
        let shape = self.shape(x, z);
        let biome = &self.biomes[shape.biome];
        if roll(0xF3) >= biome.trees {
            return None;
        }
        let beside = [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)];
        let slope = shape.slope(beside.map(|(x, z)| self.shape(x, z).ground));
        let is_conifer = biome.temperature < 0.35;
        let height = 4 + (3.0 * roll(0xF4)) as i32 + i32::from(is_conifer);
        let can_grow = slope <= 1 && matches!(self.cover(&shape, slope), Cover::Biome);
        can_grow.then_some(Tree {
            top: IVec3::new(x, shape.ground + height, z),
            height,
            is_conifer,
        })
    }
}
