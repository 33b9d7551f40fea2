use super::Parser;
use crate::syntax::ast::{Block, Statement};

impl<'s> Parser<'s, '_> {
    pub(super) fn block(&mut self) -> Block<'s> {
        if !self.at("{") {
            self.expected("expected-token", "`{`");
            while !matches!(self.peek().text, "{" | "}" | ";" | "fn" | "") {
                self.advance();
            }
        }
        if !self.eat("{") {
            self.eat(";");
            return vec![Statement::Expr(self.invalid(self.previous().span))];
        }
        let block = self.nested(Self::statements).unwrap_or_default();
        self.expect("}");
        block
    }

    /// Parses statements up to a `}`. It also stops at a declaration, so that one missing `}` does
    /// not swallow the next function.
    pub(super) fn statements(&mut self) -> Block<'s> {
        let mut block = Vec::new();
        while !matches!(self.peek().text, "}" | "" | "fn" | "script" | "component") {
            self.recovering = false;
            let start = self.position;
            block.push(self.statement());
            if self.position == start {
                self.advance();
            }
        }
        block
    }

    fn statement(&mut self) -> Statement<'s> {
        let token = self.peek();
        let statement = match token.text {
            "if" => return self.conditional(),
            "{" => return Statement::Block(self.block()),
            "match" => return Statement::Match(self.cases(false, Self::block)),
            "@" => {
                self.misplaced_attribute();
                return Statement::Block(Vec::new());
            }
            _ if self.eat("while") => {
                return Statement::While { condition: self.expression(), body: self.block() };
            }
            _ if self.eat("for") => return self.for_loop(),
            "let" | "var" => Statement::Variable(self.variable()),
            _ if self.eat("break") => Statement::Break(token.span),
            _ if self.eat("continue") => Statement::Continue(token.span),
            _ if self.eat("return") => {
                let has_value = !self.at(";") && !self.at("}");
                Statement::Return(token.span, has_value.then(|| self.expression()))
            }
            _ => Statement::Expr(self.expression()),
        };
        self.end_statement();
        statement
    }

    /// Consumes the `;` after a statement. After a syntax error, it first skips what is left of the
    /// statement.
    pub(super) fn end_statement(&mut self) {
        let at_boundary = |this: &Self| {
            matches!(
                this.peek().text,
                ";" | "}" | "" | "let" | "var" | "if" | "while" | "for" | "return" | "fn" | "@"
            )
        };
        if !(self.at(";") || self.at_end() && self.depth == 0) {
            let was_recovering = self.recovering;
            self.expected_at("expected-token", "`;`", self.previous().span);
            self.recovering = was_recovering || !self.peek().starts_line;
        }
        while self.recovering && !at_boundary(self) {
            self.skip();
        }
        self.eat(";");
    }

    fn conditional(&mut self) -> Statement<'s> {
        let mut arms = Vec::new();
        while self.eat("if") {
            arms.push((self.expression(), self.block()));
            if !self.eat("else") {
                return Statement::If { arms, otherwise: Vec::new() };
            }
        }
        Statement::If { arms, otherwise: self.block() }
    }

    fn for_loop(&mut self) -> Statement<'s> {
        let variable = self.name();
        self.expect("in");
        let from = self.bound();
        let to = self.eat("..").then(|| self.bound());
        Statement::For { variable, from, to, body: self.block() }
    }
}
