//! The squares themselves.

use super::painter::{Painter, Piece};
use super::squares::Squares;
use crate::DrawError;

/// Draws every square that `map_water` does not. They are grouped by texture, so that a map whose
/// blocks have an image each still takes only one draw call for each image.
pub(super) fn draw(squares: &Squares, painter: &mut Painter<'_>) -> Result<(), DrawError> {
    let mut next_texture = Some(Default::default());
    while let Some(texture) = next_texture.take() {
        for (at, square) in squares.iter() {
            let Some(top) = square.top.filter(|_| !square.is_water()) else { continue };
            let own = painter.picture(top).texture;
            if own == texture {
                painter.block((at, square), Piece::WHOLE, top, square.tint)?;
            } else if own > texture && next_texture.is_none_or(|next| own < next) {
                next_texture = Some(own);
            }
        }
    }
    Ok(())
}
