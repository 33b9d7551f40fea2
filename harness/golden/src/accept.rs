//! Making a capture the golden. Every way of accepting comes through here.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use crate::file::{remove, require_no_link, write_under};
use crate::name::is_plain_path;
use crate::png_file::{decode, encode};
use crate::{
    Blank, Captures, CapturesError, Digest, Options, Proposal, Standing, Store, Trial, WriteError,
    record,
};

/// Why a capture was not made a golden. Each message follows the golden's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Its test had other failures.
    #[error("other checks in its scenario failed")]
    Blocked,
    /// A blank frame would pass for it.
    #[error("a blank frame would pass for it, and its check does not say that this is meant")]
    Blank,
    /// It was rejected in review.
    #[error("it was rejected in review")]
    Rejected,
    /// What was seen could not be kept, for this reason.
    #[error("{0}")]
    NoCapture(String),
    /// These files are not what they were when it was captured.
    #[error("it was captured from other inputs; here, {}", .0.join(", "))]
    Inputs(Vec<String>),
    /// The golden is not the one that it failed against.
    #[error("the golden here is not the one that it failed against")]
    GoldenChanged,
    /// The capture is not the one that its result describes.
    #[error("its capture has changed since the run")]
    CaptureChanged,
    /// The golden is no longer what an accept wrote, or what that replaced was not kept.
    #[error("it has changed since it was accepted in review; restore it from version control")]
    CannotUndo,
    /// The result is not one that Gullin wrote.
    #[error("its result does not name a golden")]
    NotAGolden,
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] CapturesError),
}

/// `GULLIN_ACCEPT` was set in CI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("GULLIN_ACCEPT is refused when CI is set: every golden would pass")]
pub struct AcceptInCi;

/// Whether `GULLIN_ACCEPT` asks for goldens to be accepted.
pub fn accept_requested() -> Result<bool, AcceptInCi> {
    let is_set = |name| {
        env::var_os(name).is_some_and(|value| !matches!(value.to_str(), Some("" | "0" | "false")))
    };
    match is_set("GULLIN_ACCEPT") {
        true if is_set("CI") => Err(AcceptInCi),
        requested => Ok(requested),
    }
}

impl Store {
    /// Makes one of a result's captures the golden, and returns where that is.
    pub fn accept_capture(
        &self,
        from: &Captures,
        trial: &Trial,
        proposal: &Proposal,
    ) -> Result<PathBuf, Refusal> {
        if proposal.standing == Standing::Blocked && proposal.is_blank != Some(true) {
            return Err(Refusal::Blocked);
        }
        let differences = differences(&trial.inputs, |file| Digest::of_file(&self.root.join(file)));
        if !differences.is_empty() {
            return Err(Refusal::Inputs(differences));
        }
        self.promote(from, &trial.owner, proposal)
    }

    /// Copies a capture and its record over a golden, whatever the rest of its test did.
    pub(crate) fn promote(
        &self,
        from: &Captures,
        owner: &str,
        proposal: &Proposal,
    ) -> Result<PathBuf, Refusal> {
        if proposal.is_blank == Some(true) {
            return Err(Refusal::Blank);
        }
        if self.captures().is_rejected(proposal) {
            return Err(Refusal::Rejected);
        }
        let stamped = |file: &str, digest| {
            let bytes = from.read(file)?;
            (Digest::of(&bytes) == digest).then_some(bytes).ok_or(Refusal::CaptureChanged)
        };
        let capture = stamped(&proposal.capture, proposal.digest)?;
        let record =
            proposal.record.map(|digest| stamped(&proposal.record_file(), digest)).transpose()?;
        let bytes =
            match proposal.golden.rsplit_once('.').filter(|_| is_plain_path(&proposal.golden)) {
                Some((_, "png")) => {
                    let image = decode(&capture).map_err(|_| Refusal::CaptureChanged)?;
                    if proposal.is_blank.is_none()
                        && Blank::of(&image, &Options::default(), None).is_some()
                    {
                        return Err(Refusal::Blank);
                    }
                    encode(&image, Some(owner)).map_err(|_| Refusal::CaptureChanged)?
                }
                Some((_, "txt")) => capture,
                _ => return Err(Refusal::NotAGolden),
            };
        let golden = self.goldens.join(&proposal.golden);
        let here = Digest::of_file(&golden);
        if here != proposal.against && here != Some(Digest::of(&bytes)) {
            return Err(Refusal::GoldenChanged);
        }
        self.write_golden(&golden, &bytes, record.as_deref()).map_err(CapturesError::from)?;
        Ok(golden)
    }

    /// The golden goes first. If the record never follows, the old one is known to be stale.
    fn write_golden(
        &self,
        golden: &Path,
        bytes: &[u8],
        record: Option<&[u8]>,
    ) -> Result<(), WriteError> {
        let (top, beside) = (&self.goldens, record::path_beside(golden));
        // A link in place of the record is refused before the golden is touched.
        require_no_link(top, &beside)?;
        write_under(top, golden, bytes)?;
        match record {
            Some(record) => write_under(top, &beside, record).and_then(|()| self.add_merge_rule()),
            None => remove(top, &beside),
        }
    }
}

/// Describes each file whose digest is no longer the one that a test saw. `now` gives a file's
/// current digest.
pub fn differences(
    then: &BTreeMap<String, Option<Digest>>,
    mut now: impl FnMut(&str) -> Option<Digest>,
) -> Vec<String> {
    let difference = |(file, then): (&String, &Option<Digest>)| match (then, now(file)) {
        (then, now) if *then == now => None,
        (None, _) => Some(format!("{file} exists")),
        (_, None) => Some(format!("{file} is missing")),
        _ => Some(format!("{file} differs")),
    };
    then.iter().filter_map(difference).collect()
}
