//! What is wrong with the project, and what the editor and the game have said.

use egui::{Button, Color32, RichText, ScrollArea, Ui};

use crate::theme;
use crate::workspace::{Console, Entry, Severity, Workspace};

const SEVERITIES: [(Severity, &str); 3] =
    [(Severity::Error, "Errors"), (Severity::Warning, "Warnings"), (Severity::Message, "Messages")];

#[derive(Default)]
pub(super) struct Filter {
    search: String,
    hidden: Vec<Severity>,
}

impl Severity {
    pub(crate) fn colour(self) -> Color32 {
        match self {
            Self::Error => theme::RED,
            Self::Warning => theme::ACCENT,
            Self::Message => Color32::LIGHT_GRAY,
        }
    }
}

impl Filter {
    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            if ui
                .button("Clear")
                .on_hover_text("The project's problems stay until they are mended.")
                .clicked()
            {
                workspace.console.log.clear();
            }
            for (severity, name) in SEVERITIES {
                let is_shown = !self.hidden.contains(&severity);
                if ui.selectable_label(is_shown, name).clicked() {
                    self.hidden.retain(|hidden| *hidden != severity);
                    if is_shown {
                        self.hidden.push(severity);
                    }
                }
            }
            theme::search_field(ui, &mut self.search, "Find in the console");
        });
        let is_shown = |entry: &&Entry| {
            !self.hidden.contains(&entry.severity) && theme::matches(&entry.text, &self.search)
        };
        let Console { log, standing, .. } = &workspace.console;
        let known: std::collections::BTreeSet<_> =
            standing.iter().map(|entry| &entry.text).collect();
        let said = log.iter().filter(|entry| !known.contains(&entry.text));
        let entries: Vec<_> = said.chain(standing).filter(is_shown).collect();
        if entries.is_empty() {
            return theme::hint(ui, "Problems show here, and so does whatever scripts print.");
        }
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, visible| {
            for entry in &entries[visible] {
                let place =
                    entry.problem.as_ref().and_then(|problem| problem.place()).map(|place| {
                        let file = place.file_name().rsplit(['/', '\\']).next().unwrap_or_default();
                        place
                            .line_and_column()
                            .map_or(format!("{file}: "), |(line, _)| format!("{file}:{line}: "))
                    });
                let count =
                    if entry.count > 1 { format!("({}×) ", entry.count) } else { String::new() };
                let text = format!(
                    "{count}{}{}",
                    place.unwrap_or_default(),
                    entry.text.replace('\n', " ")
                );
                let row = ui.add(
                    Button::selectable(false, RichText::new(text).color(entry.severity.colour()))
                        .truncate(),
                );
                let whole = |ui: &mut Ui| {
                    drop(ui.monospace(
                        entry.problem.as_ref().map_or(entry.text.clone(), ToString::to_string),
                    ))
                };
                if row.on_hover_ui(whole).clicked() {
                    clicked = entry.problem.clone();
                }
            }
        });
        if let Some(problem) = clicked {
            workspace.go_to(&problem);
        }
    }
}
