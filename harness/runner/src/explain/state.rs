//! Where the states of two runs differ.

use std::collections::{BTreeMap, BTreeSet};

use gullin_scenario::snapshot::exact_values;
use gullin_session::Session;
use serde::{Deserialize, Serialize};

const MOST_SHOWN: usize = 4;

/// Every value that can be observed, unrounded, by its owner and then its field.
#[derive(Serialize, Deserialize)]
pub(crate) struct State(pub(crate) BTreeMap<String, BTreeMap<String, String>>);

impl State {
    pub(crate) fn of(session: &Session) -> Self {
        Self(exact_values(session))
    }

    /// A line for each of the first few values that differ. `here` and `there` are the words for
    /// the two runs.
    pub(crate) fn differences(&self, other: &Self, [here, there]: [&str; 2]) -> String {
        let mut lines = Vec::new();
        for owner in self.0.keys().chain(other.0.keys()).collect::<BTreeSet<_>>() {
            match (self.0.get(owner), other.0.get(owner)) {
                (Some(own), Some(others)) => {
                    for path in own.keys().chain(others.keys()).collect::<BTreeSet<_>>() {
                        let [a, b] = [own, others]
                            .map(|side| side.get(path).map_or("its default", String::as_str));
                        if a != b {
                            lines.push({
                                format!("{owner}, {path}: {a:.200} {here}, and {b:.200} {there}")
                            });
                        }
                    }
                }
                (own, _) => lines.push(format!(
                    "{owner} exists only {}",
                    if own.is_some() { here } else { there }
                )),
            }
        }
        if lines.is_empty() {
            return "no field differs yet, but what lies behind them does, such as a random stream, a tween or a fleck".to_owned();
        }
        let more =
            lines.get(MOST_SHOWN).map(|_| format!("... and {} more", lines.len() - MOST_SHOWN));
        lines.into_iter().take(MOST_SHOWN).chain(more).collect::<Vec<_>>().join("\n")
    }
}
