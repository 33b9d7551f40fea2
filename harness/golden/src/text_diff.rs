//! The start of a unified diff, found in time that grows only with the length of the texts.
//!
//! A full diff costs their length times the number of lines that differ, which is too much when every
//! line of a large snapshot has changed. So they are compared a window at a time, and only until
//! there is more to show than anyone would read.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff, group_diff_ops};

const WINDOW: usize = 400;
const MOST_CHANGED_LINES: usize = 200;
const CONTEXT: usize = 2;

/// The start of a unified diff of two texts.
pub fn unified(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let (operations, is_whole) = first_operations(&old, &new);
    let mut diff = String::new();
    for hunk in group_diff_ops(operations, CONTEXT) {
        diff += &format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            diff += &format!("{}{}\n", change.tag(), change.value());
        }
    }
    if !is_whole {
        diff += "... and more\n";
    }
    diff
}

/// The operations that turn the start of one text into the start of the other, and whether that is all of both.
fn first_operations(old: &[&str], new: &[&str]) -> (Vec<DiffOp>, bool) {
    let (mut operations, mut changed) = (Vec::new(), 0);
    let (mut old_at, mut new_at) = (0, 0);
    while changed < MOST_CHANGED_LINES {
        let pairs = old[old_at..].iter().zip(&new[new_at..]);
        let len = pairs.take_while(|(one, other)| one == other).count();
        if len > 0 {
            operations.push(DiffOp::Equal { old_index: old_at, new_index: new_at, len });
            (old_at, new_at) = (old_at + len, new_at + len);
        }
        let old_window = old_at..old.len().min(old_at + WINDOW);
        let new_window = new_at..new.len().min(new_at + WINDOW);
        let is_last = (old_window.end, new_window.end) == (old.len(), new.len());
        let mut found = capture_diff(Algorithm::Myers, old, old_window, new, new_window);
        if is_last {
            operations.extend(found);
            return (operations, true);
        }
        // Where a window cuts the texts, the lines on either side only seem to differ. So the next
        // one starts from the last lines that were found to be the same.
        let last_equal = found.iter().rposition(|operation| operation.tag() == DiffTag::Equal);
        found.truncate(last_equal.filter(|&at| at > 0).unwrap_or(found.len()));
        for operation in found {
            let lengths = (operation.old_range().len(), operation.new_range().len());
            (old_at, new_at) = (old_at + lengths.0, new_at + lengths.1);
            if operation.tag() != DiffTag::Equal {
                changed += lengths.0 + lengths.1;
            }
            operations.push(operation);
        }
    }
    (operations, old[old_at..] == new[new_at..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(line: impl Fn(usize) -> String) -> String {
        (1..=5000).map(line).collect()
    }

    #[test]
    fn changes_far_apart_are_each_shown_with_their_own_line_numbers() {
        let old = numbers(|number| format!("{number}\n"));
        let new = numbers(|number| match number {
            10 => "10\nextra\n".to_owned(),
            4000 => "other\n".to_owned(),
            _ => format!("{number}\n"),
        });
        let expected = "@@ -9,4 +9,5 @@\n 9\n 10\n+extra\n 11\n 12\n\
                        @@ -3998,5 +3999,5 @@\n 3998\n 3999\n-4000\n+other\n 4001\n 4002\n";
        assert_eq!(unified(&old, &new), expected);
    }

    #[test]
    fn a_diff_of_texts_that_differ_throughout_stops_and_says_so() {
        let [old, new] =
            ["a", "b"].map(|value| numbers(|number| format!("[{number}]\nx = {value}\n")));
        let diff = unified(&old, &new);
        assert!(diff.contains(" [1]\n-x = a\n+x = b\n") && diff.ends_with("... and more\n"));
        assert!(diff.lines().count() < 2 * WINDOW);
    }
}
