//! The formatter: exact layouts, and what must hold for any program.

use std::path::{Path, PathBuf};

use gullin_decay::format;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::generated::programs;
use crate::host::run;

/// Splits a program into its tokens and comments. It shares no code with the formatter.
fn words(source: &str) -> Vec<&str> {
    const PAIRS: [&str; 15] =
        ["+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">=", "&&", "||", "??", "->", "=>", ".."];
    let (mut words, mut rest) = (Vec::new(), source.trim_start());
    while !rest.is_empty() {
        let bytes = rest.as_bytes();
        let mut length = 1;
        if rest.starts_with("//") {
            length = rest.find('\n').unwrap_or(rest.len());
        } else if bytes[0] == b'"' {
            while bytes[length] != b'"' {
                length += if bytes[length] == b'\\' { 2 } else { 1 };
            }
            length += 1;
        } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
            length = 2;
        } else if is_word(rest) {
            let is_point = |at: usize| bytes[at] == b'.' && bytes[at + 1].is_ascii_digit();
            while length < rest.len() && (is_word(&rest[length..]) || is_point(length)) {
                length += 1;
            }
        }
        words.push(rest[..length].trim_end());
        rest = rest[length..].trim_start();
    }
    words
}

fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}

/// Formats a program, and checks all that must hold of the result.
#[track_caller]
fn formatted(source: &str) -> String {
    let once = format(source).unwrap_or_else(|errors| panic!("{errors:?} in:\n{source}"));
    assert_eq!(words(&once), words(source), "the tokens or the comments changed");
    let twice = format(&once).unwrap();
    assert!(twice == once, "from:\n{source}\nonce:\n{once}\ntwice:\n{twice}");
    let text = once.replace("\r\n", "\n");
    assert!(text.is_empty() || text.ends_with('\n') && !text.ends_with("\n\n"), "{text}");
    assert!(!text.starts_with(['\n', ' ']) && !text.contains("\n\n\n"), "{text}");
    for line in text.lines() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        assert!(line == line.trim_end() && indent % 4 == 0, "`{line}` in:\n{text}");
    }
    once
}

/// Writes a program again with other gaps. Each number picks what goes before one token, and the
/// numbers are used again when they run out. Those from 8 up pick as little as possible.
fn with_gaps(source: &str, choices: &[u8]) -> String {
    let (mut text, mut previous) = (String::new(), "");
    for (at, (word, choice)) in words(source).into_iter().zip(choices.iter().cycle()).enumerate() {
        if previous.starts_with("//") {
            text.push('\n');
        }
        // No choice may join two tokens into one, or a `/` to a comment.
        let could_join = is_word(previous) && is_word(word)
            || previous.ends_with(['>', '?']) && word.starts_with(['=', '?'])
            || previous == "/" && word.starts_with('/');
        text += &match choice {
            0 | 1 => "\n".to_owned(),
            2 => " \t\n\n\n      ".to_owned(),
            3 => " \t ".to_owned(),
            4 => "\r\n".to_owned(),
            5 => format!(" //after {at} \"é\n"),
            6 => format!("\n  // above {at} {{ \t\n"),
            7 => format!(" // {at}\n\n\n// /\n\n"),
            _ if could_join => " ".to_owned(),
            _ => String::new(),
        };
        text += word;
        previous = word;
    }
    text
}

/// Lengthens a program's one-letter words and capitalised names, and puts each token on a line.
fn with_longer_names(source: &str, padding: usize) -> String {
    let mut text = String::new();
    for word in words(source) {
        text += word;
        let is_one_letter = word.len() == 1 && word.starts_with(char::is_alphabetic);
        if is_one_letter || word.starts_with(char::is_uppercase) {
            text += &"_".repeat(padding);
        }
        text.push('\n');
    }
    text
}

fn minified(source: &str) -> String {
    with_gaps(source, &[u8::MAX])
}

/// Choices for [`with_gaps`], from nearly every gap being odd to nearly none.
fn gap_choices() -> impl Strategy<Value = Vec<u8>> {
    prop::sample::select(&[10_u8, 40, 255][..])
        .prop_flat_map(|limit| prop::collection::vec(0..limit, 1..200))
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The path and the text of each script under a folder of the repository.
#[expect(clippy::disallowed_methods, reason = "the samples are files")]
fn scripts_under(folder: &str) -> Vec<(PathBuf, String)> {
    let (mut folders, mut scripts) = (vec![in_repository(folder)], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_generated = ["target", "node_modules", "captures"].contains(&name.as_str());
            if name.ends_with(".decay") {
                scripts.push((entry.path(), std::fs::read_to_string(entry.path()).unwrap()));
            } else if entry.file_type().unwrap().is_dir() && !is_generated && !name.starts_with('.')
            {
                folders.push(entry.path());
            }
        }
    }
    scripts.sort();
    scripts
}

/// Each script of the repository that has no syntax error.
fn samples() -> Vec<String> {
    let texts = scripts_under("").into_iter().map(|(_, text)| text);
    texts.filter(|text| !run(text).contains("[decay-syntax/")).collect()
}

/// What a program prints and how it fails, without the places of its errors.
fn results(source: &str) -> Vec<String> {
    let without_place = |line: &str| line.rsplit('»').next().unwrap().to_owned();
    run(source).lines().map(without_place).collect()
}

/// In the table, each case is `=== what it shows`, an input, `---` and the output.
#[test]
fn each_case_of_the_table_is_laid_out_exactly() {
    let cases: Vec<_> = include_str!("layouts.txt").split("=== ").skip(1).collect();
    assert!(cases.len() >= 20);
    for case in cases {
        let (title, case) = case.split_once('\n').unwrap();
        let (input, expected) = case.split_once("---\n").unwrap();
        let output = formatted(input);
        assert!(output.trim_end() == expected.trim_end(), "{title}:\n{output}");
    }
}

#[test]
fn a_file_ends_in_one_line_ending_of_the_kind_that_its_first_line_has() {
    for (input, expected) in [
        ("", ""),
        (" \r\n\t\n", ""),
        ("// alone  ", "// alone\n"),
        ("\n\nenum E{A}\n\n\n", "enum E { A }\n"),
        ("enum E{A}// end", "enum E { A } // end\n"),
        (
            "// a \r\n\r\nfn f() {\n\tg(); // b\r\n}",
            "// a\r\n\r\nfn f() {\r\n    g(); // b\r\n}\r\n",
        ),
        ("// a\n// b\r\nenum E{A}\r\n", "// a\n// b\nenum E { A }\n"),
    ] {
        assert_eq!(formatted(input), expected, "{input:?}");
    }
}

#[test]
fn a_line_may_have_a_hundred_characters_and_no_more() {
    let line = |length: usize| format!("const C: String = \"{}\";\n", "é".repeat(length - 21));
    assert_eq!(formatted(&line(100)), line(100));
    assert_eq!(formatted(&line(101)), line(101).replace("= ", "=\n    "));
    // Moving this would not make it fit.
    assert_eq!(formatted(&line(200)), line(200));
}

#[test]
fn syntax_errors_are_returned_and_other_mistakes_are_formatted() {
    let source = "fn f() { let r = 1..2; let a = ; }\nfn g() { 1 # 2; }";
    let errors = format(source).unwrap_err();
    let found: Vec<_> =
        errors.iter().map(|error| (error.code.as_str(), &source[error.span.range()])).collect();
    assert_eq!(
        found,
        [("decay-syntax/expected-expression", ";"), ("decay-syntax/unexpected-character", "#")]
    );
    assert_eq!(formatted("fn f(){let r=1 .. nobody;}"), "fn f() { let r = 1..nobody; }\n");
}

#[test]
fn every_script_in_the_repository_is_formatted_unless_it_has_a_syntax_error() {
    let scripts = scripts_under("");
    assert!(scripts.len() >= 70, "{}", scripts.len());
    for (path, text) in scripts {
        if run(&text).contains("[decay-syntax/") {
            assert!(format(&text).is_err(), "{}", path.display());
            continue;
        }
        assert_eq!(results(&formatted(&text)), results(&text), "{}", path.display());
        formatted(&minified(&text));
    }
}

#[test]
fn no_line_of_a_sample_game_is_left_too_long_even_when_it_was_minified() {
    for (path, text) in scripts_under("scenarios") {
        for output in [formatted(&text), formatted(&minified(&text))] {
            for line in output.lines().filter(|line| !line.contains("//")) {
                assert!(line.chars().count() <= 100, "{}: {line}", path.display());
            }
        }
    }
}

#[test]
fn the_scripts_of_the_starter_game_are_already_formatted() {
    let scripts = scripts_under("harness/cli/starter");
    assert!(!scripts.is_empty());
    for (path, text) in scripts {
        assert_eq!(formatted(&text), text, "{}", path.display());
    }
}

#[test]
fn the_deepest_nesting_that_parses_is_formatted_and_any_deeper_is_an_error() {
    for (opening, middle, closing, end) in [
        ("(", "1", ")", ";"),
        ("{", "", "}", ""),
        ("if a {", "", "}", ""),
        ("- ", "1", "", ";"),
        ("a = ", "1", "", ";"),
        ("f(", "1", ")", ";"),
        ("[1: ", "1", "]", ";"),
        ("P(a: ", "1", ")", ";"),
        ("a || b && c == d < e ?? f + g * (", "1", ")", ";"),
        ("(match a { _ => ", "1", "})", ";"),
        ("match a { _ => {", "", "} }", ""),
    ] {
        let nested = |depth: usize| {
            format!("fn f() {{ {}{middle}{}{end} }}", opening.repeat(depth), closing.repeat(depth))
        };
        let deepest = (1..300).rev().find(|&depth| format(&nested(depth)).is_ok()).unwrap();
        assert!(deepest > 20, "{opening}");
        formatted(&nested(deepest));
        assert_eq!(format(&nested(100_000)).unwrap_err()[0].code, "decay-syntax/too-deep");
    }
}

#[test]
fn a_huge_program_on_one_line_is_formatted() {
    let many = |text: &str| text.repeat(50_000);
    for (body, lines) in [
        (many("n += 1;"), 50_002),
        (format!("let xs = [{}];", many("f(1000, 2000),")), 50_004),
        (format!("{} {{ b(); }}", many("if a { b(); } else ")), 100_005),
    ] {
        assert_eq!(formatted(&format!("fn f() {{ {body} }}")).lines().count(), lines);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn a_generated_program_runs_the_same_whatever_was_in_its_gaps(
        program in programs(),
        choices in gap_choices(),
    ) {
        let expected = results(&program);
        prop_assert!(!expected.concat().contains("[decay-"));
        for source in [program.clone(), with_gaps(&program, &choices)] {
            prop_assert_eq!(&results(&formatted(&source)), &expected);
        }
    }

    /// Longer names make lines overflow in every kind of place.
    #[test]
    fn a_program_keeps_its_tokens_and_comments_whatever_its_gaps_and_its_names(
        program in prop_oneof![prop::sample::select(samples()), programs()],
        choices in gap_choices(),
        padding in 0..40_usize,
    ) {
        formatted(&with_gaps(&with_longer_names(&program, padding), &choices));
    }
}
