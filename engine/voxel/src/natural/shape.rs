//! The height and the climate of a column.

use glam::Vec2;

use super::{Biome, Natural};
use crate::noise::{fractal, spread};

pub(super) struct Shape {
    /// Its X and Z.
    pub(super) point: Vec2,
    pub(super) ground: i32,
    pub(super) mountain: f32,
    pub(super) temperature: f32,
    /// A position in the generator's `biomes`.
    pub(super) biome: usize,
}

impl Shape {
    /// The largest step to one of these neighbours' grounds.
    pub(super) fn slope(&self, beside: [i32; 4]) -> u32 {
        beside.into_iter().map(|ground| ground.abs_diff(self.ground)).fold(0, u32::max)
    }
}

impl Natural {
    pub(super) fn shape(&self, x: i32, z: i32) -> Shape {
        let (point, size) = (Vec2::new(x as f32, z as f32), self.feature_size);
        let sea = self.sea_level as f32;
        let noise = |salt: u64, at, octaves, size| fractal(self.seed ^ salt, at, octaves, size);
        let wander =
            |salts: [u64; 2], size| Vec2::from(salts.map(|salt| noise(salt, point, 2, size) - 0.5));

        let warped = point + wander([0x11, 0x12], size) * (0.5 * size);
        let land = spread(noise(0x00, warped, 5, 2.0 * size), 2.2) * 2.0 - 0.9;
        let fold = 1.0 - (spread(noise(0x51, warped, 4, 0.75 * size), 1.8) * 2.0 - 1.0).abs();
        let uplift = share((spread(noise(0x77, warped, 2, 1.5 * size), 2.0) - 0.5) * 2.5);
        let mountain = fold * fold * fold * uplift * share((land + 0.15) * 4.0);
        let detail = noise(0x93, point, 3, 14.0) - 0.5;
        let height = |roughness: f32| {
            let lowland = if land > 0.0 { land * 0.3 * roughness } else { land * 0.45 };
            sea + self.relief * (lowland + mountain * 0.85) + detail * 6.0 * roughness
        };

        let chill = ((height(1.0) - sea) / self.relief).max(0.0) * 0.35;
        let temperature = share(spread(noise(0xB3, point, 3, 5.0 * size), 2.6) - chill);
        let climate = Vec2::new(temperature, spread(noise(0xA7, point, 3, 4.0 * size), 2.6));
        let biome = self.nearest_biome(climate + wander([0xC1, 0xC2], 5.0) * 0.25);

        let mut level = height(self.blend_biomes(climate, |biome| biome.relief));
        if level > sea {
            let smooth = level;
            level = self.blend_biomes(climate, |biome| match biome.terraces {
                0.0 => smooth,
                step => sea + ((smooth - sea) / step).floor() * step,
            });
        }
        if self.rivers && land > -0.05 {
            let off_course = (spread(noise(0x5A, warped, 3, 1.5 * size), 1.6) * 2.0 - 1.0).abs();
            level = self.cut_river(level, off_course);
        }
        Shape { point, ground: level.round() as i32, mountain, temperature, biome }
    }

    /// Lowers ground that is near a river's course, unless it is high above the sea.
    fn cut_river(&self, level: f32, off_course: f32) -> f32 {
        let (sea, nearness) = (self.sea_level as f32, 1.0 - off_course / 0.04);
        let weight = nearness * nearness * (3.0 - 2.0 * nearness);
        let bed = sea - 1.0 - 2.0 * weight;
        if off_course >= 0.04 || level <= bed {
            return level;
        }
        level + (bed - level) * weight * (1.0 - share((level - sea) / (0.5 * self.relief)))
    }

    /// The first wins a tie.
    fn nearest_biome(&self, climate: Vec2) -> usize {
        let distances = self.biomes.iter().map(|biome| biome.squared_distance_to(climate));
        distances.enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(index, _)| index)
    }

    /// The mean of a value over the biomes, weighted by how near each is to a climate.
    fn blend_biomes(&self, climate: Vec2, value: impl Fn(&Biome) -> f32) -> f32 {
        let weight = |biome: &Biome| libm::expf(-biome.squared_distance_to(climate) / 0.015);
        let total: f32 = self.biomes.iter().map(weight).sum();
        if total < f32::MIN_POSITIVE {
            return value(&self.biomes[self.nearest_biome(climate)]);
        }
        self.biomes.iter().map(|biome| weight(biome) / total * value(biome)).sum()
    }
}

impl Biome {
    fn squared_distance_to(&self, climate: Vec2) -> f32 {
        Vec2::new(self.temperature, self.moisture).distance_squared(climate)
    }
}

fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}
