//! Scenes and calls that are wrong.

use super::*;

/// Checks that an entity causes one problem, which says this, and that the game goes on.
#[track_caller]
fn is_refused(entity: Value, expected: &str) {
    let game =
        &mut session(entities(9.81, [dynamic("ball", [90.0, 0.0, 0.0], sphere(0.5)), entity]), "");
    let said = play(game, 3);
    let errors: Vec<_> = said.iter().filter(|line| !line.contains("no working collider")).collect();
    assert!(errors.len() == 1 && errors[0].contains(expected), "{said:?}");
}

#[test]
fn a_scale_that_a_piece_cannot_take_is_reported_as_the_scene_opens() {
    let tilted = with(cube(), "/rotation", turn(Vec3::Z, 30.0));
    for (piece, scale, expected) in [
        (cube(), [1.0, -1.0, 1.0], "must be above 0 on every axis"),
        (cube(), [1.0, 0.0, 1.0], "must be above 0 on every axis"),
        (sphere(1.0), [1.0, 1.001, 1.0], "needs the same scale on every axis"),
        (capsule(), [1.0, 2.0, 1.0], "needs the same scale on every axis"),
        (tilted.clone(), [1.0, 2.0, 1.0], "would shear a box"),
        (cube(), [1e30; 3], "each size must be from 0.0001 to a million"),
        (cube(), [1e-30; 3], "each size must be from 0.0001 to a million"),
    ] {
        let game = &mut session(json!([scaled(dynamic("it", [0.0; 3], piece), scale)]), "");
        let said = play(game, 0);
        assert!(said.len() == 1 && said[0].contains(expected), "{said:?}");
        step(game, 2);
        assert_eq!(game.sim().physics3d.get().unwrap().body_count(), 0);
    }
    // A scale along the axis that a box is turned about shears nothing.
    step(&mut world(0.0, [scaled(fixed("it", [0.0; 3], tilted), [2.0, 2.0, 7.0])]), 1);
}

#[test]
fn a_body_with_a_bad_scale_comes_back_when_that_is_put_right() {
    let game = &mut world(9.81, [dynamic("ball", [0.0; 3], sphere(0.5))]);
    act(game, "@ball.transform.scale.x = 2;");
    assert_eq!(play(game, 10).len(), 1);
    is_at(game, "ball", [0.0; 3], 0.0);
    act(game, "@ball.transform.scale.x = 1;");
    step(game, 60);
    assert!(at(game, "ball").y < -4.0);
}

#[test]
fn wrong_components_are_reported_and_leave_the_scene_open() {
    let it = |components| thing("it", [0.0; 3], components);
    let pieces = json!({ "pieces": [cube()] });
    let flat = json!({ "shape": { "shape": "circle" } });
    for (entity, expected) in [
        (fixed("it", [0.0; 3], sphere(0.0)), "`pieces.0.shape.radius`"),
        (
            fixed("it", [0.0; 3], with(cube(), "/rotation", json!([0, 0, 0, 2]))),
            "have a length of 1",
        ),
        (fixed("it", [0.0; 3], json!({ "shape": { "shape": "circle" } })), "circle"),
        (it(json!({ "collider": { "pieces": [] } })), "not be empty"),
        (it(json!({ "material": { "friction": "icy" } })), "sindri.physics3d.material"),
        (it(json!({ "collider": pieces, "sindri.physics2d.collider": flat })), "both 2D and 3D"),
        (
            it(json!({ "collider": pieces, "rigid_body": {}, "character": {} })),
            "cannot have a rigid body",
        ),
        (
            it(json!({ "collider": { "pieces": [cube(), cube()] }, "character": {} })),
            "exactly one solid piece",
        ),
        (hero([0.0; 3], cube(), json!({ "up": [0, 2, 0] })), "have a length of 1"),
        (it(json!({ "world": {} })), "only one `sindri.physics3d.world` may be active"),
        (
            it(json!({ "distance_joint": { "first": "ball", "second": "bal" } })),
            "`bal` is not in the scene",
        ),
        (
            with(dynamic("it", [0.0; 3], cube()), "/transform_3d/z_locked", json!(true)),
            "has locked",
        ),
        (dynamic("it", [1e20, 0.0, 0.0], cube()), "farther or faster than physics can count"),
    ] {
        is_refused(entity, expected);
    }
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let game = &mut world(
        0.0,
        [
            floor(),
            dynamic("ball", [0.0, 5.0, 0.0], sphere(0.5)),
            with(dynamic("off", [0.0; 3], cube()), "/disabled", json!(true)),
            body("lift", [9.0, 5.0, 0.0], cube(), json!({ "kind": "kinematic_velocity" })),
            hero([5.0, 5.0, 0.0], capsule(), json!({})),
            thing("rope", [0.0; 3], json!({ "distance_joint": {} })),
        ],
    );
    step(game, 1);
    let before = game.exact_hash();
    for (statement, expected) in [
        ("set_velocity(@ball, Vec3(0, sqrt(-1), 0))", "finite"),
        ("apply_impulse(@ball, Vec3(pow(10, 60), 0, 0))", "finite"),
        ("apply_impulse(@lift, UP)", "is not `dynamic`"),
        ("set_velocity(@floor, UP)", "has no `sindri.physics3d.rigid_body`"),
        ("set_velocity(@hero, UP)", "Physics3d.move_character"),
        ("velocity(@off)", "is not active"),
        ("velocity(@rope)", "has no `sindri.physics3d.collider`"),
        ("move_character(@ball, UP, false)", "sindri.physics3d.character"),
        ("move_character(@hero, UP * 10000000, false)", "within a million"),
        ("set_distance(@rope, 0)", "above 0"),
        ("joint_enabled(@ball)", "sindri.physics3d.distance_joint"),
        (r#"layer("gruond")"#, "`ground`"),
        (r#"layer("")"#, "there is no layer"),
        ("raycast(UP, UP * 0, 1, ALL)", "`direction` must not be zero"),
        ("raycast(UP, UP, -1, ALL)", "must not be negative"),
        ("raycast(UP * pow(10, 30), UP, 1, ALL)", "within a billion"),
        ("raycast(UP, UP, 1, 0.5, false, null)", "a mask is a whole number"),
        ("overlap_sphere(UP, 0, ALL)", "`radius` must be above 0"),
        ("overlap_box(UP, UP, UP, 0, ALL)", "`half_extents` must be above 0"),
        ("overlap_capsule(UP, -1, 1, UP, 0, ALL)", "`half_height` must be from 0"),
        ("overlap_capsule(UP, 1, 1, UP * 0, 0, ALL)", "`rotation_axis` must not be zero"),
    ] {
        let statement = statement.replace("UP", "Vec3(0, 1, 0)").replace("ALL", SOLIDS);
        let said = call(game, &format!("Physics3d.{statement};"));
        assert!(said.contains(expected), "{statement}: {said}");
    }
    assert_eq!(game.exact_hash(), before);
}

#[test]
fn the_most_extreme_numbers_that_are_allowed_leave_every_transform_finite() {
    let huge = "Vec3(3, -3, 3) * pow(10, 38)";
    for size in [1e-4, 0.5, 1e6] {
        for push in ["set_velocity", "set_angular_velocity", "apply_impulse"] {
            let pieces =
                [cuboid([size, 1.0, size]), with(sphere(size), "/offset", json!([size, 1, 1e6]))];
            let odd = thing(
                "odd",
                [0.0, 1.0, 0.0],
                json!({ "collider": { "pieces": pieces }, "rigid_body": {} }),
            );
            let walker = hero(
                [0.0, 2.0, 0.0],
                sphere(size),
                json!({ "step_height": 1000, "snap_distance": 1000 }),
            );
            let game =
                &mut world(9.81, [floor(), odd, dynamic("crate", [0.0, 3.0, 0.0], cube()), walker]);
            for _ in 0..5 {
                play(game, 2);
                act(
                    game,
                    &format!(
                        "Physics3d.{push}(@odd, {huge}); Physics3d.move_character(@hero, Vec3(1, -1, 1) * 1000000, true);"
                    ),
                );
                act(
                    game,
                    &format!(
                        "Physics3d.cast_sphere(Vec3(0, 9, 0), {size}, {huge}, pow(10, 38), {SOLIDS});"
                    ),
                );
            }
            assert_eq!(game.world().first_non_finite(), None);
        }
    }
}
