//! Whole steps of a session with 1,000 and with 10,000 bodies in 3D, beside rapier alone on the same
//! bodies. It also times changing a block of a voxel world that is solid.

use std::sync::Arc;

use criterion::{BatchSize, Criterion, SamplingMode};
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
use serde_json::{Value, json};

/// Each measurement is of the same steps: the bodies fall, land and tumble, and few sleep yet.
const STEPS: usize = 120;

/// How many layers of bodies there are.
const LAYERS: u16 = 10;

/// A bin that holds a square of bodies, in layers.
#[derive(Clone, Copy)]
struct Pile {
    bodies: u16,
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for pile in [Pile { bodies: 1000 }, Pile { bodies: 10_000 }] {
        let mut group =
            criterion.benchmark_group(format!("{} 3D bodies, {STEPS} steps", pile.bodies));
        group.sampling_mode(SamplingMode::Flat);
        let start = pile.session();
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
                let awake = world.bodies.iter().filter(|(_, body)| !body.is_sleeping());
                assert!(awake.count() > usize::from(pile.bodies) * 9 / 10);
            };
            bencher.iter_batched_ref(|| pile.bare(), run, BatchSize::PerIteration);
        });
        group.finish();
    }
    change_a_block(&mut criterion);
    criterion.final_summary();
}

/// A block is dug out and put back in turn, beside a crate and a character. It is at the corner of four
/// sections, so that the change reaches as many chunks as it can.
fn change_a_block(criterion: &mut Criterion) {
    let script = r#"script Digger {
        @export let digs: bool = false;
        var is_dug: bool = false;
        fn update(dt: number) {
            is_dug = !is_dug;
            if digs && is_dug { Grid.set_block(this.entity, 0, 0, 0, ""); }
            if digs && !is_dug { Grid.set_block(this.entity, 0, 0, 0, "stone"); }
        }
    }"#;
    let mut group = criterion.benchmark_group("a step on solid voxels");
    for (name, digs) in [("a block changes", true), ("baseline: no block changes", false)] {
        let generator = json!({ "kind": "layered_terrain", "base_height": 1, "height_variation": 4, "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "stone" });
        let pieces = json!({ "pieces": [{ "shape": { "shape": "box" } }] });
        let entities = json!([
            { "id": "land", "components": {
                "sindri.physics3d.world": {},
                "sindri.voxel_world": { "blocks": "builtin:blocks", "generator": generator },
                "sindri.physics3d.voxel_collider": { "margin": 8 },
                "sindri.script": { "source": "digger.decay", "script": "Digger", "properties": { "digs": digs } } } },
            { "id": "crate", "transform_3d": { "position": [1.5, 8, 1.5] }, "components": { "sindri.physics3d.collider": pieces, "sindri.physics3d.rigid_body": {} } },
            { "id": "hero", "transform_3d": { "position": [-1.5, 0, -1.5] }, "components": { "sindri.physics3d.collider": pieces, "sindri.physics3d.character": {} } },
        ]);
        let mut session = load(entities, MemorySource::default().with("digger.decay", script));
        for _ in 0..STEPS {
            session.step();
        }
        group.bench_function(name, |bencher| bencher.iter(|| session.step()));
        assert_eq!(session.take_problems(), []);
    }
    group.finish();
}

fn load(entities: Value, assets: MemorySource) -> Session {
    let scene = json!({ "format_version": 10, "entities": entities });
    let scene = SceneDocument::parse(SourceFile::new("bench.scene", scene.to_string()))
        .expect("the scene is valid");
    Session::load(&scene, Arc::new(assets), SessionOptions::default()).expect("the scene opens")
}

impl Pile {
    /// How many bodies there are along each side of a layer.
    fn side(self) -> u16 {
        (self.bodies / LAYERS - 1).isqrt() + 1
    }

    /// The middle and half the size of the bin's floor, and of each of its walls.
    fn bin(self) -> [[[f32; 3]; 2]; 5] {
        let half = f32::from(self.side()) / 2.0 + 1.0;
        [
            [[0.0, -0.5, 0.0], [half, 0.5, half]],
            [[-half, 10.0, 0.0], [0.5, 10.0, half]],
            [[half, 10.0, 0.0], [0.5, 10.0, half]],
            [[0.0, 10.0, -half], [half, 10.0, 0.5]],
            [[0.0, 10.0, half], [half, 10.0, 0.5]],
        ]
    }

    /// Where each body starts, and whether it is round.
    fn starts(self) -> impl Iterator<Item = ([f32; 3], bool)> {
        let side = self.side();
        (0..self.bodies).map(move |n| {
            let [column, row, layer] = [n % side, n / side % side, n / side / side].map(f32::from);
            let corner = (1.0 - f32::from(side)) / 2.0 + layer % 2.0 * 0.3;
            ([corner + column, layer + 0.6, corner + row], n % 3 == 0)
        })
    }

    fn session(self) -> Session {
        let cuboid = |half: [f32; 3]| json!({ "shape": "box", "half_extents": half });
        let sides =
            self.bin().map(|[offset, half]| json!({ "shape": cuboid(half), "offset": offset }));
        let bin = json!({ "id": "bin", "components": { "sindri.physics3d.world": {}, "sindri.physics3d.collider": { "pieces": sides } } });
        let bodies = self.starts().enumerate().map(|(n, (position, is_round))| {
            let shape = if is_round { json!({ "shape": "sphere", "radius": 0.4 }) } else { cuboid([0.4; 3]) };
            let components = json!({ "sindri.physics3d.rigid_body": {}, "sindri.physics3d.collider": { "pieces": [{ "shape": shape }] } });
            json!({ "id": format!("body-{n}"), "transform_3d": { "position": position }, "components": components })
        });
        let mut session =
            load(std::iter::once(bin).chain(bodies).collect(), MemorySource::default());
        session.step();
        session
    }

    fn bare(self) -> PhysicsWorld {
        let mut world = PhysicsWorld::new();
        let bin = world.insert_body(RigidBodyBuilder::fixed());
        for [offset, [x, y, z]] in self.bin() {
            let side = ColliderBuilder::cuboid(x, y, z).translation(Vector::from(offset));
            world.insert_collider(side, Some(bin));
        }
        for (position, is_round) in self.starts() {
            let shape = if is_round {
                ColliderBuilder::ball(0.4)
            } else {
                ColliderBuilder::cuboid(0.4, 0.4, 0.4)
            };
            world.insert(RigidBodyBuilder::dynamic().translation(Vector::from(position)), shape);
        }
        world.step();
        world
    }
}
