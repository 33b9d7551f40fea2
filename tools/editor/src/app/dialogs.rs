//! The questions that must be answered before the editor goes on.

use egui::{Context, Id, Key, Modal, TextEdit, Ui};
use gullin_world::Problem;
use gullin_world::edit::{Edit, Set, Unset};

use super::Opened;
use crate::theme;
use crate::workspace::{NewFile, Question};

/// Shows a question with a button for each answer, and returns the position of the one that is
/// pressed. Escape gives the last answer.
fn ask(
    context: &Context,
    title: &str,
    answers: &[&str],
    body: impl FnOnce(&mut Ui),
) -> Option<usize> {
    let shown = Modal::new(Id::unique(title)).show(context, |ui| {
        ui.set_width(400.0);
        ui.heading(title);
        ui.add_space(6.0);
        body(ui);
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            answers.iter().map(|answer| ui.button(*answer).clicked()).collect::<Vec<_>>()
        });
        row.inner.into_iter().position(|is_pressed| is_pressed)
    });
    shown.inner.or(context.input(|input| input.key_pressed(Key::Escape)).then(|| answers.len() - 1))
}

fn say(text: String) -> impl FnOnce(&mut Ui) {
    move |ui| drop(ui.label(text))
}

/// A step as a line of a list, with the entity that it changes.
fn listed(label: &str, edits: &[Edit]) -> String {
    match edits.first() {
        Some(
            Edit::Set(Set { entity, .. })
            | Edit::Unset(Unset { entity, .. })
            | Edit::Remove(entity),
        ) => format!("• {entity}: {label}"),
        _ => format!("• {label}"),
    }
}

impl Opened {
    pub(super) fn dialogs(&mut self, context: &Context) {
        let conflict = self.workspace.documents().position(|document| document.file().has_conflict);
        if let Some(position) = conflict {
            return self.ask_about_conflict(context, position);
        }
        let Some(mut question) = self.workspace.question.take() else { return };
        let workspace = &mut self.workspace;
        let is_answered = match &mut question {
            Question::Name { file, text, refusal } => self.ask_name(context, *file, text, refusal),
            Question::Unsaved(leaving) => {
                let words = format!(
                    "There are unsaved edits in {}.",
                    workspace.at_risk(*leaving).join(", ")
                );
                let answer = ask(
                    context,
                    "Save first?",
                    &["Save and close", "Discard the edits", "Cancel"],
                    say(words),
                );
                if answer == Some(1) || answer == Some(0) && workspace.save_before(*leaving) {
                    self.finish_leaving(*leaving);
                }
                answer.is_some()
            }
            Question::Revert => {
                let name = workspace
                    .focused()
                    .map(|document| document.file().short_name())
                    .unwrap_or_default();
                let answer = ask(
                    context,
                    "Revert?",
                    &["Discard the edits", "Cancel"],
                    say(format!(
                        "This reads {name} again. Its unsaved edits cannot be brought back."
                    )),
                );
                if let Some(position) = workspace.focused_position().filter(|_| answer == Some(0)) {
                    workspace.revert(position);
                }
                answer.is_some()
            }
            Question::KeepEdits(edits) => {
                let labels: Vec<_> =
                    edits.iter().take(8).map(|(label, edits)| listed(label, edits)).collect();
                let words = format!(
                    "You changed the game while it ran. Should the scene have these changes too?\n\n{}",
                    labels.join("\n")
                );
                let answer =
                    ask(context, "Keep your changes?", &["Keep them", "Drop them"], say(words));
                for (label, edits) in edits.iter().filter(|_| answer == Some(0)) {
                    workspace.edit(label, edits);
                }
                answer.is_some()
            }
        };
        if is_answered {
            context.request_repaint();
            if let Some(leaving) = self.leaving_after_answer.take() {
                self.leave(leaving);
            }
        } else {
            self.workspace.question = Some(question);
        }
    }

    /// Says whether the question is done with.
    fn ask_name(
        &mut self,
        context: &Context,
        file: NewFile,
        text: &mut String,
        refusal: &mut Option<Problem>,
    ) -> bool {
        let ((folder, ending), mut is_entered) = (self.workspace.home_of(file), false);
        let folder = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let answer = ask(context, file.title(), &["OK", "Cancel"], |ui| {
            ui.horizontal(|ui| {
                ui.weak(format!("{folder}/"));
                let field = ui
                    .add(TextEdit::singleline(text).desired_width(210.0))
                    .accessible_name("File name");
                is_entered = theme::was_entered(ui, &field);
                field.request_focus();
                ui.weak(ending);
            });
            if file == NewFile::Scenario {
                ui.label("This ends play and saves your edits, because the scenario plays the scene from its file.");
            }
            if let Some(problem) = refusal {
                theme::error(ui, problem.summary());
            }
        });
        if is_entered || answer == Some(0) {
            *refusal = self.workspace.make_file(file, text).err();
            context.request_repaint();
            return refusal.is_none();
        }
        answer.is_some()
    }

    fn ask_about_conflict(&mut self, context: &Context, position: usize) {
        let Some(file) = self.workspace.documents().nth(position).map(|document| document.file())
        else {
            return;
        };
        let (what, theirs) = if file.path.exists() {
            ("has changed on disk, and has unsaved edits here", "Load the file")
        } else {
            ("has been deleted or moved, and is still open here", "Let it go")
        };
        let words =
            format!("{} {what}. If you keep yours, the next save writes it.", file.short_name());
        match ask(context, "Which version do you want?", &[theirs, "Keep mine"], say(words)) {
            Some(0) => self.workspace.revert(position),
            Some(_) => self.workspace.overrule_disk(position),
            None => {}
        }
    }
}
