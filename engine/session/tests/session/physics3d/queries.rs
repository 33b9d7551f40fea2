//! Casts and overlap tests.

use std::f32::consts::SQRT_2;

use super::*;

/// Along +X: a sensor at 2, a cube at 5 on layer `hero`, and a sphere at 9 on layer `ground`.
fn range() -> Session {
    let on = |piece, layers: u32| with(piece, "/layers", json!({ "memberships": layers }));
    let mut game = world(
        0.0,
        [
            fixed("zone", [2.0, 0.0, 0.0], with(cube(), "/sensor", json!(true))),
            fixed("crate", [5.0, 0.0, 0.0], on(cube(), 4)),
            fixed("ball", [9.0, 0.0, 0.0], on(sphere(1.0), 1)),
        ],
    );
    step(&mut game, 1);
    game
}

fn ray(rest: &str) -> String {
    format!("Physics3d.raycast(Vec3(0, 0, 0), Vec3(7, 0, 0), {rest})")
}

#[test]
fn a_ray_gives_the_first_piece_that_its_filter_allows() {
    let game = &mut range();
    let first = ray(&format!("20, {SOLIDS}"));
    is_vector(game, &format!("{first}.point"), [4.5, 0.0, 0.0], 0.0);
    is_vector(game, &format!("{first}.normal"), [-1.0, 0.0, 0.0], 0.0);
    for (rest, entity, distance) in [
        ("20, 4294967295, true, null", "zone", 1.5),
        ("20, 4294967295, false, @crate", "ball", 8.0),
        (r#"20, Physics3d.layer("ground"), false, null"#, "ball", 8.0),
        (r#"4.5, Physics3d.mask(["hero", "ground"]), false, null"#, "crate", 4.5),
    ] {
        holds(game, &format!("{}.entity == @{entity}", ray(rest)));
        near(number(game, &format!("{}.distance", ray(rest))), distance, 1e-5);
    }
    holds(game, &format!("{} == null", ray(&format!("4.49, {SOLIDS}"))));
    act(game, "World.set_active(@crate, false);");
    holds(game, &format!("{first}.entity == @ball"));
}

#[test]
fn each_shape_stops_where_it_first_touches() {
    let game = &mut range();
    let (eighth, quarter) = (std::f64::consts::FRAC_PI_4, std::f64::consts::FRAC_PI_2);
    for (cast, distance) in [
        ("cast_sphere(Vec3(0, 0, 0), 0.25".to_owned(), 4.25),
        // It meets an edge, 0.3 below its centre: 0.4 is left of its radius.
        ("cast_sphere(Vec3(0, 0.8, 0), 0.5".to_owned(), 4.1),
        ("cast_box(Vec3(0, 0, 0), Vec3(1, 1, 1), Vec3(0, 1, 0), 0".to_owned(), 3.5),
        (format!("cast_box(Vec3(0, 0, 0), Vec3(1, 1, 1), Vec3(0, 9, 0), {eighth}"), 4.5 - SQRT_2),
        ("cast_capsule(Vec3(0, 0, 0), 1, 0.25, Vec3(0, 0, 1), 0".to_owned(), 4.25),
        (format!("cast_capsule(Vec3(0, 0, 0), 1, 0.25, Vec3(0, 0, 1), {quarter}"), 3.25),
        ("cast_capsule(Vec3(0, 0, 0), 0, 0.25, Vec3(0, 0, 1), 1".to_owned(), 4.25),
    ] {
        let hit = format!("Physics3d.{cast}, Vec3(1, 0, 0), 20, {SOLIDS})");
        near(number(game, &format!("{hit}.distance")), distance, 1e-3);
        near(number(game, &format!("{hit}.point.x")), 4.5, 1e-3);
    }
}

#[test]
fn a_cast_that_starts_inside_or_on_a_piece_hits_it_at_once_with_no_normal() {
    let game = &mut range();
    for (cast, x) in [
        ("raycast(Vec3(5, 0, 0)", 5.0),
        ("raycast(Vec3(4.5, 0, 0)", 4.5),
        ("cast_sphere(Vec3(4, 0, 0), 1", 4.0),
    ] {
        let hit = format!("Physics3d.{cast}, Vec3(-1, 0, 0), 20, {SOLIDS})");
        near(number(game, &format!("{hit}.distance")), 0.0, 0.0);
        is_vector(game, &format!("{hit}.normal"), [0.0; 3], 0.0);
        is_vector(game, &format!("{hit}.point"), [x, 0.0, 0.0], 0.0);
    }
}

#[test]
fn of_equally_near_hits_the_lowest_handle_wins() {
    let game = &mut world(
        0.0,
        [fixed("b", [5.0, 0.5, 0.0], cube()), fixed("a", [5.0, -0.5, 0.0], cube())],
    );
    step(game, 1);
    holds(game, &format!("{}.entity == @b", ray(&format!("9, {SOLIDS}"))));
}

#[test]
fn a_ray_from_very_far_away_is_still_exact() {
    let game = &mut range();
    let hit =
        format!("Physics3d.raycast(Vec3(9, 900000000, 0), Vec3(0, -1, 0), pow(10, 38), {SOLIDS})");
    is_vector(game, &format!("{hit}.point"), [9.0, 1.0, 0.0], 1e-4);
}

#[test]
fn overlaps_list_each_entity_once_in_order_of_handle() {
    let game = &mut range();
    for (overlap, expected) in [
        ("sphere(Vec3(5, 0, 0), 3.1, 4294967295, true", "zone crate ball"),
        ("sphere(Vec3(5, 0, 0), 2.9, 4294967295, false", "crate"),
        ("box(Vec3(7, 0, 0), Vec3(0.1, 2, 0.1), Vec3(0, 0, 1), 0, 4294967295, false", ""),
        (
            "box(Vec3(7, 0, 0), Vec3(0.1, 2, 0.1), Vec3(0, 0, 1), 1.57, 4294967295, false",
            "crate ball",
        ),
        ("capsule(Vec3(7, 0, 0), 1, 0.2, Vec3(0, 0, 1), 1.57, 4294967295, false", "ball"),
    ] {
        let found = format!("Physics3d.overlap_{overlap}, null)");
        near(
            number(game, &format!("{found}.len")),
            expected.split_whitespace().count() as f32,
            0.0,
        );
        for (position, id) in expected.split_whitespace().enumerate() {
            holds(game, &format!("{found}[{position}] == @{id}"));
        }
    }
}
