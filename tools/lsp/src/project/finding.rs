//! Which project a file belongs to, and which files belong to a project.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_disk as disk;
use gullin_project::Unsaved;
use gullin_runner::{Checkable, Suite, files_under};
use gullin_world::{AssetSource, Problem, ProjectDocument};

use super::{SCRIPT, ScenarioText};

/// Where a project is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Home {
    pub(crate) folder: PathBuf,
    /// Without a `sindri.toml`, the folder is only that of some scene or script. It may hold anything.
    pub(crate) has_manifest: bool,
}

impl Home {
    /// The project that a file is in. A test's file belongs to the project that its scenario plays.
    pub(crate) fn of(path: &Path, unsaved: &Unsaved) -> Self {
        let own = Self::around(path);
        let scenario = match Checkable::of(path) {
            Some(Checkable::Scenario) => Some(ScenarioText::read(path, unsaved)),
            Some(Checkable::Steps | SCRIPT) if !own.has_manifest => {
                let mut all = in_suite(path).map(|scenario| ScenarioText::read(&scenario, unsaved));
                all.find(|scenario| scenario.named_files().any(|named| named == path))
            }
            _ => None,
        };
        scenario.as_ref().and_then(Self::played_by).unwrap_or(own)
    }

    fn played_by(scenario: &ScenarioText) -> Option<Self> {
        scenario.scene.as_deref().filter(|scene| scene.exists()).map(Self::around)
    }

    fn around(path: &Path) -> Self {
        match disk::Project::folder_around(path) {
            Some(folder) => Self { folder: folder.to_owned(), has_manifest: true },
            None => Self { folder: path.parent().unwrap_or(path).to_owned(), has_manifest: false },
        }
    }

    pub(crate) fn manifest(&self) -> PathBuf {
        self.folder.join(ProjectDocument::FILE_NAME)
    }

    pub(super) fn assets(&self) -> Result<Arc<dyn AssetSource>, Problem> {
        disk::assets_for(&self.manifest())
    }

    /// Its files that can be checked. That leaves out images, and any other project inside it.
    pub(super) fn files(&self, assets: &dyn AssetSource) -> BTreeSet<(Checkable, PathBuf)> {
        let mut files = BTreeSet::new();
        for id in assets.all() {
            let kind = id.kind().filter(|kind| !kind.is_texture()).map(Checkable::Game);
            files.extend(kind.map(|kind| (kind, disk::absolute(assets.describe(&id).as_ref()))));
        }
        if self.has_manifest {
            let found = files_under(&self.folder).unwrap_or_default().into_iter();
            files.extend(found.filter(|(_, path)| Self::around(path) == *self));
        }
        files
    }

    /// The scenarios among its files, and any others in its suite that play it.
    pub(super) fn scenarios(
        &self,
        files: &BTreeSet<(Checkable, PathBuf)>,
        unsaved: &Unsaved,
    ) -> Vec<ScenarioText> {
        let own = files.iter().filter(|(kind, _)| *kind == Checkable::Scenario);
        let paths: BTreeSet<_> =
            own.map(|(_, path)| path.clone()).chain(in_suite(&self.folder)).collect();
        let all = paths.iter().map(|path| ScenarioText::read(path, unsaved));
        all.filter(|scenario| {
            Self::played_by(scenario).unwrap_or_else(|| Self::around(&scenario.path)) == *self
        })
        .collect()
    }
}

/// The scenarios of the nearest suite at or above a path.
fn in_suite(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = Suite::find(path).and_then(|suite| files_under(&suite.root().join("scenarios")));
    let files = files.unwrap_or_default().into_iter();
    files.filter(|(kind, _)| *kind == Checkable::Scenario).map(|(_, path)| path)
}
