//! The recent past of a game, for rewinding and recording.

use std::collections::VecDeque;

use gullin_session::{RecordedPlay, Session};
use gullin_sim::InputEvent;

/// One second.
const STEPS_BETWEEN_CHECKPOINTS: u64 = 60;

/// A game, and enough of its past to go back.
#[derive(Clone)]
pub(crate) struct Timeline {
    pub(crate) session: Session,
    /// How many steps have been taken since the timeline began.
    steps: u64,
    /// Each event, with the number of steps before it. Unless play is being recorded, those before
    /// the oldest checkpoint are dropped.
    events: Vec<(u64, InputEvent)>,
    /// Copies of the game, oldest first, each with the number of steps before it. Never empty.
    checkpoints: VecDeque<(u64, Session)>,
    recording: Option<Recording>,
}

/// What is kept, beside the events, while play is being recorded.
#[derive(Clone)]
struct Recording {
    start: Session,
    /// The game at each marked moment, with the number of steps before it.
    marks: Vec<(u64, Session)>,
}

impl Timeline {
    pub(crate) fn new(session: Session, records: bool) -> Self {
        let recording = records.then(|| Recording { start: session.clone(), marks: Vec::new() });
        Self {
            checkpoints: [(0, session.clone())].into(),
            session,
            steps: 0,
            events: Vec::new(),
            recording,
        }
    }

    /// Gives the game the input of its next step, and counts that step, which the caller then takes.
    pub(crate) fn begin_step(&mut self, input: Vec<InputEvent>) {
        for event in input {
            // Only an action can be refused, and hardware has none.
            _ = self.session.feed(&event);
            self.events.push((self.steps, event));
        }
        self.steps += 1;
    }

    /// Call it after each step, once the session's output has been taken.
    pub(crate) fn checkpoint_if_due(&mut self, seconds_kept: usize) {
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKPOINTS) {
            self.checkpoints.push_back((self.steps, self.session.clone()));
            if self.checkpoints.len() > seconds_kept + 1 {
                self.checkpoints.pop_front();
                let oldest = if self.recording.is_some() { 0 } else { self.checkpoints[0].0 };
                self.events.retain(|(step, _)| *step >= oldest);
            }
        }
    }

    /// Forgets all but the latest checkpoint, which is enough to recover from a panic.
    pub(crate) fn forget_past(&mut self) {
        if self.checkpoints.len() > 1 {
            self.checkpoints.drain(..self.checkpoints.len() - 1);
            let oldest = self.checkpoints[0].0;
            self.events.retain(|(step, _)| *step >= oldest);
        }
    }

    /// Goes back so many steps, or as far as it can, and forgets what came after.
    pub(crate) fn rewind(&mut self, steps: u64) {
        self.steps = self.steps.saturating_sub(steps).max(self.checkpoints[0].0);
        self.checkpoints.retain(|(step, _)| *step <= self.steps);
        self.events.retain(|(step, _)| *step < self.steps);
        if let Some(recording) = &mut self.recording {
            recording.marks.retain(|(step, _)| *step <= self.steps);
        }
        let (from, checkpoint) = &self.checkpoints[self.checkpoints.len() - 1];
        self.session = checkpoint.clone();
        self.session.replay(&self.events, *from..self.steps, |_, _| {});
    }

    /// How many steps it can go back.
    pub(crate) fn steps_kept(&self) -> u64 {
        self.steps - self.checkpoints[0].0
    }

    /// The game as it was so many steps ago, or as long ago as is kept.
    pub(crate) fn past(&self, steps: u64) -> Session {
        let until = self.steps - steps.min(self.steps_kept());
        let later = self.checkpoints.partition_point(|(step, _)| *step <= until);
        let (from, mut session) = self.checkpoints[later - 1].clone();
        session.replay(&self.events, from..until, |_, _| {});
        session
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Marks this moment, and says how many are marked, if it is being recorded.
    pub(crate) fn mark(&mut self) -> Option<usize> {
        let marks = &mut self.recording.as_mut()?.marks;
        marks.pop_if(|(step, _)| *step == self.steps);
        marks.push((self.steps, self.session.clone()));
        Some(marks.len())
    }

    /// Plays all that has been recorded again, from another beginning.
    pub(crate) fn replay_from(&mut self, mut start: Session, seconds_kept: usize) {
        start.take_output();
        let Some(RecordedPlay { events, moments, .. }) =
            std::mem::replace(self, Self::new(start, true)).into_recording()
        else {
            return;
        };
        let (mut events, end) = (events.into_iter().peekable(), moments.len() - 1);
        for (position, (until, _)) in moments.into_iter().enumerate() {
            for step in self.steps..until {
                let mut input = Vec::new();
                while let Some((_, event)) = events.next_if(|(due, _)| *due == step) {
                    input.push(event);
                }
                self.begin_step(input);
                self.session.step();
                self.session.take_output();
                self.checkpoint_if_due(seconds_kept);
            }
            if position < end {
                self.mark();
            }
        }
    }

    /// What was recorded, if it was.
    pub(crate) fn into_recording(self) -> Option<RecordedPlay> {
        let Recording { start, marks: mut moments } = self.recording?;
        moments.push((self.steps, self.session));
        Some(RecordedPlay::new(start, self.events, moments))
    }
}
