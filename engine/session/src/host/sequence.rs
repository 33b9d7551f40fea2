//! `Sequence`.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::Playhead;
use gullin_world::components::Sequences;
use gullin_world::{Problem, one_of};

use super::fields::{Field, change};
use super::support::{Text, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "Drives a [`sindri.sequence`](sequences.md). Sequences advance after scripts, so a read answers for the step before.";
    let scope = api.scope(Scope::GLOBAL, "Sequence", doc);
    api.command(
        scope,
        "play(entity, sequence)",
        "Does nothing if that one is already playing.",
        |game, (entity, name): (Handle, Text)| {
            game.component::<Sequences>(entity)?.named(&name).map_err(refusal)?;
            set_playing(game, entity, Some(name))
        },
    );
    api.command(scope, "stop(entity)", "Leaves what it moved where that is.", |game, (entity,)| {
        set_playing(game, entity, None)
    });
    api.command(scope, "restart(entity)", "Goes back to its start.", |game, (entity,)| {
        restart(game, entity)
    });
    api.command(
        scope,
        "set_speed(entity, speed)",
        "1 is normal, and 0 holds.",
        |game, (entity, speed)| {
            let speed = f32::stored(speed)?;
            change(game.component_mut::<Sequences>(entity)?, |sequences| sequences.speed = speed)
        },
    );
    api.query(scope, "playing(entity)", "Its name, or `\"\"`.", |game, (entity,)| {
        Ok(game.component::<Sequences>(entity)?.playing.clone().unwrap_or_default())
    });
    api.query(scope, "time(entity)", "In seconds.", |game, (entity,)| {
        Ok(playhead(game, entity)?.map_or(0.0, |playhead| playhead.time))
    });
    api.query(
        scope,
        "is_finished(entity)",
        "Whether one that does not loop has reached its end.",
        |game, (entity,)| Ok(playhead(game, entity)?.is_some_and(|playhead| playhead.finished)),
    );
    let doc =
        "True for one step after it is reached. A name that none of its sequences has is an error.";
    api.query(scope, "cued(entity, cue)", doc, |game, (entity, cue): (Handle, Text)| {
        let names = game
            .component::<Sequences>(entity)?
            .sequences
            .values()
            .flat_map(|sequence| &sequence.cues)
            .map(|cue| &cue.name);
        if !names.clone().any(|name| *name == cue) {
            return Err(refusal(
                Problem::invalid(format!("there is no cue `{cue}`"))
                    .maybe_help(one_of(&cue, names)),
            ));
        }
        Ok(game.sim.playheads.has_cued(game.entity(entity)?, &cue))
    });
}

fn set_playing(game: &mut Game, entity: Handle, name: Option<Text>) -> Result<(), Fault> {
    let playing = &mut game.component_mut::<Sequences>(entity)?.playing;
    if std::mem::replace(playing, name) == *playing { Ok(()) } else { restart(game, entity) }
}

fn restart(game: &mut Game, handle: Handle) -> Result<(), Fault> {
    let entity = game.component::<Sequences>(handle).and(game.entity(handle))?;
    game.sim.playheads.restart(entity);
    Ok(())
}

fn playhead(game: &Game, entity: Handle) -> Result<Option<&Playhead>, Fault> {
    game.component::<Sequences>(entity)?;
    Ok(game.sim.playheads.of(&game.world, game.entity(entity)?))
}
