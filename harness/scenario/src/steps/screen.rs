//! `viewport`, `safe_area` and `pixel_ratio`: the size of the frame, the part that anchors avoid, and
//! how dense its pixels are.

use gullin_frame::Viewport;
use gullin_sim::InputEvent;
use gullin_world::Problem;

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::Reader;

keys! {
    /// Resizes the frame to this width and height.
    viewport: [u32; 2],
    /// The pixels at the top, right, bottom and left that anchors keep out of from now on.
    safe_area: [u32; 4],
    /// How many of the frame's pixels make one of a stylesheet's from now on.
    pixel_ratio: f32,
}

pub(super) const STEPS: &[Descriptor] = &[
    Descriptor::new("viewport", Role::InstantInput, read_viewport),
    Descriptor::new("safe_area", Role::InstantInput, read_safe_area),
    Descriptor::new("pixel_ratio", Role::InstantInput, read_pixel_ratio),
];

fn read_viewport(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.screen.viewport.take(), |reader, [width, height]| {
        let viewport =
            Viewport::new(width, height).map_err(|error| Problem::invalid(error.to_string()))?;
        reader.input.viewport = viewport;
        reader.add_input(InputEvent::Viewport(viewport));
        Ok(())
    });
}

fn read_safe_area(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.screen.safe_area.take(), add_safe_area);
}

fn read_pixel_ratio(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.screen.pixel_ratio.take(), |reader, ratio| {
        if !(0.1..=16.0).contains(&ratio) {
            return Err(Problem::invalid("a pixel ratio is from 0.1 to 16")
                .help("it is 1 on an ordinary display, and 2 or 3 on a dense one"));
        }
        reader.add_input(InputEvent::PixelRatio(ratio));
        Ok(())
    });
}

/// The `safe_area` at the top of a scenario is read with this too.
pub(crate) fn add_safe_area(reader: &mut Reader<'_>, insets: [u32; 4]) -> Result<(), Problem> {
    let [top, right, bottom, left] = insets;
    let viewport = reader.input.viewport;
    if left.saturating_add(right) >= viewport.width()
        || top.saturating_add(bottom) >= viewport.height()
    {
        return Err(Problem::invalid("this leaves nothing of the frame")
            .help("give the pixels to keep out of, as [top, right, bottom, left]"));
    }
    reader.add_input(InputEvent::SafeArea(insets));
    Ok(())
}
