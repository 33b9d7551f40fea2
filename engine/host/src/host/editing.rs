//! What an editor does to a running game: looking back, timing it and changing it.

use gullin_session::{RecordedPlay, Session};
use gullin_sim::SaveBackend;
use gullin_world::Problem;
use gullin_world::edit::{Edit, History};

use super::{Host, ScriptWatch};
use crate::timeline::Timeline;

impl<'a, B: SaveBackend> Host<'a, B> {
    /// How many steps it can go back.
    pub fn steps_kept(&self) -> u64 {
        self.timeline.steps_kept()
    }

    /// The game as it was so many steps ago. Unlike [`rewind`](Self::rewind), this forgets nothing.
    pub fn past(&self, steps: u64) -> Session {
        self.timeline.past(steps)
    }

    /// Whether all that has been played could be written as a scenario.
    pub fn is_recording(&self) -> bool {
        self.timeline.is_recording()
    }

    /// What has been played so far, if it is being recorded.
    pub fn recorded(&self) -> Option<RecordedPlay> {
        self.timeline.clone().into_recording()
    }

    /// Has each call to a script reported from now on.
    pub fn watch_scripts(&mut self, watch: ScriptWatch<'a>) {
        self.script_watch = Some(watch);
    }

    /// Edits the running game. Input alone no longer leads to it, so its past and any recording end here.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<(), Problem> {
        self.timeline.session.edit(&mut History::for_editor(), edits)?;
        self.deliver_output();
        self.timeline = Timeline::new(self.session().clone(), false);
        Ok(())
    }
}
