use glam::{DQuat, DVec2, DVec3, Vec2};
use gullin_frame::Viewport;
use gullin_world::components::Anchor;

/// The frame that the overlay is laid out on. The overlay is two units tall, with zero in its
/// middle and +Y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// Its size.
    pub viewport: Viewport,
    /// The pixels at its top, right, bottom and left that anchored elements keep out of.
    pub safe_area: [u32; 4],
}

/// Where an element is on the overlay.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placed {
    /// Its middle.
    pub centre: DVec2,
    /// The element's rotation, including its ancestors'.
    pub rotation: DQuat,
    /// The element's size. A negative size mirrors it.
    pub size: DVec2,
    /// The lower-left and upper-right corners of the rectangle that scroll regions clip the element
    /// to.
    pub clip: Option<[DVec2; 2]>,
}

impl Screen {
    /// Converts a position in pixels to overlay units.
    pub fn to_overlay(self, pixel: Vec2) -> DVec2 {
        (pixel.as_dvec2() - self.viewport.size() / 2.0) * DVec2::new(1.0, -1.0) / self.unit() + 0.0
    }

    /// Converts a position in overlay units to pixels.
    pub fn to_pixels(self, point: DVec2) -> DVec2 {
        point * DVec2::new(1.0, -1.0) * self.unit() + self.viewport.size() / 2.0
    }

    /// The number of pixels in one overlay unit.
    pub(super) fn unit(self) -> f64 {
        self.viewport.size().y / 2.0
    }

    pub(super) fn point_of(self, anchor: Anchor) -> DVec2 {
        let (way, [top, right, bottom, left]) = (anchor.direction(), self.safe_area.map(f64::from));
        let inset =
            DVec2::select(way.cmpgt(DVec2::ZERO), DVec2::new(right, top), DVec2::new(left, bottom));
        way * (DVec2::new(self.viewport.aspect(), 1.0) - inset / self.unit())
    }
}

impl Placed {
    /// The element's own X and Y axes, as unit vectors on the overlay.
    pub fn axes(&self) -> [DVec2; 2] {
        [DVec3::X, DVec3::Y].map(|axis| (self.rotation * axis).truncate())
    }

    /// Returns a point's position within the element, where the inside runs from −0.5 to 0.5. The
    /// result is not finite if the element has no area.
    pub(super) fn within(&self, point: DVec2) -> DVec2 {
        let ([x, y], away) = (self.axes(), point - self.centre);
        DVec2::new(away.perp_dot(y), x.perp_dot(away)) / x.perp_dot(y) / self.size
    }

    /// Whether a point is on the visible part of the element.
    pub(super) fn contains(&self, point: DVec2) -> bool {
        self.within(point).abs().cmple(DVec2::splat(0.5)).all() && self.lets_through(point)
    }

    pub(super) fn lets_through(&self, point: DVec2) -> bool {
        self.clip.is_none_or(|[low, high]| point.cmpge(low).all() && point.cmple(high).all())
    }

    /// Half the size of the element's axis-aligned bounding box.
    pub(super) fn reach(&self) -> DVec2 {
        let [x, y] = self.axes();
        ((x * self.size.x).abs() + (y * self.size.y).abs()) / 2.0
    }

    /// The element's centre or, if that is scrolled out of view, the nearest point in view.
    pub(super) fn shown_centre(&self) -> DVec2 {
        self.clip.map_or(self.centre, |[low, high]| self.centre.max(low).min(high))
    }
}
