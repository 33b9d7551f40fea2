use gullin_world::{Place, Problem, ProblemKind, SourceFile};

use super::Spanned;
use super::file::{Several, each};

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
}

impl Allowances {
    pub(super) fn new(
        file: &SourceFile,
        errors: Several<String>,
        unsupported: Several<String>,
    ) -> Result<Self, Problem> {
        let expected = |text: Spanned<String>| match file.place(text.span()) {
            place if text.get_ref().trim().is_empty() => {
                Err(Problem::invalid("this would match every error")
                    .at(place)
                    .help("quote part of the message"))
            }
            place => Ok(Expected { text: text.into_inner(), place, seen: false }),
        };
        Ok(Self {
            errors: each(errors).into_iter().map(expected).collect::<Result<_, _>>()?,
            unsupported: each(unsupported).into_iter().map(Spanned::into_inner).collect(),
        })
    }

    pub(super) fn expects_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The problem back again, unless it is expected or allowed.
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
            _ => {
                let matches = |it: &&mut Expected| {
                    problem.message().contains(&it.text) || problem.code() == Some(&it.text)
                };
                let matched =
                    self.errors.iter_mut().filter(matches).map(|it| it.seen = true).count();
                (matched == 0).then_some(problem)
            }
        }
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
