//! Remembering what was rejected in review, for as long as a test keeps capturing the same thing.
//!
//! A rejection is a file of its own among the captures, because a test's result and its images are
//! replaced every time that it runs.

use std::fs;
use std::path::PathBuf;

use crate::file::{remove, write_under};
use crate::{Captures, Digest, Proposal, WriteError};

impl Captures {
    /// Records that a capture is a fault. Nothing accepts it until that is [withdrawn](Self::withdraw_rejection).
    pub fn reject(&self, proposal: &Proposal) -> Result<(), WriteError> {
        let text = proposal.digest.to_string();
        write_under(self.folder(), &self.rejection_path(proposal), text.as_bytes())
    }

    /// Forgets any rejection of a capture for the same golden.
    pub fn withdraw_rejection(&self, proposal: &Proposal) -> Result<(), WriteError> {
        remove(self.folder(), &self.rejection_path(proposal))
    }

    /// Whether this very capture has been rejected.
    pub fn is_rejected(&self, proposal: &Proposal) -> bool {
        let rejected = fs::read_to_string(self.rejection_path(proposal));
        rejected.is_ok_and(|digest| digest == proposal.digest.to_string())
    }

    fn rejection_path(&self, proposal: &Proposal) -> PathBuf {
        self.folder().join(".rejected").join(Digest::of(proposal.golden.as_bytes()).to_string())
    }
}
