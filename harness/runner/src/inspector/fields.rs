//! The entities and the fields of a game, with what has just changed marked.

use std::collections::{BTreeMap, BTreeSet};

use gullin_scenario::Scenario;
use gullin_scenario::snapshot::spell;
use gullin_session::{Observed, Session};
use serde::Serialize;

const LONGEST_VALUE: usize = 2000;

/// An entity, `Game` or `Save`.
#[derive(Serialize)]
pub(super) struct Owner {
    id: String,
    /// Whether any of its fields differs from the frame before.
    has_changed: bool,
}

/// One field that is not at its default, or that was not on the frame before.
#[derive(Serialize)]
pub(super) struct Field {
    path: String,
    value: String,
    /// What it was on the frame before, if that differs.
    before: Option<String>,
    /// Decay that reads it, if there is any.
    expression: Option<String>,
}

type Fields = BTreeMap<String, Observed>;

/// Every owner in the second of two games, and the fields of one of them.
pub(super) fn compare(
    sessions: [&Session; 2],
    chosen: Option<&str>,
    scenario: &Scenario,
) -> (Vec<Owner>, Vec<Field>) {
    let [before, now] = sessions.map(|session| {
        let observed = session.observe();
        let mut board = observed.board;
        board.extend(
            session
                .shared_numbers()
                .map(|(name, number)| (name.to_owned(), Observed::Number(number))),
        );
        let shared = [("Game".to_owned(), board), ("Save".to_owned(), observed.save)];
        shared.into_iter().chain(observed.entities).collect::<Vec<(String, Fields)>>()
    });
    let before: BTreeMap<_, _> = before.into_iter().collect();
    let owners = now
        .iter()
        .map(|(id, fields)| Owner { id: id.clone(), has_changed: before.get(id) != Some(fields) });
    let mut fields = Vec::new();
    if let Some((id, own)) = now.iter().find(|(id, _)| Some(&**id) == chosen) {
        let earlier = before.get(id).unwrap_or(own);
        for path in own.keys().chain(earlier.keys()).collect::<BTreeSet<_>>() {
            let [value, old] = [own, earlier].map(|side| {
                side.get(path).map_or("its default".to_owned(), |value| {
                    format!("{:.LONGEST_VALUE$}", spell(value))
                })
            });
            let expression = expressions_for(sessions[1], id, path, own.get(path))
                .into_iter()
                .find(|text| scenario.value("", text).is_ok());
            fields.push(Field {
                path: path.clone(),
                before: (own.get(path) != earlier.get(path)).then_some(old),
                value,
                expression,
            });
        }
    }
    (owners.collect(), fields)
}

/// The ways in which Decay might read a field. The first that compiles is right.
fn expressions_for(
    session: &Session,
    owner: &str,
    path: &str,
    value: Option<&Observed>,
) -> Vec<String> {
    let entity = format!("Test.entity({owner:?})");
    match (owner, value) {
        ("Game", _) if path.contains('.') => {
            vec![path.to_owned(), format!("Game.get({path:?}, 0)")]
        }
        ("Game", _) => vec![format!("Game.{path}"), format!("Game.get({path:?}, 0)")],
        ("Save", Some(Observed::Bool(_))) => vec![format!("Save.flag({path:?}, false)")],
        ("Save", Some(Observed::Text(_))) => vec![format!("Save.text({path:?}, \"\")")],
        ("Save", _) => vec![format!("Save.number({path:?}, 0)")],
        _ if path == "disabled" => vec![format!("!World.is_active({entity})")],
        _ if path == "physics.velocity" => {
            vec![format!("Vec2(Physics.velocity_x({entity}), Physics.velocity_y({entity}))")]
        }
        _ if let Some(call @ ("velocity" | "angular_velocity")) =
            path.strip_prefix("physics3d.") =>
        {
            vec![format!("Physics3d.{call}({entity})")]
        }
        _ if path == "transform.rotation" => vec![format!("{entity}.transform.rotation_z")],
        _ if let Some(field) = path.strip_prefix("fields.") => {
            let world = session.world();
            let own = world.entities().find(|&entity| world.label(entity) == owner);
            own.into_iter()
                .flat_map(|own| session.script_names(own))
                .map(|script| format!("{script}.on({entity}).{field}"))
                .collect()
        }
        _ => vec![format!("{entity}.{path}"), format!("{entity}.{}", path.replacen('.', "_", 1))],
    }
}
