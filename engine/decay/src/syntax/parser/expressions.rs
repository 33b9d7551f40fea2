use super::Parser;
use crate::Span;
use crate::syntax::ast::{Arithmetic, Compare, Expr, ExprKind, Operator};
use crate::syntax::lexer::unescape;
use crate::syntax::token::TokenKind;

impl<'s> Parser<'s, '_> {
    pub(super) fn expression(&mut self) -> Expr<'s> {
        let expression = self.bound();
        if !self.eat("..") {
            return expression;
        }
        let span = expression.span.to(self.bound().span);
        self.report.semantic("range-outside-for", span, "a range can only be walked by `for`");
        self.invalid(span)
    }

    /// Parses an expression that may be one end of a range, and so may be followed by `..`.
    pub(super) fn bound(&mut self) -> Expr<'s> {
        self.nested(Self::assignment).unwrap_or_else(|| self.invalid(self.peek().span))
    }

    fn assignment(&mut self) -> Expr<'s> {
        let target = self.binary(0);
        let operator =
            match self.peek().text.strip_suffix('=').map(|symbol| (symbol, operator(symbol))) {
                Some(("", _)) => None,
                Some((_, Some((Operator::Arithmetic(arithmetic), _)))) => Some(arithmetic),
                _ => return target,
            };
        self.advance();
        let value = self.bound();
        let span = target.span.to(value.span);
        self.node(ExprKind::Assign(operator, target.into(), value.into()), span)
    }

    fn binary(&mut self, tighter_than: u8) -> Expr<'s> {
        let mut left = self.prefix();
        while let Some((operator, level)) =
            operator(self.peek().text).filter(|found| found.1 > tighter_than)
        {
            self.advance();
            let right = self.binary(level);
            let span = left.span.to(right.span);
            left = self.node(ExprKind::Binary(operator, left.into(), right.into()), span);
        }
        left
    }

    fn prefix(&mut self) -> Expr<'s> {
        let token = self.peek();
        let wrap = match token.text {
            "-" => ExprKind::Negate,
            "!" => ExprKind::Not,
            _ => return self.chain(),
        };
        self.advance();
        let operand = self.nested(Self::prefix).unwrap_or_else(|| self.invalid(token.span));
        let span = token.span.to(operand.span);
        self.node(wrap(operand.into()), span)
    }

    fn chain(&mut self) -> Expr<'s> {
        let mut expression = self.atom();
        loop {
            let start = expression.span;
            let kind = match self.peek().text {
                _ if self.eat(".") => ExprKind::Member(expression.into(), self.name()),
                "(" if self.ahead(1).kind == TokenKind::Name && self.ahead(2).text == ":" => {
                    self.construction(&expression)
                }
                _ if self.eat("[") => {
                    let index = self.expression();
                    if self.expect("]") {
                        ExprKind::Index(expression.into(), index.into())
                    } else {
                        ExprKind::Invalid
                    }
                }
                _ if self.eat("(") => match self.arguments() {
                    Some(arguments) => ExprKind::Call(expression.into(), arguments),
                    None => ExprKind::Invalid,
                },
                _ => return expression,
            };
            expression = self.node(kind, start.to(self.previous().span));
        }
    }

    fn arguments(&mut self) -> Option<Vec<Expr<'s>>> {
        let mut arguments = Vec::new();
        if !self.at(")") {
            arguments.push(self.expression());
            while self.eat(",") {
                arguments.push(self.expression());
            }
        }
        (self.expect(")") && !self.recovering).then_some(arguments)
    }

    fn atom(&mut self) -> Expr<'s> {
        let token = self.peek();
        let kind = match (token.kind, token.text) {
            (TokenKind::Number, digits) => {
                digits.parse().map_or(ExprKind::Invalid, ExprKind::Number)
            }
            (TokenKind::String, text) => ExprKind::Text(unescape(text)),
            (TokenKind::Name, name) => ExprKind::Name(name),
            (_, "true" | "false") => ExprKind::Bool(token.text == "true"),
            (_, "null") => ExprKind::Null,
            (_, "match" | "[") => {
                let kind = if token.text == "[" {
                    self.collection()
                } else {
                    ExprKind::Match(self.cases(true, Self::expression).into())
                };
                return self.node(kind, token.span.to(self.previous().span));
            }
            (_, "if") if !self.recovering => {
                while self.at("if") || self.at("else") {
                    while !matches!(self.peek().text, "{" | "}" | ";" | "") {
                        self.skip();
                    }
                    if self.at("{") {
                        self.skip();
                    }
                }
                self.report
                    .syntax(
                        "expected-expression",
                        token.span,
                        "`if` is a statement, and has no value",
                    )
                    .help("declare a `var`, and assign it in each branch");
                return self.invalid(token.span);
            }
            _ if self.eat("(") => {
                let inner = self.expression();
                self.expect(")");
                return Expr { span: token.span.to(self.previous().span), ..inner };
            }
            _ => {
                self.expected("expected-expression", "a value");
                return self.invalid(token.span);
            }
        };
        self.advance();
        self.node(kind, token.span)
    }

    pub(super) fn invalid(&self, span: Span) -> Expr<'s> {
        Expr { kind: ExprKind::Invalid, span, height: 0 }
    }

    pub(super) fn node(&mut self, kind: ExprKind<'s>, span: Span) -> Expr<'s> {
        let mut height = 1_u32;
        kind.visit_parts(|part| height = height.max(part.height + 1));
        if self.allows_height(height) { Expr { kind, span, height } } else { self.invalid(span) }
    }
}

/// A binary operator and how tightly it binds.
fn operator(symbol: &str) -> Option<(Operator, u8)> {
    Some(match symbol {
        "||" => (Operator::Or, 1),
        "&&" => (Operator::And, 2),
        "==" => (Operator::Compare(Compare::Equal), 3),
        "!=" => (Operator::Compare(Compare::NotEqual), 3),
        "<" => (Operator::Compare(Compare::Less), 4),
        "<=" => (Operator::Compare(Compare::LessOrEqual), 4),
        ">" => (Operator::Compare(Compare::Greater), 4),
        ">=" => (Operator::Compare(Compare::GreaterOrEqual), 4),
        "??" => (Operator::Fallback, 5),
        "+" => (Operator::Arithmetic(Arithmetic::Add), 6),
        "-" => (Operator::Arithmetic(Arithmetic::Subtract), 6),
        "*" => (Operator::Arithmetic(Arithmetic::Multiply), 7),
        "/" => (Operator::Arithmetic(Arithmetic::Divide), 7),
        "%" => (Operator::Arithmetic(Arithmetic::Remainder), 7),
        _ => return None,
    })
}
