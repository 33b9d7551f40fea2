//! Finding a file by the name that someone wrote, with the same result on every kind of disk.
//!
//! Windows and macOS open `Hero.png` when they are asked for `hero.png`, and Linux does not. A game
//! that relied on that would pass on one machine and fail on the next, so case must always match.
//! Accents need not be encoded alike, because macOS stores them apart from their letters.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs};

use gullin_world::Problem;
use unicode_normalization::UnicodeNormalization;

use crate::paths::{absolute, display, file_names, similar_name};

/// The file or folder that a path leads to, when that path is written from `folder`.
///
/// Either kind of slash separates its parts. Each part must be in the case that the disk has it in,
/// even on a disk that ignores case. If it is not, the problem is that of a missing file.
pub fn locate(folder: &Path, written: &str) -> Result<PathBuf, Problem> {
    Names::default().locate(folder, written)
}

/// Whether a folder holds something with exactly this name.
pub(crate) fn holds(folder: &Path, name: &str) -> bool {
    Names::default().on_disk(folder, name).is_some()
}

/// The two questions that finding a name asks of a disk. Tests answer them as other disks would.
pub(crate) trait Disk: fmt::Debug + Send + Sync {
    /// Whether the system finds something at this path, by its own rules about case.
    fn exists(&self, path: &Path) -> bool;

    /// The names in a folder, as they are stored, in order.
    fn names_in(&self, folder: &Path) -> Vec<String>;
}

#[derive(Debug)]
struct RealDisk;

impl Disk for RealDisk {
    fn exists(&self, path: &Path) -> bool {
        fs::symlink_metadata(path).is_ok()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        file_names(folder)
    }
}

/// The names in one folder as they are stored, each keyed by its form with composed accents.
type Listing = BTreeMap<String, String>;

/// Finds names on a disk. It lists a folder only when it has to, and then only once.
#[derive(Debug)]
pub(crate) struct Names {
    disk: &'static dyn Disk,
    listings: Mutex<BTreeMap<PathBuf, Arc<Listing>>>,
}

/// The first part of a path that is not there.
#[derive(Debug)]
pub(crate) struct Missing {
    folder: PathBuf,
    name: String,
}

impl Default for Names {
    fn default() -> Self {
        Self::on(&RealDisk)
    }
}

impl Names {
    pub(crate) fn on(disk: &'static dyn Disk) -> Self {
        Self { disk, listings: Mutex::default() }
    }

    /// Follows a path from a folder, one part at a time.
    pub(crate) fn find(&self, folder: &Path, written: &str) -> Result<PathBuf, Missing> {
        let mut path = absolute(folder);
        for component in Path::new(&written.replace('\\', "/")).components() {
            match component {
                Component::Normal(name) => {
                    let name = name.to_string_lossy().into_owned();
                    match self.on_disk(&path, &name) {
                        Some(stored) => path.push(stored),
                        None => return Err(Missing { folder: path, name }),
                    }
                }
                Component::ParentDir => _ = path.pop(),
                Component::CurDir => {}
                Component::Prefix(_) | Component::RootDir => path.push(component),
            }
        }
        Ok(path)
    }

    /// Follows a path from a folder. If a name is missing, the problem suggests a similar one.
    pub(crate) fn locate(&self, folder: &Path, written: &str) -> Result<PathBuf, Problem> {
        self.find(folder, written).map_err(|missing| {
            let listing = self.listing(&missing.folder);
            let wanted = folder.join(written.replace('\\', "/"));
            Problem::invalid(format!("there is no file {}", display(&wanted)))
                .maybe_help(similar_name(&missing.name, listing.values()))
        })
    }

    /// A name as the folder stores it, if the folder holds it.
    fn on_disk(&self, folder: &Path, name: &str) -> Option<String> {
        if name.is_ascii() {
            if !self.disk.exists(&folder.join(name)) {
                return None;
            }
            // Most disks can be seen to heed case, which saves listing the folder.
            let swapped = swap_case(name);
            if swapped == name || !self.disk.exists(&folder.join(swapped)) {
                return Some(name.to_owned());
            }
        }
        self.listing(folder).get(&name.nfc().collect::<String>()).cloned()
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| {
            let names = self.disk.names_in(folder).into_iter();
            Arc::new(names.map(|name| (name.nfc().collect(), name)).collect())
        });
        listing.clone()
    }
}

fn swap_case(name: &str) -> String {
    let swap = |letter: char| {
        if letter.is_ascii_lowercase() {
            letter.to_ascii_uppercase()
        } else {
            letter.to_ascii_lowercase()
        }
    };
    name.chars().map(swap).collect()
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// The real disk, but for ignoring case as Windows and macOS do.
    #[derive(Debug)]
    struct CaseBlindDisk;

    impl CaseBlindDisk {
        fn stored_path(path: &Path) -> Option<PathBuf> {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Some(path.to_owned());
            };
            let folder = Self::stored_path(folder)?;
            let wanted = name.to_string_lossy().to_lowercase();
            let names = file_names(&folder);
            names.iter().find(|name| name.to_lowercase() == wanted).map(|name| folder.join(name))
        }
    }

    impl Disk for CaseBlindDisk {
        fn exists(&self, path: &Path) -> bool {
            Self::stored_path(path).is_some()
        }

        fn names_in(&self, folder: &Path) -> Vec<String> {
            Self::stored_path(folder).map(|path| file_names(&path)).unwrap_or_default()
        }
    }

    /// A disk that stores every name in capitals, and opens a file by any case of its name.
    /// The real files must be in small letters, so that reading one by the wrong name would work.
    #[derive(Debug)]
    pub(crate) struct CapitalsDisk;

    impl Disk for CapitalsDisk {
        fn exists(&self, path: &Path) -> bool {
            CaseBlindDisk.exists(path)
        }

        fn names_in(&self, folder: &Path) -> Vec<String> {
            CaseBlindDisk.names_in(folder).iter().map(|name| name.to_uppercase()).collect()
        }
    }

    #[test]
    fn a_name_in_the_wrong_case_is_the_same_error_whether_or_not_the_disk_ignores_case() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Art")).unwrap();
        fs::write(folder.path().join("Art/Hero.png"), "").unwrap();
        fs::write(folder.path().join("Art/E\u{301}lan.png"), "").unwrap();
        for (written, suggestion) in [
            ("Art/hero.png", "Hero.png"),
            ("Art/Hero.PNG", "Hero.png"),
            ("art/Hero.png", "Art"),
            ("Art\\..\\ART\\Hero.png", "Art"),
            ("Art/e\u{301}lan.png", "E\u{301}lan.png"),
        ] {
            assert!(
                CaseBlindDisk.exists(&absolute(&folder.path().join(written.replace('\\', "/"))))
            );
            let problem = Names::on(&CaseBlindDisk).locate(folder.path(), written).unwrap_err();
            assert_eq!(problem, locate(folder.path(), written).unwrap_err());
            assert!(problem.summary().ends_with(&format!("did you mean `{suggestion}`?")));
        }
        for written in ["Art/Hero.png", "./Art/../Art\\Hero.png", "Art/\u{c9}lan.png"] {
            assert!(Names::on(&CaseBlindDisk).locate(folder.path(), written).unwrap().is_file());
            assert!(locate(folder.path(), written).unwrap().is_file());
        }
    }
}
