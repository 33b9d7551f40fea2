//! Decay code that is not part of a script, such as an expression in a test.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::api::Effect;
use crate::check::Checker;
use crate::diagnostic::Report;
use crate::syntax::ast::{self, ExprKind, Operator};
use crate::{
    Access, Api, Diagnostic, Field, FunctionId, Handle, Host, Instance, Literal, Machine, Program,
    RuntimeError, Span, Type, Value, emit, syntax, tautology,
};

/// A compiled expression or list of statements, which can use the host and some named variables.
#[derive(Debug)]
pub struct Snippet {
    /// The functions that the snippet needs. The project's come first, if the snippet calls any.
    /// Then come the snippet itself, and three for each comparison: the comparison and its two
    /// sides.
    program: Program,
    first: u32,
    ty: Type,
    /// Each comparison in a condition, with the result of it that helps to make the condition
    /// false.
    comparisons: Vec<(Span, bool)>,
    reads_host: bool,
    variables_used: BTreeSet<usize>,
    blocked_by: BTreeSet<usize>,
    always_true: Option<Span>,
    literals: Vec<Literal>,
}

/// What a [`Snippet`] must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// Compiles text that can read `variables` and use what `program` declares. The text is
    /// numbered as the file after the program's last. Any diagnostic, even a warning, makes this
    /// fail.
    pub fn compile<H>(
        api: &Api<H>,
        program: &Program,
        kind: SnippetKind,
        text: &str,
        variables: &[(String, Type)],
    ) -> Result<Self, Vec<Diagnostic>> {
        let fields: Vec<_> =
            variables.iter().map(|(name, ty)| Field::new(name, ty.clone(), false)).collect();
        let mut report = Report::new(program.files());
        let mut snippet = Self {
            program: Program { declared: program.declared.clone(), ..Program::default() },
            first: 0,
            always_true: None,
            literals: Vec::new(),
            ty: Type::Unit,
            comparisons: Vec::new(),
            reads_host: true,
            variables_used: BTreeSet::new(),
            blocked_by: BTreeSet::new(),
        };
        let mut functions = Vec::new();
        if kind == SnippetKind::Statements {
            let parsed = syntax::parse_statements(text, &mut report);
            let mut checker = checker(api, program, &fields, Effect::Writes, &mut report);
            let body = checker.statements(&parsed);
            functions.push(checker.finish(Span::new(0..text.len()), 0, body));
        } else {
            let parsed = syntax::parse_expression(text, &mut report);
            let mut whole = checker(api, program, &fields, Effect::Reads, &mut report);
            let value = if kind == SnippetKind::Condition {
                whole.condition(&parsed)
            } else {
                whole.expression(&parsed)
            };
            if value.ty == Type::Bool {
                snippet.always_true =
                    tautology::find(&value, &program.meanings, &|member| api.bounds_of(member));
            }
            snippet.ty = value.ty.clone();
            snippet.variables_used = std::mem::take(&mut whole.fields_used);
            snippet.reads_host =
                functions.push_mut(whole.finish_with_value(value)).effect != Effect::Pure;
            for part in snippet.find_comparisons(&parsed, false) {
                let mut checker = checker(api, program, &fields, Effect::Reads, &mut report);
                let value = checker.expression(part);
                functions.push(checker.finish_with_value(value));
            }
        }
        snippet.literals = std::mem::take(&mut report.literals);
        if functions.iter().any(|function| !function.calls.is_empty()) {
            snippet.program.functions.clone_from(&program.functions);
            snippet.first = program.functions.len() as u32;
        }
        for function in &functions {
            let is_sound = !report.stops_file() && function.needs.is_empty();
            snippet.program.functions.push(Arc::new(if is_sound {
                emit::function(function, &mut report)
            } else {
                emit::refusal(function)
            }));
            let called = function
                .calls
                .iter()
                .flat_map(|id| &program.declared.signatures[id.0 as usize].blocked_by);
            snippet.blocked_by.extend(called.chain(&function.needs));
        }
        if report.diagnostics.is_empty() { Ok(snippet) } else { Err(report.finish()) }
    }

    /// The program's files whose errors stop the snippet from running. It can run if there are
    /// none.
    pub fn blocked_by(&self) -> &BTreeSet<usize> {
        &self.blocked_by
    }

    /// The type of its value.
    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// Whether the snippet always gives the same value, because it is an expression that reads only
    /// fixed variables. `is_fixed` is given each variable's index.
    pub fn is_constant(&self, is_fixed: impl Fn(usize) -> bool) -> bool {
        !self.reads_host && self.variables_used.iter().all(|&position| is_fixed(position))
    }

    /// The part of a condition, or of any other bool, that is true whatever the game does, such as
    /// `x == x`, if there is one.
    pub fn always_true(&self) -> Option<Span> {
        self.always_true
    }

    /// The string literals in the snippet.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// Runs the snippet. `variables` starts with the values of the variables that it was compiled
    /// with, and may have more after those.
    pub fn run<H: Host>(
        &self,
        machine: &mut Machine,
        api: &Api<H>,
        host: &mut H,
        variables: &mut [Value],
    ) -> Result<Value, RuntimeError> {
        self.call(0, machine, api, host, variables)
    }

    /// Returns the comparisons that help to make a condition false, each with the values of its two
    /// sides.
    pub fn explain<H: Host>(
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

    fn call<H: Host>(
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
            FunctionId(self.first + function),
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

fn checker<'a, 's, H>(
    api: &'a Api<H>,
    program: &'a Program,
    variables: &'a [Field],
    allowed: Effect,
    report: &'a mut Report,
) -> Checker<'a, 's> {
    let mut checker = Checker::new(&api.surface, &program.declared, Access::Test, report);
    checker.see_fields(variables);
    checker.allowed = allowed;
    checker
}
