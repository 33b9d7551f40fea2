//! `sindri.material`, and the profiles that it reads.

use std::sync::Arc;

use gullin_world::components::{Material, MaterialValues, Sidedness};
use gullin_world::edit::History;
use gullin_world::{MemorySource, NumberPath, Problem, World};
use serde_json::{Value, json};

use crate::{edit, load, scene};

const GOLD: MaterialValues = MaterialValues {
    base_color: [1.0, 0.75, 0.25, 1.0],
    metallic: 1.0,
    roughness: 1.0,
    emissive: [0.0; 3],
    sidedness: Sidedness::Double,
};

fn profile(kind: &str, values: Value) -> MemorySource {
    let file = json!({ "format_version": 1, "type": kind, "values": values });
    MemorySource::default().with("gold.profile", file.to_string())
}

fn gold() -> MemorySource {
    let values = json!({ "base_color": [1, 0.75, 0.25, 1], "metallic": 1, "sidedness": "double" });
    profile("render_material", values)
}

fn entities(material: &Value) -> Value {
    json!([{ "id": "a", "components": { "sindri.material": material } }])
}

fn world_with(material: &Value) -> World {
    let (world, problems) = load(entities(material), gold()).unwrap();
    assert_eq!(problems, []);
    world
}

fn values(world: &World) -> MaterialValues {
    world.all::<Material>().next().unwrap().1.values()
}

#[test]
fn a_material_with_no_fields_is_white_rough_and_not_metal() {
    let plain = MaterialValues {
        base_color: [1.0; 4],
        metallic: 0.0,
        roughness: 1.0,
        emissive: [0.0; 3],
        sidedness: Sidedness::Inherit,
    };
    assert_eq!(values(&world_with(&json!({}))), plain);
}

#[test]
fn a_profile_gives_whatever_is_not_overridden() {
    let mut material = json!({ "roughness": 0.5, "emissive": [2, 0, 0], "sidedness": "single" });
    let own = MaterialValues {
        roughness: 0.5,
        emissive: [2.0, 0.0, 0.0],
        sidedness: Sidedness::Single,
        ..MaterialValues::default()
    };
    assert_eq!(values(&world_with(&material)), own);
    material["profile"] = "gold.profile".into();
    for (factors, sidedness, expected) in [
        (false, false, GOLD),
        (true, false, MaterialValues { sidedness: Sidedness::Double, ..own }),
        (false, true, MaterialValues { sidedness: Sidedness::Single, ..GOLD }),
        (true, true, own),
    ] {
        material["override_factors"] = factors.into();
        material["override_sidedness"] = sidedness.into();
        assert_eq!(values(&world_with(&material)), expected, "{material}");
    }
}

#[test]
fn the_values_follow_a_track_and_an_edit() {
    let mut world = world_with(&json!({}));
    let (entity, path) =
        (world.by_scene_id("a").unwrap(), NumberPath::new("sindri.material/metallic").unwrap());
    world.set_number(entity, &path, 0.25).unwrap();
    assert_eq!(values(&world).metallic, 0.25);
    let field = "sindri.material/profile";
    let set = json!([{ "set": { "entity": "a", "field": field, "to": "gold.profile" } }]);
    edit(&mut world, &mut History::default(), set).unwrap();
    assert_eq!(values(&world), GOLD);
}

#[test]
fn the_values_follow_a_profile_that_is_read_again() {
    let material = json!({ "profile": "gold.profile" });
    let polished = Arc::new(profile("render_material", json!({ "roughness": 0.125 })));
    let document = scene(10, entities(&material)).unwrap();
    let (world, problems) = world_with(&material).refreshed(&document, polished).unwrap();
    assert_eq!(problems, []);
    assert_eq!(values(&world), MaterialValues { roughness: 0.125, ..MaterialValues::default() });
}

#[test]
fn a_profile_that_is_missing_or_wrong_is_an_error() {
    let holding = |values| profile("render_material", values);
    for (assets, phrase) in [
        (MemorySource::default(), "missing asset `gold.profile`"),
        (profile("physics_material", json!({})), "is not `render_material`"),
        (holding(json!({ "shine": 1 })), "shine"),
        (holding(json!({ "sidedness": "both" })), "`sidedness`"),
        (holding(json!({ "metallic": 2 })), "`metallic` must be from 0 to 1"),
        (holding(json!({ "emissive": [1e39, 0, 0] })), "`emissive` must fit in 32 bits"),
    ] {
        let (_, problems) = load(entities(&json!({ "profile": "gold.profile" })), assets).unwrap();
        let is_expected = |problem: &Problem| {
            !problem.is_warning() && problem.place().is_some() && problem.message().contains(phrase)
        };
        assert!(problems.len() == 1 && is_expected(&problems[0]), "{phrase}: {problems:?}");
    }
}
