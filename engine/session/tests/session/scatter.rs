//! `sindri.scatter`. The expected places come from a separate program that follows the format's formulas.

use std::sync::Arc;

use gullin_session::Session;
use gullin_world::components::Scatter;
use gullin_world::edit::History;
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{play, prefab, project, run, scene};

const SCRIPT: &str =
    r#"script Nest { fn start() { print("nest at " + floor(this.transform.position.x)); } }"#;

/// What [`two_rules`] makes around the origin, with a seed of 7 and a reach of 3.
const WOOD: [&str; 6] = [
    "oak -1.549 1.806 mirrored",
    "oak 0.565 0.640 mirrored",
    "pine 3.247 0.298",
    "pine 1.390 -1.334 mirrored",
    "oak 0.586 -2.412",
    "oak 3.369 -3.648",
];

/// Flat grass at level 0, with these other components and these edits, and a hero at the origin.
pub(crate) fn land(mut components: Value, edits: Value) -> Value {
    let generator = json!({
        "base_height": 0, "height_variation": 0,
        "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "rock",
    });
    components["sindri.voxel_world"] = json!({ "blocks": "builtin:blocks", "view": "map", "generator": generator, "edits": edits });
    let origin = json!({ "around": "hero", "distance": 100, "step": 64 });
    json!([
        { "id": "land", "name": "land", "transform_3d": {}, "components": components },
        { "id": "hero", "name": "hero", "transform_3d": { "position": [0.5, -0.5, 0] },
          "components": { "sindri.floating_origin": origin } },
    ])
}

pub(crate) fn move_hero(session: &mut Session, x: f64, y: f64) {
    assert_eq!(
        run(session, &format!("World.find(\"hero\").transform.position = Vec3({x}, {y}, 0);")),
        ""
    );
    assert_eq!(play(session, 1), [""; 0]);
}

pub(crate) fn set_field(session: &mut Session, field: &str, to: Value) -> Result<(), String> {
    let edit = json!({ "set": { "entity": "land", "field": field, "to": to } });
    let result = session.edit(&mut History::default(), &[serde_json::from_value(edit).unwrap()]);
    result.map(drop).map_err(|problem| problem.message().to_owned())
}

/// The first rule never finds its sand, but claims the square (-3, -3) all the same.
fn two_rules() -> Value {
    json!({ "around": " hero ", "reach": 3, "seed": 7, "rules": [
        { "on": ["sand"], "prefabs": ["oak.prefab"], "spacing": 2, "chance": 0.6 },
        { "on": ["grass"], "prefabs": ["oak.prefab", " ", "pine.prefab"], "spacing": 2, "flip": true },
    ] })
}

fn camps() -> Value {
    let pieces = json!([
        { "prefabs": ["oak.prefab"] },
        { "prefabs": ["oak.prefab", "pine.prefab"], "at": [1.5, 1], "chance": 0.6 },
    ]);
    let site =
        json!({ "on": ["grass"], "radius": 2.5, "spacing": 12, "chance": 0.8, "pieces": pieces });
    json!({ "around": "hero", "reach": 12, "seed": 7, "sites": [site] })
}

fn everywhere(prefab: &str) -> Value {
    json!([{ "on": ["grass"], "prefabs": [prefab], "spacing": 1, "chance": 1 }])
}

fn files() -> Vec<(&'static str, String)> {
    let thing = |name: &str, components: Value| {
        prefab(json!([{ "id": name, "name": name, "components": components }]))
    };
    let script = json!({ "sindri.script": { "source": "test.decay", "script": "Nest" } });
    vec![
        ("oak.prefab", thing("oak", json!({}))),
        ("pine.prefab", thing("pine", json!({}))),
        ("nest.prefab", thing("nest", script)),
        ("test.decay", SCRIPT.to_owned()),
        ("other.scene", scene(json!([]))),
    ]
}

fn open(entities: Value) -> Session {
    let files = files();
    project(entities, &files.iter().map(|(id, text)| (*id, &**text)).collect::<Vec<_>>())
}

fn scattered(scatter: Value, edits: Value) -> Session {
    let mut session = open(land(json!({ "sindri.scatter": scatter }), edits));
    assert_eq!(play(&mut session, 1), [""; 0]);
    session
}

/// Each spawned entity in order of arrival, with its place measured from the land.
fn things(session: &Session) -> Vec<String> {
    let world = session.world();
    let land = world.transform(world.find("land").unwrap()).unwrap().position;
    let mut all: Vec<_> = world.entities().filter(|&own| world.scene_id(own).is_none()).collect();
    all.sort_by_key(|&entity| world.arrival(entity));
    let describe = |entity| {
        let (name, pose) = (world.name(entity).unwrap(), world.transform(entity).unwrap());
        let (at, side) = (pose.position - land, if pose.scale.x < 0.0 { " mirrored" } else { "" });
        format!("{name} {:.3} {:.3}{side}", at.x, at.y)
    };
    all.into_iter().map(describe).collect()
}

fn taken(session: &Session) -> Vec<[i32; 3]> {
    session.world().all::<Scatter>().next().unwrap().1.taken.clone()
}

#[test]
fn rules_place_things_where_the_formulas_say() {
    assert_eq!(things(&scattered(two_rules(), json!([]))), WOOD);
}

#[test]
fn a_rule_skips_clearings_and_ground_that_does_not_suit_it() {
    let mut scatter = two_rules();
    scatter["clearings"] = json!([[1, 2, 0.8]]);
    scatter["rules"][1]["on"] = json!(["grass", "water"]);
    let edits =
        json!([{ "at": [-2, 0, -2], "block": "water" }, { "at": [3, 1, 3], "block": "snow" }]);
    assert_eq!(things(&scattered(scatter, edits)), WOOD[1..3]);
}

#[test]
fn sites_place_their_pieces_where_the_formulas_say() {
    let expected = [
        "oak -4.500 5.500",
        "pine -3.000 6.500",
        "oak 5.500 6.500",
        "oak -5.500 -4.500 mirrored",
        "oak 8.500 -6.500",
        "pine 10.000 -5.500",
    ];
    let mut session = scattered(camps(), json!([]));
    assert_eq!(things(&session), expected);
    run(&mut session, "World.despawn(World.find(\"pine\"));");
    session.step();
    assert_eq!(taken(&session), [[-3, -7, -2]]);

    // Water on the last site's outer ring sends it to its second try, and a clearing removes the first.
    let mut scatter = camps();
    scatter["clearings"] = json!([[-4.5, -8.5, 1]]);
    let moved = things(&scattered(scatter, json!([{ "at": [11, 0, 6], "block": "water" }])));
    assert_eq!(moved, [expected[2], expected[3], "oak 5.500 -4.500", "pine 7.000 -3.500"]);
}

#[test]
fn rules_keep_out_of_sites() {
    let mut scatter = camps();
    scatter["rules"] = everywhere("pine.prefab");
    // A circle of radius 2.5 holds the centres of 21 squares. Four sites have six pieces.
    assert_eq!(things(&scattered(scatter, json!([]))).len(), 25 * 25 - 4 * 21 + 6);
}

#[test]
fn a_thing_that_is_left_behind_comes_back_and_one_that_is_taken_does_not() {
    let mut session = scattered(two_rules(), json!([]));
    run(&mut session, "World.despawn(World.find(\"pine\"));");
    // The oak in column -2 lasts until it is more than 3 + 4 squares away.
    move_hero(&mut session, 5.5, -0.5);
    assert_eq!(things(&session)[0], WOOD[0]);
    move_hero(&mut session, 6.5, -0.5);
    assert_eq!(things(&session)[0], WOOD[1]);
    move_hero(&mut session, 50.0, 0.0);
    move_hero(&mut session, 0.5, -0.5);
    assert_eq!(things(&session), [&WOOD[..2], &WOOD[3..]].concat());
    assert_eq!(taken(&session), [[3, -1, 1]]);
    assert!(session.world().to_document().to_canonical().contains("\"taken\""));
}

#[test]
fn things_keep_their_squares_when_the_origin_shifts() {
    let mut session = scattered(two_rules(), json!([]));
    move_hero(&mut session, 128.5, -0.5);
    let world = session.world();
    assert_eq!(world.transform(world.find("land").unwrap()).unwrap().position.x, -128.0);
    move_hero(&mut session, -127.5, -0.5);
    assert_eq!(things(&session), WOOD);
}

#[test]
fn with_no_entity_named_the_camera_gives_the_middle() {
    let mut scatter = two_rules();
    scatter["around"] = "".into();
    let mut entities = land(json!({ "sindri.scatter": scatter }), json!([]));
    // It is 10 south of the middle and 10 above it, and looks down at 45 degrees.
    entities[1]["transform_3d"] =
        json!({ "position": [0.5, -10.5, 10], "rotation": [0.382683, 0, 0, 0.92388] });
    entities[1]["components"] = json!({ "sindri.camera": { "projection": "orthographic", "vertical_size": 9, "near": 1, "far": 99 } });
    let mut session = open(entities);
    assert_eq!(play(&mut session, 1), [""; 0]);
    assert_eq!(things(&session), WOOD);
}

#[test]
fn an_id_that_names_nothing_scatters_nothing() {
    let mut scatter = two_rules();
    scatter["around"] = "nobody".into();
    let mut session = open(land(json!({ "sindri.scatter": scatter }), json!([])));
    assert!(play(&mut session, 1)[0].ends_with("does nothing, as no entity has the id `nobody`"));
    assert_eq!(things(&session), [""; 0]);
}

#[test]
fn settings_that_can_do_nothing_get_a_warning() {
    let rule = |on: Value| json!([{ "on": on, "prefabs": ["oak.prefab"] }]);
    for (key, field, value, expected) in [
        ("sindri.scatter", "rules", rule(json!([])), "`rules.0` can place nothing"),
        ("sindri.scatter", "rules", rule(json!(["water"])), "`rules.0` can place nothing"),
        ("sindri.voxel_world", "view", json!("blocks"), "is laid out for a map"),
        ("generator", "water_voxel", json!("water"), "does nothing in layered terrain"),
        ("generator", "base_height", json!(-1), "no column has a surface"),
    ] {
        let mut entities = land(json!({ "sindri.scatter": {} }), json!([]));
        let components = &mut entities[0]["components"];
        let owner =
            if key == "generator" { &mut components["sindri.voxel_world"] } else { components };
        owner[key][field] = value;
        let problems = open(entities).take_problems();
        let [problem] = &problems[..] else { panic!("{field}: {problems:?}") };
        assert!(problem.is_warning() && problem.message().contains(expected), "{problem}");
    }
}

#[test]
fn removing_the_land_removes_its_things_so_that_undoing_that_does_not_double_them() {
    let (mut session, mut history) = (scattered(two_rules(), json!([])), History::default());
    for (edit, expected) in [(json!({ "remove": "land" }), 1), (json!("undo"), 2 + WOOD.len())] {
        session.edit(&mut history, &[serde_json::from_value(edit).unwrap()]).unwrap();
        session.step();
        assert_eq!(session.world().entities().count(), expected);
    }
}

#[test]
fn scripts_start_in_the_step_that_spawns_them_and_see_their_place() {
    let scatter = json!({ "around": "hero", "reach": 1, "rules": everywhere("nest.prefab") });
    let mut session = open(land(json!({ "sindri.scatter": scatter }), json!([])));
    assert_eq!(play(&mut session, 1), ["nest at -1", "nest at 0", "nest at 1"].repeat(3));
    assert_eq!(play(&mut session, 1), [""; 0]);
}

#[test]
fn a_great_many_things_are_spread_over_several_steps() {
    let scatter = json!({ "around": "hero", "reach": 32, "rules": everywhere("oak.prefab") });
    let mut session = scattered(scatter, json!([]));
    assert_eq!(things(&session).len(), 2048);
    assert_eq!(play(&mut session, 2), [""; 0]);
    assert_eq!(things(&session).len(), 65 * 65);
}

#[test]
fn changed_blocks_and_fields_move_things_without_taking_them() {
    let mut session = scattered(two_rules(), json!([]));
    run(&mut session, "Grid.set_block(World.find(\"land\"), -2, -2, 0, \"snow\");");
    session.step();
    assert_eq!(things(&session), WOOD[1..]);
    set_field(&mut session, "sindri.scatter/rules.1.prefabs", json!(["nest.prefab"])).unwrap();
    assert_eq!(play(&mut session, 1).len(), 5);
    assert!(things(&session).iter().all(|thing| thing.starts_with("nest")));
    assert_eq!(taken(&session), [[0; 3]; 0]);
    let refused = set_field(&mut session, "sindri.scatter/rules.1.prefabs", json!(["elm.prefab"]));
    assert!(refused.unwrap_err().contains("elm.prefab"));
}

#[test]
fn a_checkpoint_goes_on_as_the_original_does() {
    let mut session = scattered(two_rules(), json!([]));
    let mut checkpoint = session.clone();
    for own in [&mut session, &mut checkpoint] {
        run(own, "World.despawn(World.find(\"oak\"));");
        move_hero(own, 110.0, 9.0);
    }
    assert_eq!(session.exact_hash(), checkpoint.exact_hash());
    assert_eq!(session.trail_hash(), checkpoint.trail_hash());
}

#[test]
fn leaving_the_scene_and_reloading_its_files_make_nothing_twice() {
    let entities = land(json!({ "sindri.scatter": two_rules() }), json!([]));
    let mut session = open(entities.clone());
    for call in ["go(\"other.scene\")", "go(\"test.scene\")", "restart(\"test.scene\")"] {
        assert_eq!(run(&mut session, &format!("Scene.{call};")), "");
        assert_eq!(play(&mut session, 2), [""; 0]);
        assert_eq!(things(&session), WOOD, "{call}");
    }
    let document = SceneDocument::parse(SourceFile::new("test.scene", scene(entities))).unwrap();
    let assets =
        files().into_iter().fold(MemorySource::default(), |all, (id, text)| all.with(id, text));
    let mut session = session.reloaded(&document, Arc::new(assets)).unwrap();
    assert_eq!(play(&mut session, 1), [""; 0]);
    assert_eq!(things(&session), WOOD);
    move_hero(&mut session, 50.0, 0.0);
    move_hero(&mut session, 0.5, -0.5);
    assert_eq!((things(&session), taken(&session)), (WOOD.map(String::from).to_vec(), vec![]));
}

#[test]
fn switching_the_land_off_forgets_its_things() {
    let mut session = scattered(two_rules(), json!([]));
    run(&mut session, "World.set_active(World.find(\"land\"), false);");
    move_hero(&mut session, 50.0, 0.0);
    run(&mut session, "World.set_active(World.find(\"land\"), true);");
    session.step();
    assert_eq!(things(&session)[..6], WOOD);
}

#[test]
fn mistakes_are_reported_before_the_first_step() {
    let site = |fields: Value| json!({ "sites": [fields] });
    let cases = [
        (json!({ "rules": [{ "on": ["gras"] }] }), "the voxel world has no block `gras`"),
        (site(json!({ "on": ["lawn"] })), "the voxel world has no block `lawn`"),
        (json!({ "rules": [{ "on": ["grass"], "prefabs": ["elm.prefab"] }] }), "elm.prefab"),
        (site(json!({ "on": ["grass"], "pieces": [{ "prefabs": ["../a"] }] })), "../a"),
        (json!({ "reach": 129 }), "`reach` of `sindri.scatter` must"),
        (json!({ "rules": [{ "spacing": 0 }] }), "`rules.0.spacing` of `sindri.scatter` must"),
        (site(json!({ "spacing": 17 })), "`sites.0.spacing` of `sindri.scatter` must"),
        (site(json!({ "pieces": [{ "at": [6, 6] }] })), "be within the site's `radius`"),
        (json!({ "clearings": vec![[0, 0, 1]; 4097] }), "must have at most 4096 entries"),
        (json!({ "rules": 3 }), "sindri.scatter"),
    ];
    for (scatter, expected) in cases {
        let problems = open(land(json!({ "sindri.scatter": scatter }), json!([]))).take_problems();
        let [problem] = &problems[..] else { panic!("{scatter}: {problems:?}") };
        assert!(problem.message().contains(expected), "{problem}");
        assert!(
            !problem.is_warning() && problem.to_string().contains("test.scene:1:"),
            "{problem}"
        );
    }
    let mut session = open(json!([{ "id": "a", "components": { "sindri.scatter": {} } }]));
    assert!(play(&mut session, 1)[0].contains("does nothing without a working"));
}

#[test]
fn a_missing_prefab_does_not_stop_the_others() {
    let mut scatter = two_rules();
    scatter["rules"][1]["prefabs"][0] = "elm.prefab".into();
    let mut session = open(land(json!({ "sindri.scatter": scatter }), json!([])));
    assert_eq!(play(&mut session, 3).len(), 1);
    assert_eq!(things(&session), WOOD[2..4]);
}
