//! Everything that a run has done to its game, in a form that can be done again.

use std::sync::Arc;

use gullin_frame::Viewport;
use gullin_session::Session;
use gullin_sim::InputEvent;
use gullin_world::edit::Edit;
use gullin_world::{Problem, Problems};

use super::{Playback, Seeds};
use crate::Scenario;
use crate::read::Code;

/// One thing that was done to a game.
#[derive(Clone)]
pub(crate) enum Event<'a> {
    /// A click on an entity is recorded as its pixel.
    Feed(InputEvent),
    /// An `until` is recorded as the frames it took, so a replay never decides for itself.
    Frames(u64),
    /// Evaluated again in a replay, where the same entity may have another handle.
    Let(&'a Code),
    Do(&'a Code),
    Edit(Arc<[Edit]>),
    Restart,
}

/// What a run has done to its game. Replaying it evaluates no condition and runs no bot.
#[derive(Clone)]
pub struct Tape<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) events: Vec<Event<'a>>,
    /// For each event, how many of the scenario's actions had begun by its start.
    pub(crate) actions_begun: Vec<usize>,
}

impl<'a> Tape<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, events: Vec::new(), actions_begun: Vec::new() }
    }

    pub(super) fn record(&mut self, event: Event<'a>, actions_begun: usize) {
        match (self.events.last_mut(), &event) {
            (Some(Event::Frames(so_far)), Event::Frames(more)) => *so_far += more,
            _ => {
                self.events.push(event);
                self.actions_begun.push(actions_begun);
            }
        }
    }

    /// Each size that the frame has had.
    pub fn viewports(&self) -> impl Iterator<Item = Viewport> {
        let resizes = self.events.iter().filter_map(|event| match event {
            Event::Feed(InputEvent::Viewport(viewport)) => Some(*viewport),
            _ => None,
        });
        std::iter::once(self.scenario.viewport()).chain(resizes)
    }

    /// Replays it, and shows `look` the game as it starts and after each frame, with the frame's
    /// number. It stops early if `look` returns false, or where the original run failed.
    pub fn replay(&self, mut look: impl FnMut(u64, &Session) -> bool) {
        let Ok(mut playback) = Playback::new(self.scenario, Seeds::of(self.scenario)) else {
            return;
        };
        let mut frame = 0;
        if !look(frame, &playback.session) {
            return;
        }
        for event in &self.events {
            if let Event::Frames(count) = *event {
                for _ in 0..count {
                    let is_in_time = playback.advance(Session::step).is_ok();
                    playback.session.take_output();
                    frame += 1;
                    if !is_in_time || !look(frame, &playback.session) {
                        return;
                    }
                }
            } else if playback.apply(event).is_err() {
                return;
            }
        }
    }

    /// Replays it with `step` in place of [`Session::step`], for a caller that measures each frame.
    pub fn replay_stepping_with(
        &self,
        mut step: impl FnMut(&mut Session) -> Result<(), Problem>,
    ) -> Result<(), Problems> {
        let mut playback = Playback::new(self.scenario, Seeds::of(self.scenario))?;
        for event in &self.events {
            if let Event::Frames(count) = *event {
                for _ in 0..count {
                    let mut result = Ok(());
                    playback.advance(|session| result = step(session))?;
                    playback.session.take_output();
                    result?;
                }
            } else {
                playback.apply(event)?;
            }
        }
        Ok(())
    }
}
