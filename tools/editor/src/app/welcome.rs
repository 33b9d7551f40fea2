//! The page that shows while no project is open.

use std::path::{Path, PathBuf};

use egui::{Button, RichText, ScrollArea, TextEdit, Ui};
use gullin_world::{Problem, ProjectDocument};

use crate::panels::Cached;
use crate::project::Project;
use crate::theme;

const WIDTH: f32 = 560.0;

pub(super) struct Welcome {
    folder: String,
    refusal: Option<Problem>,
    /// The folders inside the one that is typed.
    inside: Cached<String, Vec<PathBuf>>,
}

impl Welcome {
    pub(super) fn new() -> Self {
        let folder = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
        Self { folder, refusal: None, inside: Cached::default() }
    }

    pub(super) fn refuse(&mut self, path: &Path, problem: Problem) {
        (self.folder, self.refusal) =
            (gullin_disk::absolute(path).to_string_lossy().into_owned(), Some(problem));
    }

    /// Returns the folder of a project to open, once one is chosen.
    pub(super) fn ui(&mut self, ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
        let mut chosen = None;
        egui::CentralPanel::default().show(ui, |ui| {
            let page = ui
                .max_rect()
                .shrink2(egui::vec2(((ui.available_width() - WIDTH) / 2.0).max(0.0), 24.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.label(RichText::new("Gullin").size(34.0).color(theme::ACCENT));
                    ui.label("Author a scene, play it, and leave with a test.");
                    ui.add_space(14.0);
                    chosen = recent_projects(ui, recent).or(self.chooser(ui));
                });
            });
        });
        chosen
    }

    fn chooser(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.heading("Open or create a project");
        let field = ui
            .add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY))
            .accessible_name("Project folder");
        let path = PathBuf::from(self.folder.trim());
        let is_project = path.join(ProjectDocument::FILE_NAME).is_file();
        let mut opens = theme::was_entered(ui, &field);
        ui.horizontal(|ui| {
            opens |= ui.add_enabled(is_project || path.is_file(), Button::new("Open")).clicked();
            let create = ui.add_enabled(
                !is_project && !self.folder.trim().is_empty(),
                Button::new("Create a project here"),
            );
            if create
                .on_hover_text(
                    "The folder is made if it does not exist. No file in it is replaced.",
                )
                .clicked()
            {
                self.refusal = Project::create(&path).err();
                opens = self.refusal.is_none();
            }
        });
        if let Some(problem) = &self.refusal {
            theme::error(ui, problem);
        }
        let inside = self.inside.get(self.folder.clone(), || {
            let entries = path
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let mut folders: Vec<_> =
                entries.map(|entry| entry.path()).filter(|path| path.is_dir()).take(500).collect();
            folders.sort();
            folders
        });
        let named = inside.iter().map(|folder| {
            (
                format!("📁 {}", folder.file_name().unwrap_or_default().to_string_lossy()),
                folder.as_path(),
            )
        });
        for (name, folder) in path
            .parent()
            .map(|parent| ("⬆ Up one folder".to_owned(), parent))
            .into_iter()
            .chain(named)
        {
            if ui.selectable_label(false, name).clicked() {
                (self.folder, self.refusal) = (folder.to_string_lossy().into_owned(), None);
            }
        }
        opens.then_some(path)
    }
}

fn recent_projects(ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    if !recent.is_empty() {
        ui.heading("Recent projects");
    }
    for folder in recent {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let button = Button::new(RichText::new(&*name).strong())
            .shortcut_text(folder.to_string_lossy())
            .truncate()
            .min_size(egui::vec2(ui.available_width(), 26.0));
        if ui.add(button).accessible_name(format!("Open {name}")).clicked() {
            chosen = Some(folder.clone());
        }
    }
    ui.add_space(10.0);
    chosen
}
