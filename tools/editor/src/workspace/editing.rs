//! Selecting, editing and undoing, in a scene or in the game that is being played.

use std::path::Path;

use gullin_session::Session;
use gullin_world::edit::Edit;
use gullin_world::{EntityId, Problem, World};
use serde_json::Value;

use super::Workspace;
use crate::documents::Document;
use crate::panels::Panel;

impl Workspace {
    /// What the panels show: the game while it is played, and otherwise the current scene.
    pub(crate) fn session(&self) -> Option<&Session> {
        match &self.play {
            Some(play) => Some(play.shown()),
            None => self.scene()?.session().ok(),
        }
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.session().map(Session::world)
    }

    /// The entity with an id or, if it was spawned in play, with a label.
    pub(crate) fn find(&self, id: &str) -> Option<EntityId> {
        let world = self.world()?;
        let spawned = || world.in_scene().find(|&entity| world.label(entity) == id);
        world.by_scene_id(id).or_else(|| id.contains('#').then(spawned)?)
    }

    /// The selected entities that exist, with the one that the inspector shows last.
    pub(crate) fn selected(&self) -> Vec<EntityId> {
        self.selection().iter().filter_map(|id| self.find(id)).collect()
    }

    /// The selected entities that are under no other selected one.
    pub(crate) fn selected_roots(&self) -> Vec<EntityId> {
        let (Some(world), selected) = (self.world(), self.selected()) else { return Vec::new() };
        let all: std::collections::BTreeSet<_> =
            selected.iter().map(|entity| entity.to_bits()).collect();
        let is_root = |&entity: &EntityId| {
            !world.with_ancestors(entity).skip(1).any(|above| all.contains(&above.to_bits()))
        };
        selected.into_iter().filter(is_root).collect()
    }

    pub(crate) fn primary(&self) -> Option<EntityId> {
        self.selection().iter().rev().find_map(|id| self.find(id))
    }

    pub(crate) fn selection(&self) -> &[String] {
        self.scene().map_or(&[], |scene| &scene.selection)
    }

    pub(crate) fn select(&mut self, ids: impl IntoIterator<Item = String>) {
        if let Some(scene) = self.scene_mut() {
            scene.selection = ids.into_iter().collect();
        }
        (self.focused_data, self.sequence_preview) = (None, None);
        self.active_panel = Panel::Hierarchy;
        self.context.request_repaint();
    }

    /// Adds an entity to the selection, or takes it out if it is there.
    pub(crate) fn toggle_selected(&mut self, id: String) {
        let mut ids = self.selection().to_vec();
        if ids.extract_if(.., |known| *known == id).count() == 0 {
            ids.push(id);
        }
        self.select(ids);
    }

    /// Applies edits as one step, and says whether it could. A refusal is shown.
    pub(crate) fn edit(&mut self, label: &str, edits: &[Edit]) -> bool {
        let result = self.try_edit(label, edits);
        self.report(result)
    }

    pub(crate) fn try_edit(&mut self, label: &str, edits: &[Edit]) -> Result<(), Problem> {
        let gesture = self.gesture;
        match (&mut self.play, self.scenes.get_mut(self.current)) {
            (Some(play), _) => play.edit(label, edits, gesture)?,
            (None, Some(scene)) => scene.edit(label, edits, gesture)?,
            (None, None) => {
                return Err(
                    Problem::invalid("no scene is open").help("open one from the Project panel")
                );
            }
        }
        self.focused_data = None;
        self.note_edit();
        Ok(())
    }

    /// Replaces the content of an open sheet, tile set or profile as one step.
    pub(crate) fn edit_data(
        &mut self,
        path: &Path,
        label: &str,
        value: Value,
    ) -> Result<(), Problem> {
        if let Some(data) = self.data.iter_mut().find(|data| data.file().path == path) {
            data.edit(label, value, self.gesture, &self.project)?;
            self.focused_data = Some(path.to_owned());
            self.note_edit();
        }
        Ok(())
    }

    /// Undoes or redoes until so many steps are done.
    pub(crate) fn go_to_step(&mut self, wanted: usize) {
        let Some(position) = self.focused_position().filter(|_| self.play.is_none()) else {
            return;
        };
        let (mut documents, _, console) = self.documents_mut();
        let document = &mut *documents[position];
        let wanted = wanted.min(document.steps().labels().count());
        let mut result = Ok(());
        while result.is_ok() && document.steps().done() != wanted {
            result =
                if document.steps().done() > wanted { document.undo() } else { document.redo() };
        }
        console.status = None;
        self.note_edit();
        self.report(result);
    }
}
