use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::EntityId;
use gullin_world::components::{Model, ModelAnimation, SpriteAnimation};

use super::support::{Text, narrow};
use crate::game::Game;

/// An entity whose animation a script drives. One that has both kinds is taken as a sprite.
#[derive(Clone, Copy)]
enum Animated {
    Sprite(EntityId),
    Model(EntityId),
}

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "Drives a `sindri.animation.sprite`, or the clips of a `sindri.model`. Animations advance after \
               scripts, so a read answers for the step before.";
    let scope = api.scope(Scope::GLOBAL, "Animation", doc);
    api.command(scope, "play(entity, clip)", "Does nothing if that clip is already playing.", play);
    let doc = "Plays nothing, and shows the image's own sprite or the model's rest pose.";
    api.command(scope, "stop(entity)", doc, stop);
    api.command(
        scope,
        "restart(entity)",
        "Goes back to the first frame.",
        |game, (handle,): (Handle,)| {
            match animated(game, handle)? {
                Animated::Sprite(entity) => game.sim.animations.restart(entity),
                Animated::Model(entity) => game.sim.animations.restart_model(entity),
            }
            Ok(())
        },
    );
    api.command(scope, "set_speed(entity, speed)", "1 is normal, and 0 holds.", set_speed);
    api.query(
        scope,
        "clip(entity)",
        "The clip that is playing, or `\"\"`.",
        |game, (handle,): (Handle,)| {
            Ok(playing_name(game, animated(game, handle)?).cloned().unwrap_or_default())
        },
    );
    let doc = "The position within the clip, from 0. A model's clip has 60 frames a second.";
    api.query(scope, "frame(entity)", doc, |game, (handle,): (Handle,)| {
        Ok(match animated(game, handle)? {
            Animated::Sprite(entity) => game.sim.animations.cursor(entity).frame as f64,
            Animated::Model(entity) => game.sim.animations.model_cursor(entity).frame(),
        })
    });
    let doc = "Whether a clip that does not loop has shown its last frame in full.";
    api.query(scope, "is_finished(entity)", doc, |game, (handle,): (Handle,)| {
        Ok(match animated(game, handle)? {
            Animated::Sprite(entity) => game.sim.animations.cursor(entity).finished,
            Animated::Model(entity) => game.sim.animations.model_cursor(entity).finished,
        })
    });
}

/// A clip that is not there is a problem with the scene, so it does not stop the script.
fn play(game: &mut Game, (handle, clip): (Handle, Text)) -> Result<(), Fault> {
    let target = animated(game, handle)?;
    if playing_name(game, target) == Some(&clip) {
        return Ok(());
    }
    let (unknown_clip, path) = match target {
        Animated::Sprite(_) => {
            let animation = game.component_mut::<SpriteAnimation>(handle)?;
            animation.set_playing(Some(clip));
            (animation.unknown_clip(), ["components", "sindri.animation.sprite", "clips"])
        }
        Animated::Model(entity) => {
            game.world.add_model_animation(entity);
            let animation = game.component_mut::<ModelAnimation>(handle)?;
            animation.set_playing(Some(clip));
            (animation.unknown_clip(), ["components", "sindri.model", "asset"])
        }
    };
    if let Some(problem) = unknown_clip {
        let problem = problem
            .note(format!("`Animation.play` asked for it in frame {}", game.current_frame()));
        game.report(game.world.blame(game.entity(handle)?, &path, problem));
    }
    Ok(())
}

fn stop(game: &mut Game, (handle,): (Handle,)) -> Result<(), Fault> {
    match animated(game, handle)? {
        Animated::Sprite(_) => game.component_mut::<SpriteAnimation>(handle)?.set_playing(None),
        Animated::Model(entity) => {
            if let Some(animation) = game.world.get_mut::<ModelAnimation>(entity) {
                animation.set_playing(None);
            }
        }
    }
    Ok(())
}

fn set_speed(game: &mut Game, (handle, speed): (Handle, f64)) -> Result<(), Fault> {
    if speed < 0.0 {
        return Err(Fault::host(format!("a speed cannot be negative, and this is {speed}")));
    }
    let [speed] = narrow([speed])?;
    match animated(game, handle)? {
        Animated::Sprite(_) => game.component_mut::<SpriteAnimation>(handle)?.speed = speed,
        Animated::Model(entity) => {
            game.world.add_model_animation(entity);
            game.component_mut::<ModelAnimation>(handle)?.speed = speed;
        }
    }
    Ok(())
}

fn playing_name(game: &Game, target: Animated) -> Option<&Text> {
    match target {
        Animated::Sprite(entity) => game.world.get::<SpriteAnimation>(entity)?.playing_name(),
        Animated::Model(entity) => game.world.get::<ModelAnimation>(entity)?.playing_name(),
    }
}

fn animated(game: &Game, handle: Handle) -> Result<Animated, Fault> {
    let entity = game.entity(handle)?;
    if game.world.get::<SpriteAnimation>(entity).is_some() {
        return Ok(Animated::Sprite(entity));
    }
    if game.world.get::<Model>(entity).is_some() {
        return Ok(Animated::Model(entity));
    }
    let label = game.world.label(entity);
    Err(Fault::host(format!("entity `{label}` has no `sindri.animation.sprite` or `sindri.model`")))
}
