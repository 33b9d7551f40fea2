//! What goes between brackets: items with commas, one expression, or the lines of a block.

use super::Planner;
use super::expressions::Shape;
use crate::format::layout::{Break, GroupKind};

/// A long list is packed several items to a line if no item has more characters than this.
const SHORT_ITEM: usize = 10;

/// A call's last argument is not broken ahead of the call if it has no more characters than this.
const SHORT_ARGUMENT: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListKind {
    /// The arguments of a call, or the fields of a struct's value.
    Arguments,
    /// A list or a map.
    Collection,
    Parameters,
    Variants,
}

impl Planner<'_> {
    /// Plans items with commas between them, from the opening bracket to the closing one.
    pub(super) fn list(&mut self, kind: ListKind, item: fn(&mut Self) -> Shape) {
        let opening = self.position;
        let is_declaration = matches!(kind, ListKind::Parameters | ListKind::Variants);
        self.advance();
        let (mut is_broken, mut is_packed) = (false, !is_declaration);
        // The opening bracket of a last argument that can spread over several lines.
        let mut spreads_from = None;
        while !self.at_closing_bracket() {
            let first = self.position;
            let shape = item(self);
            is_packed &= self.is_short(first, SHORT_ITEM) && !matches!(shape, Shape::Pair);
            let has_comma = self.eat_attached(",");

            // A call can stay on its line while its last argument spreads over the next ones.
            let can_spread = kind == ListKind::Arguments
                && self.at_closing_bracket()
                && !self.is_short(first, SHORT_ARGUMENT);
            spreads_from = match shape {
                Shape::Collection { opening } if can_spread => Some(opening),
                Shape::Call { opening: inner } if can_spread && first == opening + 1 => Some(inner),
                _ => None,
            };
            self.allow_break(first, Break::Item { last: spreads_from.unwrap_or(self.previous()) });
            is_broken |= self.pieces[first].must_break;
            if has_comma && !self.at_closing_bracket() {
                self.move_break_behind(self.previous());
            }
        }
        let closing = self.position;
        let inside = &self.pieces[opening + 1..closing];
        if is_declaration && inside.iter().any(|piece| piece.must_break) {
            self.pieces[opening + 1].must_break = true;
        }
        self.close(opening, kind == ListKind::Variants);
        is_broken |= self.pieces[opening + 1].must_break;

        let last = spreads_from.unwrap_or(closing);
        if is_broken || closing == opening + 1 {
            self.group(opening, GroupKind::Filled);
        } else if is_packed {
            self.pieces[opening + 1].rule = Break::Item { last };
            self.group(opening, GroupKind::Filled);
        } else {
            self.group(opening, GroupKind::Stacked { last });
        }
    }

    /// Plans an index, or an expression in parentheses. Only the author breaks a line just inside
    /// these brackets.
    pub(super) fn bracketed_expression(&mut self) {
        let opening = self.position;
        self.advance();
        self.allow_break(self.position, Break::Never);
        self.expression();
        self.close(opening, false);
        self.group(opening, GroupKind::Filled);
    }

    /// Plans braces that hold either one line for each `entry`, or all of them on the heading's
    /// line. The caller makes a group of the heading and the braces.
    pub(super) fn braces(&mut self, entry: fn(&mut Self)) {
        let (opening, blocks_before) = (self.position, self.blocks);
        self.pieces[opening].rule = Break::BlockStart;
        self.advance();
        self.lines(entry);
        if self.position == opening + 1 && !self.pieces[self.position].must_break {
            self.attach();
        } else {
            self.allow_break(self.position, Break::BlockEnd);
        }
        // Blocks inside blocks are too hard to read on one line.
        self.pieces[opening + 1].must_break |= self.blocks > blocks_before;
        self.advance();
    }

    /// Plans entries up to a `}` or the end of the file.
    pub(super) fn lines(&mut self, entry: fn(&mut Self)) {
        while !self.at("}") && !self.at_end() {
            let first = self.position;
            self.allow_break(first, Break::Line);
            entry(self);
            self.group(first, GroupKind::Filled);
        }
    }

    fn at_closing_bracket(&self) -> bool {
        matches!(self.peek(), ")" | "]" | "}") || self.at_end()
    }

    /// Passes a closing bracket. It starts a line exactly when the opening one ends a line.
    pub(super) fn close(&mut self, opening: usize, has_spaces_inside: bool) {
        let (first, closing) = (opening + 1, self.position);
        let is_empty = first == closing;
        if !is_empty && self.pieces[closing].gap.has_line_break() {
            self.pieces[first].must_break = true;
        }
        self.pieces[closing].rule = Break::Close;
        for at in [first, closing] {
            self.pieces[at].has_space = has_spaces_inside && !is_empty;
        }
        self.advance();
    }

    /// Whether the tokens from `first` to the one that was passed last have at most `limit`
    /// characters between them.
    fn is_short(&self, first: usize, limit: usize) -> bool {
        let pieces = &self.pieces[first..self.position];
        pieces.iter().flat_map(|piece| piece.text.chars()).nth(limit).is_none()
    }
}
