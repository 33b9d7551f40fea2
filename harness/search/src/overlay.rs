//! A project's files with one text laid over them, in memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_project::Unsaved;
use gullin_scenario::{Files, OpenedScene, Project};
use gullin_session::{Codebase, Vocabulary};
use gullin_sim::Control;
use gullin_world::{AssetSource, Problem, Problems, SceneDocument, SourceFile};

/// The files that a scenario reads, with one of them replaced or added.
#[derive(Debug)]
pub(crate) struct OverlaidFiles {
    pub(crate) files: Arc<dyn Files>,
    /// It stands for the file that messages call by its name.
    pub(crate) file: SourceFile,
    /// The project's scripts, if that file is one of them.
    pub(crate) code: Option<Codebase>,
}

#[derive(Debug)]
struct RecompiledProject {
    project: Arc<dyn Project>,
    code: Codebase,
}

/// Some assets, with `file` in place of the one that has its name.
pub(crate) fn overlaid_assets(
    assets: &Arc<dyn AssetSource>,
    file: &SourceFile,
) -> Arc<dyn AssetSource> {
    Unsaved::from_iter([file.clone()]).over(assets.clone())
}

impl Files for OverlaidFiles {
    fn resolve(&self, from: &Path, written: &str) -> Result<PathBuf, Problem> {
        self.files.resolve(from, written)
    }

    fn relative(&self, from: &Path, target: &Path) -> String {
        self.files.relative(from, target)
    }

    fn describe(&self, path: &Path) -> String {
        self.files.describe(path)
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        if self.describe(path) == self.file.name() {
            return Ok(self.file.text().into());
        }
        self.files.read_bytes(path)
    }

    fn open_scene(&self, path: &Path) -> Result<OpenedScene, Problem> {
        let OpenedScene { mut document, assets, mut project } = self.files.open_scene(path)?;
        if document.file().name() == self.file.name() {
            document = SceneDocument::parse(self.file.clone())?;
        }
        if let Some(code) = self.code.clone() {
            project = Arc::new(RecompiledProject { project, code });
        }
        Ok(OpenedScene { document, assets: overlaid_assets(&assets, &self.file), project })
    }
}

impl Project for RecompiledProject {
    fn code(&self, helpers: &[SourceFile]) -> Result<Codebase, Problems> {
        self.code.with_helpers(helpers.to_vec())
    }

    fn actions(&self) -> &[Control] {
        self.project.actions()
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.project.vocabulary()
    }
}
