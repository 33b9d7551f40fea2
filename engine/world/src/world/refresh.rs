//! Taking in files that have changed, in the middle of a run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Finding, World};
use crate::components::ComponentType;
use crate::prefab::{Expander, Expansion, Flat};
use crate::{AssetId, AssetSource, EntityId, Problem, Problems, SceneDocument};

impl World {
    /// This world with its files read again, and what is wrong with them. `first` is the scene that
    /// it was loaded from. Whatever a file still says as it did stays as play has left it.
    pub fn refreshed(
        &self,
        first: &SceneDocument,
        source: Arc<dyn AssetSource>,
    ) -> Result<(Self, Vec<Problem>), Problems> {
        let (mut world, mut problems) = (self.clone(), Vec::new());
        (world.assets, world.prefabs) =
            (Arc::new(self.assets.for_reload(source.clone())), Arc::default());
        for (position, scene) in self.authored.scenes.iter().enumerate() {
            let document =
                if position == 0 { first.clone() } else { source.scene(scene.original.name())? };
            world.switch_to(position);
            problems.extend(world.merge(document)?);
        }
        world.switch_to(self.current as usize);
        for id in self.prefabs.keys().filter_map(|key| AssetId::new(key).ok()) {
            problems.extend(world.load_prefab(&id).unwrap_or_else(|Problems(all)| all));
        }
        for id in self.assets.profile_ids().filter_map(|key| AssetId::new(key).ok()) {
            problems.extend(world.load_profile(&id).unwrap_or_else(|problem| vec![problem]));
        }
        Ok((world, problems))
    }

    /// Updates the current scene to match its file, which has been read again.
    fn merge(&mut self, scene: SceneDocument) -> Result<Vec<Problem>, Problems> {
        let source = self.assets.source().clone();
        let mut expander = Expander::new(&*source);
        let Expansion { entities: flats, parents, .. } = expander.document(&scene)?;
        let mut problems = [scene.unknown_keys(), expander.problems].concat();
        let (mut gone, mut unlisted) = (self.scene().gone.clone(), self.scene().by_id.clone());
        let listed: BTreeSet<_> = flats.iter().map(|flat| &flat.document.id).collect();
        gone.retain(|id| listed.contains(id));

        let (mut entities, mut moved, mut changed) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (flat, parent) in flats.into_iter().zip(parents) {
            let known = unlisted.swap_remove(&flat.document.id);
            let entity =
                known.or_else(|| (!gone.contains(&flat.document.id)).then(|| self.spawn()));
            entities.push(entity);
            let Some(entity) = entity else { continue };
            let before = self.flat(entity).map(|old| old.document.clone());
            if before.as_ref().is_none_or(|before| before.parent != flat.document.parent) {
                _ = self.set_parent(entity, None);
                moved.push((entity, parent));
            }
            if before.is_none_or(|before| before.components != flat.document.components) {
                changed.insert(entity);
            }
            self.adopt_changes(entity, flat);
        }
        for (entity, parent) in moved {
            let result = self.set_parent(entity, parent.and_then(|position| entities[position]));
            result.map_err(|error| {
                self.blame(entity, &["parent"], Problem::invalid(error.to_string()))
            })?;
        }
        unlisted.sort_unstable_keys();
        for entity in unlisted.into_values() {
            _ = self.despawn(entity);
        }
        let own = &mut Arc::make_mut(&mut self.authored).scenes[self.current as usize];
        (own.header, own.gone) = (scene.header.clone(), gone);
        own.original = Arc::new(scene);

        let spawned = self.in_scene().filter(|&entity| self.scene_id(entity).is_none());
        let order: Vec<_> = entities
            .into_iter()
            .flatten()
            .filter(|&entity| self.exists(entity))
            .chain(spawned)
            .collect();
        self.set_scene_order(&order);
        for entity in order {
            self.sort_children(entity);
            self.refresh_active(entity);
            // A component that was unusable because a file was missing was never stored, so it is
            // loaded afresh.
            let is_afresh = changed.contains(&entity) || self.has_unusable_component(entity);
            let findings = if is_afresh {
                self.load_components(entity)
            } else {
                self.rebind_components(entity)
            };
            for Finding { path, problem, .. } in findings {
                problems.push(self.blame(
                    entity,
                    &path.iter().map(String::as_str).collect::<Vec<_>>(),
                    problem,
                ));
            }
        }
        problems.extend(self.link());
        problems.extend(self.stray_selections());
        Ok(problems)
    }

    /// Sets an entity's fields from a document. Its transform and `disabled` are set only if the
    /// document has changed them.
    pub(crate) fn adopt_changes(&mut self, entity: EntityId, flat: Flat) {
        let (before, live) =
            (self.flat(entity).map(|old| &old.document), self.slots[entity.index()].clone());
        let keeps_transform =
            before.is_some_and(|before| before.transform == flat.document.transform);
        let keeps_switch = before.is_some_and(|before| before.disabled == flat.document.disabled);
        self.adopt(entity, flat);
        let slot = &mut self.slots[entity.index()];
        if keeps_transform {
            slot.transform = live.transform;
        }
        if keeps_switch {
            slot.disabled = live.disabled;
        }
    }

    fn has_unusable_component(&self, entity: EntityId) -> bool {
        let mut kinds = self.component_keys(entity).filter_map(ComponentType::of);
        kinds.any(|(kind, part)| (kind.all_fields)(&self.components, entity, part).is_none())
    }

    fn rebind_components(&mut self, entity: EntityId) -> Vec<Finding> {
        let (keys, mut findings) =
            (Vec::from_iter(self.component_keys(entity).map(str::to_owned)), Vec::new());
        for kind in ComponentType::all() {
            let part_of = |key| ComponentType::of(key).filter(|(own, _)| own.key == kind.key);
            for (key, part) in keys.iter().filter_map(|key| Some((key, part_of(key)?.1))) {
                let problems = (kind.reload)(
                    &mut self.components,
                    entity,
                    part,
                    Arc::make_mut(&mut self.assets),
                );
                findings.extend(problems.into_iter().map(|(field, problem)| Finding {
                    path: [vec!["components".to_owned(), key.clone()], field].concat(),
                    problem,
                    is_fatal: false,
                }));
            }
        }
        findings
    }
}
