//! The tree of a scene's entities. Only the rows that are in sight are made.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Align2, FontId, Key, Rect, Response, ScrollArea, Sense, TextEdit, Ui, vec2};
use gullin_world::edit::{Edit, Set};
use gullin_world::{AssetId, EntityId, World};
use serde_json::json;

use super::{Cached, is_ui};
use crate::app::create_menu;
use crate::theme;
use crate::workspace::{NewFile, Workspace};

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 14.0;

#[derive(Default)]
pub(crate) struct Hierarchy {
    search: String,
    /// The ids of the entities whose children are hidden.
    folded: BTreeSet<String>,
    /// The id of the entity that is being renamed, and the text so far.
    renaming: Option<(String, String)>,
    /// The selected entity that the list last scrolled to.
    revealed: Option<EntityId>,
    lines: Cached<(u64, String, BTreeSet<String>), Vec<Line>>,
}

#[derive(Clone, Copy)]
enum Line {
    Heading(&'static str),
    Entity { entity: EntityId, depth: usize, shares_name: bool },
}

/// The payload of a drag of the selection.
struct DraggedEntities;

/// Where a drop on a row puts things.
#[derive(Clone, Copy, PartialEq)]
enum DropPlace {
    Before,
    Under,
    After,
}

impl Hierarchy {
    pub(crate) fn rename(&mut self, workspace: &Workspace) {
        if let Some((world, entity)) = workspace.world().zip(workspace.primary()) {
            self.renaming =
                Some((world.label(entity), world.name(entity).unwrap_or_default().to_owned()));
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            ui.menu_button("➕", |ui| create_menu(ui, workspace))
                .response
                .accessible_name("Create an entity");
            theme::search_field(ui, &mut self.search, "Find entities");
        });
        let Some(world) = workspace.world() else {
            return theme::hint(ui, "There is no scene to list.");
        };
        let newly_selected =
            workspace.primary().filter(|&entity| self.revealed.replace(entity) != Some(entity));
        for above in
            newly_selected.into_iter().flat_map(|entity| world.with_ancestors(entity).skip(1))
        {
            self.folded.remove(&world.label(above));
        }
        let key = (workspace.revision, self.search.clone(), self.folded.clone());
        let lines =
            std::mem::take(self.lines.get(key.clone(), || list(world, &self.search, &self.folded)));
        let selected: BTreeSet<_> =
            workspace.selected().into_iter().map(EntityId::to_bits).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        let background = ui.interact(
            ui.available_rect_before_wrap(),
            ui.scope_id().with("background"),
            Sense::click(),
        );
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, lines.len(), |ui, visible| {
            let is_new = |line: &Line| matches!(line, Line::Entity { entity, .. } if Some(*entity) == newly_selected);
            if let Some(position) = newly_selected.and_then(|_| lines.iter().position(is_new)) {
                let top = ui.cursor().min + vec2(0.0, (position as f32 - visible.start as f32) * ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
            }
            for position in visible {
                self.row(ui, workspace, &lines, position, &selected);
            }
        });
        *self.lines.get(key, Vec::new) = lines;
        background.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tree, true, "Entities"));
        background.context_menu(|ui| create_menu(ui, workspace));
        if background.clicked() {
            workspace.select([]);
        }
        if background.dnd_release_payload::<DraggedEntities>().is_some() {
            workspace.move_entities(&workspace.selected_roots(), None, None);
        } else if let Some(asset) = background.dnd_release_payload::<AssetId>() {
            workspace.add_asset(&asset, [0.0; 3]);
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        lines: &[Line],
        position: usize,
        selected: &BTreeSet<u64>,
    ) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let (entity, depth, shares_name) = match lines[position] {
            Line::Heading(title) => {
                ui.painter().text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    title,
                    FontId::proportional(11.0),
                    ui.visuals().weak_text_color(),
                );
                return;
            }
            Line::Entity { entity, depth, shares_name } => (entity, depth, shares_name),
        };
        let Some(world) = workspace.world().filter(|world| world.exists(entity)) else { return };
        let (id, is_selected) = (world.label(entity), selected.contains(&entity.to_bits()));
        let title = world.name(entity).unwrap_or(&id).to_owned();
        let response = ui.interact(rect, ui.scope_id().with(&id), Sense::click_and_drag());
        response.widget_info(|| {
            egui::WidgetInfo::selected(egui::Role::TreeItem, true, is_selected, &title)
        });
        if is_selected || response.hovered() {
            ui.painter().rect_filled(
                rect,
                3.0,
                if is_selected { ui.visuals().selection.bg_fill } else { theme::RAISED },
            );
        }
        let left = rect.left() + (depth as f32 * INDENT).min(rect.width() / 2.0);
        let square = |left: f32| Rect::from_x_y_ranges(left..=left + 16.0, rect.y_range());
        let text_rect = Rect::from_x_y_ranges(left + 16.0..=rect.right() - 26.0, rect.y_range());
        if !world.children(entity).is_empty() && self.search.is_empty() {
            let (symbol, verb) =
                if self.folded.contains(&id) { ("⏵", "Unfold") } else { ("⏷", "Fold") };
            if symbol_button(ui, square(left), symbol, &format!("{verb} {title}"), &id).clicked()
                && !self.folded.remove(&id)
            {
                self.folded.insert(id.clone());
            }
        }
        let colour = if world.prefab_part(entity).is_some() {
            theme::BLUE
        } else {
            ui.visuals().text_color()
        };
        let colour = if world.is_active(entity) { colour } else { colour.gamma_multiply(0.45) };
        let is_disabled = world.is_disabled(entity);
        let switch = (is_disabled || is_selected || ui.rect_contains_pointer(rect)).then(|| {
            let (symbol, verb) =
                if is_disabled { ("🚫", "Switch on") } else { ("👁", "Switch off") };
            symbol_button(ui, square(rect.right() - 24.0), symbol, &format!("{verb} {title}"), &id)
        });
        if self.renaming.as_ref().is_some_and(|(renamed, _)| *renamed == id) {
            return self.rename_field(ui, text_rect, workspace);
        }
        let text = if shares_name { format!("{title} ⚠") } else { title };
        ui.painter_at(text_rect).text(
            text_rect.left_center(),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(13.0),
            colour,
        );
        let response = if shares_name {
            response.on_hover_text(format!("Its id is {id}. Another entity has the same name, and World.find gives only the first."))
        } else {
            response
        };
        if switch.is_some_and(|switch| switch.clicked()) {
            workspace.edit(
                if is_disabled { "Switch on" } else { "Switch off" },
                &[Edit::Set(Set::new(&id, "disabled", !is_disabled))],
            );
        }
        if response.clicked() {
            click(ui, workspace, lines, position, &id);
        } else if !is_selected && (response.drag_started() || response.secondary_clicked()) {
            workspace.select([id.clone()]);
        }
        workspace.wants_focus |= response.double_clicked();
        response.dnd_set_drag_payload(DraggedEntities);
        take_drop(ui, &response, workspace, entity);
        response.context_menu(|ui| self.menu(ui, workspace, &id));
    }

    fn rename_field(&mut self, ui: &mut Ui, rect: Rect, workspace: &mut Workspace) {
        let Some((id, text)) = &mut self.renaming else { return };
        let field = ui
            .place(rect, TextEdit::singleline(text).id_salt("new name"))
            .accessible_name("New name");
        if !field.lost_focus() {
            return field.request_focus();
        }
        if !ui.input(|input| input.key_pressed(Key::Escape)) {
            workspace.set_name(id, text.trim());
        }
        self.renaming = None;
    }

    fn menu(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: &str) {
        if ui.button("Rename").clicked() {
            self.rename(workspace);
        }
        if ui.button("Duplicate").clicked() {
            workspace.duplicate_selected();
        }
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(workspace.copied().unwrap_or_default());
        }
        if ui.button("Add an empty child").clicked() {
            workspace.create("Create Empty", "entity", json!({ "parent": id, "transform_3d": {} }));
        }
        if ui.button("Make a prefab…").clicked() {
            workspace.ask_name(NewFile::Prefab);
        }
        ui.separator();
        if ui.button("Delete").clicked() {
            workspace.delete_selected();
        }
    }
}

fn symbol_button(ui: &Ui, rect: Rect, symbol: &str, name: &str, id: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with((id, symbol)), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        symbol,
        FontId::proportional(12.0),
        ui.style().interact(&response).text_color(),
    );
    response.on_hover_text(name)
}

/// Ctrl adds a row to the selection, and Shift selects every row from the last one to it.
fn click(ui: &Ui, workspace: &mut Workspace, lines: &[Line], position: usize, id: &str) {
    let modifiers = ui.input(|input| input.modifiers);
    let entity_of =
        |line: &Line| if let Line::Entity { entity, .. } = line { Some(*entity) } else { None };
    let anchor = workspace
        .primary()
        .and_then(|primary| lines.iter().position(|line| entity_of(line) == Some(primary)));
    match anchor.zip(workspace.world()).filter(|_| modifiers.shift) {
        Some((anchor, world)) => {
            let between =
                lines[anchor.min(position)..=anchor.max(position)].iter().filter_map(entity_of);
            let mut ids: Vec<_> = between.map(|entity| world.label(entity)).collect();
            // The anchor stays last, so that the next Shift-click starts from it too.
            if anchor < position {
                ids.reverse();
            }
            workspace.select(ids);
        }
        None if modifiers.command => workspace.toggle_selected(id.to_owned()),
        None => workspace.select([id.to_owned()]),
    }
}

/// A drop on the middle of a row makes children of it. One on its edge makes its neighbours in the list.
fn take_drop(ui: &Ui, row: &Response, workspace: &mut Workspace, target: EntityId) {
    let Some(pointer) =
        row.dnd_hover_payload::<DraggedEntities>().and_then(|_| ui.ctx().pointer_latest_pos())
    else {
        return;
    };
    let (share, stroke) = ((pointer.y - row.rect.top()) / row.rect.height(), (2.0, theme::ACCENT));
    let drop = if share < 0.25 {
        DropPlace::Before
    } else if share > 0.75 {
        DropPlace::After
    } else {
        DropPlace::Under
    };
    match drop {
        DropPlace::Before => ui.painter().hline(row.rect.x_range(), row.rect.top(), stroke),
        DropPlace::After => ui.painter().hline(row.rect.x_range(), row.rect.bottom(), stroke),
        DropPlace::Under => {
            ui.painter().rect_stroke(row.rect, 3.0, stroke, egui::StrokeKind::Inside)
        }
    };
    let (Some(_), Some(world)) = (row.dnd_release_payload::<DraggedEntities>(), workspace.world())
    else {
        return;
    };
    let (mut moved, parent) = (workspace.selected_roots(), world.parent(target));
    moved.sort_by_key(|&entity| world.rank(entity));
    let next = world
        .in_scene()
        .skip_while(|&entity| entity != target)
        .skip(1)
        .find(|&entity| world.parent(entity) == parent && !moved.contains(&entity));
    match drop {
        _ if moved.contains(&target) => {}
        DropPlace::Under => workspace.move_entities(&moved, Some(target), None),
        DropPlace::Before => workspace.move_entities(&moved, parent, Some(Some(target))),
        DropPlace::After => workspace.move_entities(&moved, parent, Some(next)),
    }
}

/// The rows, with the world's entities apart from the UI's. A search lists only what it finds.
fn list(world: &World, search: &str, folded: &BTreeSet<String>) -> Vec<Line> {
    let mut uses = BTreeMap::<&str, u32>::new();
    // The instances of a prefab share its names as a matter of course.
    let own_name = |entity| {
        world
            .name(entity)
            .filter(|_| world.prefab_part(entity).is_none() && world.scene_id(entity).is_some())
    };
    for name in world.in_scene().filter_map(own_name) {
        *uses.entry(name).or_default() += 1;
    }
    let line = |entity, depth| Line::Entity {
        entity,
        depth,
        shares_name: own_name(entity).is_some_and(|name| uses[name] > 1),
    };
    if !search.trim().is_empty() {
        let words = |entity| {
            [&world.label(entity), world.name(entity).unwrap_or_default()]
                .into_iter()
                .chain(world.component_keys(entity))
                .collect::<Vec<_>>()
                .join(" ")
        };
        return world
            .in_scene()
            .filter(|&entity| theme::matches(&words(entity), search))
            .map(|entity| line(entity, 0))
            .collect();
    }
    // A bare entity that only groups others goes where they do.
    let is_of_ui = |&root: &EntityId| {
        is_ui(world, root) || world.children(root).first().is_some_and(|&child| is_ui(world, child))
    };
    let (of_ui, of_world): (Vec<_>, Vec<_>) =
        world.in_scene().filter(|&entity| world.parent(entity).is_none()).partition(is_of_ui);
    let mut lines = Vec::new();
    for (title, roots) in
        [("WORLD", of_world), ("UI", of_ui)].into_iter().filter(|(_, roots)| !roots.is_empty())
    {
        lines.push(Line::Heading(title));
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, 0)).collect();
        while let Some((entity, depth)) = waiting.pop() {
            lines.push(line(entity, depth));
            if !world.children(entity).is_empty() && !folded.contains(&world.label(entity)) {
                waiting
                    .extend(world.children(entity).iter().rev().map(|&child| (child, depth + 1)));
            }
        }
    }
    lines
}
