//! The errors that a scenario expects, and the unsupported features that it runs without.

use gullin_world::{Limits, Place, Problem, ProblemKind, SourceFile};

use super::Spanned;
use super::one_or_many::{Several, each};

/// The problems that a scenario says its game has. Any other fails it.
#[derive(Clone, Debug)]
pub(crate) struct Allowances {
    errors: Vec<Expected>,
    unsupported: Vec<String>,
}

#[derive(Clone, Debug)]
struct Expected {
    text: String,
    place: Place,
    seen: bool,
    /// The kind of the first error that it forgave. It forgives no other kind.
    forgives: Option<ErrorKind>,
}

/// What two errors share when they are the same mistake in two places.
#[derive(Clone, Debug, PartialEq, Eq)]
enum ErrorKind {
    /// An id, such as `NullReference`.
    Code(String),
    /// For an error with no id of its own: its message, without the names and numbers in it.
    Wording(String),
}

impl ErrorKind {
    fn of(problem: &Problem) -> Self {
        // Every error from a member of the engine has the one id `Host`.
        if let Some(code) = problem.code().filter(|code| *code != "Host") {
            return Self::Code(code.to_owned());
        }
        // What follows a semicolon is advice, which depends on what names happen to be near.
        let outside_quotes: String = problem.message().split('`').step_by(2).collect();
        let cause = outside_quotes.split(';').next().unwrap_or_default();
        let is_plain =
            |word: &&str| !word.contains(|c: char| c.is_ascii_digit() || c == '/' || c == '\\');
        Self::Wording(cause.split_whitespace().filter(is_plain).collect::<Vec<_>>().join(" "))
    }
}

impl Allowances {
    pub(super) fn new(
        file: &SourceFile,
        errors: Several<String>,
        unsupported: Several<String>,
    ) -> Result<Self, Problem> {
        let expected = |text: Spanned<String>| {
            let place = file.place(text.span());
            if text.get_ref().trim().is_empty() {
                let problem = Problem::invalid("this would match every error");
                return Err(problem.at(place).help("quote part of the message"));
            }
            Ok(Expected { text: text.into_inner(), place, seen: false, forgives: None })
        };
        Ok(Self {
            errors: each(errors).into_iter().map(expected).collect::<Result<_, _>>()?,
            unsupported: each(unsupported).into_iter().map(Spanned::into_inner).collect(),
        })
    }

    pub(crate) fn expects_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Gives a problem back, unless the scenario expects or allows it.
    pub(crate) fn judge(&mut self, problem: Problem) -> Option<Problem> {
        match problem.kind() {
            ProblemKind::Warning => Some(problem),
            ProblemKind::Unsupported(feature) if self.unsupported.contains(feature) => None,
            ProblemKind::Unsupported(feature) => {
                let help = format!(
                    "to test without it, add `allow_unsupported = [\"{feature}\"]` to the scenario"
                );
                Some(problem.help(help))
            }
            // A game that has run out of memory or time is in no state to go on.
            _ if problem.code() == Some(Limits::EXCEEDED) => Some(problem),
            _ => self.judge_error(problem),
        }
    }

    fn judge_error(&mut self, problem: Problem) -> Option<Problem> {
        let kind = Some(ErrorKind::of(&problem));
        let mut matching: Vec<_> = self.errors.iter_mut().collect();
        matching.retain(|entry| {
            problem.message().contains(&entry.text) || problem.code() == Some(&entry.text)
        });
        for entry in &mut matching {
            entry.seen = true;
        }
        if matching.iter().any(|entry| entry.forgives == kind) {
            return None;
        }
        // The longest entry is the likeliest to have been written for this error.
        let unused = matching.iter_mut().filter(|entry| entry.forgives.is_none());
        if let Some(entry) = unused.max_by_key(|entry| entry.text.len()) {
            entry.forgives = kind;
            return None;
        }
        Some(match matching.first() {
            Some(entry) => problem
                .note(format!(
                    "`{}` at {} matches this too, but has forgiven another kind of error",
                    entry.text, entry.place
                ))
                .help("give each kind of error its own entry in `expect_errors`"),
            None => problem,
        })
    }

    /// A failure for each expected error that has not happened.
    pub(crate) fn unseen(&self) -> impl Iterator<Item = Problem> {
        self.errors.iter().filter(|expected| !expected.seen).map(|expected| {
            let problem = Problem::invalid("this error was expected, but never happened");
            problem
                .at(expected.place.clone())
                .help("if it has been fixed, remove it from `expect_errors`")
        })
    }
}
