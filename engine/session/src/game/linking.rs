//! Joining each entity to the scripts that it names, and loading what their properties name.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_decay::{Census, Fault, Value};
use gullin_world::components::{Scatter, Script};
use gullin_world::fields::looks_like_bytes;
use gullin_world::{AssetId, EntityId, Problem, Problems, World};

use super::Game;
use crate::state::scripts::properties::{self, Asset, Authored, Named, NamedEntity, PREFAB};
use crate::state::scripts::{EntityScripts, Link, Running};

/// The most entities that may be spawned in one step.
pub(super) const MOST_SPAWNED: usize = 4096;

/// A problem with a component, and the path of the field that it is about.
type Finding = (Vec<String>, Problem);

/// Prefabs that have just been loaded, and whose own scripts are still to be checked.
type Unchecked = Vec<Arc<World>>;

impl Game {
    /// Makes the running scripts those that the world names. One whose component is as it was keeps
    /// its fields, and any other starts again. One that cannot run is left out, and is reported.
    pub(crate) fn link_scripts(&mut self) {
        self.drop_scripts_of_the_gone();
        let (mut unchecked, unnamed) = (Vec::new(), Arc::default());
        for entity in self.world.entities().collect::<Vec<_>>() {
            let running = self
                .scripts
                .on(entity)
                .map(|(_, running)| (&running.link.part, &running.link.component));
            if !running.eq(components(&self.world, entity, &unnamed)) {
                self.link_entity(entity, &mut unchecked);
            }
        }
        self.load_scattered_prefabs(None, &mut unchecked);
        while let Some(prefab) = unchecked.pop() {
            self.load_scattered_prefabs(Some(&prefab), &mut unchecked);
            for entity in prefab.entities() {
                _ = self.link_all(Some(&prefab), entity, &mut unchecked);
            }
        }
    }

    /// Copies a prefab, and returns its root. Its scripts start before the step ends.
    pub(crate) fn spawn(
        &mut self,
        prefab: &str,
        parent: Option<EntityId>,
    ) -> Result<EntityId, Fault> {
        let prefab = self
            .world
            .prefab(prefab)
            .cloned()
            .ok_or_else(|| Fault::host(format!("`{prefab}` did not load")))?;
        let made = self.spawned + prefab.entities().count();
        if made > MOST_SPAWNED {
            return Err(Fault::host(format!(
                "one step may spawn {MOST_SPAWNED} entities, and this is past that; a loop may be running away"
            )));
        }
        let mut problems = Vec::new();
        let copies =
            self.world.spawn_prefab(&prefab, parent, &mut problems).map_err(Fault::host)?;
        self.spawned = made;
        self.note_spawned(&copies);
        for problem in problems {
            self.report_once(problem.summary(), problem);
        }
        // The assets that their properties name were loaded with the prefab.
        for &entity in &copies {
            self.link_entity(entity, &mut Vec::new());
        }
        self.scripts.fresh.extend(&copies);
        Ok(copies[0])
    }

    /// Removes an entity and everything under it, with their scripts. If that includes the calling
    /// script, its current call still finishes.
    pub(crate) fn despawn(&mut self, root: EntityId) -> Result<(), Fault> {
        let mut doomed = vec![root];
        while let Some(entity) = doomed.pop() {
            doomed.extend(self.world.children(entity));
            if self.caller.slot.is_some_and(|slot| slot.entity == entity) {
                self.caller.former_label = Some(self.world.label(entity));
            }
            self.drop_scripts(entity);
        }
        self.world.despawn(root).map_err(Fault::host)
    }

    fn drop_scripts_of_the_gone(&mut self) {
        let owners = self.scripts.running.owners().chain(self.scripts.signals.owners());
        let gone: Vec<_> = owners.filter(|&owner| !self.world.exists(owner)).collect();
        for entity in gone {
            self.drop_scripts(entity);
        }
    }

    fn drop_scripts(&mut self, entity: EntityId) {
        self.scripts.signals.remove(entity);
        let running = self.scripts.running.remove(entity).unwrap_or_default();
        self.drop_tweens(running);
    }

    fn drop_tweens(&mut self, of: EntityScripts) {
        for &tween in of.iter().flat_map(|running| &running.tweens) {
            self.sim.tweens.remove(tween);
        }
    }

    fn link_entity(&mut self, entity: EntityId, unchecked: &mut Unchecked) {
        let mut old = self.scripts.running.remove(entity).unwrap_or_default();
        let mut running = self.link_all(None, entity, unchecked);
        for new in &mut running {
            let is_same = |old: &Running| {
                old.link.part == new.link.part && old.link.component == new.link.component
            };
            if let Some(position) = old.iter().position(is_same) {
                *new = old.remove(position);
            }
        }
        self.drop_tweens(old);
        if !running.is_empty() {
            self.scripts.running.insert(entity, running);
        }
    }

    /// Resolves each of an entity's scripts that is enabled and can run. The entity may be in the
    /// world or in a prefab.
    fn link_all(
        &mut self,
        prefab: Option<&World>,
        entity: EntityId,
        unchecked: &mut Unchecked,
    ) -> EntityScripts {
        let (mut running, unnamed) = (EntityScripts::new(), Arc::default());
        let all: Vec<_> = components(prefab.unwrap_or(&self.world), entity, &unnamed)
            .map(|(part, script)| (part.clone(), script.clone()))
            .collect();
        for (part, component) in all {
            let mut findings = Vec::new();
            running.extend(
                self.link(
                    prefab.is_none().then_some(entity),
                    &part,
                    &component,
                    &mut findings,
                    unchecked,
                )
                .filter(|_| component.enabled),
            );
            for (path, problem) in findings {
                // A mistake that was copied to a thousand entities is reported on the first.
                let (said, key) = (problem.to_string(), Link::key(&part));
                let path: Vec<_> = ["components", &key]
                    .into_iter()
                    .chain(path.iter().map(String::as_str))
                    .collect();
                self.report_once(said, prefab.unwrap_or(&self.world).blame(entity, &path, problem));
            }
        }
        running
    }

    /// `owner` is the script's entity, unless that is in a prefab.
    fn link(
        &mut self,
        owner: Option<EntityId>,
        part: &Arc<str>,
        component: &Script,
        findings: &mut Vec<Finding>,
        unchecked: &mut Unchecked,
    ) -> Option<Running> {
        let code = self.code.clone();
        let file = code.file_named(component.source()?, self.world.assets().source());
        let file =
            file.map_err(|problem| findings.push((vec!["source".to_owned()], problem))).ok()?;
        self.report_file_problems(file);
        let is_sound = code.problems_in(file).iter().all(Problem::is_warning);
        let id = code.script_in(file, component.name());
        let id = id
            .map_err(|problem| {
                findings.extend(is_sound.then_some((vec!["script".to_owned()], problem)))
            })
            .ok()?;
        let script = code.program.script(id);
        for &file in script.blocked_by() {
            self.report_file_problems(file);
        }
        let mut properties = Vec::new();
        for (name, json) in component.properties() {
            let (mut named, path) = (Named::default(), |inside| {
                [vec!["properties".to_owned(), name.clone()], inside].concat()
            });
            match properties::resolve(&code.program, script, name, json, &mut named) {
                Ok(property) => {
                    if let (_, Authored::Whole(Value::Color(channels))) = &property {
                        findings.extend(
                            looks_like_bytes(channels).map(|warning| (path(Vec::new()), warning)),
                        );
                    }
                    properties.push(property);
                }
                // A file with errors may have left the field without a type.
                Err(_) if !script.blocked_by().is_empty() => {}
                Err((inside, problem)) => findings.push((path(inside), problem)),
            }
            for entity in named.entities {
                if let Some(Err(problem)) = owner.map(|owner| self.check_named(owner, &entity)) {
                    let subject = format!("field `{name}` of script `{}`", script.name());
                    findings.push((path(entity.path), problem.about(subject)));
                }
            }
            for Problems(problems) in
                named.assets.iter().filter_map(|asset| self.load(asset, unchecked).err())
            {
                findings.extend(problems.into_iter().map(|problem| (path(Vec::new()), problem)));
            }
        }
        if findings.iter().any(|(_, problem)| !problem.is_warning())
            || !script.blocked_by().is_empty()
        {
            return None;
        }
        let link = Link { part: part.clone(), component: component.clone(), properties };
        let mut census = Census::default();
        link.count_memory(script.fields().len(), &mut census);
        self.linked_bytes += census.bytes();
        Some(Running {
            script: id,
            update: script.function("update"),
            link: Arc::new(link),
            has_started: false,
            fields: Vec::new(),
            presets: BTreeMap::new(),
            elapsed: 0.0,
            tweens: Vec::new(),
        })
    }

    /// Checks that an entity which a property names is there, and runs the script that it should.
    fn check_named(&self, owner: EntityId, named: &NamedEntity) -> Result<(), Problem> {
        let (world, NamedEntity { id, script, .. }) = (&self.world, named);
        if world.lacks_id(owner, id) {
            let problem = Problem::invalid(format!("the scene has no entity `{id}`"));
            return Err(problem.maybe_help(world.similar_id(id)));
        }
        let entity = world.resolve(owner, id).filter(|_| world.is_in_scene(owner));
        let (Some(entity), Some(script)) = (entity, script) else { return Ok(()) };
        if components(world, entity, &Arc::default()).any(|(_, own)| own.name() == script) {
            return Ok(());
        }
        Err(Problem::invalid(format!("entity `{id}` does not run `{script}`"))
            .help("name another entity, or give the field the type `Entity`"))
    }

    /// Loads the prefabs of every scatter in the world, or in a prefab.
    fn load_scattered_prefabs(&mut self, prefab: Option<&World>, unchecked: &mut Unchecked) {
        let scatters = prefab.unwrap_or(&self.world).all::<Scatter>();
        let scatters: Vec<_> = scatters.map(|(land, scatter)| (land, scatter.clone())).collect();
        for (land, scatter) in scatters {
            for (field, id) in scatter.prefabs() {
                let loaded = match AssetId::new(id.trim()) {
                    Ok(id) => self.load(&(PREFAB, id), unchecked),
                    Err(error) => Err(Problem::invalid(error.to_string()).into()),
                };
                let Err(Problems(problems)) = loaded else { continue };
                let path: Vec<_> =
                    ["components", "sindri.scatter"].into_iter().chain(field.split('.')).collect();
                for problem in problems {
                    let said = problem.to_string();
                    let problem = prefab.unwrap_or(&self.world).blame(land, &path, problem);
                    self.report_once(said, problem);
                }
            }
        }
    }

    fn load(&mut self, (kind, id): &Asset, unchecked: &mut Unchecked) -> Result<(), Problems> {
        let was_loaded = self.world.prefab(id.as_str()).is_some();
        let problems = if *kind == PREFAB {
            self.world.load_prefab(id)?
        } else {
            self.world.load_profile(id)?
        };
        unchecked.extend(self.world.prefab(id.as_str()).filter(|_| !was_loaded).cloned());
        self.report_new(problems);
        Ok(())
    }

    /// Reports the compiler's problems with a file, unless that has been done already.
    fn report_file_problems(&mut self, file: usize) {
        if self.scripts.reported_files.insert(file) {
            for problem in self.code.clone().problems_in(file) {
                self.report(problem.clone());
            }
        }
    }
}

fn components<'w>(
    world: &'w World,
    entity: EntityId,
    unnamed: &'w Arc<str>,
) -> impl Iterator<Item = (&'w Arc<str>, &'w Script)> {
    world.get(entity).map(|own| (unnamed, own)).into_iter().chain(world.parts(entity))
}
