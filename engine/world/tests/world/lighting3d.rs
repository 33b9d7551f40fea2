//! 3D lights, and the parts of the environment that affect 3D.

use gullin_world::components::{Appearance, Environment, Light, LightKind};
use gullin_world::edit::History;
use gullin_world::{MemorySource, Problem, World};
use serde_json::{Value, json};

use crate::{edit, load, messages, saved, scene};

fn load_one(key: &str, payload: &Value) -> (World, Vec<Problem>) {
    load(json!([{ "id": "a", "components": { key: payload } }]), MemorySource::default()).unwrap()
}

/// Checks that a scene with this payload opens with one error, and that the payload is saved unchanged.
fn assert_opens_with_error(key: &str, payload: &Value, phrase: &str) {
    let (world, problems) = load_one(key, payload);
    let [problem] = &problems[..] else { panic!("{payload}: {problems:?}") };
    assert!(!problem.is_warning() && problem.place().is_some(), "{problem}");
    assert!(problem.message().contains(phrase), "{problem}");
    assert_eq!(world.all::<Light>().count() + world.all::<Environment>().count(), 0, "{payload}");
    assert_eq!(&saved(&world)[0]["components"][key], payload);
}

#[test]
fn a_light_with_no_fields_is_a_warm_sun() {
    let (world, problems) = load_one("sindri.light", &json!({}));
    assert_eq!(problems, []);
    let (entity, light) = world.active::<Light>().next().unwrap();
    assert_eq!((light.kind, light.enabled), (LightKind::Directional, true));
    assert_eq!((light.color, light.intensity, light.range), ([1.0, 0.95, 0.86], 1.0, 8.0));
    assert!((light.inner_angle - 0.349_066).abs() < 1e-6);
    assert!((light.outer_angle - std::f32::consts::FRAC_PI_6).abs() < 1e-6);
    let shown: Vec<_> = world.appearances(entity).collect();
    assert_eq!(shown, [Appearance::Light3d]);
    assert_eq!((shown[0].name().as_str(), shown[0].is_ordered()), ("light", false));
}

#[test]
fn a_cone_may_run_from_its_axis_to_a_right_angle() {
    let widest =
        json!({ "kind": "spot", "inner_angle": 0, "outer_angle": std::f64::consts::FRAC_PI_2 });
    let (world, problems) = load_one("sindri.light", &widest);
    assert_eq!(problems, []);
    assert_eq!(world.all::<Light>().next().unwrap().1.kind, LightKind::Spot);
}

#[test]
fn a_wrong_light_is_an_error_that_does_not_keep_its_scene_from_opening() {
    for (payload, phrase) in [
        (json!({ "color": [1, -1, 1] }), "`color` of `sindri.light` must not be negative"),
        (json!({ "intensity": -1 }), "`intensity`"),
        (json!({ "range": 0 }), "`range`"),
        (json!({ "outer_angle": 1.6 }), "at most π/2"),
        (json!({ "inner_angle": 0.5, "outer_angle": 0.5 }), "be less than `outer_angle`"),
        (json!({ "inner_angle": 0, "outer_angle": 0.0001 }), "cosines differ"),
        (json!({ "kind": "area" }), "`kind`"),
        (json!({ "color": [1, 1, 1, 1] }), "`color"),
        (json!({ "radius": 3 }), "radius"),
    ] {
        assert_opens_with_error("sindri.light", &payload, phrase);
    }
    let (_, problems) = load_one("sindri.light#second", &json!({ "kind": "area" }));
    assert!(messages(&problems)[0].contains("only the unnamed `sindri.light` takes effect"));
}

#[test]
fn an_edit_cannot_give_a_light_the_wrong_shape() {
    let (mut world, _) = load_one("sindri.light", &json!({}));
    let set = json!([{ "set": { "entity": "a", "field": "sindri.light/kind", "to": "area" } }]);
    assert!(edit(&mut world, &mut History::default(), set).unwrap_err().contains("kind"));
    assert_eq!(world.all::<Light>().count(), 1);
}

#[test]
fn the_sun_of_an_old_environment_becomes_a_working_light() {
    let environment = json!({ "sindri.environment": { "directional": { "intensity": 2 } } });
    let old = scene(9, json!([{ "id": "sky", "components": environment }])).unwrap();
    let (world, problems) =
        World::load(&old, std::sync::Arc::new(MemorySource::default())).unwrap();
    assert_eq!(problems, []);
    let (_, sun) = world.active::<Light>().next().unwrap();
    assert_eq!((sun.kind, sun.intensity), (LightKind::Directional, 2.0));
}

#[test]
fn an_environment_s_3d_settings_are_observed_only_where_they_differ_from_their_defaults() {
    let mut payload = json!({
        "ambient_color": [1, 1, 1], "ambient_intensity": 1,
        "ambient_occlusion": { "enabled": true, "strength": 0.65 },
        "shadows": { "enabled": true, "distance": 48, "map_size": 1024, "bias": 0.002 },
        "fog": { "enabled": false, "color": [0.55, 0.65, 0.75], "start": 24, "distance": 64,
            "density": 0, "height": 0, "height_falloff": 0 },
    });
    let observed = |payload: &Value| {
        let (world, problems) = load_one("sindri.environment", payload);
        assert_eq!(problems, []);
        let entity = world.by_scene_id("a").unwrap();
        Value::from(world.non_default_fields(entity).next().unwrap().1)
    };
    assert_eq!(observed(&payload), json!({}));
    payload["fog"]["enabled"] = true.into();
    assert_eq!(observed(&payload), json!({ "fog": { "enabled": true } }));
}

#[test]
fn a_wrong_3d_setting_is_an_error_that_does_not_keep_its_scene_from_opening() {
    for (payload, phrase) in [
        (json!({ "ambient_intensity": -1 }), "`ambient_intensity`"),
        (json!({ "ambient_occlusion": { "strength": 2 } }), "`ambient_occlusion.strength`"),
        (json!({ "fog": { "distance": 0 } }), "`fog.distance`"),
        (json!({ "fog": { "start": "far" } }), "`fog.start`"),
        (json!({ "shadows": { "map_size": 1000 } }), "must be 256, 512, 1024 or 2048"),
        (json!({ "shadows": { "map_size": -1 } }), "`shadows.map_size`"),
        (json!({ "shadows": { "bias": 0.1 } }), "`shadows.bias`"),
    ] {
        assert_opens_with_error("sindri.environment", &payload, phrase);
    }
}

#[test]
fn a_second_sun_and_a_key_with_the_wrong_prefix_are_pointed_out() {
    let light = |id: &str, light| json!({ "id": id, "components": { "sindri.light": light } });
    let lights = crate::world(json!([
        light("off", json!({ "enabled": false })),
        light("sun", json!({})),
        light("bulb", json!({ "kind": "point" })),
        light("lamp", json!({ "range": 3 })),
    ]));
    let wanted =
        "entity `lamp`: this light does nothing: it is directional, and `sun` is already the sun";
    assert_eq!(crate::messages(&lights.likely_mistakes()), [wanted]);

    let slip = json!([{ "id": "a", "components": { "sindri.animation.model": {} } }]);
    let (_, problems) = crate::load(slip, Default::default()).unwrap();
    assert!(problems[0].to_string().contains("did you mean `gullin.animation.model`?"));
}
