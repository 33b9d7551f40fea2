use super::{EntityDocument, Origin};
use crate::lookup::Lookup;
use crate::{Problem, did_you_mean};

/// The most ancestors an entity may have. Hierarchies are walked by recursion.
pub(crate) const MAX_DEPTH: usize = 1000;

/// The list position of each entity's parent, provided that the entities form a forest.
pub(crate) fn parents(
    entities: &[&EntityDocument],
    origin: &Origin,
) -> Result<Vec<Option<usize>>, Problem> {
    let mut positions = Lookup::with_capacity_and_hasher(entities.len(), Default::default());
    for (position, entity) in entities.iter().enumerate() {
        if positions.insert(entity.id.as_str(), position).is_some() {
            return Err(Problem::invalid(format!("two entities have the id `{}`", entity.id))
                .at(origin.place(&["entities", &position.to_string(), "id"]))
                .help("give each entity its own id"));
        }
    }
    let fail = |entity: &EntityDocument, cause: String| {
        let place = origin.in_entity(&entity.id, &["parent"]);
        Problem::invalid(cause).about(format!("entity `{}`", entity.id)).at(place)
    };
    // `lamp/bulb` is an entity inside the prefab instance `lamp`, which stands in for it here.
    let instance_holding = |id: &str| {
        let prefixes = id.rmatch_indices('/').filter_map(|(at, _)| positions.get(&id[..at]));
        prefixes.copied().find(|&position| entities[position].prefab.is_some())
    };
    let parent_of = |entity: &EntityDocument| {
        let Some(parent) = entity.parent.as_deref() else { return Ok(None) };
        let position = positions.get(parent).copied().or_else(|| instance_holding(parent));
        position.map(Some).ok_or_else(|| {
            fail(entity, format!("its parent `{parent}` is not in the scene"))
                .maybe_help(did_you_mean(parent, positions.keys()))
        })
    };
    let parents = entities.iter().copied().map(parent_of).collect::<Result<Vec<_>, _>>()?;

    let ancestors =
        |position: usize| std::iter::successors(parents[position], |&above| parents[above]);
    let Some(deep) = first_too_deep(&parents) else {
        return Ok(parents);
    };
    // Any walk longer than the list has gone round a cycle, and ends inside it.
    Err(match ancestors(deep).nth(entities.len()) {
        Some(looped) => fail(entities[looped], "it is its own ancestor".to_owned())
            .help("remove one `parent` to break the cycle"),
        None => fail(entities[deep], format!("it has more than {MAX_DEPTH} ancestors"))
            .help("flatten the hierarchy"),
    })
}

/// The first position that has too many ancestors, as any does that leads into a cycle.
fn first_too_deep(parents: &[Option<usize>]) -> Option<usize> {
    // Each is the number of its ancestors plus one, or zero until that is known.
    let mut levels = vec![0; parents.len()];
    let mut unknown = Vec::new();
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(position) = next.filter(|&position| levels[position] == 0) {
            if unknown.len() > MAX_DEPTH {
                return Some(start);
            }
            unknown.push(position);
            next = parents[position];
        }
        let mut level = next.map_or(0, |position| levels[position]);
        while let Some(position) = unknown.pop() {
            level += 1;
            levels[position] = level;
        }
        if level > MAX_DEPTH + 1 {
            return Some(start);
        }
    }
    None
}
