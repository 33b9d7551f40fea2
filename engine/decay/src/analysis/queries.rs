//! What an editor can ask of a program.

use super::{Analysis, Symbol};
use crate::check::Checker;
use crate::diagnostic::Report;
use crate::{Access, Api, Field, Literal, Program, ScriptId, SnippetKind, Type, syntax};

/// What the checker finds out about a snippet, whether or not that compiles.
#[derive(Debug)]
#[non_exhaustive]
pub struct SnippetAnalysis {
    /// Its names. Its own locals are declared in the file after the program's last.
    pub analysis: Analysis,
    /// Its texts in quotes.
    pub literals: Vec<Literal>,
    /// The type of its value.
    pub ty: Type,
}

impl Program {
    /// An empty program that keeps an [`Analysis`] of each file that is [added](Self::with_files).
    pub fn analysing() -> Self {
        Self { analyses: Some(Vec::new()), ..Self::default() }
    }

    /// The analysis of one of its files, if it keeps those.
    pub fn analysis(&self, file: usize) -> Option<&Analysis> {
        Some(self.analyses.as_ref()?.get(file)?)
    }

    /// Analyses what [`Snippet::compile`](crate::Snippet::compile) would compile.
    pub fn analyse_snippet<H>(
        &self,
        api: &Api<H>,
        kind: SnippetKind,
        text: &str,
        variables: &[(String, Type)],
    ) -> SnippetAnalysis {
        let fields: Vec<_> =
            variables.iter().map(|(name, ty)| Field::new(name, ty.clone(), false)).collect();
        let mut report =
            Report { analysis: Some(Analysis::default()), ..Report::new(self.files()) };
        let mut checker = Checker::new(&api.surface, &self.declared, Access::Test, &mut report);
        checker.see_fields(&fields);
        let mut syntax_errors = Report::new(self.files());
        let ty = if kind == SnippetKind::Statements {
            checker.statements(&syntax::parse_statements(text, &mut syntax_errors));
            Type::Unit
        } else {
            checker.expression(&syntax::parse_expression(text, &mut syntax_errors)).ty
        };
        let analysis = report.analysis.unwrap_or_default().finished(text);
        SnippetAnalysis { analysis, literals: report.literals, ty }
    }

    /// The enum, struct, event, state or shared item that has this name.
    pub fn item_symbol(&self, name: &str) -> Option<Symbol> {
        self.declared.item_symbol(name, self.declared.items.get(name)?)
    }

    /// One of its scripts.
    pub fn script_symbol(&self, script: ScriptId) -> Symbol {
        self.declared.script_symbol(script)
    }

    /// The fields and functions of a script or a struct, or the variants of an enum.
    pub fn parts_of(&self, ty: &Type) -> Vec<Symbol> {
        self.declared.parts_of(ty)
    }

    /// The fields of the state that has this name.
    pub fn fields_of_state(&self, name: &str) -> Vec<Symbol> {
        self.declared.fields_of_state(name)
    }
}
