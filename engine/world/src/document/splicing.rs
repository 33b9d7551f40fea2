//! Saving a scene so that whatever was not edited keeps its text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::SceneDocument;
use crate::json::{Node, elements, locate};

impl SceneDocument {
    /// This scene's text, which is that of an earlier version's file except in the entities that
    /// differ. Those are laid out as in canonical form. A file of an older format is rewritten whole.
    pub fn to_text_like(&self, earlier: &Self) -> String {
        let (text, spans) = (earlier.file().text(), earlier.entity_spans());
        if self.entities == earlier.entities && earlier.migrated_from().is_none() {
            return text.to_owned();
        }
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let can_splice = earlier.migrated_from().is_none() && !self.entities.is_empty();
        let Some((first, last)) = spans.first().zip(spans.last()).filter(|_| can_splice) else {
            return self.to_text_in_list_order().replace('\n', newline);
        };
        let positions: BTreeMap<_, _> =
            earlier.entities.iter().zip(0..).map(|(entity, at)| (&entity.id, at)).collect();
        let (mut spliced, mut previous) = (text[..first.start].to_owned(), None::<usize>);
        for (count, entity) in self.entities.iter().enumerate() {
            let position: Option<usize> = positions.get(&entity.id).copied();
            match previous.zip(position) {
                _ if count == 0 => {}
                Some((before, at)) if before + 1 == at => {
                    spliced += &text[spans[before].end..spans[at].start];
                }
                _ => spliced += &format!(",{newline}    "),
            }
            match position.filter(|&at| earlier.entities[at] == *entity) {
                Some(at) => spliced += &text[spans[at].clone()],
                None => spliced += &entity.to_node().to_text_at(2).replace('\n', newline),
            }
            previous = position;
        }
        spliced + &text[last.end..]
    }

    /// The id of the entity that is written on a line of its file. Lines count from 1.
    pub fn entity_on_line(&self, line: usize) -> Option<&str> {
        let lines = self.file().text().split_inclusive('\n');
        let start: usize = lines.clone().take(line.checked_sub(1)?).map(str::len).sum();
        let end: usize = lines.take(line).map(str::len).sum();
        let spans = self.entity_spans();
        let position = spans.iter().position(|span| span.start < end && start < span.end)?;
        Some(&self.entities.get(position)?.id)
    }

    fn entity_spans(&self) -> Vec<Range<usize>> {
        let text = self.file().text();
        elements(text, locate(text, 0..text.len(), &["entities"]))
    }
}

/// Any JSON, laid out as a scene's canonical form is. Keys are sorted, with `format_version` first.
pub fn canonical_json(value: &serde_json::Value) -> String {
    let mut node = Node::from(value);
    if let Node::Fields(fields) = &mut node {
        fields.sort_by_key(|(key, _)| key != "format_version");
    }
    node.to_text()
}
