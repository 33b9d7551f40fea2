//! A film as an animated PNG or a GIF. Each picture holds only the rectangle that has changed.

use std::error::Error;

use gullin_golden::{Image, Options, Rect, Tolerance, compare};
use gullin_runner::{Film, Gpu};
use gullin_world::Problem;

use crate::console::problem;
use crate::guard::picture_mark;
use crate::pictures::png_encoder;

const FRAMES_PER_SECOND: u16 = 60;

/// How many pixels are passed over in choosing a GIF's colours, when there are more than 256.
const SAMPLING: i32 = 10;

type Written = Result<(), Box<dyn Error>>;

/// `every` is how many frames each picture lasts.
pub(crate) fn png(film: &Film<'_>, gpu: &Gpu, every: u16) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut encoder = png_encoder(&mut bytes, film.size(), "capture")?;
    encoder.set_animated(film.length().try_into().map_err(problem)?, 0).map_err(problem)?;
    encoder.set_frame_delay(every, FRAMES_PER_SECOND).map_err(problem)?;
    let mut writer = encoder.write_header().map_err(problem)?;
    each_change(film, gpu, |Rect { x, y, width, height }, pixels| {
        writer.reset_frame_position()?;
        writer.set_frame_dimension(width, height)?;
        writer.set_frame_position(x, y)?;
        Ok(writer.write_image_data(&pixels)?)
    })?;
    writer.finish().map_err(problem)?;
    Ok(bytes)
}

pub(crate) fn gif(film: &Film<'_>, gpu: &Gpu, every: u16) -> Result<Vec<u8>, Problem> {
    let [width, height] = film.size().map(|side| side as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(problem)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(problem)?;
    let comment = picture_mark("capture");
    encoder
        .write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()])
        .map_err(problem)?;
    // A GIF counts in hundredths of a second, so its delays vary to keep time.
    let (mut shown, hundredths) =
        (0, |pictures: u64| pictures * u64::from(every) * 100 / u64::from(FRAMES_PER_SECOND));
    each_change(film, gpu, |Rect { x, y, width, height }, mut pixels| {
        for pixel in pixels.pixels_mut() {
            pixel[3] = u8::MAX;
        }
        let mut frame =
            gif::Frame::from_rgba_speed(width as u16, height as u16, &mut pixels, SAMPLING);
        (frame.left, frame.top, frame.delay) =
            (x as u16, y as u16, (hundredths(shown + 1) - hundredths(shown)) as u16);
        shown += 1;
        Ok(encoder.write_frame(&frame)?)
    })?;
    encoder.into_inner().map_err(problem)
}

fn each_change(
    film: &Film<'_>,
    gpu: &Gpu,
    mut write: impl FnMut(Rect, Image) -> Written,
) -> Result<(), Problem> {
    let mut last: Option<Image> = None;
    film.render(gpu, |image| {
        let rect @ Rect { x, y, width, height } = match &last {
            None => Rect { x: 0, y: 0, width: image.width(), height: image.height() },
            Some(last) => {
                let difference =
                    compare(last, &image, &Options::within(Tolerance::EXACT)).map_err(problem)?;
                difference.region.unwrap_or(Rect { x: 0, y: 0, width: 1, height: 1 })
            }
        };
        write(rect, image::imageops::crop_imm(last.insert(image), x, y, width, height).to_image())
            .map_err(problem)
    })
}
