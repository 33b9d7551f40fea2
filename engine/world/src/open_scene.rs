use std::sync::Arc;

use crate::{AssetSource, SceneDocument};

/// A scene, and the assets that its ids resolve against.
#[derive(Clone, Debug)]
pub struct OpenScene {
    /// The scene, migrated to the current format.
    pub document: SceneDocument,
    /// Its project's asset root, or its own folder if it has no project.
    pub assets: Arc<dyn AssetSource>,
}
