//! `gamepad`: connecting a gamepad, and moving its sticks and triggers.

use std::num::NonZeroU8;

use gullin_sim::{Control, InputEvent, PadAxis};
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::{OneOrMany, Reader};

keys! {
    /// Connects or disconnects a gamepad, or sets its axes.
    gamepad: OneOrMany<Pad> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("gamepad", Role::InstantInput, read)];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pad {
    id: Option<NonZeroU8>,
    connected: Option<bool>,
    left_x: Option<f32>,
    left_y: Option<f32>,
    right_x: Option<f32>,
    right_y: Option<f32>,
    left_trigger: Option<f32>,
    right_trigger: Option<f32>,
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.gamepad.gamepad.take(), add_pad);
}

fn add_pad(reader: &mut Reader<'_>, pad: Pad) -> Result<(), Problem> {
    let number = pad.id.map_or(1, u8::from);
    let disconnects = pad.connected == Some(false);
    let values =
        [pad.left_x, pad.left_y, pad.right_x, pad.right_y, pad.left_trigger, pad.right_trigger];
    if pad.connected.is_none() && values.iter().all(Option::is_none) {
        return Err(Problem::invalid("this does nothing").help(
            "give it an axis such as `left_x`, or `connected`; a button is pressed as `press = \"gamepad.south\"`",
        ));
    }
    if let Some(is_connected) = pad.connected {
        reader.add_input(InputEvent::PadConnected(number, is_connected));
    }
    for (axis, value) in PadAxis::ALL.into_iter().zip(values) {
        let Some(value) = value else { continue };
        let least = if axis.as_button().is_some() { 0.0 } else { -1.0 };
        if !(least..=1.0).contains(&value) || disconnects {
            return Err(Problem::invalid(format!(
                "`{}` is from {least} to 1, on a pad that is connected",
                axis.name()
            )));
        }
        reader.add_input(InputEvent::PadAxis(number, axis, value));
    }
    if disconnects {
        reader
            .input
            .down
            .retain(|control| !matches!(control, Control::Pad(pad, _) if *pad == number));
    }
    Ok(())
}
