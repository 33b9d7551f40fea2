//! How a scenario gets at the files that it names.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_world::{AssetSource, Problem, SceneDocument, SourceFile};

use crate::Project;

/// The files that scenarios are read from: a disk, or a bundle in memory.
///
/// A path is only a name here. This crate never opens one, but passes it back to these methods.
pub trait Files: Debug + Send + Sync {
    /// The file that `written` refers to, when it is written in the file `from`. The same file
    /// should always get the same path, since that is how a file that includes itself is noticed.
    fn resolve(&self, from: &Path, written: &str) -> Result<PathBuf, Problem>;

    /// The opposite of [`resolve`](Self::resolve): how to refer to `target` in the file `from`.
    fn relative(&self, from: &Path, target: &Path) -> String;

    /// What messages call a file.
    fn describe(&self, path: &Path) -> String;

    /// A file's content.
    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem>;

    /// A file's text.
    fn read_text(&self, path: &Path) -> Result<SourceFile, Problem> {
        SourceFile::decode(&self.describe(path), &self.read_bytes(path)?)
    }

    /// Opens what a scenario's `scene` key refers to.
    fn open_scene(&self, path: &Path) -> Result<OpenedScene, Problem>;
}

/// A scene, with all that is needed to play it.
#[derive(Clone, Debug)]
pub struct OpenedScene {
    /// The scene itself.
    pub document: SceneDocument,
    /// The assets of its project.
    pub assets: Arc<dyn AssetSource>,
    /// The scripts and the names of its project.
    pub project: Arc<dyn Project>,
}
