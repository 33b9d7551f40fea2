//! Giving a model's reader a project's files, and the engine's image decoders.

use std::sync::Arc;

use gullin_frame::Texture;
use gullin_model::{EncodedImage, FileError, ModelFiles};

use super::budget::Tally;
use crate::assets::cache::hash_of;
use crate::{AssetId, AssetSource, ImageFile, Problem};

/// Each error that it gives is a [`Problem`].
pub(super) struct ProjectFiles<'a> {
    source: &'a (dyn AssetSource + 'static),
    tally: Tally<'a>,
}

impl<'a> ProjectFiles<'a> {
    pub(super) fn new(source: &'a (dyn AssetSource + 'static), tally: Tally<'a>) -> Self {
        Self { source, tally }
    }
}

impl ModelFiles for ProjectFiles<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let id = AssetId::parse(path)
            .map_err(|problem| problem.help("rename the file, and export the model again"))?;
        Ok(self.source.bytes(&id)?)
    }

    fn measure(&mut self, image: &EncodedImage<'_>) -> Result<[u32; 2], FileError> {
        Ok(ImageFile::open(image.name, image.bytes)?.size())
    }

    fn decode(&mut self, image: &EncodedImage<'_>) -> Result<Arc<Texture>, FileError> {
        // An image inside the model has no id, because its name has a `#`.
        let id = AssetId::new(image.name).ok();
        let name = id.as_ref().map_or(image.name, AssetId::as_str);
        let file = ImageFile::open(name, image.bytes)?;
        self.tally.add_image(name, image.is_data, file.size())?;
        let decode = || {
            let texture = Texture::from_texels(name, file.size()[0], file.texels()?);
            Ok::<_, Problem>(if image.is_data { texture.into_data() } else { texture })
        };
        let Some((id, cache)) = id.as_ref().zip(self.source.cache()) else {
            return Ok(Arc::new(decode()?));
        };
        // The models of a kit often name one file, and so share one texture.
        let shared = if image.is_data { &cache.normal_maps } else { &cache.textures };
        let size = |texture: &Texture| size_of_val(texture.texels());
        Ok(shared.get_or_make(id, hash_of([image.bytes]), size, decode)?)
    }
}
