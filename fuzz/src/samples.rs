//! The repository's own files, which are both the seeds and what a damaged file may refer to.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use gullin_session::Codebase;
use gullin_world::{AssetSource, MemorySource};
use walkdir::WalkDir;

const FOLDERS: [&str; 5] =
    ["compatibility", "engine/player/tests", "fuzz/seeds", "goldens", "scenarios"];

/// The length of the longest input, as `fuzz/run` gives it.
const LONGEST: usize = 16_384;

/// The assets of the sample project that uses the most components, so that a scene's references resolve.
pub(crate) static LAB: LazyLock<(Arc<dyn AssetSource>, Codebase)> = LazyLock::new(|| {
    let assets: Arc<dyn AssetSource> = Arc::new(lab_files_in(""));
    (assets.clone(), Codebase::compile(&assets))
});

/// That project's images and sheets.
pub(crate) static TEXTURES: LazyLock<MemorySource> = LazyLock::new(|| lab_files_in("textures/"));

/// A path from the top of the repository.
pub(crate) fn path(from_top: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(from_top)
}

/// The path and the content of each small file whose name has one of these endings.
pub(crate) fn ending_with(endings: &[&str]) -> Vec<(PathBuf, Vec<u8>)> {
    let walk = |folder| WalkDir::new(path(folder)).sort_by_file_name().into_iter().flatten();
    let mut files = Vec::new();
    for entry in FOLDERS.into_iter().flat_map(walk) {
        let name = entry.file_name().to_string_lossy();
        if endings.iter().any(|ending| name.ends_with(ending)) {
            files.push((entry.path().to_owned(), fs::read(entry.path()).expect("it was listed")));
        }
    }
    files.retain(|(_, file)| file.len() < LONGEST);
    files
}

/// The assets of the lab whose ids start with this folder.
pub(crate) fn lab_files_in(folder: &str) -> MemorySource {
    let assets = gullin_disk::assets_for(&path("scenarios/lab/assets/any.scene"))
        .expect("the project opens");
    let ids = assets.all().into_iter().filter(|id| id.as_str().starts_with(folder));
    ids.fold(MemorySource::default(), |all, id| {
        all.with(id.as_str(), assets.read(&id).expect("it was listed"))
    })
}
