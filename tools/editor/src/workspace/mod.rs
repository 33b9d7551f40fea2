//! All that the panels share: the project, its open files, the running game and the tests.

mod console;
mod editing;
mod entities;
mod files;
mod new_files;
mod playing;
mod templates;
mod tools;
mod upkeep;

use std::path::{Path, PathBuf};

use gullin_frame::Viewport;
use gullin_sim::SaveStore;
use gullin_world::edit::Edit;
use gullin_world::{AssetId, Problem};

pub(crate) use console::{Console, Entry, Severity};
pub(crate) use new_files::NewFile;
pub(crate) use templates::{Template, starter};
pub(crate) use tools::{Brush, Tool};

use crate::documents::{DataFile, Document, Gesture, SceneFile, recoverable_in};
use crate::panels::Panel;
use crate::play::Play;
use crate::project::Project;
use crate::testing::Tests;

pub(crate) struct Workspace {
    pub(crate) context: egui::Context,
    pub(crate) project: Project,
    pub(crate) scenes: Vec<SceneFile>,
    /// The position among `scenes` of the one that is shown.
    pub(crate) current: usize,
    pub(crate) data: Vec<DataFile>,
    /// The sheet, tile set or profile that Undo acts on, if one was edited after the scene.
    pub(crate) focused_data: Option<PathBuf>,
    /// The file that is chosen in the Project panel, and the line of it that a problem is on.
    pub(crate) chosen: Option<(AssetId, Option<usize>)>,
    pub(crate) play: Option<Box<Play>>,
    pub(crate) tests: Tests,
    pub(crate) console: Console,
    pub(crate) tool: Tool,
    pub(crate) brush: Brush,
    /// The size that the Game view gives the game.
    pub(crate) game_viewport: Viewport,
    /// The sequence of the selected entity that the Timeline shows in the Scene view, and at what time.
    pub(crate) sequence_preview: Option<(String, f32)>,
    /// What a panel or a command has asked the user.
    pub(crate) question: Option<Question>,
    /// The panel that was last clicked in. It decides what the Delete key removes.
    pub(crate) active_panel: Panel,
    /// The panels to bring to the front.
    pub(crate) wanted_panels: Vec<Panel>,
    /// Whether the Scene view should frame the selection.
    pub(crate) wants_focus: bool,
    /// Goes up whenever what the panels show of the scene may have changed.
    pub(crate) revision: u64,
    /// The game's save, which lasts from one play to the next until the editor quits.
    saves: SaveStore,
    recovery_folder: PathBuf,
    gesture: Gesture,
    upkeep: upkeep::Upkeep,
}

/// Something that a dialog asks.
pub(crate) enum Question {
    /// What to call a new file. It has the text so far, and why the last answer would not do.
    Name { file: NewFile, text: String, refusal: Option<Problem> },
    /// Whether to save before going on.
    Unsaved(Leaving),
    /// Whether to drop the edits of the document that Undo acts on.
    Revert,
    /// Whether to give the scene the edits that were made in play, each with its label.
    KeepEdits(Vec<(String, Vec<Edit>)>),
}

/// What is being closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    Scene(usize),
    Project,
    Editor,
}

impl Workspace {
    /// Opens a project, with the scene that `path` names or else its main one, and any unsaved work.
    pub(crate) fn open(
        path: &Path,
        state_folder: &Path,
        context: &egui::Context,
    ) -> Result<Self, Problem> {
        let project = Project::open(path, context)?;
        let mut workspace = Self {
            context: context.clone(),
            tests: Tests::new(&project, context),
            project,
            scenes: Vec::new(),
            current: 0,
            data: Vec::new(),
            focused_data: None,
            chosen: None,
            play: None,
            console: Console::default(),
            tool: Tool::Move,
            brush: Brush::default(),
            game_viewport: Viewport::default(),
            sequence_preview: None,
            question: None,
            active_panel: Panel::Hierarchy,
            wanted_panels: Vec::new(),
            wants_focus: false,
            revision: 0,
            saves: SaveStore::default(),
            recovery_folder: state_folder.join("recovery"),
            gesture: None,
            upkeep: upkeep::Upkeep::default(),
        };
        let is_scene = path.is_file() && files::is_scene(path);
        let first = is_scene.then(|| path.to_owned()).or(workspace.project.main_scene.clone());
        let recoverable = recoverable_in(&workspace.recovery_folder, &workspace.project.folder);
        for path in first.into_iter().chain(recoverable) {
            workspace.open_document(&path);
        }
        workspace.current = 0;
        workspace.check_project();
        Ok(workspace)
    }

    pub(crate) fn scene(&self) -> Option<&SceneFile> {
        self.scenes.get(self.current)
    }

    pub(crate) fn scene_mut(&mut self) -> Option<&mut SceneFile> {
        self.scenes.get_mut(self.current)
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &dyn Document> {
        let scenes = self.scenes.iter().map(|scene| scene as &dyn Document);
        scenes.chain(self.data.iter().map(|data| data as &dyn Document))
    }

    fn documents_mut(&mut self) -> (Vec<&mut dyn Document>, &Project, &mut Console) {
        let scenes = self.scenes.iter_mut().map(|scene| scene as &mut dyn Document);
        let all = scenes.chain(self.data.iter_mut().map(|data| data as &mut dyn Document));
        (all.collect(), &self.project, &mut self.console)
    }

    /// The position among the [documents](Self::documents) of the one that Undo acts on.
    pub(crate) fn focused_position(&self) -> Option<usize> {
        let path = self.focused_data.as_ref().or(self.scene().map(|scene| &scene.file().path))?;
        self.documents().position(|document| document.file().path == *path)
    }

    pub(crate) fn focused(&self) -> Option<&dyn Document> {
        self.documents().nth(self.focused_position()?)
    }

    pub(crate) fn show_panel(&mut self, panel: Panel) {
        self.wanted_panels.push(panel);
        self.context.request_repaint();
    }

    /// Notes that the panels have something new to show.
    pub(crate) fn touch(&mut self) {
        self.revision += 1;
        self.context.request_repaint();
    }

    /// Shows the problem of a result that has one, and says whether it was a success.
    pub(crate) fn report(&mut self, result: Result<(), Problem>) -> bool {
        result.map_err(|problem| self.console.report(problem)).is_ok()
    }
}
