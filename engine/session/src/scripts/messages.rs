//! Decay's complaints, in the shape that every other problem has.

use gullin_decay::{Diagnostic, Program, RuntimeError, Severity};
use gullin_world::{Place, Problem, ProblemKind, SourceFile};

use crate::host::API;

/// Everything wrong with one script file.
pub fn check_script(file: &SourceFile) -> Vec<Problem> {
    let (_, diagnostics) = Program::compile(&API, &[file.text()]);
    diagnostics.iter().map(|it| compile_problem(it, file.place(it.span.range()))).collect()
}

/// A compiler's diagnostic, whose span is at `place`.
pub fn compile_problem(diagnostic: &Diagnostic, place: Place) -> Problem {
    let kind = match &diagnostic.severity {
        Severity::Error => ProblemKind::Error,
        Severity::Unsupported(feature) => ProblemKind::Unsupported(feature.clone()),
        Severity::Warning => ProblemKind::Warning,
    };
    Problem::new(kind, &diagnostic.message)
        .with_code(&diagnostic.code)
        .at(place)
        .maybe_help(diagnostic.help.as_ref())
}

/// A failure at run time, whose span is at `place`.
pub fn runtime_problem(error: &RuntimeError, place: Place) -> Problem {
    Problem::invalid(error.to_string()).with_code(format!("{:?}", error.fault.kind())).at(place)
}
