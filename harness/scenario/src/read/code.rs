//! Decay that is written in a scenario: conditions, values and statements.

use std::ops::Range;
use std::sync::Arc;

use gullin_decay::{Comparison, RuntimeError, Snippet, SnippetKind, Span, Type, Value, reads_of};
use gullin_session::{Codebase, Watched};
use gullin_world::{Place, Problem, Problems, SourceFile};

use super::variables::Variables;
use super::{Spanned, Spelling};

/// A part of a false condition that reads the game. It can be compiled again for any load of the same scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    pub(crate) text: String,
    /// The positions of the remembered values that the condition could see.
    pub(crate) variables: Vec<usize>,
}

/// Compiled Decay, with the place in a scenario where it is written.
#[derive(Debug)]
pub(crate) struct Code {
    pub(crate) snippet: Arc<Snippet>,
    /// The positions, among all that the scenario remembers, of the values that it was compiled with.
    variables: Vec<usize>,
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
    pub(crate) fn compile(
        codebase: &Codebase,
        kind: SnippetKind,
        file: &SourceFile,
        text: Spanned<String>,
        variables: &Variables,
    ) -> Result<Self, Problems> {
        let mentioned = variables.mentioned_in(text.get_ref());
        Self::compile_seeing(codebase, kind, file, text, variables, mentioned)
    }

    /// Compiles it against the remembered values at some positions.
    pub(crate) fn compile_seeing(
        codebase: &Codebase,
        kind: SnippetKind,
        file: &SourceFile,
        text: Spanned<String>,
        variables: &Variables,
        mentioned: Vec<usize>,
    ) -> Result<Self, Problems> {
        let source = Source { span: text.span(), text: text.into_inner(), file: file.clone() };
        let compile = |positions: &[usize]| {
            let declared = variables.declarations(positions);
            codebase.snippet(kind, &source.text, &declared, |range| source.place(range))
        };

        let snippet = compile(&mentioned).map_err(|problems| {
            // Compiled again with more variables in sight, a misspelt one gets a suggestion.
            let mut more: Vec<_> = mentioned.iter().copied().chain(variables.latest()).collect();
            more.sort_unstable();
            more.dedup();
            compile(&more).err().unwrap_or(problems)
        })?;
        let code = Self { snippet: snippet.into(), variables: mentioned, source };
        if kind == SnippetKind::Value && *code.snippet.ty() == Type::Unit {
            return Err(Problem::invalid("this gives no value to remember")
                .at(code.place())
                .into());
        }
        Ok(code)
    }

    /// Whether it reads nothing but variables that read nothing from the game.
    pub(crate) fn is_constant(&self, variables: &Variables) -> bool {
        self.snippet.is_constant(|own| variables.get(self.variables[own]).is_constant)
    }

    /// Its text, if that means the same anywhere because it uses no variable.
    pub(crate) fn self_contained_text(&self) -> Option<String> {
        self.variables.is_empty().then(|| self.source.text.clone())
    }

    /// Refuses a condition that is evaluated frame after frame, and that no game could make false.
    pub(crate) fn require_fallible_over_time(&self) -> Result<(), Problem> {
        // No remembered value changes from one frame to the next.
        self.require_fallible(self.snippet.is_constant(|_| true))
    }

    /// Refuses a condition that is constant, or that is true whatever the game does.
    pub(crate) fn require_fallible(&self, is_constant: bool) -> Result<(), Problem> {
        if is_constant {
            let problem =
                Problem::invalid("this reads nothing from the game, so it checks nothing");
            return Err(problem.at(self.place()));
        }
        let Some(span) = self.snippet.always_true() else { return Ok(()) };
        Err(Problem::invalid(
            "this is true whatever the game does, so it is a check that cannot fail",
        )
        .at(self.source.place(span.range()))
        .help("compare what the game has with the value that it should have"))
    }

    /// Refuses a condition that is evaluated once, and that no game could make false. That includes
    /// one which only compares the game with what has just been remembered of it.
    pub(crate) fn require_fallible_now(
        &self,
        codebase: &Codebase,
        variables: &Variables,
    ) -> Result<(), Problem> {
        self.require_fallible(self.is_constant(variables))?;
        let Some(text) = variables.with_fresh_expanded(&self.source.text) else { return Ok(()) };
        let declared = variables.declarations(&variables.mentioned_in(&text));
        let expanded = codebase.snippet(SnippetKind::Condition, &text, &declared, |_| self.place());
        if expanded.is_ok_and(|snippet| snippet.always_true().is_some()) {
            return Err(Problem::invalid(
                "nothing has happened since this was remembered, so it is a check that cannot fail",
            )
            .at(self.place())
            .help("let some frames pass between the `let` and this"));
        }
        Ok(())
    }

    /// The values that it runs with, out of all that its scenario has remembered.
    pub(crate) fn arguments(&self, remembered: &[Value]) -> Vec<Value> {
        self.variables.iter().map(|&position| remembered[position].clone()).collect()
    }

    /// It as a value to watch, unless it uses something that has not been remembered yet.
    pub(crate) fn watched(&self, remembered: &[Value]) -> Option<Watched> {
        let can_run = self.variables.iter().all(|&position| position < remembered.len());
        can_run.then(|| Watched {
            snippet: self.snippet.clone(),
            variables: self.arguments(remembered),
        })
    }

    /// What a condition reads of the game in the comparisons that failed, or in all of it if none did.
    pub(crate) fn reads(&self, codebase: &Codebase, failed: &[Comparison]) -> Vec<Read> {
        let mut ranges = reads_of(&self.source.text, |name| !codebase.declares_function(name));
        let overlaps = |range: &Range<usize>, other: Range<usize>| {
            range.start < other.end && other.start < range.end
        };
        ranges.retain(|range| {
            failed.is_empty()
                || failed.iter().any(|comparison| overlaps(range, comparison.span.range()))
        });
        let mut reads = Vec::new();
        for range in ranges {
            let read = Read {
                text: self.source.text[range].to_owned(),
                variables: self.variables.clone(),
            };
            if !reads.contains(&read) {
                reads.push(read);
            }
        }
        reads
    }

    pub(crate) fn place(&self) -> Place {
        self.source.file.place(self.source.span.clone())
    }

    pub(crate) fn text_at(&self, span: Span) -> &str {
        &self.source.text[span.range()]
    }

    /// Whether a span covers the whole of it.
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
    /// Where a span of the code is in its file.
    fn place(&self, range: Range<usize>) -> Place {
        self.file
            .place(Spelling::new(self.file.text(), self.span.clone(), &self.text).in_file(range))
    }
}
