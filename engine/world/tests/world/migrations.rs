use serde_json::{Value, json};

use crate::{messages, scene};

/// The entities of a scene at `version`, as they are saved at the current one.
fn migrated(version: u32, entities: Value) -> Value {
    let text = scene(version, entities).unwrap().to_canonical();
    serde_json::from_str::<Value>(&text).unwrap()["entities"].take()
}

fn components(version: u32, components: Value) -> Value {
    migrated(version, json!([{ "id": "a", "components": components }]))[0]["components"].take()
}

fn refusal(version: u32, components: Value) -> String {
    scene(version, json!([{ "id": "culprit", "components": components }]))
        .unwrap_err()
        .message()
        .to_owned()
}

#[test]
fn a_2d_transform_gains_a_z_and_a_quaternion() {
    let entities = migrated(
        1,
        json!([
            { "id": "a", "transform_2d": { "position": [2, 3], "scale": [4, 5], "rotation_radians": std::f64::consts::FRAC_PI_3 } },
            { "id": "b", "transform_2d": { "position": "malformed" } },
        ]),
    );
    assert_eq!(
        entities[0]["transform_3d"],
        json!({ "position": [2.0, 3.0, 0.0], "rotation": [0.0, 0.0, 0.5, 0.8660254], "scale": [4.0, 5.0, 1.0] })
    );
    assert_eq!(entities[1]["transform_3d"]["position"], json!([0.0, 0.0, 0.0]));
}

#[test]
fn an_entity_with_both_transforms_is_refused_by_name() {
    let problem =
        scene(1, json!([{ "id": "torn", "transform_2d": {}, "transform_3d": {} }])).unwrap_err();
    assert_eq!(
        problem.message(),
        "entity `torn`: cannot migrate from format 1 to 2: it has both `transform_2d` and `transform_3d`"
    );
}

#[test]
fn a_screen_sprites_depth_becomes_its_z_and_a_world_sprites_is_dropped() {
    let entities = migrated(
        2,
        json!([
            { "id": "a", "components": { "sindri.sprite": { "texture": "t", "depth": 5 } } },
            { "id": "b", "transform_3d": { "position": [1, 2] }, "components": { "sindri.sprite": { "depth": -1 } } },
            { "id": "c", "components": { "sindri.sprite": { "depth": 5, "space": "world", "anchor": "top" } } },
        ]),
    );
    assert_eq!(entities[0]["transform_3d"]["position"], json!([0.0, 0.0, -5.0]));
    assert_eq!(entities[0]["components"], json!({ "sindri.ui.image": { "texture": "t" } }));
    assert_eq!(entities[1]["transform_3d"]["position"], json!([1.0, 2.0, 1.0]));
    assert_eq!(entities[2], json!({ "id": "c", "components": { "sindri.sprite": {} } }));
}

#[test]
fn a_uv_rect_becomes_the_index_of_its_cell() {
    let texture = |rect| {
        components(3, json!({ "sindri.sprite": { "texture": "t.png", "uv_rect": rect } }))["sindri.ui.image"].take()
    };
    assert_eq!(texture(json!([0.75, 0.5, 0.25, 0.5])), json!({ "texture": "t.png#7" }));
    assert_eq!(texture(json!([0, 0.00001, 1, 1])), json!({ "texture": "t.png" }));
    assert_eq!(texture(json!("not a list")), json!({ "texture": "t.png" }));
    for (rect, cause) in [
        (json!([0, 0, 1]), "is not four numbers"),
        (json!([0, 0, 0, 1]), "has no area"),
        (json!([0.1, 0, 0.25, 1]), "is not a cell of an even grid"),
        (json!([-0.25, 0, 0.25, 1]), "is not a cell of an even grid"),
    ] {
        assert!(refusal(3, json!({ "sindri.sprite": { "uv_rect": rect } })).ends_with(cause));
    }
}

#[test]
fn frames_and_tiles_get_names_and_the_author_is_told_of_the_grid_that_was_removed() {
    let old = json!({
        "sindri.sprite_animation": { "sheet": { "columns": 2, "rows": 2 }, "clips": { "go": { "frames": [3, 0, "x"] } } },
        "sindri.tilemap": { "space": "world", "texture": "t.png", "sheet_columns": 4, "sheet_rows": 3, "tiles": [2, null, 0] },
    });
    let new = json!({
        "sindri.animation.sprite": { "clips": { "go": { "frames": ["3", "0", "x"] } } },
        "sindri.tilemap": { "texture": "t.png", "palette": ["0", "1", "2"], "tiles": [2, null, 0] },
    });
    assert_eq!(components(3, old.clone()), new);
    assert_eq!(
        messages(scene(3, json!([{ "id": "a", "components": old }])).unwrap().migration_notes()),
        [
            "entity `a`: `t.png` now needs a sheet beside it, with a grid of 4 columns and 3 rows and no names"
        ]
    );
    assert_eq!(
        components(3, json!({ "sindri.tilemap": { "space": "world" } }))["sindri.tilemap"]["palette"],
        json!([])
    );
    assert!(
        refusal(3, json!({ "sindri.tilemap": { "tiles": [4_294_967_295_u32] } }))
            .contains("past the limit")
    );
}

#[test]
fn four_components_are_renamed_unless_both_names_are_there() {
    let old = json!({ "sindri.grid_navigation": 1, "sindri.grid_occupant": 2, "sindri.sprite_animation": 3, "sindri.audio": 4 });
    let new = json!({ "sindri.grid.navigation": 1, "sindri.grid.occupant": 2, "sindri.animation.sprite": 3, "sindri.audio.source": 4 });
    assert_eq!(components(4, old), new);
    assert!(
        refusal(4, json!({ "sindri.audio": {}, "sindri.audio.source": {} }))
            .contains("which it already has")
    );
}

#[test]
fn a_perspective_cameras_target_becomes_its_rotation() {
    let camera = json!({ "sindri.camera": { "projection": "perspective", "target": [0, 2, 0], "up": [0, 1, 0] } });
    let entity = &migrated(
        5,
        json!([{ "id": "a", "transform_3d": { "position": [4, 2, 0] }, "components": camera }]),
    )[0];
    // Looking along -X is a quarter turn to the left.
    let half = json!(std::f32::consts::FRAC_1_SQRT_2.to_string().parse::<f64>().unwrap());
    assert_eq!(entity["transform_3d"]["rotation"], json!([0.0, half, 0.0, half]));
    assert_eq!(entity["transform_3d"]["position"], json!([4.0, 2.0, 0.0]));
    assert_eq!(entity["components"], json!({ "sindri.camera": { "projection": "perspective" } }));
    assert!(
        refusal(5, json!({ "sindri.camera": { "projection": "perspective", "up": [0, 1] } }))
            .contains("`up`")
    );
}

#[test]
fn an_orthographic_camera_is_deleted_only_from_a_scene_before_format_7() {
    let camera = json!({ "sindri.camera": { "projection": "orthographic" } });
    assert_eq!(migrated(6, json!([{ "id": "a", "components": camera }])), json!([{ "id": "a" }]));
    assert_eq!(components(7, camera.clone()), camera);
}

#[test]
fn what_was_on_the_screen_becomes_ui_and_a_screen_tilemap_is_refused() {
    let old = json!({ "sindri.text": { "font_size": 36, "line_height": "odd" }, "sindri.sprite": { "space": "screen", "anchor": "top" } });
    let new = json!({ "sindri.ui.text": { "font_size": 0.1, "line_height": "odd" }, "sindri.ui.image": { "anchor": "top" } });
    assert_eq!(components(7, old), new);
    assert!(refusal(7, json!({ "sindri.tilemap": {} })).contains("its tilemap is on the screen"));
    assert!(
        refusal(7, json!({ "sindri.sprite": {}, "sindri.ui.image": {} }))
            .contains("which it already has")
    );
    let world_text = json!({ "sindri.text": { "font_size": 36 } });
    assert_eq!(components(8, world_text.clone()), world_text);
}

#[test]
fn a_lit_environment_gets_a_sun_with_a_free_id() {
    let environment = |light| json!({ "sindri.environment": { "directional": light } });
    let entities = migrated(
        9,
        json!([
            { "id": "dark", "components": environment(json!({ "intensity": 0 })) },
            { "id": "sun", "components": environment(json!({ "intensity": 2, "direction": [0, 0, -3] })) },
        ]),
    );
    assert_eq!(entities[0]["components"], json!({ "sindri.environment": {} }));
    let sun = json!({
        "id": "sun-2",
        "name": "Sun",
        "transform_3d": { "position": [0.0, 10.0, 0.0], "rotation": [0.0, 0.0, 0.0, 1.0], "scale": [1.0, 1.0, 1.0] },
        "components": { "sindri.light": { "kind": "directional", "color": [1.0, 0.95, 0.86], "intensity": 2 } },
    });
    assert_eq!(entities.as_array().unwrap()[2..], [sun]);
    for bad in
        [json!(1), json!({ "intensity": "high" }), json!({ "intensity": 1, "direction": [1] })]
    {
        assert!(refusal(9, environment(bad)).contains("`directional"));
    }
}
