//! `Physics3d`. Each call checks all of its arguments before it changes anything.

mod bodies;
mod queries;
mod records;

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::physics::Touch;
use gullin_sim::physics3d::settings;
use gullin_world::components::{DistanceJoint3d, Joint};

use super::fields::change;
use super::physics::layer_among;
use super::support::{Text, handle, narrow, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "[Bodies, ropes and characters in 3D](physics-3d.md). Points and directions are the world's, and angles are in radians.";
    let scope = api.scope(Scope::GLOBAL, "Physics3d", doc);
    records::declare(api);
    bodies::declare(api, scope);
    declare_events(api, scope);
    declare_layers(api, scope);
    queries::declare(api, scope);
    declare_ropes(api, scope);
}

fn declare_events(api: &mut Api<Game>, scope: Scope) {
    for (signature, doc, kind) in [
        (
            "collision_started()",
            "The active solids that this entity began touching in this step, in order of handle.",
            Touch::Started,
        ),
        ("collision_stopped()", "The active solids that it stopped touching.", Touch::Stopped),
        (
            "sensor_entered()",
            "What came into its sensors, and the sensors that it came into.",
            Touch::Entered,
        ),
        ("sensor_exited()", "What left its sensors, and the sensors that it left.", Touch::Exited),
    ] {
        api.query(scope, signature, doc, move |game, ()| {
            let (entity, simulation) = (game.slot()?.entity, game.sim.physics3d.get());
            let others = simulation.map(|simulation| simulation.touches(&game.world, entity, kind));
            Ok(others.into_iter().flatten().map(handle).collect::<Vec<_>>())
        });
    }
}

fn declare_layers(api: &mut Api<Game>, scope: Scope) {
    api.query(scope, "layer(name)", "The mask of one named layer.", |game, (name,): (Text,)| {
        Ok(f64::from(layer(game, &name)?))
    });
    let doc = "The mask of several named layers.";
    api.query(scope, "mask(names)", doc, |game, (names,): (Vec<Text>,)| {
        let mut mask = 0;
        for name in &names {
            mask |= layer(game, name)?;
        }
        Ok(f64::from(mask))
    });
}

fn layer(game: &Game, name: &str) -> Result<u32, Fault> {
    let settings = settings(&game.world)
        .map_err(refusal)?
        .ok_or_else(|| Fault::host("the scene has no active `sindri.physics3d.world`"))?;
    layer_among(&settings.layers, name)
}

fn declare_ropes(api: &mut Api<Game>, scope: Scope) {
    let doc = "Whether a rope is switched on, whatever has become of its ends.";
    api.query(scope, "joint_enabled(joint)", doc, |game, (owner,): (Handle,)| {
        Ok(game.component::<DistanceJoint3d>(owner)?.is_enabled())
    });
    let doc = "Makes a rope let go, or take hold again.";
    api.command(
        scope,
        "set_joint_enabled(joint, enabled)",
        doc,
        |game, (owner, enabled): (Handle, bool)| {
            game.component_mut::<DistanceJoint3d>(owner)?.set_enabled(enabled);
            Ok(())
        },
    );
    let doc = "Sets a rope's length, which must be above 0.";
    api.command(
        scope,
        "set_distance(joint, max_distance)",
        doc,
        |game, (owner, length): (Handle, f64)| {
            let [length] = narrow([length])?;
            change(game.component_mut::<DistanceJoint3d>(owner)?, |rope| rope.max_distance = length)
        },
    );
}
