//! The grid, through the crate's public face.

mod geometry;
mod paths;
mod projections;
mod terrains;
mod volumes;
mod walking;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use gullin_grid::{
    Block, Bounds, Cell, Extent, GridSpace, Lattice, Look, Palette, Projection, Terrain, Tile,
    Transition, Visual, Volume,
};

fn cell(column: i32, row: i32) -> Cell {
    Cell::new(column, row)
}

fn visual(image: u32) -> Option<Visual> {
    Some(Visual {
        image,
        size: DVec2::new(2.0, 3.0),
        offset: DVec2::new(0.0, 1.0),
        stretches: false,
    })
}

/// A look with east, south and top faces that all show one picture.
fn look(image: u32, weight: u32) -> Look {
    Look {
        name: None,
        weight,
        faces: [None, None, None, visual(image), visual(image), visual(image)],
        decoration: None,
    }
}

fn palette() -> Arc<Palette> {
    let block = Tile {
        extent: Extent::slab(1.0),
        occludes: true,
        supports: true,
        walkable: true,
        looks: vec![look(0, 1)],
        tags: Vec::new(),
        group: "land".to_owned(),
        transitions: Vec::new(),
    };
    let shore = Transition {
        to: "land".to_owned(),
        borders: std::array::from_fn(|at| visual(10 + at as u32)),
    };
    let post = Extent { min: DVec3::new(0.4, 0.0, 0.4), max: DVec3::new(0.6, 1.0, 0.6) };
    let mossy = Look { name: Some("mossy".to_owned()), ..look(3, 1) };
    let tiles = [
        ("earth", block.clone()),
        ("grass", block.clone()),
        ("clover", block.clone()),
        ("rock", Tile { looks: vec![look(1, 2), look(2, 0), mossy], ..block.clone() }),
        ("slab", Tile { extent: Extent::slab(0.5), ..block.clone() }),
        ("post", Tile { extent: post, ..block.clone() }),
        ("glass", Tile { occludes: false, ..block.clone() }),
        ("flower", Tile { occludes: false, supports: false, walkable: false, ..block.clone() }),
        (
            "water",
            Tile { walkable: false, group: "wet".to_owned(), transitions: vec![shore], ..block },
        ),
    ];
    let mut palette =
        Palette::new(BTreeMap::from(tiles.map(|(name, tile)| (name.to_owned(), tile))));
    let [surface, fill, clover] =
        ["grass", "earth", "clover"].map(|name| palette.id(name).unwrap());
    palette.add_terrain("meadow".to_owned(), Terrain { surface, fill, family: vec![clover] });
    Arc::new(palette)
}

fn volume(projection: Projection, blocks: &[([i32; 3], &str)]) -> Volume {
    let mut volume = Volume::new(Bounds::new(64, 64).unwrap(), projection, palette(), 0);
    for (block, name) in blocks {
        volume.set(Block::from(*block), volume.palette().id(name).map(Into::into)).unwrap();
    }
    volume
}

fn lattice(projection: Projection) -> Lattice {
    let space = GridSpace::of_map(projection, DVec2::new(2.0, 1.0)).unwrap();
    Lattice { space, level_step: DVec2::Y, depth_step: 0.01 }
}
