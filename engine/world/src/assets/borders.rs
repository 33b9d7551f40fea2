use gullin_frame::TexelRect;

/// The nine-slice borders of one image.
#[derive(Clone, Debug, Default)]
pub struct Borders {
    pub(super) by_sprite: Vec<(TexelRect, [f32; 4])>,
    pub(super) fallback: Option<[f32; 4]>,
    /// How many texels there are to each of the sheet's pixels. It is not 1 if the image has been
    /// resized.
    pub texels_per_pixel: [f32; 2],
}

impl Borders {
    /// The left, top, right and bottom border of a part of the image, in the sheet's pixels.
    pub fn of(&self, rect: TexelRect) -> Option<[f32; 4]> {
        self.by_sprite
            .iter()
            .find(|(own, _)| *own == rect)
            .map(|(_, border)| *border)
            .or(self.fallback)
    }
}
