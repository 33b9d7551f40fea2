//! A few bits of a hash for each line of a script, from which its edited lines can be told later.

use similar::{Algorithm, DiffTag, capture_diff_slices};
use xxhash_rust::xxh3::xxh3_64;

use super::trail::mark;

const MOST_RANGES: usize = 4;
/// Comparing longer scripts could take a long time.
const MOST_LINES: usize = 5000;

/// Two letters for each line. Indentation makes no difference.
pub(super) fn marks_of(text: &str) -> String {
    text.lines().flat_map(|line| mark(xxh3_64(line.trim().as_bytes()))).map(char::from).collect()
}

/// The numbers of the lines that are new or different, such as `12,30-34`. Where lines were only
/// removed, it is the number of the line that follows.
pub(super) fn edited(then: &str, now: &str) -> Option<String> {
    let [then, now] = [then, now].map(|marks| marks.as_bytes().as_chunks::<2>().0);
    if then.len().max(now.len()) > MOST_LINES {
        return None;
    }
    let operations = capture_diff_slices(Algorithm::Myers, then, now);
    let ranges =
        operations.iter().filter(|operation| operation.tag() != DiffTag::Equal).map(|operation| {
            match operation.new_range() {
                lines if lines.len() > 1 => format!("{}-{}", lines.start + 1, lines.end),
                lines => (lines.start + 1).to_string(),
            }
        });
    let ranges: Vec<_> = ranges.collect();
    (1..=MOST_RANGES).contains(&ranges.len()).then(|| ranges.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changed_added_and_removed_lines_are_numbered_as_they_are_now() {
        let edits = |now: &str| edited(&marks_of("a\nb\nc\nd\ne"), &marks_of(now));
        assert_eq!(edits("a\nB\nc\nx\ny\nd\ne").as_deref(), Some("2,4-5"));
        assert_eq!(edits("a\nb\nd\ne").as_deref(), Some("3"));
        assert_eq!(edits("  a\r\nb\nc\nd\ne"), None);
    }
}
