//! Making two runs take turns at one test.

use std::fs::{self, File};
use std::io;

use crate::file::require_no_link;
use crate::{Captures, Digest, WriteError};

/// A lock on one test's files. Dropping it lets the next run take its turn.
#[derive(Debug)]
pub struct Turn(#[expect(dead_code, reason = "closing the file releases its lock")] File);

impl Captures {
    /// Waits until no other run is at work on the test of this name.
    pub fn lock(&self, name: &str) -> Result<Turn, WriteError> {
        let folder = self.folder().join(".locks");
        let path = folder.join(Digest::of(name.as_bytes()).to_string());
        require_no_link(self.folder(), &path)?;
        let wait = || {
            fs::create_dir_all(&folder)?;
            // Windows locks only a file that is open for reading or for writing, and appending is neither.
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            match file.lock() {
                // A file system with no locks cannot give turns. Each file is still written whole.
                Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
                _ => Ok(Turn(file)),
            }
        };
        wait().map_err(|cause| WriteError { path: path.clone(), cause })
    }
}
