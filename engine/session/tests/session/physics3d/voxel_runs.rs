//! Long runs on uneven voxel worlds, whose blocks keep changing.

use gullin_sim::Rng;

use super::voxels::{game, land, set_block};
use super::*;

#[test]
fn a_run_with_digging_depends_on_neither_checkpoints_nor_what_was_looked_at() {
    let start = || {
        let hills =
            with(land([]), "/components/sindri.voxel_world/generator/height_variation", json!(6));
        let rocks = (0..12).map(|n| {
            let piece = if n % 2 == 0 { cube() } else { sphere(0.4) };
            body(
                &format!("rock{n}"),
                [f64::from(n) * 1.5, 13.0, 0.3],
                piece,
                json!({ "linear_velocity": [9 - n, 0, n] }),
            )
        });
        game(
            rocks.chain([hills, hero([0.0, 14.0, -3.0], capsule(), json!({ "step_height": 1.1 }))]),
        )
    };
    let dig = |game: &mut Session, frame: u32| {
        let frame = frame as i32;
        set_block(
            game,
            [frame % 17, 3 + frame % 7, frame % 5],
            if frame % 3 == 0 { "rock" } else { "" },
        );
        act(game, "Physics3d.move_character(@hero, Vec3(0.1, -0.2, 0.02), true);");
    };
    let (mut plain, mut curious) = (start(), start());
    survives_checkpoints(&mut plain, 200, dig);
    for frame in 0..200 {
        dig(&mut curious, frame);
        act(
            &mut curious,
            &format!(
                "Physics3d.cast_sphere(Vec3({frame}, 20, 0), 1, Vec3(1, -0.2, 1), 99, {SOLIDS});"
            ),
        );
        step(&mut curious, 1);
    }
    assert_eq!(curious.exact_hash(), plain.exact_hash());
    assert!((0..12).all(|n| at(&plain, &format!("rock{n}")).y > 0.0));
}

#[test]
fn nothing_ends_a_step_deep_in_a_block_however_it_is_thrown_about() {
    for (seed, shape) in [(1, capsule()), (2, cuboid([0.4, 1.0, 0.4]))] {
        let mut random = Rng::gameplay(seed);
        let mut within =
            |most: f32| (random.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0) * most;
        let hills =
            with(land([]), "/components/sindri.voxel_world/generator/height_variation", json!(6));
        let settings = json!({ "step_height": 1.05, "snap_distance": 0.6 });
        let things = [("a", cube()), ("b", sphere(0.3)), ("c", capsule())];
        let things = things.map(|(id, piece)| dynamic(id, [within(9.0).into(), 14.0, 3.0], piece));
        let game =
            &mut game(things.into_iter().chain([hills, hero([0.0, 14.0, 0.0], shape, settings)]));
        let mut heading = [0.0; 3];
        for frame in 0..900 {
            let id = ["a", "b", "c", "hero"][frame / 5 % 4];
            if frame % 5 == 0 {
                let cell =
                    (at(game, id) + Vec3::new(within(1.5), within(1.5), within(1.5))).floor();
                set_block(game, cell.as_ivec3().into(), ["rock", "slab", ""][frame / 5 % 3]);
            }
            if frame % 25 == 0 && id != "hero" {
                let [x, y, z] = [within(40.0), within(20.0) - 15.0, within(40.0)];
                act(game, &format!("Physics3d.set_velocity(@{id}, Vec3({x}, {y}, {z}));"));
                heading = [within(0.4), within(0.2) - 0.2, within(0.4)];
            }
            walk(game, heading, frame % 2 == 0, 1);
            for (id, core) in [("a", 0.05), ("b", 0.05), ("c", 0.05), ("hero", 0.39)] {
                let touched =
                    format!("Physics3d.overlap_sphere(@{id}.transform.position, {core}, {SOLIDS})");
                let said = call(
                    game,
                    &format!("for other in {touched} {{ if other == @land {{ print(1); }} }}"),
                );
                assert_eq!(said, "", "`{id}` is in a block at {}, on frame {frame}", at(game, id));
            }
        }
    }
}
