//! Playing the start of a scene with no input, to see what goes wrong.

use std::collections::BTreeSet;

use gullin_session::{Session, SessionOptions};
use gullin_world::{OpenScene, Problem, ProblemKind, Problems};

use crate::check::draw_error;

/// What a scene met in its first frames. Warnings are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SmokeTest {
    /// The names of the features that it uses and Gullin does not support.
    pub unsupported: BTreeSet<String>,
    /// Its errors.
    pub errors: Vec<Problem>,
}

impl SmokeTest {
    /// Plays so many frames, and draws the last.
    pub fn run(scene: OpenScene, frames: u32) -> Self {
        let mut session =
            match Session::load(&scene.document, scene.assets, SessionOptions::default()) {
                Ok(session) => session,
                Err(Problems(problems)) => return Self::from_problems(problems),
            };
        for _ in 0..frames {
            session.step();
        }
        Self::from_problems(session.take_problems().into_iter().chain(draw_error(&session)))
    }

    /// Sorts problems into unsupported features and errors.
    pub fn from_problems(problems: impl IntoIterator<Item = Problem>) -> Self {
        let mut test = Self::default();
        for problem in problems {
            match problem.kind() {
                ProblemKind::Unsupported(feature) => _ = test.unsupported.insert(feature.clone()),
                ProblemKind::Warning => {}
                _ => test.errors.push(problem),
            }
        }
        test
    }
}
