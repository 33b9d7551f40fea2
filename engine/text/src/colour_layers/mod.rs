//! Paints a glyph that a font's COLR table builds from coloured shapes, as most emoji fonts do.
//!
//! skrifa walks the table, and calls a painter. Colours are mixed as sRGB, as browsers mix them.

mod brush;

use cosmic_text::skrifa::color::{Brush, ColorPainter, CompositeMode, Transform};
use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::metrics::BoundingBox;
use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyphCollection};
use swash::zeno::{Command, Mask, Point};

use crate::Font;
use crate::layout::GlyphKey;
use crate::raster::{PIXELS_PER_EM, Raster};
use brush::{Colour, Palette};

/// The part of the plane that a glyph is painted on if its font states none, in ems from its origin.
const CANVAS: BoundingBox = BoundingBox { x_min: -0.25, y_min: -0.5, x_max: 1.75, y_max: 1.25 };

/// No glyph is painted farther than this many ems from its origin.
const FARTHEST: f32 = 2.0;

struct Painter<'a> {
    outlines: OutlineGlyphCollection<'a>,
    palette: Palette,
    size: [usize; 2],
    /// Each of these stacks is never empty. A transform leads from the font's units to pixels.
    transforms: Vec<Transform>,
    clips: Vec<Vec<u8>>,
    layers: Vec<Vec<Colour>>,
}

/// Paints a glyph, if it is one of those in its font's COLR table.
pub(crate) fn paint(font: &Font, (face, weight, glyph): GlyphKey) -> Option<Raster> {
    let (file, index) = {
        let mut system = font.system();
        (system.get_font(face, weight)?, system.db().face(face)?.index)
    };
    let face = FontRef::from_index(file.data(), index).ok()?;
    let glyph = face.color_glyphs().get(GlyphId::from(glyph))?;
    let units_per_em = f32::from(face.head().ok()?.units_per_em().max(1));
    let stated = glyph.bounding_box(LocationRef::default(), Size::unscaled());
    let bounds = stated.map_or(CANVAS, |bounds| bounds.scale(1.0 / units_per_em));
    let to_pixels = |ems: f32| ems.clamp(-FARTHEST, FARTHEST) * PIXELS_PER_EM;
    let [left, top] = [bounds.x_min, -bounds.y_max].map(|edge| to_pixels(edge).floor());
    let [right, bottom] = [bounds.x_max, -bounds.y_min].map(|edge| to_pixels(edge).ceil());
    let size = [right - left, bottom - top].map(|side| (side as usize).max(1));

    let scale = PIXELS_PER_EM / units_per_em;
    let mut painter = Painter {
        outlines: face.outline_glyphs(),
        palette: Palette::of(&face),
        size,
        transforms: vec![Transform {
            xx: scale,
            yx: 0.0,
            xy: 0.0,
            yy: -scale,
            dx: -left,
            dy: -top,
        }],
        clips: vec![vec![u8::MAX; size[0] * size[1]]],
        layers: vec![vec![[0.0; 4]; size[0] * size[1]]],
    };
    glyph.paint(LocationRef::default(), &mut painter).ok()?;
    Some(cropped(&painter.layers[0], size[0], [left as i32, top as i32]))
}

/// The part of a canvas that was painted on.
fn cropped(canvas: &[Colour], width: usize, corner: [i32; 2]) -> Raster {
    let (mut start, mut end) = ([usize::MAX; 2], [0; 2]);
    for (at, _) in canvas.iter().enumerate().filter(|(_, colour)| colour[3] > 0.0) {
        for (axis, place) in [at % width, at / width].into_iter().enumerate() {
            (start[axis], end[axis]) = (start[axis].min(place), end[axis].max(place + 1));
        }
    }
    let start = [0, 1].map(|axis| start[axis].min(end[axis]));
    let rows = canvas.chunks(width).take(end[1]).skip(start[1]);
    let to_bytes = |&[red, green, blue, alpha]: &Colour| {
        [red / alpha, green / alpha, blue / alpha, alpha].map(|level| (level * 255.0).round() as u8)
    };
    Raster {
        size: [0, 1].map(|axis| end[axis] - start[axis]),
        corner: [0, 1].map(|axis| corner[axis] + start[axis] as i32),
        pixels: rows.flat_map(|row| &row[start[0]..end[0]]).map(to_bytes).collect(),
        is_coloured: true,
    }
}

impl Painter<'_> {
    fn path(&self) -> Path {
        Path { transform: top(&self.transforms).to_owned(), commands: Vec::new() }
    }

    fn clip_to(&mut self, path: &Path) {
        let mut mask = vec![0; self.size[0] * self.size[1]];
        Mask::new(&path.commands[..])
            .size(self.size[0] as u32, self.size[1] as u32)
            .render_into(&mut mask, None);
        for (inner, &outer) in mask.iter_mut().zip(top(&self.clips)) {
            *inner = (u16::from(*inner) * u16::from(outer) / 255) as u8;
        }
        self.clips.push(mask);
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, transform: Transform) {
        self.transforms.push(*top(&self.transforms) * transform);
    }

    fn pop_transform(&mut self) {
        pop(&mut self.transforms);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let mut path = self.path();
        if let Some(outline) = self.outlines.get(glyph) {
            // A shape that cannot be read is left out.
            _ = outline.draw(Size::unscaled(), &mut path);
        }
        self.clip_to(&path);
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox) {
        let mut path = self.path();
        path.move_to(x_min, y_min);
        for (x, y) in [(x_max, y_min), (x_max, y_max), (x_min, y_max)] {
            path.line_to(x, y);
        }
        path.close();
        self.clip_to(&path);
    }

    fn pop_clip(&mut self) {
        pop(&mut self.clips);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let Transform { xx, yx, xy, yy, dx, dy } = *top(&self.transforms);
        let determinant = xx * yy - xy * yx;
        let Some(layer) = self.layers.last_mut().filter(|_| determinant != 0.0) else { return };
        for (at, &coverage) in
            top(&self.clips).iter().enumerate().filter(|(_, coverage)| **coverage > 0)
        {
            let (x, y) =
                ((at % self.size[0]) as f32 + 0.5 - dx, (at / self.size[0]) as f32 + 0.5 - dy);
            let point = [(yy * x - xy * y) / determinant, (xx * y - yx * x) / determinant];
            let colour = self
                .palette
                .colour_at(&brush, point)
                .map(|level| level * f32::from(coverage) / 255.0);
            layer[at] = brush::composite(CompositeMode::SrcOver, colour, layer[at]);
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.layers.push(vec![[0.0; 4]; self.size[0] * self.size[1]]);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let (Some(over), Some(under)) = (pop(&mut self.layers), self.layers.last_mut()) else {
            return;
        };
        for (under, over) in under.iter_mut().zip(over) {
            *under = brush::composite(mode, over, *under);
        }
    }
}

fn top<T>(stack: &[T]) -> &T {
    &stack[stack.len() - 1]
}

/// Removes the top of a stack, unless that would empty it.
fn pop<T>(stack: &mut Vec<T>) -> Option<T> {
    if stack.len() > 1 { stack.pop() } else { None }
}

/// An outline, in pixels.
struct Path {
    transform: Transform,
    commands: Vec<Command>,
}

impl Path {
    fn point(&self, x: f32, y: f32) -> Point {
        let Transform { xx, yx, xy, yy, dx, dy } = self.transform;
        // The rasteriser works in fixed point, which a point that is very far away would overflow.
        let near = |pixels: f32| pixels.clamp(-8192.0, 8192.0);
        Point::new(near(xx * x + xy * y + dx), near(yx * x + yy * y + dy))
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::MoveTo(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::LineTo(self.point(x, y)));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.commands.push(Command::QuadTo(self.point(control_x, control_y), self.point(x, y)));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.commands.push(Command::CurveTo(
            self.point(x0, y0),
            self.point(x1, y1),
            self.point(x, y),
        ));
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}
