//! Catching a check that passes only because it names something which does not exist.
//!
//! `!Test.exists("hreo")` is true of every game. So when a run is over, each name that its expressions
//! and bots asked for and never found must be one that the project, or the scenario itself, gives to something.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_session::{Lookup, NameKind, Vocabulary};
use gullin_sim::SaveKeeper;
use gullin_world::{Place, Problem};

use crate::Scenario;

/// The names that a run has asked for.
#[derive(Clone, Default)]
pub(crate) struct AskedNames {
    found: BTreeSet<(NameKind, Arc<str>)>,
    /// Those that have never been found, each with where it was first asked for.
    missed: BTreeMap<(NameKind, Arc<str>), Place>,
}

impl AskedNames {
    pub(crate) fn note(
        &mut self,
        lookups: impl Iterator<Item = Lookup>,
        place: impl Fn() -> Place,
    ) {
        for Lookup { kind, name, was_found, .. } in lookups {
            let key = (kind, name);
            if was_found {
                self.missed.remove(&key);
                self.found.insert(key);
            } else if !self.found.contains(&key) {
                self.missed.entry(key).or_insert_with(&place);
            }
        }
    }

    /// Whether a name differs only in its number from one that was found, as when a loop tries
    /// `coin-1` to `coin-9`.
    fn is_one_of_a_series(&self, kind: NameKind, name: &str) -> bool {
        let without_digits = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "");
        let pattern = without_digits(name);
        pattern != name
            && self
                .found
                .iter()
                .any(|(own, found)| *own == kind && without_digits(found) == pattern)
    }

    /// A failure for each name that nothing has, or ever had.
    pub(crate) fn unknown(&self, scenario: &Scenario) -> Vec<Problem> {
        if self.missed.is_empty() {
            return Vec::new();
        }
        let mut of_scene = Vocabulary::default();
        of_scene.add_scene(&scenario.scene.document);
        let (edits, save) = (edits_as_text(scenario), SaveKeeper::open(scenario.saves.clone()).1);
        let mut problems = Vec::new();
        for ((kind, name), place) in &self.missed {
            if self.is_one_of_a_series(*kind, name)
                && !scenario.file.text().contains(&format!("\"{name}\""))
            {
                continue;
            }
            let is_of_scenario = |name: &str| {
                of_scene.check(*kind, name, &|_| false).is_ok()
                    || edits.contains(&format!("{name:?}"))
                    || *kind == NameKind::SaveKey && save.values().contains_key(name)
            };
            // The rest of the project is read only if the scenario's own files do not have the name.
            if !is_of_scenario(name)
                && let Err(problem) =
                    scenario.project().vocabulary().check(*kind, name, &is_of_scenario)
            {
                let why = "asking for it gives the same answer whatever the game does";
                problems.push(problem.at(place.clone()).note(why));
            }
        }
        problems
    }
}

/// Every edit that a scenario tries, with each of its texts in quotes. An edit can give any sort of
/// name, and a scenario may also check that one which was refused or undone left nothing behind.
fn edits_as_text(scenario: &Scenario) -> String {
    let mut text = String::new();
    for edit in scenario.actions.iter().flat_map(|placed| placed.action.edits()) {
        text += &format!("{edit:?}");
    }
    text
}
