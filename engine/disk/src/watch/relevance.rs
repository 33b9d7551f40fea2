//! Which changes are worth reloading a game for. A reload ends the past that can be rewound, so an
//! editor's scratch file must not cause one.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gullin_world::FileKind;
use notify::event::{ModifyKind, RemoveKind};
use notify::{Event, EventKind};
use walkdir::WalkDir;

pub(super) fn may_change_a_game<'a>(
    event: &Event,
    roots: impl Iterator<Item = &'a PathBuf> + Clone,
) -> bool {
    event.paths.iter().any(|path| {
        is_asset(path)
            || (is_buffer(path) || moves_a_folder(event.kind, path))
                && roots.clone().any(|root| is_searched(path, root))
    })
}

/// A file that is dated in the future, as by another machine's clock, does not count.
pub(super) fn has_asset_written_since(root: &Path, since: SystemTime) -> bool {
    let entries =
        WalkDir::new(root).into_iter().filter_entry(|entry| is_searched(entry.path(), root));
    entries.flatten().filter(|entry| is_asset(entry.path()) || is_buffer(entry.path())).any(
        |entry| {
            let written = entry.path().metadata().and_then(|metadata| metadata.modified());
            written.is_ok_and(|time| (since..=SystemTime::now()).contains(&time))
        },
    )
}

fn is_asset(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && FileKind::of(&name).is_some()
}

/// Whether a file may be a model's buffer. Compilers write files with this ending too, so one
/// counts only where a project is searched.
fn is_buffer(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bin"))
}

/// A folder that comes or goes whole is one event, with none for the assets in it.
fn moves_a_folder(kind: EventKind, path: &Path) -> bool {
    // What has gone cannot be asked what it was.
    let may_have_been_folder = || !path.exists() && path.extension().is_none();
    match kind {
        EventKind::Create(_) => path.is_dir(),
        EventKind::Remove(RemoveKind::Folder) => true,
        EventKind::Remove(RemoveKind::File) => false,
        EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
            path.is_dir() || may_have_been_folder()
        }
        _ => false,
    }
}

/// Whether a search of the project from `root` would reach a path.
fn is_searched(path: &Path, root: &Path) -> bool {
    path.strip_prefix(root)
        .is_ok_and(|inner| inner.iter().all(|name| crate::is_searched(&name.to_string_lossy())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_file_that_a_game_reads_is_worth_a_reload() {
        for (ending, _) in FileKind::ENDINGS {
            assert!(is_asset(Path::new(&format!("art/Hero{}", ending.to_uppercase()))), "{ending}");
        }
        assert!(!is_asset(Path::new("art/hero.aseprite.tmp")));
    }

    #[test]
    fn a_models_buffer_is_worth_a_reload_and_a_compilers_file_is_not() {
        let reloads = |path: &str| {
            let event = Event::new(EventKind::Modify(ModifyKind::Any)).add_path(path.into());
            may_change_a_game(&event, [PathBuf::from("game")].iter())
        };
        assert!(reloads("game/models/hero.bin"));
        assert!(!reloads("game/target/debug/query-cache.bin"));
    }
}
