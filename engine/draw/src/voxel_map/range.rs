//! Which squares of an endless map to draw.

use glam::{DVec2, DVec3, DVec4, IVec2};
use gullin_frame::clip_outline;
use gullin_voxel::Terrain;

use crate::view::{Placement, View};

/// The most squares that are drawn along each axis.
const MOST_SQUARES: i32 = 768;

/// An endless map cannot be drawn whole. So with culling off, it is drawn this many squares past the
/// part that is in sight.
const UNCULLED_MARGIN: i32 = 8;

/// A rectangle of squares or of patches, as columns and rows, with both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) first: IVec2,
    pub(super) last: IVec2,
}

impl Range {
    /// The squares that may be in sight, or `None` if the camera does not see the map's plane. If
    /// there are too many, those in the middle are drawn, or with perspective the nearest.
    pub(super) fn to_draw(view: &View, placement: &Placement) -> Option<Self> {
        let outline = visible_outline(view, placement);
        let low = outline.iter().copied().reduce(DVec2::min)?;
        let high = outline.iter().copied().reduce(DVec2::max)?;
        let seen = Self { first: low.floor().as_ivec2(), last: high.floor().as_ivec2() };
        let favoured = match placement.square_facing(DVec3::ZERO) {
            Some(under_eye) if view.lens.perspective => under_eye,
            _ => low.midpoint(high),
        };
        let first = (favoured.round() - f64::from(MOST_SQUARES / 2))
            .min((seen.last - (MOST_SQUARES - 1)).as_dvec2())
            .max(seen.first.as_dvec2())
            .as_ivec2();
        // Culling must not change which squares the limit leaves out.
        let is_limited = seen.size().cmpgt(IVec2::splat(MOST_SQUARES));
        let (_, _, culls) = view.culling();
        let all = seen.grown(if culls { 1 } else { UNCULLED_MARGIN });
        Some(Self {
            first: IVec2::select(is_limited, first, all.first),
            last: IVec2::select(is_limited, first + (MOST_SQUARES - 1), all.last),
        })
    }

    pub(super) fn grown(self, by: i32) -> Self {
        Self { first: self.first - by, last: self.last + by }
    }

    pub(super) fn size(self) -> IVec2 {
        self.last - self.first + 1
    }

    pub(super) fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.first).all() && at.cmple(self.last).all()
    }

    /// The position of a member in a list of them all, row by row.
    #[inline]
    pub(super) fn index_of(self, at: IVec2) -> usize {
        ((at.y - self.first.y) * self.size().x + at.x - self.first.x) as usize
    }

    /// Its members, row by row.
    pub(super) fn iter(self) -> impl Iterator<Item = IVec2> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }
}

impl Placement {
    /// The point of a map's plane that is nearest to a point of view space, in columns and rows.
    pub(super) fn square_facing(&self, point: DVec3) -> Option<DVec2> {
        let (east, south, offset) = (self.axes.x_axis, -self.axes.y_axis, point - self.origin);
        let found = DVec2::from([east, south].map(|axis| offset.dot(axis) / axis.length_squared()));
        found.is_finite().then_some(found)
    }
}

/// The corners, in columns and rows, of the part of the world's map that the camera sees.
fn visible_outline(view: &View, placement: &Placement) -> Vec<DVec2> {
    let (lens, half_frame, _) = view.culling();
    // A point of view space is inside a bound if its dot product with (x, y, z, 1) is not negative.
    let side = |x: f64, y: f64, half: f64| {
        if lens.perspective { DVec4::new(x, y, -half, 0.0) } else { DVec4::new(x, y, 0.0, half) }
    };
    let bounds = [
        side(1.0, 0.0, half_frame.x),
        side(-1.0, 0.0, half_frame.x),
        side(0.0, 1.0, half_frame.y),
        side(0.0, -1.0, half_frame.y),
        DVec4::new(0.0, 0.0, -1.0, -lens.near),
        DVec4::new(0.0, 0.0, 1.0, lens.far),
    ];
    if placement.axes.x_axis.cross(placement.axes.y_axis) == DVec3::ZERO {
        return Vec::new();
    }
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let whole = corners.map(|corner| DVec2::from(corner) * f64::from(Terrain::REACH)).to_vec();
    bounds.into_iter().fold(whole, |outline, bound| {
        let seen = |point: DVec2| placement.point(DVec2::new(point.x, -point.y));
        clip_outline(&outline, |point| bound.dot(seen(point).extend(1.0)))
    })
}
