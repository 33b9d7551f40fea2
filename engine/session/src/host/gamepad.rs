//! `Gamepad`.

use gullin_decay::{Api, Fault, Scope};
use gullin_sim::{Gamepads, PadAxis, PadButton};

use super::input::SWITCH_READINGS;
use super::support::{Text, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    api.query(scope, "count()", "How many players have joined.", |game, ()| {
        Ok(game.sim.input.gamepads.count() as f64)
    });
    api.query(scope, "joined()", "The slot that was claimed in this step, or 0.", |game, ()| {
        Ok(f64::from(game.sim.input.gamepads.joined()))
    });
    api.query(scope, "left()", "The slot that was given back in this step, or 0.", |game, ()| {
        Ok(f64::from(game.sim.input.gamepads.left()))
    });
    api.query(scope, "is_connected(slot)", "Whether it has a pad.", |game, (number,)| {
        Ok(game.sim.input.gamepads.is_connected(slot(number)?))
    });
    let signatures =
        ["is_down(slot, button)", "just_pressed(slot, button)", "just_released(slot, button)"];
    for (signature, (doc, read)) in signatures.into_iter().zip(SWITCH_READINGS) {
        api.query(scope, signature, doc, move |game, (number, name): (f64, Text)| {
            Ok(read(
                game.sim
                    .input
                    .gamepads
                    .button(slot(number)?, PadButton::from_name(&name).map_err(refusal)?),
            ))
        });
    }
    let doc =
        "A stick's is from -1 to 1, with right and down positive, and a trigger's is from 0 to 1.";
    api.query(scope, "axis(slot, axis)", doc, |game, (number, name): (f64, Text)| {
        Ok(f64::from(
            game.sim
                .input
                .gamepads
                .axis(slot(number)?, PadAxis::from_name(&name).map_err(refusal)?),
        ))
    });
}

fn slot(number: f64) -> Result<u8, Fault> {
    (0..=Gamepads::SLOTS).find(|slot| f64::from(*slot) == number).ok_or_else(|| {
        Fault::host(format!("a slot is a whole number from 0 to {}, not {number}", Gamepads::SLOTS))
    })
}
