//! Finding the goldens that no scenario names.

use std::collections::BTreeSet;
use std::path::Path;

use gullin_golden::{Orphan, folded};
use gullin_scenario::goldens_named_in;
use gullin_world::Problem;

use super::{Listing, ScenarioFile, Suite, golden_path};
use crate::projects::DiskFiles;

/// The goldens that no scenario names.
#[derive(Debug)]
#[non_exhaustive]
pub struct Orphans {
    /// The files.
    pub files: Vec<Orphan>,
    /// The scenarios that could not be read. Whatever is in their folders counts as named.
    pub unreadable: Vec<ScenarioFile>,
}

impl Suite {
    /// Every orphan in the suite.
    pub fn orphans(&self) -> Result<Orphans, Problem> {
        let listing = self.listing()?;
        Ok(self.orphans_of(&listing, &listing.scenarios))
    }

    /// The orphans of some of its scenarios, and those whose scenario has gone. The folders of the
    /// others are not looked into, so a filter or a shard can never make a golden look unwanted.
    pub fn orphans_of(&self, listing: &Listing, chosen: &[ScenarioFile]) -> Orphans {
        // Without case, because on some file systems a renamed golden is still the same file.
        let top = self.root().join("goldens");
        let key = |path: &Path| {
            folded(&path.strip_prefix(&top).unwrap_or(path).to_string_lossy().replace('\\', "/"))
        };
        let (mut named, mut unreadable) = (BTreeSet::new(), Vec::new());
        let mut spared: BTreeSet<_> =
            listing.scenarios.iter().map(|file| folded(&file.name)).collect();
        let mut on_the_way = BTreeSet::new();
        let files = DiskFiles::default();
        for file in chosen {
            let name = folded(&file.name);
            on_the_way.extend(name.match_indices('/').map(|(at, _)| name[..at].to_owned()));
            match goldens_named_in(&files, &file.path, &file.name) {
                Some(goldens) => {
                    named.extend(
                        goldens.iter().map(|golden| key(&golden_path(self.store(), golden))),
                    );
                    spared.remove(&name);
                }
                None => unreadable.push(file.clone()),
            }
        }
        let is_running = |name: &str| {
            listing.scenarios.binary_search_by(|file| file.name.as_str().cmp(name)).is_ok()
        };
        let set_aside = listing.set_aside.iter().filter(|aside| !is_running(&aside.name));
        // One may have been moved, or given a mark such as `_`, since its goldens were written. So
        // every folder of goldens that has its file's name is kept.
        let bare = |name: &str| {
            let last = name.rsplit('/').next().unwrap_or_default();
            folded(last.trim_matches(|letter: char| !letter.is_alphanumeric()))
        };
        let aside_names: BTreeSet<_> = set_aside.map(|aside| bare(&aside.name)).collect();
        let running: BTreeSet<_> =
            listing.scenarios.iter().map(|file| folded(&file.name)).collect();
        let is_spared = |name: &String| {
            spared.contains(name) || !running.contains(name) && aside_names.contains(&bare(name))
        };
        let is_searched = |folder: &Path| {
            let name = key(folder);
            !spared.contains(&name) || on_the_way.contains(&name)
        };
        let is_named = |path: &Path| {
            named.contains(&key(path))
                || path.parent().is_some_and(|folder| is_spared(&key(folder)))
        };
        Orphans { files: self.store().orphans(is_searched, is_named), unreadable }
    }
}
