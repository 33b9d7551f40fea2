//! The names in a scene or a prefab: of scripts, of their fields, and of the variants that those are given.

use std::cell::OnceCell;

use gullin_decay::ScriptId;
use gullin_world::components::Script;
use gullin_world::{EntityId, SceneDocument, SourceFile, World};

use super::properties::script_part;
use super::{Finder, Spot};
use crate::project::{Node, Project};

/// A scene that is loaded only if it has to be asked which script an entity runs.
pub(super) struct LazyWorld<'a> {
    project: &'a Project,
    document: Box<dyn Fn() -> Option<SceneDocument> + 'a>,
    world: OnceCell<Option<World>>,
}

impl<'a> LazyWorld<'a> {
    pub(super) fn new(
        project: &'a Project,
        document: impl Fn() -> Option<SceneDocument> + 'a,
    ) -> Self {
        Self { project, document: Box::new(document), world: OnceCell::new() }
    }

    fn get(&self) -> Option<&World> {
        let load = || Some(World::load(&(self.document)()?, self.project.assets()).ok()?.0);
        self.world.get_or_init(load).as_ref()
    }

    pub(super) fn entity(&self, id: &str) -> Option<(&World, EntityId)> {
        let world = self.get()?;
        Some((world, world.by_scene_id(id)?))
    }
}

impl Finder<'_> {
    pub(super) fn scene(&mut self, file: &SourceFile) {
        if !file.text().contains("sindri.script") {
            return;
        }
        let Some(top) = Node::from_json(file.text()) else {
            return self
                .names
                .unread
                .push(Spot { file: file.clone(), bytes: 0..file.text().len() });
        };
        let world =
            LazyWorld::new(self.project, || SceneDocument::parse_by_name(file.clone()).ok());
        for entity in top.get("entities").items() {
            self.entity(file, entity, &world);
        }
    }

    pub(super) fn entity(&mut self, file: &SourceFile, entity: &Node, world: &LazyWorld<'_>) {
        let id = entity.get("id").text().unwrap_or_default();
        self.components(file, entity, &|| world.entity(id));
        for (member, patch) in entity.get("prefab").get("overrides").entries() {
            // The root of an instance has the instance's own id.
            let find =
                || world.entity(&format!("{id}/{}", member.text)).or_else(|| world.entity(id));
            self.components(file, patch, &find);
        }
    }

    /// The script that an entity runs under a part's name. It may be any, if the entity is not known.
    pub(super) fn scripts_on(
        &self,
        entity: Option<(&World, EntityId)>,
        part: Option<&str>,
    ) -> Vec<ScriptId> {
        match entity.and_then(|(world, entity)| world.part::<Script>(entity, part)) {
            Some(script) => {
                self.scripts_named(script.name(), script.source().map(|id| id.as_str()))
            }
            None => self.any_script(),
        }
    }

    fn components<'w>(
        &mut self,
        file: &SourceFile,
        entity: &Node,
        find: &dyn Fn() -> Option<(&'w World, EntityId)>,
    ) {
        for (key, component) in entity.get("components").entries() {
            if let Some(part) = script_part(&key.text) {
                self.component(file, component, |finder| finder.scripts_on(find(), part));
            }
            for (_, sequence) in component.get("sequences").entries() {
                let tracks = sequence.get("tracks");
                let patched = tracks.get("$items").entries().iter().map(|(_, track)| track);
                for track in tracks.items().iter().chain(patched) {
                    self.track(file, track, find);
                }
            }
        }
    }

    fn track<'w>(
        &mut self,
        file: &SourceFile,
        track: &Node,
        find_owner: &dyn Fn() -> Option<(&'w World, EntityId)>,
    ) {
        let Some(property) = track.get("property").quoted() else { return };
        let spelling = property.spelling(file.text());
        let spot = |range| Spot { file: file.clone(), bytes: spelling.in_file(range) };
        self.field_path(&property.text, &spot, &Node::Other, |finder, part| {
            let path = track.get("target").text().unwrap_or_default();
            let target = find_owner().and_then(|(world, owner)| {
                Some((world, gullin_sim::track_target(world, owner, path).ok()?))
            });
            finder.scripts_on(target, part)
        });
    }
}
