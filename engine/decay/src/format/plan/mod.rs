//! Follows the grammar through a file's tokens, to mark its groups and to say what may go in each
//! gap. A gap that no rule mentions gets one space.
//!
//! The parser has already accepted the file, so nothing here looks for mistakes, and the parser's
//! limit on nesting also limits the recursion here.

mod brackets;
mod declarations;
mod expressions;
mod statements;

use super::gap::Gap;
use super::layout::{Break, Group, GroupKind, Piece};
use crate::syntax::token_spans;

pub(super) fn of_file(source: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut gap_start) = (Vec::new(), 0);
    for span in token_spans(source) {
        let range = span.range();
        let gap = Gap(&source[gap_start..range.start]);
        gap_start = range.end;
        pieces.push(Piece {
            text: &source[range],
            gap,
            has_space: true,
            rule: Break::Never,
            must_break: gap.has_comment(),
            adds_blank_line: false,
            groups: Vec::new(),
        });
    }
    let mut planner = Planner { pieces, position: 0, blocks: 0 };
    planner.file();
    planner.pieces
}

struct Planner<'s> {
    pieces: Vec<Piece<'s>>,
    /// The next token. It never passes the last piece, which has no text.
    position: usize,
    /// How many blocks of statements have been passed.
    blocks: usize,
}

impl<'s> Planner<'s> {
    fn peek(&self) -> &'s str {
        self.pieces[self.position].text
    }

    fn at(&self, text: &str) -> bool {
        self.peek() == text
    }

    fn at_end(&self) -> bool {
        self.position + 1 == self.pieces.len()
    }

    /// The token that was passed last.
    fn previous(&self) -> usize {
        self.position - 1
    }

    fn advance(&mut self) {
        self.position += usize::from(!self.at_end());
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.advance();
        }
        found
    }

    /// Puts no space before the next token.
    fn attach(&mut self) {
        self.pieces[self.position].has_space = false;
    }

    /// Passes a token that has no space before it, if it is next.
    fn eat_attached(&mut self, text: &str) -> bool {
        if self.at(text) {
            self.attach();
        }
        self.eat(text)
    }

    /// Makes a group of the tokens from `first` to the one that was passed last.
    fn group(&mut self, first: usize, kind: GroupKind) {
        let last = self.previous();
        self.pieces[first].groups.push(Group { last, kind });
    }

    /// Gives a token its rule, and keeps the author's line break before it.
    fn allow_break(&mut self, at: usize, rule: Break) {
        let piece = &mut self.pieces[at];
        piece.rule = rule;
        piece.must_break |= piece.gap.has_line_break();
    }

    /// Moves the author's line break from before a comma or a `=` to after it, unless a comment
    /// holds the break where it is.
    fn move_break_behind(&mut self, at: usize) {
        let before = self.pieces[at].gap;
        self.pieces[at + 1].must_break |= before.has_line_break() && !before.has_comment();
    }

    /// Allows a break before an operator or a dot. The author's break after it moves in front of
    /// it, unless a comment holds the break where it is. Returns whether there is either break.
    fn allow_break_before_operator(&mut self, at: usize, rule: Break) -> bool {
        let after = self.pieces[at + 1].gap;
        if after.has_comment() {
            return true;
        }
        self.allow_break(at, rule);
        self.pieces[at].must_break |= after.has_line_break();
        self.pieces[at].must_break
    }
}
