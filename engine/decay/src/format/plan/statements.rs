//! Statements, and `match` both as a statement and as a value.

use super::Planner;
use crate::format::layout::{Break, GroupKind};

impl Planner<'_> {
    pub(super) fn block(&mut self) {
        self.braces(Self::statement);
        self.blocks += 1;
    }

    fn statement(&mut self) {
        let first = self.position;
        match self.peek() {
            "if" => self.conditional(),
            "let" | "var" => self.variable(),
            "match" => {
                self.match_with(Self::block_arm);
            }
            "{" | "while" | "for" => {
                if self.eat("for") {
                    self.advance();
                }
                if self.eat("while") || self.eat("in") {
                    self.expression();
                }
                self.block();
                self.group(first, GroupKind::Block);
                // With no heading, the `{` is the start of a statement.
                self.pieces[first].rule = Break::Line;
            }
            _ => {
                self.eat("return");
                if !self.at(";") {
                    self.expression();
                }
                self.eat_attached(";");
            }
        }
    }

    /// Plans an `if` with every `else` after it. Branches that the author joined with `} else` are
    /// one group, so they are split together.
    fn conditional(&mut self) {
        let mut first = self.position;
        loop {
            if self.eat("if") {
                self.expression();
            }
            self.block();
            if !self.at("else") {
                break;
            }
            if self.pieces[self.position].gap.has_line_break() {
                self.group(first, GroupKind::Block);
                first = self.position;
                self.pieces[first].rule = Break::Else;
            }
            self.advance();
        }
        self.group(first, GroupKind::Block);
    }

    /// Plans a `match` from its keyword, and returns the position of its `{`.
    pub(super) fn match_with(&mut self, arm: fn(&mut Self)) -> usize {
        let first = self.position;
        self.advance();
        self.expression();
        let opening = self.position;
        self.braces(arm);
        self.group(first, GroupKind::Block);
        opening
    }

    fn block_arm(&mut self) {
        let first = self.position;
        self.cases();
        self.block();
        self.group(first, GroupKind::Block);
        self.eat_attached(",");
    }

    pub(super) fn value_arm(&mut self) {
        self.cases();
        self.value();
        self.eat_attached(",");
    }

    /// Plans an arm up to and including its `=>`.
    fn cases(&mut self) {
        let first = self.position;
        self.case();
        while self.eat("|") {
            let bar = self.previous();
            self.case();
            self.allow_break_before_operator(bar, Break::Item { last: self.previous() });
        }
        self.group(first, GroupKind::Aligned);
        self.eat("=>");
    }

    fn case(&mut self) {
        self.advance();
        if self.eat_attached(".") {
            self.attach();
            self.advance();
        }
    }
}
