//! Playing moves, and what is checked on the way.

use std::ops::ControlFlow;

use gullin_scenario::{Play, RetentionCheck, unobserved};
use gullin_session::Session;
use gullin_world::{Place, Problem, Problems};

use super::devices::Devices;
use super::moves::Move;

/// Hashing a whole game costs many times what a step does.
const FRAMES_BETWEEN_CHECKPOINTS: u32 = 64;

/// Drawing costs more than a step too. A scenario with the rule `no-retention` has every frame drawn.
const FRAMES_BETWEEN_DRAWS: u32 = 16;

/// The code of the failure in which a checkpoint plays differently from the game that it was taken of.
pub(super) const CHECKPOINT_FAILURE: &str = "Checkpoint";

/// A game that has gone some way past the end of its scenario. A clone is a checkpoint.
#[derive(Clone)]
pub(super) struct Run<'a> {
    pub(super) play: Play<'a>,
    /// How many frames it has gone.
    pub(super) depth: u32,
    /// Whether it plays some frames a second time, from a checkpoint, to compare them. It then also
    /// draws some frames with and without retention.
    pub(super) checks_checkpoints: bool,
    retention: RetentionCheck,
    last_move: Move,
    /// What messages call the step during which something fails.
    place: Place,
}

/// What came of playing some moves.
pub(super) struct Played {
    /// The moves as they were played: without input that could not be given, and with the last cut
    /// short if play stopped during it.
    pub(super) moves: Vec<Move>,
    pub(super) failure: Option<Problem>,
}

/// How far play has come, after some frame.
#[derive(Clone, Copy)]
pub(super) struct Tick {
    /// The frames since these moves began.
    pub(super) frames: u32,
    pub(super) ends_a_move: bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(play: Play<'a>, place: Place) -> Self {
        let (retention, last_move) = Default::default();
        Self { play, depth: 0, checks_checkpoints: false, retention, last_move, place }
    }

    pub(super) fn session(&self) -> &Session {
        self.play.session()
    }

    /// Plays the moves that `next_move` gives, for at most so many frames. It stops at a frame that
    /// fails, or when `after_frame` says to.
    pub(super) fn play(
        &mut self,
        devices: &Devices,
        most_frames: u32,
        mut next_move: impl FnMut(&Session) -> Option<Move>,
        mut after_frame: impl FnMut(&mut Self, Tick) -> ControlFlow<()>,
    ) -> Played {
        let (mut played, mut frames) = (Played { moves: Vec::new(), failure: None }, 0);
        let mut has_stopped = false;
        while !has_stopped
            && frames < most_frames
            && let Some(wanted) = next_move(self.session())
        {
            let length = wanted.frames.min(most_frames - frames);
            let mut current = Move { frames: 0, ..self.begin_move(wanted, devices) };
            while !has_stopped && current.frames < length {
                (current.frames, frames) = (current.frames + 1, frames + 1);
                played.failure = self.advance().err();
                let tick = Tick { frames, ends_a_move: current.frames == length };
                has_stopped = played.failure.is_some()
                    || after_frame(self, tick).is_break()
                    || self.session().has_quit();
            }
            for index in current.held.iter() {
                _ = self.play.session_mut().set_control(&devices.controls[index], false);
            }
            played.moves.push(current);
        }
        played
    }

    /// Plays moves that are known beforehand.
    pub(super) fn replay(
        &mut self,
        devices: &Devices,
        moves: impl IntoIterator<Item = Move>,
        after_frame: impl FnMut(&mut Self, Tick) -> ControlFlow<()>,
    ) -> Played {
        let mut moves = moves.into_iter();
        self.play(devices, u32::MAX, |_| moves.next(), after_frame)
    }

    /// Gives the game a move's input, and returns the move without what it could not be given.
    fn begin_move(&mut self, wanted: Move, devices: &Devices) -> Move {
        let session = self.play.session_mut();
        let mut allowed = wanted.allowed_in(session);
        for event in allowed.events(&self.last_move, devices) {
            _ = session.feed(&event);
        }
        // The scene being played may lack an action that another scene has.
        let is_taken = |index: &usize| session.set_control(&devices.controls[*index], true).is_ok();
        allowed.held = allowed.held.iter().filter(is_taken).collect();
        self.last_move = allowed;
        allowed
    }

    fn advance(&mut self) -> Result<(), Problem> {
        self.depth += 1;
        let is_checked = self.checks_checkpoints && self.depth % FRAMES_BETWEEN_CHECKPOINTS == 1;
        let checkpoint = is_checked.then(|| self.session().clone());
        self.play
            .advance(&self.place, &mut unobserved)
            .map_err(|Problems(mut all)| all.swap_remove(0))?;
        check_finite(self.session())?;
        if self.checks_checkpoints
            && (self.depth.is_multiple_of(FRAMES_BETWEEN_DRAWS)
                || self.play.scenario().checks_retention())
        {
            self.retention.check(self.play.session())?;
        }
        checkpoint
            .map_or(Ok(()), |checkpoint| check_restored(checkpoint, self.session(), Session::step))
    }
}

impl Played {
    pub(super) fn frames(&self) -> u32 {
        self.moves.iter().map(|step| step.frames).sum()
    }
}

/// An `after_frame` that never stops play.
pub(super) fn play_on(_: &mut Run<'_>, _: Tick) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// What an `after_frame` returns to stop play if something is so.
pub(super) fn stop_if(is_so: bool) -> ControlFlow<()> {
    if is_so { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn check_finite(session: &Session) -> Result<(), Problem> {
    let Some(entity) = session.world().first_non_finite() else { return Ok(()) };
    let (id, frame) = (session.world().label(entity), session.frame());
    Err(Problem::invalid(format!(
        "the place of `{id}` in the world is not finite after frame {frame}"
    ))
    .with_code("NotFinite")
    .help("its own transform and those of its ancestors multiply"))
}

/// `stepped` has gone one step on from the checkpoint.
fn check_restored(
    mut checkpoint: Session,
    stepped: &Session,
    step: impl Fn(&mut Session),
) -> Result<(), Problem> {
    step(&mut checkpoint);
    if checkpoint.exact_hash() == stepped.exact_hash() {
        return Ok(());
    }
    Err(Problem::invalid(format!("frame {} goes differently from a checkpoint", stepped.frame()))
        .with_code(CHECKPOINT_FAILURE)
        .help("no game can cause this; please report it as a fault in Gullin"))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use gullin_session::SessionOptions;
    use gullin_sim::Key;
    use gullin_world::{MemorySource, SceneDocument, SourceFile};

    use super::*;

    #[test]
    fn a_step_that_goes_differently_from_a_checkpoint_is_caught() {
        let scene = SceneDocument::parse(SourceFile::new(
            "a.scene",
            r#"{ "format_version": 10, "entities": [] }"#,
        ));
        let start = Session::load(
            &scene.unwrap(),
            Arc::new(MemorySource::default()),
            SessionOptions::default(),
        )
        .unwrap();
        let mut stepped = start.clone();
        stepped.step();
        assert_eq!(check_restored(start.clone(), &stepped, Session::step), Ok(()));
        let leaky = |session: &mut Session| {
            session.set_key(Key::A, true);
            session.step();
        };
        assert_eq!(check_restored(start, &stepped, leaky).unwrap_err().code(), Some("Checkpoint"));
    }
}
