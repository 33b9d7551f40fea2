use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::mismatch::Seen;
use crate::png_file::{read_bytes, read_png};
use crate::{
    Cause, Image, Mismatch, Name, Options, WriteError, compare, diff_image, name, write_atomically,
    write_png,
};

/// The first line of a text golden starts with this, and goes on to say who accepted it.
pub(crate) const OWNER_LINE: &str = "# Gullin owner: ";

/// What a failed check leaves behind.
const CAPTURES: [&str; 4] = [".actual.png", ".diff.png", ".expected.png", ".actual.txt"];

/// A `goldens/` folder, which is committed, and a `captures/` folder, which holds what the last
/// run saw wherever that did not match.
#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) goldens: PathBuf,
    captures: PathBuf,
    pub(crate) owner: &'static str,
}

impl Store {
    /// The store in a folder.
    pub fn new(root: &Path) -> Self {
        Self { goldens: root.join("goldens"), captures: root.join("captures"), owner: "rust" }
    }

    /// Marks each golden that it accepts as `owner`'s, so that pruning spares everyone else's.
    #[must_use]
    pub fn owned_by(self, owner: &'static str) -> Self {
        Self { owner, ..self }
    }

    /// Where an image golden is kept.
    pub fn image_path(&self, name: &Name) -> PathBuf {
        name.path(&self.goldens, "png")
    }

    /// Where a text golden is kept.
    pub fn text_path(&self, name: &Name) -> PathBuf {
        name.path(&self.goldens, "txt")
    }

    /// Compares an image with its golden, and gives the largest difference that was tolerated.
    pub fn check_image(
        &self,
        name: &Name,
        actual: &Image,
        options: &Options,
    ) -> Result<u8, Box<Mismatch>> {
        let golden = self.image_path(name);
        let (cause, diff) = match read_png(&golden)
            .map(|expected| (compare(&expected, actual, options), expected))
        {
            Ok((Ok(difference), _)) if difference.is_tolerated() => return Ok(difference.largest),
            Ok((Ok(difference), expected)) => {
                (Cause::Pixels(difference), Some(diff_image(&expected, actual, options)))
            }
            Ok((Err(sizes), _)) => (Cause::WrongSize(sizes), None),
            Err(error) => (Cause::Unreadable(error), None),
        };
        let mut captures = vec![self.capture(name, "actual", actual)];
        captures.extend(diff.map(|diff| self.capture(name, "diff", &diff)));
        Err(Box::new(Mismatch {
            cause,
            golden,
            captures,
            seen: Seen::Image(actual.clone()),
            owner: self.owner,
        }))
    }

    /// Compares text with its golden. Line endings and a byte-order mark make no difference.
    pub fn check_text(&self, name: &Name, actual: &str) -> Result<(), Box<Mismatch>> {
        let golden = self.text_path(name);
        let cause = match read_bytes(&golden) {
            Ok(bytes) => {
                let stored = String::from_utf8_lossy(&bytes);
                let mut lines = stored.trim_start_matches('\u{feff}').lines().peekable();
                lines.next_if(|line| line.starts_with(OWNER_LINE));
                if lines.clone().eq(actual.lines()) {
                    return Ok(());
                }
                let expected: String = lines.flat_map(|line| [line, "\n"]).collect();
                let diff = similar::TextDiff::from_lines(expected.as_str(), actual);
                Cause::Text(diff.unified_diff().context_radius(2).to_string())
            }
            Err(error) => Cause::Unreadable(error),
        };
        let (path, text) = (
            name.path(&self.captures, "actual.txt"),
            format!("{OWNER_LINE}{}\n{actual}", self.owner),
        );
        let captures = vec![("actual", write_atomically(&path, text.as_bytes()).map(|()| path))];
        Err(Box::new(Mismatch {
            cause,
            golden,
            captures,
            seen: Seen::Text(text),
            owner: self.owner,
        }))
    }

    /// Leaves an image among the captures. `role` is `actual`, `expected` or `diff`.
    pub fn capture(
        &self,
        name: &Name,
        role: &'static str,
        image: &Image,
    ) -> (&'static str, Result<PathBuf, WriteError>) {
        let path = name.path(&self.captures, &format!("{role}.png"));
        (role, write_png(&path, image).map(|()| path))
    }

    /// Removes what earlier runs of a group left, so that nothing stale can be mistaken for new.
    pub fn clear_captures(&self, group: &str) -> Result<(), WriteError> {
        let folder = name::is_group(group).then(|| self.captures.join(group));
        let entries = folder.iter().flat_map(fs::read_dir).flatten().flatten();
        for path in entries.map(|entry| entry.path()) {
            if CAPTURES.iter().any(|ending| path.to_string_lossy().ends_with(ending)) {
                remove(&path)?;
            }
        }
        Ok(())
    }
}

/// Removes a file. Another run may have got there first.
pub(crate) fn remove(path: &Path) -> Result<(), WriteError> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(WriteError { path: path.to_owned(), cause })
        }
        _ => Ok(()),
    }
}
