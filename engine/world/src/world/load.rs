//! From a document to a world.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Spaces, World};
use crate::components::{ComponentType, Components, Loaded, describe_unknown, is_part_name};
use crate::json::{Fault, Path};
use crate::lookup::Lookup;
use crate::prefab::{Expander, Expansion, Flat};
use crate::{AssetSource, Assets, EntityId, Limits, Problem, Problems, SceneDocument, Store};

/// The most wrongly shaped payloads that are reported. Prefabs can copy one to a great many
/// entities.
const MOST_FAULTS: usize = 100;

/// Something wrong with one of an entity's components. It has no place yet, unless in another file.
pub(crate) struct Finding {
    /// The path of the field, starting from the entity.
    pub(super) path: Path,
    pub(crate) problem: Problem,
    /// The payload has the wrong shape, so the scene does not open.
    pub(super) is_fatal: bool,
}

impl World {
    /// Creates a scene's entities in list order, and loads the assets and prefabs that they name.
    ///
    /// A payload of the wrong shape stops the scene from opening. Bad values, missing assets and
    /// unsupported features do not: they are returned beside the world, each said once.
    pub fn load(
        scene: &SceneDocument,
        source: Arc<dyn AssetSource>,
    ) -> Result<(Self, Vec<Problem>), Problems> {
        Self::load_within(scene, source, Limits::default())
    }

    /// Loads a scene as [`load`](Self::load) does, with a budget for its textures. Those of its
    /// prefabs and later scenes count too.
    pub fn load_within(
        scene: &SceneDocument,
        source: Arc<dyn AssetSource>,
        limits: Limits,
    ) -> Result<(Self, Vec<Problem>), Problems> {
        let mut world = Self::empty(scene, Arc::new(Assets::new(source, limits)));
        let problems = world.populate(scene, BTreeMap::new())?;
        Ok((world, problems))
    }

    /// A world that is ready to be [populated](Self::populate) from a scene.
    pub(super) fn empty(scene: &SceneDocument, assets: Arc<Assets>) -> Self {
        let mut world = Self {
            slots: Default::default(),
            order: Vec::new(),
            children: Vec::new(),
            free: Vec::new(),
            components: Components::default(),
            current: 0,
            spawned: Store::default(),
            spawns: 0,
            arrivals: 0,
            altered: Store::default(),
            styling: super::Styling::default(),
            hooks: Vec::new(),
            authored: Arc::default(),
            assets,
            prefabs: Arc::default(),
            index: Arc::default(),
            spaces: Spaces::default(),
        };
        world.add_scene(Arc::new(scene.clone()));
        world
    }

    /// Fills the current scene from a document. An entity whose id is in `handles` keeps that
    /// handle.
    pub(super) fn populate(
        &mut self,
        scene: &SceneDocument,
        mut handles: BTreeMap<String, EntityId>,
    ) -> Result<Vec<Problem>, Problems> {
        let source = self.assets.source().clone();
        let mut expander = Expander::new(&*source);
        let Expansion { entities: flats, parents, .. } = expander.document(scene)?;
        let reused: Vec<_> = flats.iter().map(|flat| handles.remove(&flat.document.id)).collect();
        // Going backwards removes each entity from the end of its parent's children, which is
        // cheap.
        for entity in self.in_scene().collect::<Vec<_>>().into_iter().rev() {
            _ = self.set_parent(entity, None);
        }
        for lost in handles.into_values() {
            drop(self.despawn(lost));
        }
        let entities: Vec<_> =
            reused.iter().map(|entity| entity.unwrap_or_else(|| self.spawn())).collect();

        Arc::make_mut(&mut self.authored).scenes[self.current as usize].header =
            scene.header.clone();
        for ((&entity, flat), parent) in entities.iter().zip(flats).zip(parents) {
            self.slots[entity.index()].parent = parent.map(|position| entities[position]);
            if let Some(position) = parent {
                self.children[entities[position].index()].push(entity);
            }
            self.adopt(entity, flat);
        }
        self.set_scene_order(&entities);

        let mut problems = [scene.unknown_keys(), expander.problems].concat();
        let (mut faults, mut said) = (Vec::new(), BTreeSet::new());
        // Components with the same text load the same way. This maps each such text to the first
        // entity that loaded it without a problem.
        let mut sound = Lookup::default();
        for (&entity, is_new) in entities.iter().zip(reused.iter().map(Option::is_none)) {
            self.refresh_active(entity);
            let written = self.document(entity).map(|document| Arc::as_ptr(&document.components));
            if let Some(&original) = sound.get(&written).filter(|_| is_new) {
                self.components.duplicate(entity, original);
                self.reindex(entity);
                continue;
            }
            let findings = self.load_components(entity);
            if findings.iter().all(|finding| !finding.is_fatal) {
                sound.insert(written, entity);
            }
            for Finding { path, problem, is_fatal } in findings {
                // A mistake that was copied to a thousand entities is reported on the first.
                if is_fatal
                    || problem.place().is_some()
                    || said.insert(problem.message().to_owned())
                {
                    let path: Vec<_> = path.iter().map(String::as_str).collect();
                    let list = if is_fatal { &mut faults } else { &mut problems };
                    list.push(self.blame(entity, &path, problem));
                }
                if faults.len() == MOST_FAULTS {
                    return Err(Problems(faults));
                }
            }
        }
        problems.extend(self.link());
        problems.extend(self.stray_selections());
        if faults.is_empty() { Ok(problems) } else { Err(Problems(faults)) }
    }

    /// Sets an entity's fields from a document, except for its parent and its components.
    pub(crate) fn adopt(&mut self, entity: EntityId, flat: Flat) {
        let slot = &mut self.slots[entity.index()];
        (slot.transform, slot.disabled) = (flat.document.transform, flat.document.disabled);
        Arc::make_mut(&mut self.authored).remember(entity, slot.scene as usize, flat);
        self.spawned.remove(entity);
        self.forget_space(entity);
        self.reindex(entity);
    }

    /// Replaces an entity's components with those of its document.
    pub(crate) fn load_components(&mut self, entity: EntityId) -> Vec<Finding> {
        self.components.remove_all(entity);
        self.altered.remove(entity);
        let payloads =
            self.document(entity).map(|document| document.components.clone()).unwrap_or_default();
        let mut findings = Vec::new();
        let mut note = |key: &str, field: Path, problem, is_fatal| {
            let path = [vec!["components".to_owned(), key.to_owned()], field].concat();
            findings.push(Finding { path, problem, is_fatal });
        };
        let wrong_shape =
            |key, fault: &Fault| Problem::invalid(fault.message()).about(format!("`{key}`"));
        let mut typed: Vec<_> = payloads
            .iter()
            .filter_map(|(key, payload)| Some((ComponentType::of(key)?, key, payload)))
            .collect();
        let has_untyped = typed.len() < payloads.len();
        typed.sort_by_key(|((kind, _), ..)| kind.position);
        for ((kind, part), key, payload) in typed {
            let payload = self.without_pinned_fields(key, payload);
            let assets = Arc::make_mut(&mut self.assets);
            let Loaded { fault, problems } =
                (kind.load)(&mut self.components, entity, part, &payload, assets);
            if let Some(fault) = &fault {
                note(key, fault.path.clone(), wrong_shape(key, fault), true);
            }
            for (field, problem) in problems {
                note(key, field, problem, false);
            }
        }
        for (key, payload) in
            payloads.iter().filter(|(key, _)| has_untyped && ComponentType::of(key).is_none())
        {
            let fault = key.split_once('#').and_then(|(kind, part)| {
                if !is_part_name(part) {
                    return Some(Fault::new(
                        &[],
                        "the name after `#` must be letters, digits, `_` and `-`",
                    ));
                }
                (ComponentType::of(kind)?.0.check_shape)(payload)
            });
            if let Some(fault) = &fault {
                note(key, fault.path.clone(), wrong_shape(key, fault), true);
            }
            if let Some(problem) = describe_unknown(key) {
                note(key, Path::new(), problem, false);
            }
        }
        self.reindex(entity);
        findings
    }
}
