//! Reading a JPEG. The decoder is built without its code for particular processors, so it gives
//! the same texels on every machine.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::image_file::Header;

pub(super) fn header(bytes: &[u8]) -> Result<Header, String> {
    let mut decoder = decoder(bytes);
    decoder.decode_headers().map_err(|error| error.to_string())?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Ok(Header::new([width as u32, height as u32], decoder.exif().map(Vec::as_slice)))
}

/// Its texels as 8-bit RGBA, row by row.
pub(super) fn texels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, String> {
    let samples = decoder(bytes).decode().map_err(|error| error.to_string())?;
    Ok(samples
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue]| [red, green, blue, u8::MAX])
        .collect())
}

fn decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    // Unless it is strict, the decoder shows the rest of a damaged file as grey. The size is
    // limited by the caller, which explains it.
    let options = DecoderOptions::default()
        .set_use_unsafe(false)
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}
