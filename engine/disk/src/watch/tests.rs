use std::fs;

use notify::event::{CreateKind, DataChange};

use super::*;

/// Only a change that is never noticed takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

fn write(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, "text").unwrap();
}

/// Waits for a change, and then until there are no more, so that none is left for the next call.
#[track_caller]
fn assert_notices(watch: &mut FolderWatch, what: &str) {
    let started = Instant::now();
    while !watch.has_settled() {
        assert!(started.elapsed() < PATIENCE, "it did not notice {what}");
        std::thread::sleep(SETTLING / 4);
    }
    loop {
        std::thread::sleep(POLLING);
        if !watch.is_settling() {
            return;
        }
        watch.wait();
    }
}

#[test]
fn a_script_is_still_watched_after_any_folder_above_it_is_replaced() {
    for replaced in ["game/assets/x", "game/assets", "game"] {
        for is_renamed in [false, true] {
            let top = tempfile::tempdir().unwrap();
            let script = top.path().join("game/assets/x/a.decay");
            write(&script);
            let mut watch = FolderWatch::of_assets(&[top.path().join("game/assets")], None);
            if is_renamed {
                fs::rename(top.path().join(replaced), top.path().join("old")).unwrap();
            } else {
                fs::remove_dir_all(top.path().join(replaced)).unwrap();
            }
            write(&script);
            assert_notices(&mut watch, &format!("{replaced} being replaced"));
            write(&script);
            assert_notices(&mut watch, &format!("a save after {replaced} was replaced"));
        }
    }
}

#[test]
fn a_folder_that_is_made_or_moved_in_later_and_a_save_by_renaming_are_noticed() {
    let top = tempfile::tempdir().unwrap();
    let path = |name: &str| top.path().join(name);
    let mut watch = FolderWatch::of_assets(&[path("assets")], None);
    write(&path("assets/a.decay"));
    assert_notices(&mut watch, "the root being made");
    write(&path("elsewhere/b.decay"));
    fs::rename(path("elsewhere"), path("assets/v1.2")).unwrap();
    assert_notices(&mut watch, "a folder being moved in");
    for _ in 0..2 {
        write(&path("assets/v1.2/.b.tmp"));
        fs::rename(path("assets/v1.2/.b.tmp"), path("assets/v1.2/b.decay")).unwrap();
        assert_notices(&mut watch, "a save by renaming");
    }
}

#[test]
fn an_asset_that_was_saved_while_the_game_was_loading_is_noticed() {
    let top = tempfile::tempdir().unwrap();
    let script = top.path().join("x/a.decay");
    write(&script);
    let saved = script.metadata().unwrap().modified().unwrap();
    let is_noticed =
        |since| FolderWatch::of_assets(&[top.path().into()], Some(since)).is_settling();
    assert!(is_noticed(saved - Duration::from_secs(1)));
    assert!(!is_noticed(saved + Duration::from_millis(1)));
}

#[test]
fn scratch_files_and_the_folders_of_tools_do_not_reload_a_game() {
    let top = tempfile::tempdir().unwrap();
    let roots = [top.path().to_owned()];
    let matters = |kind, name: &str| {
        relevance::may_change_a_game(
            &Event::new(kind).add_path(top.path().join(name)),
            roots.iter(),
        )
    };
    let written = EventKind::Modify(ModifyKind::Data(DataChange::Any));
    let made = EventKind::Create(CreateKind::Folder);
    for folder in [".git/objects", "target/debug", "sprites"] {
        fs::create_dir_all(top.path().join(folder)).unwrap();
        assert_eq!(matters(made, folder), folder == "sprites", "{folder}");
    }
    for file in [".#a.decay", "a.decay~", "a.decay.swp", "game.save", "a.decay"] {
        assert_eq!(matters(written, file), file == "a.decay", "{file}");
    }
}
