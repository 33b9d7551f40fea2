use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Flat, Instance, Link, Prefab, patch};
use crate::document::{Header, parents, take, take_object};
use crate::json::{self, Fault, Object};
use crate::limits::{MOST_ENTITIES, MOST_VALUES};
use crate::{AssetId, AssetSource, EntityDocument, Problem, SceneDocument, did_you_mean};

const MOST_LEVELS: usize = 16;

/// Expands instances, reading each prefab once.
pub(crate) struct Expander<'a> {
    source: &'a (dyn AssetSource + 'static),
    prefabs: BTreeMap<String, Result<Arc<Prefab>, Problem>>,
    /// The prefabs being expanded, outermost first.
    open: Vec<String>,
    made: Tally,
    /// What was wrong. An instance that could not be expanded stays as it was written.
    pub(crate) problems: Vec<Problem>,
}

/// How much expanding has made. It is limited, because nesting and padding multiply, and a few
/// small files could fill the memory.
#[derive(Default)]
struct Tally {
    entities: usize,
    values: usize,
}

impl Tally {
    /// Counts more, and returns whether the totals are still within the limits.
    fn add(&mut self, entities: usize, values: usize) -> bool {
        self.entities = self.entities.saturating_add(entities);
        self.values = self.values.saturating_add(values);
        self.entities <= MOST_ENTITIES && self.values <= MOST_VALUES
    }
}

/// A file's entities once expanded.
pub(crate) struct Expansion {
    pub(crate) entities: Vec<Flat>,
    /// The position of each one's parent.
    pub(crate) parents: Vec<Option<usize>>,
    aliases: BTreeMap<String, String>,
}

impl<'a> Expander<'a> {
    pub(crate) fn new(source: &'a (dyn AssetSource + 'static)) -> Self {
        Self {
            source,
            prefabs: BTreeMap::new(),
            open: Vec::new(),
            made: Tally::default(),
            problems: Vec::new(),
        }
    }

    pub(crate) fn document(&mut self, document: &SceneDocument) -> Result<Expansion, Problem> {
        let (header, mut entities, mut aliases) = (&document.header, Vec::new(), BTreeMap::new());
        for written in &document.entities {
            match self.entity(written, Some(header)) {
                Ok(expanded) => entities.extend(expanded),
                Err(problem) if self.open.is_empty() => {
                    if !self.problems.iter().any(|known| known.place() == problem.place()) {
                        self.problems.push(problem);
                    }
                    entities.push(Flat { document: written.clone(), ..Flat::default() });
                }
                Err(problem) => return Err(problem),
            }
        }
        let mut ids = BTreeSet::new();
        let has_instances = entities.iter().any(|flat| flat.member.is_some());
        for (position, flat) in entities.iter().enumerate().take_while(|_| has_instances) {
            let id = flat.document.id.as_str();
            if !ids.insert(id) && entities[..=position].iter().any(|flat| flat.member.is_some()) {
                return Err(Problem::invalid(format!(
                    "two entities have the id `{id}` once prefabs are expanded"
                ))
                .at(header.origin.in_entity(id, &["id"]))
                .help("give each entity its own id"));
            }
            let Some(instance) = flat.instance() else { continue };
            for (inner, &position) in &instance.prefab.positions {
                aliases.insert(format!("{id}/{inner}"), instance.id_of(position));
            }
        }
        aliases.retain(|alias, id| !ids.contains(alias.as_str()) && ids.contains(id.as_str()));
        for flat in &mut entities {
            if let Some(id) = flat.document.parent.as_ref().and_then(|parent| aliases.get(parent)) {
                flat.parent_alias = Arc::make_mut(&mut flat.document).parent.replace(id.clone());
            }
        }
        let parents = parents(
            &entities.iter().map(|flat| &*flat.document).collect::<Vec<_>>(),
            &header.origin,
        )?;
        // An instance that could not be expanded stands in for whatever should be inside it.
        for (position, parent) in parents.iter().enumerate() {
            let id = parent.map(|parent| &entities[parent].document.id);
            if entities[position].document.parent.as_ref() != id {
                let (id, flat) = (id.cloned(), &mut entities[position]);
                flat.parent_alias =
                    std::mem::replace(&mut Arc::make_mut(&mut flat.document).parent, id);
            }
        }
        Ok(Expansion { entities, parents, aliases })
    }

    /// Expands one entity into itself, or into its prefab's entities. `file` is where it was
    /// written.
    pub(crate) fn entity(
        &mut self,
        written: &Arc<EntityDocument>,
        file: Option<&Header>,
    ) -> Result<Vec<Flat>, Problem> {
        let Some(link) = &written.prefab else {
            return Ok(vec![Flat { document: written.clone(), ..Flat::default() }]);
        };
        let blame = |path: &[String], problem: Problem| {
            let path: Vec<_> =
                std::iter::once("prefab").chain(path.iter().map(String::as_str)).collect();
            match (problem.place(), file) {
                (None, Some(file)) => problem
                    .about(format!("entity `{}`", written.id))
                    .at(file.origin.in_entity(&written.id, &path)),
                _ => problem,
            }
        };
        let faulted = |fault: Fault| blame(&fault.path, Problem::invalid(fault.message()));
        let (link, unknown) = json::decode_noting::<Link>(link).map_err(faulted)?;
        let prefab =
            self.prefab(&link.source).map_err(|problem| blame(&["source".to_owned()], problem))?;
        let instance = Arc::new(Instance { written: written.clone(), link, prefab });
        let idle = instance.idle_keys(unknown).into_iter();
        self.problems.extend(idle.map(|(path, problem)| blame(&path, problem)));

        let count = instance.prefab.entities.len();
        let weight = instance.prefab.weight + count * (written.id.len() / 8);
        if self.made.add(count, weight)
            && let Some(members) = members(&instance, &mut self.made).map_err(faulted)?
        {
            return Ok(members);
        }
        let problem = Problem::invalid(format!(
            "prefabs may expand to {MOST_ENTITIES} entities in all, with {MOST_VALUES} values"
        ));
        Err(blame(&[], problem.help("use fewer instances, or split the scene")))
    }

    fn prefab(&mut self, source: &str) -> Result<Arc<Prefab>, Problem> {
        if self.open.iter().any(|open| open == source) {
            return Err(Problem::invalid(format!("prefab `{source}` contains itself"))
                .note(format!("through {} -> {source}", self.open.join(" -> "))));
        }
        let too_deep = || Problem::invalid(format!("prefabs may nest {MOST_LEVELS} deep"));
        let prefab = match self.prefabs.get(source) {
            Some(known) => known.clone()?,
            None if self.open.len() == MOST_LEVELS => return Err(too_deep()),
            None => {
                self.open.push(source.to_owned());
                let read = self.read(source).map(Arc::new);
                self.open.pop();
                // A failure inside another prefab may be the fault of that outer prefab.
                if read.is_ok() || self.open.is_empty() {
                    self.prefabs.insert(source.to_owned(), read.clone());
                }
                read?
            }
        };
        if self.open.len() + prefab.levels > MOST_LEVELS { Err(too_deep()) } else { Ok(prefab) }
    }

    fn read(&mut self, source: &str) -> Result<Prefab, Problem> {
        let id = AssetId::parse(source)?;
        let document = SceneDocument::parse_prefab(self.source.text(&id)?)?;
        self.problems.extend(document.unknown_keys());
        let Expansion { entities, parents, aliases } = self.document(&document)?;
        let ids = entities.iter().map(|flat| flat.document.id.clone());
        let mut positions: BTreeMap<_, _> = ids.zip(0..).collect();
        for (alias, id) in aliases {
            positions.insert(alias, positions[&id]);
        }
        let inner =
            entities.iter().filter_map(Flat::instance).map(|instance| instance.prefab.levels);
        Ok(Prefab {
            header: document.header,
            root: parents.iter().position(Option::is_none).unwrap_or_default(),
            weight: entities.iter().map(|flat| flat.document.weight()).sum(),
            levels: 1 + inner.max().unwrap_or(0),
            entities,
            positions,
        })
    }
}

impl Instance {
    /// A warning for each key that does nothing, with its path from `prefab`.
    fn idle_keys(&self, unknown: Vec<json::Path>) -> Vec<(json::Path, Problem)> {
        let Link { source, overrides, removed } = &self.link;
        let unknown_key = |path: json::Path, known: &[&str]| {
            let key = path.last().cloned().unwrap_or_default();
            let problem =
                Problem::warning(format!("unknown key `{key}` is kept, but does nothing"));
            (path, problem.maybe_help(did_you_mean(&key, known)))
        };
        let mut idle: Vec<_> =
            unknown.into_iter().map(|key| unknown_key(key, &["overrides", "removed"])).collect();
        let named = overrides.keys().map(|id| (id, ["overrides".to_owned(), id.clone()]));
        let named = named.chain(
            removed.iter().zip(0..).map(|(id, at)| (id, ["removed".to_owned(), format!("{at}")])),
        );
        for (id, path) in named.filter(|(id, _)| self.prefab.position_of(id).is_none()) {
            let problem =
                Problem::warning(format!("`{source}` has no entity `{id}`, so this does nothing"));
            let ids = self.prefab.entities.iter().map(|flat| &flat.document.id);
            idle.push((path.into(), problem.maybe_help(did_you_mean(id, ids))));
        }
        let known = ["name", "transform_3d", "disabled", "components", "editor"];
        for (id, change) in overrides {
            let stray = change.keys().filter(|key| !known.contains(&key.as_str()));
            idle.extend(stray.map(|key| {
                unknown_key(vec!["overrides".to_owned(), id.clone(), key.clone()], &known)
            }));
        }
        idle
    }
}

/// An instance's entities, with its overrides applied. It is `None` if the nulls that those pad
/// lists with take `made` past its limit.
fn members(instance: &Arc<Instance>, made: &mut Tally) -> Result<Option<Vec<Flat>>, Fault> {
    let Instance { written, link, prefab } = &**instance;
    let removed: BTreeSet<_> =
        link.removed.iter().filter_map(|id| prefab.position_of(id)).collect();
    if removed.contains(&prefab.root) {
        return Err(Fault::new(&["removed"], "a prefab's root cannot be removed"));
    }
    let mut members = Vec::new();
    for position in 0..prefab.entities.len() {
        if !removed.is_empty()
            && prefab.with_ancestors(position).any(|above| removed.contains(&above))
        {
            continue;
        }
        let mut document = (*prefab.entities[position].document).clone();
        if let Some(change) = link.overrides.get(&document.id) {
            let padding = apply_override(&mut document, change)
                .map_err(|fault| fault.under(&document.id).under("overrides"))?;
            if !made.add(0, padding) {
                return Ok(None);
            }
        }
        document.id = instance.id_of(position);
        document.parent = prefab.parent_of(position).map(|parent| instance.id_of(parent));
        if position == prefab.root {
            document.parent.clone_from(&written.parent);
            document.name = written.name.clone().or(document.name);
            document.transform = written.transform.or(document.transform);
            document.disabled |= written.disabled;
        }
        members.push(Flat {
            document: Arc::new(document),
            parent_alias: None,
            member: Some((instance.clone(), position)),
        });
    }
    Ok(Some(members))
}

/// Returns how many nulls the override padded lists with.
fn apply_override(document: &mut EntityDocument, change: &Object) -> Result<usize, Fault> {
    let fields = &mut change.clone();
    if change.contains_key("name") {
        document.name = take(fields, "name")?;
    }
    if change.contains_key("transform_3d") {
        document.transform = EntityDocument::take_transform(fields)?;
    }
    document.disabled = take(fields, "disabled")?.unwrap_or(document.disabled);
    let components = take_object(fields, "components")?;
    if components.is_empty() {
        return Ok(0);
    }
    patch::merge(Arc::make_mut(&mut document.components), &components)
        .map_err(|fault| fault.under("components"))
}
