//! One step and one draw list for a field of sprites, beside the least that any engine must do.

use std::hint::black_box;
use std::sync::Arc;

use criterion::Criterion;
use glam::{Vec2, Vec3};
use gullin_draw::{DrawOptions, Drawer};
use gullin_session::{Session, SessionOptions};
use gullin_sim::Rng;
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::json;

const SPRITES: usize = 10_000;

const DRIFT: &str = "script Drift {
    fn update(dt: number) { this.transform.position.x += sin(Time.elapsed * TAU) * dt * 0.1; }
}";

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("10000 sprites");
    let sprites = scattered();

    for (name, scripted) in
        [("step and draw list", false), ("step and draw list, each moved by a script", true)]
    {
        let (mut session, mut drawer) = (session(&sprites, scripted), Drawer::default());
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                session.step();
                let list = drawer.draw(session.world(), session.sim(), DrawOptions::default());
                assert_eq!(
                    black_box(list.expect("the scene draws")).order.len(),
                    SPRITES,
                    "none may be culled"
                );
            });
        });
        assert_eq!(session.take_problems(), []);
    }

    let (mut keys, mut corners) = (Vec::new(), Vec::new());
    group.bench_function("baseline: project and sort plain arrays", |bencher| {
        bencher.iter(|| {
            keys.clear();
            corners.clear();
            for (index, &(position, layer)) in (0_u32..).zip(black_box(&sprites)) {
                keys.push(
                    u128::from(layer) << 64
                        | u128::from(position.z.to_bits()) << 32
                        | u128::from(index),
                );
                corners.push(position.truncate() * 20.0 + Vec2::new(320.0, 180.0));
            }
            keys.sort_unstable();
            black_box((&keys, &corners));
        });
    });
    group.finish();
    criterion.final_summary();
}

/// Positions and layers, all in view and in no order, so that nothing is culled or sorted for free.
fn scattered() -> Vec<(Vec3, u32)> {
    let mut rng = Rng::gameplay(1);
    let mut sprite = |_| {
        let share = Vec3::new(rng.fraction(), rng.fraction(), rng.fraction());
        (share * Vec3::new(30.0, 16.0, 5.0) - Vec3::new(15.0, 8.0, 0.0), rng.below(4))
    };
    (0..SPRITES).map(&mut sprite).collect()
}

fn session(sprites: &[(Vec3, u32)], scripted: bool) -> Session {
    let camera = json!({
        "id": "camera",
        "transform_3d": { "position": [0, 0, 10] },
        "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 18, "near": 0.1, "far": 100 } },
    });
    let sprite = |(index, (position, layer)): (usize, &(Vec3, u32))| {
        let mut components =
            json!({ "sindri.sprite": { "texture": "procedural:checkerboard", "layer": layer } });
        if scripted {
            components["sindri.script"] = json!({ "source": "drift.decay", "script": "Drift" });
        }
        json!({ "id": format!("sprite-{index}"), "transform_3d": { "position": position }, "components": components })
    };
    let entities: Vec<_> = sprites.iter().enumerate().map(sprite).chain([camera]).collect();
    let file = SourceFile::new(
        "field.scene",
        json!({ "format_version": 10, "entities": entities }).to_string(),
    );
    let scene = SceneDocument::parse(file).expect("the scene is valid");
    let assets = Arc::new(MemorySource::default().with("drift.decay", DRIFT));
    Session::load(&scene, assets, SessionOptions::default()).expect("the scene opens")
}
