use std::io::Read;
use std::path::Path;
use std::{fmt, fs};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Image;

/// Only the start of a file this large is looked at. No input that can be used is larger.
const MOST_BYTES: u64 = 128 << 20;

/// A hash that tells whether something has changed. It is stored, so it is the same in every build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(u64);

impl Digest {
    /// The digest of a file's content. Text has one digest whichever line endings a checkout gives
    /// it.
    pub fn of(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) if text.contains('\r') => Self(xxh3_64(text.replace("\r\n", "\n").as_bytes())),
            _ => Self(xxh3_64(bytes)),
        }
    }

    /// The digest of a file, if it can be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        // A device or a pipe might never end.
        let (file, mut bytes) = (path.is_file().then(|| fs::File::open(path).ok())??, Vec::new());
        bytes.reserve(file.metadata().ok()?.len().min(MOST_BYTES) as usize);
        file.take(MOST_BYTES).read_to_end(&mut bytes).ok().map(|_| Self::of(&bytes))
    }

    /// The digest of an image's pixels, however they are stored.
    pub(crate) fn of_pixels(image: &Image) -> Self {
        Self(xxh3_64_with_seed(image, image.width().into()))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}
