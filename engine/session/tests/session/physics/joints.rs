use super::*;
use crate::{prefab, project};

/// A post at the origin, a square of mass 1 two units to its right, and an entity for a joint.
fn rig(gravity: f64, joint: Value) -> Session {
    world(
        gravity,
        [
            fixed("post", [0.0; 2], slab(0.5, 0.5)),
            dynamic("a", [2.0, 0.0], with(slab(0.5, 0.5), "/friction", 0)),
            thing("j", [0.0; 2], joint),
        ],
    )
}

#[test]
fn a_rope_can_be_tuned_suspended_retargeted_removed_and_made_again() {
    let game = &mut rig(
        10.0,
        json!({ "distance_joint": { "first": "post", "second": "a", "max_distance": 3 } }),
    );
    let drop_and_measure = |game: &mut Session, statements: &str| {
        act(
            game,
            &format!(
                "@a.transform.position = Vec3(0, -1.2, 0); Physics.set_velocity(@a, 0, 0); {statements}"
            ),
        );
        step(game, 120);
        -at(game, "a").y
    };
    near(drop_and_measure(game, ""), 3.0, 0.01);
    near(drop_and_measure(game, "Physics.set_distance(@j, 5);"), 5.0, 0.01);
    assert!(drop_and_measure(game, "Physics.set_joint_enabled(@j, false);") > 20.0);
    assert_eq!(call(game, "print(Physics.joint_enabled(@j));"), "false");
    near(drop_and_measure(game, "Physics.set_joint_enabled(@j, true);"), 5.0, 0.01);
    assert!(drop_and_measure(game, "World.set_active(@post, false);") > 20.0);
    assert!(
        drop_and_measure(
            game,
            "World.set_active(@post, true); Physics.set_joint_endpoints(@j, null, @a);"
        ) > 20.0
    );
    near(drop_and_measure(game, "Physics.set_joint_endpoints(@j, @a, @post);"), 5.0, 0.01);
    assert!(drop_and_measure(game, "Physics.remove_joint(@j);") > 20.0);
    assert!(!game.world().to_document().to_canonical().contains("_joint"));

    near(drop_and_measure(game, "Physics.create_distance_joint(@j, @post, @a, 4);"), 4.0, 0.01);
    assert_eq!(
        call(game, r#"print(Test.field(@j, "sindri.physics2d.distance_joint/first"));"#),
        "post"
    );
    let before = game.trail_hash();
    game.add_hook(std::sync::Arc::new(crate::hooks::SavedAgain)).unwrap();
    assert_eq!(game.trail_hash(), before);
    near(drop_and_measure(game, "Physics.connect_distance(@a, @post, 2);"), 2.0, 0.01);
    near(drop_and_measure(game, "Physics.remove_joint(@j);"), 2.0, 0.01);
}

#[test]
fn a_hinge_is_driven_at_a_speed_or_to_an_angle_within_its_limits_and_its_torque() {
    // The two overlap, and do not collide.
    let game = &mut rig(0.0, json!({}));
    act(
        game,
        "@a.transform.position.x = 0; Physics.create_hinge_joint(@j, @post, @a, Vec2(0, 0), Vec2(0, 0)); Physics.set_hinge_motor(@j, 2, 100);",
    );
    step(game, 30);
    near(angle(game, "a"), 1.0, 0.01);
    // Its inertia is 1/6, so this brake takes 3 radians a second from it each second.
    act(game, "Physics.set_hinge_motor(@j, 0, 0.5);");
    step(game, 20);
    near(number(game, "Physics.angular_velocity(@a)"), 1.0, 0.02);
    act(game, "Physics.set_hinge_motor(@j, 0, 0);");
    step(game, 20);
    near(number(game, "Physics.angular_velocity(@a)"), 1.0, 0.02);
    act(game, "Physics.set_hinge_position_motor(@j, 0.6, 20, 3, 100);");
    step(game, 180);
    near(angle(game, "a"), 0.6, 0.01);
    is_at(game, "a", [0.0; 2], 1e-3);

    let hinge = json!({ "first": "post", "second": "a", "second_anchor": [-2, 0], "limits_enabled": true, "lower_angle": -0.5, "upper_angle": 1 });
    let game = &mut rig(10.0, json!({ "hinge_joint": hinge }));
    step(game, 180);
    near(angle(game, "a"), -0.5, 0.01);
    is_at(game, "a", [2.0 * libm::cosf(0.5), -2.0 * libm::sinf(0.5)], 0.02);
}

#[test]
fn a_slider_keeps_to_its_axis_and_its_limits() {
    let game = &mut rig(10.0, json!({}));
    act(
        game,
        "Physics.create_slider_joint(@j, @post, @a, Vec2(0, 0), Vec2(0, 0), Vec2(1, 0), Vec2(1, 0), true, -1, 4); Physics.set_slider_motor(@j, 1, 500);",
    );
    step(game, 60);
    is_at(game, "a", [3.0, 0.0], 0.01);
    step(game, 120);
    is_at(game, "a", [4.0, 0.0], 0.01);
    for (target, reached) in [(1.5, 1.5), (-9.0, -1.0)] {
        act(game, &format!("Physics.set_slider_position_motor(@j, {target}, 50, 15, 500);"));
        step(game, 180);
        is_at(game, "a", [reached, 0.0], 0.02);
    }
}

#[test]
fn a_spring_that_is_made_and_tuned_settles_at_its_length() {
    let game = &mut rig(0.0, json!({}));
    act(game, "Physics.create_spring_joint(@j, @post, @a, Vec2(0.5, 0), Vec2(0, 0), 1, 0, 0);");
    step(game, 30);
    is_at(game, "a", [2.0, 0.0], 1e-4);
    act(game, "Physics.set_spring(@j, 3, 30, 10);");
    step(game, 240);
    is_at(game, "a", [3.5, 0.0], 0.02);
}

#[test]
fn each_spawn_has_its_own_joint_which_can_name_only_its_own() {
    let under = |entity| with(entity, "/parent", "hook");
    let rope =
        json!({ "distance_joint": { "first": "hook", "second": "weight", "max_distance": 2 } });
    let weight = with(
        dynamic("weight", [0.0, -1.0], ball(0.2)),
        "/~p.rigid_body/linear_velocity",
        json!([0, -3]),
    );
    let swing = prefab(json!([
        fixed("hook", [0.0; 2], ball(0.2)),
        under(weight),
        under(thing("rope", [0.0; 2], rope))
    ]));
    let script = "script Maker { @export let swing: Prefab; fn start() { for n in 0..2 { World.spawn(swing).transform.position.x = 10 * n; } } }";
    let entities = json!([
        crate::given("Maker", json!({ "swing": "a.prefab" })),
        fixed("post", [0.0, 9.0], ball(0.2))
    ]);
    let game = &mut project(entities, &[("test.decay", script), ("a.prefab", &swing)]);
    step(game, 90);
    let weights =
        game.world().entities().filter(|&entity| game.world().name(entity) == Some("weight"));
    let places: Vec<_> = weights
        .map(|entity| (game.world().position_in_plane(entity) * 20.0).round().to_array())
        .collect();
    assert_eq!(places, [[0.0, -40.0], [200.0, -40.0]]);
    act(
        game,
        r#"Physics.set_joint_endpoints(World.find("rope"), World.find("weight"), World.find("hook"));"#,
    );
    assert!(
        call(game, r#"Physics.set_joint_endpoints(World.find("rope"), @post, null);"#)
            .contains("has no id that")
    );
}
