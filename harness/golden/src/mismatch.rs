use std::fmt;
use std::path::{Path, PathBuf};

use crate::png_file::write_marked;
use crate::{Difference, Image, ReadError, SizeMismatch, WriteError, write_atomically};

/// A failed check, holding what was seen so that it can be accepted.
#[derive(Debug)]
pub struct Mismatch {
    pub(crate) cause: Cause,
    pub(crate) golden: PathBuf,
    pub(crate) captures: Vec<(&'static str, Result<PathBuf, WriteError>)>,
    pub(crate) seen: Seen,
    pub(crate) owner: &'static str,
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
    /// The text differs, as this unified diff shows.
    Text(String),
}

pub(crate) enum Seen {
    Image(Image),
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

    /// The role of each file that the check left to look at, and where it is.
    pub fn captures(&self) -> &[(&'static str, Result<PathBuf, WriteError>)] {
        &self.captures
    }

    /// Makes what was seen the golden.
    pub fn accept(&self) -> Result<(), WriteError> {
        match &self.seen {
            Seen::Image(image) => write_marked(&self.golden, image, Some(self.owner)),
            Seen::Text(text) => write_atomically(&self.golden, text.as_bytes()),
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
