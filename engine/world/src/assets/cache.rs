//! Work that every world loaded from one source would otherwise do again.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use gullin_frame::Texture;
use gullin_model::Model;
use gullin_text::Font;
use xxhash_rust::xxh3::Xxh3;

use super::catalog::{Folder, Suggestions};
use crate::{AssetId, AssetSource};

/// How many bytes of each kind of asset are kept while no world is using them.
const MOST_KEPT: usize = 32 << 20;

/// Decoded textures, parsed fonts, models and folder listings, which an [`AssetSource`] can offer to share
/// among the worlds that are loaded from it.
///
/// A file is still read on every load, and what was made from it is reused only if its content is
/// the same. Listings are not checked again, so open a new source to see files that were added.
#[derive(Default)]
pub struct AssetCache {
    pub(super) textures: Shared<Texture>,
    pub(super) normal_maps: Shared<Texture>,
    pub(super) fonts: Shared<Font>,
    pub(super) models: Shared<Model>,
    folders: Mutex<BTreeMap<String, Arc<Folder>>>,
    all: OnceLock<Vec<AssetId>>,
    suggestions: OnceLock<Suggestions>,
}

impl AssetCache {
    pub(super) fn folder(&self, source: &dyn AssetSource, name: &str) -> Arc<Folder> {
        if let Some(folder) = lock(&self.folders).get(name) {
            return folder.clone();
        }
        let folder = Arc::new(Folder::new(source.list(name)));
        lock(&self.folders).insert(name.to_owned(), folder.clone());
        folder
    }

    /// The ids of all of a source's assets, which are listed only once.
    pub fn all(&self, source: &dyn AssetSource) -> &[AssetId] {
        self.all.get_or_init(|| source.all())
    }

    pub(super) fn suggestions(&self, source: &dyn AssetSource) -> &Suggestions {
        self.suggestions.get_or_init(|| Suggestions::new(self.all(source)))
    }
}

impl fmt::Debug for AssetCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AssetCache").finish_non_exhaustive()
    }
}

/// Values that were made from files. Each is shared for as long as any world holds it, and the
/// first [`MOST_KEPT`] bytes of them are kept between worlds too.
pub(super) struct Shared<T>(Mutex<Entries<T>>);

struct Entries<T> {
    by_id: BTreeMap<AssetId, Entry<T>>,
    kept_bytes: usize,
}

struct Entry<T> {
    /// A hash of the files that it was made from.
    content: u128,
    value: Weak<T>,
    /// The value and its size, if there was room to keep it.
    kept: Option<(Arc<T>, usize)>,
}

impl<T> Default for Shared<T> {
    fn default() -> Self {
        Self(Mutex::new(Entries { by_id: BTreeMap::new(), kept_bytes: 0 }))
    }
}

impl<T> Shared<T> {
    /// Returns the cached value for this id and content, or else calls `make` and caches that.
    /// `size` gives a value's size in bytes.
    pub(super) fn get_or_make<E>(
        &self,
        id: &AssetId,
        content: u128,
        size: impl FnOnce(&T) -> usize,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        if let Some(value) = lock(&self.0).get(id, content) {
            return Ok(value);
        }
        // Decoding is slow, so other threads may use the cache meanwhile, and one may finish first.
        let value = Arc::new(make()?);
        let size = size(&value);
        let mut entries = lock(&self.0);
        if let Some(earlier) = entries.get(id, content) {
            return Ok(earlier);
        }
        if let Some(Entry { kept: Some((_, outdated_size)), .. }) = entries.by_id.remove(id) {
            entries.kept_bytes -= outdated_size;
        }
        let mut entry = Entry { content, value: Arc::downgrade(&value), kept: None };
        if entries.kept_bytes + size <= MOST_KEPT {
            entries.kept_bytes += size;
            entry.kept = Some((value.clone(), size));
        }
        entries.by_id.insert(id.clone(), entry);
        Ok(value)
    }
}

impl<T> Entries<T> {
    fn get(&self, id: &AssetId, content: u128) -> Option<Arc<T>> {
        self.by_id.get(id).filter(|entry| entry.content == content)?.value.upgrade()
    }
}

/// A hash of the content of some files.
pub(super) fn hash_of<'a>(files: impl IntoIterator<Item = &'a [u8]>) -> u128 {
    let mut hasher = Xxh3::new();
    for file in files {
        hasher.update(&file.len().to_le_bytes());
        hasher.update(file);
    }
    hasher.digest128()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
