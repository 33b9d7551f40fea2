//! The goldens that a scenario names, read from its text alone. Its scene is not opened, and nothing
//! is compiled.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::Store;

use super::file::{ScenarioFile, StepTable, StepsFile, each};
use super::{Spanned, Variant, beside};

/// Where each of a scenario's goldens is kept, or None if the scenario cannot be read.
pub(crate) fn golden_paths(path: &Path, name: &str, store: &Store) -> Option<Vec<PathBuf>> {
    let file = disk::read_text(path).ok()?;
    let written: ScenarioFile = file.parse_toml().ok()?;
    let variants = Variant::all(&file, &written, name).ok()?;

    let mut paths = Vec::new();
    let mut included = BTreeSet::new();
    let mut unread: Vec<(PathBuf, Vec<Spanned<StepTable>>)> = vec![(path.to_owned(), written.step)];
    while let Some((path, steps)) = unread.pop() {
        for step in steps.into_iter().map(Spanned::into_inner) {
            let sweeps = each(step.sweep).into_iter().filter_map(|sweep| sweep.into_inner().golden);
            let images: Vec<_> = step.golden.into_iter().chain(sweeps).collect();
            for variant in &variants {
                for label in &images {
                    paths.push(store.image_path(&variant.name(label.get_ref()).ok()?));
                }
                if let Some(label) = &step.snapshot {
                    paths.push(store.text_path(&variant.name(label.get_ref()).ok()?));
                }
                if let Some(label) = &step.costs {
                    paths.push(
                        store.text_path(&variant.name(label.get_ref()).ok()?.variant("costs")),
                    );
                }
            }
            if let Some(other) = step.include.map(|other| beside(&path, other.get_ref()))
                && included.insert(other.canonicalize().ok()?)
            {
                let StepsFile { step } = disk::read_text(&other).ok()?.parse_toml().ok()?;
                unread.push((other, step));
            }
        }
    }
    Some(paths)
}
