//! Exact geometry for queries and characters.
//!
//! The solver's own casts are iterative and use `f32`. So their normals tilt slightly, which makes
//! a character creep, and their distances never tie. Every shape here is a parallelogram, perhaps
//! flat, with rounded corners. The area that one shape's centre must avoid to stay out of another is then a
//! rounded polygon, which can be intersected with a ray in closed form.

use glam::DVec2;
use rapier2d::prelude::Collider;

/// A convex shape in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub(super) centre: DVec2,
    /// The vectors from the centre to two adjacent sides. Either may be zero.
    pub(super) axes: [DVec2; 2],
    pub(super) radius: f64,
}

/// The area that a moving solid's centre must avoid in order to stay out of a fixed solid. Its
/// coordinates are relative to the moving solid's centre.
pub(super) struct Obstacle {
    /// The polygon's corners, counter-clockwise.
    corners: [DVec2; 8],
    count: usize,
    radius: f64,
}

impl Solid {
    /// A circle. With no radius it is a point.
    pub fn circle(centre: DVec2, radius: f64) -> Self {
        Self { centre, axes: [DVec2::ZERO; 2], radius }
    }

    /// A box, turned counter-clockwise.
    pub fn rectangle(centre: DVec2, half_size: DVec2, radians: f64) -> Self {
        let right = DVec2::from_angle(radians);
        Self { centre, axes: [right * half_size.x, right.perp() * half_size.y], radius: 0.0 }
    }

    pub(super) fn of(piece: &Collider) -> Self {
        let (pose, shape) = (piece.position(), piece.shape());
        let right = DVec2::new(pose.rotation.cos().into(), pose.rotation.sin().into())
            .normalize_or(DVec2::X);
        if let Some(&[first, second, _, last]) =
            shape.as_convex_polygon().map(|polygon| polygon.points())
        {
            let axes = [second, last].map(|corner| right.rotate((corner - first).as_dvec2() / 2.0));
            return Self { centre: pose.translation.as_dvec2(), axes, radius: 0.0 };
        }
        let capsule = shape
            .as_capsule()
            .map(|capsule| (DVec2::Y * f64::from(capsule.half_height()), capsule.radius));
        let (half, radius) = capsule
            .or(shape.as_cuboid().map(|cuboid| (cuboid.half_extents.as_dvec2(), 0.0)))
            .unwrap_or((DVec2::ZERO, shape.as_ball().map_or(0.0, |ball| ball.radius)));
        Self {
            centre: pose.translation.as_dvec2(),
            axes: [right * half.x, right.perp() * half.y],
            radius: radius.into(),
        }
    }

    pub(super) fn moved(self, by: DVec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// How far the solid extends from its centre, along a unit direction.
    pub(super) fn extent(&self, way: DVec2) -> f64 {
        self.axes[0].dot(way).abs() + self.axes[1].dot(way).abs() + self.radius
    }

    /// How far the solid extends from the world's origin, along a unit direction.
    pub(super) fn reach(&self, way: DVec2) -> f64 {
        self.centre.dot(way) + self.extent(way)
    }

    pub(super) fn half_bounds(&self) -> DVec2 {
        self.axes[0].abs() + self.axes[1].abs() + self.radius
    }

    /// Returns the point where this solid touches another. If two flat sides touch, it is the
    /// middle of the part that they share.
    pub(super) fn meeting(&self, other: &Self, normal: DVec2) -> DVec2 {
        let along = normal.perp();
        let span = |solid: &Self, way: DVec2| {
            let (middle, half) =
                solid.axes.iter().fold((solid.centre.dot(along), 0.0), |(middle, half), axis| {
                    if axis.dot(way).abs() <= 1e-6 * axis.length() {
                        (middle, half + axis.dot(along).abs())
                    } else {
                        (middle + axis.dot(along) * axis.dot(way).signum(), half)
                    }
                });
            [middle - half, middle + half]
        };
        let ([low, high], [other_low, other_high]) = (span(self, normal), span(other, -normal));
        normal * self.reach(normal) + along * low.max(other_low).midpoint(high.min(other_high))
    }
}

impl Obstacle {
    pub(super) fn new(fixed: &Solid, moving: &Solid) -> Self {
        let (mut sides, mut count) = ([DVec2::ZERO; 4], 0);
        for axis in fixed.axes.into_iter().chain(moving.axes).filter(|axis| *axis != DVec2::ZERO) {
            let upward = if axis.y > 0.0 || axis.y == 0.0 && axis.x > 0.0 { axis } else { -axis };
            let at = sides[..count].partition_point(|side| side.perp_dot(upward) >= 0.0);
            sides[at..=count].rotate_right(1);
            (sides[at], count) = (upward, count + 1);
        }
        let mut corners = [fixed.centre - moving.centre - sides.iter().sum::<DVec2>(); 8];
        for at in 1..2 * count {
            corners[at] =
                corners[at - 1] + sides[(at - 1) % count] * if at <= count { 2.0 } else { -2.0 };
        }
        Self { corners, count: (2 * count).max(1), radius: fixed.radius + moving.radius }
    }

    /// Returns the gap between the two solids, which is negative if they overlap, and the direction
    /// that widens the gap.
    pub(super) fn gap(&self) -> (f64, DVec2) {
        let planes = self.sides().map(|(start, _, normal)| (-start.dot(normal), normal));
        let outermost = planes.reduce(|a, b| if b.0 > a.0 { b } else { a });
        let (distance, normal) = outermost.filter(|found| found.0 < 0.0).unwrap_or_else(|| {
            let faces = self.sides().filter(|(start, side, normal)| {
                start.dot(*normal) <= 0.0
                    && (0.0..=side.length_squared()).contains(&-start.dot(*side))
            });
            let corners = self.corners[..self.count]
                .iter()
                .map(|corner| (corner.length(), (-*corner).normalize_or(DVec2::Y)));
            let all = faces.map(|(start, _, normal)| (-start.dot(normal), normal)).chain(corners);
            all.reduce(|a, b| if b.0 < a.0 { b } else { a }).unwrap_or_default()
        });
        (distance - self.radius, normal)
    }

    /// Returns how far the moving solid travels before the gap closes to `margin`, and the fixed
    /// solid's normal there. The gap must be wider than `margin` to begin with.
    pub(super) fn cast(&self, way: DVec2, margin: f64) -> Option<(f64, DVec2)> {
        let radius = self.radius + margin;
        let faces = self.sides().filter(|(.., normal)| way.dot(*normal) < 0.0).filter_map(
            |(start, side, normal)| {
                let distance = (start.dot(normal) + radius) / way.dot(normal);
                let share = (way * distance - start).dot(side) / side.length_squared();
                (distance >= 0.0 && (-1e-12..=1.0 + 1e-12).contains(&share))
                    .then_some((distance, normal))
            },
        );
        let corners =
            self.corners[..self.count].iter().filter(|_| radius > 0.0).filter_map(|&corner| {
                let aside = corner.perp_dot(way);
                let distance = corner.dot(way) - (radius * radius - aside * aside).sqrt();
                (distance >= 0.0).then(|| (distance, (way * distance - corner) / radius))
            });
        faces.chain(corners).reduce(|a, b| if b.0 < a.0 - 1e-12 { b } else { a })
    }

    /// Each side of the polygon, as its start, the vector along it, and its outward normal.
    fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2, DVec2)> {
        (0..self.count).filter_map(|at| {
            let side = self.corners[(at + 1) % self.count] - self.corners[at];
            Some((self.corners[at], side, -side.try_normalize()?.perp() + 0.0))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
    use rapier2d::prelude::{ColliderBuilder, Pose};

    use super::*;

    fn piece() -> impl Strategy<Value = Collider> {
        let turn = prop_oneof![Just(0.0), -4.0..4.0_f32];
        (0..3, [0.1..2.0_f32, 0.1..2.0], [-4.0..4.0_f32, -4.0..4.0], turn).prop_map(
            |(kind, [a, b], at, turn)| {
                let shapes = [
                    ColliderBuilder::cuboid(a, b),
                    ColliderBuilder::ball(a),
                    ColliderBuilder::capsule_y(a, b),
                ];
                shapes[kind as usize].clone().position(Pose::new(at.into(), turn)).build()
            },
        )
    }

    /// The widest gap along any of many directions, by the solver's own support points.
    fn sampled_gap(fixed: &Collider, moving: &Collider) -> f64 {
        let reach = |piece: &Collider, way: glam::Vec2| {
            piece.shape().as_support_map().unwrap().support_point(piece.position(), way).dot(way)
        };
        let ways = (0..3600).map(|n| glam::Vec2::from_angle((n as f32 / 10.0).to_radians()));
        ways.map(|way| -reach(moving, -way) - reach(fixed, way)).fold(f32::MIN, f32::max).into()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn gaps_and_casts_agree_with_an_iterative_solver(fixed in piece(), moving in piece(), heading in -4.0..4.0_f64) {
            let (solids, way) = ([&fixed, &moving].map(Solid::of), DVec2::from_angle(heading));
            let obstacle = Obstacle::new(&solids[0], &solids[1]);
            let theirs = sampled_gap(&fixed, &moving);
            prop_assert!((obstacle.gap().0 - theirs).abs() < 0.01, "{:?} {theirs}", obstacle.gap());
            if obstacle.gap().0 > 0.01 {
                let (still, options) = (glam::Vec2::ZERO, ShapeCastOptions::default());
                let theirs = cast_shapes(fixed.position(), still, fixed.shape(), moving.position(), way.as_vec2(), moving.shape(), options).unwrap();
                let ours = obstacle.cast(way, 0.0);
                prop_assert_eq!(ours.is_some(), theirs.is_some());
                if let Some(((distance, normal), theirs)) = ours.zip(theirs) {
                    prop_assert!((distance - f64::from(theirs.time_of_impact)).abs() < 0.02);
                    let arrived = solids[1].moved(way * distance);
                    let point = Solid::circle(solids[0].meeting(&arrived, normal), 0.0);
                    prop_assert!([solids[0], arrived].iter().all(|solid| Obstacle::new(solid, &point).gap().0.abs() < 1e-5));
                }
            }
        }
    }
}
