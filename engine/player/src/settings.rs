use std::path::PathBuf;
use std::time::SystemTime;

use gullin_disk::FileSaves;
use gullin_frame::Viewport;
use gullin_sim::SaveKeeper;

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
    /// The folders in which a change reloads the game.
    pub watched: Vec<PathBuf>,
    /// When the game's files began to be read. A change between then and the opening of the window reloads it too.
    pub read_at: Option<SystemTime>,
    /// Whether all input is kept, and moments can be marked.
    pub records: bool,
    /// Setting this closes the window.
    pub quit: std::sync::Arc<std::sync::atomic::AtomicBool>,
}
