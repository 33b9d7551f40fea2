use std::ops::Range;

use gullin_decay::{RuntimeError, Snippet, SnippetKind, Span, Type};
use gullin_session::Codebase;
use gullin_world::{Place, Problem, Problems, SourceFile};

use super::file::Text;

/// Decay written in a scenario, which remembers where.
#[derive(Debug)]
pub(crate) struct Code {
    pub(crate) snippet: Snippet,
    source: Source,
}

#[derive(Debug)]
struct Source {
    text: String,
    file: SourceFile,
    /// The whole TOML string, quotes included.
    span: Range<usize>,
}

impl Code {
    pub(super) fn compile(
        codebase: &Codebase,
        kind: SnippetKind,
        file: &SourceFile,
        text: Text,
        variables: &[(String, Type)],
    ) -> Result<Self, Problems> {
        let source = Source { span: text.span(), text: text.into_inner(), file: file.clone() };
        let code = Self {
            snippet: codebase
                .snippet(kind, &source.text, variables, |range| source.place(range))?,
            source,
        };
        if kind == SnippetKind::Value && *code.snippet.ty() == Type::Unit {
            return Err(Problem::invalid("this gives no value to remember")
                .at(code.place())
                .into());
        }
        Ok(code)
    }

    pub(crate) fn place(&self) -> Place {
        self.source.file.place(self.source.span.clone())
    }

    pub(crate) fn text_at(&self, span: Span) -> &str {
        &self.source.text[span.range()]
    }

    pub(crate) fn is_all(&self, span: Span) -> bool {
        self.text_at(span) == self.source.text.trim()
    }

    pub(crate) fn problem(&self, codebase: &Codebase, error: &RuntimeError) -> Problem {
        match codebase.runtime_problem(error) {
            inner if inner.place().is_some() => inner.note(format!("called from {}", self.place())),
            own => own.at(self.source.place(error.span.range())),
        }
    }
}

impl Source {
    /// A span of the code, or the whole string if escapes make the two impossible to line up.
    fn place(&self, range: Range<usize>) -> Place {
        let inside_quotes = self.span.start + 1;
        let start = self.file.text()[inside_quotes..self.span.end]
            .find(&self.text)
            .map(|at| inside_quotes + at);
        self.file
            .place(start.map_or(self.span.clone(), |start| start + range.start..start + range.end))
    }
}
