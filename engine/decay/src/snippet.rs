//! Decay outside any script, as a test writes it.

use crate::check::{Checker, Declarations, FieldInfo};
use crate::diagnostic::Report;
use crate::syntax::ast::{self, ExprKind, Operator};
use crate::{
    Api, Diagnostic, FunctionId, Handle, Instance, Machine, Program, RuntimeError, Span, Type,
    Value, syntax,
};

/// A compiled expression, or run of statements, over the host and some named values.
#[derive(Debug)]
pub struct Snippet {
    /// The snippet itself, and then three functions for each comparison: it and its two sides.
    program: Program,
    ty: Type,
    /// Each comparison in a condition, with the result that counts against the condition.
    comparisons: Vec<(Span, bool)>,
    is_constant: bool,
}

/// What a [`Snippet`] must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnippetKind {
    /// A read-only expression that gives a bool.
    Condition,
    /// Any read-only expression.
    Value,
    /// Statements, which may change the host.
    Statements,
}

/// A comparison that helped to make a condition false.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// Where it is in the condition.
    pub span: Span,
    /// Its left side.
    pub left: Value,
    /// Its right side.
    pub right: Value,
}

impl Snippet {
    /// Compiles text that can read `variables`. Any diagnostic, even a warning, refuses it.
    pub fn compile<H>(
        api: &Api<H>,
        kind: SnippetKind,
        text: &str,
        variables: &[(String, Type)],
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut names = Declarations::default();
        names.fields.extend(variables.iter().map(|(name, ty)| FieldInfo {
            name,
            ty: ty.clone(),
            mutable: false,
        }));
        let mut report = Report::default();
        let mut snippet = Self {
            program: Program::default(),
            ty: Type::Unit,
            comparisons: Vec::new(),
            is_constant: false,
        };
        let mut functions = Vec::new();
        if kind == SnippetKind::Statements {
            let parsed = syntax::parse_statements(text, &mut report);
            let mut checker = Checker::new(&api.surface, &names, &mut report);
            let body = checker.statements(&parsed);
            functions.push(checker.finish(Span::new(0..text.len()), 0, body));
        } else {
            let parsed = syntax::parse_expression(text, &mut report);
            let mut checker = Checker::new(&api.surface, &names, &mut report);
            checker.read_only = true;
            let value = if kind == SnippetKind::Condition {
                checker.condition(&parsed)
            } else {
                checker.expression(&parsed)
            };
            (snippet.ty, snippet.is_constant) = (value.ty.clone(), !checker.reads_state);
            functions.push(checker.finish_with_value(value));
            for part in snippet.find_comparisons(&parsed, false) {
                let mut checker = Checker::new(&api.surface, &names, &mut report);
                let value = checker.expression(part);
                functions.push(checker.finish_with_value(value));
            }
        }
        snippet.program.add(&functions, &mut report);
        if report.diagnostics.is_empty() { Ok(snippet) } else { Err(report.finish()) }
    }

    /// The type of its value.
    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// Whether it is an expression that reads nothing, and so always gives the same value.
    pub fn is_constant(&self) -> bool {
        self.is_constant
    }

    /// Runs it. `variables` are the values of those it was compiled with, and may go on past them.
    pub fn run<H>(
        &self,
        machine: &mut Machine,
        api: &Api<H>,
        host: &mut H,
        variables: &mut [Value],
    ) -> Result<Value, RuntimeError> {
        self.call(0, machine, api, host, variables)
    }

    /// The comparisons that count against a condition, with both of their sides.
    pub fn explain<H>(
        &self,
        machine: &mut Machine,
        api: &Api<H>,
        host: &mut H,
        variables: &mut [Value],
    ) -> Vec<Comparison> {
        let explain = |(first, &(span, against)): (u32, _)| {
            let mut call = |function| self.call(function, machine, api, host, variables).ok();
            call(first).filter(|result| *result == Value::Bool(against))?;
            Some(Comparison { span, left: call(first + 1)?, right: call(first + 2)? })
        };
        (1..).step_by(3).zip(&self.comparisons).filter_map(explain).collect()
    }

    fn call<H>(
        &self,
        function: u32,
        machine: &mut Machine,
        api: &Api<H>,
        host: &mut H,
        fields: &mut [Value],
    ) -> Result<Value, RuntimeError> {
        machine.call(
            &self.program,
            api,
            host,
            Instance { this: Handle::NULL, fields },
            FunctionId(function),
            &[],
        )
    }

    /// Notes each comparison under `&&`, `||` and `!`, and returns it followed by its two sides.
    fn find_comparisons<'e, 's>(
        &mut self,
        expression: &'e ast::Expr<'s>,
        against: bool,
    ) -> Vec<&'e ast::Expr<'s>> {
        match &expression.kind {
            ExprKind::Not(inner) => self.find_comparisons(inner, !against),
            ExprKind::Binary(Operator::And | Operator::Or, left, right) => {
                [self.find_comparisons(left, against), self.find_comparisons(right, against)]
                    .concat()
            }
            ExprKind::Binary(Operator::Compare(_), left, right) => {
                self.comparisons.push((expression.span, against));
                vec![expression, left, right]
            }
            _ => Vec::new(),
        }
    }
}
