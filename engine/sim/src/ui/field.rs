//! Editing the focused text field.

use gullin_text::character_edges;
use gullin_world::EntityId;
use gullin_world::components::UiTextInput;

use super::{Turn, set_text};
use crate::Key;

impl Turn<'_> {
    pub(super) fn type_text(&mut self) {
        let typed = std::mem::take(&mut self.input.typed);
        if let Some((entity, [anchor, caret])) =
            self.field().filter(|_| typed.chars().any(|letter| !letter.is_control()))
        {
            self.replace(entity, [anchor.min(caret), anchor.max(caret)], &typed);
        }
    }

    /// Handles a key in the focused text field, and returns whether the field used the key.
    pub(super) fn edit(&mut self, key: Key) -> bool {
        let Some((entity, [anchor, caret])) = self.field() else { return false };
        let value = self
            .world
            .get::<UiTextInput>(entity)
            .map(|input| input.value.clone())
            .unwrap_or_default();
        let (length, selected @ [start, end]) =
            (value.chars().count(), [anchor.min(caret), anchor.max(caret)]);
        let selects = self.is_held(&[Key::ShiftLeft, Key::ShiftRight]);
        // On Windows, AltGr is Control and Alt together, and types letters.
        let commands =
            self.is_held(&[Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight])
                && !self.is_held(&[Key::AltLeft, Key::AltRight]);
        let moved = |to: usize| [if selects { anchor } else { to }, to];
        let collapses = start < end && !selects;
        // A flag, or a letter with its accents, is several code points but one character.
        let before =
            || character_edges(&value).take_while(|&edge| edge < caret).last().unwrap_or(0);
        let after = || character_edges(&value).find(|&edge| edge > caret).unwrap_or(length);
        match key {
            Key::ArrowLeft => self.ui.caret = moved(if collapses { start } else { before() }),
            Key::ArrowRight => self.ui.caret = moved(if collapses { end } else { after() }),
            Key::Home => self.ui.caret = moved(0),
            Key::End => self.ui.caret = moved(length),
            Key::Backspace | Key::Delete if start < end => self.replace(entity, selected, ""),
            Key::Backspace => self.replace(entity, [before(), end], ""),
            Key::Delete => self.replace(entity, [start, after()], ""),
            Key::Enter => self.ui.submitted = Some(entity),
            Key::A if commands => self.ui.caret = [0, length],
            Key::V if commands && !self.input.clipboard.is_empty() => {
                self.replace(entity, selected, &self.input.clipboard.clone())
            }
            Key::C | Key::X if commands && start < end => {
                self.input.clipboard =
                    value.chars().take(end).skip(start).collect::<String>().into();
                self.copied = Some(self.input.clipboard.clone());
                if key == Key::X {
                    self.replace(entity, selected, "");
                }
            }
            _ => return false,
        }
        true
    }

    fn field(&self) -> Option<(EntityId, [usize; 2])> {
        let entity = self.ui.focused?;
        let caret = self.ui.caret(entity, self.world.get(entity)?);
        self.reachable().map(|_| (entity, caret))
    }

    /// Replaces a range of a field's code points with as many whole characters of a text as fit.
    fn replace(&mut self, entity: EntityId, [start, end]: [usize; 2], text: &str) {
        let Some(field) = self.world.get_mut::<UiTextInput>(entity) else { return };
        let (before, after) = (field.value.chars().take(start), field.value.chars().skip(end));
        let room = (field.max_length as usize).saturating_sub(start + after.clone().count());
        let inserted = fitted(text, room);
        self.ui.caret = [start + inserted.chars().count(); 2];
        let value: String = before.chain(inserted.chars()).chain(after).collect();
        if set_text(field, &value) {
            self.ui.changed.push(entity);
        }
    }
}

/// A text without its control characters, cut to the whole characters that fit in `room` code points.
pub(super) fn fitted(text: &str, room: usize) -> String {
    let text: String = text.chars().filter(|letter| !letter.is_control()).collect();
    let length = character_edges(&text).take_while(|&edge| edge <= room).last();
    text.chars().take(length.unwrap_or(0)).collect()
}
