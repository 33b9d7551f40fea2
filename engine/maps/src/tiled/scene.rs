//! What an import writes.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, IVec2};
use gullin_grid::{DrawOrder, ProjectionSpec, Y_DOWN};
use gullin_world::components::{MapLayer, MapTile};
use gullin_world::{FORMAT_VERSION, Problem, Transform};
use serde::Serialize;

use super::geometry::whole_pixel;

#[derive(Serialize)]
pub(super) struct Scene {
    format_version: u64,
    entities: Vec<Entity>,
}

#[derive(Serialize)]
pub(super) struct Sheet<'a> {
    pub(super) format_version: u32,
    pub(super) sprites: BTreeMap<&'a str, [f64; 4]>,
}

#[derive(Serialize)]
pub(super) struct Entity {
    pub(super) id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) name: String,
    pub(super) disabled: bool,
    pub(super) transform_3d: Transform,
    pub(super) components: Components,
}

#[derive(Default, Serialize)]
pub(super) struct Components {
    #[serde(rename = "sindri.camera", skip_serializing_if = "Option::is_none")]
    pub(super) camera: Option<Camera>,
    #[serde(rename = "sindri.environment", skip_serializing_if = "Option::is_none")]
    pub(super) environment: Option<Environment>,
    #[serde(rename = "gullin.projected_map", skip_serializing_if = "Option::is_none")]
    pub(super) projected_map: Option<ProjectedMap>,
    #[serde(rename = "gullin.map_placement", skip_serializing_if = "Option::is_none")]
    pub(super) placement: Option<Placement>,
    #[serde(rename = "sindri.sprite", skip_serializing_if = "Option::is_none")]
    pub(super) sprite: Option<Sprite>,
    #[serde(rename = "sindri.animation.sprite", skip_serializing_if = "Option::is_none")]
    pub(super) animation: Option<Animation>,
    #[serde(rename = "sindri.tags", skip_serializing_if = "Tags::is_empty")]
    pub(super) tags: Tags,
}

#[derive(Serialize)]
pub(super) struct Camera {
    pub(super) projection: &'static str,
    pub(super) vertical_size: i32,
    pub(super) near: f64,
    pub(super) far: f64,
}

#[derive(Serialize)]
pub(super) struct Environment {
    background: [f32; 4],
}

#[derive(Serialize)]
pub(super) struct ProjectedMap {
    pub(super) projection: ProjectionSpec,
    pub(super) columns: u32,
    pub(super) rows: u32,
    pub(super) tile_size: IVec2,
    pub(super) order: DrawOrder,
    pub(super) tiles: Vec<MapTile>,
    pub(super) foot_y: Vec<i16>,
    pub(super) layers: Vec<MapLayer>,
}

#[derive(Serialize)]
pub(super) struct Placement {
    pub(super) map: &'static str,
    pub(super) z: f32,
}

#[derive(Serialize)]
pub(super) struct Sprite {
    texture: String,
    size: DVec2,
    offset: DVec2,
    tint: [f32; 4],
}

#[derive(Serialize)]
pub(super) struct Animation {
    pub(super) clips: BTreeMap<&'static str, Clip>,
    pub(super) playing: &'static str,
}

#[derive(Serialize)]
pub(super) struct Clip {
    pub(super) frames: Vec<String>,
    pub(super) seconds_per_frame: f64,
    pub(super) looping: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Tags {
    tags: Vec<String>,
}

impl Scene {
    pub(super) fn of(entities: Vec<Entity>) -> Self {
        Self { format_version: FORMAT_VERSION, entities }
    }
}

impl Entity {
    pub(super) fn new(id: &str, pixel: DVec2, z: f32, components: Components) -> Self {
        let transform_3d = Transform {
            position: (pixel * Y_DOWN + 0.0).as_vec2().extend(z),
            ..Transform::IDENTITY
        };
        Self { id: id.to_owned(), name: String::new(), disabled: false, transform_3d, components }
    }
}

impl Environment {
    pub(super) fn of(colour: tiled::Color) -> Self {
        let linear = |byte: u8| match f32::from(byte) / 255.0 {
            dark @ ..=0.040_45 => dark / 12.92,
            level => libm::powf((level + 0.055) / 1.055, 2.4),
        };
        Self { background: [linear(colour.red), linear(colour.green), linear(colour.blue), 1.0] }
    }
}

impl Sprite {
    /// Moves the sprite's art onto whole pixels. `entity` is the position of its entity, which
    /// stays exact.
    pub(super) fn snap(&mut self, entity: DVec2) {
        let corner = entity + self.offset * Y_DOWN - self.size / 2.0;
        self.offset += (whole_pixel(corner) - corner) * Y_DOWN;
    }

    /// `middle` is in pixels right of and below its entity.
    pub(super) fn new(texture: String, size: DVec2, middle: DVec2, opacity: f32) -> Self {
        Self { texture, size, offset: middle * Y_DOWN + 0.0, tint: [1.0, 1.0, 1.0, opacity] }
    }
}

impl Tags {
    fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }
}

impl From<Vec<String>> for Tags {
    fn from(mut tags: Vec<String>) -> Self {
        let mut seen = BTreeSet::new();
        tags.retain(|tag| seen.insert(tag.clone()));
        Self { tags }
    }
}

pub(super) fn to_json(value: &impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(value).map_err(|error| Problem::invalid(error.to_string()))
}
