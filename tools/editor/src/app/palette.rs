//! The command palette, which finds any command, file or entity by a few of its words.

use egui::{Align2, Button, Context, Id, Key, Modal, Modifiers, vec2};
use gullin_world::AssetId;

use super::Opened;
use super::commands::Command;
use crate::theme;

const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub(super) struct Palette {
    search: String,
    /// The position of the entry that Enter chooses.
    position: usize,
}

enum Entry {
    Command(Command),
    File(AssetId),
    Entity(String),
}

impl Opened {
    pub(super) fn palette(&mut self, context: &Context) {
        let Some(mut palette) = self.palette.take() else { return };
        let id = Id::unique("palette");
        let modal = Modal::new(id)
            .area(Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0)))
            .show(context, |ui| {
                ui.set_width(460.0);
                let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
                    .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
                let field = theme::search_field(
                    ui,
                    &mut palette.search,
                    "Find a command, a file or an entity",
                );
                field.request_focus();
                let mut entries = self.entries(&palette.search);
                let moved = (palette.position + usize::from(down)).saturating_sub(usize::from(up));
                palette.position =
                    if field.changed() { 0 } else { moved.min(entries.len().saturating_sub(1)) };
                let mut chosen = (enter && !entries.is_empty()).then_some(palette.position);
                for (position, (name, entry)) in entries.iter().enumerate() {
                    let shortcut =
                        if let Entry::Command(command) = entry { command.shortcut() } else { None };
                    let hint = shortcut
                        .map(|shortcut| context.format_shortcut(&shortcut))
                        .unwrap_or_default();
                    let button = Button::selectable(position == palette.position, name)
                        .shortcut_text(hint)
                        .truncate()
                        .min_size(vec2(ui.available_width(), 22.0));
                    if ui.add(button).clicked() {
                        chosen = Some(position);
                    }
                }
                if entries.is_empty() {
                    ui.weak("Nothing has those words.");
                }
                chosen.map(|position| entries.swap_remove(position).1)
            });
        let should_close = modal.should_close();
        match modal.inner {
            Some(Entry::Command(command)) => self.run(command),
            Some(Entry::File(id)) => self.workspace.open_file(&self.workspace.project.path_of(&id)),
            Some(Entry::Entity(id)) => self.workspace.select([id]),
            None if should_close => context.request_repaint(),
            None => self.palette = Some(palette),
        }
    }

    /// The first few entries that have every word of a search, with any that is exactly it first.
    fn entries(&self, search: &str) -> Vec<(String, Entry)> {
        let commands = Command::all()
            .into_iter()
            .filter(|&command| self.can_run(command) && command != Command::Palette);
        let commands = commands.map(|command| (command.name(), Entry::Command(command)));
        let files = self
            .workspace
            .project
            .files
            .iter()
            .map(|id| (format!("Open {id}"), Entry::File(id.clone())));
        let entities = self.workspace.world().into_iter().flat_map(|world| {
            world.in_scene().map(|entity| {
                let (id, name) = (world.label(entity), world.name(entity));
                let name = name.filter(|name| !name.eq_ignore_ascii_case(&id));
                let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
                (format!("Select {id}{name}"), Entry::Entity(id))
            })
        });
        let mut found: Vec<_> = commands
            .chain(files)
            .chain(entities)
            .filter(|(name, _)| theme::matches(name, search))
            .collect();
        found.sort_by_key(|(name, _)| {
            !name.trim_end_matches('…').eq_ignore_ascii_case(search.trim())
        });
        found.truncate(MOST_SHOWN);
        found
    }
}
