//! The same targets on their seeds, damaged in the same ways on every run.

use std::panic::catch_unwind;

use crate::readers::games;
use crate::{Reader, TARGETS, Target, damaged, reader, samples};

/// Gives each of a target's readers this many damaged files.
fn survives(name: &str, count: usize) {
    for reader in Target::named(name).unwrap().readers {
        reader_survives(reader, count);
    }
}

fn reader_survives(Reader { endings, read }: &Reader, count: usize) {
    let files = samples::ending_with(endings);
    // A reader that refused every file would prove nothing.
    assert!(files.iter().any(|(_, file)| read(file)), "no sample of {endings:?} is accepted");
    for (seed, (path, file)) in (0..).zip(files.iter().cycle().take(count)) {
        let file = damaged(file, seed);
        let has_survived = catch_unwind(|| read(&file)).is_ok();
        assert!(has_survived, "{}, as:\n{}", path.display(), file.escape_ascii());
    }
}

#[test]
fn each_seed_that_was_written_for_the_fuzzer_is_accepted() {
    let folder = samples::path("fuzz/seeds");
    let mut accepted = std::collections::BTreeSet::new();
    for Reader { endings, read } in TARGETS.iter().flat_map(|target| target.readers) {
        for (path, file) in samples::ending_with(endings) {
            if path.starts_with(&folder) {
                assert!(read(&file), "{} is refused", path.display());
                accepted.insert(path);
            }
        }
    }
    assert_eq!(accepted.len(), std::fs::read_dir(folder).unwrap().count());
}

#[test]
fn the_script_runs_every_target() {
    let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
    assert!(include_str!("../run").contains(&format!("({})", names.join(" "))));
}

#[test]
fn a_damaged_aseprite_file_is_refused_or_plays() {
    survives("aseprite", 1500);
}

#[test]
fn a_damaged_script_is_refused_or_runs() {
    survives("decay", 400);
}

#[test]
fn a_damaged_document_is_refused_or_used() {
    survives("document", 150);
}

#[test]
fn a_damaged_text_is_formatted_or_refused_and_the_language_server_answers_about_it() {
    survives("editing", 60);
}

#[test]
fn a_damaged_image_or_sound_is_refused_or_decoded() {
    survives("media", 400);
}

#[test]
fn a_damaged_model_is_refused_or_poses() {
    survives("model", 400);
}

#[test]
fn any_text_is_laid_out() {
    survives("rich_text", 400);
}

#[test]
fn a_damaged_scenario_is_refused_or_read() {
    survives("scenario", 400);
}

#[test]
fn a_damaged_scene_is_refused_or_saves_and_plays() {
    survives("scene", 400);
}

#[test]
fn a_damaged_scene_of_the_first_format_is_refused_or_migrated() {
    reader_survives(&reader(&["format-1.scene"], games::scene), 100);
}

#[test]
fn a_damaged_shader_is_refused_or_compiles() {
    survives("shader", 2000);
}

#[test]
fn a_damaged_file_that_gullin_stored_is_refused_or_used() {
    survives("stored", 150);
}

#[test]
fn a_damaged_stylesheet_is_refused_or_applies_and_is_never_saved() {
    survives("stylesheet", 400);
}

#[test]
fn a_damaged_tiled_file_is_refused_or_imported() {
    survives("tiled", 200);
}
