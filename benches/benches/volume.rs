//! What a large volume costs beside a small one, under one camera.

use std::hint::black_box;
use std::sync::Arc;

use criterion::Criterion;
use gullin_draw::{DrawOptions, Drawer};
use gullin_session::{Session, SessionOptions};
use gullin_world::edit::{Edit, History};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("volume");
    let mut drawn = Vec::new();
    for side in [64, 512] {
        let (mut session, mut drawer) = (hills(side), Drawer::default());
        let mut frame = |session: &mut Session| {
            session.step();
            let list = drawer.draw(session.world(), session.sim(), DrawOptions::default());
            black_box(list.expect("the scene draws")).order.len()
        };
        drawn.push(frame(&mut session));
        group.bench_function(format!("{side}x{side}: step and draw list"), |bencher| {
            bencher.iter(|| frame(&mut session))
        });

        let toggles = ["rock", ""]
            .map(|tile| edits(json!([{ "block": { "at": [33, 33, 9], "tile": tile } }])));
        let mut toggles = toggles.iter().cycle();
        group.bench_function(
            format!("{side}x{side}: the same, after editing a block"),
            |bencher| {
                bencher.iter(|| {
                    let edited = toggles.next().map(|edit| {
                        session.edit(&mut History::default(), edit).map(|ids| ids.len())
                    });
                    assert_eq!(edited, Some(Ok(1)));
                    frame(&mut session)
                });
            },
        );
    }
    assert!(
        drawn[0] == drawn[1] && drawn[0] > 1000,
        "both must show the same full frame, not {drawn:?}"
    );
    group.finish();
    criterion.final_summary();
}

fn edits(list: Value) -> Vec<Edit> {
    serde_json::from_value(list).expect("the edits are valid")
}

/// Ground one to three levels high, with the camera over cell (32, 32).
fn hills(side: i32) -> Session {
    let face = |size: [f32; 2], offset: [f32; 2]| json!({ "sprite": "procedural:checkerboard", "size": size, "offset": offset });
    let faces = json!({ "top": face([2.0, 1.0], [0.0, 0.5]), "south": face([1.0, 1.0], [-0.5, 0.0]), "east": face([1.0, 1.0], [0.5, 0.0]) });
    let tile_set = json!({ "format_version": 1, "tiles": { "rock": { "faces": faces } } });
    let assets = Arc::new(MemorySource::default().with("hills.tileset", tile_set.to_string()));
    let scene = SceneDocument::parse(SourceFile::new("hills.scene", r#"{ "format_version": 10 }"#))
        .expect("the scene is valid");
    let mut session =
        Session::load(&scene, assets, SessionOptions::default()).expect("the scene opens");

    let above = |height| {
        let cells = (0..side * side).map(|at| [at % side, at / side]);
        cells.filter(|[column, row]| (column / 3 + row / 2) % 3 >= height).collect::<Vec<_>>()
    };
    let camera =
        json!({ "projection": "orthographic", "vertical_size": 22.5, "near": 0.1, "far": 100 });
    let build = edits(json!([
        { "create": { "id": "camera", "transform_3d": { "position": [0, -32, 50] }, "components": { "sindri.camera": camera } } },
        { "create_grid": { "id": "hills", "tileset": "hills.tileset", "columns": side, "rows": side, "projection": "isometric", "cell_size": [2, 1] } },
        { "paint": { "terrain": "rock", "at": above(0) } },
        { "raise": { "at": above(1) } },
        { "raise": { "at": above(2) } },
    ]));
    session.edit(&mut History::default(), &build).expect("the hills can be built");
    session
}
