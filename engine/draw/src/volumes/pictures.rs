//! The quad for each of a volume's pictures.

use std::sync::{Arc, LazyLock};

use glam::{DMat2, DVec2, Vec3Swizzles};
use gullin_frame::{Part, Quad, Source, TexelRect, Texture, TextureId};
use gullin_grid::{Exposed, Face, Role};

use super::columns::Columns;

/// The texels along each side of one pattern of shade.
const PATTERN: u32 = 16;

/// Every pattern of shade, in black whose alpha blends between the four corners. Each corner has
/// four degrees of crowding. The first two corners choose a pattern's column, and the others its row.
static SHADES: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    let texel = |x: u32, y: u32| {
        let (column, row) = (x / PATTERN, y / PATTERN);
        let [a, b, c, d] = [column % 4, column / 4, row % 4, row / 4].map(f64::from);
        let [across, down] = [x, y].map(|at| (f64::from(at % PATTERN) + 0.5) / f64::from(PATTERN));
        let (near, far) = (a + (b - a) * across, c + (d - c) * across);
        [0, 0, 0, ((near + (far - near) * down) / 3.0 * 255.0).round() as u8]
    };
    Arc::new(Texture::from_fn("corner darkening", 16 * PATTERN, 16 * PATTERN, texel))
});

/// Makes the quads of one frame's volumes.
#[derive(Default)]
pub(super) struct Pictures {
    /// The patterns of shade among the frame's textures, once something has needed them.
    shades: Option<TextureId>,
}

impl Pictures {
    /// Returns the quad that draws a picture, or `None` if it has none of its own.
    #[inline]
    pub(super) fn quad(
        &mut self,
        columns: &Columns<'_>,
        face: &Exposed,
        textures: &mut Vec<Arc<Texture>>,
    ) -> Option<Quad> {
        let (cell, level, place) = (face.block.cell, face.block.level, &columns.placement);
        let part = Part::Block { column: cell.column, row: cell.row, level };
        let source = Source { entity: columns.entity.to_bits(), part };
        let in_view = |[corner, across, down]: [DVec2; 3]| {
            [place.point(corner), place.vector(across), place.vector(down)]
        };
        let region = columns.component.region(&face.visual);
        let sides = match face.role {
            Role::InSpan => return None,
            Role::Surface | Role::Decoration => sides(columns, face),
            Role::Span(levels) => stretched(columns, face, levels),
            Role::Shade(corners) => {
                let texture = *self.shades.get_or_insert_with(|| {
                    textures.push(SHADES.clone());
                    TextureId(textures.len() as u32 - 1)
                });
                let outline =
                    columns.lattice.outline(face.block, face.top - f64::from(level), face.face);
                let quad = Quad::new(source, in_view(outline), texture, pattern_of(corners));
                return Some(Quad {
                    multiply: [1.0, 1.0, 1.0, columns.component.corner_darkening],
                    ..quad
                });
            }
        };
        Some(Quad::new(source, in_view(sides), region.texture, region.rect))
    }
}

/// A picture's top-left corner and its two sides, in the volume's own space.
#[inline]
fn sides(columns: &Columns<'_>, face: &Exposed) -> [DVec2; 3] {
    let ([low, high], size) = (columns.rectangle(face), face.visual.size);
    [DVec2::new(low.x, high.y), DVec2::new(size.x, 0.0), DVec2::new(0.0, -size.y)]
}

/// Like [`sides`], for a side that is stretched down over several levels. The side's top edge stays
/// where it is, so the slant of an isometric wall still meets the top of its block.
fn stretched(columns: &Columns<'_>, face: &Exposed, levels: u32) -> [DVec2; 3] {
    let (lattice, volume) = (columns.lattice, columns.volume());
    let [corner, across, down] = sides(columns, face);
    let along = if face.face == Face::East { DVec2::Y } else { DVec2::X };
    let edge = lattice.space.project(along) - lattice.space.project(DVec2::ZERO);
    let axes = DMat2::from_cols(edge, lattice.level_step);
    // A side that is seen edge-on has no height to stretch.
    let Some((inverse, content)) = axes.try_inverse().zip(volume.get(face.block)) else {
        return [corner, across, down];
    };
    let stretch = axes * DMat2::from_diagonal(DVec2::new(1.0, levels.into())) * inverse;
    // The two sides that can be seen share the block's south-east edge.
    let south_east = volume.palette().tile(content.tile).extent.max.xz() - 0.5;
    let fixed = lattice.point(face.block.cell.position() + south_east, face.top);
    [fixed + stretch * (corner - fixed), stretch * across, stretch * down]
}

fn pattern_of([a, b, c, d]: [u8; 4]) -> TexelRect {
    let side = PATTERN as f32;
    TexelRect {
        x: f32::from(a + 4 * b) * side,
        y: f32::from(c + 4 * d) * side,
        width: side,
        height: side,
    }
}
