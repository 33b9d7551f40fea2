//! `Action`.

use gullin_decay::{Api, Fault, Scope};
use gullin_sim::ActionValue;

use super::support::{Text, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    api.query(scope, "held(name)", "Whether it is at least half way.", |game, (name,)| {
        Ok(read(game, &name)?.held)
    });
    api.query(scope, "pressed(name)", "True for one step.", |game, (name,)| {
        Ok(read(game, &name)?.pressed)
    });
    api.query(scope, "released(name)", "True for one step.", |game, (name,)| {
        Ok(read(game, &name)?.released)
    });
    api.query(scope, "axis(name)", "From -1 to 1. Of a vector, this is its X.", |game, (name,)| {
        Ok(f64::from(read(game, &name)?.value.x))
    });
    api.query(
        scope,
        "vector(name)",
        "Up is positive, and it is no longer than 1.",
        |game, (name,)| Ok(read(game, &name)?.value.as_dvec2().to_array()),
    );
    let doc = "Each as one source, or as two or four joined by `/`.";
    api.query(scope, "bindings(name)", doc, |game, (name,): (Text,)| {
        let bindings = game.sim.actions.bindings(&game.world, &name).map_err(refusal)?;
        Ok(bindings.iter().map(|binding| Text::from(binding.to_string())).collect::<Vec<_>>())
    });
    let doc = "Replaces a binding from the next step on. An index equal to their count adds one.";
    api.command(
        scope,
        "rebind(name, index, binding)",
        doc,
        |game, (name, index, text): (Text, f64, Text)| {
            if !(index >= 0.0 && index.fract() == 0.0) {
                return Err(Fault::host(format!("an index is a whole number from 0, not {index}")));
            }
            game.sim.actions.rebind(&mut game.world, &name, index as usize, &text).map_err(refusal)
        },
    );
    let doc = "The source that was pressed in this step, such as `key.Q`, or `\"\"`.";
    api.query(scope, "last_pressed()", doc, |game, ()| {
        Ok(Text::from(game.sim.actions.last_pressed().unwrap_or_default()))
    });
}

fn read(game: &Game, name: &Text) -> Result<ActionValue, Fault> {
    game.sim.actions.get(name).map_err(refusal)
}
