use super::*;

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let joint = |id: &str, kind: &str| {
        thing(id, [0.0; 2], json!({ format!("{kind}_joint"): { "first": "floor", "second": "a" } }))
    };
    let lift = thing(
        "lift",
        [9.0, 9.0],
        json!({ "collider": ball(1.0), "rigid_body": { "kind": "kinematic_velocity" } }),
    );
    let hero = thing("hero", [-9.0, 1.0], json!({ "collider": ball(0.5), "character": {} }));
    let all = [
        floor(),
        dynamic("a", [0.0, 1.0], ball(0.5)),
        lift,
        hero,
        thing("bare", [0.0; 2], json!({})),
    ];
    let mut game = world(
        10.0,
        all.into_iter()
            .chain(["distance", "hinge", "slider", "spring"].map(|kind| joint(kind, kind))),
    );
    let v = "Vec2(0, 0), Vec2(0, 0)";
    let refused = [
        ("set_velocity(@a, 1, 0 / 0)", "finite"),
        ("set_velocity(@floor, 1, 1)", "has no `sindri.physics2d.rigid_body`"),
        ("set_velocity(@hero, 1, 1)", "move_character"),
        ("velocity_x(@bare)", "has no `sindri.physics2d.collider`"),
        ("contacts(@bare)", "has no `sindri.physics2d.collider`"),
        ("apply_impulse(@lift, 1, 1)", "is not `dynamic`"),
        ("apply_impulse_at_point(@a, Vec2(1, 1), Vec2(1 / 0, 0))", "finite"),
        ("apply_torque(null, 1)", "null"),
        ("drop_through(@a, -1)", "negative"),
        ("drop_through(@lift, 1)", "is not `dynamic`"),
        ("set_continuous_collision(@lift, true)", "only a dynamic body"),
        ("move_character(@a, Vec2(1, 0), false)", "has no `sindri.physics2d.character`"),
        ("move_character(@hero, Vec2(1 / 0, 0), false)", "finite"),
        ("set_gravity(Vec2(0, 1 / 0))", "finite"),
        ("layer(\"gruond\")", "ground"),
        ("mask([\"hero\", \"\"])", "there is no layer"),
        ("raycast(Vec2(0, 0), Vec2(0, 0), 1, 1, false, null)", "must not be zero"),
        ("raycast(Vec2(0, 0), Vec2(1, 0), -1, 1, false, null)", "must not be negative"),
        ("raycast(Vec2(0, 0), Vec2(1, 0), 1, 1.5, false, null)", "whole number"),
        ("overlap_circle(Vec2(0, 0), 1, 4294967296, false, null)", "whole number"),
        ("overlap_circle(Vec2(0, 0), 0, 1, false, null)", "above 0"),
        ("overlap_box(Vec2(0, 0), Vec2(1, -1), 0, 1, false, null)", "above 0"),
        ("connect_distance(@a, @a, 1)", "two different bodies"),
        ("connect_distance(@a, @bare, 1)", "has no"),
        ("create_distance_joint(@hinge, @a, @floor, 1)", "has a joint already"),
        ("create_distance_joint(@bare, @a, @floor, 0)", "above 0"),
        (&format!("create_hinge_joint(@bare, @a, @a, {v})"), "different entities"),
        (
            &format!("create_spring_joint(@bare, @a, @floor, {v}, 1, -1, 0)"),
            "`stiffness` must not be negative",
        ),
        (
            &format!(
                "create_slider_joint(@bare, @a, @floor, {v}, Vec2(1, 1), Vec2(1, 0), false, 0, 0)"
            ),
            "length of 1",
        ),
        (
            &format!(
                "create_slider_joint(@bare, @a, @floor, {v}, Vec2(1, 0), Vec2(1, 0), true, 2, 1)"
            ),
            "not be above",
        ),
        ("set_joint_endpoints(@spring, @lift, @lift)", "different entities"),
        ("remove_joint(@bare)", "has no working joint"),
        ("set_distance(@hinge, 2)", "has no `sindri.physics2d.distance_joint`"),
        ("set_spring(@spring, 2, 2, -1)", "`damping` must not be negative"),
        ("set_hinge_motor(@hinge, 1, -1)", "not be negative"),
        ("set_hinge_position_motor(@hinge, 4, 1, 1, 1)", "from -π to π"),
        ("set_slider_position_motor(@slider, 1, 1, 1, -1)", "not be negative"),
    ];
    // Before the bodies exist, and after.
    for _ in 0..2 {
        let before = game.exact_hash();
        for (text, phrase) in refused {
            let said = call(&mut game, &format!("Physics.{text};"));
            assert!(said.contains(phrase) && game.exact_hash() == before, "{text}: {said}");
        }
        step(&mut game, 1);
    }
}

#[test]
fn a_wrong_component_is_named_and_nothing_panics() {
    let circle = ball(0.5);
    for (components, phrase) in [
        (json!({ "collider": {} }), "`shape` of `sindri.physics2d.collider` must be given"),
        (json!({ "collider": { "pieces": [circle, ball(0.0)] } }), "`pieces.1.shape.radius`"),
        (json!({ "collider": { "pieces": [circle], "sensor": true } }), "stand alone"),
        (json!({ "collider": with(ball(1.0), "/restitution", 2) }), "be from 0 to 1"),
        (json!({ "collider": with(ball(1.0), "/shape/raduis", 2) }), "no field `shape.raduis`"),
        (
            json!({ "collider": with(slab(1.0, 1.0), "/shape/radius", 2) }),
            "this shape has no `radius`",
        ),
        (json!({ "rigid_body": {} }), "is not simulated"),
        (json!({ "tilemap_collider": {} }), "needs a working `sindri.tilemap`"),
        (json!({ "collider": circle, "one_way": { "normal": [0, 0] } }), "not be zero"),
        (
            json!({ "collider": circle, "character": {}, "rigid_body": {} }),
            "cannot have a rigid body",
        ),
        (
            json!({ "collider": { "pieces": [circle, circle] }, "character": {} }),
            "exactly one solid piece",
        ),
        (json!({ "collider": circle, "character": { "up": [0, 2] } }), "length of 1"),
        (json!({ "hinge_joint": {}, "slider_joint": {} }), "only one joint"),
        (json!({ "hinge_joint": { "first": "flor" } }), "suspended, because `flor`"),
        (json!({ "spring_joint": { "enabled": false, "rest_length": 0 } }), "be above 0"),
        (json!({ "world": { "layers": vec!["a"; 33] } }), "at most 32"),
    ] {
        let said = play(&mut session(json!([floor(), thing("a", [0.0; 2], components)]), ""), 3);
        assert!(said.len() == 1 && said[0].contains(phrase), "{said:?}");
    }
}

#[test]
fn a_body_that_outruns_the_numbers_is_reported_once_and_the_rest_go_on() {
    for statements in [
        "@a.transform.position.x = exp(80);",
        "for n in 0..9 { Physics.apply_impulse(@a, exp(88), 0); }",
    ] {
        let game = &mut world(
            10.0,
            [floor(), dynamic("a", [0.0, 1.0], ball(0.5)), dynamic("b", [5.0, 1.0], ball(0.5))],
        );
        step(game, 1);
        act(game, statements);
        let said = play(game, 90);
        assert!(said.len() == 1 && said[0].contains("is no longer simulated"), "{said:?}");
        is_at(game, "b", [5.0, 0.5], 0.01);
    }
}
