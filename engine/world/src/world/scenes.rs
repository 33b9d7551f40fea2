//! Several scenes in one world. One is being played, and any other is switched off as it was left.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::World;
use super::authored::Scene;
use crate::{EntityId, Problem, Problems, SceneDocument};

impl World {
    /// The file name of the scene being played.
    pub fn scene_name(&self) -> &str {
        self.scene().original.name()
    }

    /// The scene with this file name: one that has been entered, or else one of the project's.
    pub fn find_scene(&self, name: &str) -> Result<Arc<SceneDocument>, Problem> {
        match self
            .authored
            .scenes
            .iter()
            .find(|scene| SceneDocument::names_agree(scene.original.name(), name))
        {
            Some(scene) => Ok(scene.original.clone()),
            None => self.assets.source().scene(name).map(Arc::new),
        }
    }

    /// Plays another scene. One that was left is found as it was, unless it is to be `restarted`.
    ///
    /// It returns what loading found wrong. If the scene does not open, the world is as it was.
    pub fn enter(
        &mut self,
        scene: &Arc<SceneDocument>,
        restarted: bool,
    ) -> Result<Vec<Problem>, Problems> {
        let known =
            self.authored.scenes.iter().position(|known| known.original.name() == scene.name());
        if let Some(position) = known.filter(|_| !restarted) {
            self.switch_to(position);
            return Ok(Vec::new());
        }
        let mut world = self.clone();
        let position = known.unwrap_or_else(|| world.add_scene(scene.clone()));
        world.switch_to(position);
        for entity in world.in_scene().collect::<Vec<_>>() {
            _ = world.despawn(entity);
        }
        let problems = world.populate(scene, BTreeMap::new())?;
        world.inherit_hooks(&self.hooks)?;
        *self = world;
        Ok(problems)
    }

    /// Whether an entity belongs to the scene being played.
    pub fn is_in_scene(&self, entity: EntityId) -> bool {
        self.slot(entity).is_some_and(|slot| slot.scene == self.current)
    }

    /// The entities of the scene being played, in list order.
    pub fn in_scene(&self) -> impl Iterator<Item = EntityId> {
        self.entities().filter(|&entity| self.is_in_scene(entity))
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.authored.scenes[self.current as usize]
    }

    pub(super) fn scene_of(&self, entity: EntityId) -> &Scene {
        &self.authored.scenes[self.slot(entity).map_or(self.current, |slot| slot.scene) as usize]
    }

    pub(super) fn add_scene(&mut self, original: Arc<SceneDocument>) -> usize {
        let scenes = &mut Arc::make_mut(&mut self.authored).scenes;
        scenes.push(Scene {
            header: original.header.clone(),
            original,
            by_id: Default::default(),
            gone: Default::default(),
        });
        scenes.len() - 1
    }

    pub(super) fn switch_to(&mut self, position: usize) {
        self.current = position as u32;
        let roots: Vec<_> =
            self.entities().filter(|&entity| self.parent(entity).is_none()).collect();
        for root in roots {
            self.refresh_active(root);
        }
    }
}
