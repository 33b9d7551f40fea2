use std::io;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use gullin_disk::FileSaves;
use gullin_frame::Viewport;
use gullin_host::Keeping;
use gullin_project::ReportSettings;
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
    /// What is kept of the past.
    pub keeping: Keeping,
    /// An exported game's key for bug reports. With this set, the keys for debugging are off.
    pub(crate) shipped: Option<ShippedKeys>,
    /// Setting this closes the window.
    pub(crate) quit: Arc<AtomicBool>,
}

/// What an exported game has in place of the keys for debugging.
#[derive(Debug)]
pub(crate) struct ShippedKeys {
    pub(crate) report: ReportSettings,
    /// What became of the latest report.
    pub(crate) note: Arc<TitleNote>,
}

/// Some words for the window's title.
#[derive(Debug, Default)]
pub(crate) struct TitleNote(Mutex<String>);

impl Settings {
    /// Makes the first request to end the process close the window, so that a recording and a save
    /// are kept. A second ends the process.
    pub fn close_on_signals(&self) -> io::Result<()> {
        use signal_hook::{consts, flag};
        let signals = [
            consts::SIGINT,
            consts::SIGTERM,
            #[cfg(unix)]
            consts::SIGHUP,
        ];
        for signal in signals {
            flag::register_conditional_shutdown(signal, 1, self.quit.clone())?;
            flag::register(signal, self.quit.clone())?;
        }
        Ok(())
    }
}

impl TitleNote {
    pub(crate) fn set(&self, note: String) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = note;
    }

    pub(crate) fn get(&self) -> String {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
