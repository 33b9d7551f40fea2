use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// Saving one file is often several events.
const SETTLING: Duration = Duration::from_millis(150);
const ENDINGS: [&str; 13] = [
    "scene", "prefab", "profile", "sheet", "tileset", "decay", "wgsl", "png", "ttf", "otf", "wav",
    "ogg", "mp3",
];

/// Notices changes to a game's files.
pub(crate) struct Watch {
    _watcher: RecommendedWatcher,
    changes: Receiver<()>,
    latest: Option<Instant>,
}

impl Watch {
    pub(crate) fn new(folders: &[PathBuf]) -> notify::Result<Self> {
        let (sender, changes) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|it| !it.kind.is_access() && it.paths.iter().any(|it| is_asset(it)))
            {
                _ = sender.send(());
            }
        })?;
        folders.iter().try_for_each(|it| watcher.watch(it, RecursiveMode::Recursive))?;
        Ok(Self { _watcher: watcher, changes, latest: None })
    }

    /// True once, when something has changed and has then stayed as it is for a moment.
    pub(crate) fn has_settled(&mut self) -> bool {
        if self.changes.try_iter().count() > 0 {
            self.latest = Some(Instant::now());
        }
        self.latest.take_if(|it| it.elapsed() >= SETTLING).is_some()
    }
}

fn is_asset(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let ending = name.trim_end_matches(".json").rsplit_once('.').map(|(_, it)| it);
    !name.starts_with('.') && ending.is_some_and(|it| ENDINGS.contains(&it))
}
