//! A golden as a set of facts, each a value under an owner and a key, so that two can be compared
//! without the runs that made them.

use std::collections::{BTreeMap, BTreeSet};

use gullin_golden::{Explanation, Reason};
use gullin_scenario::snapshot::{AS_DECLARED, comparable_with};
use serde_json::Value;

use super::Explained;
use super::causes::Difference;
use super::shown_field::ShownField;
use crate::golden_record::Record;

const MOST_REASONS: usize = 8;
/// The owner of the facts that are in a snapshot's list of what is drawn.
const DRAW_ORDER: &str = "draw order";
/// The key of a hash of all that an entity draws.
const MARKS: &str = "marks";

#[derive(Default)]
pub(crate) struct Facts(BTreeMap<(String, String), String>);

/// One fact that differs between two goldens. One that is absent has no value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Alteration {
    pub(crate) owner: String,
    key: String,
    before: Option<String>,
    after: Option<String>,
}

impl Facts {
    /// Those of a snapshot, or of a list of costs.
    pub(crate) fn of_text(text: &str) -> Self {
        let (mut facts, mut owner) = (Self::default(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
            if let Some(title) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                owner = match title {
                    "game" | AS_DECLARED => "Game",
                    "save" => "Save",
                    _ => title.strip_prefix("entity ").unwrap_or(title),
                };
                if title.starts_with("entity ") {
                    facts.add(owner, "", String::new());
                }
            } else if owner == DRAW_ORDER {
                let order = facts.0.entry((owner.to_owned(), String::new())).or_default();
                order.extend([line, "\n"]);
            } else {
                let (key, value) = line.split_once(" = ").unwrap_or((line, ""));
                facts.add(owner, key, value.to_owned());
            }
        }
        facts
    }

    /// Those of the record of an image: what was drawn, and from which files.
    pub(crate) fn of_record(record: &Record) -> Self {
        let mut facts = Self::default();
        for (id, digest) in &record.files {
            facts.add(id, "file", digest.to_string());
        }
        let Some(sketch) = &record.sketch else { return facts };
        for (id, entity) in &sketch.entities {
            let Ok(Value::Object(mut parts)) = serde_json::to_value(entity) else { continue };
            parts.retain(|key, _| key != "draws" && key != "fields");
            let fields = entity.fields.iter().map(|(path, value)| (path.clone(), value.clone()));
            for (key, value) in
                parts.into_iter().map(|(key, value)| (key, value.to_string())).chain(fields)
            {
                facts.add(id, &key, value);
            }
            facts.add(id, "draws", format!("{:?}", entity.draws.keys()));
            facts.add(
                id,
                MARKS,
                format!("{:?}", Vec::from_iter(entity.draws.values().map(|draw| draw.mark))),
            );
        }
        facts
    }

    /// How some later facts differ from these.
    pub(crate) fn altered_in(&self, later: &Self) -> Vec<Alteration> {
        let keys: BTreeSet<_> = self.0.keys().chain(later.0.keys()).collect();
        let differing = keys.into_iter().filter(|key| self.0.get(key) != later.0.get(key));
        let alteration = |whole @ (owner, key): &(String, String)| Alteration {
            owner: owner.clone(),
            key: key.clone(),
            // A record keeps the digests of its own day, so only what a file became can be compared.
            before: self.0.get(whole).filter(|_| key != "file").cloned(),
            after: later.0.get(whole).cloned(),
        };
        let mut all: Vec<_> = differing.map(alteration).collect();
        // Marks and the order of drawing follow from the other facts, and count only where none of those differs.
        let owners: BTreeSet<_> =
            all.iter().filter(|one| one.key != MARKS).map(|one| one.owner.clone()).collect();
        let has_others = owners.iter().any(|owner| owner != DRAW_ORDER);
        all.retain(|one| {
            if one.owner == DRAW_ORDER {
                !has_others
            } else {
                one.key != MARKS || !owners.contains(&one.owner)
            }
        });
        all
    }

    fn add(&mut self, owner: &str, key: &str, value: String) {
        self.0.insert((owner.to_owned(), key.to_owned()), value);
    }
}

/// Explains a snapshot, given the accepted text and the new one.
pub(crate) fn explain_snapshot([then, now]: [&str; 2]) -> Explained {
    let [then, now] = [then, &comparable_with(then, now)].map(Facts::of_text);
    let alterations = then.altered_in(&now);
    let came_or_went: BTreeSet<_> =
        alterations.iter().filter(|one| one.key.is_empty()).map(|one| &one.owner).collect();
    let whole =
        alterations.iter().filter(|one| one.key.is_empty() || !came_or_went.contains(&one.owner));
    let mut differences: Vec<_> = whole.map(Alteration::difference).collect();
    if has_reordered(&then, &now)
        && alterations.iter().all(|one| one.owner != DRAW_ORDER && !one.could_reorder())
    {
        differences.push(
            Alteration {
                owner: DRAW_ORDER.to_owned(),
                key: String::new(),
                before: None,
                after: None,
            }
            .difference(),
        );
    }
    let reason = |difference: &Difference| Reason {
        causes: vec![difference.owner.clone()],
        line: difference.line.clone(),
        outlines: Vec::new(),
    };
    let reasons = differences.iter().take(MOST_REASONS).map(reason).collect();
    Explained {
        explanation: Explanation { reasons, is_complete: !differences.is_empty() },
        text: String::new(),
        differences,
    }
}

fn has_reordered(then: &Facts, now: &Facts) -> bool {
    let key = (DRAW_ORDER.to_owned(), String::new());
    then.0.get(&key) != now.0.get(&key)
}

impl Alteration {
    /// Whether it could change what is drawn, or in what order.
    fn could_reorder(&self) -> bool {
        ["", "disabled", "parent", "transform.position"].contains(&&*self.key)
            || self.key.ends_with("layer")
    }

    fn difference(&self) -> Difference {
        let (owner, key) = (self.owner.clone(), &self.key);
        if key.is_empty() {
            let (field, phrase) = match (&self.before, &self.after) {
                _ if owner == DRAW_ORDER => ("order", "changed"),
                (None, _) => ("presence", "appeared"),
                _ => ("presence", "disappeared"),
            };
            return Difference {
                line: format!("{owner} {phrase}"),
                owner,
                field: field.to_owned(),
            };
        }
        let short = key.strip_prefix("transform.").or(key.strip_prefix("fields.")).unwrap_or(key);
        let field = ShownField::at(key).map_or(short.to_owned(), |field| field.label());
        let [before, after] =
            [&self.before, &self.after].map(|value| value.as_deref().unwrap_or("its default"));
        Difference { line: format!("{owner} {field} {before:.200} -> {after:.200}"), owner, field }
    }
}
