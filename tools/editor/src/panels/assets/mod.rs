//! The tabs for the file that is chosen in the Project panel.

mod normal_map;
mod preview;
mod sheet;
mod tile_set;

use std::path::Path;

use egui::{Color32, Painter, Rect, ScrollArea, Ui};
use gullin_world::{AssetId, FileKind};
use serde_json::Value;

pub(super) use normal_map::NormalMapper;
pub(super) use preview::Preview;
pub(super) use sheet::SheetEditor;
pub(super) use tile_set::TileSetEditor;

use crate::documents::Document;
use crate::form::{Form, Row, ValueKind};
use crate::theme;
use crate::workspace::Workspace;

fn chosen(workspace: &Workspace, is_wanted: impl Fn(FileKind) -> bool) -> Option<AssetId> {
    workspace
        .chosen
        .as_ref()
        .map(|(id, _)| id.clone())
        .filter(|id| id.kind().is_some_and(is_wanted))
}

/// The chosen image, or the image that the chosen sheet is for.
fn chosen_image(workspace: &Workspace) -> Option<AssetId> {
    let (project, sheet) = (&workspace.project, chosen(workspace, |kind| kind == FileKind::Sheet));
    let is_beside = |id: &&AssetId| {
        id.kind().is_some_and(FileKind::is_texture)
            && Some(project.sheet_path(id)) == sheet.as_ref().map(|sheet| project.path_of(sheet))
    };
    chosen(workspace, FileKind::is_texture)
        .or_else(|| project.files.iter().find(is_beside).cloned())
}

/// Opens a data file, shows its name, and returns a copy of its content. If it does not open, shows why.
fn open_data(ui: &mut Ui, workspace: &mut Workspace, path: &Path) -> Option<Value> {
    workspace.open_document(path);
    let data = workspace.data.iter().find(|data| data.file().path == path)?;
    let (name, is_dirty) = (data.file().short_name(), data.is_dirty());
    let value = data.value().map_err(|problem| theme::error(ui, problem)).ok().cloned();
    ui.horizontal(|ui| {
        ui.strong(name);
        if is_dirty
            && ui.button("Save").on_hover_text("Scenes show a change once it is saved.").clicked()
        {
            workspace.save_all();
        }
    });
    value
}

fn commit(workspace: &mut Workspace, path: &Path, label: &str, value: Value) {
    let result = workspace.edit_data(path, label, value);
    workspace.report(result);
}

/// Grey squares, which show through wherever an image is clear.
fn checkerboard(painter: &Painter, rect: Rect) {
    const SIDE: f32 = 12.0;
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0.0, Color32::from_gray(44));
    for row in 0..(rect.height() / SIDE).ceil() as u32 {
        for column in (row % 2..(rect.width() / SIDE).ceil() as u32).step_by(2) {
            let corner = rect.min + egui::vec2(column as f32, row as f32) * SIDE;
            painter.rect_filled(
                Rect::from_min_size(corner, egui::Vec2::splat(SIDE)),
                0.0,
                Color32::from_gray(56),
            );
        }
    }
}

/// A form for the chosen profile.
pub(super) fn profile(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(id) = chosen(workspace, |kind| kind == FileKind::Profile) else {
        return theme::hint(ui, "Choose a profile in the Project panel.");
    };
    let path = workspace.project.path_of(&id);
    let Some(mut value) = open_data(ui, workspace, &path) else { return };
    let rows = [
        Row::new("format_version", ValueKind::Hidden),
        Row::new("name", ValueKind::Text).with_default(""),
        Row::new("type", ValueKind::Text).with_default(""),
        Row::new("values", ValueKind::Map(Box::new(ValueKind::Json)))
            .with_default(serde_json::json!({})),
    ];
    let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width().min(520.0));
        Form::new("Profile", &workspace.project, None).rows(ui, &rows, &mut value)
    });
    if shown.inner {
        commit(workspace, &path, "Edit the profile", value);
    }
}
