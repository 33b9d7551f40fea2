use std::fmt;
use std::path::{Path, PathBuf};

use crate::file::{remove, require_no_link, write_under};
use crate::png_file::{encode, write_png_under};
use crate::store::without_owner;
use crate::{
    Difference, Digest, Failure, Image, Pictures, Proposal, ReadError, SizeMismatch, WriteError,
    record,
};

/// A failed check, holding what was seen so that it can be accepted.
#[derive(Debug)]
pub struct Mismatch {
    pub(crate) cause: Cause,
    pub(crate) golden: PathBuf,
    pub(crate) expected: Option<Seen>,
    pub(crate) seen: Seen,
    pub(crate) record: Option<String>,
    pub(crate) owner: &'static str,
    pub(crate) goldens: PathBuf,
    pub(crate) captures: PathBuf,
    /// What it left there.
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
}

pub(crate) enum Seen {
    Image(Image),
    /// With the line that says whose it is.
    Text(String),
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

    /// The golden's image and the one that was seen, if there are both.
    pub fn images(&self) -> Option<[&Image; 2]> {
        match (&self.expected, &self.seen) {
            (Some(Seen::Image(expected)), Seen::Image(actual)) => Some([expected, actual]),
            _ => None,
        }
    }

    /// Where it left what was seen.
    pub fn capture(&self) -> Result<PathBuf, &WriteError> {
        self.left.as_ref().map(|(_, proposal)| self.captures.join(&proposal.capture))
    }

    /// Gives it the record to keep beside the golden, should it be accepted now or later.
    pub fn set_record(&mut self, body: &str) -> Result<(), WriteError> {
        let text = self.record.insert(record::bound(self.seen.digest(), body));
        if let Ok((_, proposal)) = &mut self.left {
            write_under(
                &self.captures,
                &self.captures.join(proposal.record_file()),
                text.as_bytes(),
            )?;
            proposal.record = Some(Digest::of(text.as_bytes()));
        }
        Ok(())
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
            Cause::Unreadable(ReadError::Missing) => {
                format!("look at the capture and, if it is right, run `{command}`")
            }
            Cause::Unreadable(_) => {
                format!("restore it from version control, or replace it with `{command}`")
            }
            _ => format!("if the change is intended, run `{command}`"),
        })
    }

    /// As a report shows it.
    pub fn failure(&self) -> Failure {
        let (details, left) = (self.to_string(), self.left.as_ref().ok().cloned());
        let (pictures, proposal) = left.unzip();
        let name = proposal.as_ref().map(|it| it.golden.clone()).unwrap_or_default();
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

    /// Makes what was seen the golden.
    pub fn accept(&self) -> Result<(), WriteError> {
        self.seen.write(
            [&self.goldens, &self.golden],
            self.owner,
            self.record.as_deref().map(str::as_bytes),
        )
    }
}

impl Seen {
    /// The file that it is as a golden.
    pub(crate) fn stored(&self, owner: &str) -> Vec<u8> {
        match self {
            Self::Image(image) => encode(image, Some(owner)).unwrap_or_default(),
            Self::Text(text) => text.clone().into_bytes(),
        }
    }

    /// The golden goes first. If the record never follows, the old one is known to be stale.
    pub(crate) fn write(
        &self,
        [top, golden]: [&Path; 2],
        owner: &str,
        record: Option<&[u8]>,
    ) -> Result<(), WriteError> {
        let beside = record::path_beside(golden);
        // Refused before the golden is touched.
        [golden, &beside].into_iter().try_for_each(|it| require_no_link(top, it))?;
        match self {
            Self::Image(image) => write_png_under(top, golden, image, Some(owner))?,
            Self::Text(text) => write_under(top, golden, text.as_bytes())?,
        }
        record.map_or_else(|| remove(top, &beside), |it| write_under(top, &beside, it))
    }

    fn digest(&self) -> Digest {
        match self {
            Self::Image(image) => Digest::of_pixels(image),
            Self::Text(text) => Digest::of(without_owner(text).as_bytes()),
        }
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
        }
    }
}

impl fmt::Debug for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Image(image) => write!(f, "Image({}x{})", image.width(), image.height()),
            Self::Text(text) => write!(f, "Text({} bytes)", text.len()),
        }
    }
}
