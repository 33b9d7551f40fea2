//! The files that a scenario reads, as they were when it read them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gullin_golden::Digest;
use gullin_world::disk::{self, OpenScene};
use gullin_world::{AssetCache, AssetId, AssetSource, Problem, ProjectDocument, SourceFile};

/// A clone adds to the same list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs(Arc<Mutex<Read>>);

#[derive(Debug, Default)]
struct Read {
    /// One that was not there has no digest.
    files: BTreeMap<PathBuf, Option<Digest>>,
    /// They decide the verdict, but not what is drawn.
    goldens: BTreeMap<PathBuf, Option<Digest>>,
    project: Option<Project>,
    /// A scene or a project that did not open, and why. No file that was read may stand for the one that was missing.
    unopened: Option<(PathBuf, String)>,
}

#[derive(Debug)]
struct Project {
    root: PathBuf,
    source: Arc<dyn AssetSource>,
    /// Every script is compiled, so even a new one matters.
    scripts: Vec<AssetId>,
}

/// Assets, with each read noted.
#[derive(Debug)]
struct Noted {
    source: Arc<dyn AssetSource>,
    root: PathBuf,
    inputs: Inputs,
}

impl Inputs {
    /// Call it before reading, so that an edit in between can only make a capture stale.
    pub(crate) fn note(&self, path: &Path) {
        self.lock().files.entry(disk::absolute(path)).or_insert_with(|| Digest::of_file(path));
    }

    pub(crate) fn note_golden(&self, path: &Path) {
        self.lock().goldens.insert(path.to_owned(), Digest::of_file(path));
    }

    pub(crate) fn read_text(&self, path: &Path) -> Result<SourceFile, Problem> {
        self.note(path);
        disk::read_text(path)
    }

    pub(crate) fn open_scene(&self, path: &Path) -> Result<OpenScene, Problem> {
        let projects = path.ancestors().map(|it| it.join(ProjectDocument::FILE_NAME));
        projects.filter(|it| it.is_file()).take(1).for_each(|it| self.note(&it));
        if !path.is_dir() {
            self.note(path);
        }
        let OpenScene { document, assets: source } =
            disk::open_scene(path).inspect_err(|problem| {
                self.lock().unopened = Some((path.to_owned(), problem.message().to_owned()));
                problem.place().into_iter().for_each(|it| self.note(Path::new(it.file_name())))
            })?;
        let file = Path::new(document.file().name());
        self.note(file);
        let root = disk::asset_root(file)?;
        self.lock().project = Some(Project {
            root: root.clone(),
            scripts: scripts_in(&*source),
            source: source.clone(),
        });
        Ok(OpenScene { document, assets: Arc::new(Noted { source, root, inputs: self.clone() }) })
    }

    /// Each file, by its path from a folder.
    pub(crate) fn seen_from(&self, folder: &Path) -> BTreeMap<String, Option<Digest>> {
        self.lock().files.iter().map(|(path, digest)| (relative(path, folder), *digest)).collect()
    }

    /// Each file that exists, by its id if it is an asset and else by its path from the assets.
    pub(crate) fn by_id(&self) -> BTreeMap<String, Digest> {
        let root = self.lock().project.as_ref().map(|it| it.root.clone()).unwrap_or_default();
        self.seen_from(&root).into_iter().filter_map(|(id, digest)| Some((id, digest?))).collect()
    }

    /// Whether a run now would read anything different.
    pub(crate) fn have_changed(&self) -> bool {
        let read = self.lock();
        read.files
            .iter()
            .chain(&read.goldens)
            .any(|(path, digest)| Digest::of_file(path) != *digest)
            || read.project.as_ref().is_some_and(|it| scripts_in(&*it.source) != it.scripts)
            || read.unopened.as_ref().is_some_and(|(path, message)| {
                !disk::open_scene(path).is_err_and(|problem| problem.message() == message)
            })
    }

    /// The folders in which a change could matter.
    pub(crate) fn folders(&self) -> BTreeSet<PathBuf> {
        let read = self.lock();
        let scripts = read
            .project
            .iter()
            .flat_map(|it| it.source.all().into_iter().map(|id| it.root.join(id.as_str())));
        let files = read.files.keys().chain(read.goldens.keys()).cloned().chain(scripts);
        files
            .filter_map(|file| file.ancestors().skip(1).find(|it| it.is_dir()).map(Path::to_owned))
            .collect()
    }

    fn lock(&self) -> MutexGuard<'_, Read> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The way from a folder to a path, with `/` between its parts.
pub(crate) fn relative(path: &Path, folder: &Path) -> String {
    let path = disk::absolute(path);
    let way = pathdiff::diff_paths(&path, disk::absolute(folder)).unwrap_or(path);
    match way.to_string_lossy() {
        way if way.is_empty() => ".".to_owned(),
        way => way.replace(std::path::MAIN_SEPARATOR, "/"),
    }
}

fn scripts_in(source: &dyn AssetSource) -> Vec<AssetId> {
    source
        .all()
        .into_iter()
        .filter(|id| id.as_str().to_ascii_lowercase().ends_with(".decay"))
        .collect()
}

impl AssetSource for Noted {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        let bytes = self.source.read(id);
        let digest = || bytes.as_deref().ok().map(Digest::of);
        self.inputs
            .lock()
            .files
            .entry(disk::as_on_disk(self.root.join(id.as_str())))
            .or_insert_with(digest);
        bytes
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        self.source.list(folder)
    }

    fn all(&self) -> Vec<AssetId> {
        self.source.all()
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        let listed = self.source.listed_scene(name);
        listed.iter().flatten().for_each(|file| self.inputs.note(Path::new(file.name())));
        listed
    }

    fn describe(&self, id: &AssetId) -> String {
        self.source.describe(id)
    }

    fn cache(&self) -> Option<&AssetCache> {
        self.source.cache()
    }

    fn unsupported(&self) -> Vec<Problem> {
        self.source.unsupported()
    }
}
