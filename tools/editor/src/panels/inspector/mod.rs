//! The selected entity's fields. A component's form comes from the engine's field table, so a new
//! component needs no code here.

mod adding;
mod component;
mod expecting;
mod transform;

use std::collections::{BTreeMap, BTreeSet};

use egui::style::ScrollAnimation;
use egui::{Align, ScrollArea, Ui};
use gullin_world::edit::{Edit, Set};
use gullin_world::{AssetId, EntityId, Problem};
use serde_json::Value;

use super::Cached;
use crate::form::{label_cell, widgets};
use crate::theme;
use crate::workspace::Workspace;

#[derive(Default)]
pub(super) struct Inspector {
    subject: Cached<(u64, Vec<EntityId>), Option<Subject>>,
    /// For the selected entity, each component that the engine refused, by its key. It stays on show
    /// with the reason, so that a second change can make it right.
    drafts: Cached<String, BTreeMap<String, Draft>>,
    search: String,
    /// The key of the component that has just been added, to scroll to.
    added: Option<String>,
}

/// The entities that the inspector shows, as they are written.
struct Subject {
    entity: EntityId,
    id: String,
    written: Value,
    /// The entity as its prefab has it, if it is from one.
    original: Option<Value>,
    /// The other selected entities, by id. A change is repeated on each that has the component.
    others: Vec<(String, Value)>,
    /// The declarations of stylesheets that show in place of its own values, by the key of their component.
    styles: BTreeMap<&'static str, BTreeSet<String>>,
}

struct Draft {
    payload: Value,
    refusal: Problem,
}

impl Subject {
    fn of(workspace: &Workspace, selected: &[EntityId]) -> Option<Self> {
        let (world, (&entity, others)) = (workspace.unstyled_world()?, selected.split_last()?);
        let mut styles: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (_, write) in workspace.world()?.style_writes().filter(|(styled, _)| *styled == entity)
        {
            styles
                .entry(write.value.component())
                .or_default()
                .insert(write.declaration.to_string());
        }
        Some(Self {
            entity,
            styles,
            id: world.label(entity),
            written: world.written(entity),
            original: world.written_in_prefab(entity),
            others: others
                .iter()
                .map(|&other| (world.label(other), world.written(other)))
                .collect(),
        })
    }

    /// Says which of a component's values a stylesheet covers, if it covers any.
    fn show_styles(&self, ui: &mut Ui, key: &str) {
        let Some(declarations) = self.styles.get(key) else { return };
        let title = egui::RichText::new("A stylesheet covers some of these").color(theme::ACCENT);
        egui::CollapsingHeader::new(title).id_salt(key).show(ui, |ui| {
            for declaration in declarations {
                ui.add(egui::Label::new(declaration).wrap());
            }
        });
    }
}

impl Inspector {
    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let selected = workspace.selected();
        let Some(subject) = self
            .subject
            .get((workspace.revision, selected.clone()), || Subject::of(workspace, &selected))
        else {
            return theme::hint(
                ui,
                "Select an entity in the Hierarchy or the Scene view to see its fields.",
            );
        };
        let drafts = self.drafts.get(subject.id.clone(), BTreeMap::new);
        ScrollArea::vertical().id_salt(&subject.id).auto_shrink(false).show(ui, |ui| {
            // This leaves room for the scroll bar.
            ui.set_max_width(ui.available_width() - 8.0);
            ui.push_id(&subject.id, |ui| {
                identity(ui, workspace, subject);
                transform::ui(ui, workspace, subject);
                let written = subject.written["components"]
                    .as_object()
                    .into_iter()
                    .flat_map(|all| all.keys());
                let keys: BTreeSet<_> = written.chain(drafts.keys()).cloned().collect();
                for key in keys {
                    let shown =
                        ui.push_id(&key, |ui| component::ui(ui, workspace, subject, &key, drafts));
                    if self.added.as_ref() == Some(&key) {
                        shown
                            .response
                            .scroll_to_me_animation(Some(Align::Min), ScrollAnimation::none());
                    }
                }
                expecting::script_fields(ui, workspace, subject);
                ui.add_space(6.0);
                self.added = adding::ui(ui, workspace, subject, drafts, &mut self.search);
            });
        });
    }
}

/// The entity's name and id, whether it is on, and its prefab.
fn identity(ui: &mut Ui, workspace: &mut Workspace, subject: &Subject) {
    let Subject { id, written, others, .. } = subject;
    if !others.is_empty() {
        ui.colored_label(
            theme::ACCENT,
            format!(
                "{} entities are selected. A change goes to all that have the field.",
                others.len() + 1
            ),
        );
    }
    let text_row = |ui: &mut Ui, label: &str, doc: &str, text: &str| {
        let row = ui.horizontal(|ui| {
            label_cell(ui, label).on_hover_text(doc);
            widgets::text(ui, &format!("Entity {label}"), text)
        });
        row.inner
    };
    if let Some(name) = text_row(
        ui,
        "name",
        "What scripts find it by.",
        written["name"].as_str().unwrap_or_default(),
    ) {
        workspace.set_name(id, name.trim());
    }
    if let Some(new) = text_row(
        ui,
        "id",
        "What other entities and scenarios name it by. Fields that name it follow a change.",
        id,
    ) {
        workspace.set_id(id, new.trim());
    }
    ui.horizontal(|ui| {
        label_cell(ui, "active");
        let mut is_active = written["disabled"] != true;
        if ui.checkbox(&mut is_active, "").accessible_name("Entity active").changed() {
            let all = others.iter().map(|(id, _)| id).chain([id]);
            let edits: Vec<_> =
                all.map(|id| Edit::Set(Set::new(id, "disabled", !is_active))).collect();
            workspace.edit(if is_active { "Switch on" } else { "Switch off" }, &edits);
        }
    });
    if let Some(part) = workspace.world().and_then(|world| world.prefab_part(subject.entity)) {
        ui.horizontal(|ui| {
            label_cell(ui, "prefab")
                .on_hover_text("A field in blue overrides the prefab. Its menu puts it back.");
            let link = ui.add(
                egui::Button::new(egui::RichText::new(&part.source).color(theme::BLUE)).truncate(),
            );
            if let Some(source) = AssetId::new(&part.source)
                .ok()
                .filter(|_| link.accessible_name("Open the prefab").clicked())
            {
                workspace.open_file(&workspace.project.path_of(&source));
                workspace.select([part.id]);
            }
        });
    }
}

/// A band with a title that folds what is under it. `menu` fills a menu at its right end.
fn section(
    ui: &mut Ui,
    title: &str,
    doc: &str,
    menu: Option<&mut dyn FnMut(&mut Ui)>,
    body: impl FnOnce(&mut Ui),
) {
    ui.add_space(3.0);
    let id = egui::Id::unique(("section", title));
    let mut state =
        egui::collapsing_header::CollapsingState::load_with_default_open(ui.ctx(), id, true);
    egui::Frame::new().fill(theme::RAISED).corner_radius(3).inner_margin(1).show(ui, |ui| {
        ui.horizontal(|ui| {
            let text =
                egui::RichText::new(format!("{} {title}", if state.is_open() { "⏷" } else { "⏵" }))
                    .strong();
            let size = egui::vec2(ui.available_width() - 30.0, ui.spacing().interact_size.y);
            let header =
                egui::Button::new(text).right_text("").frame(false).truncate().min_size(size);
            if ui
                .allocate_ui(size, |ui| ui.add(header))
                .inner
                .accessible_name(format!("{title} section"))
                .on_hover_text(doc)
                .clicked()
            {
                state.toggle(ui);
            }
            match menu {
                Some(menu) => drop(
                    ui.menu_button("…", menu).response.accessible_name(format!("{title} menu")),
                ),
                None => drop(ui.allocate_space(egui::vec2(ui.available_width(), 1.0))),
            }
        });
    });
    state.show_body_unindented(ui, body);
}
