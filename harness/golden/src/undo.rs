//! Taking back an accept. What it replaced is kept among the captures, until they are deleted.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::file::{remove, write_under};
use crate::name::is_plain_path;
use crate::{CapturesError, Digest, Proposal, Refusal, Store, record};

impl Store {
    /// Calls `accept`, and keeps the golden and the record that it replaces, so that it can be [undone](Self::undo).
    pub fn undoably(
        &self,
        proposal: &Proposal,
        accept: impl FnOnce() -> Result<PathBuf, Refusal>,
    ) -> Result<PathBuf, Refusal> {
        let golden = self.golden_of(proposal)?;
        let replaced = [read_if_there(&golden)?, read_if_there(&record::path_beside(&golden))?];
        let written = accept()?;
        let digest = Digest::of_file(&written).map(|digest| digest.to_string().into_bytes());
        for (kept, bytes) in
            self.kept_files(proposal).iter().zip(replaced.into_iter().chain([digest]))
        {
            put(self.captures().folder(), kept, bytes)?;
        }
        Ok(written)
    }

    /// Puts back what accepting a proposal replaced, provided that the golden is still what that wrote.
    pub fn undo(&self, proposal: &Proposal) -> Result<(), Refusal> {
        let (golden, kept) = (self.golden_of(proposal)?, self.kept_files(proposal));
        let [old_golden, old_record, written] = kept.each_ref().map(|file| read_if_there(file));
        let now = Digest::of_file(&golden).map(|digest| digest.to_string().into_bytes());
        if now.is_none() || now != written? {
            return Err(Refusal::CannotUndo);
        }
        let (old_golden, old_record) = (old_golden?, old_record?);
        put(&self.goldens, &golden, old_golden)?;
        put(&self.goldens, &record::path_beside(&golden), old_record)?;
        kept.iter().try_for_each(|file| put(self.captures().folder(), file, None))
    }

    fn golden_of(&self, proposal: &Proposal) -> Result<PathBuf, Refusal> {
        let path = is_plain_path(&proposal.golden).then(|| self.goldens.join(&proposal.golden));
        path.and_then(|path| self.inside(path).ok()).ok_or(Refusal::NotAGolden)
    }

    /// Where the old golden, the old record and the digest of the new golden are kept.
    fn kept_files(&self, proposal: &Proposal) -> [PathBuf; 3] {
        let name = Digest::of(proposal.golden.as_bytes());
        ["golden", "beside", "written"]
            .map(|role| self.captures().folder().join(format!(".replaced/{name}.{role}")))
    }
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Refusal> {
    match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        result => Ok(Some(
            result.map_err(|cause| CapturesError::Unreadable { path: path.to_owned(), cause })?,
        )),
    }
}

/// Writes a file, or removes it if there is nothing to write.
fn put(top: &Path, path: &Path, bytes: Option<Vec<u8>>) -> Result<(), Refusal> {
    let result = match bytes {
        Some(bytes) => write_under(top, path, &bytes),
        None => remove(top, path),
    };
    Ok(result.map_err(CapturesError::from)?)
}
