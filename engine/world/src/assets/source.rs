use std::collections::BTreeMap;
use std::io;

use crate::{AssetId, Problem, SourceFile, did_you_mean};

/// Where a project's bytes come from. It is the engine's only way to a file.
pub trait AssetSource: Send + Sync {
    /// The asset's content, or an error of kind `NotFound` if there is no such asset.
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>>;

    /// The ids of the assets directly in a folder, which is empty or ends with `/`.
    fn list(&self, folder: &str) -> Vec<AssetId>;

    /// What messages call the asset's file.
    fn describe(&self, id: &AssetId) -> String;
}

impl dyn AssetSource {
    /// Reads an asset. A problem has no place yet: that is wherever the asset was named.
    pub fn bytes(&self, id: &AssetId) -> Result<Vec<u8>, Problem> {
        self.read(id).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                let neighbours = self.list(id.folder());
                let help = did_you_mean(id.as_str(), neighbours.iter().map(AssetId::as_str));
                Problem::invalid(format!("missing asset `{id}`"))
                    .note(format!("there is no file {}", self.describe(id)))
                    .help(help.unwrap_or_else(|| "add the file, or correct the id".to_owned()))
            }
            _ => Problem::invalid(format!("cannot read {}: {error}", self.describe(id))),
        })
    }

    /// Reads a text asset.
    pub fn text(&self, id: &AssetId) -> Result<SourceFile, Problem> {
        SourceFile::decode(&self.describe(id), &self.bytes(id)?)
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
        self.files.insert(id.to_owned(), content.into());
        self
    }
}

impl AssetSource for MemorySource {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        self.files.get(id.as_str()).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        let ids = self.files.keys().filter_map(|id| AssetId::new(id).ok());
        ids.filter(|id| id.folder() == folder).collect()
    }

    fn describe(&self, id: &AssetId) -> String {
        id.to_string()
    }
}
