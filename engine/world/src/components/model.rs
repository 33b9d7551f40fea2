use std::sync::Arc;

use super::prelude::*;

/// A glTF model, drawn at the entity's transform in the file's own axes and units.
#[component(key = "sindri.model", shows = [Appearance::Mesh])]
pub struct Model {
    /// The `.glb` or `.gltf` file.
    #[field(required, asset = Model)]
    asset: Arc<str>,
    /// Its layer. A lower layer draws first, and so wins where two meshes coincide.
    #[field(layer, live)]
    pub layer: i32,
    /// The colour of a flat silhouette that shows where something hides the model, or null for none.
    #[field(color, min = 0, max = 1, live)]
    pub occluded_color: Option<[f32; 4]>,
    /// What `asset` holds.
    #[field(derived)]
    loaded: Option<Arc<gullin_model::Model>>,
}

impl Model {
    /// The id of its file.
    pub fn asset(&self) -> &str {
        &self.asset
    }

    /// What its file holds, or `None` if that could not be read.
    pub fn model(&self) -> Option<&Arc<gullin_model::Model>> {
        self.loaded.as_ref()
    }
}

impl Checked for Model {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.loaded =
            binder.asset(&["asset"], |assets, problems| assets.model(&self.asset, problems));
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
