use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::Rng;

use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "One stream, shared by every script and fixed by the run's seed. A refused call takes no draw.";
    let scope = api.scope(Scope::GLOBAL, "Random", doc);
    api.command(scope, "value()", "From 0 up to, but never, 1.", |game, ()| {
        Ok(f64::from(stream(game).fraction()))
    });
    api.command(
        scope,
        "range(min, max)",
        "From `min` up to, but never, `max`.",
        |game, (min, max): (f64, f64)| {
            if !(0.0..f64::INFINITY).contains(&(max - min)) {
                return Err(Fault::host(format!(
                    "{min} to {max} is not a finite range that runs upward"
                )));
            }
            Ok(f64::from(stream(game).fraction()).mul_add(max - min, min))
        },
    );
    api.command(
        scope,
        "int(min, max)",
        "A whole number, with both ends included.",
        |game, (min, max): (f64, f64)| {
            let count = max.floor() - min.ceil() + 1.0;
            if !(1.0..=u32::MAX.into()).contains(&count) {
                let most = u32::MAX;
                return Err(Fault::host(format!(
                    "{min} to {max} must run upward and hold 1 to {most} whole numbers"
                )));
            }
            Ok(min.ceil() + f64::from(stream(game).below(count as u32)))
        },
    );
    api.command(
        scope,
        "seed(value)",
        "Starts the stream again from this seed.",
        |game, (seed,): (f64,)| {
            if !seed.is_finite() {
                return Err(Fault::host(format!("a seed must be finite, not {seed}")));
            }
            game.reseeded = true;
            game.sim.random.reseed((seed as i64).cast_unsigned());
            Ok(())
        },
    );
    api.command(
        scope,
        "pick(group)",
        "One of them. An empty list is an error.",
        |game, (group,): (Vec<Handle>,)| {
            if group.is_empty() {
                return Err(Fault::host("the list is empty"));
            }
            Ok(group[stream(game).below(group.len() as u32) as usize])
        },
    );
}

fn stream(game: &mut Game) -> &mut Rng {
    game.influence.seed_used |= !game.reseeded;
    &mut game.sim.random
}
