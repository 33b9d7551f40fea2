//! The selected entity's sequences: their tracks, keys and cues along a ruler.

mod lanes;

use egui::{Key, ScrollArea, Ui, vec2};
use gullin_world::components::{ComponentType, Sequences};
use gullin_world::edit::{Edit, Set};
use serde_json::{Value, json};

use super::Panel;
use crate::form::{Form, Row, ValueKind, widgets};
use crate::theme;
use crate::workspace::{Workspace, starter};

const KEY: &str = "sindri.sequence";
const LABEL_WIDTH: f32 = 130.0;
const USUAL_PROPERTIES: [&str; 8] = [
    "position.x",
    "position.y",
    "position.z",
    "rotation",
    "scale.x",
    "scale.y",
    "sindri.sprite/tint.a",
    "sindri.shape/fill.a",
];

#[derive(Default)]
pub(super) struct Timeline {
    name: String,
    /// The lane whose form is shown, and the key or the cue in it if one is chosen.
    chosen: Option<(Lane, Option<usize>)>,
    is_playing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Lane {
    Cues,
    Track(usize),
}

impl Lane {
    /// Where its list of keys or cues is in a sequence.
    fn pointer(self) -> String {
        match self {
            Self::Cues => "/cues".to_owned(),
            Self::Track(track) => format!("/tracks/{track}/keys"),
        }
    }
}

/// The rows of the struct that some fields of the component lead to, through lists and maps.
fn rows_at(path: &[&str]) -> Vec<Row> {
    let all =
        ComponentType::of(KEY).map(|(kind, _)| Row::all_of(kind.fields())).unwrap_or_default();
    path.iter().fold(all, |rows, name| {
        match rows.into_iter().find(|row| row.name == *name).map(|row| row.kind) {
            Some(ValueKind::List(item) | ValueKind::Map(item)) => match *item {
                ValueKind::Struct(rows) => rows,
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    })
}

fn items<'a>(sequence: &'a Value, pointer: &str) -> &'a [Value] {
    sequence.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn time_of(item: &Value) -> f64 {
    item["time"].as_f64().unwrap_or_default()
}

impl Timeline {
    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some((world, entity)) = workspace.world().zip(workspace.primary()) else {
            return theme::hint(ui, "Select an entity to see its sequences, or to give it one.");
        };
        let id = world.label(entity);
        if world.get::<Sequences>(entity).is_none() {
            theme::hint(ui, &format!("{id} has no sequences."));
            if let Some((kind, _)) =
                ComponentType::of(KEY).filter(|_| ui.button("Give it a sequence").clicked())
            {
                workspace.edit(
                    "Add Sequence",
                    &[Edit::Set(Set::new(&id, KEY, starter(kind, workspace)))],
                );
            }
            return;
        }
        let before = world.written(entity)["components"][KEY]["sequences"].take();
        let mut all = before.clone();
        ui.horizontal(|ui| self.toolbar(ui, workspace, &mut all));
        if let Some(sequence) = all.get_mut(&self.name) {
            let side = theme::form_panel("chosen", 240.0, 160.0..=400.0);
            side.show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.form(ui, workspace, sequence))
            });
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.lanes(ui, workspace, sequence));
        }
        if all != before {
            workspace.edit(
                "Edit the timeline",
                &[Edit::Set(Set::new(&id, &format!("{KEY}/sequences"), all))],
            );
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, workspace: &mut Workspace, all: &mut Value) {
        let names: Vec<_> =
            all.as_object().into_iter().flat_map(|all| all.keys()).cloned().collect();
        if !names.contains(&self.name) {
            (self.name, self.chosen) = (names.first().cloned().unwrap_or_default(), None);
        }
        let picked = ui.allocate_ui(vec2(LABEL_WIDTH, 20.0), |ui| {
            widgets::picker(ui, "Sequence to show", &self.name, false, &|| names.clone())
        });
        if let Some(name) = picked.inner {
            (self.name, self.chosen, workspace.sequence_preview) = (name, None, None);
        }
        if ui
            .toggle_value(&mut self.is_playing, "Preview")
            .on_hover_text("Plays it in the Scene view. The scene is not changed.")
            .changed()
        {
            workspace.sequence_preview = self.is_playing.then(|| (self.name.clone(), 0.0));
        }
        self.is_playing &= workspace.sequence_preview.is_some();
        if let Some((_, time)) = workspace.sequence_preview.as_mut().filter(|_| self.is_playing) {
            *time = (*time + ui.input(|input| input.stable_dt))
                % all[&self.name]["duration"].as_f64().unwrap_or(1.0) as f32;
            ui.ctx().request_repaint();
        }
        if workspace.sequence_preview.is_some()
            && !self.is_playing
            && ui.button("End preview").clicked()
        {
            workspace.sequence_preview = None;
        }
        if let Some(sequence) = all.get_mut(&self.name).filter(|_| ui.button("Add track").clicked())
        {
            let tracks = items(sequence, "/tracks");
            let is_free =
                |property: &&str| tracks.iter().all(|track| track["property"] != *property);
            let property =
                USUAL_PROPERTIES[..6].iter().copied().find(is_free).unwrap_or(USUAL_PROPERTIES[0]);
            self.chosen = Some((Lane::Track(tracks.len()), None));
            sequence["tracks"] =
                [tracks, &[json!({ "property": property, "keys": [] })]].concat().into();
        }
        if let Some(name) =
            widgets::new_name(ui, "New sequence", "sequence").filter(|name| all.get(name).is_none())
        {
            all[&name] = json!({ "duration": 2 });
            (self.name, self.chosen) = (name, None);
        }
    }

    /// The fields of whatever is chosen, or else of the sequence itself.
    fn form(&mut self, ui: &mut Ui, workspace: &Workspace, sequence: &mut Value) {
        let (title, path, list, position): (_, &[_], _, _) = match self.chosen {
            Some((Lane::Cues, Some(cue))) => {
                ("Cue", &["sequences", "cues"], Lane::Cues.pointer(), Some(cue))
            }
            Some((lane, Some(key))) => {
                ("Key", &["sequences", "tracks", "keys"], lane.pointer(), Some(key))
            }
            Some((Lane::Track(track), None)) => {
                ("Track", &["sequences", "tracks"], "/tracks".to_owned(), Some(track))
            }
            _ => ("Timeline", &["sequences"], String::new(), None),
        };
        let mut rows = rows_at(path);
        for row in &mut rows {
            match row.name.as_str() {
                "tracks" | "cues" | "keys" => row.kind = ValueKind::Hidden,
                "property" => {
                    row.kind = ValueKind::Suggested(USUAL_PROPERTIES.map(str::to_owned).into())
                }
                _ => {}
            }
        }
        let Some(value) = sequence
            .pointer_mut(&position.map_or(String::new(), |position| format!("{list}/{position}")))
        else {
            self.chosen = None;
            return;
        };
        Form::new(title, &workspace.project, workspace.world()).rows(ui, &rows, value);
        if let Some((position, Value::Array(items))) = position.zip(sequence.pointer_mut(&list)) {
            let has_keyboard = workspace.active_panel == Panel::Timeline
                && workspace.question.is_none()
                && !ui.ctx().text_edit_focused();
            if ui.button(format!("Remove this {}", title.to_lowercase())).clicked()
                || has_keyboard && ui.input(|input| input.key_pressed(Key::Delete))
            {
                items.remove(position);
                self.chosen = None;
            } else if let Some((lane @ Lane::Track(_), Some(_))) = self.chosen {
                self.chosen = Some((lane, Some(settle(items, position))));
            }
        }
    }
}

/// Moves one item to its place in order of time, and returns that place.
fn settle(items: &mut Vec<Value>, position: usize) -> usize {
    let item = items.remove(position);
    let (earlier, no_later) = (
        items.partition_point(|other| time_of(other) < time_of(&item)),
        items.partition_point(|other| time_of(other) <= time_of(&item)),
    );
    let place = position.clamp(earlier.min(no_later), no_later.max(earlier));
    items.insert(place, item);
    place
}
