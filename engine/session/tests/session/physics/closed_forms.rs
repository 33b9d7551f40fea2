//! Motion against the textbook, within 2%.

use std::f32::consts::TAU;

use super::*;

#[track_caller]
fn agrees(what: &str, found: f32, expected: f32) {
    println!("{what}: {found} for {expected}, {:+.2}%", (found / expected - 1.0) * 100.0);
    near(found, expected, 0.02 * expected.abs());
}

fn trace(game: &mut Session, frames: u32, read: impl Fn(&Session) -> f32) -> Vec<f32> {
    let after_a_step = |_| {
        step(game, 1);
        read(game)
    };
    (0..frames).map(after_a_step).collect()
}

/// The mean time between upward crossings of zero.
fn period(values: &[f32]) -> f32 {
    let rising = values.array_windows().enumerate().filter(|(_, [a, b])| *a < 0.0 && *b >= 0.0);
    let times: Vec<_> = rising.map(|(at, [a, b])| (at as f32 + a / (a - b)) * DT).collect();
    assert!(times.len() >= 3);
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32
}

fn highest(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

#[test]
fn free_fall() {
    let game = &mut world(9.81, [dynamic("ball", [0.0; 2], ball(0.5))]);
    step(game, 120);
    agrees("drop", at(game, "ball").y, -9.81 * 2.0 * 2.0 / 2.0);
    agrees("speed", number(game, "Physics.velocity_y(@ball)"), -9.81 * 2.0);
}

#[test]
fn a_bounce_rises_by_the_square_of_the_average_restitution() {
    for height in [3.0, 5.0, 8.0] {
        let ground = with(floor(), "/~p.collider/restitution", 0.6);
        let game = &mut world(
            9.81,
            [ground, dynamic("ball", [0.0, height + 0.5], with(ball(0.5), "/restitution", 1.0))],
        );
        let heights = trace(game, 200, |game| at(game, "ball").y - 0.5);
        let landing = heights.array_windows().position(|[a, b]| b > a).unwrap();
        agrees("bounce", highest(&heights[landing..]), 0.8 * 0.8 * height as f32);
    }
}

#[test]
fn a_pendulum() {
    let (length, radius, swing) = (2.0, 0.1, 0.2_f64);
    let bob = turned(
        dynamic("bob", [length * libm::sin(swing), -length * libm::cos(swing)], ball(radius)),
        swing.to_degrees(),
    );
    let hinge = thing(
        "hinge",
        [0.0; 2],
        json!({ "hinge_joint": { "first": "pivot", "second": "bob", "second_anchor": [0, length] } }),
    );
    let game = &mut world(9.81, [fixed("pivot", [0.0; 2], ball(0.1)), bob, hinge]);
    let sideways = trace(game, 720, |game| at(game, "bob").x);
    // The bob's own inertia lengthens it, and so does the width of its swing.
    let ideal = TAU * ((length + radius * radius / 2.0 / length) as f32 / 9.81).sqrt();
    agrees("pendulum's period", period(&sideways), ideal * (1.0 + 0.2 * 0.2 / 16.0));
    agrees("its next swing", highest(&sideways[100..240]), 2.0 * libm::sinf(0.2));
}

#[test]
fn a_spring() {
    let hang = |gravity, damping| {
        let spring = json!({ "first": "hook", "second": "mass", "rest_length": 3, "stiffness": 10, "damping": damping });
        let spring = thing("spring", [0.0; 2], json!({ "spring_joint": spring }));
        world(
            gravity,
            [
                fixed("hook", [0.0; 2], ball(0.1)),
                dynamic("mass", [0.0, -4.0], slab(1.0, 0.5)),
                spring,
            ],
        )
    };
    // The mass is its area, 2.
    let stretch = trace(&mut hang(0.0, 0.0), 720, |game| -at(game, "mass").y - 3.0);
    agrees("spring's period", period(&stretch), TAU * (2.0_f32 / 10.0).sqrt());
    let game = &mut hang(9.81, 8.0);
    step(game, 600);
    agrees("its sag", -at(game, "mass").y - 3.0, 2.0 * 9.81 / 10.0);
}
