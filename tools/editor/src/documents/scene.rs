//! A scene or a prefab that is open.

use gullin_session::{Session, SessionOptions};
use gullin_world::edit::{Edit, History};
use gullin_world::{FileKind, Problem, Problems, SceneDocument, SourceFile};

use super::{Document, Gesture, Steps, TrackedFile};
use crate::project::Project;
use crate::scene_view::SceneCamera;

pub(crate) struct SceneFile {
    file: TrackedFile,
    content: Result<Box<Content>, Problems>,
    history: History,
    steps: Steps,
    /// The ids of the selected entities. The last is the one that the inspector shows.
    pub(crate) selection: Vec<String>,
    /// Where the Scene view looks from, once it has shown this scene.
    pub(crate) camera: Option<SceneCamera>,
}

struct Content {
    /// The scene as it was loaded. Saving keeps the text of each entity that is still as it is here.
    loaded: SceneDocument,
    /// The scene as it is now. It is never stepped.
    session: Session,
}

impl Content {
    /// A copy of the scene with some edits made.
    fn session_after(&self, edits: &[Edit]) -> Result<Session, Problem> {
        let mut trial = self.session.clone();
        trial.edit(&mut History::for_editor(), edits)?;
        Ok(trial)
    }
}

impl SceneFile {
    /// A document that has yet to be loaded.
    pub(crate) fn new(file: TrackedFile) -> Self {
        Self {
            file,
            content: Err(Problems(Vec::new())),
            history: History::for_editor(),
            steps: Steps::default(),
            selection: Vec::new(),
            camera: None,
        }
    }

    pub(crate) fn is_prefab(&self) -> bool {
        FileKind::of(&self.file.short_name()) == Some(FileKind::Prefab)
    }

    /// The scene, or why it did not open.
    pub(crate) fn session(&self) -> Result<&Session, &Problems> {
        self.content.as_ref().map(|content| &content.session)
    }

    pub(crate) fn parse(&self, file: SourceFile) -> Result<SceneDocument, Problem> {
        if self.is_prefab() {
            SceneDocument::parse_prefab(file)
        } else {
            SceneDocument::parse(file)
        }
    }

    /// Applies edits as one step. A prefab must still have exactly one root after them.
    pub(crate) fn edit(
        &mut self,
        label: &str,
        edits: &[Edit],
        gesture: Gesture,
    ) -> Result<(), Problem> {
        if self.is_prefab() {
            let trial = self.content()?.session_after(edits)?;
            let world = trial.world();
            if world.in_scene().filter(|&entity| world.parent(entity).is_none()).count() != 1 {
                return Err(Problem::invalid("a prefab has exactly one root")
                    .help("put everything else under it"));
            }
        }
        if self.apply(edits)? && self.steps.push(label, gesture) {
            self.history.join_last_two();
        }
        Ok(())
    }

    /// What saving would write if some edits were made.
    pub(crate) fn text_after(&self, edits: &[Edit]) -> Result<SourceFile, Problem> {
        let content = self.content()?;
        let document = content.session_after(edits)?.world().to_document();
        Ok(SourceFile::new(self.file.name(), document.to_text_like(&content.loaded)))
    }

    fn content(&self) -> Result<&Content, Problem> {
        self.content.as_deref().map_err(|_| not_open())
    }

    /// Says whether the edits changed anything.
    fn apply(&mut self, edits: &[Edit]) -> Result<bool, Problem> {
        let session = &mut self.content.as_mut().map_err(|_| not_open())?.session;
        let changed = session.edit(&mut self.history, edits)?;
        // The project's check reports whatever is still wrong.
        session.take_output();
        Ok(!changed.is_empty())
    }

    fn session_mut(&mut self) -> Result<&mut Session, Problem> {
        self.content.as_mut().map(|content| &mut content.session).map_err(|_| not_open())
    }

    /// Reads the scene's assets again, and keeps its edits and its history. If it no longer loads,
    /// it stays as it was.
    pub(crate) fn refresh(&mut self, project: &Project) -> Result<(), Problems> {
        let Some(text) = self.text() else {
            self.load_or_recover(project);
            return Ok(());
        };
        let document = self.parse(SourceFile::new(self.file.name(), text))?;
        *self.session_mut()? = start(&document, project)?;
        Ok(())
    }
}

fn not_open() -> Problem {
    Problem::invalid("the scene did not open, so it cannot be edited")
}

fn start(document: &SceneDocument, project: &Project) -> Result<Session, Problems> {
    let mut options = SessionOptions::default();
    options.code = Some(project.code.clone());
    let mut session = Session::load(document, project.assets.clone(), options)?;
    session.take_output();
    Ok(session)
}

impl Document for SceneFile {
    fn file(&self) -> &TrackedFile {
        &self.file
    }

    fn file_mut(&mut self) -> &mut TrackedFile {
        &mut self.file
    }

    fn steps(&self) -> &Steps {
        &self.steps
    }

    fn text(&self) -> Option<String> {
        let Content { loaded, session } = self.content.as_deref().ok()?;
        if self.steps.done() == 0 {
            return Some(loaded.file().text().to_owned());
        }
        Some(session.world().to_document().to_text_like(loaded))
    }

    fn load(&mut self, source: Result<SourceFile, Problem>, project: &Project) {
        (self.history, self.steps) = (History::for_editor(), Steps::default());
        let loaded = source.and_then(|file| self.parse(file)).map_err(Problems::from);
        self.content = loaded
            .and_then(|loaded| Ok(Box::new(Content { session: start(&loaded, project)?, loaded })));
    }

    fn undo(&mut self) -> Result<(), Problem> {
        self.apply(&[Edit::Undo]).map(|_| self.steps.note_undo())
    }

    fn redo(&mut self) -> Result<(), Problem> {
        self.apply(&[Edit::Redo]).map(|_| self.steps.note_redo())
    }
}
