//! Coverage in the format that `genhtml`, editors and coverage services read.

use std::path::Path;

use gullin_disk as disk;
use gullin_golden::coverage::{Coverage, FileCoverage};

use super::Share;

/// The text of an LCOV file. Its paths are absolute, so that it can be read from any folder.
pub fn lcov(coverage: &Coverage, suite: &Path) -> String {
    let lines = coverage.files.iter().flat_map(|file| record(file, suite));
    lines.map(|line| line + "\n").collect()
}

fn record(file: &FileCoverage, suite: &Path) -> Vec<String> {
    let path = disk::absolute(&suite.join(&file.path)).to_string_lossy().replace(['\r', '\n'], " ");
    let mut lines = vec!["TN:".to_owned(), format!("SF:{path}")];
    let functions = file.functions.iter();
    lines.extend(
        functions.clone().map(|function| format!("FN:{},{}", function.line, function.name)),
    );
    lines.extend(
        functions.clone().map(|function| format!("FNDA:{},{}", function.calls, function.name)),
    );
    lines.extend(totals("FN", Share::of(functions.map(|function| function.calls))));

    for (block, choice) in file.choices.iter().enumerate() {
        let was_made = choice.branches.iter().any(|(_, count)| *count > 0);
        for (branch, (_, count)) in choice.branches.iter().enumerate() {
            let taken = if was_made { count.to_string() } else { "-".to_owned() };
            lines.push(format!("BRDA:{},{block},{branch},{taken}", choice.line));
        }
    }
    lines.extend(totals("BR", Share::of_branches([file])));

    lines.extend(file.lines.iter().map(|(line, count)| format!("DA:{line},{count}")));
    lines.extend(totals("L", Share::of(file.lines.values().copied())));
    lines.push("end_of_record".to_owned());
    lines
}

/// The lines that say how many were found, and how many of those were hit.
fn totals(prefix: &str, share: Share) -> [String; 2] {
    [format!("{prefix}F:{}", share.total), format!("{prefix}H:{}", share.reached)]
}
