//! Accepting without running again, which is safe only while nothing has changed since.

use std::env;
use std::path::PathBuf;

use crate::mismatch::Seen;
use crate::name::is_plain_path;
use crate::png_file::decode;
use crate::{Captures, CapturesError, Digest, Proposal, Standing, Store, Trial};

/// Why a capture was not made a golden. Each message follows the golden's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Its test had other failures.
    #[error("other checks in its scenario failed")]
    Blocked,
    /// These files are not what they were when it was captured.
    #[error("it was captured from other inputs; here, {}", .0.join(", "))]
    Inputs(Vec<String>),
    /// The golden is not the one that it failed against.
    #[error("the golden here is not the one that it failed against")]
    GoldenChanged,
    /// The capture is not the one that its result describes.
    #[error("its capture has changed since the run")]
    CaptureChanged,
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
        if proposal.standing == Standing::Blocked {
            return Err(Refusal::Blocked);
        }
        let differences = self.differing_inputs(trial);
        if !differences.is_empty() {
            return Err(Refusal::Inputs(differences));
        }
        let stamped = |file: &str, digest| {
            let bytes = from.read(file)?;
            (Digest::of(&bytes) == digest).then_some(bytes).ok_or(Refusal::CaptureChanged)
        };
        let bytes = stamped(&proposal.capture, proposal.digest)?;
        let record = proposal.record.map(|it| stamped(&proposal.record_file(), it)).transpose()?;
        let seen =
            match proposal.golden.rsplit_once('.').filter(|_| is_plain_path(&proposal.golden)) {
                Some((_, "png")) => {
                    Seen::Image(decode(&bytes).map_err(|_| Refusal::CaptureChanged)?)
                }
                Some((_, "txt")) => Seen::Text(String::from_utf8_lossy(&bytes).into_owned()),
                _ => return Err(Refusal::NotAGolden),
            };
        let golden = self.goldens.join(&proposal.golden);
        let (here, accepted) = (Digest::of_file(&golden), Digest::of(&seen.stored(&trial.owner)));
        if here != proposal.against && here != Some(accepted) {
            return Err(Refusal::GoldenChanged);
        }
        seen.write([&self.goldens, &golden], &trial.owner, record.as_deref())
            .map_err(CapturesError::from)?;
        Ok(golden)
    }

    /// A phrase for each file that a test read, and that is not the same here and now.
    pub fn differing_inputs(&self, trial: &Trial) -> Vec<String> {
        let difference = |(file, then): (&String, &Option<Digest>)| match (
            then,
            Digest::of_file(&self.root.join(file)),
        ) {
            (then, now) if *then == now => None,
            (None, _) => Some(format!("{file} exists")),
            (_, None) => Some(format!("{file} is missing")),
            _ => Some(format!("{file} differs")),
        };
        trial.inputs.iter().filter_map(difference).collect()
    }
}
