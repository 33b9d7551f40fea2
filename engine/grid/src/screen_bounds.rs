//! The pixels that a map covers, and the positions that a camera may take. The first range excludes
//! its far edge and the second includes it, so they are separate types.

use glam::{DVec2, IVec2};

use crate::projection_spec::corners;
use crate::{Bounds, ProjectionSpec};

/// Multiplying by this turns a map's pixels, whose Y goes down, into units whose Y goes up, and back.
pub const Y_DOWN: DVec2 = DVec2::new(1.0, -1.0);

/// A half-open rectangle of pixels. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScreenBounds {
    /// Its first pixel, at the top left.
    pub start: IVec2,
    /// One past the last pixel, on each axis.
    pub end: IVec2,
}

/// The positions that the top left of a view may take, including both ends. The range is never
/// empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CameraBounds {
    min: IVec2,
    max: IVec2,
}

impl ScreenBounds {
    /// Returns the pixels that a map can cover. `art` is the area that a tile can cover, relative
    /// to its cell's anchor.
    pub fn of_map(projection: ProjectionSpec, cells: Bounds, art: Self) -> Self {
        corners(cells.last())
            .into_iter()
            .map(|corner| art.moved(projection.anchor(corner)))
            .fold(Self::default(), Self::union)
    }

    /// Its width and height.
    pub fn size(self) -> IVec2 {
        self.end.saturating_sub(self.start)
    }

    /// Whether it covers a pixel.
    pub fn contains(self, pixel: IVec2) -> bool {
        pixel.cmpge(self.start).all() && pixel.cmplt(self.end).all()
    }

    /// Returns this rectangle, moved by an offset.
    #[must_use]
    pub fn moved(self, by: IVec2) -> Self {
        Self { start: self.start.saturating_add(by), end: self.end.saturating_add(by) }
    }

    /// Returns the smallest rectangle that covers every pixel of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match [self, other].map(|bounds| bounds.contains(bounds.start)) {
            [_, false] => self,
            [false, true] => other,
            [true, true] => {
                Self { start: self.start.min(other.start), end: self.end.max(other.end) }
            }
        }
    }

    /// Returns the positions at which a view of this size stays inside the rectangle. On an axis
    /// where the view does not fit, it is centred.
    pub fn camera_range(self, view: IVec2) -> CameraBounds {
        let (low, high) = (self.start, self.end.saturating_sub(view));
        // This rounds toward zero, unlike picking. Rounding down would move the camera by a pixel.
        let middle = IVec2::new(low.x.midpoint(high.x), low.y.midpoint(high.y));
        let [min, max] = [low, high].map(|corner| IVec2::select(low.cmpgt(high), middle, corner));
        CameraBounds { min, max }
    }
}

impl CameraBounds {
    /// The lowest and the highest position. A camera may be at either.
    pub fn ends(self) -> [IVec2; 2] {
        [self.min, self.max]
    }

    /// Returns the allowed position that is nearest to `place`.
    pub fn confine(self, place: DVec2) -> DVec2 {
        place.max(self.min.as_dvec2()).min(self.max.as_dvec2())
    }
}
