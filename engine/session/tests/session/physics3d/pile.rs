//! Many bodies, for many steps.

use gullin_disk as disk;
use gullin_session::{Session, SessionOptions};

use super::*;

/// The same in every process, and in debug and release builds: run this with `--release` too.
const AFTER_600_STEPS: &str = "1:5cb4a3a036e0790c";

#[test]
fn a_pile_ends_the_same_everywhere_and_with_a_checkpoint_at_every_step() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/lab/assets/pile-3d.scene");
    let scene = disk::open_scene(path.as_ref()).unwrap();
    let mut game = Session::load(&scene.document, scene.assets, SessionOptions::seeded(3)).unwrap();
    survives_checkpoints(&mut game, 600, |_, _| {});
    assert_eq!(game.world().with_tag("pebble").count(), 200);
    assert_eq!(game.trail_hash().to_string(), AFTER_600_STEPS);
}

#[test]
fn the_solver_does_not_grow_while_bodies_come_and_go() {
    let script = "script Fountain {
        @export let made: Prefab;
        var balls: List<Entity> = [];
        var count: number = 0;
        fn update(dt: number) {
            for n in 0..5 {
                let ball = World.spawn(made);
                ball.transform.position = Vec3(count % 37 * 0.35, 0.19 + count % 3 * 0.3, 0);
                if count < 60 { balls.push(ball); } else { World.despawn(balls[count % 60]); balls[count % 60] = ball; }
                count += 1;
            }
        }
    }";
    let ball = crate::prefab(json!([dynamic("ball", [0.0; 3], sphere(0.2))]));
    let fountain = crate::given("Fountain", json!({ "made": "ball.prefab" }));
    let files = [("test.decay", script), ("ball.prefab", &ball)];
    let game = &mut crate::project(entities(9.81, [floor(), fountain]), &files);
    let mut size_after = |steps| {
        step(game, steps);
        game.sim().physics3d.get().unwrap().to_bytes().unwrap().len()
    };
    let (early, late) = (size_after(400), size_after(3600));
    assert!(late < early * 3 / 2, "{early} bytes grew to {late}");
}
