//! Motion against the textbook, within 2%.

use super::*;

#[track_caller]
fn agrees(what: &str, found: f32, expected: f32) {
    println!("{what}: {found} for {expected}, {:+.2}%", (found / expected - 1.0) * 100.0);
    near(found, expected, 0.02 * expected.abs());
}

/// How far a piece goes in two seconds, from rest on a slope of 30 degrees.
fn distance_down_slope(piece: Value, friction: f64) -> f32 {
    let start = Quat::from_rotation_z(30_f32.to_radians()) * Vec3::Y * 0.5;
    let piece = with(piece, "/friction", json!(1));
    let thing = turned(dynamic("thing", start.as_dvec3().into(), piece), Vec3::Z, 30.0);
    let game = &mut world(9.81, [slope(30.0, friction), thing]);
    step(game, 120);
    at(game, "thing").distance(start)
}

#[test]
fn free_fall() {
    let game = &mut world(9.81, [dynamic("ball", [0.0; 3], sphere(0.5))]);
    step(game, 120);
    agrees("drop", at(game, "ball").y, -9.81 * 2.0 * 2.0 / 2.0);
    agrees("speed", number(game, "Physics3d.velocity(@ball).y"), -9.81 * 2.0);
}

#[test]
fn a_bounce_rises_by_the_square_of_the_average_restitution() {
    for height in [3.0, 5.0, 8.0] {
        let ground = with(cuboid([50.0, 0.5, 50.0]), "/restitution", json!(0.6));
        let ball = with(sphere(0.5), "/restitution", json!(1));
        let game = &mut world(
            9.81,
            [
                fixed("floor", [0.0, -0.5, 0.0], ground),
                dynamic("ball", [0.0, height + 0.5, 0.0], ball),
            ],
        );
        let mut heights = Vec::new();
        for _ in 0..200 {
            step(game, 1);
            heights.push(at(game, "ball").y - 0.5);
        }
        let landing = heights.array_windows().position(|[a, b]| b > a).unwrap();
        let highest = heights[landing..].iter().copied().fold(0.0, f32::max);
        agrees("bounce", highest, 0.8 * 0.8 * height as f32);
    }
}

#[test]
fn a_box_slides_down_a_slope_against_the_lesser_friction() {
    // The acceleration is g (sin θ − μ cos θ), and in two seconds it goes twice that.
    agrees("slide", distance_down_slope(cube(), 0.2), 2.0 * 9.81 * (0.5 - 0.2 * 0.75_f32.sqrt()));
    // Friction holds it once μ is above tan θ, which is 0.577.
    near(distance_down_slope(cube(), 0.65), 0.0, 0.01);
}

#[test]
fn a_ball_rolls_down_a_slope_at_five_sevenths_of_the_rate_of_sliding() {
    agrees("roll", distance_down_slope(sphere(0.5), 1.0), 2.0 * 9.81 * 0.5 * 5.0 / 7.0);
}
