//! Projects on a disk. This is the only part of the engine that opens a file.
#![expect(clippy::disallowed_methods, reason = "this module is the disk's AssetSource")]

mod folder;
mod names;
mod paths;
mod project;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{AssetSource, Problem, ProjectDocument, SceneDocument, SourceFile, limits};
use folder::FolderSource;
pub use folder::is_searched;
pub use names::locate;
use paths::not_found;
pub use paths::{absolute, as_on_disk, display, require_inside};
pub use project::Project;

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
    let project = Project::around(&path)?;
    project.iter().try_for_each(|it| require_inside(&path, &it.folder))?;
    Ok(OpenScene { document: read_scene(&path)?, assets: assets_in(project, &path) })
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
    Ok(assets_in(Project::around(file)?, file))
}

fn assets_in(project: Option<Project>, file: &Path) -> Arc<dyn AssetSource> {
    Arc::new(FolderSource::new(root_in(project.as_ref(), file), project))
}

/// The asset root of a file's project, or the file's own folder if it has no project.
pub fn asset_root(file: &Path) -> Result<PathBuf, Problem> {
    Ok(root_in(Project::around(file)?.as_ref(), file))
}

fn root_in(project: Option<&Project>, file: &Path) -> PathBuf {
    let path = absolute(file);
    project.map_or_else(|| path.parent().unwrap_or(&path).to_owned(), Project::asset_root)
}

/// The name of a file's project, if it is in one that has a name.
pub fn project_name(file: &Path) -> Option<String> {
    Some(Project::around(file).ok()??.document.name).filter(|it| !it.trim().is_empty())
}

/// Reads a text file, named as [`display`] names it.
pub fn read_text(path: &Path) -> Result<SourceFile, Problem> {
    SourceFile::decode(&display(path), &read_bytes(path)?)
}

/// Reads any file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    match read_within_limit(path) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(path)),
        Err(error) => Err(Problem::invalid(format!("cannot read {}: {error}", display(path)))),
    }
}

/// Reads a file whole, unless it is past the limit.
fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let (most, length, mut bytes) =
        (limits::largest_file(path), fs::metadata(path)?.len(), Vec::new());
    if length <= most << 20 {
        bytes.reserve(length as usize);
        // A pipe or a device has no length.
        File::open(path)?.take((most << 20) + 1).read_to_end(&mut bytes)?;
    }
    match length.max(bytes.len() as u64) <= most << 20 {
        true => Ok(bytes),
        false => {
            Err(io::Error::other(format!("a file of its kind may be {most} MiB, so split it up")))
        }
    }
}
