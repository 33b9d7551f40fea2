//! Projects, saves and watched folders on a file system.
//!
//! This is the only engine crate that opens a file. The others get their bytes through an
//! [`AssetSource`] or a [`SaveBackend`](gullin_sim::SaveBackend), and this crate implements both.

mod folder;
mod names;
mod paths;
mod project;
mod saves;
mod watch;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_world::{AssetSource, OpenScene, Problem, ProjectDocument, SceneDocument, SourceFile};

use folder::FolderSource;
pub use folder::{EXPORT_LISTING, is_export, is_searched};
pub use names::locate;
use paths::not_found;
pub use paths::{absolute, as_on_disk, display, require_inside};
pub use project::Project;
pub use saves::FileSaves;
pub use watch::{FolderWatch, WatchDepth};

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
    if let Some(project) = &project {
        require_inside(&path, &project.folder)?;
    }
    Ok(OpenScene { document: read_scene(&path)?, assets: assets_in(project, &path) })
}

/// Refuses a file that a link takes out of the project that it is in.
pub fn require_inside_its_project(file: &Path) -> Result<(), Problem> {
    Project::around(file)?.map_or(Ok(()), |project| require_inside(file, &project.folder))
}

/// Reads a scene or, if its name says that it is one, a prefab.
pub fn read_scene(path: &Path) -> Result<SceneDocument, Problem> {
    SceneDocument::parse_by_name(read_text(path)?)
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
    Some(Project::around(file).ok()??.document.name).filter(|name| !name.trim().is_empty())
}

/// The ids under `[assets] include` in a file's project.
pub fn included_assets(file: &Path) -> Vec<String> {
    Project::around(file).ok().flatten().map(|project| project.document.include).unwrap_or_default()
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

/// Reads a file whole, unless it is larger than a file of its kind may be.
fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let limit_in_mib = size_limit_in_mib(path);
    let limit = limit_in_mib << 20;
    let too_large = || {
        io::Error::other(format!("a file of its kind may be {limit_in_mib} MiB, so split it up"))
    };
    let length = fs::metadata(path)?.len();
    if length > limit {
        return Err(too_large());
    }
    // A pipe or a device reports no length, so the read itself is limited too.
    let mut bytes = Vec::with_capacity(length as usize);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Code and TOML take far more memory for each byte than data does, so their limit is lower.
fn size_limit_in_mib(path: &Path) -> u64 {
    let extension = path.extension().unwrap_or_default();
    let is_code = ["toml", "decay", "wgsl"].iter().any(|code| extension.eq_ignore_ascii_case(code));
    if is_code { 8 } else { 128 }
}
