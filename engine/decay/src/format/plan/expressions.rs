//! Operators, calls, members and literals.

use super::Planner;
use super::brackets::ListKind;
use crate::format::layout::{Break, GroupKind};

/// What an expression or an item looks like, as far as its layout goes. Brackets at its end can
/// spread over several lines, while the rest of it stays where it is.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A list, a map or a `match`, with the position of its opening bracket.
    Collection {
        opening: usize,
    },
    /// A call or a struct's value, with the position of its opening bracket.
    Call {
        opening: usize,
    },
    /// A name or a key, with a `:` and a value.
    Pair,
    Other,
}

/// The binary operators, from the lowest precedence to the highest.
const LEVELS: [&[&str]; 7] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["??"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl Planner<'_> {
    pub(super) fn expression(&mut self) -> Shape {
        let first = self.position;
        let mut shape = self.binary(0);
        if matches!(self.peek(), "=" | "+=" | "-=" | "*=" | "/=" | "%=") {
            self.advance();
            self.value();
            self.group(first, GroupKind::Filled);
            shape = Shape::Other;
        }
        if self.eat_attached("..") {
            self.attach();
            self.expression();
            shape = Shape::Other;
        }
        shape
    }

    /// Plans the expression after a `=`, a `=>` or a `:`.
    pub(super) fn value(&mut self) {
        let first = self.position;
        let last = match self.expression() {
            Shape::Collection { opening } => opening,
            _ => self.previous(),
        };
        self.allow_break(first, Break::Value { last });
        self.move_break_behind(first - 1);
    }

    /// Plans operands and the operators between them whose level is at least `lowest`.
    fn binary(&mut self, lowest: usize) -> Shape {
        let first = self.position;
        let mut shape = self.prefixed();
        while let Some(level) = self.operator_level().filter(|&level| level >= lowest) {
            let is_logical = matches!(self.peek(), "||" | "&&");
            let mut is_broken = false;
            while self.operator_level() == Some(level) {
                let operator = self.position;
                self.advance();
                self.binary(level + 1);
                let rule = Break::Item { last: self.previous() };
                is_broken |= self.allow_break_before_operator(operator, rule);
            }
            if is_logical && !is_broken {
                self.group(first, GroupKind::Stacked { last: self.previous() });
            } else {
                self.group(first, GroupKind::Filled);
            }
            shape = Shape::Other;
        }
        shape
    }

    fn operator_level(&self) -> Option<usize> {
        LEVELS.iter().position(|operators| operators.contains(&self.peek()))
    }

    fn prefixed(&mut self) -> Shape {
        while let sign @ ("-" | "!") = self.peek() {
            self.advance();
            // `--x` would look like a decrement.
            if !(sign == "-" && self.at("-")) {
                self.attach();
            }
        }
        self.chain()
    }

    /// Plans a value with the members, indexes and calls that follow it.
    fn chain(&mut self) -> Shape {
        let first = self.position;
        let mut shape = self.atom();
        let atom_end = self.position;
        // The latest dot that follows a bracket. A long chain is broken only at those.
        let mut breakable_dot = None;
        while let next @ ("." | "(" | "[") = self.peek() {
            let start = self.position;
            self.attach();
            shape = Shape::Other;
            if next == "(" {
                self.list(ListKind::Arguments, Self::item);
                if breakable_dot.is_none() {
                    shape = Shape::Call { opening: start };
                }
            } else if next == "[" {
                self.bracketed_expression();
            } else {
                self.advance();
                self.attach();
                self.advance();
                self.allow_break_before_operator(start, Break::Never);
                if matches!(self.pieces[start - 1].text, ")" | "]") {
                    breakable_dot = Some(start);
                }
            }
            if let Some(dot) = breakable_dot {
                self.allow_break_before_operator(dot, Break::Value { last: self.previous() });
            }
        }
        if self.position > atom_end {
            self.group(first, GroupKind::Filled);
        }
        shape
    }

    fn atom(&mut self) -> Shape {
        let opening = self.position;
        match self.peek() {
            "match" => return Shape::Collection { opening: self.match_with(Self::value_arm) },
            "[" if self.pieces[opening + 1].text == ":" => {
                self.advance();
                self.eat_attached(":");
                self.close(opening, false);
                self.group(opening, GroupKind::Filled);
            }
            "[" => {
                self.list(ListKind::Collection, Self::item);
                return Shape::Collection { opening };
            }
            "(" => self.bracketed_expression(),
            _ => self.advance(),
        }
        Shape::Other
    }

    /// Plans an argument or an item, or else a field's name or a map's key with its value.
    fn item(&mut self) -> Shape {
        let first = self.position;
        let shape = self.expression();
        if !self.eat_attached(":") {
            return shape;
        }
        self.value();
        self.group(first, GroupKind::Filled);
        Shape::Pair
    }
}
