//! What the name under the pointer is.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use super::Subject;
use super::describing::Describer;

pub(crate) fn hover(subject: &Subject<'_>, position: Position) -> Option<Hover> {
    const MOST_SHOWN: usize = 8;
    let (names, mut describer) = (subject.names_at(position), Describer::default());
    let range = subject.lines.range(&names.first()?.spot.bytes);
    let meanings = (names.iter().take(MOST_SHOWN))
        .map(|name| describer.describe(&name.symbol, name.declared.as_ref()).markdown());
    let value = Vec::from_iter(meanings).join("\n\n---\n\n");
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(range) })
}
