//! The assets in a folder.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use gullin_world::{AssetCache, AssetId, AssetSource, Problem, SceneDocument, SourceFile};

use crate::names::Names;
use crate::paths::file_names;
use crate::{Project, display, read_text, read_within_limit, require_inside};

/// Whether a search of a project goes into a file or a folder with this name.
pub fn is_searched(name: &str) -> bool {
    !name.starts_with('.') && !matches!(name, "target" | "node_modules")
}

/// The file in which an export lists what it has written.
pub const EXPORT_LISTING: &str = "gullin-export.txt";

/// Whether a folder holds an exported game. Its copies of assets are no part of any project around it.
pub fn is_export(folder: &Path) -> bool {
    folder.join(EXPORT_LISTING).is_file()
}

/// A scene with no project could be anywhere, even above everything that its user has.
const MOST_FOLDERS_WITHOUT_PROJECT: usize = 500;

#[derive(Debug)]
pub(crate) struct FolderSource {
    root: PathBuf,
    project: Option<Project>,
    names: Arc<Names>,
    cache: AssetCache,
}

impl FolderSource {
    pub(crate) fn new(root: PathBuf, project: Option<Project>) -> Self {
        let names = project.as_ref().map(|project| project.names.clone()).unwrap_or_default();
        Self { root, project, names, cache: AssetCache::default() }
    }

    /// The assets in the folder that is at `path`, and whose id is `folder`. Each has its own path.
    fn entries(&self, folder: &str, path: &Path) -> Vec<(AssetId, PathBuf)> {
        let mut entries = Vec::new();
        if self.require_inside(path).is_err() {
            return entries;
        }
        for name in file_names(path) {
            let path = path.join(&name);
            let leads_outside = path.is_symlink() && self.require_inside(&path).is_err();
            if !leads_outside && let Ok(id) = AssetId::new(&format!("{folder}{name}")) {
                entries.push((id, path));
            }
        }
        entries
    }

    fn require_inside(&self, path: &Path) -> Result<(), Problem> {
        require_inside(path, self.project.as_ref().map_or(&self.root, |project| &project.folder))
    }
}

impl AssetSource for FolderSource {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        let path = self.names.find(&self.root, id.as_str()).or(Err(io::ErrorKind::NotFound))?;
        self.require_inside(&path).map_err(|problem| io::Error::other(problem.summary()))?;
        // Opening a pipe would wait for ever.
        if !fs::metadata(&path)?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        read_within_limit(&path)
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        let Ok(path) = self.names.find(&self.root, folder) else { return Vec::new() };
        self.entries(folder, &path).into_iter().map(|(id, _)| id).collect()
    }

    /// It leaves out any export or other project inside this one, and goes through a link only once. It looks
    /// at the disk again each time, so a watcher can tell when a script has been added.
    fn all(&self) -> Vec<AssetId> {
        let (mut ids, mut seen) = (Vec::new(), BTreeSet::new());
        let mut folders = VecDeque::from([(String::new(), self.root.clone())]);
        while let Some((folder, path)) = folders.pop_front() {
            let is_another = !folder.is_empty() && (Project::is_in(&path) || is_export(&path));
            let is_too_far = self.project.is_none() && seen.len() >= MOST_FOLDERS_WITHOUT_PROJECT;
            if is_another
                || is_too_far
                || !fs::canonicalize(&path).is_ok_and(|real| seen.insert(real))
            {
                continue;
            }
            for (id, path) in self.entries(&folder, &path) {
                if !is_searched(id.file_name()) {
                    continue;
                }
                if path.is_dir() {
                    folders.push_back((format!("{id}/"), path));
                } else {
                    ids.push(id);
                }
            }
        }
        ids.sort();
        ids
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        let project = self.project.as_ref()?;
        let has_name = |path: &&String| {
            SceneDocument::names_agree(path.rsplit(['/', '\\']).next().unwrap_or_default(), name)
        };
        let main =
            project.document.main_scene.as_ref().filter(has_name).map(|_| project.main_scene());
        let path = main.or_else(|| {
            project
                .document
                .scenes
                .iter()
                .find(has_name)
                .map(|scene| project.resolve(&project.folder, scene, scene))
        })?;
        Some(path.and_then(|path| read_text(&path)))
    }

    fn listed_scene_names(&self) -> Vec<String> {
        let documents = self.project.iter().map(|project| &project.document);
        let paths =
            documents.flat_map(|document| document.main_scene.iter().chain(&document.scenes));
        paths.filter_map(|path| path.rsplit(['/', '\\']).next()).map(str::to_owned).collect()
    }

    fn stylesheets(&self) -> Vec<String> {
        self.project.iter().flat_map(Project::stylesheets).cloned().collect()
    }

    fn describe(&self, id: &AssetId) -> String {
        let found = self.names.find(&self.root, id.as_str());
        display(&found.unwrap_or_else(|_| self.root.join(id.as_str())))
    }

    fn cache(&self) -> Option<&AssetCache> {
        Some(&self.cache)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::names::tests::CapitalsDisk;

    #[test]
    fn an_asset_or_a_listed_scene_in_the_wrong_case_is_missing_though_the_disk_would_open_it() {
        let folder = tempfile::tempdir().unwrap();
        let manifest = "format_version = 1\n[project]\nmain_scene = \"main.scene\"";
        for (name, text) in [("sindri.toml", manifest), ("main.scene", ""), ("hero.png", "")] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut project = Project::open(folder.path()).unwrap();
        let hero = AssetId::new("hero.png").unwrap();

        let source = FolderSource::new(folder.path().to_owned(), Some(project.clone()));
        assert!(source.read(&hero).is_ok() && source.listed_scene("main.scene").unwrap().is_ok());

        project.names = Arc::new(Names::on(&CapitalsDisk));
        let source = FolderSource::new(folder.path().to_owned(), Some(project));
        assert_eq!(source.read(&hero).unwrap_err().kind(), io::ErrorKind::NotFound);
        let problem = source.listed_scene("main.scene").unwrap().unwrap_err();
        assert!(problem.summary().ends_with("did you mean `MAIN.SCENE`?"), "{problem}");
    }
}
