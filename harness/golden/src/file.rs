use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file that could not be written or removed.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", .path.display())]
pub struct WriteError {
    pub(crate) path: PathBuf,
    pub(crate) cause: io::Error,
}

/// Writes beside the file and renames over it, so that it is always wholly old or wholly new.
/// Missing folders are created.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || {
        // Renaming would replace a link or a device, rather than write through it.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return fs::write(path, bytes);
        }
        let folder =
            target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Created like any other file: a temporary one would be readable only by its owner.
        let create = |path: &Path| fs::File::create_new(path);
        let mut temporary = tempfile::Builder::new().prefix(".gullin-").make_in(folder, create)?;
        temporary.write_all(bytes)?;
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
            temporary.as_file().sync_all()?;
        }
        temporary.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().map_err(|cause| WriteError { path: path.to_owned(), cause })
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
