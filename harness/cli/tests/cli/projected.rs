//! Projected maps, on a copy of the dungeon.

use std::fs;

use serde_json::{Value, json};

use crate::{Project, Ran};

const SCENE: &str = "scenarios/assets/room.scene";

/// The dungeon, with some fields of its map replaced. A key is a JSON pointer.
pub(crate) fn dungeon(changes: Value) -> Project {
    let (project, source) =
        (Project::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/dungeon"));
    let files =
        project.files(source).into_iter().filter(|(name, _)| !name.ends_with(".scenario.toml"));
    for (name, bytes) in files {
        project.write(&format!("scenarios/{name}"), bytes);
    }
    let mut scene: Value = serde_json::from_slice(&fs::read(project.path(SCENE)).unwrap()).unwrap();
    let map = &mut scene["entities"][4]["components"]["gullin.projected_map"];
    for (path, value) in changes.as_object().unwrap() {
        let (parent, key) = path.rsplit_once('/').unwrap();
        match (map.pointer_mut(parent).unwrap(), key.parse::<usize>()) {
            (parent, Ok(at)) => parent[at] = value.clone(),
            (parent, _) => parent[key] = value.clone(),
        }
    }
    project.write(SCENE, serde_json::to_string_pretty(&scene).unwrap());
    project
}

fn check(changes: Value) -> Ran {
    dungeon(changes).gullin(&format!("check {SCENE}"))
}

fn test(changes: Value, header: &str, steps: &[&str]) -> Ran {
    let (project, steps) =
        (dungeon(changes), steps.iter().map(|step| format!("\n[[step]]\n{step}\n")));
    project.write(
        "scenarios/a.scenario.toml",
        format!("scene = '.'\n{header}\n{}", steps.collect::<String>()),
    );
    project.gullin("test")
}

#[test]
fn check_names_the_obligation_that_is_broken() {
    check(json!({})).expect(0, &["0 errors, 0 warnings"]);
    let light = json!({ "texture": "textures/floors.png#light" });
    for (changes, number, cause) in [
        (
            json!({ "/tiles/0": { "texture": "textures/pillar.png" } }),
            1,
            "is in slot 0, which is never drawn",
        ),
        (json!({ "/layers/0/indices/9": 8 }), 1, "there is no tile 8"),
        (json!({ "/tiles": [], "/foot_y": null }), 2, "there are no slots"),
        (json!({ "/tiles/0": light }), 2, "a copy of another"),
        (json!({ "/foot_y": [8, 8, 8, 8, 32, 32, 32] }), 3, "it has 7 for 8 slots"),
        (json!({ "/layers/0/projection": [0, 0, 16, 8, -16, 8] }), 4, "layer `room` has its own"),
        (json!({ "/tile_size": [32, 40] }), 5, "this projection's is [32, 16]"),
        (
            json!({ "/projection": [0, 0, 16, -8, 16, 8] }),
            6,
            "the axes do not both go down the screen",
        ),
    ] {
        let ran =
            check(changes).expect(1, &[&format!("obligation {number} ("), cause, "room.scene:"]);
        assert_eq!(ran.out.matches("it breaks").count(), 1, "{}", ran.out);
    }
    check(json!({ "/projection": [0, 0, -16, 8, 16, 8] })).expect(1, &["its determinant is -256"]);
    check(json!({ "/tiles/1/texture": "lost.png" })).expect(1, &["lost.png", "1 error,"]);
    check(json!({ "/layers/0/flags": [0] })).expect(1, &["7 × 7 = 49 entries, not 1"]);
    check(json!({ "/palettes/sprite/4": "#000001" }))
        .expect(1, &["is #e3c98b with alpha 255, which is not in the sprite bank"]);
}

#[test]
fn an_unproven_order_is_allowed_where_art_fits_its_cell_or_the_order_is_chosen() {
    let flat = json!({ "/projection": [0, 0, 32, 0, 8, 16], "/tiles": [{}, { "texture": "textures/floors.png#light" }], "/foot_y": null, "/layers/0/indices": vec![1; 49] });
    check(flat).expect(0, &["0 errors, 0 warnings"]);
    check(json!({ "/projection": [0, 0, 32, 0, 0, 16], "/order": "right_down" }))
        .expect(0, &["0 errors"]);
}

#[test]
fn a_wall_that_can_be_walked_behind_should_be_a_prop() {
    let in_the_open = json!({ "/layers/0/indices/33": 5 });
    check(in_the_open).expect(
        0,
        &["reachable cell (4, 3) is behind `textures/walls.png#plain` at (5, 4)", "make it a prop"],
    );
    // Nothing can be reached behind a second row of wall, and a layer in front of movers hides them rightly.
    check(json!({ "/layers/0/indices/8": 5 })).expect(0, &["0 warnings"]);
    check(json!({ "/layers/0/indices/33": 5, "/layers/0/z": 1 })).expect(0, &["0 warnings"]);
}

#[test]
fn a_layer_reads_the_background_bank_so_banks_that_disagree_fail_sprite_per_cell() {
    let changes = || json!({ "/palettes/background/4": "#102030" });
    check(changes()).expect(
        0,
        &["its palette banks disagree: colour 5 is #e3c98b on a sprite and #102030 on a layer"],
    );
    // The anchor of (6, 6), which is a light floor.
    test(
        changes(),
        "",
        &["pixel = { at = [320, 300], is = '#102030' }", "changed = 'sprite-per-cell'"],
    )
    .expect(0, &[]);
    test(changes(), "", &["unchanged = 'sprite-per-cell'"])
        .expect(1, &["the frame changes under `sprite-per-cell`", "palette banks disagree"]);
    test(json!({ "/layers/0/visible": false }), "", &["unchanged = 'sprite-per-cell'"])
        .expect(1, &["no tile of a projected map is in sight"]);
}

#[test]
fn culling_keeps_a_tall_tile_whose_cell_is_below_the_frame() {
    let steps = [
        "edit = { unset = { entity = 'camera', field = 'gullin.map_confine' } }",
        // The view ends at y = −20. The corner wall is anchored at 0, and its top is at −24.
        "do = 'Test.entity(\"camera\").transform.position.y = 110;'",
        "pixel = { at = [320, 352], is = '#c2c0c8' }",
        "unchanged = 'no-culling'",
    ];
    test(json!({}), "", &steps).expect(0, &[]);
}

#[test]
fn a_camera_is_centred_by_truncation_and_scripts_read_and_write_cells() {
    let steps = [
        "let = { room = 'Test.entity(\"room\")' }",
        // The view is 321 wide, so its left is (−112 − 209) / 2 = −160, and its middle 0.5.
        "expect = 'Vec2(Test.entity(\"camera\").transform.position.x, Test.entity(\"camera\").transform.position.y) == Vec2(0.5, -36)'",
        "expect = ['ProjectedMap.has_flag(room, 2, 2, \"solid\")', '!ProjectedMap.has_flag(room, 3, 3, \"solid\")', 'ProjectedMap.tagged(room, 2, 0, \"torch\")']",
        "expect = ['ProjectedMap.cell_at(room, Vec2(0, 1)) == Vec2(-1, -1)', 'ProjectedMap.tile(room, \"room\", -1, 0) == 0']",
        "do = 'ProjectedMap.set_tile(room, \"room\", 3, 3, 3);'",
        "edit = { set = { entity = 'far-pillar', field = 'gullin.map_placement/cell', to = [5, 1] } }",
        "expect = 'Test.entity(\"far-pillar\").transform.position.x == 64'",
        "expect = 'ProjectedMap.has_flag(room, 3, 3, \"damage\")'",
    ];
    test(json!({}), "viewport = [642, 360]", &steps).expect(0, &[]);
    for (call, cause) in [
        ("set_tile(room, \"rom\", 0, 0, 1)", "did you mean `room`?"),
        ("set_tile(room, \"room\", 0, 0, 8)", "there is no tile 8"),
        ("set_tile(room, \"room\", 7, 0, 1)", "outside the 7x7 grid"),
        ("has_flag(room, 0, 0, \"solod\")", "did you mean `solid`?"),
    ] {
        test(json!({}), "", &[steps[0], &format!("do = 'ProjectedMap.{call};'"), steps[7]])
            .expect(1, &[cause]);
    }
}

#[test]
fn a_changed_cell_is_named_when_a_golden_fails() {
    let project = dungeon(json!({}));
    project.write("scenarios/a.scenario.toml", "scene = '.'\n[[step]]\ngolden = 'room'");
    project.gullin("accept").expect(0, &[]);
    project
        .write(SCENE, fs::read(dungeon(json!({ "/layers/0/indices/48": 3 })).path(SCENE)).unwrap());
    project.gullin("test").expect(1, &["tile (6, 6) of room: light -> spikes"]);
}
