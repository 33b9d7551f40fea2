//! Blaming a stylesheet's rules for what they changed.

use std::collections::{BTreeMap, BTreeSet};

use gullin_world::World;

use super::Change;
use super::sketch::{Entity, Sketch};

/// The properties that cannot move or resize anything.
const PAINT: [&str; 7] =
    ["background", "border-color", "border-radius", "border-width", "box-shadow", "color", "tint"];

/// How many changes elsewhere in a layout are offered as the reason why something moved.
const MOST_NEIGHBOURS: usize = 3;

/// What is known of an entity's styles only while its game is at hand.
#[derive(Default)]
pub(super) struct Rules {
    /// For each property, its rule's selector and place.
    places: BTreeMap<String, String>,
    /// The names of the fields that rules have written.
    fields: BTreeSet<&'static str>,
}

/// The properties that differ between two sketches.
pub(super) struct Restyled<'a> {
    now: &'a Sketch,
    /// Each entity's changes, with whether each can affect a layout.
    by_entity: BTreeMap<&'a str, Vec<(Change, bool)>>,
    /// The first few changes that can affect a layout, by the outermost ancestor of their entity.
    by_root: BTreeMap<&'a str, Vec<Change>>,
}

/// Adds to each entity of a sketch the values that stylesheets give it.
pub(super) fn add_to(sketch: &mut Sketch, world: &World) {
    for (entity, write) in world.style_writes() {
        let Some(sketched) = sketch.entities.get_mut(&world.label(entity)) else { continue };
        let (property, origin) = (write.declaration.property.name(), &write.declaration.origin);
        let place =
            format!("`{}` at {}:{}", origin.selector, origin.location.file, origin.location.line);
        sketched.styles.insert(property.to_owned(), write.declaration.text.to_string());
        sketched.rules.places.insert(property.to_owned(), place);
        sketched.rules.fields.insert(write.value.field());
    }
}

impl<'a> Restyled<'a> {
    pub(super) fn between(then: &Sketch, now: &'a Sketch) -> Self {
        let mut restyled = Self { now, by_entity: BTreeMap::new(), by_root: BTreeMap::new() };
        for (id, new) in &now.entities {
            let Some(old) = then.entities.get(id).filter(|old| old.styles != new.styles) else {
                continue;
            };
            let changes = changes_of(id, old, new);
            let in_root = restyled.by_root.entry(now.lineage(id).last().unwrap_or(id)).or_default();
            in_root.extend(of_layout(&changes).take(MOST_NEIGHBOURS - in_root.len()));
            restyled.by_entity.insert(id, changes);
        }
        restyled
    }

    /// Replaces the changes to styled fields, among the causes of an entity's changed draw, with the
    /// rules that made them. `has_moved` says whether the draw is somewhere else, or of another size.
    pub(super) fn blame(&self, id: &str, has_moved: bool, causes: &mut Vec<Change>) {
        causes.retain(|cause| !self.is_styled(cause));
        causes
            .extend(self.by_entity.get(id).into_iter().flatten().map(|(change, _)| change.clone()));
        if has_moved {
            let above = self.now.lineage(id).skip(1).filter_map(|above| self.by_entity.get(above));
            causes.extend(above.flat_map(|changes| of_layout(changes)));
        }
        if causes.is_empty() {
            let root = self.now.lineage(id).last().unwrap_or(id);
            causes.extend(self.by_root.get(root).into_iter().flatten().cloned());
        }
    }

    /// Whether a change is only of fields that rules write, on an entity whose rules have changed.
    fn is_styled(&self, change: &Change) -> bool {
        let restyled = self
            .now
            .entities
            .get(&change.cause)
            .filter(|_| self.by_entity.contains_key(&*change.cause));
        let mut names = change.fields.iter().filter_map(|(name, _)| name.split('.').next());
        restyled.is_some_and(|entity| {
            !change.fields.is_empty() && names.all(|name| entity.rules.fields.contains(name))
        })
    }
}

fn changes_of(id: &str, old: &Entity, new: &Entity) -> Vec<(Change, bool)> {
    let properties: BTreeSet<_> = old.styles.keys().chain(new.styles.keys()).collect();
    let change = |property: &String| {
        let [then, now] =
            [old, new].map(|entity| entity.styles.get(property).map_or("unset", |text| text));
        let rule =
            new.rules.places.get(property).map(|place| format!(", by {place}")).unwrap_or_default();
        let phrase = format!("{property} {then:.200} -> {now:.200}{rule}");
        let change = Change {
            fields: vec![(property.clone(), phrase.clone())],
            ..Change::new(id, format!("changed {property}"), phrase)
        };
        (then != now).then_some((change, !PAINT.contains(&property.as_str())))
    };
    properties.into_iter().filter_map(change).collect()
}

fn of_layout(changes: &[(Change, bool)]) -> impl Iterator<Item = Change> {
    changes.iter().filter(|(_, affects_layout)| *affects_layout).map(|(change, _)| change.clone())
}
