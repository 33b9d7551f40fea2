//! The collision and sensor events of the calling script's entity.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::physics::Touch;
use gullin_world::components::Collider;
use gullin_world::{EntityId, Problem, one_of};

use crate::game::Game;
use crate::host::support::{Text, handle};

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    for (whole, of_piece, doc, kind) in [
        (
            "collision_started()",
            "collision_started_at(piece)",
            "The solids that this entity began touching in this step.",
            Touch::Started,
        ),
        (
            "collision_stopped()",
            "collision_stopped_at(piece)",
            "Those that it stopped touching. One may be gone.",
            Touch::Stopped,
        ),
        (
            "sensor_entered()",
            "sensor_entered_at(piece)",
            "What came into its sensors, and the sensors that it came into.",
            Touch::Entered,
        ),
        (
            "sensor_exited()",
            "sensor_exited_at(piece)",
            "Those that parted. One may be gone.",
            Touch::Exited,
        ),
    ] {
        api.query(scope, whole, doc, move |game, ()| touches(game, None, kind));
        let doc = "The same, for the pieces of its collider that have this `name`.";
        api.command(scope, of_piece, doc, move |game, (piece,): (Text,)| {
            warn_of_unknown_piece(game, game.slot()?.entity, &piece);
            touches(game, Some(&piece), kind)
        });
    }
}

fn touches(game: &Game, piece: Option<&str>, kind: Touch) -> Result<Vec<Handle>, Fault> {
    Ok(game.sim.physics.touches(game.slot()?.entity, piece, kind).map(handle).collect())
}

/// A misspelt name would otherwise look like a piece that never touches anything. It is not an
/// error, because one script may serve entities that have different pieces.
fn warn_of_unknown_piece(game: &mut Game, entity: EntityId, name: &str) {
    let pieces = game.world.get::<Collider>(entity).map_or(&[][..], |collider| collider.pieces());
    let names = pieces.iter().map(|piece| &*piece.name).filter(|name| !name.is_empty());
    if names.clone().any(|known| known == name) {
        return;
    }
    let problem = Problem::warning(format!(
        "its collider has no piece named `{name}`, so that has no events"
    ))
    .help(one_of(name, names).unwrap_or_else(|| "give one of its pieces a `name`".to_owned()));
    let problem = game.world.blame(entity, &["components"], problem);
    // Every copy of a prefab has the same place, so they share one warning.
    let place = problem.place().map(ToString::to_string).unwrap_or_default();
    game.report_once(format!("piece {name} at {place}"), problem);
}
