use glam::DVec2;

use crate::hash::fnv1a;
use crate::{Bounds, Cell};

/// The distance, in cells, between samples of the noise that frays a border. Independent noise for
/// each cell would scatter single cells, which looks like dirt and not like a border.
const GRAIN: f64 = 3.0;

/// A shape to paint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Brush {
    /// The cells between two opposite corners, both included.
    Rectangle(Cell, Cell),
    /// The cells whose centres are within a radius of a position.
    Disc(DVec2, f64),
}

impl Brush {
    /// Returns the cells that the brush covers. Noise pushes its border in or out by up to `fray`
    /// cells.
    pub fn cells(self, bounds: Bounds, fray: f64, seed: u64) -> impl Iterator<Item = Cell> {
        let (centre, half) = match self {
            Self::Rectangle(first, last) => {
                let (first, last) = (first.position(), last.position());
                ((first + last) / 2.0, (last - first).abs() / 2.0 + 0.5)
            }
            Self::Disc(centre, radius) => (centre, DVec2::splat(radius)),
        };
        let outside_by = move |position: DVec2| match self {
            Self::Rectangle(..) => ((position - centre).abs() - half).max_element(),
            Self::Disc(_, radius) => position.distance(centre) - radius,
        };
        let [first, last] = [(centre - half - fray).floor(), (centre + half + fray).ceil()]
            .map(|corner| Cell::new(corner.x as i32, corner.y as i32));
        bounds
            .cells_between(first, last)
            .filter(move |cell| outside_by(cell.position()) <= fray * field(cell.position(), seed))
    }
}

/// Smooth noise from −1 to 1.
fn field(position: DVec2, seed: u64) -> f64 {
    let (corner, share) = ((position / GRAIN).floor(), (position / GRAIN).fract_gl());
    let sample = |across: f64, down: f64| {
        let at = [(corner.x + across) as i64, (corner.y + down) as i64, seed.cast_signed()];
        // With FNV alone, neighbouring samples have similar top bits, so the hash is mixed once
        // more.
        let hash = fnv1a(at, "");
        let mixed = (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed >> 40) as f64 / f64::from(1 << 23) - 1.0
    };
    let ease = share * share * (3.0 - 2.0 * share);
    let row = |down| sample(0.0, down) * (1.0 - ease.x) + sample(1.0, down) * ease.x;
    row(0.0) * (1.0 - ease.y) + row(1.0) * ease.y
}
