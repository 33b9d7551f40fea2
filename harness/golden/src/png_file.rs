use std::io::{self, Cursor};
use std::path::Path;

use crate::file::write_under;
use crate::{Image, WriteError, write_atomically};

/// The text chunk that says who accepted a golden.
const OWNER_KEY: &str = "Gullin owner";

const LONGEST_SIDE: u32 = 16_384;
const LARGEST_FILE: u64 = 512 << 20;
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const END_CHUNK: &[u8] = b"IEND\xae\x42\x60\x82";

/// Why a file cannot be used. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There is no such file.
    #[error("does not exist")]
    Missing,
    /// It has no bytes.
    #[error("is an empty file")]
    Empty,
    /// It stands in for content that Git has not fetched.
    #[error("is a Git LFS pointer, not the file itself")]
    LfsPointer,
    /// It starts as a PNG does, and stops early.
    #[error("is truncated: it ends after {0} bytes")]
    Truncated(usize),
    /// It is not a PNG, or is corrupt.
    #[error("is not a readable PNG: {0}")]
    Damaged(String),
    /// The system refused.
    #[error("cannot be read: {0}")]
    Io(io::Error),
}

/// Reads a PNG of any colour type or depth. Gamma and colour profiles are ignored.
pub fn read_png(path: &Path) -> Result<Image, ReadError> {
    decode(&read_bytes(path)?)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Image, ReadError> {
    let looks_like_png = bytes.starts_with(SIGNATURE) || SIGNATURE.starts_with(bytes);
    if looks_like_png && !bytes.windows(END_CHUNK.len()).rev().any(|window| window == END_CHUNK) {
        return Err(ReadError::Truncated(bytes.len()));
    }
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Png);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(1 << 31);
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    Ok(reader.decode().map_err(|error| ReadError::Damaged(error.to_string()))?.into_rgba8())
}

/// Writes a PNG, atomically.
pub fn write_png(path: &Path, image: &Image) -> Result<(), WriteError> {
    write_atomically(path, &file_for(path, image, None)?)
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    if std::fs::metadata(path).is_ok_and(|metadata| metadata.len() > LARGEST_FILE) {
        return Err(ReadError::Io(io::Error::other(format!(
            "it is over {} MiB",
            LARGEST_FILE >> 20
        ))));
    }
    match std::fs::read(path) {
        Ok(bytes) if bytes.is_empty() => Err(ReadError::Empty),
        Ok(bytes) if bytes.starts_with(b"version https://git-lfs") => Err(ReadError::LfsPointer),
        Ok(bytes) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(ReadError::Missing),
        Err(error) => Err(ReadError::Io(error)),
    }
}

/// Writes a PNG that has to stay under `top`, with its owner's mark if it has one.
pub(crate) fn write_png_under(
    top: &Path,
    path: &Path,
    image: &Image,
    owner: Option<&str>,
) -> Result<(), WriteError> {
    write_under(top, path, &file_for(path, image, owner)?)
}

fn file_for(path: &Path, image: &Image, owner: Option<&str>) -> Result<Vec<u8>, WriteError> {
    encode(image, owner).map_err(|cause| WriteError { path: path.to_owned(), cause: cause.into() })
}

pub(crate) fn encode(image: &Image, owner: Option<&str>) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    if let Some(owner) = owner {
        encoder.add_text_chunk(OWNER_KEY.to_owned(), owner.to_owned())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image)?;
    writer.finish()?;
    Ok(bytes)
}

pub(crate) fn owner_of(bytes: &[u8]) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let chunk =
        reader.info().uncompressed_latin1_text.iter().find(|text| text.keyword == OWNER_KEY)?;
    Some(chunk.text.clone())
}
