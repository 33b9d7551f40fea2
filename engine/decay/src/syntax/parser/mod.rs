//! A recursive-descent parser that reports a mistake, steps over it, and carries on.

mod expressions;
mod items;
mod literals;
mod statements;

use super::ast::{Block, Expr, File, Name};
use super::lexer;
use super::token::{Token, TokenKind};
use crate::Span;
use crate::diagnostic::Report;

/// How deeply blocks and expressions may nest. Every later pass recurses over the tree.
const MAX_NESTING: u32 = 256;

pub(crate) fn parse_file<'s>(source: &'s str, report: &mut Report) -> File<'s> {
    Parser::new(source, report).file()
}

pub(crate) fn parse_expression<'s>(source: &'s str, report: &mut Report) -> Expr<'s> {
    let mut parser = Parser::new(source, report);
    let expression = parser.expression();
    if !parser.at_end() {
        parser.expected("expected-token", "the end of the expression");
    }
    expression
}

/// Statements with no braces round them. The last may leave out its `;`.
pub(crate) fn parse_statements<'s>(source: &'s str, report: &mut Report) -> Block<'s> {
    let mut parser = Parser::new(source, report);
    let block = parser.statements();
    if !parser.at_end() {
        parser.expected("expected-expression", "a statement");
    }
    block
}

struct Parser<'s, 'r> {
    tokens: Vec<Token<'s>>,
    position: usize,
    depth: u32,
    /// Set by a syntax error, and cleared at the next statement or item. No further errors are
    /// reported while it is set.
    recovering: bool,
    /// Set once nesting is too deep, after which the rest of the source is ignored.
    abandoned: bool,
    report: &'r mut Report,
}

impl<'s, 'r> Parser<'s, 'r> {
    fn new(source: &'s str, report: &'r mut Report) -> Self {
        let tokens = lexer::tokens(source, report);
        Self { tokens, position: 0, depth: 0, recovering: false, abandoned: false, report }
    }

    fn peek(&self) -> Token<'s> {
        self.ahead(0)
    }

    fn ahead(&self, by: usize) -> Token<'s> {
        self.tokens[(self.position + by).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Token<'s> {
        self.tokens[self.position.saturating_sub(1)]
    }

    fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn at_end(&self) -> bool {
        self.peek().kind == TokenKind::End
    }

    fn advance(&mut self) -> Token<'s> {
        let token = self.peek();
        self.position += usize::from(!self.at_end());
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> bool {
        let found = self.eat(text);
        if !found {
            self.expected("expected-token", &format!("`{text}`"));
        }
        found
    }

    fn name(&mut self) -> Name<'s> {
        let Token { kind, text, span, .. } = self.peek();
        if kind != TokenKind::Name {
            self.expected("expected-token", "a name");
            return Name { text: "", span };
        }
        self.advance();
        Name { text, span }
    }

    fn expected(&mut self, id: &str, wanted: &str) {
        self.expected_at(id, wanted, self.peek().span);
    }

    fn expected_at(&mut self, id: &str, wanted: &str, span: Span) {
        let found = self.peek();
        if !self.recovering && !self.abandoned && found.kind != TokenKind::Invalid {
            self.report.syntax(id, span, format!("expected {wanted}, found {}", found.describe()));
        }
        self.recovering = true;
    }

    /// Skips one token or, if that opens a bracket, everything up to the matching bracket.
    fn skip(&mut self) {
        let mut open = 0_usize;
        loop {
            match self.advance().text {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open = open.saturating_sub(1),
                _ => {}
            }
            if open == 0 || self.at_end() {
                return;
            }
        }
    }

    /// Parses items that are separated by commas, up to and including a closing bracket. A trailing
    /// comma is allowed.
    fn separated<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.at(close) && !self.at_end() {
            items.push(item(self));
            if !self.eat(",") {
                break;
            }
        }
        (self.expect(close) && !self.recovering).then_some(items)
    }

    /// Steps over whatever is left of something that a `{` opened, and over its `}`.
    fn skip_to_brace(&mut self) {
        while !matches!(self.peek().text, "}" | "" | "script" | "component") {
            self.skip();
        }
        self.eat("}");
    }

    /// Runs a rule one level deeper, unless that is too deep.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += 1;
        let result = self.allows_height(0).then(|| rule(self));
        self.depth -= 1;
        result
    }

    fn allows_height(&mut self, height: u32) -> bool {
        if self.depth + height > MAX_NESTING && !self.abandoned {
            let message = format!("this is nested more than {MAX_NESTING} deep");
            self.report
                .syntax("too-deep", self.peek().span, message)
                .help("split it with `let` or a function");
            self.abandoned = true;
            self.position = self.tokens.len() - 1;
        }
        !self.abandoned
    }
}
