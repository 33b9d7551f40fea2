//! Tests of generators, edits, faces and rays.

mod edits;
mod faces;
mod generators;
mod rays;

use std::sync::Arc;

use glam::DVec2;
use gullin_grid::{Extent, Look, Palette, Tile, Visual};
use gullin_voxel::{Biome, BlockSet, Generator, Layered, Natural, Terrain, Voxel};

const CUBES: &str = "clay dirt earth grass gravel ice log moss mud rock sand snow stone";

/// Every block shows picture 0, and grass shows picture 9 when it is covered.
fn blocks() -> Arc<BlockSet> {
    let visual = Visual { image: 0, size: DVec2::ONE, offset: DVec2::ZERO, stretches: false };
    let cube = Tile::cube(Look { faces: [Some(visual); 6], ..Look::default() });
    let see_through = Tile { occludes: false, ..cube.clone() };
    let others = [
        ("leaves", see_through.clone()),
        ("water", Tile { walkable: false, tags: vec!["liquid".into()], ..see_through.clone() }),
        ("flower", Tile { walkable: false, supports: false, ..see_through }),
        ("slab", Tile { extent: Extent::slab(0.5), ..cube.clone() }),
    ];
    let tiles = CUBES.split(' ').map(|name| (name, cube.clone())).chain(others);
    let palette = Palette::new(tiles.map(|(name, tile)| (name.to_owned(), tile)).collect());
    Arc::new(BlockSet::new(Arc::new(palette), |name, kind| {
        kind.covered = [Some(9).filter(|_| name == "grass"); 6];
    }))
}

fn voxel(name: &str) -> Voxel {
    blocks().voxel(name).unwrap()
}

fn built(cells: &[([i32; 3], &str)]) -> Terrain {
    let mut terrain = Terrain::new(Generator::Built, blocks());
    for &(cell, name) in cells {
        terrain.set(cell.into(), voxel(name));
    }
    terrain
}

fn layered(seed: u64, height_variation: u32) -> Terrain {
    let [surface, subsurface, deep] = ["grass", "dirt", "stone"].map(voxel);
    let settings = Layered {
        seed,
        base_height: 3,
        height_variation,
        surface,
        subsurface,
        deep,
        subsurface_depth: 3,
    };
    Terrain::new(Generator::Layered(settings), blocks())
}

/// A land that has every feature within a few hundred blocks of its origin.
fn natural() -> Terrain {
    let biome =
        |[temperature, moisture, trees, relief, terraces]: [f32; 5], top, under, depth| Biome {
            temperature,
            moisture,
            trees,
            relief,
            terraces,
            surface: voxel(top),
            subsurface: voxel(under),
            subsurface_depth: depth,
        };
    let settings = Natural {
        seed: 11,
        sea_level: 2,
        relief: 40.0,
        feature_size: 32.0,
        tree_line: 12.0,
        snow_line: 17.0,
        caves: true,
        rivers: true,
        stone: voxel("stone"),
        water: Some(voxel("water")),
        beach: Some(voxel("sand")),
        sea_bed: Some(voxel("gravel")),
        cliff: Some(voxel("rock")),
        snow: Some(voxel("snow")),
        ice: Some(voxel("ice")),
        trunk: Some(voxel("log")),
        leaves: Some(voxel("leaves")),
        biomes: vec![
            biome([0.6, 0.6, 0.7, 1.0, 0.0], "grass", "dirt", 3),
            biome([0.2, 0.4, 0.9, 1.5, 0.0], "moss", "earth", 1),
            biome([0.9, 0.1, 0.0, 2.0, 3.0], "clay", "mud", 2),
        ],
    };
    Terrain::new(Generator::Natural(settings), blocks())
}
