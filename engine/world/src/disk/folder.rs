//! The assets in a folder.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::paths::file_names;
use super::{Project, as_on_disk, display, read_text, read_within_limit, require_inside};
use crate::{AssetId, AssetSource, Problem, ProjectDocument, SceneDocument, SourceFile};

/// Whether a search of a project goes into a file or a folder with this name.
pub fn is_searched(name: &str) -> bool {
    !name.starts_with('.') && !matches!(name, "target" | "node_modules")
}

/// A scene with no project could be anywhere, even above everything that its user has.
const MOST_FOLDERS_WITHOUT_PROJECT: usize = 500;

#[derive(Debug)]
pub(super) struct FolderSource {
    root: PathBuf,
    project: Option<Project>,
}

impl FolderSource {
    pub(super) fn new(root: PathBuf, project: Option<Project>) -> Self {
        Self { root, project }
    }

    fn path(&self, id: &str) -> PathBuf {
        as_on_disk(self.root.join(id))
    }

    fn require_inside(&self, path: &Path) -> Result<(), Problem> {
        require_inside(path, self.project.as_ref().map_or(&self.root, |it| &it.folder))
    }
}

impl AssetSource for FolderSource {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        let path = self.path(id.as_str());
        self.require_inside(&path).map_err(|it| io::Error::other(it.summary()))?;
        // Opening a pipe would wait for ever.
        match fs::metadata(&path)?.is_file() {
            true => read_within_limit(&path),
            false => Err(io::Error::other("it is not a plain file")),
        }
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        let path = self.path(folder);
        let mut names = self.require_inside(&path).map(|()| file_names(&path)).unwrap_or_default();
        names.retain(|it| {
            !path.join(it).is_symlink() || self.require_inside(&path.join(it)).is_ok()
        });
        names.iter().filter_map(|name| AssetId::new(&format!("{folder}{name}")).ok()).collect()
    }

    /// It leaves out any other project inside this one, and goes through a link only once.
    fn all(&self) -> Vec<AssetId> {
        let (mut ids, mut folders, mut seen) =
            (Vec::new(), VecDeque::from([String::new()]), BTreeSet::new());
        while let Some(folder) = folders.pop_front() {
            let path = self.path(&folder);
            let is_another = !folder.is_empty() && path.join(ProjectDocument::FILE_NAME).is_file();
            let is_too_far = self.project.is_none() && seen.len() >= MOST_FOLDERS_WITHOUT_PROJECT;
            if is_another
                || is_too_far
                || !fs::canonicalize(&path).is_ok_and(|real| seen.insert(real))
            {
                continue;
            }
            for id in self.list(&folder).into_iter().filter(|id| is_searched(id.file_name())) {
                if self.path(id.as_str()).is_dir() {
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
            SceneDocument::names_agree(path.rsplit(['/', '\\']).next().unwrap_or_default(), name)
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
        display(&self.path(id.as_str()))
    }
}
