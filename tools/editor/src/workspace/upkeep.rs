//! What goes on between edits: following the disk, checking the project, and keeping recovery copies.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use gullin_project::{check_project, remove_duplicates};
use gullin_world::Problem;

use super::{Entry, Workspace};
use crate::documents::Document;
use crate::project::Changed;

/// How long after an edit the project is checked, its tests are run and its recovery copies are
/// written, in seconds. More edits in that time do not put it off.
const PAUSE: f64 = 0.5;

#[derive(Default)]
pub(super) struct Upkeep {
    presses: u64,
    /// When the work that follows an edit is due.
    due: Option<f64>,
    check: Option<Receiver<Vec<Problem>>>,
    /// Whether the project has changed since the check that is running began.
    wants_check: bool,
}

impl Workspace {
    /// Does what is due before the panels are shown.
    pub(crate) fn begin_frame(&mut self) {
        let (now, is_pressed, is_held) = self.context.input(|input| {
            let pointer = &input.pointer;
            (input.time, pointer.any_pressed(), pointer.any_down() || pointer.any_released())
        });
        self.upkeep.presses += u64::from(is_pressed);
        self.gesture = is_held.then_some(self.upkeep.presses);
        if self.project.take_news() {
            self.reread_files();
        }
        match self.upkeep.due {
            Some(_) if is_held => self.context.request_repaint_after_secs(PAUSE as f32),
            Some(due) if due > now => self.context.request_repaint_after_secs((due - now) as f32),
            Some(_) => {
                self.upkeep.due = None;
                self.update_recovery();
                self.check_project();
                self.tests.run_affected(self.unsaved());
            }
            None => {}
        }
        self.receive_check();
        self.receive_from_tests();
    }

    /// Whether anything is still to follow from what has been done.
    pub(crate) fn is_busy(&self) -> bool {
        self.upkeep.due.is_some() || self.upkeep.check.is_some() || self.tests.is_busy()
    }

    pub(super) fn note_edit(&mut self) {
        self.console.status.take_if(|status| status.problem.is_some());
        if self.play.is_none() {
            self.schedule_upkeep();
        }
        self.touch();
    }

    fn schedule_upkeep(&mut self) {
        self.upkeep.due.get_or_insert(self.context.input(|input| input.time) + PAUSE);
    }

    fn update_recovery(&mut self) {
        let (documents, _, console) = self.documents_mut();
        for document in documents {
            document.update_recovery().unwrap_or_else(|problem| console.report(problem));
        }
    }

    /// Takes up whatever has changed on disk. A document with unsaved edits is left to be asked about.
    pub(crate) fn reread_files(&mut self) {
        let mut changed = self.project.refresh().unwrap_or_else(|problem| {
            self.console.report(problem);
            Changed::Nothing
        });
        let (documents, project, console) = self.documents_mut();
        for document in
            documents.into_iter().filter(|document| document.file().has_changed_on_disk())
        {
            changed = Changed::Assets;
            // The editor may hold the only copy of a file that has been deleted.
            let is_last_copy = !document.file().path.exists() && document.text().is_some();
            if document.is_dirty() || is_last_copy {
                document.file_mut().has_conflict = true;
            } else {
                document.revert(project);
                console.say(format!(
                    "Reloaded {}, which changed on disk.",
                    document.file().short_name()
                ));
            }
        }
        if changed != Changed::Nothing {
            self.schedule_upkeep();
            self.touch();
        }
        if changed != Changed::Assets {
            return;
        }
        for scene in &mut self.scenes {
            if let Err(problems) = scene.refresh(&self.project) {
                let cause = format!("{} still shows its earlier assets", scene.file().short_name());
                for problem in problems.0 {
                    self.console.report(problem.note(&cause));
                }
            }
        }
        self.reload_play();
    }

    /// Checks the whole project, with its unsaved edits, on another thread.
    pub(super) fn check_project(&mut self) {
        self.upkeep.wants_check = self.upkeep.check.is_some();
        if self.upkeep.wants_check {
            return;
        }
        let (sender, receiver) = channel();
        let (assets, context) =
            (self.unsaved().over(self.project.assets.clone()), self.context.clone());
        std::thread::spawn(move || {
            let mut problems = check_project(assets, gullin_player::check_clip);
            remove_duplicates(&mut problems);
            _ = sender.send(problems);
            context.request_repaint();
        });
        self.upkeep.check = Some(receiver);
    }

    fn receive_check(&mut self) {
        match self.upkeep.check.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(problems)) => {
                self.console.standing = problems.into_iter().map(Entry::from).collect()
            }
            Some(Err(TryRecvError::Disconnected)) => self
                .console
                .report(Problem::invalid("Gullin panicked while it checked the project")),
        }
        self.upkeep.check = None;
        if self.upkeep.wants_check {
            self.check_project();
        }
    }
}

/// Even a panic leaves the latest edits in the recovery folder.
impl Drop for Workspace {
    fn drop(&mut self) {
        self.update_recovery();
    }
}
