//! Whether a quad or a mesh would change any pixel.

use crate::{AlphaMode, Blend, DrawList, MeshInstance, Quad, Surface};

impl DrawList {
    /// Whether a quad of this list has any area, and any part that is not wholly transparent. Masks
    /// and shaders are not run, so a quad with a shader is judged by the shader's input colour.
    pub fn leaves_a_mark(&self, quad: &Quad) -> bool {
        let finish = self.finishes[quad.finish.0 as usize];
        if quad.across.cross(quad.down).length_squared() == 0.0 {
            return false;
        }
        match finish.surface {
            Surface::Glyph => quad.multiply[3] > 0.0,
            Surface::Shape => {
                let has_stroke = self.shapes[quad.detail as usize].stroke_width > 0.0;
                quad.multiply[3] > 0.0 || has_stroke && quad.offset[3] > 0.0
            }
            Surface::Image if finish.blend == Blend::Opaque => true,
            Surface::Image => {
                // Premultiplied colour is added even where its alpha is zero.
                let channels = if finish.blend == Blend::Premultiplied { 0..4 } else { 3..4 };
                self.texels_of(quad).any(|texel| {
                    channels.clone().any(|channel| {
                        let value = f32::from(texel[channel]) / 255.0;
                        let value = value * quad.multiply[channel] + quad.offset[channel];
                        if finish.blend == Blend::Solid { value >= 0.5 } else { value > 0.0 }
                    })
                })
            }
        }
    }

    /// Whether a mesh of this list has a triangle in sight, and is not wholly transparent. Only the
    /// alpha of its material is read, and not those of its texture.
    pub fn shows_mesh(&self, instance: &MeshInstance) -> bool {
        let alpha = instance.material.base_colour[3];
        let is_clear = match instance.material.alpha {
            AlphaMode::Opaque => false,
            AlphaMode::Mask(cutoff) => alpha < cutoff,
            AlphaMode::Blend => alpha <= 0.0,
        };
        !is_clear && self.triangles_in_sight(instance).next().is_some()
    }

    fn texels_of(&self, quad: &Quad) -> impl Iterator<Item = &[u8; 4]> {
        let (texture, rect) = (&self.textures[quad.texture.0 as usize], quad.rect);
        // A flipped sprite has a negative width or height.
        let span = |start: f32, length: f32, limit: u32| {
            let [first, last] =
                [start.min(start + length).floor(), start.max(start + length).ceil()];
            let first = (first as u32).min(limit - 1);
            first as usize..(last as u32).clamp(first + 1, limit) as usize
        };
        let columns = span(rect.x, rect.width, texture.width());
        span(rect.y, rect.height, texture.height()).flat_map(move |row| {
            &texture.texels()[row * texture.width() as usize..][columns.clone()]
        })
    }
}
