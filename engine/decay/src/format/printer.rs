//! Writes the tokens from left to right, and chooses where each line ends.

use super::layout::{Break, Group, GroupKind, Piece};

/// The most characters that a line should hold, apart from a comment.
const WIDTH: usize = 100;
const INDENT: usize = 4;

pub(super) fn print(pieces: &[Piece<'_>], line_ending: &str) -> String {
    let end = pieces.len() - 1;
    let whole_file = OpenGroup {
        first: 0,
        group: Group { last: end, kind: GroupKind::Aligned },
        indent: 0,
        is_split: true,
        next_closing_line: end,
    };
    let mut printer = Printer {
        pieces,
        line_ending,
        ruler: Ruler::new(pieces),
        innermost: whole_file,
        outer: Vec::new(),
        text: String::new(),
        line: Line { first: 0, indent: 0 },
    };
    for at in 0..=end {
        printer.write_gap(at);
        printer.write_token(at);
    }
    printer.text
}

/// Tables that measure any run of tokens in constant time.
struct Ruler {
    /// The column at which each token would start and end if the whole file were one line.
    columns: Vec<(usize, usize)>,
    /// For each token, the first later one that must start a line.
    next_forced_break: Vec<usize>,
    /// For each token, the first later one that can start a line.
    next_possible_break: Vec<usize>,
}

impl Ruler {
    fn new(pieces: &[Piece<'_>]) -> Self {
        let (mut columns, mut column) = (Vec::with_capacity(pieces.len()), 0);
        for piece in pieces {
            let start = column + usize::from(piece.has_space);
            column = start + piece.text.chars().count();
            columns.push((start, column));
        }
        let next_where = |is_wanted: fn(&Piece<'_>) -> bool| {
            let mut next = vec![pieces.len(); pieces.len()];
            for at in (1..pieces.len()).rev() {
                next[at - 1] = if is_wanted(&pieces[at]) { at } else { next[at] };
            }
            next
        };
        Self {
            columns,
            next_forced_break: next_where(|piece| piece.must_break),
            next_possible_break: next_where(|piece| piece.rule.can_end_line()),
        }
    }

    fn width(&self, first: usize, last: usize) -> usize {
        self.columns[last].1 - self.columns[first].0
    }

    fn has_forced_break(&self, first: usize, last: usize) -> bool {
        self.next_forced_break[first] <= last
    }
}

/// A group that the printer is inside.
#[derive(Clone, Copy)]
struct OpenGroup {
    first: usize,
    group: Group,
    /// The indent of the line on which it starts.
    indent: usize,
    is_split: bool,
    /// The nearest closing bracket, of this group or of one around it, that will start a line.
    next_closing_line: usize,
}

/// The line that is being written.
struct Line {
    /// Its first token.
    first: usize,
    indent: usize,
}

struct Printer<'p, 's> {
    pieces: &'p [Piece<'s>],
    line_ending: &'p str,
    ruler: Ruler,
    innermost: OpenGroup,
    outer: Vec<OpenGroup>,
    text: String,
    line: Line,
}

impl Printer<'_, '_> {
    /// Writes a token, and enters and leaves the groups that start and end with it.
    fn write_token(&mut self, at: usize) {
        let piece = &self.pieces[at];
        for &group in piece.groups.iter().rev() {
            let is_split = self.is_split(at, group);
            let open = OpenGroup {
                first: at,
                group,
                indent: self.line.indent,
                is_split,
                ..self.innermost
            };
            self.outer.push(std::mem::replace(&mut self.innermost, open));
        }
        self.text += piece.text;
        while self.innermost.group.last == at
            && let Some(outer) = self.outer.pop()
        {
            self.innermost = outer;
        }
    }

    fn is_split(&self, first: usize, group: Group) -> bool {
        match group.kind {
            GroupKind::Filled | GroupKind::Aligned => false,
            GroupKind::Stacked { last } => !self.fits_on_this_line(first, last),
            GroupKind::Block => {
                let follows_split_block =
                    self.pieces[first].rule == Break::Else && self.line.first != first;
                follows_split_block
                    || self.ruler.has_forced_break(first, group.last)
                    || !self.fits_on_this_line(first, group.last)
            }
        }
    }

    /// Writes what goes before a token.
    fn write_gap(&mut self, at: usize) {
        let piece = &self.pieces[at];
        if !piece.must_break && !self.should_break(at) {
            if piece.has_space {
                self.text.push(' ');
            }
            return;
        }

        let (outside, inside) = (self.innermost.indent, self.indent_inside());
        let (comment_indent, indent) = match piece.rule {
            Break::Close | Break::BlockEnd => (inside, outside),
            Break::BlockStart | Break::Else => (outside, outside),
            _ => (inside, inside),
        };
        // A blank line may follow a whole statement or item, or a comment.
        let mut allows_blank_line = at > 0 && matches!(self.pieces[at - 1].text, ";" | "," | "}");
        for comment in piece.gap.comments() {
            if comment.breaks_before == 0 && at > 0 {
                self.text.push(' ');
            } else {
                self.start_line(allows_blank_line && comment.breaks_before > 1, comment_indent);
                allows_blank_line = true;
            }
            self.text += comment.text;
        }
        let starts_item = matches!(piece.rule, Break::Line | Break::Item { .. });
        let had_blank_line = allows_blank_line && starts_item && piece.gap.ends_with_blank_line();
        self.start_line(had_blank_line || piece.adds_blank_line, indent);
        self.line = Line { first: at, indent };

        let OpenGroup { first, group, .. } = self.innermost;
        let follows_opening_bracket =
            at == first + 1 && matches!(self.pieces[first].text, "(" | "[" | "{");
        if follows_opening_bracket {
            self.innermost.next_closing_line = group.last;
        }
    }

    fn should_break(&self, at: usize) -> bool {
        match self.pieces[at].rule {
            Break::Never => false,
            Break::Item { last } => self.innermost.is_split || !self.fits_on_this_line(at, last),
            Break::Value { last } => {
                let is_better_on_next_line = |last| {
                    !self.ruler.has_forced_break(at, last)
                        && !self.fits_on_this_line(at, last)
                        && self.fits(self.indent_inside(), at, last)
                };
                // A value that needs several lines still moves if even its start has no room.
                is_better_on_next_line(last) || is_better_on_next_line(at)
            }
            Break::Close => self.innermost.next_closing_line == at,
            Break::BlockStart => self.line.indent > self.innermost.indent,
            Break::Line | Break::BlockEnd => self.innermost.is_split,
            Break::Else => self.line.first + 1 != at,
        }
    }

    fn indent_inside(&self) -> usize {
        let is_aligned = self.innermost.group.kind == GroupKind::Aligned;
        self.innermost.indent + if is_aligned { 0 } else { INDENT }
    }

    fn fits_on_this_line(&self, first: usize, last: usize) -> bool {
        let column = self.ruler.columns[first].0 - self.ruler.columns[self.line.first].0;
        self.fits(self.line.indent + column, first, last)
    }

    /// Whether some tokens fit if they start at a column, together with whatever cannot be parted
    /// from the last of them. Anything after a forced break is left out.
    fn fits(&self, column: usize, first: usize, last: usize) -> bool {
        let next_line = self.ruler.next_possible_break[last]
            .min(self.ruler.next_forced_break[first])
            .min(self.innermost.next_closing_line);
        column + self.ruler.width(first, next_line - 1) <= WIDTH
    }

    /// Ends the line, unless nothing has been written yet, and indents the next.
    fn start_line(&mut self, leaves_blank_line: bool, indent: usize) {
        if !self.text.is_empty() {
            self.text += self.line_ending;
            if leaves_blank_line {
                self.text += self.line_ending;
            }
        }
        self.text.extend(std::iter::repeat_n(' ', indent));
    }
}
