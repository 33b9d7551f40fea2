//! The faces that a volume shows, worked out a chunk at a time and kept until that chunk changes.

use std::sync::Arc;

use glam::DVec2;

use super::chunk::{Chunk, SIDE};
use super::{Content, Look, Tile, Visual, Volume};
use crate::{Block, Cell, Face, Lattice};

/// One picture that a volume draws: a visible face of a block, or something over one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exposed {
    /// The block that it belongs to.
    pub block: Block,
    /// The face that the picture shows, or is drawn over.
    pub face: Face,
    /// What the picture is to that face.
    pub role: Role,
    /// The picture.
    pub visual: Visual,
    /// The height of the block's own top.
    pub top: f64,
    /// The picture's index in the volume's draw order. What is drawn over a face has the same index
    /// as that face, and comes after it.
    pub index: u32,
}

/// What one of a volume's pictures is to its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The face itself, or a transition over it.
    Surface,
    /// The side at the top of a vertical span of this many blocks, stretched down over them all.
    Span(u32),
    /// A side lower down in such a span. It is not drawn, but it can be picked.
    InSpan,
    /// The shade in the face's corners, with how crowded each is from 0 to 3. They are the corner of
    /// the face's [outline](Lattice::outline), the ends of its two edges, and the far corner.
    Shade([u8; 4]),
    /// Something that stands on the block.
    Decoration,
}

/// The faces of a chunk's blocks in one lane, which is a line of blocks with the same depth and
/// level. Those blocks stay consecutive in the draw order whatever happens in other chunks, so each
/// face's index is stored relative to the first block's.
#[derive(Debug)]
pub(super) struct Run {
    first: Block,
    faces: Vec<Exposed>,
}

impl Volume {
    /// Visits every face that reaches a rectangle of the plane, and perhaps some others. With no
    /// rectangle, it visits all faces. Returns how many blocks it skipped as too far away.
    pub fn visit_faces(
        &self,
        lattice: &Lattice,
        within: Option<[DVec2; 2]>,
        mut visit: impl FnMut(Exposed),
    ) -> usize {
        let mut passed_over = self.count();
        let mut visit_chunk = |key: Cell, chunk: &Chunk| {
            passed_over -= chunk.count();
            for run in chunk.faces.get_or_init(|| self.runs_of(key, chunk)).iter() {
                let first = self.painter_index(run.first).unwrap_or_default();
                for face in &run.faces {
                    visit(Exposed { index: first.saturating_add(face.index), ..*face });
                }
            }
        };
        match within {
            Some(rectangle) => self.visit_chunks_reaching(lattice, rectangle, visit_chunk),
            None => self.chunks.iter().for_each(|(&key, chunk)| visit_chunk(key, chunk)),
        }
        passed_over
    }

    /// Returns the first of the six indices in the draw order that belong to a filled block.
    pub fn painter_index(&self, block: Block) -> Option<u32> {
        self.painter.position(block).map(|position| u32::try_from(6 * position).unwrap_or(u32::MAX))
    }

    /// Returns the frontmost face at a point of the plane. It tests the blocks' shapes and not
    /// their art, and treats each block as being as wide as its cell.
    pub fn pick(&self, lattice: &Lattice, point: DVec2) -> Option<Exposed> {
        let mut front: Option<Exposed> = None;
        self.visit_faces(lattice, Some([point; 2]), |face| {
            let share = face.top - f64::from(face.block.level);
            if !matches!(face.role, Role::Shade(_))
                && front.is_none_or(|nearest| face.index > nearest.index)
                && lattice.is_on_face(point, face.block, share, face.face)
            {
                front = Some(face);
            }
        });
        front
    }

    fn visit_chunks_reaching(
        &self,
        lattice: &Lattice,
        [low, high]: [DVec2; 2],
        mut visit: impl FnMut(Cell, &Chunk),
    ) {
        let shape = lattice.space.cell_size() / 2.0 + lattice.level_step.abs();
        let mut reach = self.palette.reach().max(shape);
        if self.palette.has_stretching() {
            // Art that overflows its face is stretched too, by as much as the volume is tall.
            let [lowest, highest] = self.painter.levels().map(f64::from);
            reach *= 4.0 * (highest - lowest) + 1.0;
        }
        // The area in which a column's base must lie for a block between these levels to be
        // visible.
        let feet = |levels: [i32; 2]| {
            let [a, b] = levels.map(|level| lattice.level_step * f64::from(level));
            [low - reach - a.max(b), high + reach - a.min(b)]
        };
        let [first, last] = (lattice.space.cells_under(feet(self.painter.levels())))
            .map(|corner| Chunk::holding(Cell::new(corner.x as i32, corner.y as i32)));

        let mut next = first;
        while let Some((&key, chunk)) = self.chunks.range(next..).next()
            && key.row <= last.row
        {
            next = if key.column < first.column {
                Cell::new(first.column, key.row)
            } else if key.column > last.column {
                Cell::new(first.column, key.row + 1)
            } else {
                let corner = key.position() * f64::from(SIDE);
                let cells = [corner, corner + f64::from(SIDE - 1)];
                let [own_low, own_high] = lattice.space.points_under(cells);
                let [low, high] = feet(chunk.levels());
                if own_low.cmple(high).all() && own_high.cmpge(low).all() {
                    visit(key, chunk);
                }
                key.offset(Cell::new(1, 0))
            };
        }
    }

    fn runs_of(&self, key: Cell, chunk: &Chunk) -> Arc<[Run]> {
        let mut blocks: Vec<_> = (chunk.columns(key))
            .flat_map(|(cell, column)| {
                column.iter().map(move |(at, content)| (Block::new(cell, *at), content))
            })
            .collect();
        blocks.sort_unstable_by_key(|(block, _)| self.painter.key(*block));
        let lanes =
            blocks.chunk_by(|(a, _), (b, _)| self.painter.key(*a).0 == self.painter.key(*b).0);
        let runs = lanes.map(|lane| {
            let mut faces = Vec::new();
            for (index, &(block, content)) in (0..).step_by(6).zip(lane) {
                self.expose(block, content, index, &mut faces);
            }
            Run { first: lane[0].0, faces }
        });
        runs.filter(|run| !run.faces.is_empty()).collect()
    }

    fn look_of(&self, block: Block, content: &Content) -> &Look {
        let pinned = content.look.as_ref().and_then(|look| self.palette.pinned(content.tile, look));
        pinned.unwrap_or_else(|| self.palette.hashed(content.tile, block, self.seed))
    }

    fn is_hidden(&self, block: Block, tile: &Tile, face: Face) -> bool {
        let beyond = self.tile_at(block.beyond(face)).filter(|neighbour| neighbour.occludes);
        beyond.is_some_and(|neighbour| tile.extent.is_covered(face, &neighbour.extent))
    }

    /// Works out a side's part in a vertical span, which is a run of one tile up a column, with
    /// that side showing and set to stretch.
    fn role_in_span(&self, block: Block, content: &Content, face: Face) -> Role {
        let tile = self.palette.tile(content.tile);
        let is_in_span = |level: i32| {
            let other = Block::new(block.cell, level);
            let same = self.get(other).filter(|found| found.tile == content.tile);
            let visual = same.and_then(|found| self.look_of(other, found).faces[face as usize]);
            visual.is_some_and(|visual| visual.stretches) && !self.is_hidden(other, tile, face)
        };
        if !tile.extent.fills_height() {
            Role::Surface
        } else if block.level.checked_add(1).is_some_and(is_in_span) {
            Role::InSpan
        } else {
            Role::Span(
                (i32::MIN..=block.level).rev().take_while(|&level| is_in_span(level)).count()
                    as u32,
            )
        }
    }

    fn expose(&self, block: Block, content: &Content, index: u32, faces: &mut Vec<Exposed>) {
        let (tile, look) = (self.palette.tile(content.tile), self.look_of(block, content));
        let top = f64::from(block.level) + tile.extent.max.y;
        for &face in self.painter.projection.visible_faces() {
            let Some(visual) = look.faces[face as usize] else { continue };
            if self.is_hidden(block, tile, face) {
                continue;
            }
            let index = index + look.faces[..face as usize].iter().flatten().count() as u32;
            let role = if visual.stretches {
                self.role_in_span(block, content, face)
            } else {
                Role::Surface
            };
            let own = Exposed { block, face, role, visual, top, index };
            let exposed = |visual| Exposed { visual, ..own };
            faces.push(own);
            for transition in tile.transitions.iter().filter(|_| face == Face::Top) {
                let meets = Cell::AROUND.map(|by| {
                    let neighbour = self.tile_at(Block::new(block.cell.offset(by), block.level));
                    neighbour.is_some_and(|tile| tile.group == transition.to)
                });
                // A border along a side already covers the corners at its ends, so those are not
                // drawn.
                let shows = |&at: &usize| {
                    meets[at] && (at % 2 == 0 || !(meets[at - 1] || meets[(at + 1) % 8]))
                };
                faces.extend(
                    (0..8).filter(shows).filter_map(|at| transition.borders[at]).map(exposed),
                );
            }
            if self.darkens_corners {
                faces.extend(self.shade_over(own, tile));
            }
        }
        if let Some(visual) = look.decoration.filter(|_| !self.is_hidden(block, tile, Face::Top)) {
            let (face, role) = (Face::Top, Role::Decoration);
            faces.push(Exposed { block, face, role, visual, top, index: index + 5 });
        }
    }

    /// The shade for each block that a face's picture covers.
    fn shade_over(&self, own: Exposed, tile: &Tile) -> impl Iterator<Item = Exposed> {
        let levels = match own.role {
            Role::Span(levels) => levels as i32,
            Role::InSpan => 0,
            _ => 1,
        };
        (0..levels).filter_map(move |down| {
            let block = Block::new(own.block.cell, own.block.level - down);
            let corners = self.crowding(block, tile, own.face);
            let (role, top) = (Role::Shade(corners), own.top - f64::from(down));
            (corners != [0; 4]).then_some(Exposed { block, role, top, ..own })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::{Bounds, Extent, Look, Palette, Projection, Tile};

    #[test]
    fn an_edit_forgets_the_faces_of_only_the_chunks_that_it_touches() {
        let tile = Tile {
            extent: Extent::slab(1.0),
            occludes: true,
            supports: true,
            walkable: true,
            looks: vec![Look::default()],
            tags: Vec::new(),
            group: String::new(),
            transitions: Vec::new(),
        };
        let palette = Arc::new(Palette::new(BTreeMap::from([("rock".to_owned(), tile)])));
        let (rock, bounds) = (palette.id("rock").map(Content::from), Bounds::new(64, 64).unwrap());
        let mut volume = Volume::new(bounds, Projection::Isometric, palette, 0);
        for cell in bounds.cells() {
            volume.set(Block::new(cell, 0), rock.clone()).unwrap();
        }
        let mut stale_after = |block: [i32; 3]| {
            volume.visit_faces(&Lattice::default(), None, |_| {});
            volume.set(block.into(), rock.clone()).unwrap();
            let stale = volume.chunks.iter().filter(|(_, chunk)| chunk.faces.get().is_none());
            stale.map(|(&key, _)| key.into()).collect::<Vec<[i32; 2]>>()
        };
        assert_eq!(stale_after([20, 20, 1]), [[1, 1]]);
        assert_eq!(stale_after([31, 20, 1]), [[1, 1], [2, 1]]);
        assert_eq!(stale_after([16, 16, 1]), [[0, 0], [1, 0], [0, 1], [1, 1]]);
        assert_eq!(stale_after([16, 16, 1]), [[0; 2]; 0]);
    }
}
