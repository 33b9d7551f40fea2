//! The URIs of buffers and images.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::Result;
use crate::limits::Totals;
use crate::{Cause, Damage, Limit, ModelError, ModelFiles, PathFault};

pub(super) enum Uri<'a> {
    /// The bytes themselves, in base64.
    Data(&'a str),
    /// A path from the project's root.
    File(String),
}

impl<'a> Uri<'a> {
    /// Reads a URI that is in the model at `model_path`.
    pub(super) fn parse(uri: &'a str, model_path: &str, place: &str) -> Result<Self> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_media_type, encoded) = data
                .split_once(";base64,")
                .ok_or_else(|| ModelError::new(place, Damage::DataUri))?;
            return Ok(Self::Data(encoded));
        }
        resolve(uri, model_path)
            .map(Self::File)
            .map_err(|fault| ModelError::new(place, Cause::Path { uri: uri.to_owned(), fault }))
    }

    /// The bytes that it stands for.
    pub(super) fn fetch(
        &self,
        files: &mut dyn ModelFiles,
        totals: &mut Totals,
        place: &str,
    ) -> Result<Vec<u8>> {
        match self {
            Self::Data(encoded) => STANDARD_PAD_INDIFFERENT
                .decode(encoded)
                .map_err(|_| ModelError::new(place, Damage::DataUri)),
            Self::File(path) => {
                let bytes = files.read(path).map_err(|error| {
                    ModelError::new(place, Cause::File { name: path.clone(), error })
                })?;
                totals.add(Limit::FileBytes, bytes.len() as u64, place)?;
                Ok(bytes)
            }
        }
    }
}

fn resolve(uri: &str, model_path: &str) -> std::result::Result<String, PathFault> {
    let relative = percent_decode_str(uri).decode_utf8().map_err(|_| PathFault::Malformed)?;
    // Some exporters on Windows write its separator.
    let separators = ['/', '\\'];
    if relative.starts_with(separators) || relative.contains(':') {
        return Err(PathFault::NotRelative);
    }
    if matches!(relative.rsplit(separators).next(), Some("" | "." | "..")) {
        return Err(PathFault::Malformed);
    }
    let mut segments: Vec<_> = model_path.split('/').collect();
    segments.pop();
    for segment in relative.split(separators) {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop().ok_or(PathFault::Outside)?,
            name => segments.push(name),
        }
    }
    Ok(segments.join("/"))
}
