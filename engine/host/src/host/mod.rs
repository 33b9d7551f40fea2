//! A game being played in real time.

mod editing;
mod output;
mod reloading;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use gullin_recording::Journal;
use gullin_session::{RecordedPlay, Session};
use gullin_sim::{Key, SaveBackend, SaveError, SaveKeeper};
use gullin_world::Problem;

use crate::clock::Clock;
use crate::reports::Reports;
use crate::timeline::Timeline;
use crate::{Autoplay, HardwareInput, Launcher, Notice, Speaker};

/// What a host keeps of the past.
#[derive(Debug, Default)]
pub enum Keeping {
    /// Enough to rewind by half a minute.
    #[default]
    RecentPast,
    /// That, and all input from when the launcher hands over. Moments can be marked.
    Recording,
    /// Two minutes to look back over, and a recording that lasts until the game is edited or reloaded.
    Editing,
    /// Only what a bug report needs, as an exported game does.
    Journal(Box<Journal>),
}

/// A running game, which can be paused, rewound and reloaded. Its save is kept in a `B`.
pub struct Host<'a, B> {
    launcher: Box<dyn Launcher + 'a>,
    input: HardwareInput,
    clock: Clock,
    timeline: Timeline,
    speaker: Box<dyn Speaker + 'a>,
    saves: Option<SaveKeeper<B>>,
    records: bool,
    is_editing: bool,
    script_watch: Option<ScriptWatch<'a>>,
    /// The journal that bug reports are written from. Only an exported game has one.
    reports: Option<Reports>,
    is_autoplaying: bool,
    is_paused: bool,
    is_closed: bool,
    is_reload_refused: bool,
    has_errors: bool,
    /// The message of each problem that has been reported, and that the game runs in spite of.
    reported: BTreeSet<String>,
    pointer_lock_request: Option<bool>,
    copied_text: Option<Arc<str>>,
}

/// Is given a script's name when a call to it begins, and `None` when that ends.
pub type ScriptWatch<'a> = Box<dyn FnMut(Option<&str>) + 'a>;

/// How many seconds of play can be gone back over, in a player and in the editor.
const SECONDS_KEPT: usize = 30;
const SECONDS_KEPT_IN_EDITOR: usize = 120;

/// What play came to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether any error was reported. Warnings do not count.
    pub has_errors: bool,
    /// What was played, if it was being recorded.
    pub recording: Option<RecordedPlay>,
}

impl<'a, B: SaveBackend> Host<'a, B> {
    /// Starts a game, which the launcher has until it hands over.
    pub fn new(
        mut session: Session,
        launcher: impl Launcher + 'a,
        speaker: impl Speaker + 'a,
        saves: Option<SaveKeeper<B>>,
        keeping: Keeping,
    ) -> Self {
        let output = session.take_output();
        let mut host = Self {
            launcher: Box::new(launcher),
            input: HardwareInput::default(),
            clock: Clock::default(),
            timeline: Timeline::new(session, false),
            speaker: Box::new(speaker),
            saves,
            records: matches!(keeping, Keeping::Recording),
            is_editing: matches!(keeping, Keeping::Editing),
            script_watch: None,
            reports: match keeping {
                Keeping::Journal(journal) => Some(Reports::new(journal)),
                Keeping::RecentPast | Keeping::Recording | Keeping::Editing => None,
            },
            is_autoplaying: true,
            is_paused: false,
            is_closed: false,
            is_reload_refused: false,
            has_errors: false,
            reported: BTreeSet::new(),
            pointer_lock_request: None,
            copied_text: None,
        };
        host.deliver(output);
        host
    }

    /// The game as it is now.
    pub fn session(&self) -> &Session {
        &self.timeline.session
    }

    /// The state of the hardware.
    pub fn input(&self) -> &HardwareInput {
        &self.input
    }

    /// Where the front end puts what the hardware does.
    pub fn input_mut(&mut self) -> &mut HardwareInput {
        &mut self.input
    }

    /// Whether the launcher is still playing the game, and not the person.
    pub fn is_autoplaying(&self) -> bool {
        self.is_autoplaying
    }

    /// Whether time is stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether the launcher or the front end has ended play.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Whether the latest reload was refused, so that the game is older than its files.
    pub fn is_reload_refused(&self) -> bool {
        self.is_reload_refused
    }

    /// How long the front end may sleep before a step is due.
    pub fn until_next_step(&self) -> Duration {
        self.clock.until_next_step()
    }

    /// Whether the pointer should now be locked or freed, if that has been asked since the last call.
    pub fn take_pointer_lock_request(&mut self) -> Option<bool> {
        self.pointer_lock_request.take()
    }

    /// The text that the game has copied to the clipboard since the last call.
    pub fn take_copied_text(&mut self) -> Option<Arc<str>> {
        self.copied_text.take()
    }

    /// Takes the steps that are due after this much more time, and says how many.
    pub fn advance(&mut self, elapsed: Duration) -> u64 {
        let due = self.clock.steps_for(elapsed);
        let mut taken = 0;
        while taken < due && !self.is_paused && !self.is_closed {
            self.step();
            taken += 1;
        }
        taken
    }

    /// Takes one step, even while paused.
    pub fn step(&mut self) {
        if self.is_autoplaying {
            self.step_by_launcher();
        } else {
            self.step_with_input();
        }
    }

    fn step_by_launcher(&mut self) {
        let frame_before = self.session().frame();
        match self.launcher.autoplay(&mut self.timeline.session) {
            // The launcher has gone back to a checkpoint.
            Autoplay::Stepped if self.session().frame() <= frame_before => self.restart_sound(),
            Autoplay::Stepped => {}
            Autoplay::Close => self.close(),
            Autoplay::HandOver => return self.hand_over(),
            Autoplay::HandOverPaused => {
                self.hand_over();
                return self.set_paused(true);
            }
        }
        self.deliver_output();
    }

    fn step_with_input(&mut self) {
        let input = self.input.inbox.take(&self.timeline.session);
        if let Some(Reports { journal, .. }) = &mut self.reports {
            journal.note_step(&self.timeline.session, &input);
        }
        let step = || {
            self.timeline.begin_step(input);
            match &mut self.script_watch {
                Some(watch) => self.timeline.session.step_watched(watch),
                None => self.timeline.session.step(),
            }
        };
        if catch_unwind(AssertUnwindSafe(step)).is_err() {
            self.timeline.rewind(1);
            // An exported game has no key that would resume it.
            if self.reports.is_some() {
                self.report(Problem::invalid("Gullin panicked, so the game has to close"));
                self.save_report();
                return self.close();
            }
            self.report(
                Problem::invalid("Gullin panicked, and has gone back a frame")
                    .help("please report this, with the message above"),
            );
            self.set_paused(true);
            return;
        }
        if let Some(saves) = &mut self.saves
            && let Err(error) = saves.after_step(&self.timeline.session.sim().saves)
        {
            self.report(save_problem(error).into_warning());
        }
        self.deliver_output();
        self.timeline.checkpoint_if_due(if self.is_editing {
            SECONDS_KEPT_IN_EDITOR
        } else {
            SECONDS_KEPT
        });
        if self.reports.is_some() {
            self.timeline.forget_past();
        }
        if self.session().has_quit() {
            self.close();
        }
    }

    fn hand_over(&mut self) {
        self.deliver_output();
        self.is_autoplaying = false;
        self.timeline = Timeline::new(self.session().clone(), self.records || self.is_editing);
        // What was pressed before a game began is meant for it. What was pressed during autoplay is not.
        if self.session().frame() > 0 {
            self.input.inbox.catch_up(&self.timeline.session);
        }
    }

    /// Stops or resumes time and sound. Pausing also asks for the pointer to be freed.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.speaker.set_paused(is_paused);
        if is_paused {
            self.pointer_lock_request.get_or_insert(false);
        }
        let action = if is_paused { "paused" } else { "resumed" };
        self.show_status(format!("{action} at frame {}", self.session().frame()));
    }

    /// Goes back so many steps, or as far as it can, and pauses.
    pub fn rewind(&mut self, steps: u64) {
        if self.is_autoplaying {
            return self.show_status("a scenario cannot be rewound until it has handed over");
        }
        self.timeline.rewind(steps);
        self.input.inbox.catch_up(&self.timeline.session);
        self.restart_sound();
        self.set_paused(true);
    }

    /// Marks this moment of the recording as one that gets a golden.
    pub fn mark(&mut self) {
        let status = match self.timeline.mark() {
            Some(count) => format!("marked golden {count} at frame {}", self.session().frame()),
            None => "a golden can be marked only while recording; see `--record`".to_owned(),
        };
        self.show_status(status);
    }

    /// Saves a bug report because its key was pressed, unless that key is being used in a text field.
    /// A function key is given as `None`.
    pub fn save_report_unless_typed(&mut self, key: Option<Key>) {
        if key.is_none() || !self.session().sim().ui.is_typing(self.session().world()) {
            self.save_report();
        }
    }

    /// Gives the launcher a bug report of the play so far, if a journal is being kept.
    fn save_report(&mut self) {
        if let Some(Reports { journal, .. }) = &self.reports {
            self.launcher.notify(Notice::Report(journal.report(&self.timeline.session)));
        }
    }

    /// Ends play: time takes no more steps.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// Writes the save now if it has changed, as when the game may be stopped without warning.
    pub fn write_save(&mut self) {
        if let Some(saves) = &mut self.saves
            && let Err(error) = saves.flush(&self.timeline.session.sim().saves)
        {
            let problem = save_problem(error);
            self.has_errors |= !problem.is_warning();
            self.launcher.notify(Notice::Problem(problem));
        }
    }

    /// Writes the save, and gives up the recording. Call it once, when play has ended.
    pub fn finish(&mut self) -> Outcome {
        self.write_save();
        let unrecorded = Timeline::new(self.session().clone(), false);
        let recording = std::mem::replace(&mut self.timeline, unrecorded).into_recording();
        Outcome { has_errors: self.has_errors, recording }
    }

    /// Shows a problem, unless one with the same message has been shown.
    pub fn report(&mut self, problem: Problem) {
        if self.reported.insert(problem.message().to_owned()) {
            self.has_errors |= !problem.is_warning();
            self.launcher.notify(Notice::Problem(problem));
        }
    }

    /// Shows a line about the host or its front end.
    pub fn show_status(&mut self, status: impl Into<String>) {
        self.launcher.notify(Notice::Status(status.into()));
    }
}

fn save_problem(error: SaveError) -> Problem {
    let problem = Problem::invalid(error.to_string());
    if matches!(error, SaveError::Newer) { problem.into_warning() } else { problem }
}
