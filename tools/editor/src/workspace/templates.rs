//! The entities that the Create menu offers, and the values that a new component starts with.

use gullin_world::components::ComponentType;
use gullin_world::fields::AssetKind;
use gullin_world::{FileKind, Problem};
use serde_json::{Value, json};

use super::{Tool, Workspace};
use crate::form::{ValueKind, choices, floats};
use crate::panels::Panel;

const CHECKERBOARD: &str = "procedural:checkerboard";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Template {
    pub(crate) name: &'static str,
    id: &'static str,
    components: &'static [&'static str],
}

impl Template {
    /// In groups, as the menu lists them.
    pub(crate) const ALL: [&[Self]; 5] = [
        &[
            Self::new("Empty", "entity", &[]),
            Self::new("Camera", "camera", &["sindri.camera"]),
            Self::new("Environment", "environment", &["sindri.environment"]),
        ],
        &[
            Self::new("Sprite", "sprite", &["sindri.sprite"]),
            Self::new("Shape", "shape", &["sindri.shape"]),
            Self::new("Text", "text", &["sindri.text"]),
            Self::new("Light 2D", "light", &["sindri.light2d"]),
            Self::new("Particles", "particles", &["sindri.particles"]),
        ],
        &[
            Self::new("Tilemap", "map", &["sindri.tilemap"]),
            Self::ISOMETRIC,
            Self::new("Orthogonal grid", "ground", &["sindri.tile_grid", "sindri.tile_volume"]),
            Self::new("Voxel world", "land", &["sindri.voxel_world"]),
        ],
        &[Self::new("Cube", "cube", &["sindri.mesh", "sindri.material"]), Self::SUN],
        &[
            Self::new("UI text", "label", &["sindri.ui.text"]),
            Self::new("UI image", "image", &["sindri.ui.image"]),
            Self::new("UI button", "button", &["sindri.ui.shape", "sindri.ui.button"]),
        ],
    ];
    const ISOMETRIC: Self =
        Self::new("Isometric grid", "ground", &["sindri.tile_grid", "sindri.tile_volume"]);
    const SUN: Self = Self::new("Sun", "sun", &["sindri.light"]);

    const fn new(
        name: &'static str,
        id: &'static str,
        components: &'static [&'static str],
    ) -> Self {
        Self { name, id, components }
    }
}

/// What a component starts with when it is added: something that shows, where its defaults would not,
/// and the project's first suitable file for each one that it needs.
pub(crate) fn starter(kind: &ComponentType, workspace: &Workspace) -> Value {
    let project = &workspace.project;
    let mut payload = match kind.key {
        "sindri.camera" => {
            json!({ "projection": "orthographic", "vertical_size": 9, "vertical_fov_degrees": 48.5, "near": 0.1, "far": 100 })
        }
        "gullin.pixel_snap" => json!({ "texels_per_unit": 16 }),
        "sindri.sprite" | "sindri.sprite_mask" | "sindri.ui.image" | "sindri.effect.burst" => {
            json!({ "texture": CHECKERBOARD })
        }
        "sindri.particles" => json!({ "texture": CHECKERBOARD }),
        "sindri.mesh" => json!({ "primitive": "cube", "texture": CHECKERBOARD }),
        "sindri.shape" => json!({ "fill": [1, 1, 1, 1] }),
        "sindri.ui.shape" => json!({ "fill": [0.05, 0.15, 0.4, 1] }),
        "sindri.text" => json!({ "text": "Text", "font_size": 0.5, "line_height": 0.6 }),
        "sindri.ui.text" => json!({ "text": "Text" }),
        "sindri.tile_grid" => json!({ "columns": 10, "rows": 10, "depth_step": 0.01 }),
        "sindri.voxel_world" => {
            let generator = json!({ "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "stone" });
            json!({ "blocks": "builtin:blocks", "generator": generator })
        }
        "sindri.tilemap" => {
            let has_sheet = |id: &&_| project.sheet_of(id).is_some();
            let image = project
                .files
                .iter()
                .filter(|id| id.kind().is_some_and(FileKind::is_texture))
                .find(has_sheet);
            let texture = image.map_or(CHECKERBOARD, |id| id.as_str());
            json!({ "texture": texture, "palette": [], "columns": 16, "rows": 9, "tiles": vec![Value::Null; 16 * 9] })
        }
        "sindri.physics2d.collider" => {
            json!({ "shape": { "shape": "box", "half_extents": [0.5, 0.5] } })
        }
        "sindri.physics3d.collider" => {
            json!({ "pieces": [{ "shape": { "shape": "box", "half_extents": [0.5, 0.5, 0.5] } }] })
        }
        "sindri.sequence" => json!({ "sequences": { "main": { "duration": 2 } } }),
        _ => json!({}),
    };
    for field in kind.fields().iter().filter(|field| field.is_required) {
        let kind = ValueKind::of_field(field);
        let first = match &kind {
            ValueKind::Asset(asset) => choices::assets(project, *asset).into_iter().next(),
            ValueKind::Entity => workspace
                .world()
                .zip(workspace.grid())
                .filter(|_| field.name == "grid")
                .map(|(world, grid)| world.label(grid)),
            _ => None,
        };
        if payload.get(field.name).is_none() {
            payload[field.name] = first.map_or_else(|| kind.blank(), Value::from);
        }
    }
    if kind.key == "sindri.script" {
        let sources = choices::assets(project, AssetKind::Script);
        let first = sources
            .iter()
            .find_map(|source| Some((source, project.code.scripts_in(source).next()?)));
        if let Some((source, script)) = first {
            payload = json!({ "source": source, "script": script.name() });
        }
    }
    payload
}

impl Workspace {
    /// Adds an entity from a template, in the middle of the Scene view.
    pub(crate) fn create_from(&mut self, template: Template) {
        let mut components = json!({});
        for (kind, _) in template.components.iter().filter_map(|key| ComponentType::of(key)) {
            components[kind.key] = starter(kind, self);
        }
        let focus = self.scene().and_then(|scene| scene.camera).map(|camera| camera.focus);
        let mut transform =
            json!({ "position": floats(&focus.unwrap_or_default().round().as_vec3().to_array()) });
        let is_grid = ["map", "ground", "land"].contains(&template.id);
        match template.id {
            "camera" => transform["position"][2] = 10.into(),
            "sun" => {
                transform["rotation"] =
                    floats(&glam::Quat::from_euler(glam::EulerRot::YXZ, 0.5, -0.9, 0.0).to_array())
            }
            "label" | "environment" | "land" => transform = json!({}),
            "image" => transform = json!({ "scale": [0.3, 0.3, 1] }),
            "button" => transform = json!({ "scale": [0.6, 0.2, 1] }),
            "map" => {
                let middle = focus.unwrap_or_default().round();
                transform = json!({ "position": [middle.x - 8.0, middle.y + 4.5, -1] });
            }
            "ground" => {
                if let Err(problem) =
                    self.fit_grid_to_its_tiles(&mut components, template == Template::ISOMETRIC)
                {
                    return self.console.report(problem);
                }
                let [width, height] = [0, 1].map(|axis| {
                    components["sindri.tile_grid"]["cell_size"][axis].as_f64().unwrap_or(1.0)
                });
                let left = if template == Template::ISOMETRIC { 0.0 } else { -5.0 * width };
                transform = json!({ "position": [left, 4.0 * height, 0] });
            }
            _ => {}
        }
        let fields = json!({ "transform_3d": transform, "components": components });
        self.create(&format!("Create {}", template.name), template.id, fields);
        if is_grid {
            self.tool = Tool::Paint;
            self.show_panel(Panel::Build);
        } else if self.tool.is_for_grids() {
            self.tool = Tool::Move;
            self.show_panel(Panel::Inspector);
        }
    }

    /// Chooses a new grid's tile set, and makes its cells the size of that set's tops.
    fn fit_grid_to_its_tiles(
        &self,
        components: &mut Value,
        is_isometric: bool,
    ) -> Result<(), Problem> {
        let projection = if is_isometric { "isometric" } else { "orthogonal" };
        let mut sets: Vec<_> = self.project.files_of(FileKind::TileSet).collect();
        sets.sort_by_key(|id| !id.as_str().contains(&projection[..3]));
        let none = || {
            Problem::invalid("a grid needs a tile set, and the project has none")
                .help("choose File, and then New tile set")
        };
        let set = sets.first().ok_or_else(none)?;
        let content: Value =
            serde_json::from_str(self.project.assets.text(set)?.text()).unwrap_or_default();
        let mut tiles = content["tiles"].as_object().into_iter().flat_map(|tiles| tiles.values());
        let size = tiles.find_map(|tile| tile["faces"]["top"].get("size"));
        components["sindri.tile_grid"]["cell_size"] = size.cloned().unwrap_or(json!([1, 1]));
        components["sindri.tile_grid"]["projection"] = projection.into();
        components["sindri.tile_volume"]["tileset"] = set.as_str().into();
        Ok(())
    }
}
