//! Widgets for any value that a scene or a data file can hold, made from a description of it.
//!
//! A form edits JSON in place, and its caller turns the difference into edits. A field that is not
//! written shows its default, and stays unwritten until it is changed.

pub(crate) mod choices;
mod collections;
mod kind;
pub(crate) mod scripts;
mod values;
pub(crate) mod widgets;

use egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};
use gullin_world::World;
use serde_json::Value;

pub(crate) use kind::{Number, Row, ValueKind};
pub(crate) use values::{float, floats, repeat_change};

use crate::project::Project;
use crate::theme;

pub(crate) struct Form<'a> {
    project: &'a Project,
    world: Option<&'a World>,
    /// What the names of its widgets begin with, for a screen reader.
    title: &'a str,
    /// The keys that lead to the value that is being shown.
    path: Vec<String>,
    /// The whole value as its prefab has it. A field that differs is marked, and can be put back.
    pub(crate) original: Option<&'a Value>,
    /// Whether each field offers to be expected by a recording.
    pub(crate) offers_expect: bool,
    /// The path of the field that the user has asked to expect.
    pub(crate) expected: Option<Vec<String>>,
}

impl<'a> Form<'a> {
    pub(crate) fn new(title: &'a str, project: &'a Project, world: Option<&'a World>) -> Self {
        Self {
            project,
            world,
            title,
            path: Vec::new(),
            original: None,
            offers_expect: false,
            expected: None,
        }
    }

    /// Shows a row for each field of an object, and then one for each key that no row describes.
    /// Says whether any was changed.
    pub(crate) fn rows(&mut self, ui: &mut Ui, rows: &[Row], object: &mut Value) -> bool {
        self.fields(ui, rows, object, &Value::Null)
    }

    fn fields(&mut self, ui: &mut Ui, rows: &[Row], object: &mut Value, defaults: &Value) -> bool {
        let entries = object.as_object().into_iter().flatten();
        let others = entries.filter(|(key, _)| rows.iter().all(|row| row.name != **key));
        let others: Vec<_> =
            others.map(|(key, value)| Row::new(key, ValueKind::guessed(value))).collect();
        let mut has_changed = false;
        for row in rows.iter().chain(&others).filter(|row| !matches!(row.kind, ValueKind::Hidden)) {
            let mut slot = object.get(&row.name).cloned();
            if self.row(ui, row, &mut slot, defaults.get(&row.name).unwrap_or(&row.default)) {
                has_changed = true;
                if !object.is_object() {
                    *object = Value::Object(Default::default());
                }
                match slot {
                    Some(value) => object[&row.name] = value,
                    None => {
                        drop(object.as_object_mut().and_then(|fields| fields.remove(&row.name)))
                    }
                }
            }
        }
        has_changed
    }

    /// Shows one field. `slot` is what is written for it, if anything is.
    fn row(&mut self, ui: &mut Ui, row: &Row, slot: &mut Option<Value>, default: &Value) -> bool {
        self.path.push(row.name.clone());
        let mut value = slot.clone().unwrap_or_else(|| default.clone());
        let is_group = row.kind.is_group(&value);
        let (mut has_changed, mut replacement) = (false, None);
        ui.push_id(&row.name, |ui| {
            if is_group {
                let header =
                    egui::CollapsingHeader::new(self.label_text(row, slot)).id_salt("group");
                let shown = header
                    .default_open(
                        row.starts_unfolded || slot.is_some() && row.kind.is_brief(&value),
                    )
                    .show(ui, |ui| {
                        // Only what is changed in an object is written. A list has to be written whole.
                        if slot.is_none() && matches!(row.kind.when_present(), ValueKind::Struct(_))
                        {
                            value = Value::Object(Default::default());
                        }
                        self.group(ui, &row.kind, &mut value, default)
                    });
                has_changed = shown.body_returned == Some(true);
                replacement =
                    self.row_menu(shown.header_response.accessible_name(self.name()), row, slot);
            } else {
                ui.horizontal(|ui| {
                    let label = label_cell(ui, self.label_text(row, slot));
                    replacement = self.row_menu(
                        label.accessible_name(format!("{} field", self.name())),
                        row,
                        slot,
                    );
                    has_changed = self.widget(ui, &row.kind, &mut value);
                });
            }
        });
        self.path.pop();
        let before = slot.clone();
        if has_changed {
            *slot = Some(value).filter(|value| !value.is_null() || !default.is_null());
        }
        *slot = replacement.unwrap_or(slot.take());
        *slot != before
    }

    /// The value that the prefab has for the field that is being shown, if the entity has a prefab.
    fn in_prefab(&self) -> Option<Option<&Value>> {
        Some(self.path.iter().try_fold(self.original?, |within, key| child(within, key)))
    }

    fn label_text(&self, row: &Row, slot: &Option<Value>) -> RichText {
        let text = RichText::new(row.name.replace('_', " "));
        match (self.in_prefab(), slot) {
            (Some(original), _) if original != slot.as_ref() => text.color(theme::BLUE),
            (_, Some(_)) => text.strong(),
            (_, None) => text.color(egui::Color32::from_gray(0xa4)),
        }
    }

    /// Gives a field's label its tooltip and its menu. Returns what the menu has put in its slot.
    fn row_menu(
        &mut self,
        mut label: egui::Response,
        row: &Row,
        slot: &Option<Value>,
    ) -> Option<Option<Value>> {
        let mut replacement = None;
        label = label.on_hover_ui(|ui| {
            ui.strong(&row.name);
            if !row.doc.is_empty() {
                ui.label(row.doc);
            }
        });
        label.context_menu(|ui| {
            if ui
                .add_enabled(
                    slot.is_some() && !row.is_required,
                    egui::Button::new("Reset to default"),
                )
                .clicked()
            {
                replacement = Some(None);
            }
            if let Some(original) = self.in_prefab().filter(|original| *original != slot.as_ref())
                && ui.button("Revert to prefab").clicked()
            {
                replacement = Some(original.cloned());
            }
            if self.offers_expect && ui.button("Expect this value").clicked() {
                self.expected = Some(self.path.clone());
            }
        });
        replacement
    }

    /// What a screen reader calls the value that is being shown.
    fn name(&self) -> String {
        format!("{} {}", self.title, self.path.join(" "))
    }

    /// Shows a value that fits on one line.
    fn widget(&mut self, ui: &mut Ui, kind: &ValueKind, value: &mut Value) -> bool {
        let (name, width) = (self.name(), ui.available_width());
        let chosen = |ui: &mut Ui,
                      value: &mut Value,
                      is_open: bool,
                      options: &dyn Fn() -> Vec<String>| {
            let picked =
                widgets::picker(ui, &name, value.as_str().unwrap_or_default(), is_open, options);
            picked.map(|text| *value = text.into()).is_some()
        };
        match kind {
            // A picker needs no button before it, since it can show that nothing is chosen.
            ValueKind::Optional(inner)
                if value.is_null()
                    && matches!(
                        **inner,
                        ValueKind::Asset(_) | ValueKind::Entity | ValueKind::Choice(_)
                    ) =>
            {
                let mut text = Value::from("");
                let is_chosen = self.widget(ui, inner, &mut text);
                if is_chosen {
                    *value = text;
                }
                is_chosen
            }
            ValueKind::Optional(inner) if value.is_null() => {
                let is_set = ui.button("Set…").accessible_name(format!("Set {name}")).clicked();
                if is_set {
                    *value = inner.blank();
                }
                is_set
            }
            ValueKind::Optional(inner) => {
                let size = vec2(width - theme::ICON_ROOM, ui.spacing().interact_size.y);
                let has_changed = ui.allocate_ui(size, |ui| self.widget(ui, inner, value)).inner;
                let is_cleared = theme::icon_button(ui, "✖", &format!("Clear {name}")).clicked();
                if is_cleared {
                    *value = Value::Null;
                }
                has_changed || is_cleared
            }
            ValueKind::Bulk => {
                ui.weak(format!("{} items", value.as_array().map_or(0, Vec::len)));
                false
            }
            _ if !kind.admits(value) => widgets::json(ui, &name, value),
            ValueKind::Number(number) => widgets::number(ui, &name, number, value, width),
            ValueKind::Flag => widgets::flag(ui, &name, value),
            ValueKind::Text => widgets::text(ui, &name, value.as_str().unwrap_or_default())
                .map(|text| *value = text.into())
                .is_some(),
            ValueKind::Choice(words) => chosen(ui, value, false, &|| words.clone()),
            ValueKind::Suggested(words) => chosen(ui, value, true, &|| words.clone()),
            ValueKind::Asset(asset) => {
                chosen(ui, value, true, &|| choices::assets(self.project, *asset))
            }
            ValueKind::Entity => {
                chosen(ui, value, true, &|| self.world.map(choices::entities).unwrap_or_default())
            }
            ValueKind::Color(_) => widgets::color(ui, &name, value),
            ValueKind::Mask => {
                widgets::mask(ui, &name, value, &choices::layer_names(self.world, self.title))
            }
            ValueKind::Vector(number, _) => widgets::vector(ui, &name, number, value),
            ValueKind::Struct(_)
            | ValueKind::List(_)
            | ValueKind::Map(_)
            | ValueKind::Json
            | ValueKind::Hidden => widgets::json(ui, &name, value),
        }
    }
}

/// The left column of a row.
pub(crate) fn label_cell(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> egui::Response {
    let size = vec2((ui.available_width() * 0.38).clamp(56.0, 170.0), ui.spacing().interact_size.y);
    let label = Label::new(text).truncate().show_tooltip_when_elided(false).sense(Sense::click());
    let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(label)
    });
    cell.inner
}

pub(crate) fn child<'v>(value: &'v Value, key: &str) -> Option<&'v Value> {
    value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?))
}
