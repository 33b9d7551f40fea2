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

    /// Returns the pixel position of a point in view space. The point must be in front of the lens.
    #[inline]
    pub fn to_screen(&self, point: DVec3, viewport: Viewport) -> DVec2 {
        let scale = self.scale / self.divisor(point);
        viewport.size() / 2.0 + DVec2::new(point.x, -point.y) * scale
    }
}
