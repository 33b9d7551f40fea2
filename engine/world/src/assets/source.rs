use std::collections::BTreeMap;
use std::io;

use crate::{AssetId, Problem, SceneDocument, SourceFile, did_you_mean, one_of};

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

    /// What messages call the asset's file.
    fn describe(&self, id: &AssetId) -> String;
}

impl dyn AssetSource {
    /// Reads an asset. A problem has no place yet: that is wherever the asset was named.
    pub fn bytes(&self, id: &AssetId) -> Result<Vec<u8>, Problem> {
        self.read(id).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                let neighbours = self.list(id.folder());
                let elsewhere = || {
                    let all = self.all();
                    let moved =
                        all.iter().find(|it| it.file_name().eq_ignore_ascii_case(id.file_name()));
                    did_you_mean(id.as_str(), all.iter().map(AssetId::as_str))
                        .or(moved.map(|it| format!("did you mean `{it}`?")))
                };
                let help = did_you_mean(id.as_str(), neighbours.iter().map(AssetId::as_str))
                    .or_else(elsewhere);
                Problem::invalid(format!("missing asset `{id}`"))
                    .note(format!("there is no file {}", self.describe(id)))
                    .help(help.unwrap_or_else(|| "add the file, or correct the id".to_owned()))
            }
            _ => Problem::invalid(format!("cannot read {}: {error}", self.describe(id))),
        })
    }

    /// Checks that an asset is there, without reading it.
    pub fn require(&self, id: &AssetId) -> Result<(), Problem> {
        if self.list(id.folder()).contains(id) { Ok(()) } else { self.bytes(id).map(drop) }
    }

    /// Reads a text asset.
    pub fn text(&self, id: &AssetId) -> Result<SourceFile, Problem> {
        SourceFile::decode(&self.describe(id), &self.bytes(id)?)
    }

    /// Reads the scene with this file name, whichever folder it is in.
    pub(crate) fn scene(&self, name: &str) -> Result<SceneDocument, Problem> {
        if let Some(listed) = self.listed_scene(name) {
            return SceneDocument::parse(listed?);
        }
        let mut scenes = self.all();
        scenes.retain(|id| id.as_str().trim_end_matches(".json").ends_with(".scene"));
        match scenes
            .iter()
            .filter(|id| SceneDocument::names_agree(id.file_name(), name))
            .collect::<Vec<_>>()[..]
        {
            [id] => SceneDocument::parse(self.text(id)?),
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
}

impl MemorySource {
    /// Adds a file.
    #[must_use]
    pub fn with(mut self, id: &str, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(
            AssetId::new(id).map_or_else(|_| id.to_owned(), |it| it.to_string()),
            content.into(),
        );
        self
    }
}

impl AssetSource for MemorySource {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        self.files.get(id.as_str()).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        self.all().into_iter().filter(|id| id.folder() == folder).collect()
    }

    fn all(&self) -> Vec<AssetId> {
        self.files.keys().filter_map(|id| AssetId::new(id).ok()).collect()
    }

    fn describe(&self, id: &AssetId) -> String {
        id.to_string()
    }
}
