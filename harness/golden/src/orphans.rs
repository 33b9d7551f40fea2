use std::fs;
use std::path::{Path, PathBuf};

use crate::file::remove;
use crate::png_file::owner_of;
use crate::store::OWNER_LINE;
use crate::{Store, WriteError, record};

/// A file among the goldens that no check names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Orphan {
    /// Where it is.
    pub path: PathBuf,
    /// Whether it bears this store's owner's mark. One that does not is never pruned.
    pub is_ours: bool,
}

impl Store {
    /// The goldens for which `is_named` is false, leaving out those marked as another owner's. It
    /// looks only in the folders for which `is_searched` is true.
    pub fn orphans(
        &self,
        is_searched: impl Fn(&Path) -> bool,
        is_named: impl Fn(&Path) -> bool,
    ) -> Vec<Orphan> {
        // `walkdir` opens each folder before it can be passed over, and a filtered run passes over most.
        let mut files = Vec::new();
        let mut folders = vec![self.goldens.clone()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                match entry.file_type() {
                    Ok(kind) if kind.is_dir() && is_searched(&entry.path()) => {
                        folders.push(entry.path())
                    }
                    Ok(kind) if kind.is_file() && folder != self.goldens => {
                        files.push(entry.path())
                    }
                    _ => {}
                }
            }
        }
        files.sort();
        let orphan = |path: PathBuf| {
            let owner = match path.extension()?.to_str()? {
                "png" => owner_of(&fs::read(&path).ok()?),
                "txt" => encoding_rs::UTF_8
                    .decode(&fs::read(&path).ok()?)
                    .0
                    .lines()
                    .next()?
                    .strip_prefix(OWNER_LINE)
                    .map(str::to_owned),
                // A record goes with its golden, unless that has gone without it.
                "record"
                    if !path.with_extension("").exists() && !is_named(&path.with_extension("")) =>
                {
                    let is_ours = fs::read(&path).ok()?.starts_with(record::HEADER.as_bytes());
                    return Some(Orphan { path, is_ours });
                }
                _ => return None,
            };
            let is_ours = owner.as_deref() == Some(self.owner);
            (is_ours || owner.is_none()).then_some(Orphan { path, is_ours })
        };
        files.into_iter().filter(|path| !is_named(path)).filter_map(orphan).collect()
    }

    /// Removes an orphan that is ours, its record, and any folders that it leaves empty. Says whether it did.
    pub fn prune(&self, orphan: &Orphan) -> Result<bool, WriteError> {
        if orphan.is_ours {
            remove(&self.goldens, &orphan.path)?;
            remove(&self.goldens, &record::path_beside(&orphan.path))?;
            let folders =
                orphan.path.ancestors().skip(1).take_while(|folder| *folder != self.goldens);
            // Removing a folder fails, as it should, at the first one that still holds something.
            let _ = folders.into_iter().try_for_each(fs::remove_dir);
        }
        Ok(orphan.is_ours)
    }
}
