//! Listing the goldens that a scenario names, from its text alone.

use std::collections::BTreeSet;
use std::path::Path;

use super::file::{ScenarioFile, StepsFile};
use super::{Spanned, Variant};
use crate::steps::descriptors;
use crate::{Files, Golden};

/// The goldens of every run of a scenario, or None if it cannot be read. Its scene is not opened and
/// nothing is compiled, so this works on a scenario whose game is broken.
pub fn goldens_named_in(files: &dyn Files, path: &Path, name: &str) -> Option<Vec<Golden>> {
    let file = files.read_text(path).ok()?;
    let written: ScenarioFile = file.parse_toml().ok()?;
    let variants = Variant::all(&file, &written, name).ok()?;

    let mut goldens = Vec::new();
    let mut included = BTreeSet::new();
    let mut unread = vec![(path.to_owned(), written.step)];
    while let Some((path, tables)) = unread.pop() {
        for table in tables.into_iter().map(Spanned::into_inner) {
            for (kind, label) in descriptors().flat_map(|step| (step.goldens)(&table)) {
                for variant in &variants {
                    goldens.push(Golden::new(kind, label, variant).ok()?);
                }
            }
            if let Some(written_path) = table.include.include {
                let other = files.resolve(&path, written_path.get_ref()).ok()?;
                if included.insert(other.clone()) {
                    let StepsFile { step } = files.read_text(&other).ok()?.parse_toml().ok()?;
                    unread.push((other, step));
                }
            }
        }
    }
    Some(goldens)
}
