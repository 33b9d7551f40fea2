//! How crowded the corners of a face are by the blocks around them.

use super::{Tile, Volume};
use crate::{Block, Cell, Face};

impl Volume {
    /// Returns how crowded each corner of a face is, from 0 to 3. The corners are those of the
    /// face's [outline](crate::Lattice::outline): its own corner, the end of its first edge, the end
    /// of its second, and the far corner.
    ///
    /// A corner looks at the three blocks that touch it in the layer in front of the face: two
    /// beside the face and one diagonal to it. Each that is a full, opaque cube adds one, and the
    /// two beside it together shut the corner in.
    pub(super) fn crowding(&self, block: Block, tile: &Tile, face: Face) -> [u8; 4] {
        if !tile.occludes || !tile.extent.fills_footprint() {
            return [0; 4];
        }
        let is_tall = tile.extent.fills_height();
        // The top of a slab lies between the cubes of its own level.
        let front = if face == Face::Top && !is_tall { block } else { block.beyond(face) };
        let is_cube = |first: i32, second: i32| {
            let (by, up) = match face {
                Face::Top | Face::Bottom => (Cell::new(first, second), 0),
                Face::North | Face::South => (Cell::new(first, 0), second),
                Face::West | Face::East => (Cell::new(0, first), second),
            };
            // The level above is out of a slab's reach.
            let up = if is_tall { up } else { up.min(0) };
            let found =
                self.tile_at(Block::new(front.cell.offset(by), front.level.saturating_add(up)));
            found.is_some_and(|tile| {
                tile.occludes && tile.extent.fills_footprint() && tile.extent.fills_height()
            })
        };
        [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(first, second)| {
            match [is_cube(first, 0), is_cube(0, second), is_cube(first, second)] {
                [true, true, _] => 3,
                cubes => cubes.into_iter().map(u8::from).sum(),
            }
        })
    }
}
