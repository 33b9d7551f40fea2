//! What a voxel map costs: a frame's draw list beside a tilemap's, and a step of walking over it.

use std::sync::Arc;

use criterion::{BenchmarkGroup, Criterion, measurement::WallTime};
use gullin_draw::{DrawOptions, Drawer};
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// It walks east for ever, at 6 squares a second.
const WALK: &str = "script Walk { fn update(dt: number) { this.transform.position.x += 6 * dt; } }";

const TREE: &str = r#"{ "format_version": 1, "entities": [
    { "id": "tree", "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } } ] }"#;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("voxel maps");
    // The second of each pair covers ten times as many squares as the first.
    for rows in [22, 70] {
        frames(&mut group, rows);
    }
    for reach in [24, 77] {
        walking(&mut group, reach);
    }
    group.finish();
    criterion.final_summary();
}

/// The baseline is a tilemap that fills the same frame.
fn frames(group: &mut Group<'_>, rows: usize) {
    let tilemap = json!({ "sindri.tilemap": {
        "texture": "tiles.png", "palette": ["tile"], "columns": 2 * rows, "rows": rows,
        "tiles": vec![0; 2 * rows * rows] } });
    let mut dressed = coast();
    let fields = &mut dressed["sindri.voxel_world"];
    (fields["soft_edges"], fields["map_cliffs"]) = (true.into(), true.into());
    fields["map_water"] = json!({ "wet": 0.5 });
    for (name, land) in [
        ("a tilemap", tilemap),
        ("a plain map", coast()),
        ("with edges, cliffs and water", dressed),
    ] {
        let (session, mut drawer) = (load(land, rows), Drawer::default());
        group.bench_function(format!("the draw list of {rows} rows: {name}"), |bencher| {
            bencher.iter(|| {
                let list = drawer.draw(session.world(), session.sim(), DrawOptions::default());
                assert!(list.expect("it draws").quads.len() > rows * rows, "it must be in sight");
            });
        });
    }
}

/// The baseline is the same walk with nothing kept around it. Both of the others generate new land.
fn walking(group: &mut Group<'_>, reach: u32) {
    let mut scattered = coast();
    let rule = json!({ "on": ["grass", "sand"], "prefabs": ["tree.prefab"] });
    scattered["sindri.scatter"] = json!({ "reach": reach, "rules": [rule] });
    let mut walled = scattered.clone();
    walled["sindri.map_walls"] = json!({ "reach": reach });
    for (name, land) in [("bare", coast()), ("scatter", scattered), ("scatter and walls", walled)] {
        let mut session = load(land, 22);
        group.bench_function(format!("a step of walking, reach {reach}: {name}"), |bencher| {
            bencher.iter(|| session.step());
        });
    }
}

fn coast() -> Value {
    let generator = json!({
        "kind": "natural_terrain", "seed": 1, "feature_size": 32,
        "stone_voxel": "stone", "water_voxel": "water", "beach_voxel": "sand",
        "biomes": [{ "surface_voxel": "grass", "subsurface_voxel": "dirt" }],
    });
    json!({ "sindri.voxel_world": { "blocks": "builtin:blocks", "view": "map", "generator": generator } })
}

/// A land with these components, and a camera that sees this many rows of it.
fn load(land: Value, rows: usize) -> Session {
    let entities = json!([
        { "id": "camera", "transform_3d": { "position": [rows, rows as f64 / -2.0, 10] }, "components": {
            "sindri.camera": { "projection": "orthographic", "vertical_size": rows, "near": 1, "far": 20 },
            "sindri.floating_origin": { "around": "camera" },
            "sindri.script": { "source": "walk.decay", "script": "Walk" } } },
        { "id": "land", "transform_3d": {}, "components": land },
    ]);
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("map.scene", text)).expect("it is valid");
    let assets = MemorySource::default()
        .with("walk.decay", WALK)
        .with("tree.prefab", TREE)
        .with("tiles.png", include_bytes!("../../scenarios/lab/assets/textures/card.png").to_vec())
        .with("tiles.sheet", r#"{ "format_version": 1, "sprites": { "tile": [0, 0, 1, 1] } }"#);
    let mut session =
        Session::load(&scene, Arc::new(assets), SessionOptions::default()).expect("it opens");
    session.step();
    let problems = session.take_problems();
    assert!(problems.is_empty(), "{problems:?}");
    session
}
