//! A summary of changed goldens, for a pull request.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::{Failure, Trial};

const MOST_GROUPS: usize = 30;
const MOST_GOLDENS: usize = 20;
const MOST_LINES: usize = 3;

/// The goldens that have changed since a revision, as Markdown, under each of their causes.
pub fn markdown(trials: &[Trial], revision: &str) -> String {
    let failures: Vec<_> = trials.iter().flat_map(|trial| &trial.failures).collect();
    let mut by_group = BTreeMap::<&str, Vec<&Failure>>::new();
    for &failure in &failures {
        let mut groups: BTreeSet<_> = failure.changes.iter().map(|change| &*change.group).collect();
        if groups.is_empty() {
            groups.insert("");
        }
        for group in groups {
            by_group.entry(group).or_default().push(failure);
        }
    }
    let mut groups = Vec::from_iter(by_group);
    groups.sort_by_key(|(group, members)| (group.is_empty(), Reverse(members.len())));
    let mut text =
        format!("### {} since {}\n", goldens(failures.len(), " changed"), code(revision));
    for (group, members) in groups.iter().take(MOST_GROUPS) {
        let title = if group.is_empty() {
            "New, removed or with no known cause".to_owned()
        } else {
            code(group)
        };
        text += &format!("\n**{title}**: {}\n\n", goldens(members.len(), ""));
        for failure in members.iter().take(MOST_GOLDENS) {
            let own = failure.changes.iter().filter(|change| change.group == *group);
            let mut lines: Vec<_> = own.map(|change| code(&change.line)).collect();
            if lines.len() > MOST_LINES {
                let more = format!("and {} more", lines.len() - MOST_LINES);
                lines.splice(MOST_LINES.., [more]);
            }
            let colon = if lines.is_empty() { "" } else { ": " };
            text += &format!("- {}{colon}{}\n", code(&failure.message), lines.join(", "));
        }
        if members.len() > MOST_GOLDENS {
            text += &format!("- and {} more\n", members.len() - MOST_GOLDENS);
        }
    }
    if groups.len() > MOST_GROUPS {
        text +=
            &format!("\nThere are {} more causes, in the report.\n", groups.len() - MOST_GROUPS);
    }
    text
}

fn goldens(count: usize, verb: &str) -> String {
    format!("{count} golden{}{verb}", if count == 1 { "" } else { "s" })
}

/// A span of code, in which no text can be taken for markup.
fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "'").replace(char::is_control, " "))
}
