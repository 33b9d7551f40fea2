//! The project's files, by folder.

use std::collections::BTreeSet;

use egui::{Button, ScrollArea, Sense, Ui};
use gullin_world::{AssetId, FileKind};

use super::{Cached, Panel};
use crate::theme;
use crate::workspace::{NewFile, Tool, Workspace};

#[derive(Default)]
pub(super) struct Browser {
    search: String,
    /// The folders that show their files. Each ends with `/`.
    unfolded: BTreeSet<String>,
    lines: Cached<(u64, String, BTreeSet<String>), Vec<Line>>,
}

#[derive(Clone)]
enum Line {
    Folder(String),
    File(AssetId),
}

impl Browser {
    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            let menu = ui.menu_button("➕", |ui| {
                for file in [NewFile::Scene, NewFile::Script, NewFile::Profile, NewFile::TileSet] {
                    if ui.button(format!("{}…", file.title())).clicked() {
                        workspace.ask_name(file);
                    }
                }
            });
            menu.response.accessible_name("Create a file");
            theme::search_field(ui, &mut self.search, "Find files");
        });
        let key = (workspace.project.revision, self.search.clone(), self.unfolded.clone());
        let lines =
            self.lines.get(key, || list(&workspace.project.files, &self.search, &self.unfolded));
        let (is_flat, mut toggled) = (!self.search.trim().is_empty(), None);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            lines.len(),
            |ui, visible| {
                for line in &lines[visible] {
                    let path = match line {
                        Line::Folder(folder) => folder.trim_end_matches('/'),
                        Line::File(id) => id.as_str(),
                    };
                    let (depth, name) = if is_flat {
                        (0, path)
                    } else {
                        (path.matches('/').count(), path.rsplit('/').next().unwrap_or(path))
                    };
                    ui.horizontal(|ui| {
                        ui.add_space(depth as f32 * 14.0);
                        match line {
                            Line::Folder(folder) => {
                                let symbol =
                                    if self.unfolded.contains(folder) { "⏷" } else { "⏵" };
                                if ui
                                    .add(
                                        Button::selectable(false, format!("{symbol} {name}"))
                                            .truncate(),
                                    )
                                    .accessible_name(folder)
                                    .clicked()
                                {
                                    toggled = Some(folder.clone());
                                }
                            }
                            Line::File(id) => file_row(ui, workspace, id, name),
                        }
                    });
                }
            },
        );
        if let Some(folder) = toggled.filter(|folder| !self.unfolded.remove(folder)) {
            self.unfolded.insert(folder);
        }
    }
}

fn file_row(ui: &mut Ui, workspace: &mut Workspace, id: &AssetId, name: &str) {
    let symbol = match id.kind() {
        Some(FileKind::Scene) => "🎬",
        Some(FileKind::Prefab) => "📦",
        Some(FileKind::Image | FileKind::Aseprite) => "🖼",
        Some(FileKind::Sound) => "🔊",
        Some(FileKind::Script | FileKind::Shader | FileKind::Stylesheet) => "📜",
        _ => "📄",
    };
    let is_chosen = workspace.chosen.as_ref().is_some_and(|(chosen, _)| chosen == id);
    let button = Button::selectable(is_chosen, format!("{symbol} {name}"))
        .truncate()
        .sense(Sense::click_and_drag());
    let (row, path) = (ui.add(button).accessible_name(id.as_str()), workspace.project.path_of(id));
    row.dnd_set_drag_payload(id.clone());
    if row.double_clicked() {
        workspace.open_file(&path);
    } else if row.clicked() || row.secondary_clicked() {
        workspace.chosen = Some((id.clone(), None));
    }
    row.context_menu(|ui| {
        let (is_prefab, is_image) =
            (id.kind() == Some(FileKind::Prefab), id.kind().is_some_and(FileKind::is_texture));
        if ui.button("Open").clicked() {
            workspace.open_file(&path);
        }
        if ui.button("Show its preview").clicked() {
            workspace.show_panel(Panel::Preview);
        }
        if (is_prefab || is_image || id.kind() == Some(FileKind::Model))
            && ui.button("Add to the scene").clicked()
        {
            workspace.add_asset(id, [0.0; 3]);
        }
        if is_prefab && ui.button("Place on a grid").clicked() {
            (workspace.tool, workspace.brush.prefab) = (Tool::Place, id.to_string());
            workspace.show_panel(Panel::Build);
        }
        if is_image && ui.button("Make a normal map").clicked() {
            workspace.show_panel(Panel::NormalMap);
        }
        ui.separator();
        if ui.button("Open in another program").clicked() {
            workspace.open_elsewhere(&path);
        }
        if ui.button("Copy its id").clicked() {
            ui.ctx().copy_text(id.to_string());
        }
    });
}

/// The rows, with each folder's folders before its files. A search lists only the files that it finds.
fn list(files: &[AssetId], search: &str, unfolded: &BTreeSet<String>) -> Vec<Line> {
    if !search.trim().is_empty() {
        return files
            .iter()
            .filter(|id| theme::matches(id.as_str(), search))
            .cloned()
            .map(Line::File)
            .collect();
    }
    let mut sorted: Vec<_> = files.iter().collect();
    sorted.sort_by_cached_key(|id| {
        id.as_str()
            .split_inclusive('/')
            .map(|part| (!part.ends_with('/'), part))
            .collect::<Vec<_>>()
    });
    let (mut lines, mut listed) = (Vec::new(), BTreeSet::new());
    for id in sorted {
        let mut folders = id.as_str().match_indices('/').map(|(end, _)| &id.as_str()[..=end]);
        let is_shown = folders.all(|folder| {
            if listed.insert(folder) {
                lines.push(Line::Folder(folder.to_owned()));
            }
            unfolded.contains(folder)
        });
        if is_shown {
            lines.push(Line::File(id.clone()));
        }
    }
    lines
}
