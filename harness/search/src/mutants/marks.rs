//! The mutants that a suite's authors have marked as equivalent: no test should tell them from the game.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use gullin_disk as disk;
use gullin_runner::Suite;
use gullin_world::{Place, Problem, SourceFile};
use serde::Deserialize;
use toml::Spanned;

use super::Mutant;

/// The marks of one suite.
#[derive(Default)]
pub struct Marks(Vec<Mark>);

struct Mark {
    file: String,
    change: String,
    /// Whether `change` is only part of the words of each change that is meant.
    is_partial: bool,
    on: String,
    reason: String,
    place: Place,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MarksFile {
    #[serde(default)]
    equivalent: Vec<MarkTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MarkTable {
    file: Spanned<String>,
    #[serde(default)]
    changes: Vec<Spanned<String>>,
    #[serde(default)]
    containing: Vec<Spanned<String>>,
    #[serde(default)]
    on: String,
    reason: Spanned<String>,
}

impl Marks {
    /// The name of the file, in a suite's folder, that holds them.
    pub const FILE_NAME: &str = "mutants.toml";

    /// Reads a suite's marks. It need not have any.
    pub fn read(suite: &Suite) -> Result<Self, Problem> {
        let path = suite.root().join(Self::FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let (text, mut marks) = (disk::read_text(&path)?, Vec::new());
        for table in text.parse_toml::<MarksFile>()?.equivalent {
            marks.extend(table.into_marks(&text, suite)?);
        }
        Ok(Self(marks))
    }

    /// For each mutant, the reason that it is marked for. There is also a warning for each mark that
    /// is of one of their files, and that does not pick out one line of it.
    pub fn reasons(&self, suite: &Suite, mutants: &[Mutant]) -> (Vec<Option<&str>>, Vec<Problem>) {
        let mut by_file = BTreeMap::<_, Vec<usize>>::new();
        for (position, mutant) in mutants.iter().enumerate() {
            by_file.entry(mutant.file().name()).or_default().push(position);
        }
        let by_path: BTreeMap<_, _> =
            by_file.into_iter().map(|(name, own)| (suite.relative(Path::new(name)), own)).collect();
        let (mut reasons, mut warnings) = (vec![None; mutants.len()], Vec::new());
        for mark in &self.0 {
            let Some(in_file) = by_path.get(&mark.file) else { continue };
            let is_meant = |&position: &usize| mark.describes(&mutants[position]);
            let mut meant: Vec<_> = in_file.iter().copied().filter(is_meant).collect();
            // A whole line means that line, even if it is part of a longer one too.
            let is_whole_line =
                |position: &usize| mutants[*position].lines().trim() == mark.on.trim();
            if meant.iter().any(is_whole_line) {
                meant.retain(is_whole_line);
            }
            let lines: BTreeSet<_> =
                meant.iter().map(|&position| mutants[position].lines().trim()).collect();
            let (cause, help) = match lines.len() {
                0 => (
                    "no mutant is like this",
                    "remove it, or copy the change as `gullin mutate` prints it",
                ),
                count if count == 1 || mark.is_partial => {
                    for position in meant {
                        reasons[position] = Some(&*mark.reason);
                    }
                    continue;
                }
                _ => (
                    "this change is made on several lines, so none is marked",
                    "add `on`, with some text from the line that is meant",
                ),
            };
            warnings.push(Problem::warning(cause).at(mark.place.clone()).help(help));
        }
        (reasons, warnings)
    }
}

impl Mark {
    fn describes(&self, mutant: &Mutant) -> bool {
        let change = mutant.change();
        let is_alike =
            if self.is_partial { change.contains(&self.change) } else { change == self.change };
        is_alike && mutant.lines().contains(&self.on)
    }
}

impl MarkTable {
    fn into_marks(self, text: &SourceFile, suite: &Suite) -> Result<Vec<Mark>, Problem> {
        if self.reason.get_ref().trim().is_empty() {
            return Err(Problem::invalid("a mark needs a reason")
                .at(text.place(self.reason.span()))
                .help("say why no test should tell these changes from the game"));
        }
        let path = suite.root().join(self.file.get_ref().replace('\\', "/"));
        if !path.is_file() {
            return Err(Problem::invalid(format!("there is no file {}", disk::display(&path)))
                .at(text.place(self.file.span()))
                .help("give its path from the folder that this file is in"));
        }
        let blank = self.containing.iter().find(|part| part.get_ref().trim().is_empty());
        if blank.is_some() || self.changes.is_empty() && self.containing.is_empty() {
            return Err(Problem::invalid("a mark must say which changes it is of")
                .at(text.place(blank.unwrap_or(&self.file).span()))
                .help("list them whole under `changes`, or give some of their words under `containing`"));
        }
        let mark = |change: Spanned<String>, is_partial| Mark {
            is_partial,
            file: suite.relative(&path),
            place: text.place(change.span()),
            change: change.into_inner(),
            on: self.on.clone(),
            reason: self.reason.get_ref().clone(),
        };
        let whole = self.changes.into_iter().map(|change| mark(change, false));
        Ok(whole.chain(self.containing.into_iter().map(|part| mark(part, true))).collect())
    }
}
