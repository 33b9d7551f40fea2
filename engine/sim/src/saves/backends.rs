#![expect(clippy::disallowed_methods, reason = "a save is the one file that is not an asset")]

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Where a save's bytes are kept.
pub trait SaveBackend {
    /// What is stored, if anything is.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>>;

    /// Replaces it. A failure must leave it wholly as it was.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Moves it to where no write will reach it.
    fn set_aside(&mut self) -> io::Result<()>;
}

/// Saves that last as long as this does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemorySaves {
    /// What is stored.
    pub bytes: Option<Vec<u8>>,
    /// What has been set aside, oldest first.
    pub aside: Vec<Vec<u8>>,
}

impl MemorySaves {
    /// Some that begin with these bytes.
    pub fn holding(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: Some(bytes.into()), aside: Vec::new() }
    }

    /// Some that begin with a file which was cut short.
    pub fn damaged() -> Self {
        Self::holding(r#"{ "version": 1, "values": { "#)
    }
}

impl SaveBackend for MemorySaves {
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(self.bytes.clone())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes = Some(bytes.to_owned());
        Ok(())
    }

    fn set_aside(&mut self) -> io::Result<()> {
        self.aside.extend(self.bytes.take());
        Ok(())
    }
}

/// Saves in one file, which is written beside its place and then renamed into it. What is set aside
/// gains `.damaged`, and a number if that name is taken.
#[derive(Clone, Debug)]
pub struct FileSaves {
    path: PathBuf,
}

impl FileSaves {
    /// The file and its folder need not exist yet.
    pub fn new(path: &Path) -> Self {
        // Renaming over a link would replace the link.
        Self { path: fs::canonicalize(path).unwrap_or_else(|_| gullin_world::disk::absolute(path)) }
    }

    fn require_plain_file(&self) -> io::Result<()> {
        match fs::metadata(&self.path) {
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a plain file")),
            _ => Ok(()),
        }
    }
}

impl SaveBackend for FileSaves {
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.require_plain_file()?;
        match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            other => other.map(Some),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.require_plain_file()?;
        let folder = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder)?;
        let mut temporary = tempfile::Builder::new()
            .prefix(".gullin-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        temporary.write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary.persist(&self.path).map(drop).map_err(|error| error.error)
    }

    fn set_aside(&mut self) -> io::Result<()> {
        self.require_plain_file()?;
        let name = |count: u64| {
            self.path.with_added_extension(if count == 1 {
                "damaged".to_owned()
            } else {
                format!("damaged-{count}")
            })
        };
        let free =
            (1..).map(name).find(|path| fs::symlink_metadata(path).is_err()).unwrap_or_default();
        match fs::rename(&self.path, free) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }
}
