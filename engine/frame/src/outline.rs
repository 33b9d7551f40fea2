//! Cutting a convex outline along a straight line.

use glam::DVec2;

/// The part of a convex outline where a linear function is not negative.
#[inline]
pub fn clip_outline(outline: &[DVec2], function: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (here, there) = (function(from), function(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if (here >= 0.0) != (there >= 0.0) {
            kept.push(from.lerp(to, here / (here - there)));
        }
    }
    kept
}
