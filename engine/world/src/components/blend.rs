use gullin_frame::Blend;

use super::prelude::*;

/// How the entity's images and flecks are blended with what is under them.
#[component(key = "gullin.blend", shows = [Appearance::Sprite, Appearance::Tilemap, Appearance::UiImage])]
#[non_exhaustive]
pub struct BlendMode {
    /// The blend mode.
    #[field(required)]
    pub mode: Blend,
}

impl Checked for BlendMode {}
