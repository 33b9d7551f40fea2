//! Small changes to a file's text, of the kinds that a slip would make.

use std::ops::Range;

use crate::Span;
use crate::diagnostic::Report;
use crate::syntax::ast::{self, Arithmetic, Compare, Expr, ExprKind, Operator, Statement};
use crate::syntax::{parse_file, token_spans};

/// A description quotes at most this many bytes on each side of its change. Otherwise each number in
/// a long list would quote the whole list.
const LONGEST_CONTEXT: usize = 500;

/// One change to a file. The result may not compile, as when `+` between texts becomes `-`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutation {
    /// The bytes that are replaced.
    pub range: Range<usize>,
    /// What replaces them.
    pub replacement: String,
    /// The change in words, with enough of the code around it to tell it from others.
    pub description: String,
    /// What the changed code belongs to.
    pub within: Within,
}

/// The declaration that a [`Mutation`] is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Within {
    /// A function, a handler or a field of the script with this name.
    Script(String),
    /// A function or a method outside any script.
    Function,
    /// A constant, or the starting value of a field of a `state` or a struct.
    Value,
}

/// Every change that can be made to a file's operators, conditions, constants and statements, in
/// the order of the text.
pub fn mutations(source: &str) -> Vec<Mutation> {
    let file = parse_file(source, &mut Report::new(0));
    let mut finder =
        Finder { source, tokens: token_spans(source), within: Within::Value, found: Vec::new() };
    let constants = file.constants.iter().map(|constant| &constant.variable);
    let state_fields = file.states.iter().flat_map(|(_, fields)| fields);
    let struct_fields = file.structs.iter().flat_map(|structure| &structure.fields);
    for variable in constants.chain(state_fields).chain(struct_fields) {
        finder.variable(variable);
    }
    finder.within = Within::Function;
    let methods = file.structs.iter().flat_map(|structure| &structure.methods);
    for function in file.functions.iter().chain(methods) {
        finder.block(&function.body);
    }
    for script in file.scripts.iter().filter(|script| !script.is_component) {
        finder.within = Within::Script(script.name.text.to_owned());
        for field in &script.fields {
            finder.variable(&field.variable);
        }
        for function in script.functions.iter().chain(&script.handlers) {
            finder.block(&function.body);
        }
    }
    finder.found.sort_by_key(|mutation| mutation.range.start);
    finder.found
}

struct Finder<'s> {
    source: &'s str,
    /// The span of every token of the file, in order.
    tokens: Vec<Span>,
    within: Within,
    found: Vec<Mutation>,
}

impl Finder<'_> {
    fn block(&mut self, block: &[Statement<'_>]) {
        for statement in block {
            self.statement(statement, true);
        }
    }

    fn statement(&mut self, statement: &Statement<'_>, may_delete: bool) {
        let deletable = match statement {
            Statement::Expr(expression) => Some(expression.span),
            Statement::Return(span, None) | Statement::Break(span) | Statement::Continue(span) => {
                Some(*span)
            }
            _ => None,
        };
        if let Some(span) = deletable.filter(|_| may_delete) {
            self.delete(span);
        }
        match statement {
            Statement::Variable(variable) => self.variable(variable),
            Statement::If { arms, otherwise } => {
                for (condition, body) in arms {
                    self.condition(condition, &["true", "false"]);
                    // Deleting the only statement of a lone `if` is the same as making it false.
                    match (&body[..], arms.len() + otherwise.len()) {
                        ([only], 1) => self.statement(only, false),
                        _ => self.block(body),
                    }
                }
                self.block(otherwise);
            }
            Statement::While { condition, body } => {
                self.condition(condition, &["false"]);
                self.block(body);
            }
            Statement::For { from, to, body, .. } => {
                let whole = to.as_ref().map_or(from.span, |to| from.span.to(to.span));
                for end in [from].into_iter().chain(to) {
                    self.expression(end, whole);
                }
                self.block(body);
            }
            Statement::Match(whole) => {
                self.expression(&whole.value, whole.value.span);
                for (_, body) in &whole.arms {
                    self.block(body);
                }
            }
            Statement::Return(keyword, Some(value)) => {
                self.expression(value, keyword.to(value.span));
            }
            Statement::Block(block) => self.block(block),
            Statement::Expr(expression) => self.expression(expression, expression.span),
            Statement::Return(_, None) | Statement::Break(_) | Statement::Continue(_) => {}
        }
    }

    fn variable(&mut self, variable: &ast::Variable<'_>) {
        if let Some(value) = &variable.value {
            self.expression(value, variable.name.span.to(value.span));
        }
    }

    fn condition(&mut self, condition: &Expr<'_>, outcomes: &[&str]) {
        if !matches!(condition.kind, ExprKind::Bool(_)) {
            for outcome in outcomes {
                self.replace(condition.span.range(), outcome, condition.span);
            }
        }
        self.expression(condition, condition.span);
    }

    /// `around` is the code that is quoted if the expression is a constant, which says little alone.
    fn expression(&mut self, expression: &Expr<'_>, around: Span) {
        let span = expression.span;
        match &expression.kind {
            ExprKind::Number(number) => {
                let other = if number.fract() == 0.0 { number + 1.0 } else { number * 2.0 };
                if other != *number {
                    self.replace(span.range(), &other.to_string(), around);
                }
            }
            ExprKind::Bool(truth) => self.replace(span.range(), &(!truth).to_string(), around),
            ExprKind::Negate(inner) | ExprKind::Not(inner) => {
                let is_zero = matches!(inner.kind, ExprKind::Number(0.0));
                if let Some(sign) = self.token_before(inner.span).filter(|_| !is_zero) {
                    self.replace(sign, "", around);
                }
            }
            ExprKind::Binary(operator, _, right) => {
                if let Some((symbol, other)) = self.token_before(right.span).zip(other(*operator)) {
                    self.replace(symbol, other, span);
                }
            }
            ExprKind::Assign(Some(operator), _, value) => {
                let other = other(Operator::Arithmetic(*operator));
                if let Some((symbol, other)) = self.token_before(value.span).zip(other) {
                    self.replace(symbol, &format!("{other}="), span);
                }
            }
            _ => {}
        }
        let is_sign = matches!(expression.kind, ExprKind::Negate(_));
        let around = if is_sign { around } else { span };
        expression.kind.visit_parts(|part| self.expression(part, around));
    }

    fn token_before(&self, span: Span) -> Option<Range<usize>> {
        let after = self.tokens.partition_point(|token| token.range().start < span.range().start);
        Some(self.tokens[after.checked_sub(1)?].range())
    }

    /// Deletes a statement, with the `;` that ends it.
    fn delete(&mut self, statement: Span) {
        let Range { start, end } = statement.range();
        let next = self.tokens.partition_point(|token| token.range().start < end);
        let end = self.tokens.get(next).map_or(end, |semicolon| semicolon.range().end);
        let description = format!("delete `{}`", on_one_line(&self.source[statement.range()]));
        self.add(start..end, "", description);
    }

    fn replace(&mut self, range: Range<usize>, replacement: &str, quoted: Span) {
        let (source, Range { start, end }) = (self.source, quoted.range());
        let start =
            start.max(source.ceil_char_boundary(range.start.saturating_sub(LONGEST_CONTEXT)));
        let end = end.min(source.floor_char_boundary(range.end + LONGEST_CONTEXT));
        let after = [&source[start..range.start], replacement, &source[range.end..end]].concat();
        let [before, after] = [&source[start..end], &after].map(on_one_line);
        self.add(range, replacement, format!("replace `{before}` with `{after}`"));
    }

    fn add(&mut self, range: Range<usize>, replacement: &str, description: String) {
        let (replacement, within) = (replacement.to_owned(), self.within.clone());
        self.found.push(Mutation { range, replacement, description, within });
    }
}

/// The operator that a slip would most likely put in place of this one.
fn other(operator: Operator) -> Option<&'static str> {
    Some(match operator {
        Operator::Arithmetic(Arithmetic::Add) => "-",
        Operator::Arithmetic(Arithmetic::Subtract) => "+",
        Operator::Arithmetic(Arithmetic::Multiply) => "/",
        Operator::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder) => "*",
        Operator::Compare(Compare::Equal) => "!=",
        Operator::Compare(Compare::NotEqual) => "==",
        Operator::Compare(Compare::Less) => "<=",
        Operator::Compare(Compare::LessOrEqual) => "<",
        Operator::Compare(Compare::Greater) => ">=",
        Operator::Compare(Compare::GreaterOrEqual) => ">",
        Operator::And => "||",
        Operator::Or => "&&",
        Operator::Fallback => return None,
    })
}

fn on_one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(body: &str) -> Vec<String> {
        let (start, end) = ("fn f() { ", " }");
        let source = format!("{start}{body}{end}");
        let apply = |mutation: &Mutation| {
            let mut text = source.clone();
            text.replace_range(mutation.range.clone(), &mutation.replacement);
            text[start.len()..text.len() - end.len()].to_owned()
        };
        mutations(&source).iter().map(apply).collect()
    }

    #[test]
    fn operators_conditions_constants_and_statements_each_change_alone() {
        assert_eq!(
            results("x -= (a) * 0.5;"),
            ["", "x += (a) * 0.5;", "x -= (a) / 0.5;", "x -= (a) * 1;"]
        );
        assert_eq!(
            results("if !a { return; }"),
            ["if true { return; }", "if false { return; }", "if a { return; }"]
        );
        assert_eq!(
            results("let b = a < -2 || true;"),
            [
                "let b = a <= -2 || true;",
                "let b = a < 2 || true;",
                "let b = a < -3 || true;",
                "let b = a < -2 && true;",
                "let b = a < -2 || false;"
            ]
        );
    }

    #[test]
    fn a_description_quotes_only_the_nearest_part_of_a_long_list() {
        let found = mutations(&format!("fn f() {{ let tiles = [{}]; }}", "7, ".repeat(2000)));
        assert_eq!(found.len(), 2000);
        assert!(found.iter().all(|found| found.description.len() < 5 * LONGEST_CONTEXT));
    }

    #[test]
    fn a_description_quotes_the_code_around_a_constant_and_ignores_comments_and_text() {
        let found = mutations(
            "const A: number = 1; // 2 + 2\nscript S { fn f() { say(\"3 + 3\",\n 4); } }",
        );
        let described: Vec<_> =
            found.iter().map(|found| (&*found.description, &found.within)).collect();
        let script = Within::Script("S".to_owned());
        assert_eq!(
            described,
            [
                ("replace `A: number = 1` with `A: number = 2`", &Within::Value),
                ("delete `say(\"3 + 3\", 4)`", &script),
                ("replace `say(\"3 + 3\", 4)` with `say(\"3 + 3\", 5)`", &script),
            ]
        );
    }
}
