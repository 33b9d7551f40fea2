//! The files that a scenario reads, as they were when it read them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gullin_disk as disk;
use gullin_golden::{Digest, Trial};
use gullin_world::Problem;

use crate::projects::Project;

/// A file that was not there has no digest.
type Files = BTreeMap<PathBuf, Option<Digest>>;

/// A clone adds to the same list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs(Arc<Mutex<Read>>);

#[derive(Debug, Default)]
struct Read {
    files: Files,
    /// They decide the verdict, but not what is drawn: sounds, and files that were searched for a name.
    consulted: Files,
    goldens: Files,
    /// A scene or a project that did not open, and why. The file that it lacked may have any name.
    unopened: Option<(PathBuf, String)>,
    /// The project that is played, and the file of its first scene.
    project: Option<(Arc<Project>, PathBuf)>,
}

impl Inputs {
    /// Call it before reading, so that an edit in between can only make a result stale.
    pub(crate) fn note(&self, path: &Path) {
        self.lock().files.entry(disk::absolute(path)).or_insert_with(|| Digest::of_file(path));
    }

    /// Notes a file whose content has just been seen. `path` is absolute.
    pub(crate) fn note_digest(&self, path: PathBuf, digest: Option<Digest>) {
        self.lock().files.entry(path).or_insert(digest);
    }

    /// Notes that a text with this digest was read in place of a file.
    pub(crate) fn replace(&self, path: &Path, digest: Digest) {
        self.lock().files.insert(disk::absolute(path), Some(digest));
    }

    pub(crate) fn note_golden(&self, path: &Path) {
        self.lock().goldens.insert(path.to_owned(), Digest::of_file(path));
    }

    /// Notes a file that must exist, though nothing is drawn from it. `path` is absolute.
    pub(crate) fn note_consulted(&self, path: PathBuf, digest: Option<Digest>) {
        self.lock().consulted.entry(path).or_insert(digest);
    }

    pub(crate) fn note_unopened(&self, path: &Path, problem: &Problem) {
        self.lock().unopened = Some((path.to_owned(), problem.message().to_owned()));
    }

    /// Notes every file of another list.
    pub(crate) fn add(&self, other: &Self) {
        let others = other.lock().files.clone();
        add_missing(&mut self.lock().files, others);
    }

    /// Notes every file of another list as one that is read, but that nothing is drawn from.
    pub(crate) fn add_consulted(&self, other: &Self) {
        let others = other.lock().files.clone();
        add_missing(&mut self.lock().consulted, others);
    }

    pub(crate) fn set_project(&self, project: Arc<Project>, scene: PathBuf) {
        self.lock().project = Some((project, scene));
    }

    /// Lists them in a result, each by its path from the suite.
    pub(crate) fn write_into(&self, trial: &mut Trial, suite: &Path) {
        let read = self.lock();
        trial.inputs = seen_from(&read.consulted, suite);
        trial.inputs.extend(seen_from(&read.files, suite));
        trial.goldens = seen_from(&read.goldens, suite);
        trial.scene = read.project.as_ref().map(|(_, scene)| relative(scene, suite));
    }

    /// The scripts among them that are not a project's own: bots and helpers.
    pub(crate) fn test_scripts(&self) -> Vec<PathBuf> {
        let read = self.lock();
        let is_test_script = |path: &&PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("decay"))
                && read
                    .project
                    .as_ref()
                    .is_none_or(|(project, _)| !path.starts_with(project.root()))
        };
        read.files.keys().filter(is_test_script).cloned().collect()
    }

    /// Each file that exists, by its id if it is an asset and else by its path from the assets.
    pub(crate) fn by_id(&self) -> BTreeMap<String, Digest> {
        let read = self.lock();
        let root = read.project.as_ref().map_or(Path::new(""), |(project, _)| project.root());
        let files = seen_from(&read.files, root);
        files.into_iter().filter_map(|(id, digest)| Some((id, digest?))).collect()
    }

    /// The id that [`by_id`](Self::by_id) gives to the file with this name.
    pub(crate) fn id_of(&self, name: &str) -> String {
        let read = self.lock();
        relative(
            Path::new(name),
            read.project.as_ref().map_or(Path::new(""), |(project, _)| project.root()),
        )
    }

    /// Whether a run now would read anything different.
    pub(crate) fn have_changed(&self) -> bool {
        let read = self.lock();
        read.all().any(|(path, digest)| Digest::of_file(path) != *digest)
            || read.project.as_ref().is_some_and(|(project, _)| project.has_other_scripts())
            || read.unopened.as_ref().is_some_and(|(path, message)| {
                !disk::open_scene(path).is_err_and(|problem| problem.message() == message)
            })
    }

    /// The folders in which a change could matter.
    pub(crate) fn folders(&self) -> BTreeSet<PathBuf> {
        let read = self.lock();
        let mut files: Vec<_> = read.all().map(|(path, _)| path.clone()).collect();
        if let Some((project, _)) = &read.project {
            files.extend(project.assets().all().iter().map(|id| project.root().join(id.as_str())));
        }
        let folder_of = |file: &PathBuf| {
            file.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned)
        };
        files.iter().filter_map(folder_of).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Read> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read {
    fn all(&self) -> impl Iterator<Item = (&PathBuf, &Option<Digest>)> {
        self.files.iter().chain(&self.consulted).chain(&self.goldens)
    }
}

fn add_missing(files: &mut Files, others: Files) {
    for (path, digest) in others {
        files.entry(path).or_insert(digest);
    }
}

fn seen_from(files: &Files, folder: &Path) -> BTreeMap<String, Option<Digest>> {
    files.iter().map(|(path, digest)| (relative(path, folder), *digest)).collect()
}

/// The way from a folder to a path, with `/` between its parts.
pub fn relative(path: &Path, folder: &Path) -> String {
    let path = disk::absolute(path);
    let way = pathdiff::diff_paths(&path, disk::absolute(folder)).unwrap_or(path);
    match way.to_string_lossy() {
        way if way.is_empty() => ".".to_owned(),
        way => way.replace(std::path::MAIN_SEPARATOR, "/"),
    }
}
