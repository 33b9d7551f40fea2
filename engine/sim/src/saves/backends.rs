//! Where a save is stored. The back end for files is in `gullin-disk`.

use std::io;

/// Where a save's bytes are kept.
pub trait SaveBackend {
    /// What is stored, if anything is.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>>;

    /// Replaces what is stored. A failure must leave it wholly as it was.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Moves what is stored to where no write will reach it.
    fn set_aside(&mut self) -> io::Result<()>;
}

/// A save that is kept in memory only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemorySaves {
    /// What is stored.
    pub bytes: Option<Vec<u8>>,
    /// What has been set aside, oldest first.
    pub aside: Vec<Vec<u8>>,
}

impl MemorySaves {
    /// Storage that starts out holding these bytes.
    pub fn holding(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: Some(bytes.into()), aside: Vec::new() }
    }

    /// Storage that starts out holding a save which was cut short.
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
