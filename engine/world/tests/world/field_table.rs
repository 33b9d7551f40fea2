//! Every field of every component, through setting, getting, saving and loading.

use std::collections::BTreeSet;

use gullin_world::components::ComponentType;
use gullin_world::edit::History;
use gullin_world::fields::{AssetKind, Effect, Field, FieldPath, Meaning, Shape};
use gullin_world::{MemorySource, NumberPath, World};
use serde_json::{Value, json};

use crate::{edit, load, saved, tile_set};

const IMAGE: &str = "procedural:checkerboard";
const FONT: &[u8] =
    include_bytes!("../../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf");

/// The fields that one edit cannot change. A map's size and its banks must agree with its other
/// fields, only a UI shape may have a shadow, and blocks have edits of their own. A path cannot
/// spell the key of a normal map, which has a dot in it.
const COUPLED: [&str; 14] = [
    "gullin.projected_map/columns",
    "gullin.projected_map/palettes.background",
    "gullin.projected_map/palettes.sprite",
    "gullin.projected_map/rows",
    "gullin.projected_map/tile_size",
    "sindri.shape/shadow.blur",
    "sindri.shape/shadow.color",
    "sindri.shape/shadow.offset",
    "sindri.shape/shadow.spread",
    "sindri.tile_volume/cells",
    "sindri.tilemap/columns",
    "sindri.tilemap/rows",
    "sindri.voxel_world/edits",
    "sindri.voxel_world/normal_maps",
];

/// The components that an entity needs beside the one with this key, and payloads for that one.
/// Between them, the payloads fill in every list and every optional field.
fn examples(key: &str) -> (Value, Vec<Value>) {
    let camera = json!({ "projection": "orthographic", "near": 1, "far": 9, "vertical_size": 4, "vertical_fov_degrees": 60 });
    let tilemap = json!({ "texture": "a.png", "palette": ["left", "right"], "columns": 2, "rows": 1, "tiles": [0, 1] });
    let grid = json!({ "columns": 4, "rows": 4, "cell_height": 1 });
    let ball = json!({ "shape": { "shape": "circle", "radius": 1 } });
    let shapes = [
        json!({ "shape": "box", "half_extents": [1, 1] }),
        json!({ "shape": "capsule", "radius": 1, "half_height": 1 }),
        json!({ "shape": "circle" }),
    ];
    let alone = |payload: Value| (json!({}), vec![payload]);
    let beside =
        |other: &str, needed: Value, payload: Value| (json!({ other: needed }), vec![payload]);
    match key.trim_start_matches("sindri.").trim_start_matches("gullin.") {
        "camera" => alone(camera),
        "environment" => alone(json!({ "lighting_2d": { "clouds": {} } })),
        "pixel_snap" => beside("sindri.camera", camera, json!({ "texels_per_unit": 8 })),
        "map_confine" => beside("sindri.camera", camera, json!({ "map": "map" })),
        "camera.behavior" => {
            let follow = json!({ "target": "map", "look_ahead": { "previous_x": 1 } });
            let confine = json!({ "min": [0, 0], "max": [9, 9] });
            beside("sindri.camera", camera, json!({ "follow": follow, "confine": confine }))
        }
        "camera.orbit" => beside("sindri.camera", camera, json!({ "target": "map" })),
        "blend" => alone(json!({ "mode": "alpha" })),
        "sprite" | "sprite_mask" | "ui.image" | "effect.burst" | "particles" => {
            alone(json!({ "texture": "a.png" }))
        }
        "animation.sprite" => {
            let clip = json!({ "frames": ["left"], "seconds_per_frame": 1 });
            let payload = json!({ "clips": { "left": clip, "right": clip }, "playing": "left" });
            beside("sindri.sprite", json!({ "texture": "a.png" }), payload)
        }
        "tilemap" => alone(tilemap),
        "physics2d.tilemap_collider" => {
            beside("sindri.tilemap", tilemap, json!({ "passable": ["left"] }))
        }
        "mesh" => {
            let corners = json!([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
            let surface = json!({ "vertices": corners, "normals": corners, "uvs": [[0, 0], [1, 0], [0, 1]], "indices": [0, 1, 2] });
            alone(json!({ "primitive": "surface", "texture": "a.png", "surface": surface }))
        }
        "model" => alone(json!({ "asset": "a.gltf", "occluded_color": [0, 0, 1, 1] })),
        "animation.model" => {
            let payload = json!({ "playing": "left", "once": ["left"] });
            beside("sindri.model", json!({ "asset": "a.gltf" }), payload)
        }
        "shape" | "ui.shape" | "light2d.occluder" => {
            alone(json!({ "points": [[0, 0], [0.5, 0], [0, 0.5]] }))
        }
        "text" | "ui.text" => alone(
            json!({ "text": "{}", "font": "a.ttf", "values": [1], "bounds": [1, 1], "auto_size": { "min": 0.01 } }),
        ),
        "script" => {
            alone(json!({ "source": "a.decay", "script": "A", "properties": { "speed": 1 } }))
        }
        "tags" => alone(json!({ "tags": ["a"] })),
        "tile_grid" => alone(grid),
        "tile_volume" => beside("sindri.tile_grid", grid, json!({ "tileset": "a.tileset" })),
        "volume_collider" => (
            json!({ "sindri.tile_grid": grid, "sindri.tile_volume": { "tileset": "a.tileset" } }),
            vec![json!({ "passable": ["grass"] })],
        ),
        "grid.navigation" => beside(
            "sindri.tile_grid",
            grid,
            json!({ "walls": [{ "first": [1, 1], "second": [2, 1] }] }),
        ),
        "one_way" => {
            beside("sindri.tile_grid", grid, json!({ "edges": [{ "from": [1, 1], "to": [2, 1] }] }))
        }
        "grid.placement" => alone(json!({ "grid": "grid", "cell": [1, 1] })),
        "grid.occupant" => alone(json!({ "grid": "grid" })),
        "walker" => alone(json!({ "grid": "grid", "level": 0 })),
        "scatter" => {
            let rule = json!({ "on": ["grass"], "prefabs": ["a.prefab"] });
            let site = json!({ "on": ["grass"], "pieces": [{ "prefabs": ["a.prefab"] }] });
            let payload = json!({ "rules": [rule], "sites": [site], "clearings": [[0, 0, 1]], "taken": [[0, 0, 0]] });
            let land =
                json!({ "blocks": "a.tileset", "view": "map", "generator": { "kind": "built" } });
            beside("sindri.voxel_world", land, payload)
        }
        "map_walls" => beside("sindri.voxel_world", json!({}), json!({})),
        "voxel_world" => (
            json!({}),
            vec![
                json!({
                    "blocks": "a.tileset", "view": "map",
                    "generator": {
                        "kind": "built", "water_voxel": "", "beach_voxel": "", "sea_bed_voxel": "", "cliff_voxel": "",
                        "snow_voxel": "", "ice_voxel": "", "trunk_voxel": "", "leaves_voxel": "",
                    },
                    "map_flood": { "level": 1, "block": "water" }, "map_water": {},
                }),
                json!({}),
            ],
        ),
        "projected_map" => alone(projected_map()),
        "map_placement" => alone(json!({ "map": "map", "cell": [0, 0] })),
        "physics2d.world" | "physics3d.world" => alone(json!({ "layers": ["ground"] })),
        "physics2d.collider" => {
            let single = shapes.iter().map(|shape| json!({ "shape": shape }));
            let listed = shapes.iter().map(|shape| json!({ "pieces": [{ "shape": shape }] }));
            (json!({}), single.chain(listed).collect())
        }
        "physics2d.rigid_body" | "physics2d.character" => {
            beside("sindri.physics2d.collider", ball, json!({}))
        }
        "physics3d.collider" => {
            let shapes = [
                json!({ "shape": "box", "half_extents": [1, 1, 1] }),
                json!({ "shape": "capsule", "radius": 1, "half_height": 1 }),
                json!({ "shape": "sphere" }),
            ];
            (json!({}), shapes.map(|shape| json!({ "pieces": [{ "shape": shape }] })).into())
        }
        "physics3d.rigid_body" | "physics3d.character" => {
            let sphere = json!({ "pieces": [{ "shape": { "shape": "sphere" } }] });
            beside("sindri.physics3d.collider", sphere, json!({}))
        }
        "physics3d.voxel_collider" => beside("sindri.voxel_world", json!({}), json!({})),
        "physics3d.model_collider" | "physics3d.model_convex_collider" => {
            alone(json!({ "asset": "a.gltf" }))
        }
        "physics2d.material" | "physics3d.material" => {
            alone(json!({ "override_friction": true, "override_restitution": true }))
        }
        "input.actions" => {
            alone(json!({ "actions": [{ "name": "a", "kind": "button", "bindings": ["key.A"] }] }))
        }
        "ui.grid" => alone(json!({ "rows": ["auto"] })),
        "sequence" => {
            let track = json!({ "property": "position.x", "keys": [{ "time": 0, "value": 1 }] });
            let cue = json!({ "time": 0.25, "name": "a", "sound": { "clip": "a.wav" } });
            let sequence = json!({ "duration": 1, "tracks": [track], "cues": [cue] });
            alone(
                json!({ "sequences": { "left": sequence, "right": sequence }, "playing": "left" }),
            )
        }
        "weave.style" => alone(json!({ "classes": ["big"] })),
        "audio.source" => alone(json!({ "clip": "a.wav" })),
        _ => alone(json!({})),
    }
}

fn projected_map() -> Value {
    let tile = json!({ "texture": "a.png", "flags": ["solid"], "tags": ["a"], "frames": [{ "tile": 1, "milliseconds": 9 }] });
    json!({
        "projection": [0, 0, 4, 0, 0, 4], "columns": 1, "rows": 1, "tile_size": [4, 4],
        "tiles": [{}, tile, tile], "foot_y": [0, 0, 0],
        "palettes": { "sprite": ["#ffffff", "#000000"], "background": ["#ffffff", "#000000"] },
        "layers": [{ "name": "floor", "indices": [1], "flags": [0], "tags": ["a"] }],
    })
}

/// Two assets of each kind, called `a` and `b`.
fn assets() -> MemorySource {
    let mut png = std::io::Cursor::new(Vec::new());
    let white = image::RgbaImage::from_pixel(4, 4, image::Rgba([255; 4]));
    white.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let sheet = json!({ "format_version": 1, "grid": { "columns": 2, "rows": 1, "names": ["left", "right"] } });
    let profile = json!({ "format_version": 1, "type": "physics_material", "values": { "friction": 1, "restitution": 0 } });
    let look = json!({ "format_version": 1, "type": "render_material" });
    let shader = "fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> { return input.color; }";
    let mut assets = MemorySource::default();
    for name in ["a", "b"] {
        assets = assets
            .with(&format!("{name}.png"), png.get_ref().clone())
            .with(&format!("{name}.sheet"), sheet.to_string())
            .with(&format!("{name}.tileset"), tile_set().to_string())
            .with(&format!("{name}.profile"), profile.to_string())
            .with(&format!("{name}-look.profile"), look.to_string())
            .with(&format!("{name}.gltf"), crate::models::triangle().to_string())
            .with(&format!("{name}.wgsl"), shader)
            .with(&format!("{name}.ttf"), FONT)
            .with(&format!("{name}.wav"), gullin_world::sound_file::SILENCE)
            .with(&format!("{name}.decay"), "");
    }
    assets
}

fn world_with(components: Value) -> World {
    let map = json!({ "gullin.projected_map": projected_map() });
    let grid = json!({ "sindri.tile_grid": { "columns": 4, "rows": 4 } });
    let entities = json!([
        { "id": "e", "components": components },
        { "id": "grid", "components": grid }, { "id": "grid-2", "components": grid },
        { "id": "map", "components": map }, { "id": "map-2", "components": map },
    ]);
    let (world, problems) = load(entities, assets()).unwrap();
    assert_eq!(problems, [], "{components}");
    world
}

/// A value that has no parts of its own, or whose parts the table does not know.
struct Leaf {
    /// As an edit writes it.
    path: String,
    /// The same without the positions and the names of items, so it names a row of the table.
    row: String,
    field: &'static Field,
    shape: &'static Shape,
}

/// Adds the leaves inside a value. With no value, it adds one for each row of the table.
fn find_leaves(leaf: Leaf, value: Option<&Value>, found: &mut Vec<Leaf>) {
    let Leaf { path, row, field, shape } = leaf;
    if field.effect == Effect::Unsupported || value.is_some_and(Value::is_null) {
        return;
    }
    match shape.when_present() {
        Shape::Struct(fields) => {
            for field in fields {
                let (path, row) =
                    (format!("{path}.{}", field.name), format!("{row}.{}", field.name));
                let inner = value.map(|value| &value[field.name]);
                find_leaves(Leaf { path, row, field, shape: &field.shape }, inner, found);
            }
        }
        Shape::Array(item, _) | Shape::List(item) | Shape::Map(item) => {
            let items: Vec<_> = match value {
                Some(Value::Array(items)) => items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| (at.to_string(), Some(item)))
                    .collect(),
                Some(Value::Object(items)) => {
                    items.iter().map(|(key, item)| (key.clone(), Some(item))).collect()
                }
                _ => vec![(String::new(), None)],
            };
            for (key, inner) in items {
                let leaf =
                    Leaf { path: format!("{path}.{key}"), row: row.clone(), field, shape: item };
                find_leaves(leaf, inner, found);
            }
        }
        shape => found.push(Leaf { path, row, field, shape }),
    }
}

fn leaves(ty: &ComponentType, value: Option<&Value>) -> Vec<Leaf> {
    let mut found = Vec::new();
    for field in ty.fields() {
        let path = format!("{}/{}", ty.key, field.name);
        let leaf = Leaf { row: path.clone(), path, field, shape: &field.shape };
        find_leaves(leaf, value.map(|value| &value[field.name]), &mut found);
    }
    found
}

/// Values to try in place of the one that a leaf has.
fn other_values(leaf: &Leaf, old: &Value) -> Vec<Value> {
    let number = old.as_f64().unwrap_or_default();
    let values = match (leaf.shape, leaf.field.meaning) {
        _ if leaf.row == "sindri.material/profile" => json!(["b-look.profile"]),
        _ if leaf.row == "sindri.environment/shadows.map_size" => json!([512]),
        (_, Meaning::Asset(kind)) => json!([match kind {
            AssetKind::Texture => "b.png",
            AssetKind::Shader => "b.wgsl",
            AssetKind::Font => "b.ttf",
            AssetKind::Sound => "b.wav",
            AssetKind::Script => "b.decay",
            AssetKind::TileSet => "b.tileset",
            AssetKind::Profile => "b.profile",
            AssetKind::Model => "b.gltf",
            AssetKind::Prefab => "b.prefab",
        }]),
        (Shape::Number | Shape::Json, _) => json!([0.375, 0.75, 12.5, -0.375, -1, 0.0078125]),
        (Shape::Whole, Meaning::Mask) => json!([5]),
        (Shape::Whole, _) => json!([number + 1.0, number - 1.0, number + 2.0, number - 2.0]),
        (Shape::Flag, _) => json!([old == false]),
        (Shape::Choice(words), _) => json!(words()),
        (Shape::Entity, _) => json!(["grid-2", "map-2"]),
        (Shape::Opaque, _) => json!([[[0, 0], [1, 0]], "key.B"]),
        _ => json!(["right", "left", "2fr", "position.y", "#0000ff", "earth", IMAGE]),
    };
    values.as_array().unwrap().iter().filter(|value| !is_same(value, old)).cloned().collect()
}

fn is_same(first: &Value, second: &Value) -> bool {
    first == second || first.is_number() && first.as_f64() == second.as_f64()
}

fn get(world: &World, path: &str) -> Value {
    world.field(world.by_scene_id("e").unwrap(), path).unwrap()
}

/// Sets a leaf by an edit and checks what comes of it. Returns whether any other value was allowed.
fn round_trip(original: &World, key: &str, leaf: &Leaf) -> bool {
    let (path, entity) = (&leaf.path, original.by_scene_id("e").unwrap());
    for value in other_values(leaf, &get(original, path)) {
        let mut edited = original.clone();
        let set = json!([{ "set": { "entity": "e", "field": path, "to": value } }]);
        if edit(&mut edited, &mut History::default(), set).is_err() {
            continue;
        }
        assert!(is_same(&get(&edited, path), &value), "{path}");
        let reloaded = load(saved(&edited), assets()).unwrap().0;
        assert_eq!(get(&reloaded, key), get(&edited, key), "{path}");

        if let Some(number) = value.as_f64() {
            let (mut driven, track) = (original.clone(), NumberPath::new(path).unwrap());
            driven.set_number(entity, &track, number as f32).unwrap();
            assert_eq!(driven.number(entity, &track), Some(number), "{path}");
            let reloaded = load(saved(&driven), assets()).unwrap().0;
            assert!(is_same(&get(&reloaded, path), &value), "{path}");
        }
        return true;
    }
    false
}

#[test]
fn every_field_of_every_component_is_set_read_saved_and_loaded() {
    let mut unchanged = BTreeSet::new();
    for ty in ComponentType::all() {
        unchanged.extend(leaves(ty, None).into_iter().map(|leaf| leaf.row));
        let (mut components, payloads) = examples(ty.key);
        for payload in payloads {
            components[ty.key] = payload;
            let world = world_with(components.clone());
            for leaf in leaves(ty, Some(&get(&world, ty.key))) {
                if round_trip(&world, ty.key, &leaf) {
                    unchanged.remove(&leaf.row);
                }
            }
        }
    }
    assert_eq!(Vec::from_iter(unchanged), COUPLED);
}

#[test]
fn a_number_outside_its_range_is_refused_by_a_scene_an_edit_and_a_track_alike() {
    let mut checked = 0;
    for ty in ComponentType::all() {
        let (mut components, mut payloads) = examples(ty.key);
        components[ty.key] = payloads.remove(0);
        let mut world = world_with(components);
        let (entity, before) = (world.by_scene_id("e").unwrap(), get(&world, ty.key));
        for leaf in leaves(ty, Some(&before)) {
            let Some(range) = leaf.field.range else { continue };
            let outside = [2000.0, 2e7, -1.0].into_iter().find(|number| !range.contains(*number));
            let outside = outside.unwrap();
            let set = json!([{ "set": { "entity": "e", "field": leaf.path, "to": outside } }]);
            assert!(edit(&mut world, &mut History::default(), set).is_err(), "{}", leaf.path);
            let refusal =
                world.set_number(entity, &NumberPath::new(&leaf.path).unwrap(), outside as f32);
            assert!(refusal.unwrap_err().message().ends_with(range.must), "{}", leaf.path);
            assert_eq!(get(&world, ty.key), before);
            checked += 1;
        }
    }
    assert!(checked > 90, "{checked}");
}

#[test]
fn every_stored_spelling_of_a_path_leads_to_the_same_place() {
    for spellings in [
        ["sindri.sprite/tint.a", "sindri.sprite/tint.3", "sindri.sprite/tint.w"],
        ["position.y", "transform_3d/position.y", "transform_3d/position.1"],
    ] {
        let [first, second, third] =
            spellings.map(|text| FieldPath::new(text).resolve().unwrap().steps);
        assert!(first == second && second == third, "{spellings:?}");
        assert!(spellings.iter().all(|text| NumberPath::new(text).is_ok()));
    }
}

#[test]
fn a_path_that_leads_to_no_number_says_why() {
    for (text, phrase) in [
        ("sindri.sprite/tnit.a", "did you mean `tint`?"),
        ("sindri.sprite/tint.4", "a list of 4"),
        ("sindri.sprite/tint", "as in `sindri.sprite/tint.0`"),
        ("sindri.sprite/tint..a", "has no field"),
        ("sindri.sprite/layer.x", "has no field `layer.x`"),
        ("sindri.sprite/unlit", "is not a number"),
        ("sindri.sprit/layer", "did you mean `sindri.sprite`?"),
        ("position.w", "a list of 3"),
    ] {
        let summary = NumberPath::new(text).unwrap_err().summary();
        assert!(summary.contains(phrase), "{text}: {summary}");
    }
}

#[test]
fn a_grid_keeps_its_size_when_a_dependent_component_refuses_the_new_one() {
    let cells = json!([{ "position": [3, 0, 0], "tile": "grass" }]);
    let mut world = world_with(json!({
        "sindri.tile_grid": { "columns": 4, "rows": 4 },
        "sindri.tile_volume": { "tileset": "a.tileset", "cells": cells },
    }));
    let (entity, columns) =
        (world.by_scene_id("e").unwrap(), NumberPath::new("sindri.tile_grid/columns").unwrap());
    let width = |world: &World| {
        world
            .get::<gullin_world::components::TileVolume>(entity)
            .unwrap()
            .volume()
            .bounds()
            .columns()
    };
    world.set_number(entity, &columns, 6.0).unwrap();
    assert_eq!(width(&world), 6);
    assert!(world.set_number(entity, &columns, 2.0).is_err());
    assert_eq!((world.number(entity, &columns), width(&world)), (Some(6.0), 6));
}
