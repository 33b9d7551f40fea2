//! One step of a nearly full pool of flecks, beside the same arithmetic over plain arrays.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{BatchSize, Criterion};
use gullin_sim::{Effects, STEP_SECONDS};
use gullin_world::{MemorySource, SceneDocument, SourceFile, World};
use serde_json::json;

const FLECKS: usize = 8000;

/// Each measurement is of this many steps from a fresh pool, so that drag never slows a fleck to a
/// subnormal number, which would be timed as well.
const STEPS: usize = 100;

#[derive(Clone)]
struct Axis {
    place: Vec<f32>,
    speed: Vec<f32>,
    pull: Vec<f32>,
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("8000 flecks, 100 steps");

    let emitter = json!({ "texture": "procedural:checkerboard", "playing": false, "max": FLECKS, "lifetime": 9, "gravity": [0, -9], "drag": 0.5, "spin": 90 });
    let scene = json!({ "format_version": 10, "entities": [{ "id": "dust", "components": { "sindri.particles": emitter } }] });
    let scene = SceneDocument::parse(SourceFile::new("dust.scene", scene.to_string()))
        .expect("the scene is valid");
    let (world, _) =
        World::load(&scene, Arc::new(MemorySource::default())).expect("the scene opens");
    let (mut effects, (dust, particles)) =
        (Effects::new(0), world.active().next().expect("it has an emitter"));
    effects.emit(&world, dust, particles, FLECKS as u32);
    group.bench_function("the pool", |bencher| {
        let run = |effects: &mut Effects| {
            for _ in 0..STEPS {
                effects.advance(&world, black_box(STEP_SECONDS));
            }
            assert_eq!(effects.live(), FLECKS);
        };
        bencher.iter_batched_ref(|| effects.clone(), run, BatchSize::PerIteration);
    });

    let all = |number| vec![number; FLECKS];
    let axis = Axis { place: all(0.0), speed: all(2.0), pull: all(-9.0) };
    let (drag, spin) = (black_box(all(0.5)), black_box(all(1.5)));
    group.bench_function("baseline: plain arrays", |bencher| {
        let run = |(axes, turn, left): &mut ([Axis; 2], Vec<f32>, Vec<f32>)| {
            for _ in 0..STEPS {
                let dt = black_box(STEP_SECONDS);
                for Axis { place, speed, pull } in axes.iter_mut() {
                    for (((place, speed), pull), drag) in
                        place.iter_mut().zip(speed).zip(&*pull).zip(&drag)
                    {
                        *speed += pull * dt;
                        *place += *speed * dt;
                        *speed *= (1.0 - drag * dt).max(0.0);
                    }
                }
                for (turn, spin) in turn.iter_mut().zip(&spin) {
                    *turn += spin * dt;
                }
                for left in left.iter_mut() {
                    *left -= dt;
                }
            }
        };
        bencher.iter_batched_ref(
            || ([axis.clone(), axis.clone()], all(0.0), all(9.0)),
            run,
            BatchSize::PerIteration,
        );
    });
    group.finish();
    criterion.final_summary();
}
