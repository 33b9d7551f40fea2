//! Shadow maps against a test of every edge, and clouds against the share that they should cover.

use glam::{DVec2, DVec3};
use gullin_frame::{Clouds, Lighting, ShadowMap, Sight};
use proptest::prelude::*;

/// White light that is taken away wherever the origin cannot see.
fn seen_from_origin(edges: &[[DVec2; 2]]) -> Lighting {
    let sight = Sight { entity: 0, eye: DVec2::ZERO, radius: 0.0, reach: 0.0, unseen: 0.0 };
    let map = ShadowMap::new(DVec2::ZERO, edges.iter().copied());
    Lighting { ambient: DVec3::ONE, sight: Some((sight, map)), ..Lighting::default() }
}

fn is_hidden(edges: &[[DVec2; 2]], point: DVec2) -> bool {
    edges.iter().any(|&[a, b]| {
        point.perp_dot(a) * point.perp_dot(b) < 0.0
            && (b - a).perp_dot(-a) * (b - a).perp_dot(point - a) < 0.0
    })
}

proptest! {
    /// Corners on whole numbers put edges along the axes, through the origin and end to end.
    #[test]
    fn a_point_is_in_shadow_exactly_when_an_edge_hides_it(
        edges in prop::collection::vec(prop::array::uniform4(-6..=6_i8), 0..30),
        points in prop::collection::vec(prop::array::uniform2(-8.0..8.0), 100),
    ) {
        let edges: Vec<_> = edges
            .iter()
            .map(|&[a, b, c, d]| [[a, b], [c, d]].map(|end| DVec2::from(end.map(f64::from))))
            .collect();
        let lighting = seen_from_origin(&edges);
        for point in points.into_iter().map(DVec2::from) {
            let expected = if is_hidden(&edges, point) { 0.0 } else { 1.0 };
            prop_assert_eq!(lighting.at(point, f64::MIN_POSITIVE).x, expected, "{}", point);
        }
    }
}

#[test]
fn past_the_most_spans_only_the_narrowest_shadows_are_lost() {
    let twig = |index: i32| {
        let x = f64::from(index) / 100.0;
        [DVec2::new(x, 5.0), DVec2::new(x + 0.001, 5.0)]
    };
    let wall = [DVec2::new(-1.0, -2.0), DVec2::new(1.0, -2.0)];
    let edges: Vec<_> = (-400..400).map(twig).chain([wall]).collect();
    let lighting = seen_from_origin(&edges);
    assert!(lighting.sight.as_ref().unwrap().1.spans().len() <= ShadowMap::MOST_SPANS);
    let seen = |x, y| lighting.at(DVec2::new(x, y), 0.01).x;
    assert_eq!([seen(1.9, -4.0), seen(2.1, -4.0), seen(0.0, 4.0)], [0.0, 1.0, 1.0]);
}

#[test]
fn clouds_shade_about_the_share_of_the_ground_that_they_are_asked_to() {
    for cover in [0.05, 0.25, 0.5, 0.8, 1.0] {
        let clouds = Clouds { cover, size: 3.0, darkness: 1.0, drift: DVec2::ZERO };
        let points =
            (0..40_000).map(|n| DVec2::new((n % 200).into(), (n / 200).into()) * 1.7 - 99.0);
        let shaded: f64 = points.map(|point| 1.0 - clouds.daylight_at(point)).sum();
        assert!((shaded / 40_000.0 - cover).abs() < 0.04, "{cover}: {shaded}");
    }
}
