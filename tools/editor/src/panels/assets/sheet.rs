//! Cutting an image into named sprites, and giving them nine-slice borders.

use egui::{Color32, Rect, ScrollArea, Sense, Shape, StrokeKind, TextureHandle, Ui, pos2, vec2};
use gullin_world::{AssetId, Problem, Sheet, SourceFile, canonical_json};
use serde_json::{Value, json};

use super::{checkerboard, chosen_image, commit, open_data};
use crate::form::{Form, Number, Row, ValueKind};
use crate::graphics::{WHOLE, fitted, upload};
use crate::panels::Cached;
use crate::project::write_new;
use crate::theme;
use crate::workspace::Workspace;

const SIDES: [&str; 4] = ["Left", "Top", "Right", "Bottom"];

/// An image as egui has it, and its own width and height.
type Picture = (TextureHandle, [u32; 2]);

#[derive(Default)]
pub(crate) struct SheetEditor {
    image: Cached<(u64, AssetId), Result<Picture, Problem>>,
    /// The name of the sprite whose borders are shown. It is empty for the whole image.
    sprite: String,
}

fn parse(value: &Value) -> Option<Sheet> {
    Sheet::parse(SourceFile::new("", canonical_json(value))).ok()
}

/// A sprite's part of its image, in egui's texture coordinates.
pub(super) fn part_of(sheet: Option<&Sheet>, name: &str) -> Rect {
    let part =
        sheet.and_then(|sheet| sheet.sprite(name)).map(|part| part.map(|share| share as f32));
    part.map_or(WHOLE, |[x, y, width, height]| Rect::from_min_size(pos2(x, y), vec2(width, height)))
}

fn rows() -> Vec<Row> {
    let count = || ValueKind::Number(Number { is_whole: true, range: 1.0..=1024.0, unit: "" });
    let pixels =
        || ValueKind::Vector(Number { is_whole: true, range: 0.0..=16_384.0, unit: "" }, 2);
    let grid = vec![
        Row::new("columns", count()).required(),
        Row::new("rows", count()).required(),
        Row::new("margin", pixels()).with_default([0, 0]),
        Row::new("spacing", pixels()).with_default([0, 0]),
        Row::new("names", ValueKind::List(Box::new(ValueKind::Text))).with_default(json!([])),
        Row::new("size", ValueKind::Hidden),
    ];
    let terrain = vec![
        Row::new("kind", ValueKind::Choice(["edges", "blob", "corners"].map(str::to_owned).into()))
            .required(),
        Row::new("sprites", ValueKind::List(Box::new(ValueKind::Text))).required(),
    ];
    vec![
        Row::new("grid", ValueKind::Struct(grid).optional()),
        Row::new("anchor", ValueKind::Choice(["center", "bottom"].map(str::to_owned).into()))
            .with_default("center"),
        Row::new("sprites", ValueKind::Map(Box::new(ValueKind::vector(4)))).with_default(json!({})),
        Row::new("terrains", ValueKind::Map(Box::new(ValueKind::Struct(terrain))))
            .with_default(json!({})),
        Row::new("format_version", ValueKind::Hidden),
        Row::new("size", ValueKind::Hidden),
        Row::new("borders", ValueKind::Hidden),
    ]
}

impl SheetEditor {
    pub(crate) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(id) = chosen_image(workspace) else {
            return theme::hint(ui, "Choose an image in the Project panel.");
        };
        let read = || {
            workspace
                .project
                .image(&id)
                .map(|image| (upload(ui.ctx(), &image), image.dimensions().into()))
        };
        let (texture, size) = match self.image.get((workspace.project.revision, id.clone()), read) {
            Ok(image) => image.clone(),
            Err(problem) => return theme::error(ui, problem),
        };
        let path = workspace.project.sheet_path(&id);
        if !path.exists() {
            if ui
                .button("Give it a sheet")
                .on_hover_text("A sheet cuts the image into named sprites, and gives them borders.")
                .clicked()
            {
                workspace.report(write_new(
                    &path,
                    canonical_json(
                        &json!({ "format_version": 1, "grid": { "columns": 1, "rows": 1 } }),
                    )
                    .as_bytes(),
                ));
                workspace.reread_files();
            }
            return self.overview(ui, &texture, None);
        }
        let Some(before) = open_data(ui, workspace, &path) else { return };
        let (mut value, sheet) = (before.clone(), parse(&before));
        if sheet.as_ref().and_then(|sheet| sheet.sprite(&self.sprite)).is_none() {
            self.sprite.clear();
        }
        let side = theme::form_panel("sheet", 280.0, 200.0..=450.0);
        side.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 8.0);
                self.borders(ui, &texture, part_of(sheet.as_ref(), &self.sprite), size, &mut value);
                ui.separator();
                Form::new("Sheet", &workspace.project, None).rows(ui, &rows(), &mut value);
            });
        });
        self.overview(ui, &texture, sheet.as_ref());
        if value != before {
            complete(&mut value, size);
            commit(workspace, &path, "Edit the sheet", value);
        }
    }

    /// The whole image, with each sprite outlined. A click chooses one.
    fn overview(&mut self, ui: &mut Ui, texture: &TextureHandle, sheet: Option<&Sheet>) {
        let rect = fitted(texture.size_vec2(), ui.available_rect_before_wrap().shrink(4.0));
        checkerboard(ui.painter(), rect);
        ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE);
        for name in sheet.into_iter().flat_map(Sheet::names).take(4096) {
            let part = part_of(sheet, name);
            let cell = Rect::from_min_max(
                rect.lerp_inside(part.min.to_vec2()),
                rect.lerp_inside(part.max.to_vec2()),
            );
            let response = ui.interact(cell, ui.scope_id().with(name), Sense::click());
            response.widget_info(|| {
                egui::WidgetInfo::selected(
                    egui::Role::Button,
                    true,
                    self.sprite == name,
                    format!("Sprite {name}"),
                )
            });
            let stroke = if self.sprite == name {
                (2.0, theme::ACCENT)
            } else {
                (1.0, Color32::from_white_alpha(70))
            };
            ui.painter().rect_stroke(cell, 0.0, stroke, StrokeKind::Inside);
            if response.on_hover_text(name).clicked() {
                self.sprite = if self.sprite == name { String::new() } else { name.to_owned() };
            }
        }
    }

    /// The chosen sprite, with four guides that drag by whole pixels and cannot cross.
    fn borders(
        &self,
        ui: &mut Ui,
        texture: &TextureHandle,
        part: Rect,
        [width, height]: [u32; 2],
        sheet: &mut Value,
    ) {
        let before: [f32; 4] =
            serde_json::from_value(sheet["borders"][&self.sprite].clone()).unwrap_or_default();
        let name = if self.sprite.is_empty() { "the whole image" } else { &self.sprite };
        ui.label(format!(
            "Borders of {name}: {}",
            before.map(|pixels| pixels.to_string()).join(", ")
        ));
        let (pixels, mut borders) =
            ((part.size() * vec2(width as f32, height as f32)).round().max(vec2(1.0, 1.0)), before);
        let rect =
            fitted(pixels, ui.allocate_space(vec2(ui.available_width(), 170.0)).1.shrink(8.0));
        checkerboard(ui.painter(), rect);
        ui.painter().image(texture.id(), rect, part, Color32::WHITE);
        let zoom = rect.width() / pixels.x;
        for (side, name) in SIDES.into_iter().enumerate() {
            let (axis, inward) = (side % 2, if side < 2 { 1.0 } else { -1.0 });
            let edge = if side < 2 { rect.min[axis] } else { rect.max[axis] };
            let mut line = rect;
            line.min[axis] = edge + inward * borders[side] * zoom;
            line.max[axis] = line.min[axis];
            let guide = ui.interact(line.expand(4.0), ui.scope_id().with(side), Sense::drag());
            guide.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Splitter, true, format!("{name} border"))
            });
            if let Some(pointer) = guide.interact_pointer_pos().filter(|_| guide.dragged()) {
                borders[side] = ((pointer[axis] - edge) * inward / zoom)
                    .round()
                    .clamp(0.0, (pixels[axis] - borders[(side + 2) % 4]).max(0.0));
            }
            ui.painter().extend(Shape::dashed_line(
                &[line.min, line.max],
                (1.5, if guide.hovered() { Color32::WHITE } else { theme::GREEN }),
                5.0,
                3.0,
            ));
            guide.on_hover_cursor(
                [egui::CursorIcon::ResizeHorizontal, egui::CursorIcon::ResizeVertical][axis],
            );
        }
        if borders != before {
            sheet["borders"][&self.sprite] = json!(borders.map(|pixels| pixels as u32));
        }
    }
}

/// Adds the image's size where the sheet needs it, and drops the borders of sprites that have gone.
fn complete(sheet: &mut Value, size: [u32; 2]) {
    if ["margin", "spacing"].iter().any(|key| sheet["grid"].get(key).is_some())
        && sheet["grid"].get("size").is_none()
    {
        sheet["grid"]["size"] = json!(size);
    }
    let Some(Value::Object(mut borders)) =
        sheet.as_object_mut().and_then(|fields| fields.remove("borders"))
    else {
        return;
    };
    let sprites = parse(sheet);
    borders.retain(|name, _| {
        name.is_empty() || sprites.as_ref().is_none_or(|sprites| sprites.sprite(name).is_some())
    });
    if !borders.is_empty() {
        sheet["borders"] = borders.into();
        if sheet.get("size").is_none() {
            sheet["size"] = json!(size);
        }
    }
}
