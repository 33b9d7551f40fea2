use gullin_decay::{Api, Fault, Scope};
use gullin_sim::{Key, Switch};

use super::support::Text;
use crate::game::Game;

type SwitchReading = (&'static str, fn(Switch) -> bool);

/// The documentation and the getter of `is_down`, `just_pressed` and `just_released`, in that
/// order.
pub(super) const SWITCH_READINGS: [SwitchReading; 3] = [
    ("Whether it is held.", |switch| switch.is_down),
    ("True for one step.", |switch| switch.was_pressed),
    ("True for one step.", |switch| switch.was_released),
];

pub(super) fn declare(api: &mut Api<Game>) {
    let doc =
        "Keys are named by where they are, in any letter case. A name that no key has is an error.";
    let input = api.scope(Scope::GLOBAL, "Input", doc);
    let keyboard = api.scope(input, "Keyboard", "The same calls as on `Input` itself.");
    for scope in [input, keyboard] {
        api.query(scope, "is_down(key)", "Whether it is held.", |game, (name,): (Text,)| {
            Ok(game.sim.input.keys().is_down(game.asked_for(&name)?))
        });
        api.query(scope, "just_pressed(key)", "True for one step.", |game, (name,): (Text,)| {
            Ok(game.sim.input.keys().just_pressed(game.asked_for(&name)?))
        });
        api.query(scope, "just_released(key)", "True for one step.", |game, (name,): (Text,)| {
            Ok(game.sim.input.keys().just_released(game.asked_for(&name)?))
        });
        let doc = "-1, 0 or 1. Opposed keys cancel.";
        api.query(
            scope,
            "axis(negative, positive)",
            doc,
            |game, (negative, positive): (Text, Text)| {
                Ok(f64::from(
                    game.sim
                        .input
                        .keys()
                        .axis(game.asked_for(&negative)?, game.asked_for(&positive)?),
                ))
            },
        );
    }
    let doc = "The scene's [input actions](input.md#actions), as they were read before any script ran in this step.";
    gathered(api, input, "Action", doc, super::actions::declare);
    let doc = "[Pads](input.md#gamepads), by player slot from 1 to 8. Slot 0 is every pad at once.";
    gathered(api, input, "Gamepad", doc, super::gamepad::declare);
    super::pointer::declare(api, input);
}

/// Declares a namespace both on its own and under `Input`.
pub(super) fn gathered(
    api: &mut Api<Game>,
    input: Scope,
    name: &'static str,
    doc: &'static str,
    declare: fn(&mut Api<Game>, Scope),
) {
    let scope = api.scope(Scope::GLOBAL, name, doc);
    declare(api, scope);
    api.alias(input, name, scope);
}

impl Game {
    fn asked_for(&self, name: &str) -> Result<Key, Fault> {
        key(name).inspect(|&key| self.keys_read.update(|keys| keys.with(key)))
    }
}

fn key(name: &str) -> Result<Key, Fault> {
    Key::from_name(name)
        .ok_or_else(|| Fault::host(format!("there is no key `{name}`; {}", Key::help_for(name))))
}
