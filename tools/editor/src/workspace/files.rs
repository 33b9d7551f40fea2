//! Opening, saving and closing files.

use std::path::Path;

use gullin_disk as disk;
use gullin_project::Unsaved;
use gullin_world::{FileKind, Problem, SourceFile};

use super::{Leaving, Question, Workspace};
use crate::documents::{DataFile, Document, SceneFile, TrackedFile};
use crate::panels::Panel;

pub(super) fn is_scene(path: &Path) -> bool {
    matches!(kind_of(path), Some(FileKind::Scene | FileKind::Prefab))
}

fn kind_of(path: &Path) -> Option<FileKind> {
    FileKind::of(&path.file_name()?.to_string_lossy())
}

impl Workspace {
    /// Shows a file in the panel that is for its kind.
    pub(crate) fn open_file(&mut self, path: &Path) {
        let panel = match kind_of(path) {
            Some(FileKind::Scene | FileKind::Prefab) => Panel::Scene,
            Some(FileKind::TileSet) => Panel::TileSet,
            Some(FileKind::Profile) => Panel::Profile,
            Some(FileKind::Sheet | FileKind::Image | FileKind::Aseprite) => Panel::Sheet,
            _ => Panel::Preview,
        };
        if panel == Panel::Scene {
            self.open_document(path);
        }
        self.chosen = self.project.id_of(path).map(|id| (id, None));
        self.show_panel(panel);
    }

    /// Opens a scene, a prefab, a sheet, a tile set or a profile, unless it is open already.
    pub(crate) fn open_document(&mut self, path: &Path) {
        let file = TrackedFile::new(path, &self.recovery_folder);
        let (path, name) = (file.path.clone(), file.short_name());
        let is_open = self.documents().any(|document| document.file().path == path);
        let is_recovered = if is_open {
            false
        } else if is_scene(&path) {
            self.scenes.push_mut(SceneFile::new(file)).load_or_recover(&self.project)
        } else {
            self.data.push_mut(DataFile::new(file)).load_or_recover(&self.project)
        };
        if is_recovered {
            self.console.say(format!("Recovered unsaved work on {name}. Save it, or revert it."));
        }
        if let Some(position) = self.scenes.iter().position(|scene| scene.file().path == path) {
            self.switch_to(position);
        }
    }

    pub(crate) fn switch_to(&mut self, position: usize) {
        if position != self.current {
            self.stop();
        }
        // The answer about edits that were made in play is for the scene that was played.
        if !matches!(self.question, Some(Question::KeepEdits(_))) {
            self.current = position;
        }
        (self.focused_data, self.sequence_preview) = (None, None);
        self.touch();
    }

    /// Goes to where a problem is: an entity of a scene, or a line of a file.
    pub(crate) fn go_to(&mut self, problem: &Problem) {
        let Some(place) = problem.place() else { return };
        let path = disk::absolute(Path::new(place.file_name()));
        let line = place.line_and_column().map(|(line, _)| line);
        if is_scene(&path) {
            self.open_file(&path);
            let on_line = |scene: &SceneFile| {
                let document = scene.parse(SourceFile::new("", scene.text()?)).ok()?;
                document.entity_on_line(line?).map(str::to_owned)
            };
            // The message names the entity even if the scene has been edited since.
            let named =
                problem.message().strip_prefix("entity `").and_then(|rest| rest.split('`').next());
            let named = named.filter(|id| self.find(id).is_some()).map(str::to_owned);
            if let Some(id) = named.or_else(|| self.scene().and_then(on_line)) {
                self.select([id]);
                self.show_panel(Panel::Inspector);
            }
        } else if let Some(id) = self.project.id_of(&path) {
            self.chosen = Some((id, line));
            self.show_panel(Panel::Preview);
        } else {
            self.open_elsewhere(&path);
        }
    }

    /// Opens a file in the program that the system has for it.
    pub(crate) fn open_elsewhere(&mut self, path: &Path) {
        let cannot =
            |error| Problem::invalid(format!("cannot open {}: {error}", disk::display(path)));
        self.report(open::that_detached(path).map_err(cannot));
    }

    /// Every unsaved text, to lay over the project's files.
    pub(crate) fn unsaved(&self) -> Unsaved {
        self.documents().filter_map(Document::unsaved).collect()
    }

    /// Saves every document that has unsaved edits, and says whether all were saved.
    pub(crate) fn save_all(&mut self) -> bool {
        self.save_where(|_| true)
    }

    fn save_where(&mut self, is_wanted: impl Fn(usize) -> bool) -> bool {
        let (documents, _, console) = self.documents_mut();
        let (mut saved, mut refusals) = (Vec::new(), Vec::new());
        for (position, document) in documents.into_iter().enumerate() {
            if is_wanted(position) && document.is_dirty() {
                match document.save() {
                    Ok(()) => saved.push(document.file().short_name()),
                    Err(problem) => refusals.push(problem),
                }
            }
        }
        if !saved.is_empty() {
            console.say(format!("Saved {}.", saved.join(", ")));
        }
        let is_all_saved = refusals.is_empty();
        for refusal in refusals {
            console.report(refusal);
        }
        self.reread_files();
        is_all_saved
    }

    /// Drops the edits of one of the [documents](Self::documents), and reads its file again.
    pub(crate) fn revert(&mut self, position: usize) {
        let (mut documents, project, _) = self.documents_mut();
        _ = documents[position].file_mut().set_recovery(None, None);
        documents[position].revert(project);
        self.note_edit();
    }

    /// Keeps a document's edits, although its file has changed on disk.
    pub(crate) fn overrule_disk(&mut self, position: usize) {
        self.documents_mut().0[position].file_mut().overrule_disk();
        self.note_edit();
    }

    fn is_left(leaving: Leaving, position: usize) -> bool {
        !matches!(leaving, Leaving::Scene(scene) if scene != position)
    }

    /// The names of the files whose edits would be lost.
    pub(crate) fn at_risk(&self, leaving: Leaving) -> Vec<String> {
        let left =
            self.documents().enumerate().filter(|(position, _)| Self::is_left(leaving, *position));
        let dirty = left.filter(|(_, document)| document.is_dirty());
        dirty.map(|(_, document)| document.file().short_name()).collect()
    }

    pub(crate) fn save_before(&mut self, leaving: Leaving) -> bool {
        self.save_where(|position| Self::is_left(leaving, position))
    }

    /// Closes a scene, or gives up every document, without saving.
    pub(crate) fn discard(&mut self, leaving: Leaving) {
        for (position, document) in self.documents_mut().0.into_iter().enumerate() {
            if Self::is_left(leaving, position) && document.is_dirty() {
                _ = document.file_mut().set_recovery(None, None);
            }
        }
        if !matches!(leaving, Leaving::Scene(position) if position != self.current) {
            self.play = None;
        }
        match leaving {
            Leaving::Scene(position) => {
                self.scenes.remove(position);
                if self.current > position || self.current == self.scenes.len() {
                    self.current = self.current.saturating_sub(1);
                }
            }
            Leaving::Project | Leaving::Editor => {
                (self.scenes, self.data) = (Vec::new(), Vec::new())
            }
        }
        self.note_edit();
    }
}
