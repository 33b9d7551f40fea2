//! What Gullin does not know is reported by name. It is never ignored, or called a mistake.

use gullin_session::Session;
use gullin_world::ProblemKind;
use serde_json::{Value, json};

use crate::session;

/// The name of each unsupported feature that loading found, and the message of any other problem.
fn reported(mut session: Session) -> Vec<String> {
    let describe = |problem: gullin_world::Problem| match problem.kind() {
        ProblemKind::Unsupported(feature) => feature.clone(),
        ProblemKind::Warning => format!("warning: {}", problem.message()),
        _ => format!("error: {}", problem.message()),
    };
    session.take_problems().into_iter().map(describe).collect()
}

fn reported_of(components: Value) -> Vec<String> {
    reported(session(json!([{ "id": "a", "components": components }]), ""))
}

#[test]
fn odd_clouds_and_an_unknown_key_beside_them_are_only_warnings() {
    let lit = |key: &str, value: Value| {
        reported_of(
            json!({ "sindri.environment": { "lighting_2d": { "enabled": true, key: value } } }),
        )
    };
    let clouds = json!({ "cover": 0.5, "size": 9, "darkness": 0.3, "wind": [1, 0] });
    assert_eq!(lit("clouds", clouds), [""; 0]);
    assert_eq!(
        lit("clouds", json!({ "cover": 50 })),
        [
            "warning: entity `a`: `lighting_2d.clouds.cover` is outside 0 to 1, so the nearer of those is used"
        ]
    );
    assert_eq!(lit("clouds", json!({ "cover": 0 })), [""; 0]);
    assert_eq!(
        lit("rain", json!(1)),
        [
            "warning: entity `a`: `sindri.environment` has no field `lighting_2d.rain`; it is kept, but does nothing"
        ]
    );
}

#[test]
fn an_unknown_sindri_component_is_unsupported() {
    let components = json!({ "sindri.hologram": {} });
    let problems = session(json!([{ "id": "a", "components": components }]), "").take_problems();
    assert!(
        problems[0]
            .summary()
            .contains("unknown component `sindri.hologram`: it is kept, but does nothing")
    );
    assert_eq!(reported_of(components), ["sindri.hologram"]);
}

#[test]
fn a_track_on_something_unsupported_is_unsupported_and_is_not_a_misspelling() {
    for (property, feature) in [
        ("sindri.hologram/reach", "sindri.hologram/reach"),
        ("game.health/most.0", "game.health/most"),
    ] {
        let sequences = json!({ "dusk": { "duration": 1, "tracks": [{ "property": property }] } });
        assert_eq!(
            reported_of(json!({ "sindri.sequence": { "sequences": sequences } })),
            [format!("sindri.sequence:{feature}")]
        );
    }
}
