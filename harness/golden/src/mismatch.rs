use std::fmt;
use std::path::{Path, PathBuf};

use crate::file::write_under;
use crate::{
    Blank, Difference, Digest, Failure, Image, Pictures, Proposal, ReadError, Refusal,
    SizeMismatch, Standing, Store, WriteError, record,
};

/// A failed check. What it saw is among the captures, from where it can be accepted.
pub struct Mismatch {
    pub(crate) cause: Cause,
    pub(crate) golden: PathBuf,
    /// The golden's image, and the one that was seen.
    pub(crate) images: Option<[Image; 2]>,
    /// The digest of the pixels or the text that was seen, which binds a record to it.
    pub(crate) content: Digest,
    pub(crate) store: Store,
    /// The files that it wrote among the captures.
    pub(crate) left: Result<(Pictures, Proposal), WriteError>,
}

/// Why a check failed. Each message follows the golden's name.
#[derive(Debug)]
#[non_exhaustive]
pub enum Cause {
    /// There is no usable golden.
    Unreadable(ReadError),
    /// The golden is another size.
    WrongSize(SizeMismatch),
    /// Too many pixels are too different.
    Pixels(Difference),
    /// The images' similarity is the first of these, and has to be the second.
    Dissimilar(f64, f64),
    /// The text differs, as this unified diff shows.
    Text(String),
    /// What was seen proves nothing, whether or not it matches.
    Blank(Blank),
}

impl Mismatch {
    /// Why it failed.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Where the golden is, or would be.
    pub fn golden(&self) -> &Path {
        &self.golden
    }

    /// The golden's image and the one that was seen, if they are of one size. They are handed over,
    /// so that a run with many mismatches does not hold the pixels of them all.
    pub fn take_images(&mut self) -> Option<[Image; 2]> {
        self.images.take()
    }

    /// The path of the capture that holds what was seen.
    pub fn capture(&self) -> Result<PathBuf, &WriteError> {
        self.left
            .as_ref()
            .map(|(_, proposal)| self.store.captures().folder().join(&proposal.capture))
    }

    /// Sets the record to keep beside the golden if the capture is accepted, now or later.
    pub fn set_record(&mut self, body: &str) -> Result<(), WriteError> {
        let (text, captures) = (record::bound(self.content, body), self.store.captures().folder());
        if let Ok((_, proposal)) = &mut self.left {
            write_under(captures, &captures.join(proposal.record_file()), text.as_bytes())?;
            proposal.record = Some(Digest::of(text.as_bytes()));
        }
        Ok(())
    }

    /// Whether the same capture has been rejected in review.
    pub fn is_rejected(&self) -> bool {
        self.left.as_ref().is_ok_and(|(_, proposal)| proposal.standing == Standing::Rejected)
    }

    /// What to do first, if the golden may be a good one that this machine cannot see.
    pub fn obstacle(&self) -> Option<&'static str> {
        match self.cause {
            Cause::Unreadable(ReadError::LfsPointer) => Some("fetch it with `git lfs pull`"),
            Cause::Unreadable(ReadError::Io(_)) => Some("check the file and its permissions"),
            _ => None,
        }
    }

    /// The next step, given the command that would accept it.
    pub fn advice(&self, command: &str) -> String {
        self.obstacle().map(str::to_owned).unwrap_or_else(|| match self.cause {
            Cause::Blank(blank) => blank.advice().to_owned(),
            _ if self.is_rejected() => {
                "this very change was rejected in review; mend the game, or accept it in `gullin review`".to_owned()
            }
            Cause::Unreadable(ReadError::Missing) => {
                format!("look at the capture and, if it is right, run `{command}`")
            }
            Cause::Unreadable(_) => {
                format!("restore it from version control, or replace it with `{command}`")
            }
            _ => format!("if the change is intended, run `{command}`"),
        })
    }

    /// The mismatch as a failure for a report.
    pub fn failure(&self) -> Failure {
        let (details, left) = (self.to_string(), self.left.as_ref().ok().cloned());
        let (pictures, proposal) = left.unzip();
        let name = proposal.as_ref().map(|proposal| proposal.golden.clone()).unwrap_or_default();
        Failure {
            message: format!(
                "{name} {}",
                self.cause.to_string().lines().next().unwrap_or_default()
            ),
            details,
            pictures: pictures.unwrap_or_default(),
            proposal: proposal.filter(|_| self.obstacle().is_none()),
            ..Failure::default()
        }
    }

    /// Makes what was seen the golden, unless it is blank or has been rejected.
    pub fn accept(&self) -> Result<(), Refusal> {
        let (_, proposal) =
            self.left.as_ref().map_err(|error| Refusal::NoCapture(error.to_string()))?;
        self.store.promote(self.store.captures(), self.store.owner, proposal).map(drop)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.golden.display(), self.cause)
    }
}

impl std::error::Error for Mismatch {}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => error.fmt(f),
            Self::WrongSize(SizeMismatch { expected, actual }) => {
                write!(
                    f,
                    "is the wrong size: it is {}x{}, and the frame is {}x{}",
                    expected.0, expected.1, actual.0, actual.1
                )
            }
            Self::Pixels(difference) => write!(f, "does not match\n{difference}"),
            Self::Dissimilar(found, least) => {
                write!(f, "does not match\nthe similarity is {found:.5}, and has to be {least}")
            }
            Self::Text(diff) => write!(f, "does not match\n{}", diff.trim_end()),
            Self::Blank(blank) => f.write_str(&blank.verdict()),
        }
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Mismatch");
        fields.field("golden", &self.golden).field("cause", &self.cause).finish_non_exhaustive()
    }
}
