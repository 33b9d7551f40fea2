//! The files that are open for editing, and how they are saved, reloaded and recovered.

mod data;
mod file;
mod scene;
mod steps;

use gullin_world::{Problem, SourceFile};

pub(crate) use data::DataFile;
pub(crate) use file::{TrackedFile, recoverable_in};
pub(crate) use scene::SceneFile;
pub(crate) use steps::{Gesture, Steps};

use crate::project::Project;

/// An open file, with a history of its edits.
pub(crate) trait Document {
    fn file(&self) -> &TrackedFile;

    fn file_mut(&mut self) -> &mut TrackedFile;

    fn steps(&self) -> &Steps;

    /// What saving would write. A file that did not open has nothing, and so is never written over.
    fn text(&self) -> Option<String>;

    /// Starts again from a text, or from the reason that there is none, with no history.
    fn load(&mut self, source: Result<SourceFile, Problem>, project: &Project);

    fn undo(&mut self) -> Result<(), Problem>;

    fn redo(&mut self) -> Result<(), Problem>;

    fn is_dirty(&self) -> bool {
        self.file().saved_version != Some(self.steps().version())
    }

    /// Its text, if that differs from its file's.
    fn unsaved(&self) -> Option<SourceFile> {
        let text = self.is_dirty().then(|| self.text())??;
        Some(SourceFile::new(self.file().name(), text))
    }

    /// Loads its file, and then any work on it that was never saved. Says whether there was some.
    fn load_or_recover(&mut self, project: &Project) -> bool {
        let source = self.file_mut().read();
        let recovered = self.file_mut().recover();
        let is_recovered = recovered.is_some();
        self.load(recovered.map_or(source, Ok), project);
        if self.text().is_none() && is_recovered {
            // It stays in the recovery folder, for when whatever it needs has been mended.
            self.file_mut().keep_recovery();
        }
        is_recovered
    }

    /// Drops its edits, and loads its file again.
    fn revert(&mut self, project: &Project) {
        let source = self.file_mut().read();
        self.load(source, project);
    }

    /// Writes its file, unless something else has written that since it was read.
    fn save(&mut self) -> Result<(), Problem> {
        let Some(text) = self.is_dirty().then(|| self.text()).flatten() else { return Ok(()) };
        let version = self.steps().version();
        self.file_mut().write(&text, version)
    }

    /// Keeps a copy of its unsaved text, or removes the copy if there is none any more.
    fn update_recovery(&mut self) -> Result<(), Problem> {
        let version = self.is_dirty().then(|| self.steps().version());
        if self.file().recovery_version == version {
            return Ok(());
        }
        let text = version.and_then(|_| self.text());
        self.file_mut().set_recovery(version, text)
    }
}
