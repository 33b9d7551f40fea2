//! The menu that adds a component.

use std::collections::BTreeMap;

use egui::{Button, Popup, PopupCloseBehavior, ScrollArea, Ui, vec2};
use gullin_world::World;
use gullin_world::components::{Appearance, ComponentType};

use super::{Draft, Subject, component};
use crate::panels::is_ui;
use crate::theme;
use crate::workspace::{Workspace, starter};

/// Returns the key of the component that was added, if one was.
pub(super) fn ui(
    ui: &mut Ui,
    workspace: &mut Workspace,
    subject: &Subject,
    drafts: &mut BTreeMap<String, Draft>,
    search: &mut String,
) -> Option<String> {
    let world = workspace.world()?;
    let button = ui.add_sized(vec2(ui.available_width(), 24.0), Button::new("Add component"));
    if button.clicked() {
        search.clear();
    }
    let mut chosen = None;
    Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .width(button.rect.width())
        .show(|ui| {
            let field = theme::search_field(ui, search, "Find a component");
            let is_entered = theme::was_entered(ui, &field);
            field.request_focus();
            let found = ComponentType::all().iter().filter(|kind| {
                theme::matches(&format!("{} {}", component::title(kind.key), kind.key), search)
            });
            let mut found: Vec<_> = found
                .map(|kind| (obstacle(world, subject, kind), component::title(kind.key), kind))
                .collect();
            found.sort_by_key(|(obstacle, title, _)| {
                (obstacle.is_some(), !title.eq_ignore_ascii_case(search.trim()), title.clone())
            });
            chosen = found
                .first()
                .filter(|(obstacle, ..)| is_entered && obstacle.is_none())
                .map(|(.., kind)| *kind);
            ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).show(ui, |ui| {
                for (obstacle, title, kind) in found {
                    let entry = ui
                        .add_enabled(obstacle.is_none(), Button::new(&title))
                        .accessible_name(format!("Add {title}"));
                    if entry
                        .on_hover_text(kind.doc)
                        .on_disabled_hover_text(obstacle.unwrap_or_default())
                        .clicked()
                    {
                        chosen = Some(kind);
                    }
                }
            });
            if chosen.is_some() {
                ui.close();
            }
        });
    let kind = chosen?;
    // One more of a component that has parts is given a name.
    let parts = (2..u32::MAX).map(|number| format!("{}#{number}", kind.key));
    let is_free = |key: &String| subject.written["components"].get(key).is_none();
    let key = std::iter::once(kind.key.to_owned()).chain(parts).find(is_free).unwrap_or_default();
    component::apply(workspace, subject, &key, starter(kind, workspace), drafts);
    Some(key)
}

/// Why a component is not offered for an entity, if it is not.
fn obstacle(world: &World, subject: &Subject, kind: &ComponentType) -> Option<&'static str> {
    let has = |key: &str| subject.written["components"].get(key).is_some();
    let is_of_world = |kind: &ComponentType| {
        let is_drawn = kind.shows.iter().any(|shown| {
            !matches!(shown, Appearance::UiImage | Appearance::UiShape | Appearance::UiText)
        });
        let is_drawn_in_ui = kind.shows.iter().any(|shown| {
            matches!(shown, Appearance::UiImage | Appearance::UiShape | Appearance::UiText)
        });
        kind.key.starts_with("sindri.physics") || is_drawn && !is_drawn_in_ui
    };
    let is_in_world = || {
        world
            .component_keys(subject.entity)
            .filter_map(ComponentType::of)
            .any(|(kind, _)| is_of_world(kind))
    };
    if has(kind.key) && !kind.has_parts {
        Some("The entity has one already.")
    } else if kind.key.starts_with("sindri.ui.") && is_in_world() {
        Some("This is for the UI, and the entity is in the world.")
    } else if is_of_world(kind) && is_ui(world, subject.entity) {
        Some("This is for the world, and the entity is in the UI.")
    } else if kind.key != "sindri.camera"
        && kind.key.starts_with("sindri.camera")
        && !has("sindri.camera")
    {
        Some("This goes beside a camera.")
    } else {
        None
    }
}
