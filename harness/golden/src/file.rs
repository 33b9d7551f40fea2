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
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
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

/// Refuses a path if it, or a folder from `top` down to it, is a link: what is written there could land anywhere.
pub(crate) fn require_no_link(top: &Path, path: &Path) -> Result<(), WriteError> {
    let link = path
        .ancestors()
        .take_while(|folder| folder.starts_with(top))
        .find(|folder| folder.is_symlink());
    link.map_or(Ok(()), |link| {
        let cause =
            format!("{} is a link, and Gullin never writes through one; remove it", link.display());
        Err(WriteError { path: path.to_owned(), cause: io::Error::other(cause) })
    })
}

/// Writes a file that has to stay under `top`.
pub(crate) fn write_under(top: &Path, path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    require_no_link(top, path).and_then(|()| write_atomically(path, bytes))
}

/// Removes a file that is under `top`. Another run may have got there first.
pub(crate) fn remove(top: &Path, path: &Path) -> Result<(), WriteError> {
    require_no_link(top, path.parent().unwrap_or(path))?;
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(WriteError { path: path.to_owned(), cause })
        }
        _ => Ok(()),
    }
}
