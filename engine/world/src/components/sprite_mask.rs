use std::sync::Arc;

use super::prelude::*;
use crate::Region;

/// A picture whose alpha says where some sprites may draw. It is never drawn itself.
#[component(key = "sindri.sprite_mask", shows = [Appearance::Mask])]
pub struct SpriteMask {
    /// The image whose opaque parts are the inside of the mask.
    #[field(required, asset = Texture)]
    texture: Arc<str>,
    /// The name that sprites give as their `mask_name`.
    #[field(live)]
    pub name: Arc<str>,
    /// The image and rectangle that `texture` resolves to.
    #[field(derived)]
    region: Region,
}

impl SpriteMask {
    /// The image and rectangle that its texture reference resolves to.
    pub fn region(&self) -> &Region {
        &self.region
    }
}

impl Checked for SpriteMask {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
    }
}
