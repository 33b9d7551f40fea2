//! How bodies follow the scene, and what scripts can do to them.

use gullin_session::Observed;

use super::*;
use crate::{prefab, project};

#[test]
fn a_game_with_no_3d_collider_has_no_simulation() {
    let game = &mut world(9.81, []);
    step(game, 2);
    holds(game, &format!("Physics3d.raycast(Vec3(0, 0, 0), Vec3(1, 0, 0), 9, {SOLIDS}) == null"));
    assert!(game.sim().physics3d.get().is_none());
}

#[test]
fn without_a_physics_world_nothing_falls_and_a_slow_body_drifts_on() {
    let ball = body("ball", [0.0; 3], sphere(0.5), json!({ "linear_velocity": [0, 0, 0.01] }));
    let game = &mut session(json!([ball]), "");
    step(game, 300);
    is_at(game, "ball", [0.0, 0.0, 0.05], 1e-4);
}

#[test]
fn scale_resizes_pieces_offsets_and_mass() {
    let piece = with(cube(), "/offset", json!([0, 1, 0]));
    let game = &mut world(0.0, [scaled(dynamic("crate", [0.0; 3], piece), [1.0, 2.0, 3.0])]);
    step(game, 1);
    let top = format!("Physics3d.raycast(Vec3(0, 10, 1.4), Vec3(0, -1, 0), 20, {SOLIDS}).point.y");
    near(number(game, &top), 3.0, 1e-5);
    act(game, "@crate.transform.scale = Vec3(1, 4, 3);");
    step(game, 1);
    near(number(game, &top), 6.0, 1e-5);
    act(game, "Physics3d.apply_impulse(@crate, Vec3(24, 0, 0));");
    is_vector(game, "Physics3d.velocity(@crate)", [2.0, 0.0, 0.0], 1e-5);
}

#[test]
fn a_box_that_is_turned_a_quarter_takes_each_scale_on_the_axis_that_it_then_lies_along() {
    let piece = with(cuboid([1.0, 2.0, 3.0]), "/rotation", turn(Vec3::Z, 90.0));
    let game = &mut world(0.0, [scaled(fixed("beam", [0.0; 3], piece), [2.0, 5.0, 1.0])]);
    step(game, 1);
    for (origin, direction, distance) in
        [("20, 0, 0", "-1, 0, 0", 16.0), ("0, 20, 0", "0, -1, 0", 15.0)]
    {
        let ray = format!("Physics3d.raycast(Vec3({origin}), Vec3({direction}), 20, {SOLIDS})");
        near(number(game, &format!("{ray}.distance")), distance, 1e-4);
    }
}

#[test]
fn a_changed_transform_teleports_a_body_and_keeps_its_velocity() {
    let ball = body("ball", [0.0; 3], sphere(0.5), json!({ "linear_velocity": [6, 0, 0] }));
    let game = &mut world(0.0, [ball]);
    step(game, 10);
    act(game, "@ball.transform.position = Vec3(0, 5, 7);");
    step(game, 10);
    is_at(game, "ball", [1.0, 5.0, 7.0], 1e-4);
}

#[test]
fn a_collider_follows_its_parent_and_a_dynamic_child_keeps_its_own_place() {
    let child = |entity| with(entity, "/parent", json!("cart"));
    let moving = json!({ "kind": "kinematic_velocity", "linear_velocity": [3, 0, 0], "angular_velocity": [0, 1, 0] });
    let game = &mut world(
        0.0,
        [
            body("cart", [0.0; 3], cube(), moving),
            child(fixed("mast", [0.0, 4.0, 0.0], cube())),
            child(dynamic("balloon", [0.0, 9.0, 2.0], cube())),
        ],
    );
    survives_checkpoints(game, 120, |_, _| {});
    is_at(game, "balloon", [0.0, 9.0, 2.0], 1e-4);
    holds(game, &format!("Physics3d.overlap_sphere(Vec3(6, 4, 0), 0.1, {SOLIDS})[0] == @mast"));
}

#[test]
fn a_body_that_follows_its_transform_lifts_what_rests_on_it() {
    let lift =
        body("lift", [0.0; 3], cuboid([2.0, 0.5, 2.0]), json!({ "kind": "kinematic_position" }));
    let game = &mut world(9.81, [lift, dynamic("crate", [0.0, 1.0, 0.0], cube())]);
    step(game, 90);
    for _ in 0..100 {
        act(game, "@lift.transform.position.y += 0.02;");
        step(game, 1);
    }
    is_at(game, "crate", [0.0, 3.0, 0.0], 0.02);
}

#[test]
fn a_resting_body_falls_when_its_floor_is_switched_off_or_moved() {
    for change in ["World.set_active(@floor, false);", "@floor.transform.position.y = -90;"] {
        let game = &mut world(9.81, [floor(), dynamic("crate", [0.0, 0.5, 0.0], cube())]);
        step(game, 120);
        is_at(game, "crate", [0.0, 0.5, 0.0], 0.01);
        act(game, change);
        step(game, 60);
        near(at(game, "crate").y, 0.5 - 9.81 / 2.0, 0.2);
    }
}

#[test]
fn a_fast_body_stops_at_a_thin_wall() {
    let shot = body("shot", [0.0; 3], sphere(0.05), json!({ "linear_velocity": [300, 0, 0] }));
    let game = &mut world(0.0, [shot, fixed("wall", [12.0, 0.0, 0.0], cuboid([0.01, 5.0, 5.0]))]);
    step(game, 10);
    near(at(game, "shot").x, 11.94, 0.02);
}

#[test]
fn a_fast_spin_is_kept_and_a_locked_body_has_none() {
    let locked = body("locked", [5.0, 0.0, 0.0], cube(), json!({ "lock_rotation": true }));
    let game = &mut world(0.0, [dynamic("top", [0.0; 3], sphere(0.5)), locked]);
    act(game, "for it in [@top, @locked] { Physics3d.set_angular_velocity(it, Vec3(0, 100, 0)); }");
    step(game, 10);
    is_vector(game, "Physics3d.angular_velocity(@top)", [0.0, 100.0, 0.0], 0.01);
    is_vector(game, "Physics3d.angular_velocity(@locked)", [0.0; 3], 0.0);
}

#[test]
fn pushes_on_the_first_body_of_a_game_wait_for_it_in_order() {
    let shot = prefab(json!([dynamic("shot", [0.0; 3], cuboid([1.0, 0.5, 0.5]))]));
    let script = "script A { @export let made: Prefab; var shot: Entity = null;
        fn update(dt: number) {
            if shot == null {
                shot = World.spawn(made);
                Physics3d.set_velocity(shot, Vec3(1, 0, 0));
                Physics3d.apply_impulse(shot, Vec3(4, 0, 0));
            }
            print(Physics3d.velocity(shot).x);
        } }";
    let gun = crate::given("A", json!({ "made": "shot.prefab" }));
    let game = &mut project(json!([gun]), &[("test.decay", script), ("shot.prefab", &shot)]);
    assert_eq!(play(game, 2), ["1", "3"]);
}

#[test]
fn a_body_keeps_its_velocity_while_its_scene_is_left() {
    let (away, ball) = (crate::scene(json!([])), dynamic("ball", [0.0; 3], sphere(0.5)));
    let home = crate::scene(json!([ball]));
    let game = &mut project(json!([ball]), &[("away.scene", &away), ("test.scene", &home)]);
    act(game, r#"Physics3d.set_velocity(@ball, Vec3(0, 0, 6)); Scene.go("away.scene");"#);
    step(game, 30);
    act(game, r#"Scene.go("test.scene");"#);
    step(game, 10);
    is_at(game, "ball", [0.0, 0.0, 1.0], 1e-4);
}

#[test]
fn a_material_replaces_the_friction_of_every_piece() {
    let puck = body("puck", [0.0, 0.5, 0.0], cube(), json!({ "linear_velocity": [3, 0, 0] }));
    let ice = json!({ "override_friction": true, "friction": 0 });
    let game =
        &mut world(9.81, [floor(), with(puck, "/components/sindri.physics3d.material", ice)]);
    step(game, 60);
    near(number(game, "Physics3d.velocity(@puck).x"), 3.0, 1e-3);
    act(game, "@puck.physics3d_material.override_friction = false;");
    step(game, 60);
    near(number(game, "Physics3d.velocity(@puck).x"), 0.0, 1e-3);
}

#[test]
fn velocities_are_in_snapshots_and_in_both_hashes() {
    let game = &mut world(0.0, [dynamic("ball", [0.0; 3], sphere(0.5))]);
    step(game, 1);
    let before = (game.exact_hash(), game.trail_hash());
    act(game, "Physics3d.set_velocity(@ball, Vec3(1, 2, 3));");
    assert!(game.exact_hash() != before.0 && game.trail_hash() != before.1);
    let expected = Observed::List([1.0, 2.0, 3.0].map(Observed::Number).into());
    assert_eq!(game.observe().entities["ball"]["physics3d.velocity"], expected);
}

#[test]
fn a_shift_of_the_origin_teleports_bodies_and_keeps_a_character_on_its_platform() {
    let moving = json!({ "kind": "kinematic_velocity", "linear_velocity": [6, 0, 0] });
    let origin =
        json!({ "sindri.floating_origin": { "around": "raft", "distance": 8, "step": 8 } });
    let game = &mut world(
        0.0,
        [
            thing("origin", [0.0; 3], origin),
            body("raft", [0.0, -0.5, 0.0], cuboid([2.0, 0.5, 2.0]), moving),
            hero([0.0, 1.01, 0.0], capsule(), json!({})),
            dynamic("buoy", [0.0, 0.0, 9.0], cube()),
        ],
    );
    survives_checkpoints(game, 120, |_, _| {});
    is_at(game, "raft", [4.0, -0.5, 0.0], 1e-3);
    is_at(game, "buoy", [-8.0, 0.0, 9.0], 0.0);
    // The raft moved once before the character had found it.
    is_at(game, "hero", [3.9, 1.01, 0.0], 1e-3);
}
