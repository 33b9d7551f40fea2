//! Scripts, functions, fields and the other declarations, and the types in them.

use super::Planner;
use super::brackets::ListKind;
use super::expressions::Shape;
use crate::format::layout::{Break, GroupKind};

impl Planner<'_> {
    pub(super) fn file(&mut self) {
        while !self.at_end() {
            self.lines(Self::declaration);
            self.advance();
        }
        self.pieces[self.position].must_break = true;
    }

    /// Plans a declaration of a file, a script or a state.
    fn declaration(&mut self) {
        let first = self.position;
        self.eat("shared");
        match self.peek() {
            "script" | "component" => {
                self.with_members(Self::declaration);
                self.set_apart(first);
            }
            "state" => self.with_members(Self::declaration),
            "struct" => self.with_members(Self::struct_member),
            "fn" | "on" => self.function(first),
            "enum" => {
                self.keyword_and_name();
                self.pieces[self.position].rule = Break::BlockStart;
                self.list(ListKind::Variants, Self::parameter);
            }
            "event" => {
                self.keyword_and_name();
                self.parameters();
                self.eat_attached(";");
            }
            _ => {
                while self.eat("@") {
                    self.attach();
                    self.advance();
                }
                self.variable();
            }
        }
    }

    fn keyword_and_name(&mut self) {
        self.advance();
        self.advance();
    }

    fn with_members(&mut self, member: fn(&mut Self)) {
        let first = self.position;
        self.keyword_and_name();
        self.braces(member);
        self.group(first, GroupKind::Block);
    }

    fn struct_member(&mut self) {
        if self.at("fn") {
            self.function(self.position);
        } else {
            self.name_type_and_value();
            self.eat_attached(",");
        }
    }

    fn function(&mut self, first: usize) {
        self.keyword_and_name();
        self.parameters();
        if self.eat("->") {
            self.annotation();
        }
        self.block();
        self.group(first, GroupKind::Block);
        self.set_apart(first);
    }

    /// Puts a blank line between the declaration that was just passed and any that shared a line
    /// with it. The author has said nothing there about how they are spaced.
    fn set_apart(&mut self, first: usize) {
        for at in [first, self.position] {
            let is_between_declarations = at > 0
                && self.pieces[at - 1].text != "{"
                && !matches!(self.pieces[at].text, "}" | "");
            if is_between_declarations && !self.pieces[at].gap.has_line_break() {
                self.pieces[at].adds_blank_line = true;
            }
        }
    }

    fn parameters(&mut self) {
        self.attach();
        self.list(ListKind::Parameters, Self::parameter);
    }

    /// Plans a name, and its type if it has one.
    fn parameter(&mut self) -> Shape {
        self.advance();
        if self.eat_attached(":") {
            self.annotation();
        }
        Shape::Other
    }

    /// Plans a `let`, a `var` or a `const`.
    pub(super) fn variable(&mut self) {
        self.advance();
        self.name_type_and_value();
        self.eat_attached(";");
    }

    fn name_type_and_value(&mut self) {
        self.parameter();
        if self.eat("=") {
            self.value();
        }
    }

    fn annotation(&mut self) {
        self.advance();
        if self.eat_attached("<") {
            self.attach();
            self.annotation();
            if self.eat_attached(",") {
                self.annotation();
            }
            self.eat_attached(">");
        }
        self.eat_attached("?");
    }
}
