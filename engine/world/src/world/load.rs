//! From a document to a world.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Authored, World};
use crate::components::{Components, Loaded, describe_unknown};
use crate::document::parents;
use crate::json::Fault;
use crate::{
    AssetSource, Assets, EntityDocument, EntityId, Problem, ProblemKind, Problems, SceneDocument,
};

impl World {
    /// Creates a scene's entities in list order, and loads the assets that they name.
    ///
    /// A payload of the wrong shape stops the scene from opening. Bad values, missing assets and
    /// unsupported features do not: they are returned beside the world, each said once.
    pub fn load(
        scene: &SceneDocument,
        source: Arc<dyn AssetSource>,
    ) -> Result<(Self, Vec<Problem>), Problems> {
        let parents = parents(&scene.entities, &scene.header.origin)?;
        let mut world = Self {
            slots: Vec::new(),
            children: Vec::new(),
            free: Vec::new(),
            components: Components::default(),
            authored: Arc::default(),
            assets: Arc::new(Assets::new(source)),
            header: scene.header.clone(),
        };
        let entities: Vec<EntityId> = scene.entities.iter().map(|_| world.spawn()).collect();
        let mut authored = Authored::default();
        for ((&entity, document), parent) in entities.iter().zip(&scene.entities).zip(parents) {
            authored.remember(entity, document);
            let slot = &mut world.slots[entity.index()];
            slot.transform = document.transform;
            slot.disabled = document.disabled;
            slot.parent = parent.map(|position| entities[position]);
            if let Some(parent) = parent {
                world.children[parent].push(entity);
            }
        }
        world.authored = Arc::new(authored);

        let mut findings = Findings { problems: scene.unknown_keys(), ..Findings::default() };
        for (&entity, document) in entities.iter().zip(&scene.entities) {
            world.refresh_active(entity);
            world.load_components(entity, document, &mut findings);
        }
        if findings.faults.is_empty() {
            Ok((world, findings.problems))
        } else {
            Err(Problems(findings.faults))
        }
    }

    fn load_components(
        &mut self,
        entity: EntityId,
        document: &EntityDocument,
        findings: &mut Findings,
    ) {
        let mut typed = 0;
        for kind in Components::KINDS {
            let Some(payload) = document.components.get(kind.key) else { continue };
            typed += 1;
            let assets = Arc::make_mut(&mut self.assets);
            let Loaded { fault, problems } =
                (kind.load)(&mut self.components, entity, payload, assets);
            findings.faults.extend(fault.map(|fault| self.wrong_shape(entity, kind.key, &fault)));
            for (field, problem) in problems {
                let path =
                    ["components", kind.key].into_iter().chain(field.iter().map(String::as_str));
                findings.add(problem, |it| self.blame(entity, &path.collect::<Vec<_>>(), it));
            }
        }
        if typed < document.components.len() {
            self.check_untyped(entity, document, findings);
        }
        if document.prefab.is_some() {
            let message = "prefab instances are not supported: this one is kept, but stays empty";
            let problem = Problem::new(ProblemKind::Unsupported("prefab".to_owned()), message);
            findings.add(problem, |it| self.blame(entity, &["prefab"], it));
        }
    }

    fn check_untyped(&self, entity: EntityId, document: &EntityDocument, findings: &mut Findings) {
        let kind_of = |key: &str| Components::KINDS.iter().find(|kind| kind.key == key);
        for (key, payload) in document.components.iter().filter(|(key, _)| kind_of(key).is_none()) {
            if let Some((kind, part)) = key.split_once('#') {
                let is_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
                let fault = if part.is_empty() || !part.chars().all(is_word) {
                    Some(Fault::new(&[], "the name after `#` must be letters, digits, `_` and `-`"))
                } else {
                    kind_of(kind).and_then(|kind| (kind.check_shape)(payload))
                };
                findings.faults.extend(fault.map(|fault| self.wrong_shape(entity, key, &fault)));
            }
            if let Some(problem) = describe_unknown(key) {
                findings.add(problem, |it| self.blame(entity, &["components", key], it));
            }
        }
    }

    fn wrong_shape(&self, entity: EntityId, key: &str, fault: &Fault) -> Problem {
        let path: Vec<_> =
            ["components", key].into_iter().chain(fault.path.iter().map(String::as_str)).collect();
        self.blame(entity, &path, Problem::invalid(fault.message()).about(format!("`{key}`")))
    }
}

#[derive(Default)]
struct Findings {
    faults: Vec<Problem>,
    problems: Vec<Problem>,
    said: BTreeSet<String>,
}

impl Findings {
    /// A mistake that was copied to a thousand entities is reported on the first.
    fn add(&mut self, problem: Problem, blame: impl FnOnce(Problem) -> Problem) {
        if problem.place().is_some() || self.said.insert(problem.message().to_owned()) {
            self.problems.push(blame(problem));
        }
    }
}
