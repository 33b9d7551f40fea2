//! Checking goldens and snapshots, and then reporting or accepting those that did not match.

use std::path::PathBuf;

use gullin_golden::{Cause, Image, Mismatch, Name, Options, ReadError, WriteError};
use gullin_world::{Place, Problem, disk};

use super::{Mode, Run, draw};
use crate::snapshot;

const MOST_DIFF_LINES: usize = 40;

impl Run<'_> {
    pub(super) fn check_golden(
        &mut self,
        name: &Name,
        options: &Options,
        place: &Place,
    ) -> Result<(), Problem> {
        let picture = self.picture()?.clone();
        self.check_image(name, &picture, options, place)
    }

    pub(super) fn check_image(
        &mut self,
        name: &Name,
        image: &Image,
        options: &Options,
        place: &Place,
    ) -> Result<(), Problem> {
        match self.runner.suite.store().check_image(name, image, options) {
            Ok(largest) => {
                self.outcome.largest_difference = self.outcome.largest_difference.max(Some(largest))
            }
            Err(mismatch) => {
                if self.draw_list()?.batches.is_empty() {
                    self.outcome.warnings.push(
                        Problem::warning(NOTHING_DRAWN).at(place.clone()).help(CHECK_THE_CAMERA),
                    );
                }
                self.note_mismatch(mismatch, place);
            }
        }
        Ok(())
    }

    pub(super) fn check_snapshot(&mut self, name: &Name, place: &Place) -> Result<(), Problem> {
        let session = &self.playback.session;
        let list =
            draw(&mut self.drawer, session, gullin_draw::DrawOptions::new(self.scenario.viewport))?;
        if let Err(mismatch) =
            self.runner.suite.store().check_text(name, &snapshot::write(session, list))
        {
            self.note_mismatch(mismatch, place);
        }
        Ok(())
    }

    fn note_mismatch(&mut self, mismatch: Box<Mismatch>, place: &Place) {
        let cause = mismatch.cause().to_string();
        let mut lines = cause.lines();
        let headline = format!(
            "golden {} {}",
            disk::display(mismatch.golden()),
            lines.next().unwrap_or_default()
        );
        let mut problem = Problem::invalid(headline).at(place.clone());
        let mut details: Vec<_> = lines.by_ref().take(MOST_DIFF_LINES).collect();
        details.extend(lines.next().map(|_| "..."));
        if !details.is_empty() {
            problem = problem.note(details.join("\n"));
        }
        if matches!(mismatch.cause(), Cause::Pixels(_)) {
            problem = self.with_adapter(problem);
        }
        self.mismatches.push((mismatch.captures().iter().fold(problem, note_capture), mismatch));
    }

    /// Only now is it known whether the rest of the scenario passed.
    pub(super) fn settle_goldens(self) {
        let Self { runner, file, mismatches, outcome, .. } = self;
        let (command, is_sound) = ((runner.accept_command)(file), outcome.failures.is_empty());
        for (problem, mismatch) in mismatches {
            let help = match mismatch.cause() {
                // These may be a good golden that this machine cannot see, which must not be lost.
                Cause::Unreadable(ReadError::LfsPointer) => {
                    "fetch it with `git lfs pull`".to_owned()
                }
                Cause::Unreadable(ReadError::Io(_)) => {
                    "check the file and its permissions".to_owned()
                }
                _ if !is_sound => {
                    "it can be accepted once the scenario's other checks pass".to_owned()
                }
                _ if runner.mode == Mode::Accept => match mismatch.accept() {
                    Ok(()) => {
                        outcome.accepted.push(mismatch.golden().to_owned());
                        continue;
                    }
                    Err(error) => error.to_string(),
                },
                Cause::Unreadable(ReadError::Missing) => {
                    format!("look at the capture and, if it is right, run `{command}`")
                }
                Cause::Unreadable(_) => {
                    format!("restore it from version control, or replace it with `{command}`")
                }
                _ => format!("if the change is intended, run `{command}`"),
            };
            outcome.failures.push(problem.help(help));
        }
        if outcome.failures.is_empty() && !outcome.accepted.is_empty() {
            let cleared = runner.suite.store().clear_captures(file.name());
            outcome.warnings.extend(cleared.err().map(|error| Problem::warning(error.to_string())));
        }
    }
}

pub(super) const NOTHING_DRAWN: &str = "nothing is drawn in this frame";
pub(super) const CHECK_THE_CAMERA: &str =
    "a camera sees only what lies between `near` and `far` in front of it, along its -Z";

pub(super) fn note_capture(
    problem: Problem,
    (role, path): &(&str, Result<PathBuf, WriteError>),
) -> Problem {
    problem.note(format!(
        "{role}: {}",
        path.as_deref().map_or_else(WriteError::to_string, disk::display)
    ))
}
