//! Changes to the whole of the scene being played, which keep every entity's handle.

use super::World;
use crate::{EntityId, Problem, Problems, SceneDocument, SourceFile};

impl World {
    /// Reverses the scene's list of entities, and with it the order of each entity's children.
    pub fn reverse_scene(&mut self) {
        let mut own: Vec<_> = self.in_scene().collect();
        for entity in &own {
            self.children[entity.index()].reverse();
        }
        own.reverse();
        self.set_scene_order(&own);
    }

    /// Saves the scene as text and loads that in its place. An entity keeps its handle, so whatever
    /// is running can go on, and anything that saving loses or reorders shows.
    pub fn reload_from_saved(&mut self) -> Result<(), Problems> {
        let header = &self.scene().header;
        let name = header.origin.file.name().trim_end_matches(" (saved again)");
        let file =
            SourceFile::new(format!("{name} (saved again)"), self.to_document().to_canonical());
        let scene = if header.is_prefab {
            SceneDocument::parse_prefab(file)?
        } else {
            SceneDocument::parse(file)?
        };
        let handles = self.in_scene().map(|entity| (self.saved_id(entity), entity)).collect();
        let mut reloaded = self.clone();
        let problems = reloaded.populate(&scene, handles)?;
        let is_lost = |entity: &EntityId| {
            self.scene_id(*entity).and(self.flat(*entity)).is_some_and(|flat| flat.member.is_some())
                && reloaded.flat(*entity).is_none_or(|flat| flat.document.prefab.is_some())
        };
        if let Some(lost) = self.in_scene().find(is_lost) {
            let lost = Problem::invalid(format!(
                "entity `{}` is lost when the scene is saved and reopened",
                self.label(lost)
            ));
            return Err(Problems(std::iter::once(lost).chain(problems).collect()));
        }
        *self = reloaded;
        Ok(())
    }
}
