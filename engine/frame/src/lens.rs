use glam::{DVec2, DVec3};

use crate::Viewport;

/// The projection from view space (+X right, +Y up, looking along −Z) to the frame.
///
/// Screen positions are in pixels from the top-left corner; a pixel's centre is at `n + 0.5`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Lens {
    /// Pixels per unit. With perspective, that is at a distance of one unit.
    pub scale: f64,
    /// Whether things shrink with distance.
    pub perspective: bool,
    /// Nothing nearer than this is drawn.
    pub near: f64,
    /// Nothing farther than this is drawn.
    pub far: f64,
}

impl Lens {
    /// The lens of the overlay, which spans −1..1 vertically and lies at Z = 0.
    pub fn overlay(viewport: Viewport) -> Self {
        Self { scale: viewport.size().y / 2.0, perspective: false, near: -1.0, far: 1.0 }
    }

    /// The perspective divisor for a point: its distance along the view, or 1 with no perspective.
    #[inline]
    pub fn divisor(&self, point: DVec3) -> f64 {
        if self.perspective { -point.z } else { 1.0 }
    }

    /// The line of sight through a pixel, in view space: a point on the line, and how far the line
    /// moves for each unit of depth. `pixels` is measured right and up from the frame's centre.
    #[inline]
    pub fn sight_line(&self, pixels: DVec2) -> (DVec3, DVec3) {
        let aside = (pixels / self.scale).extend(0.0);
        if self.perspective { (DVec3::ZERO, aside - DVec3::Z) } else { (aside, DVec3::NEG_Z) }
    }

    /// Half the size of the frame plus one spare pixel, in units of the world. With perspective,
    /// that is at a distance of one unit.
    pub fn half_frame(&self, viewport: Viewport) -> DVec2 {
        (viewport.size() / 2.0 + 1.0) / self.scale
    }

    /// Whether a box in view space is certainly out of sight. `half_frame` is
    /// [this lens's](Self::half_frame).
    #[inline]
    pub fn misses(&self, half_frame: DVec2, centre: DVec3, half_size: DVec3) -> bool {
        let (nearest, farthest) = (-centre.z - half_size.z, -centre.z + half_size.z);
        let reach = half_frame * if self.perspective { farthest } else { 1.0 };
        // With no early exit, a loop over many boxes has no branch to mispredict.
        (farthest < self.near)
            | (nearest > self.far)
            | (centre.x.abs() - half_size.x > reach.x)
            | (centre.y.abs() - half_size.y > reach.y)
    }

    /// Returns the least and the greatest pixel position of a convex shape with these corners in
    /// view space. What is nearer than `near` is left out, and so the least may be the greater.
    pub fn screen_bounds(&self, corners: &[DVec3], viewport: Viewport) -> [DVec2; 2] {
        let [mut low, mut high] = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        let mut include = |point: DVec3| {
            let pixel = self.to_screen(point, viewport);
            (low, high) = (low.min(pixel), high.max(pixel));
        };
        let is_in_front = |corner: &&DVec3| -corner.z >= self.near;
        for front in corners.iter().filter(is_in_front) {
            include(*front);
            for behind in corners.iter().filter(|corner| !is_in_front(corner)) {
                let share = (-self.near - front.z) / (behind.z - front.z);
                include(front.lerp(*behind, share).with_z(-self.near));
            }
        }
        [low, high]
    }

    /// Returns the pixel position of a point in view space. The point must be in front of the lens.
    #[inline]
    pub fn to_screen(&self, point: DVec3, viewport: Viewport) -> DVec2 {
        let scale = self.scale / self.divisor(point);
        viewport.size() / 2.0 + DVec2::new(point.x, -point.y) * scale
    }
}
