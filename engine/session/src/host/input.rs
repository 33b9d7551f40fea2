use gullin_decay::{Api, Fault, Scope};
use gullin_sim::Key;

use super::Text;
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc =
        "Keys are named by where they are, in any letter case. A name that no key has is an error.";
    let input = api.scope(Scope::GLOBAL, "Input", doc);
    let keyboard = api.scope(input, "Keyboard", "The same calls as on `Input` itself.");
    for scope in [input, keyboard] {
        api.query(scope, "is_down(key)", "Whether it is held.", |game, (name,): (Text,)| {
            Ok(game.sim.keyboard.is_down(game.asked_for(&name)?))
        });
        api.query(scope, "just_pressed(key)", "True for one step.", |game, (name,): (Text,)| {
            Ok(game.sim.keyboard.just_pressed(game.asked_for(&name)?))
        });
        api.query(scope, "just_released(key)", "True for one step.", |game, (name,): (Text,)| {
            Ok(game.sim.keyboard.just_released(game.asked_for(&name)?))
        });
        let doc = "-1, 0 or 1. Opposed keys cancel.";
        api.query(
            scope,
            "axis(negative, positive)",
            doc,
            |game, (negative, positive): (Text, Text)| {
                Ok(f64::from(
                    game.sim.keyboard.axis(game.asked_for(&negative)?, game.asked_for(&positive)?),
                ))
            },
        );
    }
    let doc = "The scene's [input actions](input.md#actions), as they were read before any script ran in this step.";
    for scope in [
        api.scope(Scope::GLOBAL, "Action", doc),
        api.scope(input, "Action", "The same as `Action`."),
    ] {
        super::actions::declare(api, scope);
    }
    api.unsupported(input, "Gamepad Gesture Pointer Stick Touch");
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
