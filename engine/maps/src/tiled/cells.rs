//! A layer's data, put as the `tiled` crate can be trusted with it.

use std::fmt::Write;
use std::io::Read;

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use gullin_world::Problem;
use ruzstd::decoding::StreamingDecoder;

use super::xml::unreadable;

/// The bit that turns a hexagonal tile. Tiled ignores it on any other map, but the `tiled` crate
/// takes it for part of the id.
const HEXAGONAL_TURN: u32 = 1 << 28;

/// Tiled does not need base64 to be padded.
const LENIENT_BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Rewrites comma-separated tile ids without the hexagonal turn bit. Anything that is not an id is
/// left for the `tiled` crate to refuse.
pub(super) fn plain_csv(data: &str) -> String {
    let mut text = String::new();
    for id in data.trim_end_matches(',').split(',') {
        // Some programs write a whole number as `16.0`.
        let digits = id.trim();
        match digits.strip_suffix(".0").unwrap_or(digits).parse::<u32>() {
            Ok(id) => _ = write!(text, "{},", id & !HEXAGONAL_TURN),
            Err(_) => _ = write!(text, "{id},"),
        }
    }
    text.pop();
    text
}

/// Rewrites base64 tile ids uncompressed and without the hexagonal turn bit. It decompresses no
/// more than `count` cells.
pub(super) fn plain_base64(data: &str, compression: &str, count: u64) -> Result<String, Problem> {
    let unwrapped: String = data.split_whitespace().collect();
    let packed = LENIENT_BASE64.decode(unwrapped).map_err(unreadable)?;
    let mut plain = Vec::new();
    let bytes = packed.as_slice();
    let reader: Box<dyn Read + '_> = match compression {
        "" => Box::new(bytes),
        "gzip" => Box::new(GzDecoder::new(bytes)),
        "zlib" => Box::new(ZlibDecoder::new(bytes)),
        "zstd" => Box::new(StreamingDecoder::new(bytes).map_err(unreadable)?),
        other => return Err(unreadable(format_args!("a layer's compression is `{other}`"))),
    };
    // Asking for one byte more makes a decoder reach its checksum.
    reader.take(4 * count + 1).read_to_end(&mut plain).map_err(unreadable)?;
    for highest in plain.iter_mut().skip(3).step_by(4) {
        *highest &= !HEXAGONAL_TURN.to_le_bytes()[3];
    }
    Ok(BASE64_STANDARD.encode(plain))
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::bufread::{GzEncoder, ZlibEncoder};

    use super::*;

    #[test]
    fn a_tile_id_may_be_written_with_a_point_but_not_with_a_fraction() {
        assert_eq!(plain_csv("1.0, 0.0,\n2147483658.0,2.5"), "1,0,2147483658,2.5");
    }

    #[test]
    fn no_more_is_unpacked_than_a_layer_has_cells_for() {
        let (zeros, mut zlib, mut gzip) = (vec![0_u8; 1 << 20], Vec::new(), Vec::new());
        ZlibEncoder::new(zeros.as_slice(), Compression::fast()).read_to_end(&mut zlib).unwrap();
        GzEncoder::new(zeros.as_slice(), Compression::fast()).read_to_end(&mut gzip).unwrap();
        for (compression, packed) in [("zlib", zlib), ("gzip", gzip)] {
            let plain = plain_base64(&BASE64_STANDARD.encode(packed), compression, 3).unwrap();
            assert_eq!(BASE64_STANDARD.decode(plain).unwrap().len() / 4, 3);
        }
    }
}
