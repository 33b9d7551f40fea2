//! Turning a Tiled map into a scene, an atlas and a sheet.

mod atlas;
mod cells;
mod chunks;
mod formats;
mod geometry;
mod json;
mod layers;
mod objects;
mod scene;
mod spellings;
mod tags;
mod xml;

use std::path::{Path, PathBuf};

use glam::{DVec2, IVec2};
use gullin_disk as disk;
use gullin_grid::Bounds;
use gullin_world::components::MapLayer;
use gullin_world::{Problem, SceneDocument, SourceFile, UniqueNames};
use image::RgbaImage;

use atlas::Atlas;
use geometry::Geometry;
use layers::{Inherited, Slots};
use scene::{Camera, Components, Entity, Environment, ProjectedMap, Scene};

const MAP_ID: &str = "map";
/// The most cells over all of a map's layers.
const MOST_CELLS: u64 = 1 << 24;
/// The most text in the tags of all objects. Each object copies those of its layer and its tile.
const MOST_TAG_BYTES: usize = 16 << 20;

/// The files that are made from a Tiled map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Import {
    /// The text of the scene.
    pub scene: String,
    /// An image of every tile that the map uses.
    pub atlas: RgbaImage,
    /// The text of its sheet.
    pub sheet: String,
    /// The size of frame that shows all of it, at one texel to a pixel.
    pub size: [u32; 2],
    /// The images that it was made from.
    pub images: Vec<PathBuf>,
    /// What was left out.
    pub warnings: Vec<Problem>,
}

struct Importer {
    geometry: Geometry,
    atlas: Atlas,
    slots: Slots,
    layers: Vec<MapLayer>,
    layer_names: UniqueNames,
    entities: Vec<Entity>,
    entity_ids: UniqueNames,
    /// The length of every tag that an entity has been given so far.
    tag_bytes: usize,
    /// A Z above everything that has been imported so far. Each layer of objects takes one unit.
    z: f32,
    /// How far layers are moved: up and left, and then down and right.
    margins: [DVec2; 2],
    warnings: Vec<Problem>,
}

/// Reads a map in XML or JSON, and whatever it names. `name` is the asset id that its atlas will have.
pub fn import_tiled(path: &Path, name: &str) -> Result<Import, Problem> {
    let place =
        |problem: Problem| problem.or_at(|| SourceFile::new(disk::display(path), "").whole());
    let mut import = convert(path, name).map_err(place)?;
    import.warnings = import.warnings.into_iter().map(place).collect();
    Ok(import)
}

fn convert(path: &Path, name: &str) -> Result<Import, Problem> {
    let (map, is_infinite) = xml::load(path)?;
    let mut importer = Importer {
        geometry: Geometry::of(&map, is_infinite)?,
        atlas: Atlas::new(name),
        slots: Slots::default(),
        layers: Vec::new(),
        layer_names: UniqueNames::new('_'),
        entities: Vec::new(),
        entity_ids: UniqueNames::new('_'),
        tag_bytes: 0,
        z: 0.0,
        margins: [DVec2::ZERO; 2],
        warnings: Vec::new(),
    };
    map.layers().try_for_each(|layer| importer.layer(layer, &Inherited::default()))?;
    let Importer { geometry, atlas, slots, layers, entities, z, margins, warnings, .. } = importer;

    let frame = geometry.frame();
    let (start, end) =
        (frame.start.as_dvec2() - margins[0].ceil(), frame.end.as_dvec2() + margins[1].ceil());
    let (size, cells): (IVec2, Bounds) = ((end - start).as_ivec2(), geometry.cells);
    let camera = Camera {
        projection: "orthographic",
        vertical_size: size.y,
        near: -f64::from(z) - 16.0,
        far: 16.0,
    };
    let projected_map = ProjectedMap {
        projection: geometry.projection,
        columns: cells.columns(),
        rows: cells.rows(),
        tile_size: geometry.projection.stride(),
        order: geometry.order,
        tiles: slots.tiles,
        foot_y: slots.foot_y,
        layers,
    };
    let environment = map.background_color.map(Environment::of);
    let first = [
        Entity::new(
            "camera",
            start.midpoint(end),
            0.0,
            Components { camera: Some(camera), environment, ..Components::default() },
        ),
        Entity::new(
            MAP_ID,
            DVec2::ZERO,
            0.0,
            Components {
                projected_map: Some(projected_map),
                tags: tags::Source::new(&map.user_type, &map.properties).tags().into(),
                ..Components::default()
            },
        ),
    ];
    let text = scene::to_json(&Scene::of(first.into_iter().chain(entities).collect()))?;
    let scene = SceneDocument::parse(SourceFile::new(disk::display(path), text))?.to_canonical();
    let images = atlas.files();
    let (atlas, sheet) = atlas.pack()?;
    Ok(Import { scene, atlas, sheet, images, size: size.as_uvec2().into(), warnings })
}

fn unsupported(feature: impl std::fmt::Display, help: &str) -> Problem {
    Problem::invalid(format!("Gullin cannot import {feature}")).help(help)
}
