//! Texts that have not been saved, laid over a project's files.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use gullin_world::{AssetCache, AssetId, AssetSource, FileKind, Problem, SourceFile};

/// Texts that stand in for files. Each stands for the file that messages call by its name.
#[derive(Clone, Debug, Default)]
pub struct Unsaved(Arc<BTreeMap<String, SourceFile>>);

impl FromIterator<SourceFile> for Unsaved {
    fn from_iter<Files: IntoIterator<Item = SourceFile>>(files: Files) -> Self {
        Self(Arc::new(files.into_iter().map(|file| (file.name().to_owned(), file)).collect()))
    }
}

impl Unsaved {
    /// The text that stands in for the file with this name.
    pub fn get(&self, name: &str) -> Option<&SourceFile> {
        self.0.get(name)
    }

    /// Each of the texts.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.0.values()
    }

    /// These texts and some more, which replace any that have the same names.
    #[must_use]
    pub fn with(&self, more: impl IntoIterator<Item = SourceFile>) -> Self {
        self.0.values().cloned().chain(more).collect()
    }

    /// Some assets, with these texts in place of their files.
    pub fn over(&self, assets: Arc<dyn AssetSource>) -> Arc<dyn AssetSource> {
        if self.0.is_empty() {
            return assets;
        }
        Arc::new(Overlaid { assets, unsaved: self.clone() })
    }
}

#[derive(Debug)]
struct Overlaid {
    assets: Arc<dyn AssetSource>,
    unsaved: Unsaved,
}

impl AssetSource for Overlaid {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        // Describing an asset takes far longer than comparing its file name.
        let may_be_unsaved = self.unsaved.0.keys().any(|name| name.ends_with(id.file_name()));
        match may_be_unsaved.then(|| self.unsaved.get(&self.describe(id))).flatten() {
            Some(file) => Ok(file.text().into()),
            None => self.assets.read(id),
        }
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        self.assets.list(folder)
    }

    fn all(&self) -> Vec<AssetId> {
        let mut ids = self.assets.all();
        // Every script is compiled, so one that has never been saved must be listed too.
        for name in
            self.unsaved.0.keys().filter(|name| FileKind::of(name) == Some(FileKind::Script))
        {
            let starts = name.match_indices(['/', '\\']).map(|(at, _)| at + 1).chain([0]);
            let mut candidates = starts.filter_map(|start| AssetId::new(&name[start..]).ok());
            if let Some(id) = candidates.find(|id| self.assets.describe(id) == *name)
                && let Err(position) = ids.binary_search(&id)
                && self.assets.read(&id).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
            {
                ids.insert(position, id);
            }
        }
        ids
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        let replaced = |file: SourceFile| self.unsaved.get(file.name()).cloned().unwrap_or(file);
        Some(self.assets.listed_scene(name)?.map(replaced))
    }

    fn listed_scene_names(&self) -> Vec<String> {
        self.assets.listed_scene_names()
    }

    fn stylesheets(&self) -> Vec<String> {
        self.assets.stylesheets()
    }

    fn describe(&self, id: &AssetId) -> String {
        self.assets.describe(id)
    }

    fn cache(&self) -> Option<&AssetCache> {
        self.assets.cache()
    }

    fn check_sound(&self, id: &AssetId) -> Result<(), Problem> {
        self.assets.check_sound(id)
    }
}
