//! A voxel world's `generator`, as a scene writes it.

use std::sync::Arc;

use gullin_voxel::{Biome, Generator, Layered, Natural, Voxel};

use super::super::prelude::*;
use super::BlockName;
use crate::Problem;

/// The most biomes. Each column weighs them all.
const MOST_BIOMES: usize = 256;

/// What fills a voxel world before any edit. Each kind reads only its own fields.
#[fields]
pub(super) struct GeneratorSettings {
    /// `layered_terrain` makes low hills, `natural_terrain` makes seas, mountains, caves and woods,
    /// and `built` is all air.
    #[field(default = GeneratorKind::LayeredTerrain)]
    kind: GeneratorKind,
    /// Chooses the land.
    seed: u64,
    /// Layered: the level of the lowest surface.
    #[field(default = 3, min = -1_000_000, max = 1_000_000, must = "be within a million of 0")]
    base_height: i32,
    /// Layered: how far above that the highest surface is.
    #[field(default = 6, max = 4096)]
    height_variation: u32,
    /// Layered: the top block.
    #[field(default = "1".into())]
    surface_voxel: BlockName,
    /// Layered: the blocks just under the top one.
    #[field(default = "2".into())]
    subsurface_voxel: BlockName,
    /// Layered: how many of those there are.
    #[field(default = 3)]
    subsurface_depth: u32,
    /// Layered: all that is under them.
    #[field(default = "3".into())]
    deep_voxel: BlockName,
    /// Natural: the level of the highest water.
    #[field(min = -1_000_000, max = 1_000_000, must = "be within a million of 0")]
    sea_level: i32,
    /// Natural: roughly how far the mountains rise above the sea, in blocks.
    #[field(default = 40.0, min = 1, max = 1024)]
    relief: f32,
    /// Natural: roughly how wide a hill or a bay is, in blocks.
    #[field(default = 64.0, min = 8, max = 4096)]
    feature_size: f32,
    /// Natural: how far above the sea the ground turns to `cliff_voxel`.
    #[field(default = 22.0)]
    tree_line: f32,
    /// Natural: how far above the sea it turns to `snow_voxel`.
    #[field(default = 30.0)]
    snow_line: f32,
    /// Natural: whether there are caves.
    #[field(default = true)]
    caves: bool,
    /// Natural: whether there are rivers.
    #[field(default = true)]
    rivers: bool,
    /// Natural: all that is deep under the ground.
    #[field(default = "3".into())]
    stone_voxel: BlockName,
    /// Natural: the sea and the rivers, or null for none.
    water_voxel: Option<BlockName>,
    /// Natural: the shore, or null for none.
    beach_voxel: Option<BlockName>,
    /// Natural: the ground under the sea. With null, that is the biome's subsurface.
    sea_bed_voxel: Option<BlockName>,
    /// Natural: steep and high ground, or null for none.
    cliff_voxel: Option<BlockName>,
    /// Natural: the ground above the snow line, or null for none.
    snow_voxel: Option<BlockName>,
    /// Natural: the top of cold water, or null for none.
    ice_voxel: Option<BlockName>,
    /// Natural: the trunks of trees. With null, there are no trees.
    trunk_voxel: Option<BlockName>,
    /// Natural: the leaves of trees. With null, there are no trees.
    leaves_voxel: Option<BlockName>,
    /// Natural: the kinds of ground. Each column takes the one that is nearest to its climate.
    #[field(default = vec![BiomeSettings::default()])]
    biomes: Vec<BiomeSettings>,
}

#[choices]
enum GeneratorKind {
    LayeredTerrain,
    NaturalTerrain,
    Built,
}

/// One kind of ground in natural terrain.
#[fields]
struct BiomeSettings {
    /// A label, which changes nothing.
    name: Arc<str>,
    /// The temperature that suits it best. Below 0.35, its trees are conifers.
    #[field(default = 0.5, min = 0, max = 1)]
    temperature: f32,
    /// The moisture that suits it best.
    #[field(default = 0.5, min = 0, max = 1)]
    moisture: f32,
    /// The chance that a square of 6 by 6 columns has a tree.
    #[field(min = 0, max = 1)]
    trees: f32,
    /// How rough its lowland is.
    #[field(default = 1.0, min = 0, max = 4)]
    relief: f32,
    /// The height of the steps that its ground rises in, or 0 for none.
    #[field(min = 0, max = 64)]
    terraces: f32,
    /// The top block.
    #[field(default = "1".into())]
    surface_voxel: BlockName,
    /// The blocks just under the top one.
    #[field(default = "2".into())]
    subsurface_voxel: BlockName,
    /// How many of those there are.
    #[field(default = 3, max = 256)]
    subsurface_depth: u32,
}

impl GeneratorSettings {
    /// The rule that its `biomes` break, if any, with a path from the voxel world.
    pub(super) fn broken_rule(&self) -> Option<BrokenRule> {
        let holds = self.kind != GeneratorKind::NaturalTerrain
            || (1..=MOST_BIOMES).contains(&self.biomes.len());
        rule(holds, "generator.biomes", "have from 1 to 256 biomes")
    }

    /// A field of layered terrain that probably does not do what it was meant to, with a warning.
    pub(super) fn idle_field(&self) -> Option<(&'static str, Problem)> {
        if self.kind != GeneratorKind::LayeredTerrain {
            return None;
        }
        let features = [
            ("water_voxel", &self.water_voxel),
            ("beach_voxel", &self.beach_voxel),
            ("cliff_voxel", &self.cliff_voxel),
            ("snow_voxel", &self.snow_voxel),
            ("trunk_voxel", &self.trunk_voxel),
        ];
        if let Some((field, _)) = features.into_iter().find(|(_, block)| block.is_some()) {
            let problem = Problem::warning(format!("`{field}` does nothing in layered terrain"));
            return Some((field, problem.help("set `kind` to `natural_terrain`, or remove it")));
        }
        (i64::from(self.base_height) + i64::from(self.height_variation) < 0).then(|| {
            let problem =
                Problem::warning("all the ground is below level 0, so no column has a surface");
            ("base_height", problem.help("raise `base_height`, and move the entity down instead"))
        })
    }

    /// `find` is given each block that this kind uses, with the path of its field in the generator.
    pub(super) fn resolve(&self, find: &mut dyn FnMut(&[&str], &BlockName) -> Voxel) -> Generator {
        match self.kind {
            GeneratorKind::Built => Generator::Built,
            GeneratorKind::LayeredTerrain => Generator::Layered(Layered {
                seed: self.seed,
                base_height: self.base_height,
                height_variation: self.height_variation,
                surface: find(&["surface_voxel"], &self.surface_voxel),
                subsurface: find(&["subsurface_voxel"], &self.subsurface_voxel),
                deep: find(&["deep_voxel"], &self.deep_voxel),
                subsurface_depth: self.subsurface_depth,
            }),
            GeneratorKind::NaturalTerrain => Generator::Natural(self.natural(find)),
        }
    }

    fn natural(&self, find: &mut dyn FnMut(&[&str], &BlockName) -> Voxel) -> Natural {
        let stone = find(&["stone_voxel"], &self.stone_voxel);
        let biomes = self.biomes.iter().enumerate().map(|(position, biome)| {
            let mut find = |field, name| find(&["biomes", &position.to_string(), field], name);
            Biome {
                temperature: biome.temperature,
                moisture: biome.moisture,
                trees: biome.trees,
                relief: biome.relief,
                terraces: biome.terraces,
                surface: find("surface_voxel", &biome.surface_voxel),
                subsurface: find("subsurface_voxel", &biome.subsurface_voxel),
                subsurface_depth: biome.subsurface_depth,
            }
        });
        let biomes = biomes.collect();
        let mut feature = |field, name: &Option<BlockName>| {
            name.as_ref().map(|name| find(&[field], name)).filter(|voxel| !voxel.is_air())
        };
        Natural {
            seed: self.seed,
            sea_level: self.sea_level,
            relief: self.relief,
            feature_size: self.feature_size,
            tree_line: self.tree_line,
            snow_line: self.snow_line,
            caves: self.caves,
            rivers: self.rivers,
            stone,
            water: feature("water_voxel", &self.water_voxel),
            beach: feature("beach_voxel", &self.beach_voxel),
            sea_bed: feature("sea_bed_voxel", &self.sea_bed_voxel),
            cliff: feature("cliff_voxel", &self.cliff_voxel),
            snow: feature("snow_voxel", &self.snow_voxel),
            ice: feature("ice_voxel", &self.ice_voxel),
            trunk: feature("trunk_voxel", &self.trunk_voxel),
            leaves: feature("leaves_voxel", &self.leaves_voxel),
            biomes,
        }
    }
}
