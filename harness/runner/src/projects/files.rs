//! A project's files, each listed and read once, with every use noted as an input of its scenario.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use gullin_disk as disk;
use gullin_golden::Digest;
use gullin_project::Unsaved;
use gullin_world::{AssetCache, AssetId, AssetSource, Problem, SourceFile};

use super::memo::Memo;
use crate::inputs::Inputs;

/// Once a project has had this many bytes kept, any further file is read each time that it is needed.
const MOST_BYTES_KEPT: usize = 128 << 20;

type Content = (Arc<[u8]>, Digest);

#[derive(Debug)]
pub(super) struct ProjectFiles {
    source: Arc<dyn AssetSource>,
    root: PathBuf,
    unsaved: Unsaved,
    all: OnceLock<Vec<AssetId>>,
    /// None for a file that could not be read, or that there was no room for.
    contents: Memo<AssetId, Option<Content>>,
    bytes_kept: AtomicUsize,
    /// Those of the files that only have to exist.
    digests: Memo<AssetId, (PathBuf, Option<Digest>)>,
    sound_checks: Memo<AssetId, Result<(), Problem>>,
}

/// The same files, for one scenario.
#[derive(Debug)]
struct TrackedAssets {
    files: Arc<ProjectFiles>,
    inputs: Inputs,
}

impl ProjectFiles {
    pub(super) fn new(source: Arc<dyn AssetSource>, root: PathBuf, unsaved: Unsaved) -> Self {
        Self {
            source,
            root,
            unsaved,
            all: OnceLock::new(),
            contents: Memo::default(),
            bytes_kept: AtomicUsize::new(0),
            digests: Memo::default(),
            sound_checks: Memo::default(),
        }
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// These files as a source of assets that adds each one it is asked for to `inputs`.
    pub(super) fn noting_in(self: &Arc<Self>, inputs: &Inputs) -> Arc<dyn AssetSource> {
        Arc::new(TrackedAssets { files: self.clone(), inputs: inputs.clone() })
    }

    fn read(&self, id: &AssetId) -> io::Result<(Vec<u8>, Digest)> {
        let from_disk = || {
            let bytes = self.source.read(id)?;
            let digest = Digest::of(&bytes);
            Ok((bytes, digest))
        };
        let mut first_read = None;
        let kept = self.contents.get(id.clone(), || {
            let (bytes, digest) = first_read.insert(from_disk()).as_ref().ok()?;
            let with_it =
                |kept: usize| Some(kept + bytes.len()).filter(|&all| all <= MOST_BYTES_KEPT);
            self.bytes_kept.fetch_update(Ordering::Relaxed, Ordering::Relaxed, with_it).ok()?;
            Some((bytes.as_slice().into(), *digest))
        });
        match (first_read, kept) {
            (Some(read), _) => read,
            (None, Some((bytes, digest))) => Ok((bytes.to_vec(), digest)),
            (None, None) => from_disk(),
        }
    }
}

impl AssetSource for TrackedAssets {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        let (read, path) =
            (self.files.read(id), disk::as_on_disk(self.files.root.join(id.as_str())));
        match &read {
            Ok((_, digest)) => self.inputs.note_digest(path, Some(*digest)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.inputs.note_digest(path, None)
            }
            Err(_) => self.inputs.note(&path),
        }
        read.map(|(bytes, _)| bytes)
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        self.files.source.list(folder)
    }

    fn all(&self) -> Vec<AssetId> {
        self.files.all.get_or_init(|| self.files.source.all()).clone()
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        let listed = self.files.source.listed_scene(name);
        if let Some(Ok(file)) = &listed {
            let path = Path::new(file.name());
            match self.files.unsaved.get(file.name()) {
                Some(unsaved) => self.inputs.replace(path, Digest::of(unsaved.text().as_bytes())),
                None => self.inputs.note(path),
            }
        }
        listed
    }

    fn listed_scene_names(&self) -> Vec<String> {
        self.files.source.listed_scene_names()
    }

    fn stylesheets(&self) -> Vec<String> {
        self.files.source.stylesheets()
    }

    fn describe(&self, id: &AssetId) -> String {
        self.files.source.describe(id)
    }

    fn note_required(&self, id: &AssetId) {
        let (path, digest) = self.files.digests.get(id.clone(), || {
            let path = disk::as_on_disk(self.files.root.join(id.as_str()));
            let digest = Digest::of_file(&path);
            (path, digest)
        });
        self.inputs.note_consulted(path, digest);
    }

    fn cache(&self) -> Option<&AssetCache> {
        self.files.source.cache()
    }

    fn check_sound(&self, id: &AssetId) -> Result<(), Problem> {
        self.files.sound_checks.get(id.clone(), || self.files.source.check_sound(id))
    }
}
