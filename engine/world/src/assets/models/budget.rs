//! Counting models against a world's budget of memory for textures.

use std::collections::BTreeSet;

use gullin_model::Model;

use crate::assets::textures::Textures;
use crate::{AssetId, Limits, Problem};

/// The images that a world's models have been charged for, so that one which they share counts once.
#[derive(Clone, Default)]
pub(in crate::assets) struct ModelBudget {
    /// The name of each image, and whether it is data.
    charged: BTreeSet<(String, bool)>,
}

/// What one model would add to the memory in use.
pub(super) struct Tally<'a> {
    model: &'a AssetId,
    budget: &'a ModelBudget,
    textures: &'a Textures,
    bytes: u64,
}

impl ModelBudget {
    pub(super) fn tally<'a>(&'a self, model: &'a AssetId, textures: &'a Textures) -> Tally<'a> {
        Tally { model, budget: self, textures, bytes: 0 }
    }

    /// Takes a model's memory from the budget, if it has room. A model that comes from the cache is
    /// counted like one that has just been read.
    pub(super) fn admit(
        &mut self,
        id: &AssetId,
        model: &Model,
        textures: &mut Textures,
    ) -> Result<(), Problem> {
        let mut tally = self.tally(id, textures);
        for texture in model.textures() {
            tally.add_image(
                texture.name(),
                texture.is_data(),
                [texture.width(), texture.height()],
            )?;
        }
        tally.add(model.memory() as u64)?;
        let bytes = tally.bytes;
        textures.reserve(bytes);
        let images = model.textures().iter();
        self.charged.extend(images.map(|image| (image.name().to_owned(), image.is_data())));
        Ok(())
    }
}

impl Tally<'_> {
    /// Counts an image, unless another model has paid for it.
    pub(super) fn add_image(
        &mut self,
        name: &str,
        is_data: bool,
        [width, height]: [u32; 2],
    ) -> Result<(), Problem> {
        if self.budget.charged.contains(&(name.to_owned(), is_data)) {
            return Ok(());
        }
        self.add(u64::from(width) * u64::from(height) * 4)
    }

    fn add(&mut self, bytes: u64) -> Result<(), Problem> {
        self.bytes += bytes;
        if self.textures.has_room_for(self.bytes) {
            return Ok(());
        }
        let (model, limit) = (self.model, self.textures.limit());
        Err(Problem::invalid(format!(
            "the model `{model}` would take the game past its limit of {limit} MiB of textures and models"
        ))
        .with_code(Limits::EXCEEDED)
        .help(Limits::how_to_raise("textures", 2 * u64::from(limit.max(1)))))
    }
}
