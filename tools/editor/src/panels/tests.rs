//! The project's scenarios: which pass, what an edit would change, and whether a goal can be reached.

use std::collections::BTreeMap;

use egui::{Button, Color32, Label, RichText, ScrollArea, TextEdit, TextureHandle, Ui};
use gullin_golden::{Failure, Standing, Status};
use gullin_runner::{Decision, ScenarioFile};

use super::Cached;
use crate::graphics::upload;
use crate::testing::{Row, Search};
use crate::theme;
use crate::workspace::Workspace;

/// How long a search for a goal goes on, in seconds.
const SEARCH_SECONDS: f64 = 30.0;
const PICTURES: [(&str, &str); 3] =
    [("expected", "The golden"), ("actual", "Now"), ("diff", "What differs")];

#[derive(Default)]
pub(super) struct TestList {
    /// The name of the scenario whose result is shown.
    chosen: Option<String>,
    goal: String,
    /// The captures that have been read, by their paths from the captures folder.
    pictures: Cached<u64, BTreeMap<String, Option<TextureHandle>>>,
    /// The text of each check that has failed, by its file and its line.
    failed_lines: Cached<u64, BTreeMap<(String, usize), Option<String>>>,
}

fn has_failed(row: &Row) -> bool {
    row.result.as_ref().is_some_and(|trial| trial.status == Status::Failed)
}

/// What has been decided about the golden that a failure proposes, if it proposes one.
fn standing_of(failure: &Failure) -> Option<Standing> {
    failure.proposal.as_ref().map(|proposal| proposal.standing)
}

/// A symbol, a colour and a word for how a scenario stands.
fn standing(row: &Row) -> (&'static str, Color32, &'static str) {
    match row.result.as_ref().map(|trial| trial.status) {
        _ if row.is_waiting => ("⏳", Color32::GRAY, "running"),
        None => ("○", Color32::GRAY, "not run"),
        Some(_) if row.is_stale => ("○", theme::ACCENT, "out of date"),
        Some(Status::Passed) => ("✔", theme::GREEN, "passed"),
        Some(Status::Skipped) => ("○", theme::ACCENT, "skipped"),
        Some(_) => ("✖", theme::RED, "failed"),
    }
}

impl Workspace {
    /// How many scenarios stand each way, such as "1 failed, 4 passed", and the colour of the worst.
    pub(crate) fn test_summary(&self) -> Option<(String, Color32)> {
        let standings: Vec<_> = self.tests.rows.iter().map(standing).collect();
        let groups = ["failed", "running", "out of date", "not run", "skipped", "passed"]
            .map(|word| standings.iter().filter(move |standing| standing.2 == word));
        let words = groups
            .clone()
            .into_iter()
            .filter_map(|mut group| Some(format!("{} {}", group.clone().count(), group.next()?.2)));
        Some((words.collect::<Vec<_>>().join(", "), groups.into_iter().flatten().next()?.1))
    }
}

impl TestList {
    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            if ui.button("Run all").clicked() {
                workspace.tests.run_all(workspace.unsaved());
            }
            let doc =
                "After each edit, saved or not, runs the scenarios that read what it changed.";
            if ui
                .checkbox(&mut workspace.tests.follows_edits, "Rerun on edit")
                .on_hover_text(doc)
                .changed()
            {
                workspace.tests.run_affected(workspace.unsaved());
            }
            if let Some((words, colour)) = workspace.test_summary() {
                ui.colored_label(colour, words);
            }
        });
        let rows = &workspace.tests.rows;
        if rows.is_empty() {
            return theme::hint(
                ui,
                "The project's scenarios folder has no scenarios yet. Play the game, and then press Save as test in the Game view.",
            );
        }
        let named = rows.iter().position(|row| Some(row.file.name()) == self.chosen.as_deref());
        let chosen = named.or_else(|| rows.iter().position(has_failed)).unwrap_or(0);
        let list = egui::Panel::left("scenarios")
            .default_size(170.0)
            .size_range(90.0..=400.0)
            .frame(egui::Frame::NONE);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ui.spacing().interact_size.y,
                rows.len(),
                |ui, visible| {
                    for position in visible {
                        let (name, (symbol, colour, word)) =
                            (rows[position].file.name(), standing(&rows[position]));
                        let button = Button::selectable(
                            position == chosen,
                            (RichText::new(symbol).color(colour), name),
                        )
                        .truncate();
                        if ui.add(button).accessible_name(format!("{name}: {word}")).clicked() {
                            self.chosen = Some(name.to_owned());
                        }
                    }
                },
            );
        });
        egui::Frame::NONE.inner_margin(egui::Margin::symmetric(8, 0)).show(ui, |ui| {
            ScrollArea::vertical()
                .id_salt(chosen)
                .auto_shrink(false)
                .show(ui, |ui| self.details(ui, workspace, chosen));
        });
    }

    fn details(&mut self, ui: &mut Ui, workspace: &mut Workspace, row: usize) {
        let Row { file, result, .. } = &workspace.tests.rows[row];
        let (file, result, failed) =
            (file.clone(), result.clone(), has_failed(&workspace.tests.rows[row]));
        ui.horizontal_wrapped(|ui| {
            ui.strong(file.name());
            if ui.button("Run").clicked() {
                workspace.tests.run_one(&file, workspace.unsaved());
            }
            if ui.button("Watch").on_hover_text("Plays it in the Game view.").clicked() {
                workspace.watch(&file);
            }
            if failed
                && ui
                    .button("Open the failure")
                    .on_hover_text("Shows the game on the frame that it failed on.")
                    .clicked()
            {
                workspace.tests.open_failure(&file, workspace.unsaved());
            }
            let failures = result.iter().flat_map(|trial| trial.failures.iter().enumerate());
            let open: Vec<_> = failures
                .filter(|(_, failure)| standing_of(failure) == Some(Standing::Open))
                .map(|(position, _)| position)
                .collect();
            if open.len() > 1
                && ui
                    .button(format!("Accept all {}", open.len()))
                    .on_hover_text("Saves your edits, and accepts each change below.")
                    .clicked()
            {
                for position in open {
                    decide(workspace, row, position, Decision::Accept);
                }
                self.chosen = Some(file.name().to_owned());
            }
            if ui.button("Edit its file").clicked() {
                workspace.open_elsewhere(file.path());
            }
        });
        for (position, failure) in result.iter().flat_map(|trial| trial.failures.iter().enumerate())
        {
            ui.push_id(position, |ui| {
                if let Some(decision) = self.failure(ui, workspace, failure) {
                    decide(workspace, row, position, decision);
                    self.chosen = Some(file.name().to_owned());
                }
            });
        }
        for note in result.iter().flat_map(|trial| trial.skipped.iter().chain(&trial.warnings)) {
            ui.add(Label::new(RichText::new(note).monospace().color(theme::ACCENT)).wrap());
        }
        ui.separator();
        self.goal(ui, workspace, &file);
    }

    fn failure(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        failure: &Failure,
    ) -> Option<Decision> {
        let root = format!("{}/", gullin_disk::display(workspace.tests.suite.root()));
        self.show_failed_line(ui, workspace, failure);
        theme::error(ui, failure.message.replace(&root, ""));
        let reasons = failure.explanation.reasons.iter().map(|reason| &reason.line);
        let lines: Vec<_> = if failure.changes.is_empty() {
            reasons.collect()
        } else {
            failure.changes.iter().map(|change| &change.line).collect()
        };
        for line in &lines {
            ui.add(Label::new(format!("• {line}")).wrap());
        }
        let mut decision = None;
        ui.horizontal(|ui| {
            let accept = if workspace.documents().any(|document| document.is_dirty()) {
                "Save and accept"
            } else {
                "Accept"
            };
            let (words, offered): (_, &[_]) = match standing_of(failure) {
                None => return,
                Some(Standing::Open) => {
                    ("", &[(accept, Decision::Accept), ("Reject", Decision::Reject)])
                }
                Some(Standing::Accepted) => ("Accepted.", &[("Undo that", Decision::Undo)]),
                Some(Standing::Rejected) => ("Rejected.", &[("Undo that", Decision::Undo)]),
                Some(_) => ("It cannot be accepted while another check fails.", &[]),
            };
            decision = offered
                .iter()
                .find(|(name, _)| ui.button(*name).clicked())
                .map(|(_, decision)| *decision);
            ui.label(words);
        });
        self.show_pictures(ui, workspace, failure);
        egui::CollapsingHeader::new("In full").default_open(lines.is_empty()).show(ui, |ui| {
            ui.add(Label::new(RichText::new(&failure.details).monospace()).wrap().selectable(true))
        });
        decision
    }

    /// The line of the check that failed, unless it is a golden that failed.
    fn show_failed_line(&mut self, ui: &mut Ui, workspace: &Workspace, failure: &Failure) {
        if let Some(place) = failure.location.as_ref().filter(|_| failure.proposal.is_none()) {
            let read = || {
                let source =
                    gullin_disk::read_text(&workspace.tests.suite.root().join(&place.file)).ok()?;
                Some(source.text().lines().nth(place.line.checked_sub(1)?)?.trim().to_owned())
            };
            let lines = self.failed_lines.get(workspace.tests.revision, BTreeMap::new);
            if let Some(line) = lines.entry((place.file.clone(), place.line)).or_insert_with(read) {
                ui.add(Label::new(RichText::new(&*line).monospace().strong()).wrap());
            }
        }
    }

    /// The golden, the capture and their difference, side by side.
    fn show_pictures(&mut self, ui: &mut Ui, workspace: &Workspace, failure: &Failure) {
        let (pictures, folder) = (
            self.pictures.get(workspace.tests.revision, BTreeMap::new),
            workspace.tests.suite.store().captures().folder(),
        );
        let width = (ui.available_width() - 24.0) / 3.0;
        ui.horizontal_top(|ui| {
            for (title, file) in PICTURES
                .into_iter()
                .filter_map(|(role, title)| Some((title, failure.pictures.files.get(role)?)))
            {
                let read =
                    || Some(upload(ui.ctx(), &image::open(folder.join(file)).ok()?.into_rgba8()));
                if let Some(picture) = pictures.entry(file.clone()).or_insert_with(read) {
                    let small =
                        ui.add(egui::Image::new(&*picture).max_width(width).alt_text(title));
                    let caption = egui::Rect::from_min_size(
                        small.rect.min,
                        egui::vec2(small.rect.width(), 16.0),
                    );
                    ui.place(
                        caption,
                        Label::new(
                            RichText::new(title).background_color(Color32::from_black_alpha(170)),
                        ),
                    );
                    small.on_hover_ui(|ui| {
                        drop(ui.add(egui::Image::new(&*picture).max_width(640.0)))
                    });
                }
            }
        });
    }

    fn goal(&mut self, ui: &mut Ui, workspace: &mut Workspace, from: &ScenarioFile) {
        ui.label(format!("From the end of {}, can this be made true?", from.name()));
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.goal)
                .hint_text("Game.score >= 3")
                .code_editor()
                .lock_focus(false);
            let field =
                ui.add(field.desired_width(ui.available_width() - 80.0)).accessible_name("Goal");
            let can_search =
                !self.goal.trim().is_empty() && workspace.tests.search != Search::Running;
            let is_entered = theme::was_entered(ui, &field);
            if ui.add_enabled(can_search, Button::new("Find a way")).clicked()
                || can_search && is_entered
            {
                workspace.tests.reach(from, &self.goal, SEARCH_SECONDS, workspace.unsaved());
            }
        });
        match &workspace.tests.search {
            Search::Idle => {}
            Search::Running => {
                drop(ui.add(egui::ProgressBar::new(workspace.tests.searched()).text("Searching")))
            }
            Search::Ended(outcome) => drop(ui.add(Label::new(outcome).wrap())),
        }
    }
}

/// A golden is accepted only for files that are saved, since a later run must find the same ones.
fn decide(workspace: &mut Workspace, row: usize, failure: usize, decision: Decision) {
    if decision != Decision::Accept || workspace.save_all() {
        let result = workspace.tests.decide(row, failure, decision);
        let is_settled = |failure: &Failure| standing_of(failure) == Some(Standing::Accepted);
        let Row { file, result: trial, .. } = &workspace.tests.rows[row];
        let (file, is_all_accepted) =
            (file.clone(), trial.iter().flat_map(|trial| &trial.failures).all(is_settled));
        if workspace.report(result) && is_all_accepted {
            workspace.tests.run_one(&file, workspace.unsaved());
        }
    }
}
