//! Noticing changes in folders that may themselves be deleted, replaced or made later.
//!
//! The system's watch is on a folder and not on its path, so it goes quiet once another folder has
//! that path. Each path is therefore also looked at now and then, and watched afresh when needed.

mod relevance;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};

/// Saving one file is often several events.
const SETTLING: Duration = Duration::from_millis(150);
/// A file that is written without a pause, such as a log, delays a change by no more than this.
const LONGEST_SETTLING: Duration = Duration::from_secs(2);
/// How often the disk is asked about what the system does not report.
const POLLING: Duration = Duration::from_millis(250);

/// How much of a folder is watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatchDepth {
    /// What is directly in it.
    Entries,
    /// Everything under it.
    Tree,
}

/// Notices changes in some folders, whether or not they exist yet.
pub struct FolderWatch {
    folders: BTreeMap<PathBuf, WatchDepth>,
    /// What was at each of those paths when the watcher was made.
    identities: Vec<Option<Identity>>,
    identities_checked: Instant,
    watcher: Option<Box<dyn Watcher>>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    only_assets: bool,
    unreported: Option<Changes>,
}

/// When the first and the latest of some changes were seen.
struct Changes {
    first: Instant,
    latest: Instant,
}

/// What tells a folder from an earlier one at the same path.
#[derive(PartialEq)]
struct Identity {
    created: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            created: metadata.created().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}

impl Default for FolderWatch {
    fn default() -> Self {
        let (sender, events) = mpsc::channel();
        Self {
            folders: BTreeMap::new(),
            identities: Vec::new(),
            identities_checked: Instant::now(),
            watcher: None,
            sender,
            events,
            only_assets: false,
            unreported: None,
        }
    }
}

impl FolderWatch {
    /// A watch that passes over whatever cannot be part of a game. It also reports any asset that was
    /// written between `since` and now.
    pub fn of_assets(roots: &[PathBuf], since: Option<SystemTime>) -> Self {
        let mut watch = Self { only_assets: true, ..Self::default() };
        watch.follow(roots.iter().map(|root| (root.clone(), WatchDepth::Tree)).collect());
        if let Some(since) = since
            && roots.iter().any(|root| relevance::has_asset_written_since(root, since))
        {
            watch.note_change();
        }
        watch
    }

    /// Watches these folders in place of any before, and says whether they are different ones.
    pub fn follow(&mut self, folders: BTreeMap<PathBuf, WatchDepth>) -> bool {
        let is_different = folders != self.folders;
        if is_different {
            self.folders = folders;
            self.start_watcher();
        }
        is_different
    }

    /// True once, when something has changed and has then stayed as it is for a moment.
    pub fn has_settled(&mut self) -> bool {
        self.take_events();
        let is_due = |changes: &mut Changes| {
            changes.latest.elapsed() >= SETTLING || changes.first.elapsed() >= LONGEST_SETTLING
        };
        self.unreported.take_if(is_due).is_some()
    }

    /// Whether there is a change that [`has_settled`](Self::has_settled) has yet to report.
    pub fn is_settling(&mut self) -> bool {
        self.take_events();
        self.unreported.is_some()
    }

    /// Blocks until a change has settled.
    pub fn wait(&mut self) {
        while !self.has_settled() {
            std::thread::sleep(SETTLING / 4);
        }
    }

    fn take_events(&mut self) {
        let (mut has_changed, mut is_watcher_stale) = (false, false);
        for event in self.events.try_iter() {
            match event {
                Ok(event) if event.kind.is_access() => {}
                Ok(event) if event.need_rescan() || self.takes_away_a_folder(&event) => {
                    is_watcher_stale = true;
                }
                Ok(event) => {
                    has_changed |= !self.only_assets
                        || relevance::may_change_a_game(&event, self.folders.keys());
                }
                Err(error) => {
                    is_watcher_stale |= matches!(error.kind, notify::ErrorKind::MaxFilesWatch);
                }
            }
        }
        if self.identities_checked.elapsed() >= POLLING {
            self.identities_checked = Instant::now();
            is_watcher_stale |= self.current_identities() != self.identities;
        }
        if is_watcher_stale {
            self.start_watcher();
        }
        if has_changed || is_watcher_stale {
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        let latest = Instant::now();
        let first = self.unreported.as_ref().map_or(latest, |changes| changes.first);
        self.unreported = Some(Changes { first, latest });
    }

    fn takes_away_a_folder(&self, event: &Event) -> bool {
        matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
            && event.paths.iter().any(|path| self.folders.contains_key(path))
    }

    fn current_identities(&self) -> Vec<Option<Identity>> {
        self.folders.keys().map(|folder| Identity::of(folder)).collect()
    }

    /// Where the system will not watch, as when its limit on watches is reached, the folders are scanned instead.
    fn start_watcher(&mut self) {
        self.identities = self.current_identities();
        self.watcher =
            self.watch_with::<RecommendedWatcher>().or_else(|| self.watch_with::<PollWatcher>());
    }

    fn watch_with<W: Watcher + 'static>(&self) -> Option<Box<dyn Watcher>> {
        let config = Config::default().with_poll_interval(POLLING);
        let mut watcher = W::new(self.sender.clone(), config).ok()?;
        for (folder, depth) in &self.folders {
            let is_covered = (folder.ancestors().skip(1))
                .any(|above| self.folders.get(above) == Some(&WatchDepth::Tree));
            let mode = match depth {
                WatchDepth::Entries if is_covered => continue,
                WatchDepth::Entries => RecursiveMode::NonRecursive,
                WatchDepth::Tree => RecursiveMode::Recursive,
            };
            // A folder that is not there is watched once its identity changes.
            if watcher.watch(folder, mode).is_err() && folder.read_dir().is_ok() {
                return None;
            }
        }
        Some(Box::new(watcher))
    }
}
