//! A game's save, kept in a file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gullin_sim::SaveBackend;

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
        Self { path: fs::canonicalize(path).unwrap_or_else(|_| crate::absolute(path)) }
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

#[cfg(test)]
mod tests {
    use gullin_sim::{SaveError, SaveKeeper, SaveStore, Saved};

    use super::*;

    fn with_best(mut store: SaveStore, best: f64) -> SaveStore {
        assert!(store.set("best".into(), Saved::Number(best)));
        store
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_is_never_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.save");
        let play = |stored: &str| {
            fs::write(&path, stored).unwrap();
            let (mut keeper, store) = SaveKeeper::open(FileSaves::new(&path));
            keeper.flush(&store).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), stored);
            keeper
                .flush(&with_best(store.clone(), 1.0))
                .and_then(|()| keeper.flush(&with_best(store, 2.0)))
        };
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        play("first").and_then(|()| play("second")).unwrap();
        assert_eq!([read("game.save.damaged"), read("game.save.damaged-2")], ["first", "second"]);
        assert!(read("game.save").contains("2.0"));
        assert!(matches!(play(r#"{"version":2}"#), Err(SaveError::Newer)));
        assert_eq!(read("game.save"), r#"{"version":2}"#);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
