//! What voxel worlds cost: making sections, changing a block, and taking a checkpoint.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{BatchSize, BenchmarkGroup, Criterion, measurement::WallTime};
use gullin_decay::{Snippet, SnippetKind};
use gullin_draw::{DrawOptions, Drawer};
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::json;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("voxels");
    for radii in [[2, 1], [6, 2]] {
        frames(&mut group, radii);
    }
    checkpoints(&mut group);
    group.finish();
    criterion.final_summary();
}

/// The baseline of a changed block is the same frame with no change.
fn frames(group: &mut Group<'_>, radii: [u32; 2]) {
    let sections = (2 * radii[0] + 1).pow(2) * (2 * radii[1] + 1);
    group.bench_function(format!("{sections} sections: the first frame"), |bencher| {
        let first = |mut session: Session| frame(&mut session, &mut Drawer::default());
        bencher.iter_batched(|| woods(radii), first, BatchSize::PerIteration);
    });
    let (mut session, mut drawer) = (woods(radii), Drawer::default());
    for _ in 0..60 {
        frame(&mut session, &mut drawer);
    }
    group.bench_function(format!("{sections} sections: step and draw list"), |bencher| {
        bencher.iter(|| frame(&mut session, &mut drawer));
    });
    // Both blocks are beside the crate, so its collider is made again too.
    for (place, cell) in [("inside a section", "2, 2, 6"), ("where eight meet", "0, 0, 0")] {
        let toggles = ["planks", ""]
            .map(|block| snippet(&session, &format!("Grid.set_block(land, {cell}, \"{block}\");")));
        let mut toggles = toggles.iter().cycle();
        let name = format!("{sections} sections: the same, changing a block {place}");
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                run(&mut session, toggles.next().expect("it cycles"));
                frame(&mut session, &mut drawer)
            });
        });
    }
}

fn checkpoints(group: &mut Group<'_>) {
    for stacks in [0, 200, 2000] {
        let mut session = woods([2, 1]);
        session.step();
        let walk = format!("for at in 0..{stacks} {{ Grid.height(land, at * 16, 0); }}");
        let walk = snippet(&session, &walk);
        run(&mut session, &walk);
        group.bench_function(format!("a checkpoint after exploring {stacks} stacks"), |bencher| {
            bencher.iter(|| black_box(session.clone()));
        });
    }
}

fn frame(session: &mut Session, drawer: &mut Drawer) -> usize {
    session.step();
    let list = drawer.draw(session.world(), session.sim(), DrawOptions::default());
    let drawn = list.expect("the scene draws").meshes.order.len();
    assert!(drawn > 10, "the land must be in sight");
    drawn
}

fn snippet(session: &Session, statements: &str) -> Snippet {
    let text = format!("let land = World.find(\"land\"); {statements}");
    let file = SourceFile::new("statements", &*text);
    let compiled =
        session.code().snippet(SnippetKind::Statements, &text, &[], |span| file.place(span));
    compiled.expect("the statements compile")
}

fn run(session: &mut Session, snippet: &Snippet) {
    session.run(snippet, &mut []).expect("the statements run");
}

/// Natural terrain with trees and caves, and a crate that rests on it near the origin.
fn woods([render_radius, vertical_radius]: [u32; 2]) -> Session {
    let generator = json!({
        "kind": "natural_terrain", "seed": 1, "stone_voxel": "stone", "water_voxel": "water",
        "beach_voxel": "sand", "trunk_voxel": "log", "leaves_voxel": "leaves",
        "biomes": [{ "trees": 0.5, "surface_voxel": "grass", "subsurface_voxel": "dirt" }],
    });
    let pit = (0..64).map(|at| json!({ "at": [at % 2, 2 + at / 4, at / 2 % 2], "block": "" }));
    let floor = (0..4).map(|at| json!({ "at": [at % 2, 1, at / 2], "block": "rock" }));
    let entities = json!([
        { "id": "camera", "transform_3d": { "position": [0, 30, 40], "rotation": [-0.3, 0, 0, 0.95] }, "components": {
            "sindri.camera": { "projection": "perspective", "vertical_fov_degrees": 60, "near": 0.5, "far": 300 },
            "sindri.environment": {}, "sindri.light": {}, "sindri.physics3d.world": {} } },
        { "id": "land", "name": "land", "transform_3d": {}, "components": {
            "sindri.physics3d.voxel_collider": {},
            "sindri.voxel_world": {
                "blocks": "builtin:blocks", "generator": generator, "edits": pit.chain(floor).collect::<Vec<_>>(),
                "render_radius": render_radius, "vertical_radius": vertical_radius } } },
        { "id": "crate", "transform_3d": { "position": [1, 4.5, 1] }, "components": {
            "sindri.physics3d.rigid_body": { "kind": "dynamic" },
            "sindri.physics3d.collider": { "pieces": [{ "shape": { "shape": "box" } }] } } },
    ]);
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("woods.scene", text)).expect("it is valid");
    let loaded =
        Session::load(&scene, Arc::new(MemorySource::default()), SessionOptions::default());
    let mut session = loaded.expect("the scene opens");
    let problems = session.take_problems();
    assert!(problems.is_empty(), "{problems:?}");
    session
}
