//! The bar of menus, open scenes and play controls, and the status bar.

use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};

use super::Opened;
use super::commands::Command;
use crate::documents::Document;
use crate::panels::Panel;
use crate::theme;
use crate::workspace::{Leaving, Severity, Template, Workspace};

pub(crate) fn create_menu(ui: &mut Ui, workspace: &mut Workspace) {
    ui.add_enabled_ui(workspace.session().is_some(), |ui| {
        for (position, group) in Template::ALL.into_iter().enumerate() {
            if position > 0 {
                ui.separator();
            }
            for template in group {
                if ui
                    .button(template.name)
                    .accessible_name(format!("Create {}", template.name))
                    .clicked()
                {
                    workspace.create_from(*template);
                }
            }
        }
    });
}

impl Opened {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| self.menu(ui, &Command::FILE));
            ui.menu_button("Edit", |ui| self.menu(ui, &Command::EDIT));
            ui.menu_button("Create", |ui| create_menu(ui, &mut self.workspace));
            ui.menu_button("View", |ui| {
                self.menu(
                    ui,
                    &[&Panel::ALL.map(|(panel, _)| Command::Show(panel)), &[Command::ResetLayout]],
                )
            });
            ui.separator();
            self.play_controls(ui);
            ui.separator();
            egui::ScrollArea::horizontal().show(ui, |ui| self.scene_tabs(ui));
        });
    }

    fn menu(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        for (position, group) in groups.iter().enumerate() {
            if position > 0 {
                ui.separator();
            }
            for &command in *group {
                let steps = self.workspace.focused().map(|document| document.steps());
                let text = match command {
                    Command::Undo
                        if let Some(label) = steps.and_then(|steps| steps.next_undo()) =>
                    {
                        format!("Undo {label}")
                    }
                    Command::Redo
                        if let Some(label) = steps.and_then(|steps| steps.next_redo()) =>
                    {
                        format!("Redo {label}")
                    }
                    Command::Show(panel) => panel.title().to_owned(),
                    _ => command.name(),
                };
                let shortcut = command
                    .shortcut()
                    .map(|shortcut| ui.ctx().format_shortcut(&shortcut))
                    .unwrap_or_default();
                if ui
                    .add_enabled(self.can_run(command), Button::new(text).shortcut_text(shortcut))
                    .accessible_name(command.name())
                    .clicked()
                {
                    self.run(command);
                }
            }
        }
    }

    fn play_controls(&mut self, ui: &mut Ui) {
        let play = self.workspace.play.as_ref();
        let (is_playing, is_paused) =
            (play.is_some(), play.is_some_and(|play| play.host.is_paused()));
        let controls = [
            (Command::Play, if is_playing { "⏹ Stop" } else { "▶ Play" }, is_playing),
            (Command::Pause, "⏸ Pause", is_paused),
            (Command::Step, "⏭ Step", false),
        ];
        for (command, text, is_on) in controls {
            let shortcut = command
                .shortcut()
                .map(|shortcut| ui.ctx().format_shortcut(&shortcut))
                .unwrap_or_default();
            let button = ui
                .add_enabled(self.can_run(command), Button::new(text).selected(is_on))
                .accessible_name(command.name());
            if button.on_hover_text(format!("{} ({shortcut})", command.name())).clicked() {
                self.run(command);
            }
        }
    }

    fn scene_tabs(&mut self, ui: &mut Ui) {
        let (mut shown, mut closed) = (None, None);
        for (position, scene) in self.workspace.scenes.iter().enumerate() {
            let (name, is_current) =
                (scene.file().short_name(), position == self.workspace.current);
            let text = if scene.is_dirty() { format!("{name} •") } else { name.clone() };
            let tab = ui
                .selectable_label(is_current, text)
                .accessible_name(format!("Open scene {name}"))
                .on_hover_text(scene.file().name());
            if tab.clicked() {
                shown = Some(position);
            }
            if tab.middle_clicked()
                || is_current && theme::icon_button(ui, "✖", &format!("Close {name}")).clicked()
            {
                closed = Some(position);
            }
        }
        if let Some(position) = shown {
            self.workspace.switch_to(position);
        }
        if let Some(position) = closed {
            self.leave(Leaving::Scene(position));
        }
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let workspace = &mut self.workspace;
        let [errors, warnings] = [Severity::Error, Severity::Warning]
            .map(|severity| workspace.console.count_standing(severity));
        let count = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        let problems = match (errors, warnings) {
            (0, 0) => ("No problems".to_owned(), theme::GREEN),
            (0, _) => (count(warnings, "warning"), theme::ACCENT),
            _ => {
                (format!("{}, {}", count(errors, "error"), count(warnings, "warning")), theme::RED)
            }
        };
        let tests =
            workspace.test_summary().map(|(words, colour)| (format!("Tests: {words}"), colour));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (panel, (words, colour)) in
                    [(Panel::Console, Some(problems)), (Panel::Tests, tests)]
                        .into_iter()
                        .filter_map(|(panel, words)| Some((panel, words?)))
                {
                    if ui
                        .add(Button::selectable(false, RichText::new(words).color(colour)))
                        .clicked()
                    {
                        workspace.show_panel(panel);
                    }
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if let Some(play) = &workspace.play {
                        let words = if play.host.is_closed() {
                            "The game has quit."
                        } else {
                            "Playing. Stop puts the scene back."
                        };
                        ui.colored_label(theme::ACCENT, words);
                    }
                    if let Some(status) = &workspace.console.status {
                        ui.add(
                            Label::new(RichText::new(&status.text).color(status.severity.colour()))
                                .truncate(),
                        );
                    }
                });
            });
        });
    }
}
