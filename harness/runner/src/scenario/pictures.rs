//! Reading the steps that look at pixels.

use gullin_decay::Value;
use gullin_frame::Viewport;
use gullin_golden::{Options, Rect, Tolerance};
use gullin_world::{Problem, SourceFile};

use super::Action;
use super::Spanned;
use super::file::{PixelTable, StepTable};

pub(crate) fn check_in_frame([x, y]: [u32; 2], viewport: Viewport) -> Result<(), Problem> {
    let (width, height) = (viewport.width(), viewport.height());
    if x >= width || y >= height {
        return Err(Problem::invalid(format!(
            "pixel ({x}, {y}) is outside the {width}x{height} frame"
        ))
        .help("pixels count from (0, 0) at the top left"));
    }
    Ok(())
}

pub(super) fn pixel(
    PixelTable { at, is }: PixelTable,
    viewport: Viewport,
) -> Result<Action, Problem> {
    check_in_frame(at, viewport)?;
    let colour = Value::color_from_hex(&is).ok_or_else(|| {
        Problem::invalid(format!("`{is}` is not a colour"))
            .help("write it as \"#rrggbb\" or \"#rrggbbaa\"")
    })?;
    Ok(Action::Pixel { at, colour: colour.map(|channel| (channel * 255.0).round() as u8) })
}

pub(super) fn golden_options(
    step: &StepTable,
    file: &SourceFile,
    viewport: Viewport,
) -> Result<Options, Problem> {
    let (frame_width, frame_height) = (viewport.width(), viewport.height());
    let rect = |written: &Spanned<[u32; 4]>| {
        let [x, y, width, height] = *written.get_ref();
        let fits = width.min(height) > 0
            && x.saturating_add(width) <= frame_width
            && y.saturating_add(height) <= frame_height;
        fits.then_some(Rect { x, y, width, height }).ok_or_else(|| {
            Problem::invalid(format!(
                "this rectangle is empty, or leaves the {frame_width}x{frame_height} frame"
            ))
            .at(file.place(written.span()))
            .help("write it as [x, y, width, height]")
        })
    };
    let (default, written) = (Tolerance::default(), step.tolerance.as_ref().map(Spanned::get_ref));
    let mut options = Options::within(Tolerance {
        channel: written.and_then(|it| it.channel).unwrap_or(default.channel),
        pixels: written.and_then(|it| it.pixels).unwrap_or(default.pixels),
    });
    options.region = step.region.as_ref().map(rect).transpose()?;
    options.mask =
        step.mask.iter().flat_map(Spanned::get_ref).map(rect).collect::<Result<_, _>>()?;
    options.allow_blank = step.allow_blank.as_ref().is_some_and(|allowed| *allowed.get_ref());
    if !options.can_fail(frame_width, frame_height) {
        return Err(Problem::invalid("no frame could fail against this golden")
            .help("tighten its `tolerance` or `mask`"));
    }
    Ok(options)
}
