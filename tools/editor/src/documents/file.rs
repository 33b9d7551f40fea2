//! A document's tie to the disk: what its file held, and the copy that outlives a crash.

use std::fs;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::{Digest, write_atomically};
use gullin_world::{Problem, SourceFile};
use serde::{Deserialize, Serialize};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Debug)]
pub(crate) struct TrackedFile {
    pub(crate) path: PathBuf,
    /// The version of the document that the file holds, if it holds one.
    pub(super) saved_version: Option<u64>,
    /// The version of the document that its recovery copy holds, if it has one.
    pub(super) recovery_version: Option<u64>,
    /// Whether something else has written the file while the document had unsaved edits.
    pub(crate) has_conflict: bool,
    /// What the file held when it was last read or written.
    seen: Option<Digest>,
    has_mark: bool,
    recovery_path: PathBuf,
}

/// Unsaved work, as it is kept in the editor's own folder.
#[derive(Serialize, Deserialize)]
struct Recovery {
    path: PathBuf,
    /// What the file held when the work was begun.
    against: Option<Digest>,
    text: String,
}

/// The files under a project's folder that have unsaved work in a recovery folder.
pub(crate) fn recoverable_in(recovery_folder: &Path, project: &Path) -> Vec<PathBuf> {
    let copies = fs::read_dir(recovery_folder).into_iter().flatten().flatten();
    let paths = copies.filter_map(|copy| Some(Recovery::read(&copy.path())?.path));
    let mut paths: Vec<_> = paths.filter(|path| path.starts_with(project)).collect();
    paths.sort();
    paths
}

impl Recovery {
    fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }
}

impl TrackedFile {
    pub(crate) fn new(path: &Path, recovery_folder: &Path) -> Self {
        let path = disk::absolute(path);
        let copy = format!("{}.json", Digest::of(path.as_os_str().as_encoded_bytes()));
        Self {
            recovery_path: recovery_folder.join(copy),
            path,
            saved_version: Some(0),
            recovery_version: None,
            has_conflict: false,
            seen: None,
            has_mark: false,
        }
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> String {
        disk::display(&self.path)
    }

    pub(crate) fn short_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn read(&mut self) -> Result<SourceFile, Problem> {
        let bytes = disk::require_inside_its_project(&self.path)
            .and_then(|()| disk::read_bytes(&self.path));
        self.seen = Digest::of_file(&self.path);
        (self.saved_version, self.has_conflict) = (Some(0), false);
        let bytes = bytes?;
        self.seen = Some(Digest::of(&bytes));
        self.has_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        SourceFile::decode(&self.name(), &bytes)
    }

    pub(crate) fn has_changed_on_disk(&self) -> bool {
        Digest::of_file(&self.path) != self.seen
    }

    /// Settles a conflict for the document, so that the next save replaces what is on the disk.
    pub(crate) fn overrule_disk(&mut self) {
        self.seen = Digest::of_file(&self.path);
        (self.saved_version, self.recovery_version, self.has_conflict) = (None, None, false);
    }

    pub(super) fn write(&mut self, text: &str, version: u64) -> Result<(), Problem> {
        if self.has_conflict || self.has_changed_on_disk() {
            self.has_conflict = true;
            return Err(Problem::invalid(format!(
                "{} was not saved, because it has changed on disk",
                self.name()
            )));
        }
        disk::require_inside_its_project(&self.path)?;
        let text = if self.has_mark { format!("{BYTE_ORDER_MARK}{text}") } else { text.to_owned() };
        write_atomically(&self.path, text.as_bytes())
            .map_err(|error| Problem::invalid(error.to_string()))?;
        (self.seen, self.saved_version) = (Some(Digest::of(text.as_bytes())), Some(version));
        self.set_recovery(None, None)
    }

    /// Takes up the work that an earlier run left unsaved, if there is any.
    pub(super) fn recover(&mut self) -> Option<SourceFile> {
        let recovery = Recovery::read(&self.recovery_path)?;
        self.has_conflict = recovery.against != self.seen;
        self.seen = recovery.against;
        (self.saved_version, self.recovery_version) = (None, Some(0));
        Some(SourceFile::new(self.name(), recovery.text))
    }

    /// Leaves the recovery copy alone, though the document has nothing to save.
    pub(super) fn keep_recovery(&mut self) {
        (self.saved_version, self.recovery_version) = (Some(0), None);
    }

    /// Writes the recovery copy of one version, or with no text removes it.
    pub(crate) fn set_recovery(
        &mut self,
        version: Option<u64>,
        text: Option<String>,
    ) -> Result<(), Problem> {
        self.recovery_version = version;
        let cannot = |cause: &dyn std::fmt::Display| {
            Problem::warning(format!(
                "unsaved work on {} would not survive a crash: {cause}",
                self.name()
            ))
        };
        let Some(text) = text else {
            _ = fs::remove_file(&self.recovery_path);
            return Ok(());
        };
        let recovery = Recovery { path: self.path.clone(), against: self.seen, text };
        let bytes = serde_json::to_vec(&recovery).map_err(|error| cannot(&error))?;
        write_atomically(&self.recovery_path, &bytes).map_err(|error| cannot(&error))
    }
}
