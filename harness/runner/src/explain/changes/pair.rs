//! Comparing one component's draw, and its fields, between two frames.

use std::collections::BTreeSet;

use gullin_scenario::snapshot::spell;
use gullin_session::Observed;
use gullin_world::components::Appearance;

use crate::explain::Change;
use crate::explain::area::Area;
use crate::explain::shown_field::ShownField;
use crate::explain::sketch::{Draw, Entity};

/// One component's draw, in at least one of the two frames.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) id: &'a str,
    pub(super) kind: Appearance,
    pub(super) entities: [Option<&'a Entity>; 2],
    pub(super) draws: [Option<&'a Draw>; 2],
}

impl Pair<'_> {
    pub(super) fn has_changed(&self) -> bool {
        let [then, now] = self.draws.map(|draw| draw.map(|draw| draw.mark));
        then != now
    }

    pub(super) fn areas(&self) -> Vec<Area> {
        let mut areas = Vec::new();
        for area_of in [|draw: &Draw| draw.area, |draw: &Draw| draw.shadow] {
            match self.draws.map(|draw| draw.map(area_of).filter(|area| area.size() > 0)) {
                [Some(a), Some(b)] if a.intersection(b).is_some() => areas.push(a.union(b)),
                either => areas.extend(either.into_iter().flatten()),
            }
        }
        areas
    }

    pub(super) fn is_decided_by(&self, path: &str) -> bool {
        ShownField::at(path).is_some_and(|field| field.appearances.contains(&self.kind))
    }

    /// One change for all the fields that differ, unless the whole component came or went.
    pub(super) fn field_change(&self) -> Option<Change> {
        let [old, new] = [self.entities[0]?, self.entities[1]?];
        let has_it = |at: usize, entity: &Entity| {
            self.draws[at].is_some() || entity.fields.keys().any(|path| self.is_decided_by(path))
        };
        if matches!(self.kind, Appearance::Mesh | Appearance::Volume)
            && self.draws.iter().all(Option::is_some)
            && old.has_material != new.has_material
        {
            let phrase = if new.has_material { "gained a material" } else { "lost its material" };
            return Some(Change::new(self.id, phrase, phrase));
        }
        let paths: BTreeSet<_> = old
            .fields
            .keys()
            .chain(new.fields.keys())
            .filter(|path| self.is_decided_by(path))
            .collect();
        let differences =
            paths.into_iter().filter(|_| has_it(0, old) && has_it(1, new)).filter_map(|path| {
                let field @ ShownField { component, name, .. } = ShownField::at(path)?;
                let default = || match (component, name) {
                    ("animation", "frame") => "0".to_owned(),
                    ("animation", _) => "false".to_owned(),
                    _ => Observed::default_of(component, name)
                        .map_or("none".to_owned(), |value| spell(&value)),
                };
                let [then, now] = [old, new]
                    .map(|entity| entity.fields.get(path).cloned().unwrap_or_else(default));
                let name = field.label();
                let phrase = if then.starts_with('#') || now.starts_with('#') {
                    "changed".to_owned()
                } else {
                    format!("{then:.200} -> {now:.200}")
                };
                (then != now).then(|| (format!("{name} {phrase}"), name))
            });
        let (phrases, names): (Vec<_>, Vec<_>) = differences.unzip();
        let mut components = new
            .fields
            .keys()
            .filter_map(|path| ShownField::at(path))
            .filter(|field| !field.appearances.contains(&self.kind))
            .map(|field| field.appearances[0])
            .chain(new.draws.keys().copied());
        let is_ambiguous = components.any(|other| other != self.kind);
        let which =
            if is_ambiguous { format!(", in its {}", self.kind.name()) } else { String::new() };
        let change = Change::new(
            self.id,
            format!("changed {}", names.first()?),
            phrases.join(", ") + &which,
        );
        Some(Change { fields: names.into_iter().zip(phrases).collect(), ..change })
    }
}
