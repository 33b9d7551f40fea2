//! The same targets on the sample projects' files, damaged at random from a fixed seed.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

const PIECES: &[&str] = &[
    "0",
    "-1",
    "1e38",
    "1e-40",
    "4294967295",
    "-2147483648",
    "99999999999999999999",
    "0.5",
    "null",
    "true",
    "[]",
    "{}",
    "\"\"",
    "[",
    "}",
    ",",
    "(",
    "é",
    "\u{202e}",
    "\n",
    "[b]",
    "[/color]",
    "{.2}",
];

fn samples(ending: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(crate::samples()).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(ending));
    files
        .filter_map(|entry| fs::read_to_string(entry.path()).ok())
        .filter(|text| text.len() < 20_000)
        .collect()
}

/// Each mutation puts something else in place of one word or number: a piece, or another word of the same file.
fn survives(target: fn(&[u8]), originals: Vec<String>) {
    let mutations = prop::collection::vec(
        (any::<Index>(), prop::option::of(select(PIECES)), any::<Index>()),
        1..4,
    );
    let mutated = (select(originals), mutations).prop_map(|(text, mutations)| {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-');
        let words: Vec<_> = text.split(|c| !is_word(c)).filter(|word| !word.is_empty()).collect();
        let mut spans: Vec<_> = mutations
            .iter()
            .map(|(at, piece, other)| (*at.get(&words), piece.unwrap_or(*other.get(&words))))
            .map(|(old, new)| (old.as_ptr().addr() - text.as_ptr().addr(), old.len(), new))
            .collect();
        spans.sort_unstable();
        spans.dedup_by_key(|(start, ..)| *start);
        spans.iter().rfold(text.clone(), |all, &(start, length, new)| {
            [&all[..start], new, &all[start + length..]].concat()
        })
    });
    let config = Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&mutated, |text| {
        target(text.as_bytes());
        Ok(())
    });
    assert_eq!(result, Ok(()));
}

#[test]
fn a_damaged_script_is_refused_or_runs() {
    survives(crate::decay, samples(".decay"));
}

#[test]
fn a_damaged_model_is_refused_or_poses() {
    let skinned = vec![include_str!("../seeds/skinned.gltf").to_owned()];
    survives(crate::model, [samples(".gltf"), skinned].concat());
}

#[test]
fn a_damaged_scenario_is_refused_or_read() {
    survives(crate::scenario, samples(".scenario.toml"));
}

#[test]
fn a_damaged_scene_is_refused_or_saves_and_plays() {
    let old = vec![include_str!("../seeds/format-1.scene").to_owned(); 20];
    survives(crate::scene, [samples(".scene"), samples(".scene.json"), old].concat());
}

#[test]
fn a_damaged_sheet_is_refused_or_stays_inside_its_image() {
    survives(crate::sheet, samples(".sheet"));
}

#[test]
fn a_damaged_stylesheet_is_refused_or_applies_and_is_never_saved() {
    survives(crate::stylesheet, samples(".weave"));
}

#[test]
fn any_text_is_laid_out() {
    survives(
        crate::rich_text,
        vec!["a [b]bold [color=#ff0000]{} of {.2}[/color][/b] [[i] and\nmore words".to_owned()],
    );
}
