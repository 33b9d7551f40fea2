//! Reading a WebP, lossy or lossless. Of an animated one, only the first frame is read.

use std::io::Cursor;

use image_webp::{DecodingError, WebPDecoder};

use super::image_file::Header;

pub(super) fn header(bytes: &[u8]) -> Result<Header, String> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    decoder.set_memory_limit(bytes.len());
    // A damaged note from the camera is no reason to refuse the picture.
    let exif = decoder.exif_metadata().ok().flatten();
    Ok(Header::new(decoder.dimensions().into(), exif.as_deref()))
}

/// Its texels as 8-bit RGBA, row by row.
pub(super) fn texels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, DecodingError> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions();
    let count = width as usize * height as usize;
    if decoder.has_alpha() {
        let mut texels = vec![[0; 4]; count];
        decoder.read_image(texels.as_flattened_mut())?;
        return Ok(texels);
    }
    let mut colours = vec![[0; 3]; count];
    decoder.read_image(colours.as_flattened_mut())?;
    Ok(colours.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect())
}
