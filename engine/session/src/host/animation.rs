use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::Cursor;
use gullin_world::components::SpriteAnimation;

use super::support::{Text, narrow};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "Drives a `sindri.animation.sprite`. Animations advance after scripts, so a read answers for the \
               step before.";
    let scope = api.scope(Scope::GLOBAL, "Animation", doc);
    api.command(scope, "play(entity, clip)", "Does nothing if that clip is already playing.", play);
    api.command(
        scope,
        "stop(entity)",
        "Plays nothing, and shows the image's own sprite.",
        |game, (entity,): (Handle,)| {
            game.component_mut::<SpriteAnimation>(entity)?.set_playing(None);
            Ok(())
        },
    );
    api.command(
        scope,
        "restart(entity)",
        "Goes back to the first frame.",
        |game, (entity,): (Handle,)| {
            cursor(game, entity)?;
            game.sim.animations.restart(game.entity(entity)?);
            Ok(())
        },
    );
    api.command(
        scope,
        "set_speed(entity, speed)",
        "1 is normal, and 0 holds.",
        |game, (entity, speed): (Handle, f64)| {
            if speed < 0.0 {
                return Err(Fault::host(format!(
                    "a speed cannot be negative, and this is {speed}"
                )));
            }
            [game.component_mut::<SpriteAnimation>(entity)?.speed] = narrow([speed])?;
            Ok(())
        },
    );
    api.query(
        scope,
        "clip(entity)",
        "The clip that is playing, or `\"\"`.",
        |game, (entity,): (Handle,)| {
            Ok(game
                .component::<SpriteAnimation>(entity)?
                .playing_name()
                .cloned()
                .unwrap_or_default())
        },
    );
    api.query(
        scope,
        "frame(entity)",
        "The position within the clip, from 0.",
        |game, (entity,): (Handle,)| Ok(cursor(game, entity)?.frame as f64),
    );
    let doc = "Whether a clip that does not loop has shown its last frame in full.";
    api.query(scope, "is_finished(entity)", doc, |game, (entity,): (Handle,)| {
        Ok(cursor(game, entity)?.finished)
    });
}

/// A clip that is not there is a problem with the scene, so it does not stop the script.
fn play(game: &mut Game, (handle, clip): (Handle, Text)) -> Result<(), Fault> {
    let animation = game.component_mut::<SpriteAnimation>(handle)?;
    if animation.playing_name() == Some(&clip) {
        return Ok(());
    }
    animation.set_playing(Some(clip));
    if let Some(problem) = animation.unknown_clip() {
        let problem = problem
            .note(format!("`Animation.play` asked for it in frame {}", game.current_frame()));
        let path = ["components", "sindri.animation.sprite", "clips"];
        game.report(game.world.blame(game.entity(handle)?, &path, problem));
    }
    Ok(())
}

fn cursor(game: &Game, entity: Handle) -> Result<Cursor, Fault> {
    game.component::<SpriteAnimation>(entity)?;
    Ok(game.sim.animations.cursor(game.entity(entity)?))
}
