//! A game being played, apart from any window.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use gullin_disk::FileSaves;
use gullin_session::{Inbox, Output, Session};
use gullin_sim::{SaveError, SaveKeeper};
use gullin_world::{Problem, Problems};

use crate::clock::Clock;
use crate::sound::Sound;
use crate::timeline::Timeline;
use crate::{Director, Ending, Lead, Notice};

pub(crate) struct Run<'a> {
    pub(crate) director: &'a mut dyn Director,
    pub(crate) inbox: Inbox,
    pub(crate) clock: Clock,
    timeline: Timeline,
    sound: Sound,
    saves: Option<SaveKeeper<FileSaves>>,
    records: bool,
    /// Whether the director still has the game.
    pub(crate) is_led: bool,
    pub(crate) is_paused: bool,
    pub(crate) is_over: bool,
    /// Whether the files as they are now have been refused.
    pub(crate) is_stale: bool,
    is_sound: bool,
    /// The message of each problem that the game is running in spite of.
    known: BTreeSet<String>,
    /// What the window has yet to act on.
    pub(crate) wants_lock: Option<bool>,
    pub(crate) copied: Option<Arc<str>>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        mut session: Session,
        director: &'a mut dyn Director,
        sound: Sound,
        saves: Option<SaveKeeper<FileSaves>>,
        records: bool,
    ) -> Self {
        let output = session.take_output();
        let mut run = Self {
            director,
            inbox: Inbox::default(),
            clock: Clock::default(),
            timeline: Timeline::new(session, false),
            sound,
            saves,
            records,
            is_led: true,
            is_paused: false,
            is_over: false,
            is_stale: false,
            is_sound: true,
            known: BTreeSet::new(),
            wants_lock: None,
            copied: None,
        };
        run.relay(output);
        run
    }

    pub(crate) fn session(&self) -> &Session {
        &self.timeline.session
    }

    /// Takes the steps that a frame of this length is owed, and says how many.
    pub(crate) fn advance(&mut self, frame: Duration) -> u64 {
        let (due, mut taken) = (self.clock.steps_for(frame), 0);
        while taken < due && !self.is_paused && !self.is_over {
            self.step();
            taken += 1;
        }
        taken
    }

    pub(crate) fn step(&mut self) {
        if self.is_led {
            let before = self.session().frame();
            match self.director.lead(&mut self.timeline.session) {
                Lead::Stepped if self.session().frame() <= before => self.rejoin_sound(),
                Lead::Stepped => {}
                Lead::Close => self.is_over = true,
                handed => return self.take_over(handed == Lead::HandOverPaused),
            }
        } else {
            let input = self.inbox.take(&self.timeline.session);
            if catch_unwind(AssertUnwindSafe(|| self.timeline.step(input))).is_err() {
                self.timeline.rewind(1);
                self.report(
                    Problem::invalid("Gullin panicked, and has gone back a frame")
                        .help("please report this, with the message above"),
                );
                self.set_paused(true);
                return;
            }
            let saved =
                self.saves.as_mut().map(|it| it.after_step(&self.timeline.session.sim().saves));
            saved
                .and_then(Result::err)
                .into_iter()
                .for_each(|it| self.report(save_problem(it).into_warning()));
        }
        let output = self.timeline.session.take_output();
        self.relay(output);
        if !self.is_led {
            self.timeline.checkpoint_if_due();
        }
    }

    fn take_over(&mut self, is_paused: bool) {
        let output = self.timeline.session.take_output();
        self.relay(output);
        (self.is_led, self.timeline) = (false, Timeline::new(self.session().clone(), self.records));
        // What was pressed before a game began is meant for it, and what was pressed during a show is not.
        if self.session().frame() > 0 {
            self.inbox.catch_up(&self.timeline.session);
        }
        if is_paused {
            self.set_paused(true);
        }
    }

    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.sound.set_held(is_paused);
        self.wants_lock = self.wants_lock.or(is_paused.then_some(false));
        self.tell(format!(
            "{} at frame {}",
            if is_paused { "paused" } else { "resumed" },
            self.session().frame()
        ));
    }

    pub(crate) fn rewind(&mut self, steps: u64) {
        if self.is_led {
            return self.tell("a scenario cannot be rewound until it has handed over".to_owned());
        }
        self.timeline.rewind(steps);
        self.inbox.catch_up(&self.timeline.session);
        self.rejoin_sound();
        self.set_paused(true);
    }

    pub(crate) fn mark(&mut self) {
        let status = match self.timeline.mark() {
            Some(count) => format!("marked golden {count} at frame {}", self.session().frame()),
            None => "a golden can be marked only while recording; see `--record`".to_owned(),
        };
        self.tell(status);
    }

    /// Takes in the game's files as they are now, unless they have an error that they did not have.
    pub(crate) fn reload(&mut self) {
        let reloaded = self.reloaded();
        self.is_stale = reloaded.is_err();
        match reloaded {
            Ok(output) => {
                self.relay(output);
                self.tell(format!("reloaded at frame {}", self.session().frame()));
            }
            Err(Problems(all)) => {
                all.into_iter().for_each(|it| self.director.hear(Notice::Problem(it)));
                self.tell("not reloaded: the game goes on as it was".to_owned());
            }
        }
    }

    fn reloaded(&mut self) -> Result<Vec<Output>, Problems> {
        let files = self.director.reopen()?;
        let mut next = self.session().reloaded(&files.document, files.assets)?;
        let problems: Vec<_> =
            next.take_problems().into_iter().map(Problem::tolerating_unsupported).collect();
        let (mut new, mut seen) = (problems.clone(), BTreeSet::new());
        new.retain(|it| !self.known.contains(it.message()) && seen.insert(it.message().to_owned()));
        if !new.iter().all(Problem::is_warning) {
            return Err(Problems(new));
        }
        self.sound.forget_clips();
        // A recording must replay from the files, so it is played again with them.
        if self.records {
            self.timeline.replay_from(self.director.begin_again()?);
            self.rejoin_sound();
        } else {
            self.timeline = Timeline::new(next, false);
        }
        self.known = problems
            .iter()
            .map(|it| it.message().to_owned())
            .filter(|it| !seen.contains(it))
            .collect();
        Ok(new.into_iter().map(Output::Problem).collect())
    }

    pub(crate) fn finish(&mut self) -> Ending {
        if let Some(Err(error)) =
            self.saves.as_mut().map(|it| it.flush(&self.timeline.session.sim().saves))
        {
            let problem = save_problem(error);
            self.is_sound &= problem.is_warning();
            self.director.hear(Notice::Problem(problem));
        }
        let unrecorded = Timeline::new(self.session().clone(), false);
        let take = std::mem::replace(&mut self.timeline, unrecorded).into_take();
        Ending { is_sound: self.is_sound, take, ends_process: false }
    }

    /// Says a problem once.
    pub(crate) fn report(&mut self, problem: Problem) {
        if self.known.insert(problem.message().to_owned()) {
            self.is_sound &= problem.is_warning();
            self.director.hear(Notice::Problem(problem));
        }
    }

    fn tell(&mut self, status: String) {
        self.director.hear(Notice::Status(status));
    }

    fn rejoin_sound(&mut self) {
        let standing = self.session().sim().audio.standing().map(Output::Audio).collect();
        self.sound.reset();
        self.relay(standing);
    }

    fn relay(&mut self, output: Vec<Output>) {
        let mut intents = Vec::new();
        for output in output {
            match output {
                Output::Printed { text, .. } => self.director.hear(Notice::Printed(text)),
                Output::Problem(problem) => self.report(problem.tolerating_unsupported()),
                Output::Audio(intent) => intents.push(intent),
                Output::PointerLock(wanted) if !self.is_led => self.wants_lock = Some(wanted),
                Output::Copied(text) if !self.is_led => self.copied = Some(text),
                _ => {}
            }
        }
        let problems =
            self.sound.carry_out(&intents, self.timeline.session.world().assets().source());
        problems.into_iter().for_each(|it| self.report(it));
    }
}

fn save_problem(error: SaveError) -> Problem {
    let problem = Problem::invalid(error.to_string());
    if matches!(error, SaveError::Newer) { problem.into_warning() } else { problem }
}

#[cfg(test)]
mod tests;
