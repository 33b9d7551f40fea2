//! `click` and `tap`: a press and a release in one place.

use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::KeyContent;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::Frames;
use crate::read::{Reader, Target, TargetOr, frame_count};

keys! {
    /// Presses and releases a mouse button on a pixel or an entity.
    click: TargetOr<PressTable>,
    /// Puts a finger on a pixel or an entity, and lifts it.
    tap: TargetOr<PressTable>,
}

pub(super) const STEPS: &[Descriptor] = &[
    Descriptor::new("click", Role::TimedInput, read_click)
        .holding(KeyContent::Targets)
        .with_companions(&["frames", "hold"]),
    Descriptor::new("tap", Role::TimedInput, read_tap)
        .holding(KeyContent::Targets)
        .with_companions(&["frames", "hold"]),
];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PressTable {
    at: Target,
    /// How far right and down the entity to press, each from 0 to 1.
    within: Option<[f64; 2]>,
    button: Option<String>,
    /// How many frames it stays down for.
    hold: Option<u32>,
}

fn read_click(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.click.click.take(), |reader, written| add_press(reader, written, None));
}

fn read_tap(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.click.tap.take(), |reader, written| {
        let free_finger = (1..).find(|id| !reader.input.fingers.contains(id));
        add_press(reader, written, free_finger)
    });
}

fn add_press(
    reader: &mut Reader<'_>,
    written: TargetOr<PressTable>,
    finger: Option<u32>,
) -> Result<(), Problem> {
    let PressTable { at, within, button, hold } = match written {
        TargetOr::Target(at) => PressTable { at, within: None, button: None, hold: None },
        TargetOr::Table(table) => table,
    };
    let target = at.within(within)?;
    let frames = frame_count(hold.unwrap_or(1))?;
    reader.add_stroke(target, finger, button, |reader| reader.add_effect(Frames(frames)))
}
