//! Naming an image that is in none of the formats that Gullin reads.

use super::aseprite;
use crate::Problem;

/// The problem with such a file. If it is in some other format, the problem names that.
pub(super) fn unknown_format(name: &str, bytes: &[u8]) -> Problem {
    if aseprite::has_signature(bytes) {
        return Problem::invalid(format!("{name} is an Aseprite file under another name"))
            .help("end its name with `.aseprite`");
    }
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    if let Some(format) = other_format(&extension, bytes) {
        return Problem::invalid(format!(
            "{name} is in {format} format, and Gullin reads only PNG, JPEG, WebP and Aseprite files"
        ))
        .help("export it as a PNG");
    }
    let expected = match extension.as_str() {
        "jpg" | "jpeg" => "JPEG",
        "webp" => "WebP",
        "ase" | "aseprite" => "Aseprite file",
        _ => "PNG",
    };
    let help = if bytes.starts_with(b"version https://git-lfs") {
        "it is a Git LFS pointer: run `git lfs pull`"
    } else {
        "save or export it again"
    };
    let cause = if bytes.is_empty() { "it is empty" } else { "it does not start as one does" };
    Problem::invalid(format!("{name} is not a readable {expected}: {cause}")).help(help)
}

fn other_format(extension: &str, bytes: &[u8]) -> Option<String> {
    if let Ok(format) = image::guess_format(bytes) {
        return Some(format!("{format:?}").to_uppercase());
    }
    // The `image` crate knows no signature for these, so the name decides.
    let format = match extension {
        "ase" if bytes.starts_with(b"ASEF") => "Adobe's swatch",
        "heic" | "heif" => "HEIF",
        "kra" => "Krita",
        "psd" => "Photoshop",
        "svg" | "svgz" => "SVG",
        "tga" => "TGA",
        "xcf" => "GIMP",
        _ => return None,
    };
    Some(format.to_owned())
}
