//! Which of glTF's extensions are read.

use std::collections::BTreeSet;

use gltf::json::Root;

use super::Result;
use crate::{Feature, ModelError, Warning};

pub(super) const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";
pub(super) const WEBP: &str = "EXT_texture_webp";

/// Lights are ignored even where a file requires them, because its meshes do not depend on them.
const LIGHTS: &str = "KHR_lights_punctual";

const READ: [&str; 5] = [
    TEXTURE_TRANSFORM,
    WEBP,
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
];

/// Refuses a model that requires an extension which is not read.
pub(super) fn require<'a>(mut required: impl Iterator<Item = &'a str>) -> Result<()> {
    match required.find(|name| !READ.contains(name) && *name != LIGHTS) {
        Some(name) => Err(ModelError::new("extensionsRequired", Feature::Extension(name.into()))),
        None => Ok(()),
    }
}

/// The cameras, lights and optional extensions that a model has.
pub(super) fn ignored(root: &Root) -> BTreeSet<Warning> {
    let mut warnings = BTreeSet::new();
    if !root.cameras.is_empty() {
        warnings.insert(Warning::Cameras);
    }
    for name in &root.extensions_used {
        if name == LIGHTS {
            warnings.insert(Warning::Lights);
        } else if !READ.contains(&name.as_str()) {
            warnings.insert(Warning::Extension(name.clone()));
        }
    }
    warnings
}
