//! Packing a scenario for a browser, which has no disk to read it from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gullin_browser::{Job, ReadFiles, SceneFile, Task};
use gullin_golden::Digest;
use gullin_scenario::{Files, OpenedScene, Scenario};
use gullin_world::{AssetId, Problem};

use super::shipped::shipped_assets;

/// Files that note every question that they are asked, with its answer.
#[derive(Debug)]
struct RecordedFiles {
    files: Arc<dyn Files>,
    read: Mutex<ReadFiles>,
}

/// Reads a scenario again, to see which files it takes. It also gives the assets that the browser may have.
pub(super) fn job_for(
    scenario: &Scenario,
    (name, run): (&str, usize),
    task: Task,
) -> Result<(Job, BTreeSet<AssetId>), Problem> {
    let noting =
        Arc::new(RecordedFiles { files: scenario.files().clone(), read: Mutex::default() });
    Scenario::read(noting.clone(), scenario.path(), name)
        .map_err(|_| Problem::invalid("the scenario has changed since it was read"))?;
    let mut files = noting.notes().clone();
    let shipped = shipped_assets(scenario)?;
    files.scene = scene_file(scenario.scene(), &shipped);
    Ok((Job { path: text_of(scenario.path()), name: name.to_owned(), run, files, task }, shipped))
}

fn scene_file(
    OpenedScene { document, assets, .. }: &OpenedScene,
    shipped: &BTreeSet<AssetId>,
) -> SceneFile {
    let ids: Vec<_> = shipped.iter().map(AssetId::to_string).collect();
    let digest = Digest::of(ids.join("\n").as_bytes());
    let (listed_scenes, stylesheets) = (assets.listed_scene_names(), assets.stylesheets());
    // The name of any asset has the project's asset root in it.
    let root = AssetId::new("any").map(|id| assets.describe(&id)).unwrap_or_default();
    SceneFile {
        file: document.file().into(),
        project: format!("{root:?} {listed_scenes:?} {stylesheets:?} {digest}"),
        assets: ids,
        listed_scenes,
        stylesheets,
    }
}

impl RecordedFiles {
    fn notes(&self) -> MutexGuard<'_, ReadFiles> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for RecordedFiles {
    fn resolve(&self, from: &Path, written: &str) -> Result<PathBuf, Problem> {
        let path = self.files.resolve(from, written)?;
        self.notes().resolved.insert((text_of(from), written.to_owned()), text_of(&path));
        Ok(path)
    }

    fn relative(&self, from: &Path, target: &Path) -> String {
        self.files.relative(from, target)
    }

    fn describe(&self, path: &Path) -> String {
        let name = self.files.describe(path);
        self.notes().names.insert(text_of(path), name.clone());
        name
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let bytes = self.files.read_bytes(path)?;
        self.notes().contents.insert(text_of(path), bytes.clone());
        Ok(bytes)
    }

    fn open_scene(&self, path: &Path) -> Result<OpenedScene, Problem> {
        self.files.open_scene(path)
    }
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
