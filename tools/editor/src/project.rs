//! The project that is open: where it is, what files it has, and when those change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use gullin_disk::{self as disk, FolderWatch};
use gullin_golden::write_atomically;
use gullin_session::Codebase;
use gullin_world::{AssetId, AssetSource, FileKind, ImageFile, Problem, ProjectDocument, Sheet};

/// A scene with nothing in it but a camera that sees nine units from top to bottom.
pub(crate) const NEW_SCENE: &str = include_str!("new.scene");

const FIRST_SCENE: &str = "assets/main.scene";
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// When each file was last written, and its length.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// What has been written to since a project's files were last read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Changed {
    Nothing,
    /// No open scene is made from another, so none needs loading again.
    OnlyScenes,
    Assets,
}

pub(crate) struct Project {
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
    pub(crate) main_scene: Option<PathBuf>,
    pub(crate) root: PathBuf,
    pub(crate) assets: Arc<dyn AssetSource>,
    pub(crate) code: Codebase,
    /// Its assets of a known kind, in order.
    pub(crate) files: Vec<AssetId>,
    /// Goes up whenever its files are read again.
    pub(crate) revision: u64,
    /// The file from which its manifest and its assets are found.
    anchor: PathBuf,
    stamps: Stamps,
    has_news: Arc<AtomicBool>,
}

impl Project {
    /// Opens the project that a folder or a file is in. A scene with no project brings its own folder.
    pub(crate) fn open(path: &Path, context: &egui::Context) -> Result<Self, Problem> {
        let path = disk::absolute(path);
        if !path.exists() {
            return Err(Problem::invalid(format!("there is no {}", disk::display(&path))));
        }
        let anchor = match disk::Project::folder_around(&path) {
            Some(folder) => folder.join(ProjectDocument::FILE_NAME),
            None if path.is_file() => path,
            None => {
                let cause = format!("{} is not a project", disk::display(&path));
                return Err(Problem::invalid(cause)
                    .help("create one there, or choose a folder that has a `sindri.toml`"));
            }
        };
        let project = Self::read(anchor, Arc::default(), 0)?;
        project.watch(context.clone());
        Ok(project)
    }

    /// Makes a folder a project with one scene. It replaces no file.
    pub(crate) fn create(folder: &Path) -> Result<(), Problem> {
        let folder = disk::absolute(folder);
        let (manifest, scene) = (folder.join(ProjectDocument::FILE_NAME), folder.join(FIRST_SCENE));
        if manifest.exists() {
            let cause = format!("{} is a project already", disk::display(&folder));
            return Err(Problem::invalid(cause).help("open it"));
        }
        if !scene.exists() {
            write_new(&scene, NEW_SCENE.as_bytes())?;
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        write_new(&manifest, gullin_project::manifest_text(&name, FIRST_SCENE).as_bytes())
    }

    fn read(anchor: PathBuf, has_news: Arc<AtomicBool>, revision: u64) -> Result<Self, Problem> {
        let folder = anchor.parent().unwrap_or(&anchor).to_owned();
        let (root, assets) = (disk::asset_root(&anchor)?, disk::assets_for(&anchor)?);
        let all = assets.all();
        let stamps = stamps_of(&anchor, &root, &all);
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            name: disk::project_name(&anchor).unwrap_or(folder_name),
            main_scene: disk::Project::open(&folder).and_then(|project| project.main_scene()).ok(),
            code: Codebase::compile(&assets),
            files: all.into_iter().filter(|id| id.kind().is_some()).collect(),
            folder,
            root,
            assets,
            revision,
            anchor,
            stamps,
            has_news,
        })
    }

    /// Starts a thread that wakes the editor when a file changes, so that an idle one need not look.
    fn watch(&self, context: egui::Context) {
        let (roots, has_news) = ([self.folder.clone()], Arc::downgrade(&self.has_news));
        let since = SystemTime::now();
        std::thread::spawn(move || {
            let mut watch = FolderWatch::of_assets(&roots, Some(since));
            while let Some(has_news) = has_news.upgrade() {
                if watch.has_settled() {
                    has_news.store(true, Ordering::Relaxed);
                    context.request_repaint();
                }
                drop(has_news);
                std::thread::sleep(LOOK_EVERY);
            }
        });
    }

    /// Whether a file may have changed since this was last called.
    pub(crate) fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::Relaxed)
    }

    /// Reads its files again if any has changed, and says which kinds had.
    pub(crate) fn refresh(&mut self) -> Result<Changed, Problem> {
        if stamps_of(&self.anchor, &self.root, &self.assets.all()) == self.stamps {
            return Ok(Changed::Nothing);
        }
        let fresh = Self::read(self.anchor.clone(), self.has_news.clone(), self.revision + 1)?;
        let earlier = std::mem::replace(self, fresh).stamps;
        let is_scene = |path: &Path| FileKind::of(&path.to_string_lossy()) == Some(FileKind::Scene);
        let are_assets_alike = earlier.len() == self.stamps.len()
            && earlier
                .iter()
                .zip(&self.stamps)
                .all(|(old, new)| old == new || old.0 == new.0 && is_scene(old.0));
        Ok(if are_assets_alike { Changed::OnlyScenes } else { Changed::Assets })
    }

    pub(crate) fn files_of(&self, kind: FileKind) -> impl Iterator<Item = &AssetId> {
        self.files.iter().filter(move |id| id.kind() == Some(kind))
    }

    pub(crate) fn path_of(&self, id: &AssetId) -> PathBuf {
        disk::as_on_disk(self.root.join(id.as_str()))
    }

    pub(crate) fn id_of(&self, path: &Path) -> Option<AssetId> {
        AssetId::new(disk::absolute(path).strip_prefix(&self.root).ok()?.to_str()?).ok()
    }

    /// The file of the sheet beside an image, whether or not there is one.
    pub(crate) fn sheet_path(&self, image: &AssetId) -> PathBuf {
        let [usual, long] =
            ["sheet", "sheet.json"].map(|ending| self.path_of(image).with_extension(ending));
        if long.is_file() && !usual.is_file() { long } else { usual }
    }

    /// The named parts of an image, from its own file and from the sheet beside it.
    pub(crate) fn sheet_of(&self, image: &AssetId) -> Option<Sheet> {
        let own = || {
            ImageFile::open(image.as_str(), &self.assets.bytes(image).ok()?).ok()?.sheet().ok()?
        };
        let beside = disk::read_text(&self.sheet_path(image)).and_then(Sheet::parse).ok();
        Sheet::joined((image.kind() == Some(FileKind::Aseprite)).then(own).flatten(), beside)
    }

    pub(crate) fn image(&self, id: &AssetId) -> Result<image::RgbaImage, Problem> {
        ImageFile::open(&self.assets.describe(id), &self.assets.bytes(id)?)?.image()
    }
}

fn stamps_of(anchor: &Path, root: &Path, ids: &[AssetId]) -> Stamps {
    // A model's buffer is of no known kind.
    let ids = ids.iter().filter(|id| id.kind().is_some() || id.has_ending(".bin"));
    let paths = ids.map(|id| disk::as_on_disk(root.join(id.as_str()))).chain([anchor.to_owned()]);
    let stamp = |path: &Path| {
        path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))
    };
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}

/// Writes a file that does not exist yet.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    if path.symlink_metadata().is_ok() {
        let cause = format!("{} exists already", disk::display(path));
        return Err(Problem::invalid(cause).help("choose another name"));
    }
    write_atomically(path, bytes).map_err(|error| Problem::invalid(error.to_string()))
}
