//! One function for each kind of file. Each says whether it accepted the file.

pub(crate) mod art;
pub(crate) mod documents;
pub(crate) mod editing;
pub(crate) mod games;
pub(crate) mod maps;
pub(crate) mod stored;

use std::fs;
use std::path::PathBuf;

/// Writes a file, for a reader that takes only a path, in a folder that lasts as long as this thread.
fn write(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    thread_local! {
        static FOLDER: tempfile::TempDir = tempfile::tempdir().expect("there is a temporary folder");
    }
    let path = FOLDER.with(|folder| folder.path().join(name));
    fs::create_dir_all(path.with_file_name("")).expect("it is writable");
    // Some file systems wait for the disk when a file is written over.
    _ = fs::remove_file(&path);
    fs::write(&path, bytes).expect("it is writable");
    path
}
