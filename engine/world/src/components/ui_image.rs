use std::sync::Arc;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::sprite::DrawMode;
use crate::{Borders, Region};

/// `sindri.ui.image`: an image on the screen. Its entity's X and Y are an offset from the anchor,
/// and its scale is its size, in units of half the frame's height.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct UiImage {
    texture: Arc<str>,
    /// The point of the frame that it is placed from.
    pub anchor: Anchor,
    /// Multiplies each texel, in linear light.
    pub tint: [f32; 4],
    /// A higher layer draws in front.
    pub layer: i32,
    /// How much of it shows.
    pub fill: Fill,
    draw: DrawMode,
    border_scale: f32,
    #[serde(skip)]
    region: Region,
    #[serde(skip)]
    borders: Option<Arc<Borders>>,
}

/// A corner of the frame, the middle of a side, or its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fill {
    /// The share that shows, clamped to 0..1.
    pub amount: f32,
    /// The edge that stays.
    pub from: Edge,
}

/// A side of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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

    /// What that reference comes to.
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

impl Default for UiImage {
    fn default() -> Self {
        Self {
            texture: Arc::default(),
            anchor: Anchor::Center,
            tint: [1.0; 4],
            layer: 0,
            fill: Fill::default(),
            draw: DrawMode::Simple,
            border_scale: 2.0 / 720.0,
            region: Region::default(),
            borders: None,
        }
    }
}

impl Default for Fill {
    fn default() -> Self {
        Self { amount: 1.0, from: Edge::Left }
    }
}

impl Declared for UiImage {
    const KEY: &str = "sindri.ui.image";
    const REQUIRED: &[&str] = &["texture"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
        self.borders =
            binder.borders(&self.texture, self.draw == DrawMode::Sliced, self.border_scale);
    }
}
