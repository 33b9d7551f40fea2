//! A tile set, as a grid of blocks with a form for the chosen one.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, TextureHandle, Ui, pos2, vec2};
use gullin_world::fields::AssetKind;
use gullin_world::{AssetId, FileKind, Sheet};
use serde_json::{Value, json};

use super::{chosen, commit, open_data};
use crate::form::{Form, Row, ValueKind, widgets};
use crate::graphics::{fitted, upload};
use crate::panels::Cached;
use crate::project::Project;
use crate::theme;
use crate::workspace::Workspace;

const CARD: f32 = 84.0;
/// In the order that they are drawn.
const FACES: [&str; 6] = ["bottom", "north", "west", "east", "south", "top"];

/// An image, with its sheet if it has one.
type CutImage = (TextureHandle, Option<Sheet>);

#[derive(Default)]
pub(crate) struct TileSetEditor {
    tile: String,
    /// Each image that a face names.
    images: Cached<u64, BTreeMap<String, Option<CutImage>>>,
}

fn face_kind() -> ValueKind {
    ValueKind::Struct(vec![
        Row::new("sprite", ValueKind::Asset(AssetKind::Texture))
            .with_default("procedural:checkerboard")
            .required(),
        Row::new("size", ValueKind::vector(2)).with_default([1, 1]).required(),
        Row::new("offset", ValueKind::vector(2)).with_default([0, 0]),
    ])
}

fn tile_rows() -> Vec<Row> {
    let faces = || {
        Row::new(
            "faces",
            ValueKind::Struct(
                FACES.iter().rev().map(|face| Row::new(face, face_kind().optional())).collect(),
            ),
        )
        .required()
    };
    let weight = || Row::new("weight", ValueKind::WHOLE).with_default(1);
    let decoration = || Row::new("decoration", face_kind().optional());
    let variant = ValueKind::Struct(vec![
        Row::new("name", ValueKind::Text.optional()),
        weight(),
        faces(),
        decoration(),
    ]);
    let flag = |name| Row::new(name, ValueKind::Flag).with_default(true);
    vec![
        Row::new("height", ValueKind::NUMBER).with_default(1),
        flag("occludes"),
        flag("supports"),
        flag("walkable"),
        Row::new("tags", ValueKind::List(Box::new(ValueKind::Text))).with_default(json!([])),
        faces(),
        decoration(),
        weight(),
        Row::new("variants", ValueKind::List(Box::new(variant))).with_default(json!([])),
    ]
}

impl TileSetEditor {
    pub(crate) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(id) = chosen(workspace, |kind| kind == FileKind::TileSet) else {
            return theme::hint(ui, "Choose a tile set in the Project panel.");
        };
        let path = workspace.project.path_of(&id);
        let Some(before) = open_data(ui, workspace, &path) else { return };
        let (mut value, project) = (before.clone(), &workspace.project);
        let names: Vec<_> = before["tiles"]
            .as_object()
            .into_iter()
            .flat_map(|tiles| tiles.keys())
            .cloned()
            .collect();
        if !names.contains(&self.tile) {
            self.tile = names.first().cloned().unwrap_or_default();
        }
        let side = theme::form_panel("tile", 300.0, 220.0..=500.0);
        side.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 8.0);
                let Some(Value::Object(tiles)) = value.get_mut("tiles") else { return };
                let is_removed = ui
                    .horizontal(|ui| {
                        (ui.strong(&self.tile), ui.button("Remove this tile")).1.clicked()
                    })
                    .inner;
                if let Some(tile) = tiles.get_mut(&self.tile) {
                    Form::new("Tile", project, None).rows(ui, &tile_rows(), tile);
                }
                tiles.retain(|name, _| !is_removed || *name != self.tile);
            });
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 8.0);
            ui.horizontal_wrapped(|ui| {
                for name in &names {
                    self.card(ui, project, name, &before["tiles"][name]);
                }
            });
            // A new tile starts as a copy of the chosen one.
            if let Some(name) = widgets::new_name(ui, "New tile", "tile")
                .filter(|name| !names.contains(name) && !names.is_empty())
            {
                value["tiles"][&name] = before["tiles"][&self.tile].clone();
                self.tile = name;
            }
            let tile = |name| Row::new(name, ValueKind::Choice(names.clone()));
            let terrain =
                ValueKind::Struct(vec![tile("surface").required(), tile("fill").required()]);
            let rows = [
                Row::new("terrains", ValueKind::Map(Box::new(terrain))).with_default(json!({})),
                Row::new("format_version", ValueKind::Hidden),
                Row::new("tiles", ValueKind::Hidden),
            ];
            Form::new("Tile set", project, None).rows(ui, &rows, &mut value);
        });
        if value != before {
            commit(workspace, &path, "Edit the tile set", value);
        }
    }

    /// A block, with each of its faces where a volume would draw it.
    fn card(&mut self, ui: &mut Ui, project: &Project, name: &str, tile: &Value) {
        let (rect, response) = ui.allocate_exact_size(vec2(CARD, CARD), Sense::click());
        response.widget_info(|| {
            egui::WidgetInfo::selected(
                egui::Role::Button,
                true,
                self.tile == name,
                format!("Block {name}"),
            )
        });
        if response.clicked() {
            self.tile = name.to_owned();
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(
            rect,
            4.0,
            if self.tile == name { ui.visuals().selection.bg_fill } else { theme::RAISED },
        );
        painter.text(
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            name,
            FontId::proportional(12.0),
            Color32::WHITE,
        );
        let pair = |value: &Value, or: f32| {
            [0, 1].map(|axis| value[axis].as_f64().map_or(or, |number| number as f32))
        };
        let place = |face: &Value| {
            let ([x, y], size) = (pair(&face["offset"], 0.0), pair(&face["size"], 1.0));
            Rect::from_center_size(pos2(x, -y), size.into())
        };
        let faces: Vec<_> = FACES
            .iter()
            .filter_map(|face| tile["faces"].get(face))
            .chain(tile.get("decoration"))
            .collect();
        let Some(bounds) = faces.iter().copied().map(place).reduce(Rect::union) else { return };
        let to_card = egui::emath::RectTransform::from_to(
            bounds,
            fitted(bounds.size(), rect.with_max_y(rect.bottom() - 14.0).shrink(8.0)),
        );
        for face in faces {
            let reference = face["sprite"].as_str().unwrap_or_default();
            let (image, sprite) = reference.split_once('#').unwrap_or((reference, ""));
            let read = || {
                AssetId::new(image).ok().and_then(|id| {
                    Some((upload(ui.ctx(), &project.image(&id).ok()?), project.sheet_of(&id)))
                })
            };
            match self
                .images
                .get(project.revision, BTreeMap::new)
                .entry(image.to_owned())
                .or_insert_with(read)
            {
                Some((texture, sheet)) => painter.image(
                    texture.id(),
                    to_card.transform_rect(place(face)),
                    super::sheet::part_of(sheet.as_ref(), sprite),
                    Color32::WHITE,
                ),
                None => {
                    painter.rect_filled(to_card.transform_rect(place(face)), 0.0, Color32::GRAY)
                }
            };
        }
    }
}
