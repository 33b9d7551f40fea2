//! Gathering the results of several runs, such as the shards of one in CI.

use std::collections::BTreeMap;
use std::fmt::Display;

use gullin_disk as disk;
use gullin_golden::{Captures, Trial};
use gullin_world::Problem;

use super::{Freshness, Suite};

impl Suite {
    /// One result for each test, failed if it is stale, with the folder that its images are in. Each
    /// is copied among the suite's own captures, so that it can be reviewed, unless a better one is there.
    pub fn merge_results(&self, sources: &[Captures]) -> Result<Vec<(Captures, Trial)>, Problem> {
        let (own, mut freshness) = (self.store().captures(), Freshness::of(self));
        let mut merged = BTreeMap::<(String, String), (Captures, Trial, Trial)>::new();
        for source in sources {
            for (from, stored) in results_in(source)? {
                let mut judged = stored.clone();
                if freshness.fail_if_stale(&mut judged) {
                    // Its counts are of other scripts than those that are here.
                    judged.coverage = None;
                }
                // Where a test ran twice, its worse result stands.
                let key = (stored.name.clone(), stored.owner.clone());
                if merged.get(&key).is_none_or(|(.., other)| judged.status < other.status) {
                    merged.insert(key, (from, stored, judged));
                }
            }
        }
        for (from, stored, _) in merged.values() {
            let _turn = own.lock(&stored.name).map_err(problem)?;
            let is_outdone = own.result(&stored.name, &stored.owner).is_some_and(|local| {
                local.started > stored.started
                    || freshness.is_current(&local) && !freshness.is_current(stored)
            });
            if !is_outdone {
                own.adopt(stored, from).map_err(problem)?;
            }
        }
        Ok(merged.into_values().map(|(from, _, judged)| (from, judged)).collect())
    }
}

/// Each result in or under a folder, with the captures folder that it belongs to. Having none is an
/// error.
pub fn results_in(captures: &Captures) -> Result<Vec<(Captures, Trial)>, Problem> {
    let results = captures.results().map_err(problem)?;
    if results.is_empty() {
        let cause = format!("there are no results in {}", disk::display(captures.folder()));
        return Err(Problem::invalid(cause)
            .help("name the `captures` folder of a run of `gullin test` or `cargo test`"));
    }
    Ok(results)
}

fn problem(error: impl Display) -> Problem {
    Problem::invalid(error.to_string())
}
