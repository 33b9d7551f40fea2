//! The parts of a form that hold other values: structs, lists and maps.

use egui::Ui;
use serde_json::{Map, Value};

use super::{Form, Row, ValueKind, widgets};
use crate::theme;

/// How many items of a long list are shown at a time.
const PAGE: usize = 50;

/// What a button beside an item asks for.
enum ItemAction {
    MoveUp,
    Remove,
}

impl Form<'_> {
    /// Shows the inside of a value that [is a group](ValueKind::is_group).
    pub(super) fn group(
        &mut self,
        ui: &mut Ui,
        kind: &ValueKind,
        value: &mut Value,
        default: &Value,
    ) -> bool {
        match (kind, &mut *value) {
            (ValueKind::Optional(inner), _) => {
                let has_changed = self.group(ui, inner, value, default);
                let is_cleared = ui
                    .small_button("Clear")
                    .accessible_name(format!("Clear {}", self.name()))
                    .clicked();
                if is_cleared {
                    *value = Value::Null;
                }
                has_changed || is_cleared
            }
            (ValueKind::Struct(rows), _) => self.fields(ui, rows, value, default),
            (ValueKind::List(item), Value::Array(items)) => self.list(ui, item, items),
            (ValueKind::Map(item), Value::Object(entries)) => self.map(ui, item, entries),
            _ => false,
        }
    }

    fn list(&mut self, ui: &mut Ui, kind: &ValueKind, items: &mut Vec<Value>) -> bool {
        let (mut has_changed, mut asked) = (false, None);
        for position in page_of(ui, &self.name(), items.len()) {
            let (changed, action) =
                self.item(ui, &position.to_string(), kind, &mut items[position], position > 0);
            has_changed |= changed;
            asked = asked.or(action.map(|action| (position, action)));
        }
        let is_added =
            ui.small_button("➕ Add").accessible_name(format!("Add to {}", self.name())).clicked();
        match asked {
            Some((position, ItemAction::MoveUp)) => items.swap(position - 1, position),
            Some((position, ItemAction::Remove)) => drop(items.remove(position)),
            None if is_added => items.push(kind.blank()),
            None => return has_changed,
        }
        true
    }

    fn map(&mut self, ui: &mut Ui, kind: &ValueKind, entries: &mut Map<String, Value>) -> bool {
        let (mut has_changed, mut removed) = (false, None);
        let page = page_of(ui, &self.name(), entries.len());
        for (key, value) in entries.iter_mut().skip(page.start).take(page.len()) {
            let guessed = matches!(kind, ValueKind::Json).then(|| ValueKind::guessed(value));
            let (changed, action) =
                self.item(ui, key, guessed.as_ref().unwrap_or(kind), value, false);
            has_changed |= changed;
            removed = removed.or(action.map(|_| key.clone()));
        }
        if let Some(key) = widgets::new_name(ui, &format!("Add to {}", self.name()), "entry")
            .filter(|key| !entries.contains_key(key))
        {
            entries.insert(key, kind.blank());
            has_changed = true;
        }
        has_changed | removed.is_some_and(|key| entries.remove(&key).is_some())
    }

    /// Shows an item with its buttons. Returns whether it was changed, and what a button asked for.
    fn item(
        &mut self,
        ui: &mut Ui,
        key: &str,
        kind: &ValueKind,
        value: &mut Value,
        can_move: bool,
    ) -> (bool, Option<ItemAction>) {
        let (name, mut action) = (format!("{} {key}", self.name()), None);
        let (row, mut slot) = (Row::new(key, kind.clone()).required(), Some(value.clone()));
        let mut buttons = |ui: &mut Ui| {
            if can_move && theme::icon_button(ui, "⬆", &format!("Move {name} up")).clicked() {
                action = Some(ItemAction::MoveUp);
            }
            if theme::icon_button(ui, "🗑", &format!("Remove {name}")).clicked() {
                action = Some(ItemAction::Remove);
            }
        };
        let has_changed = if kind.is_group(value) {
            // The buttons lie over the end of the header, so that the rows under it keep the whole width.
            let line = egui::Rect::from_min_size(
                ui.cursor().min,
                egui::vec2(ui.available_width(), ui.spacing().interact_size.y),
            );
            let has_changed = self.row(ui, &row, &mut slot, &Value::Null);
            let end = line.with_min_x(
                line.right() + 5.0 - theme::ICON_ROOM * if can_move { 2.0 } else { 1.0 },
            );
            buttons(
                &mut ui.new_child(
                    egui::UiBuilder::new()
                        .id_salt(key)
                        .max_rect(end)
                        .layout(egui::Layout::left_to_right(egui::Align::Center)),
                ),
            );
            has_changed
        } else {
            let line = ui.horizontal(|ui| {
                let size = egui::vec2(
                    ui.available_width() - 2.0 * theme::ICON_ROOM,
                    ui.spacing().interact_size.y,
                );
                let has_changed =
                    ui.allocate_ui(size, |ui| self.row(ui, &row, &mut slot, &Value::Null)).inner;
                if !can_move {
                    ui.add_space(theme::ICON_ROOM);
                }
                buttons(ui);
                has_changed
            });
            line.inner
        };
        if has_changed {
            *value = slot.unwrap_or_default();
        }
        (has_changed, action)
    }
}

/// The positions to show of a list. A long one gets a field that says where to start.
fn page_of(ui: &mut Ui, name: &str, length: usize) -> std::ops::Range<usize> {
    if length <= PAGE {
        return 0..length;
    }
    let id = ui.scope_id().with("first");
    let mut first: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal(|ui| {
        ui.label(format!("{PAGE} of {length}, from"));
        ui.add(egui::DragValue::new(&mut first).range(0..=length - PAGE))
            .accessible_name(format!("First of {name}"));
    });
    ui.data_mut(|data| data.insert_temp(id, first));
    first..first + PAGE
}
