//! Fetching images, and having the caller decode them.

use std::borrow::Cow;
use std::sync::Arc;

use gltf::json::{Image, Index};
use gullin_frame::Texture;

use super::checks::item;
use super::uri::Uri;
use super::{Reader, Result};
use crate::{Cause, Damage, EncodedImage, Limit, ModelError};

impl Reader<'_> {
    /// The image that a texture at `user` refers to. It is decoded once as colours and once as
    /// data at most.
    pub(super) fn image(
        &mut self,
        index: Index<Image>,
        is_data: bool,
        user: &str,
    ) -> Result<Arc<Texture>> {
        let image = item(&self.root.images, index, user)?;
        let place = &format!("images[{index}]");
        let uri = image.uri.as_ref().map(|uri| Uri::parse(uri, self.path, place)).transpose()?;
        let name = match &uri {
            Some(Uri::File(path)) => path.clone(),
            _ => format!("{}#{place}", self.path),
        };
        let key = (name, is_data);
        if let Some(texture) = self.textures.get(&key) {
            return Ok(texture.clone());
        }
        let bytes = match (uri, image.buffer_view) {
            (Some(uri), _) => Cow::Owned(uri.fetch(self.files, &mut self.totals, place)?),
            (None, Some(view)) => Cow::Borrowed(self.buffers.view(view, place)?.bytes),
            (None, None) => return Err(ModelError::new(place, Damage::NoData)),
        };
        let texture = self.decode(&EncodedImage { name: &key.0, bytes: &bytes, is_data }, place)?;
        self.textures.insert(key, texture.clone());
        Ok(texture)
    }

    fn decode(&mut self, image: &EncodedImage<'_>, place: &str) -> Result<Arc<Texture>> {
        let failed = |error| ModelError::new(place, Cause::File { name: image.name.into(), error });
        let [width, height] = self.files.measure(image).map_err(failed)?.map(u64::from);
        Limit::ImageSide.check(width.max(height), place)?;
        self.totals.add(Limit::Pixels, width * height, place)?;
        let texture = self.files.decode(image).map_err(failed)?;
        if image.is_data && !texture.is_data() {
            return Ok(Arc::new(Arc::unwrap_or_clone(texture).into_data()));
        }
        Ok(texture)
    }
}
