//! Writing an export into a folder, without replacing anything that an export did not write.
//!
//! The folder keeps a listing of its files and their digests. The next export replaces or removes only
//! those, and only if they are as they were. So a `.git` folder or a `CNAME` file beside them is safe.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use gullin_disk::{self as disk, EXPORT_LISTING};
use gullin_golden::{Digest, write_atomically};
use gullin_project::{Bundle, Ledger};
use gullin_world::{AssetId, Problem};

const HEADING: &str = "# `gullin export` wrote these files, and replaces only these.\n";

/// The path and the digest of each file that an export has written.
type Listing = BTreeSet<(String, String)>;

/// The files of an export, by their paths in its folder.
pub struct Export {
    files: BTreeMap<String, Vec<u8>>,
    /// The one that is a program, if any is.
    pub(crate) program: Option<String>,
}

impl Export {
    /// An export that so far has a game's assets, and the licences of what the player holds.
    pub(crate) fn of(bundle: &Bundle) -> Self {
        let mut export = Self::with_licences();
        for (id, bytes) in bundle.files() {
            export.add(bundle.ledger().path_of(id.as_str()), bytes);
        }
        export.add(Ledger::PATH, bundle.ledger().to_text());
        export
    }

    pub(crate) fn with_licences() -> Self {
        let mut export = Self { files: BTreeMap::new(), program: None };
        // This crate has a copy of the licence, since a checkout on Windows may turn a link into its path.
        let (engine, font) = (include_str!("../LICENSE-MIT"), gullin_text::FONT_LICENCE);
        export.add(
            "licences.txt",
            format!("The player is Gullin's.\n\n{engine}\n\nIts built-in font is Atkinson Hyperlegible.\n\n{font}"),
        );
        export
    }

    pub(crate) fn add(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), content.into());
    }

    /// How many files it has, and how many bytes.
    pub fn size(&self) -> (usize, usize) {
        (self.files.len(), self.files.values().map(Vec::len).sum())
    }

    /// The path of its program, if it has one.
    pub fn program(&self) -> Option<&str> {
        self.program.as_deref()
    }

    /// Refuses a folder that has something in it, and that no export wrote.
    pub fn check_folder(folder: &Path) -> Result<(), Problem> {
        earlier_listing(folder).map(drop)
    }

    /// Writes it. If that is cut short, the folder can still be exported to again.
    pub fn write(&self, folder: &Path) -> Result<(), Problem> {
        let earlier = earlier_listing(folder)?;
        let listed =
            |(path, bytes): (&String, &Vec<u8>)| (path.clone(), Digest::of(bytes).to_string());
        let own: Listing = self.files.iter().map(listed).collect();
        let both = &earlier | &own;
        for (path, _) in &both {
            require_replaceable(folder, path, &both)?;
        }
        write_listing(folder, &both)?;
        // These two lead to the rest, so a page that is being served stays whole until they change.
        let is_entry = |path: &&String| ["index.html", Ledger::PATH].contains(&path.as_str());
        let (entries, others): (Vec<_>, Vec<_>) = self.files.keys().partition(is_entry);
        for path in others.into_iter().chain(entries) {
            write_file(&folder.join(path), &self.files[path])?;
        }
        if let Some(program) = &self.program {
            make_runnable(&folder.join(program))?;
        }
        for (stale, _) in earlier.iter().filter(|(path, _)| !self.files.contains_key(path)) {
            remove_with_empty_folders(folder, stale)?;
        }
        write_listing(folder, &own)
    }
}

fn earlier_listing(folder: &Path) -> Result<Listing, Problem> {
    let refusal = |cause: &str| {
        Problem::invalid(format!("{} {cause}", disk::display(folder)))
            .help("name a new folder, an empty one, or one that `gullin export` wrote")
    };
    if !folder.exists() {
        return Ok(Listing::new());
    }
    let mut entries =
        fs::read_dir(folder).map_err(|_| refusal("is not a folder that can be read"))?;
    if !disk::is_export(folder) {
        let has_files = entries.next().is_some();
        return if has_files {
            Err(refusal("has files, and is not an export"))
        } else {
            Ok(Listing::new())
        };
    }
    let file = disk::read_text(&folder.join(EXPORT_LISTING))?;
    let entry = |line: &str| {
        let (digest, path) = line.split_once(' ')?;
        // An id cannot lead out of the folder.
        Some((AssetId::new(path).ok()?.to_string(), digest.to_owned()))
    };
    let listing: Option<Listing> = file.text().lines().skip(1).map(entry).collect();
    listing.ok_or_else(|| refusal(&format!("has a damaged {EXPORT_LISTING}")))
}

/// Refuses a file that is there, unless it has one of the digests that are listed for it.
fn require_replaceable(folder: &Path, name: &str, listing: &Listing) -> Result<(), Problem> {
    let path = folder.join(name);
    for inside in path.ancestors().take_while(|inside| *inside != folder) {
        disk::require_inside(inside, folder)?;
    }
    let is_ours = |digest: Digest| listing.contains(&(name.to_owned(), digest.to_string()));
    if path.symlink_metadata().is_err() || Digest::of_file(&path).is_some_and(is_ours) {
        return Ok(());
    }
    Err(Problem::invalid(format!("{} is not as an export left it", disk::display(&path)))
        .help("move it away if you want to keep it, or delete it, and export again"))
}

fn write_listing(folder: &Path, listing: &Listing) -> Result<(), Problem> {
    let lines: String = listing.iter().map(|(path, digest)| format!("{digest} {path}\n")).collect();
    write_file(&folder.join(EXPORT_LISTING), (HEADING.to_owned() + &lines).as_bytes())
}

fn write_file(path: &Path, content: &[u8]) -> Result<(), Problem> {
    write_atomically(path, content).map_err(|error| Problem::invalid(error.to_string()))
}

fn remove_with_empty_folders(folder: &Path, name: &str) -> Result<(), Problem> {
    let path = folder.join(name);
    if path.exists() {
        fs::remove_file(&path).map_err(|error| {
            Problem::invalid(format!("cannot remove {}: {error}", disk::display(&path)))
        })?;
    }
    for above in path.ancestors().skip(1).take_while(|above| *above != folder) {
        // This fails for a folder that still has something in it.
        _ = fs::remove_dir(above);
    }
    Ok(())
}

#[cfg(unix)]
fn make_runnable(path: &Path) -> Result<(), Problem> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).map_err(|error| {
        Problem::invalid(format!("cannot make {} runnable: {error}", disk::display(path)))
    })
}

#[cfg(not(unix))]
fn make_runnable(_: &Path) -> Result<(), Problem> {
    Ok(())
}
