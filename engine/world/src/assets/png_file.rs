//! Reading a PNG: first its size, and then its texels, straight into the memory that keeps them.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, InterlaceInfo, Transformations};

use super::unreadable_image;
use crate::Problem;
use crate::limits::{LONGEST_IMAGE_SIDE, MOST_PIXELS};

/// A PNG whose header has been read, and whose size is allowed.
pub(super) struct PngFile<'a> {
    bytes: &'a [u8],
    /// What messages call the file.
    name: &'a str,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl<'a> PngFile<'a> {
    pub(super) fn open(bytes: &'a [u8], name: &'a str) -> Result<Self, Problem> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        let header =
            decoder.read_header_info().map_err(|error| unreadable_image(name, bytes, error))?;
        let (width, height) = header.size();
        let pixels = u64::from(width) * u64::from(height);
        if width.max(height) > LONGEST_IMAGE_SIDE || pixels > MOST_PIXELS {
            return Err(Problem::invalid(format!("{name} is too large, at {width}x{height}"))
                .help(format!(
                    "an image may be {LONGEST_IMAGE_SIDE} pixels a side, and {MOST_PIXELS} in all"
                )));
        }
        Ok(Self { bytes, name, width, height })
    }

    /// Its texels as 8-bit RGBA, row by row.
    pub(super) fn texels(&self) -> Result<Vec<[u8; 4]>, Problem> {
        self.decode().map_err(|error| unreadable_image(self.name, self.bytes, error))
    }

    fn decode(&self) -> Result<Vec<[u8; 4]>, DecodingError> {
        let mut decoder = Decoder::new(Cursor::new(self.bytes));
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info()?;
        let format = reader.output_color_type();
        let width = self.width as usize;
        let mut texels = vec![[0; 4]; width * self.height as usize];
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
