//! Tiled maps and their art, made to order.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use image::RgbaImage;

use crate::Project;

/// Horizontal, vertical and diagonal.
pub(super) const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
/// Ids 1 to 6: three by two tiles of 8×8, with spare pixels to the right.
pub(super) const SPACED: &str = r#"<tileset firstgid="1" name="spaced" tilewidth="8" tileheight="8" spacing="1" margin="2">
    <image source="spaced.png" width="35" height="21"/></tileset>"#;
/// Ids 11 and 14: an F of 5×9, and a block of 13×11.
pub(super) const LOOSE: &str = r#"<tileset firstgid="11" source="sets/loose.tsx"/>"#;

/// No two pixels of the art have the same colour.
pub(super) fn colour(x: u32, y: u32, image: u8) -> [u8; 4] {
    [20 + x as u8 * 6, 30 + y as u8 * 10, 40 + image * 70, 255]
}

pub(super) fn is_f(x: u32, y: u32) -> bool {
    x == 0 || y == 0 || y == 3 && x < 3
}

pub(super) fn project() -> Project {
    let project = Project::new();
    project.write(
        "sets/loose.tsx",
        r#"<tileset name="loose" tilewidth="13" tileheight="11" columns="0">
        <tile id="0" type="letter"><image source="f.png"/></tile>
        <tile id="3"><properties><property name="solid" type="bool" value="true"/><property name="damage" type="int" value="5"/>
        <property name="cost" type="int" value="2"/></properties>
        <image source="block.png"/></tile></tileset>"#,
    );
    RgbaImage::from_fn(35, 21, |x, y| colour(x, y, 0).into())
        .save(project.path("spaced.png"))
        .unwrap();
    RgbaImage::from_fn(5, 9, |x, y| if is_f(x, y) { colour(x, y, 1) } else { [0; 4] }.into())
        .save(project.path("sets/f.png"))
        .unwrap();
    RgbaImage::from_fn(13, 11, |x, y| colour(x, y, 2).into())
        .save(project.path("sets/block.png"))
        .unwrap();
    project
}

/// An orthogonal map of 8×8 tiles and 4×3 cells, unless `attributes` says otherwise.
pub(super) fn map(attributes: &str, body: &str) -> String {
    let usual = [
        ("orientation", "orthogonal"),
        ("width", "4"),
        ("height", "3"),
        ("tilewidth", "8"),
        ("tileheight", "8"),
    ];
    let left =
        usual.iter().filter(|(key, _)| !format!(" {attributes}").contains(&format!(" {key}=")));
    let usual: String = left.map(|(key, value)| format!(r#" {key}="{value}""#)).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" {attributes}{usual}>\n{body}\n</map>\n"
    )
}

/// A layer of 4×3 cells.
pub(super) fn layer(attributes: &str, ids: [u32; 12]) -> String {
    encoded(attributes, "csv", &ids)
}

pub(super) fn encoded(attributes: &str, encoding: &str, ids: &[u32]) -> String {
    format!(
        r#"<layer {attributes} width="4" height="3"><data {}>{}</data></layer>"#,
        heading(encoding),
        data(encoding, ids)
    )
}

/// A layer of an infinite map, with each tile in a chunk of its own.
pub(super) fn scattered(encoding: &str, tiles: &[(i32, i32, u32)]) -> String {
    let chunk = |&(x, y, id): &(i32, i32, u32)| {
        let mut ids = [0; 256];
        ids[(y.rem_euclid(16) * 16 + x.rem_euclid(16)) as usize] = id;
        format!(
            r#"<chunk x="{}" y="{}" width="16" height="16">{}</chunk>"#,
            x & !15,
            y & !15,
            data(encoding, &ids)
        )
    };
    format!(
        r#"<layer width="4" height="3"><data {}>{}</data></layer>"#,
        heading(encoding),
        tiles.iter().map(chunk).collect::<String>()
    )
}

/// A base64 layer, with its data in lines of ten letters and with no padding.
pub(super) fn wrapped(layer: &str) -> String {
    let data = layer.lines().nth(1).unwrap().trim();
    let letters: Vec<char> = data.trim_end_matches('=').chars().collect();
    let lines: Vec<String> = letters.chunks(10).map(String::from_iter).collect();
    layer.replace(data, &lines.join("\r\n\t "))
}

fn heading(encoding: &str) -> String {
    match encoding {
        "xml" => String::new(),
        "csv" | "base64" => format!(r#"encoding="{encoding}""#),
        packed => format!(r#"encoding="base64" compression="{packed}""#),
    }
}

fn data(encoding: &str, ids: &[u32]) -> String {
    let (plain, mut packed) =
        (ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>(), Vec::new());
    match encoding {
        "xml" => {
            return ids
                .iter()
                .map(|&id| {
                    if id == 0 { "<tile/>\n".to_owned() } else { format!("<tile gid=\"{id}\"/>\n") }
                })
                .collect();
        }
        "csv" => return ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n"),
        "zlib" => ZlibEncoder::new(&mut packed, Compression::default()).write_all(&plain).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::default()).write_all(&plain).unwrap(),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(
                &plain[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => packed = plain,
    }
    format!("\n  {}\n", BASE64_STANDARD.encode(packed))
}

pub(super) fn flipped(id: u32, combination: usize) -> u32 {
    (0..3).filter(|bit| combination >> bit & 1 == 1).fold(id, |id, bit| id | FLIPS[bit])
}
