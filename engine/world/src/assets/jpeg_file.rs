//! Reading a JPEG. The decoder is built without its code for particular processors, so it gives
//! the same texels on every machine.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::image_file::Header;

pub(super) fn header(bytes: &[u8]) -> Result<Header, String> {
    let decoder = after_headers(bytes)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Ok(Header::new([width as u32, height as u32], decoder.exif().map(Vec::as_slice)))
}

/// Its texels as 8-bit RGBA, row by row.
pub(super) fn texels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, String> {
    let samples = after_headers(bytes)?.decode().map_err(|error| error.to_string())?;
    Ok(samples
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue]| [red, green, blue, u8::MAX])
        .collect())
}

/// A decoder that has read the file's headers.
fn after_headers(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, String> {
    // The size is limited by the caller, which explains it.
    let options = DecoderOptions::default()
        .set_use_unsafe(false)
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(|error| error.to_string())?;
    // Some cameras leave stray bytes among the headers, which do no harm. But unless it is strict
    // about the rest, the decoder shows a damaged part as grey.
    decoder.set_options(decoder.options().set_strict_mode(true));
    Ok(decoder)
}
