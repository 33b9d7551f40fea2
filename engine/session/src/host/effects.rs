//! `particles` and `Effects`.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::components::{Burst, Particles};

use super::parts::{Named, Part};
use super::support::narrow;
use crate::game::Game;

const PLAY: &str = "Starts it throwing, and gives 1.";
const STOP: &str = "Stops it, and gives 1. What it has thrown lives on.";
const EMIT: &str =
    "Throws that many at once, playing or not, and gives how many its `max` left room for.";

type Emitter = Part<Particles>;

impl Named for Particles {
    const TYPE: &str = "Particles";
}

pub(super) fn declare(api: &mut Api<Game>) {
    let part = Emitter::declare(
        api,
        "particles(name)",
        "A `sindri.particles`. It can be kept and compared. A write is for the flecks still to come.",
    );
    api.command(part, "play()", PLAY, |game, (emitter,)| set_playing(game, &emitter, true));
    api.command(part, "stop()", STOP, |game, (emitter,)| set_playing(game, &emitter, false));
    api.command(part, "emit(count)", EMIT, |game, (emitter, count)| emit(game, &emitter, count));

    let doc = "Flecks have a random stream of their own. `play`, `stop` and `emit` act on an entity's unnamed emitter.";
    let scope = api.scope(Scope::GLOBAL, "Effects", doc);
    api.command(scope, "play(entity)", PLAY, |game, (entity,)| {
        set_playing(game, &Part::unnamed(entity), true)
    });
    api.command(scope, "stop(entity)", STOP, |game, (entity,)| {
        set_playing(game, &Part::unnamed(entity), false)
    });
    api.command(scope, "emit(entity, count)", EMIT, |game, (entity, count)| {
        emit(game, &Part::unnamed(entity), count)
    });
    let doc = "Throws its `sindri.effect.burst`, and gives how many flecks that made.";
    api.command(scope, "burst(entity)", doc, |game, (entity,)| burst(game, entity, None));
    api.command(
        scope,
        "burst_at(entity, x, y)",
        "The same, from a point in the world.",
        |game, (entity, x, y)| burst(game, entity, Some(narrow([x, y])?)),
    );
    api.query(scope, "live()", "How many flecks are alive.", |game, ()| {
        Ok(game.sim.effects.live() as f64)
    });
}

fn set_playing(game: &mut Game, emitter: &Emitter, playing: bool) -> Result<f64, Fault> {
    emitter.get_mut(game)?.playing = playing;
    Ok(1.0)
}

fn emit(game: &mut Game, emitter: &Emitter, count: f64) -> Result<f64, Fault> {
    let ([count], particles) = (narrow([count])?, emitter.get(game)?.clone());
    Ok(game
        .sim
        .effects
        .emit(&game.world, game.entity(emitter.entity)?, &particles, count as u32)
        .into())
}

fn burst(game: &mut Game, handle: Handle, point: Option<[f32; 2]>) -> Result<f64, Fault> {
    let (entity, burst) = (game.entity(handle)?, game.component::<Burst>(handle)?.clone());
    let position = point.map_or_else(|| game.world.position_in_plane(entity), Into::into);
    Ok(game.sim.effects.burst(&game.world, entity, &burst, position).into())
}
