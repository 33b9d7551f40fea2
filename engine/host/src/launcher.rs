//! What a host needs from the program that started the game.

use gullin_session::Session;
use gullin_world::{OpenScene, Problem, Problems};

/// The program that started the game. It knows where the game's files are, and may play the game
/// itself for a while, as when a scenario is shown.
pub trait Launcher {
    /// Called in place of each step, until it hands the game over or closes it.
    fn autoplay(&mut self, session: &mut Session) -> Autoplay;

    /// Reads the game's first scene again, as its files are now.
    fn reopen_scene(&mut self) -> Result<OpenScene, Problem>;

    /// Makes the game as it was when it was handed over, but from its files as they are now.
    fn restart(&mut self) -> Result<Session, Problems>;

    /// Shows something to the person who is playing.
    fn notify(&mut self, notice: Notice);
}

impl<Inner: Launcher + ?Sized> Launcher for &mut Inner {
    fn autoplay(&mut self, session: &mut Session) -> Autoplay {
        (**self).autoplay(session)
    }

    fn reopen_scene(&mut self) -> Result<OpenScene, Problem> {
        (**self).reopen_scene()
    }

    fn restart(&mut self) -> Result<Session, Problems> {
        (**self).restart()
    }

    fn notify(&mut self, notice: Notice) {
        (**self).notify(notice);
    }
}

/// What a launcher did when it was asked to play a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autoplay {
    /// It took one step.
    Stepped,
    /// The person plays from now on.
    HandOver,
    /// The person plays from now on, and the game starts paused.
    HandOverPaused,
    /// The game should close.
    Close,
}

/// Something to tell a person.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A script has printed a line.
    Printed(String),
    /// Something is wrong. The game goes on.
    Problem(Problem),
    /// The host itself has done something, such as pausing or reloading.
    Status(String),
    /// A bug report should be saved. This is its text.
    Report(String),
}
