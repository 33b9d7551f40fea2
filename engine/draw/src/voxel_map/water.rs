//! `map_water`: colour by depth, ripples, glints, foam and wet banks.
//!
//! All of it is plain quads from one texture, chosen on the CPU, so every GPU draws it alike.

use glam::{DVec2, IVec2, Vec3};
use gullin_frame::{TexelRect, TextureId};
use gullin_voxel::mix_bits;
use gullin_world::components::MapWater;

use super::painter::{Paint, Painter, Piece};
use super::seams::{SIDES, STRIPS, intrusions, strip_piece};
use super::squares::{Square, Squares};
use super::water_art::{self, GLINT_FRAMES, GLINT_SIDE, RIPPLE_FRAMES, RIPPLE_KINDS};
use crate::DrawError;

/// The corners of a square, in the order that a gradient takes them. Each is named by the square
/// to its south-east.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

/// How many frames of a ripple, and of a glint, pass in a second.
const RIPPLE_RATE: f64 = 6.0;
const GLINT_RATE: f64 = 12.0;
/// A square starts a ripple, and a glint, once in this many of their frames.
const RIPPLE_PERIOD: u64 = 24;
const GLINT_PERIOD: u64 = 160;

pub(super) struct Water<'a> {
    pub(super) settings: &'a MapWater,
    /// The game's seconds, times `speed`.
    pub(super) time: f64,
    texture: TextureId,
}

impl<'a> Water<'a> {
    /// Adds the water's texture to the frame.
    pub(super) fn new(settings: &'a MapWater, painter: &mut Painter<'_>) -> Self {
        let list = &mut painter.queue.list;
        let texture = TextureId(list.textures.len() as u32);
        list.textures.push(water_art::TEXTURE.clone());
        Self { settings, time: list.seconds * f64::from(settings.speed), texture }
    }

    /// The share of its light that a bank loses at the water's edge.
    pub(super) fn wetness(&self) -> f32 {
        0.5 * self.settings.wet
    }

    /// Draws each square of water, with its ripple and its glint.
    pub(super) fn draw_surface(
        &self,
        squares: &Squares,
        painter: &mut Painter<'_>,
    ) -> Result<(), DrawError> {
        let MapWater { waves, glints, .. } = *self.settings;
        for square @ (at, _) in squares.iter().filter(|(_, square)| square.is_water()) {
            painter.paint(square, Piece::WHOLE, self.colour(squares, at))?;
            let (frame, chance) = self.cycle(at, RIPPLE_RATE, RIPPLE_PERIOD);
            if waves > 0.0 && frame < RIPPLE_FRAMES {
                let rect = water_art::ripple(chance % RIPPLE_KINDS, frame);
                painter.paint(square, Piece::WHOLE, self.white(rect, 0.4 * waves))?;
            }
            let (frame, chance) = self.cycle(at, GLINT_RATE, GLINT_PERIOD);
            if glints > 0.0 && frame < GLINT_FRAMES {
                let places = 16 - GLINT_SIDE;
                let corner =
                    DVec2::new((chance % places).into(), (chance / places % places).into());
                let size = DVec2::splat(GLINT_SIDE.into());
                let piece = Piece { corner: corner / 16.0, size: size / 16.0 };
                painter.paint(square, piece, self.white(water_art::glint(frame), 1.6 * glints))?;
            }
        }
        Ok(())
    }

    /// Draws the foam on the water's side of each shore, and darkens the bank on the other.
    pub(super) fn draw_shores(
        &self,
        squares: &Squares,
        painter: &mut Painter<'_>,
    ) -> Result<(), DrawError> {
        for square @ (at, own) in squares.iter() {
            if own.is_water() && self.settings.foam > 0.0 {
                for side in SIDES {
                    if let Some(bank) = squares.get(at + side).filter(|other| !other.is_water()) {
                        self.draw_foam(square, side, bank, painter)?;
                    }
                }
            } else if !own.is_water() && self.settings.wet > 0.0 {
                let is_wet = |corner| around(squares, at + corner).any(Square::is_water);
                let corners = CORNERS.map(|corner| f32::from(is_wet(corner)));
                if corners != [0.0; 4] {
                    let white = self.white(water_art::gradient(corners), 1.0);
                    let dark = Paint { multiply: [0.0, 0.0, 0.0, self.wetness()], ..white };
                    painter.paint(square, Piece::WHOLE, dark)?;
                }
            }
        }
        Ok(())
    }

    /// The foam follows the bank's soft edge. It has a rim that laps, and a fainter line beyond.
    fn draw_foam(
        &self,
        square: (IVec2, &Square),
        side: IVec2,
        bank: &Square,
        painter: &mut Painter<'_>,
    ) -> Result<(), DrawError> {
        let edges = if painter.voxels.soft_edges {
            intrusions(painter.voxels.variant_seed, square, side, bank)
        } else {
            [0; STRIPS]
        };
        for (strip, edge) in edges.into_iter().enumerate() {
            let along = f64::from(square.0.element_sum()) + strip as f64 / STRIPS as f64;
            let swell = wave(0.35 * self.time + 0.3 * along);
            let rim = edge + (2.5 + swell) as i32;
            let line = rim + (3.0 + 1.5 * swell) as i32;
            for (span, strength) in [([edge, rim], 1.0), ([line, line + 1], 0.25 - 0.2 * swell)] {
                let paint = self.white(water_art::plain(), strength * self.settings.foam);
                painter.paint(square, strip_piece(side, strip, span), paint)?;
            }
        }
        Ok(())
    }

    /// Blends from `shallow` to `deep` between the depths at a square's four corners.
    fn colour(&self, squares: &Squares, at: IVec2) -> Paint {
        let depths = CORNERS.map(|corner| self.depth_at(squares, at + corner));
        let least = depths.into_iter().fold(1.0, f32::min);
        let spread = depths.into_iter().fold(0.0, f32::max) - least;
        let shares = depths.map(|depth| if spread > 0.0 { (depth - least) / spread } else { 0.0 });
        let [shallow, deep] = [self.settings.shallow, self.settings.deep].map(Vec3::from);
        Paint {
            texture: self.texture,
            rect: water_art::gradient(shares),
            multiply: ((deep - shallow) * spread).extend(0.0).into(),
            offset: shallow.lerp(deep, least).extend(1.0).into(),
        }
    }

    /// How deep a corner looks, from 0 to 1. Land has no depth, so the water pales toward it, and a
    /// slow swell passes over it all.
    fn depth_at(&self, squares: &Squares, corner: IVec2) -> f32 {
        let depths = around(squares, corner).filter_map(|square| square.water_depth);
        let mean = depths.map(|depth| (depth / self.settings.depth).min(1.0)).sum::<f32>() / 4.0;
        let phase = corner.as_dvec2().dot(DVec2::new(0.07, 0.13)) - 0.2 * self.time;
        (mean + 0.05 * self.settings.waves * (wave(phase) - 1.0)).clamp(0.0, 1.0)
    }

    /// For something that a square repeats, each at its own moment: which frame of its period it is
    /// at, and a random number that lasts for that period.
    fn cycle(&self, at: IVec2, frames_a_second: f64, period: u64) -> (u32, u32) {
        let [column, row] = at.to_array().map(|index| u64::from(index.cast_unsigned()));
        let own = mix_bits((column << 32 | row) ^ mix_bits(period));
        let frames = ((self.time * frames_a_second) as u64).wrapping_add(own % period);
        ((frames % period) as u32, (mix_bits(own ^ (frames / period)) >> 32) as u32)
    }

    fn white(&self, rect: TexelRect, alpha: f32) -> Paint {
        let multiply = [1.0, 1.0, 1.0, alpha.min(1.0)];
        Paint { texture: self.texture, rect, multiply, offset: [0.0; 4] }
    }
}

/// Like the sine of a number of turns, but made of parabolas, which is much faster.
pub(super) fn wave(turns: f64) -> f32 {
    let centred = (1.0 - 2.0 * (turns - turns.floor())) as f32;
    4.0 * centred * (1.0 - centred.abs())
}

/// The squares that meet at a corner, leaving out holes.
fn around(squares: &Squares, corner: IVec2) -> impl Iterator<Item = &Square> {
    CORNERS.into_iter().filter_map(move |offset| squares.get(corner - offset))
}
