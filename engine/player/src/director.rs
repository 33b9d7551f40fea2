use std::path::PathBuf;
use std::time::SystemTime;

use gullin_disk::FileSaves;
use gullin_frame::Viewport;
use gullin_session::Session;
use gullin_sim::SaveKeeper;
use gullin_world::{OpenScene, Problem, Problems};

/// Whoever opened the window: they know where the game's files are, and may play it for a while.
pub trait Director {
    /// Is asked before each step, until it hands the game over or closes it.
    fn lead(&mut self, session: &mut Session) -> Lead;

    /// The game's first scene, as its files are now.
    fn reopen(&mut self) -> Result<OpenScene, Problem>;

    /// The game as it was handed over, but from its files as they are now.
    fn begin_again(&mut self) -> Result<Session, Problems>;

    /// Is told what a person should hear of.
    fn hear(&mut self, notice: Notice);
}

/// What a director has done with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lead {
    /// It has taken one step.
    Stepped,
    /// The game is the person's from now on.
    HandOver,
    /// The same, once they resume it.
    HandOverPaused,
    /// It is over.
    Close,
}

/// Something to tell a person.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A script has printed a line.
    Printed(String),
    /// Something is wrong. The game goes on.
    Problem(Problem),
    /// The player itself has done something.
    Status(String),
}

/// How to play.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The window's title.
    pub title: String,
    /// Its size in logical pixels. With none, it has the session's own size in physical pixels.
    pub size: Option<Viewport>,
    /// Where the game's save goes.
    pub saves: Option<SaveKeeper<FileSaves>>,
    /// The folders in which a change is taken in.
    pub watched: Vec<PathBuf>,
    /// When the game's files began to be read. A change between then and the opening of the window is taken in too.
    pub read_at: Option<SystemTime>,
    /// Whether all input is kept, and moments can be marked.
    pub records: bool,
    /// Setting this closes the window.
    pub quit: std::sync::Arc<std::sync::atomic::AtomicBool>,
}
