use super::*;

/// `entity point normal distance`, to three decimals.
fn hit(game: &mut Session, query: &str) -> String {
    let show = "print(Test.field(it.entity, \"name\")); for n in [it.point.x, it.point.y, it.normal.x, it.normal.y, it.distance] { print(round(n * 1000) / 1000 + 0); }";
    call(game, &format!("let it: RayHit2d = Physics.{query}; if it == null {{ print(\"none\"); }} else {{ {show} }}")).replace(';', "")
}

#[test]
fn casts_and_overlaps_follow_the_stated_rules() {
    let on_layer = |collider, mask: u32| {
        with(collider, "/layers", json!({ "memberships": mask, "filter": 0 }))
    };
    let capsule = json!({ "shape": { "shape": "capsule", "half_height": 1, "radius": 0.5 } });
    let game = &mut world(
        0.0,
        [
            fixed("first", [5.0, 1.0], on_layer(slab(1.0, 1.0), 1)),
            fixed("second", [5.0, -1.0], on_layer(slab(1.0, 1.0), 4)),
            fixed("mist", [2.0, 0.0], with(ball(0.5), "/sensor", true)),
            turned(fixed("diamond", [0.0, 10.0], slab(1.0, 1.0)), 45.0),
            turned(fixed("pill", [0.0, -10.0], capsule), 90.0),
        ],
    );
    assert_eq!(
        hit(game, "raycast(Vec2(0, 0), Vec2(1, 0), 99, 5, false, null)"),
        "none",
        "nothing is there before the first step"
    );
    step(game, 1);
    for (query, expected) in [
        ("raycast(Vec2(0, 0), Vec2(7, 0), 4, 5, false, null)", "first 4 0 -1 0 4"),
        ("raycast(Vec2(0, 0), Vec2(1, 0), 3.999, 5, false, null)", "none"),
        ("raycast(Vec2(0, 0), Vec2(1, 0), 9, 4, false, null)", "second 4 0 -1 0 4"),
        ("raycast(Vec2(0, 0), Vec2(1, 0), 9, 5, false, @first)", "second 4 0 -1 0 4"),
        ("raycast(Vec2(0, 0), Vec2(1, 0), 9, 0, true, null)", "none"),
        ("raycast(Vec2(0, 0), Vec2(1, 0), 9, 4294967295, true, null)", "mist 1.5 0 -1 0 1.5"),
        ("raycast(Vec2(5, 1), Vec2(1, 0), 0, 5, false, null)", "first 5 1 0 0 0"),
        ("raycast(Vec2(6, 1), Vec2(1, 0), 9, 5, false, null)", "first 6 1 0 0 0"),
        (
            "raycast(Vec2(0.5, 0), Vec2(0, 1), 1000000000, 5, false, null)",
            "diamond 0.5 9.086 0.707 -0.707 9.086",
        ),
        ("raycast(Vec2(1.3, 0), Vec2(0, -1), 99, 5, false, null)", "pill 1.3 -9.6 0.6 0.8 9.6"),
        ("cast_circle(Vec2(0, 2.6), 1, Vec2(1, 0), 9, 5, false, null)", "first 4 2 -0.8 0.6 3.2"),
        ("cast_circle(Vec2(3.5, 1), 1, Vec2(-1, 0), 9, 5, false, null)", "first 3.5 1 0 0 0"),
        (
            "cast_box(Vec2(0, 2), Vec2(1, 0.5), 0, Vec2(1, 0), 9, 5, false, null)",
            "first 4 1.75 -1 0 3",
        ),
        (
            "cast_box(Vec2(0, 1), Vec2(0.5, 0.5), PI / 4, Vec2(1, 0), 9, 5, false, null)",
            "first 4 1 -1 0 3.293",
        ),
    ] {
        assert_eq!(hit(game, query), expected, "{query}");
    }
    let names = |game: &mut Session, query: &str| {
        call(game, &format!("for it in Physics.{query} {{ print(Test.field(it, \"name\")); }}"))
    };
    game.add_hook(std::sync::Arc::new(crate::hooks::Reversed)).unwrap();
    assert_eq!(names(game, "overlap_circle(Vec2(3, 0), 1, 5, true, null)"), "first; second; mist");
    assert_eq!(names(game, "overlap_circle(Vec2(3, 3), 1.4, 5, true, null)"), "");
    assert_eq!(
        names(game, "overlap_box(Vec2(5, 5), Vec2(3.5, 0.1), PI / 2, 5, false, null)"),
        "first"
    );
    act(game, "World.set_active(@first, false); @second.transform.position.x = 7;");
    assert_eq!(
        hit(game, "raycast(Vec2(0, 0), Vec2(1, 0), 9, 5, false, null)"),
        "second 4 0 -1 0 4"
    );
    step(game, 1);
    assert_eq!(
        hit(game, "raycast(Vec2(0, 0), Vec2(1, 0), 9, 5, false, null)"),
        "second 6 0 -1 0 6"
    );
}

#[test]
fn of_two_pieces_as_near_the_earlier_wins() {
    let (upper, lower) = (
        with(slab(1.0, 1.0), "/offset", json!([0, 1])),
        with(slab(1.0, 1.0), "/offset", json!([0, -1])),
    );
    for (pieces, point) in [([&upper, &lower], "0.25"), ([&lower, &upper], "-0.25")] {
        let game = &mut world(0.0, [fixed("a", [5.0, 0.0], json!({ "pieces": pieces }))]);
        step(game, 1);
        assert_eq!(
            hit(game, "cast_box(Vec2(0, 0), Vec2(0.5, 0.5), 0, Vec2(1, 0), 9, 1, false, null)"),
            format!("a 4 {point} -1 0 3.5")
        );
    }
}
