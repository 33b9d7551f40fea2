//! Indexes of a project's file names, so that no asset has to search through all the others.

use std::collections::{BTreeMap, BTreeSet};

use crate::{AssetId, did_you_mean};

/// How many ids on each side of a missing one, in each order, are compared with it.
const NEIGHBOURS: usize = 24;

/// The assets that are directly in one folder.
#[derive(Debug, Default)]
pub(super) struct Folder {
    /// The ids, grouped by their lower-case spelling.
    ids: BTreeMap<String, Vec<AssetId>>,
}

impl Folder {
    pub(super) fn new(listed: Vec<AssetId>) -> Self {
        let mut folder = Self::default();
        for id in listed {
            folder.ids.entry(id.as_str().to_lowercase()).or_default().push(id);
        }
        folder
    }

    pub(super) fn contains(&self, id: &AssetId) -> bool {
        self.in_any_case(id.as_str()).contains(id)
    }

    /// The ids that equal this one when letter case is ignored.
    pub(super) fn in_any_case(&self, id: &str) -> &[AssetId] {
        self.ids.get(&id.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &AssetId> {
        self.ids.values().flatten()
    }
}

/// Finds the id that a missing one was meant to be.
///
/// A slip leaves either the start or the end of an id as it was. So the right id is close to the
/// wrong one when all are sorted, or when all are sorted by their endings.
#[derive(Debug, Default)]
pub(super) struct Suggestions {
    by_start: Vec<(String, AssetId)>,
    by_ending: Vec<(String, AssetId)>,
    by_file_name: BTreeMap<String, AssetId>,
}

impl Suggestions {
    pub(super) fn new(all: &[AssetId]) -> Self {
        let mut index = Self::default();
        for id in all {
            index.by_start.push((id.as_str().to_lowercase(), id.clone()));
            index.by_ending.push((backwards(id), id.clone()));
            index.by_file_name.entry(id.file_name().to_lowercase()).or_insert_with(|| id.clone());
        }
        index.by_start.sort();
        index.by_ending.sort();
        index
    }

    /// "did you mean": a similar id in the same folder, or in another, or the same name elsewhere.
    pub(super) fn for_missing(&self, missing: &AssetId) -> Option<String> {
        let mut near = BTreeSet::new();
        near.extend(around(&self.by_start, &missing.as_str().to_lowercase()));
        near.extend(around(&self.by_ending, &backwards(missing)));
        let (beside, elsewhere): (Vec<_>, Vec<_>) =
            near.into_iter().partition(|id| id.folder() == missing.folder());
        let closest =
            |ids: Vec<&AssetId>| did_you_mean(missing.as_str(), ids.iter().map(|id| id.as_str()));
        closest(beside).or_else(|| closest(elsewhere)).or_else(|| {
            let moved = self.by_file_name.get(&missing.file_name().to_lowercase())?;
            Some(format!("did you mean `{moved}`?"))
        })
    }
}

fn backwards(id: &AssetId) -> String {
    id.as_str().to_lowercase().chars().rev().collect()
}

fn around<'a>(
    sorted: &'a [(String, AssetId)],
    key: &str,
) -> impl Iterator<Item = &'a AssetId> + use<'a> {
    let middle = sorted.partition_point(|(other, _)| other.as_str() < key);
    let end = sorted.len().min(middle + NEIGHBOURS);
    sorted[middle.saturating_sub(NEIGHBOURS)..end].iter().map(|(_, id)| id)
}
