use std::collections::BTreeSet;
use std::ops::Range;

use crate::{Addition, Analysis, FunctionId, Literal};

/// A run of bytes in a source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// The span as a range of byte offsets.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Returns the span from the start of this one to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.end) }
    }
}

/// An error or a warning from the compiler, about a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The file's position in the list that was compiled.
    pub file: usize,
    /// Where in the file the problem is.
    pub span: Span,
    /// Whether it stops the file from running.
    pub severity: Severity,
    /// A stable id, such as `decay-semantic/unknown-name`.
    pub code: String,
    /// What is wrong.
    pub message: String,
    /// A suggestion for fixing it.
    pub help: Option<String>,
}

/// How bad a diagnostic is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Severity {
    /// A mistake. The file does not run.
    Error,
    /// Probably a mistake. The file runs.
    Warning,
}

/// The diagnostics of one file, and what else checking it has found.
#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) file: usize,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) literals: Vec<Literal>,
    pub(crate) additions: Vec<Addition>,
    /// The functions of other scripts that this file may send a message to.
    pub(crate) messaged: BTreeSet<FunctionId>,
    /// It is kept only for an editor.
    pub(crate) analysis: Option<Analysis>,
}

impl Report {
    pub(crate) fn new(file: usize) -> Self {
        Self {
            file,
            diagnostics: Vec::new(),
            literals: Vec::new(),
            additions: Vec::new(),
            messaged: BTreeSet::new(),
            analysis: None,
        }
    }

    pub(crate) fn syntax(
        &mut self,
        id: &str,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.add(Severity::Error, format!("decay-syntax/{id}"), span, message.into())
    }

    pub(crate) fn semantic(
        &mut self,
        id: &str,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.add(Severity::Error, format!("decay-semantic/{id}"), span, message.into())
    }

    pub(crate) fn warning(
        &mut self,
        id: &str,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.add(Severity::Warning, format!("decay-lint/{id}"), span, message.into())
    }

    pub(crate) fn has_syntax_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code.starts_with("decay-syntax/"))
    }

    pub(crate) fn stops_file(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity != Severity::Warning)
    }

    /// Returns the diagnostics in source order, without duplicates.
    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        self.diagnostics.dedup();
        self.diagnostics
    }

    fn add(
        &mut self,
        severity: Severity,
        code: String,
        span: Span,
        message: String,
    ) -> &mut Diagnostic {
        self.diagnostics.push_mut(Diagnostic {
            file: self.file,
            span,
            severity,
            code,
            message,
            help: None,
        })
    }
}

impl Diagnostic {
    pub(crate) fn help(&mut self, help: impl Into<String>) {
        self.help = Some(help.into());
    }

    /// Offers the candidate closest to a misspelt name, if one is close enough.
    pub(crate) fn suggest<'a>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) {
        let written = name;
        let (name, allowed) = (name.to_lowercase(), (name.len() / 3).clamp(1, 3));
        let comparable = candidates
            .into_iter()
            .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed);
        let scored = comparable
            .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate));
        // Letter case settles a tie, so `her` is taken for a local `hero` and not for its script `Hero`.
        let close = scored.filter(|(distance, _)| *distance <= allowed);
        let rank = |&(distance, candidate): &(usize, &'a str)| {
            (distance, strsim::osa_distance(written, candidate), candidate)
        };
        if let Some((_, closest)) = close.min_by_key(rank) {
            self.help(format!("did you mean `{closest}`?"));
        }
    }
}
