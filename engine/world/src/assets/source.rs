use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::catalog::{Folder, Suggestions};
use crate::{AssetCache, AssetId, Problem, SceneDocument, SourceFile, one_of, sound_file};

/// Where a project's bytes come from. It is the engine's only way to a file.
pub trait AssetSource: std::fmt::Debug + Send + Sync {
    /// The asset's content, or an error of kind `NotFound` if there is no such asset.
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>>;

    /// The ids of the assets directly in a folder, which is empty or ends with `/`.
    fn list(&self, folder: &str) -> Vec<AssetId>;

    /// The ids of all its assets, in order. Scripts are found this way.
    fn all(&self) -> Vec<AssetId>;

    /// The text of a scene that the project lists, by its file name. It need not be an asset.
    fn listed_scene(&self, _name: &str) -> Option<Result<SourceFile, Problem>> {
        None
    }

    /// The file names of the scenes that the project lists.
    fn listed_scene_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The ids of the stylesheets that the project lists, in order. A source that wraps another must
    /// pass them on.
    fn stylesheets(&self) -> Vec<String> {
        Vec::new()
    }

    /// What messages call the asset's file.
    fn describe(&self, id: &AssetId) -> String;

    /// Called for an asset that must exist but is not read, such as a sound.
    fn note_required(&self, _id: &AssetId) {}

    /// Refuses an asset whose content is plainly no sound. A source that wraps another should pass
    /// this on.
    fn check_sound(&self, id: &AssetId) -> Result<(), Problem> {
        let name = self.describe(id);
        let file = self.read(id).map_err(|error| sound_file::unreadable(&name, error))?;
        sound_file::check_format(&name, &file)
    }

    /// Where the worlds that are loaded from it share their work. Without one, each world decodes
    /// its own textures, and lists a folder for each asset. A source that wraps another should
    /// pass this on.
    fn cache(&self) -> Option<&AssetCache> {
        None
    }
}

impl dyn AssetSource {
    /// Reads an asset. A problem has no place yet: that is wherever the asset was named.
    pub fn bytes(&self, id: &AssetId) -> Result<Vec<u8>, Problem> {
        self.read(id).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                let help = match self.cache() {
                    Some(cache) => cache.suggestions(self).for_missing(id),
                    None => Suggestions::new(&self.all()).for_missing(id),
                };
                Problem::invalid(format!("missing asset `{id}`"))
                    .note(format!("there is no file {}", self.describe(id)))
                    .help(help.unwrap_or_else(|| "add the file, or correct the id".to_owned()))
            }
            _ => Problem::invalid(format!("cannot read {}: {error}", self.describe(id))),
        })
    }

    /// Checks that an asset is there, without reading it.
    pub fn require(&self, id: &AssetId) -> Result<(), Problem> {
        if !self.folder(id.folder()).contains(id) {
            return self.bytes(id).map(drop);
        }
        self.note_required(id);
        Ok(())
    }

    /// Checks that an asset is there and looks like a sound, without decoding it.
    pub fn require_sound(&self, id: &AssetId) -> Result<(), Problem> {
        self.require(id)?;
        if id.kind().is_some_and(|kind| kind != crate::FileKind::Sound) {
            return Err(Problem::invalid(format!("`{id}` is not a sound"))
                .help("name a .wav, .ogg or .mp3 file"));
        }
        self.check_sound(id)
    }

    /// The assets directly in a folder, which is empty or ends with `/`.
    pub(super) fn folder(&self, name: &str) -> Arc<Folder> {
        match self.cache() {
            Some(cache) => cache.folder(self, name),
            None => Arc::new(Folder::new(self.list(name))),
        }
    }

    /// Reads a text asset.
    pub fn text(&self, id: &AssetId) -> Result<SourceFile, Problem> {
        SourceFile::decode(&self.describe(id), &self.bytes(id)?)
    }

    /// Reads the scene with this file name, whichever folder it is in.
    pub(crate) fn scene(&self, name: &str) -> Result<SceneDocument, Problem> {
        SceneDocument::parse(self.scene_file(name)?)
    }

    /// The text of that scene.
    pub fn scene_file(&self, name: &str) -> Result<SourceFile, Problem> {
        if let Some(listed) = self.listed_scene(name) {
            return listed;
        }
        let mut scenes = match self.cache() {
            Some(cache) => cache.all(self).to_vec(),
            None => self.all(),
        };
        scenes.retain(|id| id.kind() == Some(crate::FileKind::Scene));
        match scenes
            .iter()
            .filter(|id| SceneDocument::names_agree(id.file_name(), name))
            .collect::<Vec<_>>()[..]
        {
            [id] => self.text(id),
            [] => Err(Problem::invalid(format!("there is no scene `{name}`"))
                .maybe_help(one_of(name, scenes.iter().map(AssetId::file_name)))),
            [first, second, ..] => {
                Err(Problem::invalid(format!("`{first}` and `{second}` are both called `{name}`"))
                    .help("rename one, or list the right one under `scenes` in sindri.toml"))
            }
        }
    }
}

/// Assets held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemorySource {
    files: BTreeMap<String, Vec<u8>>,
    stylesheets: Vec<String>,
    cache: Arc<AssetCache>,
}

impl MemorySource {
    /// Adds a file.
    #[must_use]
    pub fn with(mut self, id: &str, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(
            AssetId::new(id).map_or_else(|_| id.to_owned(), |id| id.to_string()),
            content.into(),
        );
        // What the cache has listed is out of date now, and a clone may still be using it.
        self.cache = Arc::default();
        self
    }

    /// Adds a stylesheet that applies to every scene.
    #[must_use]
    pub fn with_stylesheet(mut self, id: &str, text: &str) -> Self {
        self.stylesheets.push(id.to_owned());
        self.with(id, text)
    }
}

impl AssetSource for MemorySource {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        self.files.get(id.as_str()).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        let from_folder = self.files.range(folder.to_owned()..).map(|(id, _)| id);
        from_folder
            .take_while(|id| id.starts_with(folder))
            .filter_map(|id| AssetId::new(id).ok())
            .filter(|id| id.folder() == folder)
            .collect()
    }

    fn all(&self) -> Vec<AssetId> {
        self.files.keys().filter_map(|id| AssetId::new(id).ok()).collect()
    }

    fn stylesheets(&self) -> Vec<String> {
        self.stylesheets.clone()
    }

    fn describe(&self, id: &AssetId) -> String {
        id.to_string()
    }

    fn cache(&self) -> Option<&AssetCache> {
        Some(&self.cache)
    }
}
