//! Projects on a disk. This is the only part of the engine that opens a file.

#![expect(clippy::disallowed_methods, reason = "this module is the disk's AssetSource")]

use std::collections::{BTreeSet, VecDeque};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use crate::{
    AssetId, AssetSource, Problem, ProjectDocument, SceneDocument, SourceFile, did_you_mean,
};

/// A scene, and the assets that its ids resolve against.
#[derive(Clone, Debug)]
pub struct OpenScene {
    /// The scene, migrated to the current format.
    pub document: SceneDocument,
    /// Its project's asset root, or its own folder if it has no project.
    pub assets: Arc<dyn AssetSource>,
}

/// Opens a scene file. Given a project's folder or its `sindri.toml`, opens its main scene.
pub fn open_scene(path: &Path) -> Result<OpenScene, Problem> {
    let mut path = absolute(path);
    if path.ends_with(ProjectDocument::FILE_NAME) {
        path.pop();
    }
    if path.is_dir() {
        path = Project::open(&path)?.main_scene()?;
    }
    Ok(OpenScene { document: read_scene(&path)?, assets: assets_for(&path)? })
}

/// Reads a scene or, if its name says that it is one, a prefab.
pub fn read_scene(path: &Path) -> Result<SceneDocument, Problem> {
    let name = path.to_string_lossy().to_ascii_lowercase();
    match name.trim_end_matches(".json").ends_with(".prefab") {
        true => SceneDocument::parse_prefab(read_text(path)?),
        false => SceneDocument::parse(read_text(path)?),
    }
}

/// The assets that a file's ids resolve against.
pub fn assets_for(file: &Path) -> Result<Arc<dyn AssetSource>, Problem> {
    Ok(Arc::new(FolderSource { root: asset_root(file)?, project: Project::around(file)? }))
}

/// The asset root of a file's project, or the file's own folder if it has no project.
pub fn asset_root(file: &Path) -> Result<PathBuf, Problem> {
    let path = absolute(file);
    Ok(Project::around(file)?
        .map_or_else(|| path.parent().unwrap_or(&path).to_owned(), |it| it.asset_root()))
}

/// The name of a file's project, if it is in one that has a name.
pub fn project_name(file: &Path) -> Option<String> {
    Some(Project::around(file).ok()??.document.name).filter(|it| !it.trim().is_empty())
}

/// A folder with a `sindri.toml`.
#[derive(Debug)]
pub struct Project {
    folder: PathBuf,
    file: SourceFile,
    document: ProjectDocument,
}

impl Project {
    /// Reads the project in a folder.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let file = read_text(&folder.join(ProjectDocument::FILE_NAME))?;
        Ok(Self { folder: folder.to_owned(), document: ProjectDocument::parse(&file)?, file })
    }

    /// The nearest project above a file.
    fn around(file: &Path) -> Result<Option<Self>, Problem> {
        absolute(file)
            .ancestors()
            .skip(1)
            .find(|it| it.join(ProjectDocument::FILE_NAME).is_file())
            .map(Self::open)
            .transpose()
    }

    /// The folder that its asset ids start from.
    pub fn asset_root(&self) -> PathBuf {
        Some(self.folder.join("assets"))
            .filter(|it| it.is_dir())
            .unwrap_or_else(|| self.folder.clone())
    }

    /// The scene that the game starts in.
    pub fn main_scene(&self) -> Result<PathBuf, Problem> {
        let Some(scene) = &self.document.main_scene else {
            return Err(Problem::invalid("this project has no `main_scene`")
                .at(self.file.whole())
                .help("set it under [project], or name a scene file"));
        };
        self.resolve(&self.asset_root(), scene.strip_prefix("assets/").unwrap_or(scene), scene)
    }

    /// A problem for each scene or asset that the project file names and that is not there.
    pub fn missing_files(&self) -> Vec<Problem> {
        let ProjectDocument { main_scene, scenes, include, .. } = &self.document;
        let main = main_scene.as_ref().map(|_| self.main_scene());
        let scenes = scenes.iter().map(|scene| self.resolve(&self.folder, scene, scene));
        let included = include.iter().map(|id| self.resolve(&self.asset_root(), id, id));
        main.into_iter().chain(scenes).chain(included).filter_map(Result::err).collect()
    }

    /// Finds a file under the name given or, since documents were renamed, with or without `.json`.
    fn resolve(&self, root: &Path, id: &str, written: &str) -> Result<PathBuf, Problem> {
        let at = self.file.text().find(written);
        let place =
            at.map_or_else(|| self.file.whole(), |at| self.file.place(at..at + written.len()));
        AssetId::new(id).map_err(|error| Problem::invalid(error.to_string()).at(place.clone()))?;
        let renamed = id.strip_suffix(".json").map_or_else(|| format!("{id}.json"), str::to_owned);
        let found = [root.join(id), root.join(renamed)].into_iter().find(|path| path.is_file());
        found.ok_or_else(|| not_found(&root.join(id)).at(place))
    }
}

/// Reads a text file, named as [`display`] names it.
pub fn read_text(path: &Path) -> Result<SourceFile, Problem> {
    SourceFile::decode(&display(path), &read_bytes(path)?)
}

/// Reads any file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    match fs::read(path) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(path)),
        Err(error) => Err(Problem::invalid(format!("cannot read {}: {error}", display(path)))),
    }
}

/// A path as messages show it: from the current folder, if it is inside that.
pub fn display(path: &Path) -> String {
    let path = absolute(path);
    let relative = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    match relative {
        Some(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        relative => relative.unwrap_or(&path).display().to_string(),
    }
}

/// A path from the root, with no `.` or `..` in it. Links are not followed.
pub fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match component {
            Component::ParentDir => drop(clean.pop()),
            other => clean.push(other),
        }
    }
    clean
}

fn not_found(path: &Path) -> Problem {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let neighbours = absolute(path).parent().map(file_names).unwrap_or_default();
    let renamed =
        neighbours.iter().find(|it| it.trim_end_matches(".json") == name.trim_end_matches(".json"));
    let help = renamed
        .map(|it| format!("did you mean `{it}`?"))
        .or_else(|| did_you_mean(&name, &neighbours));
    Problem::invalid(format!("there is no file {}", display(path))).maybe_help(help)
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// Whether a search of a project goes into a file or a folder with this name.
pub fn is_searched(name: &str) -> bool {
    !name.starts_with('.') && !matches!(name, "target" | "node_modules")
}

/// A scene with no project could be anywhere, even above everything that its user has.
const MOST_FOLDERS_WITHOUT_PROJECT: usize = 500;

#[derive(Debug)]
struct FolderSource {
    root: PathBuf,
    project: Option<Project>,
}

impl AssetSource for FolderSource {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        fs::read(self.root.join(id.as_str()))
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        let names = file_names(&self.root.join(folder));
        names.iter().filter_map(|name| AssetId::new(&format!("{folder}{name}")).ok()).collect()
    }

    /// It leaves out any other project inside this one, and goes through a link only once.
    fn all(&self) -> Vec<AssetId> {
        let (mut ids, mut folders, mut seen) =
            (Vec::new(), VecDeque::from([String::new()]), BTreeSet::new());
        while let Some(folder) = folders.pop_front() {
            let path = self.root.join(&folder);
            let is_another = !folder.is_empty() && path.join(ProjectDocument::FILE_NAME).is_file();
            let is_too_far = self.project.is_none() && seen.len() >= MOST_FOLDERS_WITHOUT_PROJECT;
            if is_another
                || is_too_far
                || !fs::canonicalize(&path).is_ok_and(|real| seen.insert(real))
            {
                continue;
            }
            for id in self.list(&folder).into_iter().filter(|id| is_searched(id.file_name())) {
                if self.root.join(id.as_str()).is_dir() {
                    folders.push_back(format!("{id}/"))
                } else {
                    ids.push(id)
                }
            }
        }
        ids.sort();
        ids
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        let project = self.project.as_ref()?;
        let is_it = |path: &&String| {
            SceneDocument::names_agree(path.rsplit('/').next().unwrap_or_default(), name)
        };
        let main = project.document.main_scene.as_ref().filter(is_it).map(|_| project.main_scene());
        let path = main.or_else(|| {
            project
                .document
                .scenes
                .iter()
                .find(is_it)
                .map(|it| project.resolve(&project.folder, it, it))
        })?;
        Some(path.and_then(|path| read_text(&path)))
    }

    fn describe(&self, id: &AssetId) -> String {
        display(&self.root.join(id.as_str()))
    }
}
