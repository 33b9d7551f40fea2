//! Naming an image that is not a PNG.

use std::fmt::Display;

use crate::Problem;

/// The problem with an image that the PNG decoder has refused for `cause`. If it is really in
/// another format, the problem names that.
pub fn unreadable_image(name: &str, bytes: &[u8], cause: impl Display) -> Problem {
    if let Some(format) = other_format(name, bytes) {
        return Problem::invalid(format!(
            "{name} is in {format} format, and Gullin reads only PNG"
        ))
        .help("export it as a PNG");
    }
    let help = if bytes.starts_with(b"version https://git-lfs") {
        "it is a Git LFS pointer: run `git lfs pull`"
    } else {
        "export it again as a PNG"
    };
    Problem::invalid(format!("{name} is not a readable PNG: {cause}")).help(help)
}

fn other_format(name: &str, bytes: &[u8]) -> Option<String> {
    match image::guess_format(bytes) {
        Ok(image::ImageFormat::Png) => return None,
        Ok(format) => return Some(format!("{format:?}").to_uppercase()),
        Err(_) => {}
    }
    // The `image` crate knows no signature for these, so the name decides.
    let format = match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "ase" | "aseprite" => "Aseprite",
        "kra" => "Krita",
        "psd" => "Photoshop",
        "svg" | "svgz" => "SVG",
        "tga" => "TGA",
        "xcf" => "GIMP",
        _ => return None,
    };
    Some(format.to_owned())
}
