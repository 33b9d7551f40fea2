//! What belongs to the run as a whole: its log, its frame, its scene, its clock and its board.

use gullin_decay::{Api, Fault, Scope, Value};
use gullin_sim::{Clock, STEP_SECONDS};

use super::support::Text;
use crate::game::{Game, SceneChange};
use crate::state::{NameKind, Output};

pub(super) fn declare(api: &mut Api<Game>) {
    api.output(
        Scope::GLOBAL,
        "print(value)",
        "Logs a line, tagged with the entity.",
        |game, (value,): (Value,)| {
            game.print(&value);
            Ok(())
        },
    );

    let viewport = api.scope(Scope::GLOBAL, "Viewport", "");
    api.reading(viewport, "aspect", "The frame's width over its height.", |game, ()| {
        Ok(game.sim.viewport.aspect())
    });

    let doc = "A scene is named by its file's name, such as `\"menu.scene\"`. A change waits for the end of the step, and the first one asked for wins.";
    let scene = api.scope(Scope::GLOBAL, "Scene", doc);
    api.query(scene, "current()", "The one being played.", |game, ()| {
        Ok(Text::from(game.world.scene_name()))
    });
    let doc = "Switches this scene off, and plays that one: as it was left, if it has been played before.";
    api.command(scene, "go(name)", doc, |game, (name,): (Text,)| change_scene(game, name, false));
    api.command(
        scene,
        "restart(name)",
        "The same, but from its beginning.",
        |game, (name,): (Text,)| change_scene(game, name, true),
    );

    let time = api.scope(Scope::GLOBAL, "Time", "In seconds.");
    api.reading(
        time,
        "delta",
        "The length of this step, which `scale` changes. In a message or a handler it is 0.",
        |game, ()| Ok(game.caller.delta),
    );
    let doc =
        "How long this script has run, this step included. In a scenario, how long the game has.";
    api.reading(time, "elapsed", doc, |game, ()| Ok(game.caller.elapsed));
    api.reading(time, "real_delta", "The length of a step, whatever `scale` is.", |_, ()| {
        Ok(f64::from(STEP_SECONDS))
    });
    api.variable(
        time,
        "scale",
        "How fast this scene's time passes from the next step on, from 0 to 10. At 0 it is [paused](scripts.md#time-and-pausing).",
        |game| game.sim.clock.scale(),
        |game, scale| {
            let refusal = || Fault::host(format!("expected a number from 0 to {}, found {scale}", Clock::FASTEST));
            game.sim.clock.set_scale(scale).then_some(()).ok_or_else(refusal)
        },
    );

    let board = api.scope(
        Scope::GLOBAL,
        "Game",
        "Numbers that every script shares for the length of a run. The fields of `state Game` are these same numbers.",
    );
    let doc = "Ends the game once this step is over. The save is written, and the window closes.";
    api.command(board, "quit()", doc, |game, ()| {
        game.sim.has_quit = true;
        Ok(())
    });
    let doc = "In an exported game, saves all the play so far as a [bug report](shipping.md#bug-reports) once this step is over. Anywhere else it does nothing.";
    api.command(board, "save_report()", doc, |game, ()| {
        game.say(Output::ReportWanted);
        Ok(())
    });
    let doc = "The number under this name, or `fallback` if there is none.";
    api.query(board, "get(name, fallback)", doc, |game, (name, fallback): (Text, f64)| {
        let found = game.board.get(&name);
        game.note_lookup(NameKind::GameKey, &name, found.is_some());
        Ok(found.unwrap_or(fallback))
    });
    api.command(
        board,
        "set(name, value)",
        "Leaves a number under this name.",
        |game, (name, value): (Text, f64)| {
            game.note_lookup(NameKind::GameKey, &name, true);
            game.board.set(name, value);
            Ok(())
        },
    );
}

fn change_scene(game: &mut Game, name: Text, restarts: bool) -> Result<(), Fault> {
    let scene = game.world.find_scene(&name).map_err(|problem| {
        Fault::host(
            problem.place().map(|place| format!("{place}: ")).unwrap_or_default()
                + &problem.summary(),
        )
    })?;
    game.next_scene.get_or_insert(SceneChange { name, scene, restarts });
    Ok(())
}
