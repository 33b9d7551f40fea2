use std::sync::Arc;

use glam::DVec2;

use super::prelude::*;
use super::sprite::DrawMode;
use crate::{Borders, Region};

/// An image on the screen. Its entity's X and Y are an offset from the anchor, and its scale is its size, in units
/// of half the frame's height.
#[component(key = "sindri.ui.image", shows = [Appearance::UiImage])]
pub struct UiImage {
    /// The image: `image.png`, `image.png#sprite` or `procedural:checkerboard`.
    #[field(required, asset = Texture)]
    texture: Arc<str>,
    /// The point of the frame that it is placed from.
    #[field(default = Anchor::Center, live)]
    pub anchor: Anchor,
    /// The colour that multiplies each texel, in linear light.
    #[field(default = [1.0; 4], color, live)]
    pub tint: [f32; 4],
    /// Its layer. A higher layer draws in front.
    #[field(layer, live)]
    pub layer: i32,
    /// How much of the image shows, as in a progress bar.
    #[field(live)]
    pub fill: Fill,
    /// Whether it is stretched whole, or in nine slices that keep its borders.
    #[field(default = DrawMode::Simple)]
    draw: DrawMode,
    /// When it is sliced, the length in overlay units of one pixel of a border.
    #[field(default = 2.0 / 720.0)]
    border_scale: f32,
    /// The image and rectangle that `texture` resolves to.
    #[field(derived)]
    region: Region,
    /// The borders of its image, if it is sliced.
    #[field(derived)]
    borders: Option<Arc<Borders>>,
}

/// A corner of the frame, the middle of a side, or its centre.
#[choices]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    Center,
    Top,
    Bottom,
    Left,
    Right,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

/// Crops an image, as a progress bar does.
#[fields]
#[derive(Copy, PartialEq)]
pub struct Fill {
    /// The share of the image that shows. It is clamped to 0..1.
    #[field(default = 1.0)]
    pub amount: f32,
    /// The edge of the image that stays as it empties.
    #[field(default = Edge::Left)]
    pub from: Edge,
}

/// A side of an image.
#[choices]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Edge {
    Left,
    Right,
    Bottom,
    Top,
}

impl UiImage {
    /// Its texture reference, as written.
    pub fn texture(&self) -> &str {
        &self.texture
    }

    /// The image and rectangle that its texture reference resolves to.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// If it is sliced, its borders and the length of one of their pixels.
    pub fn borders(&self) -> Option<(&Borders, f32)> {
        Some((self.borders.as_ref()?, self.border_scale))
    }
}

impl Anchor {
    /// −1, 0 or 1 on each axis, with +X right and +Y up.
    pub fn direction(self) -> DVec2 {
        match self {
            Self::Center => (0.0, 0.0),
            Self::Top => (0.0, 1.0),
            Self::Bottom => (0.0, -1.0),
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
            Self::TopLeft => (-1.0, 1.0),
            Self::TopRight => (1.0, 1.0),
            Self::BottomLeft => (-1.0, -1.0),
            Self::BottomRight => (1.0, -1.0),
        }
        .into()
    }
}

impl Checked for UiImage {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
        self.borders =
            binder.borders(&self.texture, self.draw == DrawMode::Sliced, self.border_scale);
    }
}
