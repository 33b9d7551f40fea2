//! Low hills in three layers.

use crate::Voxel;
use crate::generator::Column;
use crate::noise::mix_bits;

/// Heights are chosen this many cells apart, and blended between.
const SPACING: i32 = 8;

/// Low hills in three layers, worked out in whole numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Layered {
    /// Chooses the hills.
    pub seed: u64,
    /// The level of the lowest surface.
    pub base_height: i32,
    /// How far above that the highest is.
    pub height_variation: u32,
    /// The top block.
    pub surface: Voxel,
    /// The blocks just under it.
    pub subsurface: Voxel,
    /// All that is under those.
    pub deep: Voxel,
    /// How many of the subsurface there are.
    pub subsurface_depth: u32,
}

impl Layered {
    pub(crate) fn column(&self, x: i32, z: i32) -> Column {
        let (i, j) = (x.div_euclid(SPACING), z.div_euclid(SPACING));
        let blend = |from: i32, to: i32, coordinate: i32| {
            let offset = coordinate.rem_euclid(SPACING);
            (from * (SPACING - offset) + to * offset).div_euclid(SPACING)
        };
        let row = |j| blend(self.rise(i, j), self.rise(i + 1, j), x);
        Column {
            ground: self.base_height + blend(row(j), row(j + 1), z),
            top: self.surface,
            under: self.subsurface,
            depth: self.subsurface_depth,
            ..Column::default()
        }
    }

    fn rise(&self, i: i32, j: i32) -> i32 {
        let [i, j] = [i, j].map(|index| u64::from(index.cast_unsigned()));
        let hash = mix_bits(self.seed ^ (i * 0x9E37_79B1) ^ (j * 0x85EB_CA77));
        (hash % (u64::from(self.height_variation) + 1)) as i32
    }
}
