//! Whole steps of a session with 1,000 bodies, beside rapier alone on the same bodies.

use std::sync::Arc;

use criterion::{BatchSize, Criterion};
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
use serde_json::json;

/// Each measurement is of the same steps: the bodies fall, land and settle, and none sleeps yet.
const STEPS: usize = 200;

/// The middle and half the size of each side of the bin.
const BIN: [[[f32; 2]; 2]; 3] =
    [[[0.0, -0.5], [22.0, 0.5]], [[-21.5, 20.0], [0.5, 20.0]], [[21.5, 20.0], [0.5, 20.0]]];

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("1000 bodies, 200 steps");
    let start = session();
    group.bench_function("a session", |bencher| {
        let run = |session: &mut Session| {
            for _ in 0..STEPS {
                session.step();
            }
            assert_eq!(session.take_problems(), []);
        };
        bencher.iter_batched_ref(|| start.clone(), run, BatchSize::PerIteration);
    });
    group.bench_function("baseline: bare rapier", |bencher| {
        let run = |world: &mut PhysicsWorld| {
            for _ in 0..STEPS {
                world.step();
            }
            assert!(world.bodies.iter().all(|(_, body)| body.is_fixed() || !body.is_sleeping()));
        };
        bencher.iter_batched_ref(bare, run, BatchSize::PerIteration);
    });
    group.finish();
    criterion.final_summary();
}

/// Where each starts, and whether it is round.
fn bodies() -> impl Iterator<Item = ([f32; 2], bool)> {
    (0..1000_u16).map(|n| {
        let (column, row) = (f32::from(n % 40), f32::from(n / 40));
        ([column - 19.7 + row % 2.0 * 0.3, row + 0.6], n % 3 == 0)
    })
}

fn session() -> Session {
    let sides = BIN.map(|[offset, half]| json!({ "shape": { "shape": "box", "half_extents": half }, "offset": offset }));
    let bin = json!({ "id": "bin", "components": { "sindri.physics2d.world": {}, "sindri.physics2d.collider": { "pieces": sides } } });
    let bodies = bodies().enumerate().map(|(n, ([x, y], is_round))| {
        let shape = if is_round { json!({ "shape": "circle", "radius": 0.4 }) } else { json!({ "shape": "box", "half_extents": [0.4, 0.4] }) };
        let components = json!({ "sindri.physics2d.rigid_body": {}, "sindri.physics2d.collider": { "shape": shape } });
        json!({ "id": format!("body-{n}"), "transform_3d": { "position": [x, y, 0] }, "components": components })
    });
    let scene = json!({ "format_version": 10, "entities": std::iter::once(bin).chain(bodies).collect::<Vec<_>>() });
    let scene = SceneDocument::parse(SourceFile::new("bin.scene", scene.to_string()))
        .expect("the scene is valid");
    let mut session =
        Session::load(&scene, Arc::new(MemorySource::default()), SessionOptions::default())
            .expect("the scene opens");
    session.step();
    session
}

fn bare() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    let bin = world.insert_body(RigidBodyBuilder::fixed());
    for [offset, [x, y]] in BIN {
        world.insert_collider(
            ColliderBuilder::cuboid(x, y).translation(Vector::from(offset)),
            Some(bin),
        );
    }
    for (at, is_round) in bodies() {
        let shape =
            if is_round { ColliderBuilder::ball(0.4) } else { ColliderBuilder::cuboid(0.4, 0.4) };
        world.insert(RigidBodyBuilder::dynamic().translation(Vector::from(at)), shape);
    }
    world.step();
    world
}
