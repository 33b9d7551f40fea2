//! `wheel`: scrolling.

use gullin_sim::InputEvent;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::{Reader, distance_in_pixels};

keys! {
    /// Scrolls down by this many pixels, or by [right, down], in one frame.
    wheel: Wheel,
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("wheel", Role::TimedInput, read).with_companions(&["hold"])];

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected the pixels to scroll down by, or [right, down]")]
pub(crate) enum Wheel {
    Down(f32),
    Both([f32; 2]),
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.ask_for_first_frame(&table.wheel.wheel);
    reader.one(table.wheel.wheel.take(), |reader, wheel| {
        let pixels = match wheel {
            Wheel::Down(down) => [0.0, down],
            Wheel::Both(both) => both,
        };
        reader.add_input(InputEvent::Wheel(distance_in_pixels(pixels)?));
        Ok(())
    });
}
