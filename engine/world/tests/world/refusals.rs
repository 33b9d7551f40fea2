use gullin_world::components::{Sprite, Tilemap};
use gullin_world::{MemorySource, ProblemKind};
use serde_json::{Value, json};

use crate::{load, messages, parse, scene};

fn with(key: &str, payload: Value) -> Value {
    json!([{ "id": "a", "components": { key: payload } }])
}

#[test]
fn a_broken_file_is_refused_with_its_place_and_cause() {
    let entities = |list: &str| format!("{{ \"format_version\": 10, \"entities\": [\n{list}\n] }}");
    for (text, place, cause) in [
        (String::new(), "", "this file is empty"),
        ("[]".to_owned(), ":1:1", "a scene must be a JSON object"),
        ("{}".to_owned(), ":1:1", "no `format_version`"),
        (r#"{ "format_version": 11 }"#.to_owned(), ":1:21", "scene format 11 is newer"),
        (r#"{ "format_version": "10" }"#.to_owned(), ":1:21", "must be a whole number"),
        (entities(r#"{ "id": "a", }"#), ":2:14", "trailing comma"),
        (entities(r#"// note"#), ":2:1", "expected value"),
        (entities(r#"{ "id": "a", "id": "b" }"#), ":2:17", "`id` appears twice"),
        (entities(r#"{ "name": "a" }"#), ":2:1", "entity number 1: this entity has no `id`"),
        (entities(r#"{ "id": " " }"#), ":2:9", "an id cannot be blank"),
        (entities("{ \"id\": \"a\" },\n{ \"id\": \"a\" }"), ":3:9", "two entities have the id `a`"),
        (
            entities(r#"{ "id": "a", "parent": "b" }"#),
            ":2:24",
            "its parent `b` is not in the scene",
        ),
        (entities(r#"{ "id": "a", "parent": "a" }"#), ":2:24", "it is its own ancestor"),
        (
            entities(r#"{ "id": "a", "transform_3d": { "scale": [1, 1] } }"#),
            ":2:41",
            "`transform_3d.scale`: expected",
        ),
        (
            entities(r#"{ "id": "a", "transform_3d": { "scale": [1e39, 1, 1] } }"#),
            ":2:30",
            "too large for 32 bits",
        ),
        (
            entities(r#"{ "id": "a", "prefab": {}, "components": { "x": 1 } }"#),
            ":2:42",
            "no components of its own",
        ),
    ] {
        let problem = parse(&text).unwrap_err();
        assert!(problem.message().contains(cause), "{problem}");
        assert_eq!(problem.place().unwrap().to_string(), format!("test.scene{place}"), "{problem}");
    }
}

#[test]
fn endless_nesting_is_refused_without_overflowing_the_stack() {
    assert!(
        parse(&"[".repeat(100_000)).unwrap_err().message().contains("nested more than 127 deep")
    );
    let link = |n: u32| json!({ "id": n.to_string(), "parent": n.checked_sub(1).map(|parent| parent.to_string()) });
    assert!(
        scene(10, (0..1002).map(link).collect())
            .unwrap_err()
            .message()
            .contains("more than 1000 ancestors")
    );
    assert!(load((0..1001).map(link).collect(), MemorySource::default()).is_ok());
}

#[test]
fn a_payload_of_the_wrong_shape_stops_the_scene_from_opening() {
    for (key, payload, cause) in [
        ("sindri.sprite", json!([]), "expected an object"),
        (
            "sindri.sprite",
            json!({ "textrue": "a" }),
            "the field `texture` is required (is `textrue` a misspelling of it?)",
        ),
        (
            "sindri.sprite",
            json!({ "texture": "a", "layer": 1.5 }),
            "`layer`: expected a whole number, found `1.5`",
        ),
        (
            "sindri.sprite",
            json!({ "texture": "a", "tint": [1, 1, 1] }),
            "`tint`: expected an array of length 4, found a list of 3",
        ),
        (
            "sindri.ui.image",
            json!({ "texture": "a", "draw": "tiled" }),
            "`draw`: expected `simple` or `sliced`, found `tiled`",
        ),
        ("sindri.sprite#rim", json!({}), "the field `texture` is required"),
        (
            "sindri.light2d#a b",
            json!({}),
            "the name after `#` must be letters, digits, `_` and `-`",
        ),
    ] {
        let problems = load(with(key, payload), MemorySource::default()).unwrap_err();
        assert_eq!(messages(&problems.0), [format!("entity `a`: `{key}`: {cause}")]);
    }
}

#[test]
fn a_bad_value_is_reported_and_kept_but_not_used() {
    let map = json!({ "texture": "procedural:checkerboard", "palette": [], "columns": 2, "rows": 1, "tiles": [0] });
    let (world, problems) = load(with("sindri.tilemap", map), MemorySource::default()).unwrap();
    let expected = [
        "entity `a`: `tiles` of `sindri.tilemap` must have 2 × 1 = 2 entries, not 1",
        "entity `a`: `tiles.0` of `sindri.tilemap` must be null, or an index below the palette's length of 0",
    ];
    assert_eq!(messages(&problems), expected);
    assert_eq!(world.all::<Tilemap>().count(), 0);
    assert!(world.to_document().to_canonical().contains("\"tiles\": [0]"));
}

#[test]
fn each_component_checks_its_own_values() {
    let texture = "procedural:checkerboard";
    let surface =
        |surface| json!({ "primitive": "surface", "texture": texture, "surface": surface });
    for (key, payload, field) in [
        ("sindri.sprite", json!({ "texture": texture, "size": [1e39, 1] }), "size"),
        (
            "sindri.camera",
            json!({ "projection": "orthographic", "near": 0, "far": 1 }),
            "vertical_size",
        ),
        (
            "sindri.camera",
            json!({ "projection": "orthographic", "near": 1, "far": 1, "vertical_size": 1 }),
            "far",
        ),
        (
            "sindri.camera",
            json!({ "projection": "perspective", "near": 0, "far": 1, "vertical_fov_degrees": 9 }),
            "near",
        ),
        (
            "sindri.camera",
            json!({ "projection": "perspective", "near": 1, "far": 2, "vertical_fov_degrees": 180 }),
            "vertical_fov_degrees",
        ),
        ("sindri.mesh", surface(Value::Null), "surface"),
        ("sindri.mesh", surface(json!({ "indices": [0, 1, 2] })), "surface.indices"),
        ("sindri.mesh", surface(json!({ "vertices": [[0, 0, 0]] })), "surface.uvs"),
        (
            "sindri.animation.sprite",
            json!({ "clips": { "x": { "frames": [], "seconds_per_frame": 1 } } }),
            "clips.x.frames",
        ),
    ] {
        let (_, problems) = load(with(key, payload), MemorySource::default()).unwrap();
        let errors: Vec<_> = problems.iter().filter(|problem| !problem.is_warning()).collect();
        assert!(
            errors.len() == 1
                && errors[0].message().contains(&format!("`{field}` of `{key}` must")),
            "{errors:?}"
        );
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion_and_a_games_own_component_gets_nothing() {
    let components = json!({
        "sindri.sprite": { "texture": "procedural:checkerboard", "tnit": 1 }, "sindri.camra": {}, "studio.loot": {},
    });
    let (world, problems) = load(
        json!([{ "id": "a", "disbled": true, "components": components }]),
        MemorySource::default(),
    )
    .unwrap();
    let text: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert_eq!(text.len(), 3);
    for (text, meant) in text.iter().zip(["disabled", "tint", "sindri.camera"]) {
        assert!(text.ends_with(&format!("did you mean `{meant}`?")), "{text}");
    }
    assert_eq!(world.all::<Sprite>().count(), 1);
}

#[test]
fn an_unsupported_feature_is_named_once_however_many_entities_use_it() {
    let components = json!({ "sindri.hologram": {}, "sindri.teleporter": {} });
    let entities =
        json!([{ "id": "a", "components": components }, { "id": "b", "components": components }]);
    let (_, problems) = load(entities, MemorySource::default()).unwrap();
    let kinds: Vec<_> = problems.iter().map(|problem| problem.kind().clone()).collect();
    assert_eq!(
        kinds,
        ["sindri.hologram", "sindri.teleporter"]
            .map(|name| ProblemKind::Unsupported(name.to_owned()))
    );
}

#[test]
fn a_problem_in_a_migrated_component_points_at_the_text_that_was_written() {
    let old = "{ \"format_version\": 4, \"entities\": [{ \"id\": \"a\", \"components\": { \"sindri.sprite\": {\n\"texture\": \"x.png\" } } }] }";
    let (_, problems) = gullin_world::World::load(
        &parse(old).unwrap(),
        std::sync::Arc::new(MemorySource::default()),
    )
    .unwrap();
    assert_eq!(problems[0].place().unwrap().to_string(), "test.scene:2:12");
}

#[test]
fn a_look_that_cannot_be_drawn_is_refused_by_the_name_of_its_field() {
    let texture = "procedural:checkerboard";
    for (key, payload, field) in [
        ("sindri.light2d", json!({ "radius": 0 }), "radius"),
        ("sindri.light2d#lamp", json!({ "falloff": 0 }), "falloff"),
        ("sindri.light2d", json!({ "intensity": 1e39 }), "intensity"),
        ("sindri.light2d", json!({ "cone_angle": 400 }), "cone_angle"),
        ("sindri.shadow2d", json!({ "contact_size": [1, -1] }), "contact_size"),
        ("sindri.sight2d", json!({ "unseen": 2 }), "unseen"),
        ("sindri.wake", json!({ "radius": -1 }), "radius"),
        ("sindri.environment", json!({ "depth_of_field": { "blur": 0.5 } }), "depth_of_field.blur"),
        ("sindri.light2d.occluder", json!({ "shape": "polygon", "points": [[0, 0]] }), "points"),
        ("sindri.light2d.occluder", json!({ "shape": "tilemap" }), "sindri.tilemap"),
        ("sindri.particles", json!({ "texture": texture, "lifetime": 0 }), "lifetime"),
        ("sindri.particles", json!({ "texture": texture, "size": -1 }), "size"),
        (
            "sindri.environment",
            json!({ "post_process": { "exposure": 9 } }),
            "post_process.exposure",
        ),
        (
            "sindri.ui.text",
            json!({ "text": "", "font": "a.ttf", "font_size": 24 }),
            "not in pixels",
        ),
        ("sindri.text", json!({ "text": "", "font": "Arial" }), "missing asset `Arial`"),
        ("sindri.camera.behavior", json!({}), "sindri.camera`"),
        ("gullin.pixel_snap", json!({ "texels_per_unit": 0 }), "texels_per_unit"),
    ] {
        let (_, problems) = load(with(key, payload), MemorySource::default()).unwrap();
        assert!(
            problems
                .iter()
                .any(|problem| !problem.is_warning() && problem.message().contains(field)),
            "{key}: {problems:?}"
        );
    }
}

#[test]
fn a_dropdown_that_selects_past_its_last_option_gets_a_warning() {
    let problems = |selected: u32| {
        let entities = json!([
            { "id": "a", "components": { "sindri.ui.dropdown": { "selected": selected } } },
            { "id": "list", "parent": "a" },
            { "id": "one", "parent": "list", "components": { "sindri.ui.option": {} } },
            { "id": "two", "parent": "list", "components": { "sindri.ui.option": {} } },
        ]);
        load(entities, MemorySource::default()).unwrap().1
    };
    assert!(problems(1).is_empty());
    assert_eq!(
        messages(&problems(2)),
        ["entity `a`: `selected` is 2, but its last option is 1, so none is chosen"]
    );
}
