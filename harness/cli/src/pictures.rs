//! Still pictures that commands write.

use std::path::Path;

use gullin_disk as disk;
use gullin_golden::Image;
use gullin_world::Problem;

use crate::console::problem;
use crate::guard::picture_mark;

/// Stops a slip of the shell from giving an image the name of a scene.
pub(crate) fn require_png_name(path: &Path) -> Result<(), Problem> {
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("png") => {
            Err(Problem::invalid(format!("{} is not a PNG's name", disk::display(path)))
                .help("end it with `.png`"))
        }
        _ => Ok(()),
    }
}

/// An encoder for a PNG that bears the mark of the command which writes it.
pub(crate) fn png_encoder<'a>(
    bytes: &'a mut Vec<u8>,
    [width, height]: [u32; 2],
    command: &str,
) -> Result<png::Encoder<'static, &'a mut Vec<u8>>, Problem> {
    let mut encoder = png::Encoder::new(bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".to_owned(), picture_mark(command)).map_err(problem)?;
    Ok(encoder)
}

/// An image as such a PNG.
pub(crate) fn png(image: &Image, command: &str) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let encoder = png_encoder(&mut bytes, image.dimensions().into(), command)?;
    let mut writer = encoder.write_header().map_err(problem)?;
    writer.write_image_data(image).and_then(|()| writer.finish()).map_err(problem)?;
    Ok(bytes)
}
