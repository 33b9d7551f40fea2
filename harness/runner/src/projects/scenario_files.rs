//! Reading scenarios from the disk.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_disk as disk;
use gullin_golden::Digest;
use gullin_scenario::{Files, OpenedScene, Scenario};
use gullin_session::{Bot, Codebase, Vocabulary};
use gullin_sim::Control;
use gullin_world::{Problem, Problems, SourceFile};

use super::{Project, Projects};
use crate::inputs::{Inputs, relative};

/// A [`Scenario`] that was read from the disk, with the list of the files that it has read.
#[derive(Debug)]
pub struct LoadedScenario {
    scenario: Scenario,
    pub(crate) inputs: Inputs,
}

impl LoadedScenario {
    /// Reads a scenario whose goldens are kept under `name`. If it has several seeds or viewports,
    /// all are checked, and this is the run with the first of each.
    pub fn load(path: &Path, name: &str) -> Result<Self, Problems> {
        Ok(Projects::default().scenario(path, name)?.swap_remove(0))
    }

    /// Reads every run of a scenario. Each file that they read, now or later, is added to `inputs`.
    pub(crate) fn load_all(
        path: &Path,
        name: &str,
        projects: &Projects,
        inputs: &Inputs,
    ) -> Result<Vec<Self>, Problems> {
        let files = DiskFiles { projects: projects.clone(), inputs: Some(inputs.clone()) };
        let runs = Scenario::read(Arc::new(files), &disk::absolute(path), name)?;
        Ok(runs.into_iter().map(|scenario| Self { scenario, inputs: inputs.clone() }).collect())
    }
}

impl Deref for LoadedScenario {
    type Target = Scenario;

    fn deref(&self) -> &Scenario {
        &self.scenario
    }
}

/// The disk, as a scenario sees it.
#[derive(Debug, Default)]
pub(crate) struct DiskFiles {
    projects: Projects,
    /// Where each file that is read is noted, if anything needs to know.
    inputs: Option<Inputs>,
}

impl Files for DiskFiles {
    /// Either kind of slash separates folders. A file that only a disk which ignores case would find
    /// is refused, as it would be on Linux.
    fn resolve(&self, from: &Path, written: &str) -> Result<PathBuf, Problem> {
        let folder = from.with_file_name("");
        let path = disk::as_on_disk(disk::absolute(&folder.join(written.replace('\\', "/"))));
        if path.exists() {
            disk::locate(&folder, written)?;
        }
        Ok(path)
    }

    fn relative(&self, from: &Path, target: &Path) -> String {
        relative(target, &from.with_file_name(""))
    }

    fn describe(&self, path: &Path) -> String {
        disk::display(path)
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        if let Some(inputs) = &self.inputs {
            match self.projects.unsaved.get(&disk::display(path)) {
                Some(file) => inputs.replace(path, Digest::of(file.text().as_bytes())),
                None => inputs.note(path),
            }
        }
        self.projects.read_bytes(path)
    }

    fn open_scene(&self, path: &Path) -> Result<OpenedScene, Problem> {
        let inputs = self.inputs.clone().unwrap_or_default();
        let (scene, project) = self.projects.open_scene(path, &inputs)?;
        let project = Arc::new(SharedProject { project, inputs });
        Ok(OpenedScene { document: scene.document, assets: scene.assets, project })
    }
}

/// One scenario's view of a project that many share. Whatever it uses is added to its own inputs.
#[derive(Debug)]
struct SharedProject {
    project: Arc<Project>,
    inputs: Inputs,
}

impl gullin_scenario::Project for SharedProject {
    fn code(&self, helpers: &[SourceFile]) -> Result<Codebase, Problems> {
        Ok(self.project.with_helpers(helpers)?.code.clone())
    }

    fn bot(&self, helpers: &[SourceFile], bot: SourceFile) -> Result<Bot, Problems> {
        self.project.with_helpers(helpers)?.bot(bot)
    }

    fn actions(&self) -> &[Control] {
        self.project.actions_for(&self.inputs)
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.project.vocabulary_for(&self.inputs)
    }
}
