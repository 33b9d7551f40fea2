use std::env;
use std::path::{Path, PathBuf};

use crate::{Failure, Trial};

/// GitHub shows this many errors from one step, and drops the rest.
const MOST_ANNOTATIONS: usize = 10;
/// The most bytes in one annotation, counting its whole line with escapes. GitHub cuts a longer
/// one.
const LONGEST_ANNOTATION: usize = 4096;
const LONGEST_TITLE: usize = 255;
const CUT_MESSAGE: &str = "...%0AThe rest is in the log and in the report.";

/// Under GitHub Actions, lines that make failures show beside their files. Elsewhere there are none.
/// `root` is the suite's folder.
///
/// There are at most ten. With more failures than that, the last sums up those that are left.
pub fn annotations<'a>(trials: impl IntoIterator<Item = &'a Trial>, root: &Path) -> Vec<String> {
    if env::var_os("GITHUB_ACTIONS").is_none_or(|value| value != "true") {
        return Vec::new();
    }
    let workspace = env::var_os("GITHUB_WORKSPACE").map_or(root.to_owned(), PathBuf::from);
    annotations_in(trials, root.strip_prefix(workspace).unwrap_or(Path::new("")))
}

/// `suite` is the suite's folder, from the top of the repository.
fn annotations_in<'a>(trials: impl IntoIterator<Item = &'a Trial>, suite: &Path) -> Vec<String> {
    let mut failures = Vec::new();
    for trial in trials {
        for (position, failure) in trial.failures.iter().enumerate() {
            failures.push((position, trial, failure));
        }
    }
    let mut left_over = Vec::new();
    if failures.len() > MOST_ANNOTATIONS {
        // Each test's first failure comes before any test's second.
        failures.sort_by_key(|&(position, ..)| position);
        left_over = failures.split_off(MOST_ANNOTATIONS - 1);
    }
    let mut lines: Vec<_> =
        failures.into_iter().map(|(_, trial, failure)| annotation(trial, failure, suite)).collect();
    if !left_over.is_empty() {
        let list: Vec<_> =
            left_over.iter().map(|(_, trial, failure)| title(trial, failure)).collect();
        lines.push(line("", &format!("{} more failures", list.len()), &list.join("\n")));
    }
    lines
}

fn annotation(trial: &Trial, failure: &Failure, suite: &Path) -> String {
    let mut place = String::new();
    if let Some(location) = &failure.location {
        let file = suite.join(&location.file).to_string_lossy().replace('\\', "/");
        let file = escape_property(&file);
        place = format!("file={file},line={},col={},", location.line, location.column);
    }
    line(&place, &title(trial, failure), &failure.details)
}

fn title(trial: &Trial, failure: &Failure) -> String {
    format!("{}: {}", trial.name, failure.headline())
}

fn line(place: &str, title: &str, message: &str) -> String {
    let title = shorten(escape_property(title), LONGEST_TITLE, "...");
    shorten(
        format!("::error {place}title={title}::{}", escape(message)),
        LONGEST_ANNOTATION,
        CUT_MESSAGE,
    )
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

/// Cuts escaped text to `most` bytes with `ending` at its end, and never inside a character or an escape.
fn shorten(mut text: String, most: usize, ending: &str) -> String {
    if text.len() > most {
        text.truncate(text.floor_char_boundary(most - ending.len()));
        if let Some(escape_start) = text.rfind('%').filter(|start| start + 3 > text.len()) {
            text.truncate(escape_start);
        }
        text += ending;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trial(name: &str, failures: usize, text: &str) -> Trial {
        let failure =
            Failure { message: text.to_owned(), details: text.to_owned(), ..Failure::default() };
        Trial::new(name, "scenario", vec![failure; failures])
    }

    #[test]
    fn ten_failures_are_each_shown_and_past_that_the_last_annotation_sums_up_the_rest() {
        let ten = annotations_in([&trial("a", 10, "wrong")], Path::new(""));
        assert_eq!(ten, ["::error title=a%3A wrong::wrong"; 10]);

        let lines =
            annotations_in([&trial("a", 10, "wrong"), &trial("b", 1, "bad")], Path::new(""));
        assert_eq!(lines.len(), 10);
        assert_eq!(lines[1], "::error title=b%3A bad::bad");
        assert_eq!(lines[9], "::error title=2 more failures::a: wrong%0Aa: wrong");
    }

    #[test]
    fn a_long_annotation_is_cut_between_characters_and_between_escapes() {
        for start in ["", "a", "ab", "abc", "abcd"] {
            let long = trial("a", 30, &format!("{start}{}", "é%".repeat(5000)));
            for line in annotations_in([&long], Path::new("")) {
                assert!(line.len() <= 4096 && line.len() > 4000 && line.ends_with(CUT_MESSAGE));
                let mut escapes = line.split('%').skip(1);
                assert!(
                    escapes
                        .all(|rest| ["25", "0A", "3A"].iter().any(|code| rest.starts_with(code)))
                );
            }
        }
    }
}
