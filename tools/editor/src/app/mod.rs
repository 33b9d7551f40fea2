//! The editor as a whole: what is around the panels, and which project is open.

mod bars;
mod commands;
mod dialogs;
mod dock;
mod palette;
mod typing;
mod welcome;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use eframe::egui_wgpu::RenderState;
use egui::{Ui, ViewportCommand};
use gullin_render::OpenError;
use gullin_session::Session;
use gullin_world::Problem;

pub(crate) use bars::create_menu;
use dock::Dock;

use crate::graphics::Graphics;
use crate::panels::Panels;
use crate::preferences::Preferences;
use crate::theme;
use crate::workspace::{Leaving, Question, Workspace};

/// The editor, apart from any window. [`run`](crate::run) puts it in one.
pub struct Editor {
    context: egui::Context,
    graphics: Rc<Graphics>,
    /// Where its preferences and its unsaved work are kept.
    folder: PathBuf,
    preferences: Preferences,
    welcome: welcome::Welcome,
    opened: Option<Box<Opened>>,
    title: String,
}

/// The editor while it has a project.
struct Opened {
    workspace: Workspace,
    panels: Box<Panels>,
    dock: Dock,
    palette: Option<palette::Palette>,
    /// A command that waits for a text field to give up its text, and the frame that it was asked in.
    delayed: Option<(commands::Command, u64)>,
    /// What has been closed in this frame, with nothing left to ask.
    left: Option<Leaving>,
    /// What is to be closed once the question about edits that were made in play has its answer.
    leaving_after_answer: Option<Leaving>,
}

impl Editor {
    /// An editor with no project, which draws on this device. It keeps its layout, its recent
    /// projects and its unsaved work in `folder`.
    pub fn new(
        context: &egui::Context,
        graphics: RenderState,
        folder: &Path,
    ) -> Result<Self, OpenError> {
        theme::install(context);
        typing::install(context);
        Ok(Self {
            context: context.clone(),
            graphics: Rc::new(Graphics::new(graphics)?),
            folder: folder.to_owned(),
            preferences: Preferences::read(folder),
            welcome: welcome::Welcome::new(),
            opened: None,
            title: String::new(),
        })
    }

    /// Opens a project's folder, or a scene or a prefab. If it cannot, its welcome page says why.
    pub fn open(&mut self, path: &Path) {
        match Workspace::open(path, &self.folder, &self.context) {
            Ok(workspace) => {
                self.preferences.note_opened(&workspace.project.folder);
                let (panels, dock) = (
                    Box::new(Panels::new(&self.graphics)),
                    Dock::new(self.preferences.layout.clone()),
                );
                self.opened = Some(Box::new(Opened {
                    workspace,
                    panels,
                    dock,
                    palette: None,
                    delayed: None,
                    left: None,
                    leaving_after_answer: None,
                }));
                self.write_preferences();
            }
            Err(problem) => self.welcome.refuse(path, problem),
        }
        self.context.request_repaint();
    }

    /// Shows one frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        match &mut self.opened {
            Some(opened) => opened.ui(ui),
            None => {
                if let Some(path) = self.welcome.ui(ui, &self.preferences.recent) {
                    self.open(&path);
                }
            }
        }
        if let Some(layout) =
            self.opened.as_mut().and_then(|opened| opened.dock.take_changed_layout(ui.ctx()))
        {
            self.preferences.layout = Some(layout);
            self.write_preferences();
        }
        if let Some(closed) = self.opened.take_if(|opened| opened.left.is_some()) {
            ui.ctx().request_repaint();
            if closed.left == Some(Leaving::Editor) {
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        }
        self.update_title();
    }

    fn write_preferences(&mut self) {
        if let (Err(error), Some(opened)) = (self.preferences.write(&self.folder), &mut self.opened)
        {
            opened
                .workspace
                .console
                .report(Problem::warning(format!("the layout will not be remembered: {error}")));
        }
    }

    fn update_title(&mut self) {
        let title =
            self.opened.as_deref().map_or("Gullin".to_owned(), |Opened { workspace, .. }| {
                let mark =
                    if workspace.at_risk(Leaving::Project).is_empty() { "" } else { " (unsaved)" };
                format!("{}{mark} - Gullin", workspace.project.name)
            });
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// The game that is being played, or else the scene that is being edited.
    pub fn session(&self) -> Option<&Session> {
        self.opened.as_ref()?.workspace.session()
    }

    /// The ids of the selected entities.
    pub fn selection(&self) -> &[String] {
        self.opened.as_ref().map_or(&[], |opened| opened.workspace.selection())
    }

    /// Where in the window the Scene view last showed a point of the world.
    pub fn scene_point(&self, point: glam::DVec3) -> Option<egui::Pos2> {
        self.opened.as_ref()?.panels.scene.sight?.project(point)
    }

    /// How long it has spent giving scenes to the GPU, in all.
    pub fn time_spent_rendering(&self) -> std::time::Duration {
        self.graphics.time_spent.get()
    }

    /// Whether a check, a test or a recovery copy is still to follow from what has been done.
    pub fn is_busy(&self) -> bool {
        self.opened.as_ref().is_some_and(|opened| opened.workspace.is_busy())
    }
}

impl Opened {
    fn ui(&mut self, ui: &mut Ui) {
        if ui.input(|input| input.viewport().close_requested()) {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Leaving::Editor);
        }
        self.workspace.begin_frame();
        self.run_delayed(ui.ctx());
        self.take_shortcuts(ui.ctx());
        egui::Panel::top("menus").show(ui, |ui| self.menu_bar(ui));
        egui::Panel::bottom("status").show(ui, |ui| self.status_bar(ui));
        egui::CentralPanel::no_frame()
            .show(ui, |ui| self.dock.ui(ui, &mut self.panels, &mut self.workspace));
        self.workspace.advance_play();
        self.panels.game.end_frame(&mut self.workspace);
        self.palette(ui.ctx());
        self.dialogs(ui.ctx());
    }

    /// Closes something, after asking about any edits that would be lost.
    fn leave(&mut self, leaving: Leaving) {
        self.workspace.stop();
        if matches!(self.workspace.question, Some(Question::KeepEdits(_))) {
            self.leaving_after_answer = Some(leaving);
            return;
        }
        if self.workspace.at_risk(leaving).is_empty() {
            self.finish_leaving(leaving);
        } else {
            self.workspace.question = Some(Question::Unsaved(leaving));
        }
    }

    fn finish_leaving(&mut self, leaving: Leaving) {
        self.workspace.discard(leaving);
        self.left = Some(leaving).filter(|leaving| !matches!(leaving, Leaving::Scene(_)));
    }
}
