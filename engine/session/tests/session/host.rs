use serde_json::json;

use crate::{play, run, session};

#[test]
fn the_maths_functions_have_their_stated_edges() {
    let mut session = session(json!([]), "");
    for (expression, expected) in [
        ("round(-2.5)", "-3"),
        ("floor(-0.5) + ceil(0.5) + abs(-2)", "2"),
        ("Vec3(sign(-3), sign(0), sign(2))", "(-1, 0, 1)"),
        ("Vec2(clamp(5, 3, 1), clamp(0, 3, 1))", "(3, 1)"),
        ("clamp(2, 0 / 0, 0 / 0)", "2"),
        ("lerp(2, 4, 1.5) + min(1, 2) * max(10, 20)", "25"),
        ("Vec3(sin(PI / 2), cos(TAU), exp(0) + sqrt(9))", "(1, 1, 4)"),
        ("atan2(1, 0) == PI / 2", "true"),
    ] {
        assert_eq!(run(&mut session, &format!("print({expression})")), expected, "{expression}");
    }
}

#[test]
fn a_refused_random_call_takes_no_draw_and_seeding_restarts_the_stream() {
    let mut session = session(json!([]), "");
    for refused in [
        "Random.range(2, 1)",
        "Random.int(1.2, 1.8)",
        "Random.int(0, 1 / 0)",
        "Random.range(0, 0 / 0)",
        "Random.seed(1 / 0)",
    ] {
        assert!(run(&mut session, refused).starts_with("`Random."), "{refused}");
    }
    assert!(!session.influence().seed_used);
    assert_eq!(
        run(&mut session.clone(), "print(Random.value() * 16777216)"),
        0x34_8a46.to_string()
    );
    assert_eq!(
        run(&mut session, "Random.seed(7.9); print(Random.int(-0.5, 255.5))"),
        0x9b.to_string()
    );
    assert!(!session.influence().seed_used, "a script's own seed has replaced the run's");
}

#[test]
fn a_world_position_goes_through_the_parent_both_ways_and_respects_the_lock() {
    let entities = json!([
        { "id": "p", "transform_3d": { "position": [10, 0, 0.3], "rotation": [0, 0, 1, 0], "scale": [2, 2, 0.7] } },
        { "id": "c", "name": "C", "parent": "p", "transform_3d": { "position": [1, 0, 0.1], "z_locked": true } },
    ]);
    let mut session = session(entities, "");
    let mut on_child =
        |code: &str| run(&mut session, &format!("let t = World.find(\"C\").transform; {code}"));
    assert_eq!(on_child("print(t.world_position.x)"), "8");
    assert_eq!(
        on_child("t.world_position.x = 4; print(t.position.x); print(t.position.z)"),
        "3; 0.1"
    );
    assert!(on_child("t.world_position.z = 5").contains("its Z is locked"));
    assert!(on_child("t.scale.x = 1 / 0").contains("expected a finite number"));
    assert_eq!(on_child("t.rotation_z = -1.5; print(t.rotation_z.fixed(5))"), "-1.50000");
}

#[test]
fn a_stale_or_null_entity_is_an_error_only_where_it_is_used() {
    let mut session = session(json!([{ "id": "a", "name": "A" }]), "");
    assert_eq!(
        run(
            &mut session,
            "World.despawn(null); print(World.exists(null)); print(World.find(\"B\"))"
        ),
        "false; null"
    );
    assert_eq!(run(&mut session, "Animation.stop(null)"), "`Animation.stop`: the entity is null");
    let stale =
        run(&mut session, "let a = World.find(\"A\"); World.despawn(a); print(a.transform.scale)");
    assert!(stale.starts_with("`transform.scale`: the entity no longer exists"), "{stale}");
}

#[test]
fn an_unknown_key_is_an_error_and_an_unknown_clip_is_reported_without_stopping_the_script() {
    let animation = json!({ "sindri.animation.sprite": { "clips": {} } });
    let mut session = session(json!([{ "id": "a", "name": "A", "components": animation }]), "");
    play(&mut session, 0);
    assert_eq!(
        run(&mut session, "Input.is_down(\"Up\")"),
        "`Input.is_down`: there is no key `Up`; did you mean `ArrowUp`?"
    );
    let twice = "for i in 0..2 { Animation.play(World.find(\"A\"), \"run\"); } print(1)";
    assert_eq!(run(&mut session, twice), "! entity `a`: its animation has no clip `run`; 1");
}
