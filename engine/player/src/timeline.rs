use std::collections::VecDeque;

use gullin_session::{Session, Take};
use gullin_sim::InputEvent;

const STEPS_BETWEEN_CHECKPOINTS: u64 = 60;
/// So play can be rewound by half a minute.
const MOST_CHECKPOINTS: usize = 31;

/// A game, and enough of its past to go back.
pub(crate) struct Timeline {
    pub(crate) session: Session,
    /// Since it began.
    steps: u64,
    /// Each with the steps before it. Unless it is being recorded, only those since the oldest checkpoint.
    events: Vec<(u64, InputEvent)>,
    checkpoints: VecDeque<(u64, Session)>,
    /// If it is being recorded: the game as it began, and at each mark.
    recording: Option<(Session, Vec<(u64, Session)>)>,
}

impl Timeline {
    pub(crate) fn new(session: Session, records: bool) -> Self {
        let recording = records.then(|| (session.clone(), Vec::new()));
        Self {
            checkpoints: [(0, session.clone())].into(),
            session,
            steps: 0,
            events: Vec::new(),
            recording,
        }
    }

    pub(crate) fn step(&mut self, input: Vec<InputEvent>) {
        for event in input {
            // Only an action can be refused, and hardware has none.
            _ = self.session.feed(&event);
            self.events.push((self.steps, event));
        }
        self.steps += 1;
        self.session.step();
    }

    /// Call it after each step, once the session's output has been taken.
    pub(crate) fn checkpoint_if_due(&mut self) {
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKPOINTS) {
            self.checkpoints.push_back((self.steps, self.session.clone()));
            if self.checkpoints.len() > MOST_CHECKPOINTS {
                self.checkpoints.pop_front();
                let oldest = if self.recording.is_some() { 0 } else { self.checkpoints[0].0 };
                self.events.retain(|(step, _)| *step >= oldest);
            }
        }
    }

    /// Goes back so many steps, or as far as it can, and forgets what came after.
    pub(crate) fn rewind(&mut self, steps: u64) {
        self.steps = self.steps.saturating_sub(steps).max(self.checkpoints[0].0);
        self.checkpoints.retain(|(step, _)| *step <= self.steps);
        self.events.retain(|(step, _)| *step < self.steps);
        self.recording
            .iter_mut()
            .for_each(|(_, marks)| marks.retain(|(step, _)| *step <= self.steps));
        let (from, checkpoint) = &self.checkpoints[self.checkpoints.len() - 1];
        self.session = checkpoint.clone();
        self.session.replay(&self.events, *from..self.steps, |_, _| {});
    }

    /// Marks this moment, and says how many are marked, if it is being recorded.
    pub(crate) fn mark(&mut self) -> Option<usize> {
        let (_, marks) = self.recording.as_mut()?;
        marks.pop_if(|(step, _)| *step == self.steps);
        marks.push((self.steps, self.session.clone()));
        Some(marks.len())
    }

    /// Plays all that has been recorded again, from another beginning.
    pub(crate) fn replay_from(&mut self, mut start: Session) {
        start.take_output();
        let Some(Take { events, moments, .. }) =
            std::mem::replace(self, Self::new(start, true)).into_take()
        else {
            return;
        };
        let (mut events, end) = (events.into_iter().peekable(), moments.len() - 1);
        for (position, (until, _)) in moments.into_iter().enumerate() {
            for step in self.steps..until {
                self.step(
                    std::iter::from_fn(|| events.next_if(|it| it.0 == step))
                        .map(|(_, it)| it)
                        .collect(),
                );
                self.session.take_output();
                self.checkpoint_if_due();
            }
            if position < end {
                self.mark();
            }
        }
    }

    /// What was recorded, if it was.
    pub(crate) fn into_take(self) -> Option<Take> {
        let (start, mut moments) = self.recording?;
        moments.push((self.steps, self.session));
        Some(Take::new(start, self.events, moments))
    }
}
