//! What the plan tells the printer about each token. A token is named by its position in the file's
//! list of tokens.

use super::gap::Gap;

/// A token, and what goes before it. A file's last piece has no text.
pub(super) struct Piece<'s> {
    pub(super) text: &'s str,
    /// What the author wrote before it.
    pub(super) gap: Gap<'s>,
    /// Whether a space goes before it, when it does not start a line.
    pub(super) has_space: bool,
    /// When it starts a line.
    pub(super) rule: Break,
    /// Whether it starts a line whatever its rule says, as it does after a comment, and after a
    /// line break of the author's that is kept.
    pub(super) must_break: bool,
    /// Whether it has a blank line before it even if the author wrote none.
    pub(super) adds_blank_line: bool,
    /// The groups that start with it, innermost first.
    pub(super) groups: Vec<Group>,
}

/// When a token starts a new line. Each rule is about the innermost group around the token's gap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    /// Never for lack of room.
    Never,
    /// An item of a list, or an operator: if the group is split, or the tokens up to `last` do not
    /// fit on this line.
    Item { last: usize },
    /// A value after `=`, or a member after a call: if the tokens up to `last` do not fit on this
    /// line, and would fit on the next.
    Value { last: usize },
    /// A closing bracket: if the line was broken after the opening one.
    Close,
    /// The `{` of a block: if the line before it is an indented part of the block's heading, which
    /// would look like a part of the body.
    BlockStart,
    /// A statement or a declaration: if the group is split.
    Line,
    /// The `}` of a block: if the group is split.
    BlockEnd,
    /// An `else` that the author put on a new line: unless the `}` before it is alone on its line.
    Else,
}

/// A run of tokens. Its later lines are indented from the line on which it starts.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) last: usize,
    pub(super) kind: GroupKind,
}

/// When a group is *split*, which gives each of its items a line of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GroupKind {
    /// Never. Each line holds as many items as fit.
    Filled,
    /// Never, and its later lines are not indented.
    Aligned,
    /// If the tokens up to `last` do not fit on the line.
    Stacked { last: usize },
    /// Unless all of it goes on one line. This is a heading with its block or blocks.
    Block,
}

impl Break {
    /// Whether a line that is getting too long can be ended here.
    pub(super) fn can_end_line(self) -> bool {
        !matches!(self, Self::Never | Self::Close | Self::BlockStart)
    }
}
