//! What belongs to the run as a whole: its log, its clock and its board.

use gullin_decay::{Api, Scope, Value};

use super::Text;
use crate::Output;
use crate::game::Game;

pub(super) fn declare_print(api: &mut Api<Game>) {
    api.command(
        Scope::GLOBAL,
        "print(value)",
        "Logs a line, tagged with the entity.",
        |game, (value,): (Value,)| {
            let entity = game.caller.entity.map(|entity| game.world.label(entity));
            game.output.push(Output::Printed { entity, text: value.to_string() });
            Ok(())
        },
    );
}

pub(super) fn declare(api: &mut Api<Game>) {
    let time = api.scope(Scope::GLOBAL, "Time", "In seconds.");
    api.reading(time, "delta", "The length of this step.", |game, ()| Ok(game.caller.delta));
    let doc =
        "How long this script has run, this step included. In a scenario, how long the game has.";
    api.reading(time, "elapsed", doc, |game, ()| Ok(game.caller.elapsed));

    let board = api.scope(
        Scope::GLOBAL,
        "Game",
        "Numbers that every script shares for the length of a run.",
    );
    let doc = "The number under this name, or `fallback` if there is none.";
    api.query(board, "get(name, fallback)", doc, |game, (name, fallback): (Text, f64)| {
        Ok(game.board.get(&name).copied().unwrap_or(fallback))
    });
    api.command(
        board,
        "set(name, value)",
        "Leaves a number under this name.",
        |game, (name, value): (Text, f64)| {
            game.board.insert(name, value);
            Ok(())
        },
    );
}
