//! Turning the counts of a program's probes into those of lines, functions and branches.

use std::collections::BTreeMap;

use gullin_decay::{Probe, ProbeKind};
use gullin_golden::coverage::{Choice, FileCoverage, FunctionCoverage};
use gullin_session::Codebase;
use gullin_world::SourceFile;

/// The counts of some script files, by path. Two projects may share a file.
#[derive(Default)]
pub(super) struct ScriptCounts(BTreeMap<String, CountedFile>);

struct CountedFile {
    file: SourceFile,
    probes: Vec<(Probe, u64)>,
    has_errors: bool,
}

impl ScriptCounts {
    /// Adds a project's files. `path_of` gives a file's path from its name.
    pub(super) fn add(
        &mut self,
        code: &Codebase,
        counts: &[u64],
        path_of: impl Fn(&str) -> String,
    ) {
        let mut probes = vec![Vec::new(); code.game_files().count()];
        for (probe, &count) in code.probes().iter().zip(counts) {
            probes[probe.file].push((probe.clone(), count));
        }
        for (position, (file, probes)) in code.game_files().zip(probes).enumerate() {
            let path = path_of(file.name());
            match self.0.get_mut(&path) {
                Some(known) if known.probes.len() == probes.len() => {
                    for ((_, count), (_, more)) in known.probes.iter_mut().zip(probes) {
                        *count += more;
                    }
                }
                // It does not compile in this project, and did in another.
                Some(known) if known.probes.len() > probes.len() => {}
                _ => {
                    let has_errors = code.has_errors_in(position);
                    self.0.insert(path, CountedFile { file: file.clone(), probes, has_errors });
                }
            }
        }
    }

    /// Each file that has something to run.
    pub(super) fn into_files(self) -> Vec<FileCoverage> {
        let files = self.0.into_iter().map(|(path, counted)| counted.into_coverage(path));
        files.filter(|file| !file.lines.is_empty()).collect()
    }
}

impl CountedFile {
    fn into_coverage(self, path: String) -> FileCoverage {
        let text = self.file.text();
        let mut coverage = FileCoverage { path, text: text.to_owned(), ..FileCoverage::default() };
        if self.has_errors && self.probes.is_empty() {
            // None of it can run, so it must not count as a file with nothing to miss.
            let is_code = |line: &str| !line.trim().is_empty() && !line.trim().starts_with("//");
            let lines = (1..).zip(text.lines()).filter(|(_, line)| is_code(line));
            for (number, _) in lines {
                note_line(&mut coverage, number, 0);
            }
        }
        let mut choices = BTreeMap::new();
        for (Probe { span, kind, .. }, count) in self.probes {
            let range = span.range();
            let line = self.file.place(range.clone()).line_and_column().map_or(1, |(line, _)| line);
            let new_choice = || {
                let code = text[range.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
                Choice { line, code, branches: Vec::new() }
            };
            let key = (range.start, range.end);
            match kind {
                ProbeKind::Statement => note_line(&mut coverage, line, count),
                ProbeKind::Function(name) => {
                    note_line(&mut coverage, line, count);
                    let is_taken = coverage.functions.iter().any(|other| other.name == name);
                    let name = if is_taken { format!("{name}:{line}") } else { name };
                    coverage.functions.push(FunctionCoverage { name, line, calls: count });
                }
                ProbeKind::Outcome(outcome) => {
                    let branches = &mut choices.entry(key).or_insert_with(new_choice).branches;
                    branches.insert(
                        if outcome { 0 } else { branches.len() },
                        (outcome.to_string(), count),
                    );
                }
                ProbeKind::Arm => {
                    let branches = &mut choices.entry(key).or_insert_with(new_choice).branches;
                    branches.push((format!("matched by arm {}", branches.len() + 1), count));
                }
            }
        }
        coverage.functions.sort_by_key(|function| function.line);
        for choice in choices.into_values() {
            let times_made = choice.branches.iter().map(|(_, count)| count).sum();
            // The right side of `&&` may never be asked. That is a missed branch, not a missed line.
            if times_made > 0 || !coverage.lines.contains_key(&choice.line) {
                note_line(&mut coverage, choice.line, times_made);
            }
            coverage.choices.push(choice);
        }
        coverage
    }
}

fn note_line(coverage: &mut FileCoverage, line: usize, count: u64) {
    let most = coverage.lines.entry(line).or_default();
    *most = count.max(*most);
    if count == 0 {
        coverage.missed_lines.insert(line);
    }
}
