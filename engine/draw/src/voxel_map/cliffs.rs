//! `map_cliffs`: the side of a steep drop to the south.

use glam::{DVec2, IVec2};

use super::painter::{Painter, Piece};
use super::squares::Squares;
use crate::DrawError;

const LEAST_DROP: f64 = 2.0;
/// A cliff's side is this much as bright as its top.
const SHADE: f32 = 0.6;

/// Draws each cliff over the top of the square that is south of it.
pub(super) fn draw(squares: &Squares, painter: &mut Painter<'_>) -> Result<(), DrawError> {
    for (at, lower) in squares.iter() {
        let Some(higher) = squares.get(at - IVec2::Y) else { continue };
        let drop = higher.height - lower.height;
        if let Some(side) = higher.south.filter(|_| drop >= LEAST_DROP) {
            let size = DVec2::new(1.0, (0.3 * (drop - 1.0)).min(0.8));
            painter.block(
                (at, lower),
                Piece { size, ..Piece::WHOLE },
                side,
                SHADE * higher.tint,
            )?;
        }
    }
    Ok(())
}
