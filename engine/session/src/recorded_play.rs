use gullin_sim::InputEvent;

use crate::Session;

/// A stretch of play: where it began, and all the input that it had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedPlay {
    /// The game as it was before the first event.
    pub start: Session,
    /// The input events in order, each with the number of steps that came before it.
    pub events: Vec<(u64, InputEvent)>,
    /// The game as it was at each moment that was marked and, last, at the end. Each comes with how
    /// many steps came before it.
    pub moments: Vec<(u64, Session)>,
}

impl RecordedPlay {
    /// Puts a recording together from its parts.
    pub fn new(
        start: Session,
        events: Vec<(u64, InputEvent)>,
        moments: Vec<(u64, Session)>,
    ) -> Self {
        Self { start, events, moments }
    }
}

impl Session {
    /// Replays a range of a recording's steps. After each, the callback is given the game and the
    /// number of steps so far.
    pub fn replay(
        &mut self,
        events: &[(u64, InputEvent)],
        steps: std::ops::Range<u64>,
        mut look: impl FnMut(u64, &mut Self),
    ) {
        let mut events =
            events[events.partition_point(|(step, _)| *step < steps.start)..].iter().peekable();
        for step in steps {
            while let Some((_, event)) = events.next_if(|(own, _)| *own == step) {
                self.game.feed(event);
            }
            self.step();
            look(step + 1, self);
            self.game.output.clear();
        }
    }
}
