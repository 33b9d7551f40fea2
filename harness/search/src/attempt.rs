//! One run, and what is checked on the way.

use gullin_scenario::{Play, unobserved};
use gullin_session::Session;
use gullin_sim::Control;
use gullin_world::{Problem, Problems, SourceFile};

use crate::moves::{ControlSet, Move};

/// Hashing a whole game costs many times what a step does.
const FRAMES_BETWEEN_CHECKPOINTS: u32 = 64;

/// How a run failed.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) problem: Problem,
    /// How many frames it took.
    pub(crate) frames: u32,
    /// The moves that led to it. The last may go on past it.
    pub(crate) played: Vec<Move>,
    /// Whether the failure is that a checkpoint played differently from the game that it was taken of.
    pub(crate) is_of_checkpoints: bool,
}

/// Plays some moves, and stops at the first frame that fails.
pub(crate) fn attempt(
    play: &mut Play<'_>,
    controls: &[Control],
    moves: &[Move],
) -> Result<(), Fault> {
    let (place, mut frames) = (SourceFile::new("the end of the search", "").whole(), 0);
    let mut played = Vec::new();
    for Move { held, frames: count, mouse, finger } in moves {
        let session = play.session_mut();
        let mouse = mouse.filter(|_| !session.sim().input.pointer.is_locked());
        let [mouse, finger] = [mouse, *finger].map(|aim| aim.map(|aim| aim.in_pixels(session)));
        let aimed = Move { held: *held, frames: *count, mouse, finger };
        for input in aimed.pointer_input(played.last()) {
            _ = session.feed(&input);
        }
        // An action that the scene being played lacks is passed over, and left out of the replay.
        let held: ControlSet = held
            .iter()
            .filter(|&index| session.set_control(&controls[index], true).is_ok())
            .collect();
        played.push(Move { held, ..aimed });
        for _ in 0..*count {
            frames += 1;
            let fault = |problem| Fault {
                problem,
                frames,
                played: played.clone(),
                is_of_checkpoints: false,
            };
            let checkpoint =
                (frames % FRAMES_BETWEEN_CHECKPOINTS == 1).then(|| play.session().clone());
            play.advance(&place, &mut unobserved)
                .map_err(|Problems(mut all)| fault(all.swap_remove(0)))?;
            check_finite(play.session()).map_err(fault)?;
            if let Some(checkpoint) = checkpoint {
                check_restored(checkpoint, play.session(), Session::step)
                    .map_err(|problem| Fault { is_of_checkpoints: true, ..fault(problem) })?;
            }
        }
        for index in held.iter() {
            _ = play.session_mut().set_control(&controls[index], false);
        }
    }
    Ok(())
}

impl Fault {
    /// Whether another is the same failure, whenever it happens and whichever values it shows.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|fault| (fault.problem.code(), fault.problem.place()));
        own == others
    }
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
        .with_code("Checkpoint")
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
