//! Telling whether a stored result is of the files that are here now.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gullin_disk as disk;
use gullin_golden::{Captures, Digest, Proposal, Refusal, Trial, differences};
use gullin_world::Problem;

use super::{Suite, as_failure};
use crate::explain::listed;
use crate::inputs::relative;
use crate::projects::scripts_in;

/// A suite's files as they are now. Each is read once, however many results name it.
pub struct Freshness<'a> {
    suite: &'a Suite,
    digests: BTreeMap<String, Option<Digest>>,
    /// The scripts under each asset root, by their paths from the suite.
    scripts: BTreeMap<PathBuf, Vec<String>>,
}

impl<'a> Freshness<'a> {
    /// Nothing is read until it is needed.
    pub fn of(suite: &'a Suite) -> Self {
        Self { suite, digests: BTreeMap::new(), scripts: BTreeMap::new() }
    }

    /// Fails a result if a file that it read, or one of its goldens, is not the same here. Says whether it did.
    pub fn fail_if_stale(&mut self, trial: &mut Trial) -> bool {
        let changes = self.changes(trial);
        if !changes.is_empty() {
            let changes = listed(&changes.iter().map(String::as_str).collect::<Vec<_>>(), 5);
            let problem = Problem::invalid(format!("this result is stale: here, {changes}"))
                .help("run it again, or check out the files that its run saw");
            trial.fail(as_failure(&problem));
        }
        !changes.is_empty()
    }

    /// Whether a result is of the files and the goldens that are here.
    pub fn is_current(&mut self, trial: &Trial) -> bool {
        self.changes(trial).is_empty()
    }

    /// Makes one of a result's captures the golden, provided that the result is of these files.
    pub fn accept(
        &mut self,
        from: &Captures,
        trial: &Trial,
        proposal: &Proposal,
    ) -> Result<PathBuf, Refusal> {
        let new_scripts = self.new_scripts(trial);
        if !new_scripts.is_empty() {
            return Err(Refusal::Inputs(new_scripts));
        }
        self.suite.store().accept_capture(from, trial, proposal)
    }

    fn changes(&mut self, trial: &Trial) -> Vec<String> {
        let (root, digests) = (self.suite.root(), &mut self.digests);
        let mut digest = |file: &str| {
            *digests.entry(file.to_owned()).or_insert_with(|| Digest::of_file(&root.join(file)))
        };
        let mut changes = differences(&trial.inputs, &mut digest);
        changes.extend(differences(&trial.goldens, &mut digest));
        changes.extend(self.new_scripts(trial));
        changes
    }

    /// Every script of a project is compiled, so even a new one can change a result.
    fn new_scripts(&mut self, trial: &Trial) -> Vec<String> {
        let Some(scene) = trial.scene.as_ref().map(|scene| self.suite.root().join(scene)) else {
            return Vec::new();
        };
        let Ok(root) = disk::asset_root(&scene) else {
            return vec!["its project cannot be opened".to_owned()];
        };
        let scripts = self.scripts.entry(root).or_insert_with_key(|root| {
            let ids =
                disk::assets_for(&scene).map(|assets| scripts_in(&*assets)).unwrap_or_default();
            let paths = ids.iter().map(|id| disk::as_on_disk(root.join(id.as_str())));
            paths.map(|path| relative(&path, self.suite.root())).collect()
        });
        let new = scripts.iter().filter(|script| !trial.inputs.contains_key(*script));
        new.map(|script| format!("{script} is new")).collect()
    }
}
