//! Reading a PNG, straight into the memory that keeps its texels.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, InterlaceInfo, Transformations};

use super::image_file::Header;

pub(super) fn header(bytes: &[u8]) -> Result<Header, String> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(|error| error.to_string())?;
    Ok(Header::new(header.size().into(), None))
}

/// Its texels as 8-bit RGBA, row by row.
pub(super) fn texels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, DecodingError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let format = reader.output_color_type();
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let mut texels = vec![[0; 4]; width * height];
    let (mut converted, mut start) = (Vec::new(), 0);
    while let Some(row) = reader.next_interlaced_row()? {
        to_rgba(row.data(), format, &mut converted);
        match row.interlace() {
            InterlaceInfo::Null(_) => {
                texels[start..start + converted.len()].copy_from_slice(&converted);
                start += width;
            }
            InterlaceInfo::Adam7(pass) => {
                let (image, row) = (texels.as_flattened_mut(), converted.as_flattened());
                png::expand_interlaced_row(image, width * 4, row, pass, 32);
            }
        }
    }
    Ok(texels)
}

/// Converts one row, whose samples have been expanded to 8 or 16 bits.
fn to_rgba(row: &[u8], (colours, depth): (ColorType, BitDepth), texels: &mut Vec<[u8; 4]>) {
    let narrowed: Vec<u8>;
    let samples = if depth == BitDepth::Sixteen {
        let nearest = |pair: &[u8; 2]| ((u32::from(u16::from_be_bytes(*pair)) + 128) / 257) as u8;
        narrowed = row.as_chunks().0.iter().map(nearest).collect();
        &narrowed
    } else {
        row
    };
    texels.clear();
    match colours.samples() {
        1 => texels.extend(samples.iter().map(|&grey| [grey, grey, grey, u8::MAX])),
        2 => texels
            .extend(samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha])),
        3 => texels.extend(
            samples.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]),
        ),
        _ => texels.extend_from_slice(samples.as_chunks().0),
    }
}
