//! From a glTF file to a [`Model`].
//!
//! The `gltf` crate gives the file's JSON its types. Its validator and its readers can panic on a
//! damaged file, so they are not used: every index and range is checked here, where it is followed.

mod accessor;
mod buffers;
mod checks;
mod clips;
mod document;
mod extensions;
mod images;
mod materials;
mod nodes;
mod parts;
mod primitive;
mod skins;
mod uri;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gltf::json::Root;
use gullin_frame::{Maps, Material, Texture};

use self::buffers::Buffers;
use self::document::Document;
use self::uri::Uri;
use crate::limits::Totals;
use crate::{Limit, Model, ModelError, ModelFiles, Warning};

type Result<T> = std::result::Result<T, ModelError>;

/// A model that is being read. The maps hold what has been read so far, so that it is shared.
struct Reader<'a> {
    path: &'a str,
    root: &'a Root,
    buffers: &'a Buffers<'a>,
    files: &'a mut dyn ModelFiles,
    totals: Totals,
    /// What [`Model::memory`] will say.
    memory: usize,
    warnings: BTreeSet<Warning>,
    /// By name, and by whether they are data.
    textures: BTreeMap<(String, bool), Arc<Texture>>,
    maps: BTreeMap<materials::MapsKey, Arc<Maps>>,
    /// By index in the file. `None` is the default material.
    materials: BTreeMap<Option<usize>, Material>,
    /// The times of keys, by the index of their accessor.
    times: BTreeMap<usize, Arc<[f32]>>,
}

pub(crate) fn model(path: &str, bytes: &[u8], files: &mut dyn ModelFiles) -> Result<Model> {
    let mut totals = Totals::default();
    totals.add(Limit::FileBytes, bytes.len() as u64, "")?;
    let document = Document::parse(bytes)?;
    let root = &document.root;
    let hierarchy = nodes::hierarchy(root)?;
    let shown = nodes::in_default_scene(root, &hierarchy)?;
    let buffers = Buffers::load(path, &document, files, &mut totals)?;
    let mut reader = Reader {
        path,
        root,
        buffers: &buffers,
        files,
        totals,
        memory: 0,
        warnings: extensions::ignored(root),
        textures: BTreeMap::new(),
        maps: BTreeMap::new(),
        materials: BTreeMap::new(),
        times: BTreeMap::new(),
    };
    let (parts, skins) = reader.parts(&hierarchy, &shown)?;
    let clips = reader.clips()?;
    if parts.is_empty() {
        reader.warnings.insert(Warning::NothingToDraw);
    }
    Ok(Model {
        path: path.to_owned(),
        hierarchy,
        skins,
        parts,
        clips,
        textures: reader.textures.into_values().collect(),
        memory: reader.memory,
        warnings: reader.warnings.into_iter().collect(),
    })
}

pub(crate) fn named_files(path: &str, bytes: &[u8]) -> Result<Vec<String>> {
    let root = Document::parse(bytes)?.root;
    let buffers = root.buffers.iter().map(|buffer| &buffer.uri);
    let images = root.images.iter().map(|image| &image.uri);
    let mut paths = BTreeSet::new();
    for uri in buffers.chain(images).flatten() {
        if let Ok(Uri::File(file)) = Uri::parse(uri, path, "") {
            paths.insert(file);
        }
    }
    Ok(paths.into_iter().collect())
}

pub(crate) fn clip_names(bytes: &[u8]) -> Result<Vec<String>> {
    clips::names(&Document::parse(bytes)?.root.animations)
}
