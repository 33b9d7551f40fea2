//! The pool of flecks, and where in depth they are thrown.

use gullin_session::Session;
use serde_json::{Value, json};

use crate::{play, run, session};

fn burst(id: &str, count: u32, lifetime: f64) -> Value {
    let burst =
        json!({ "texture": "procedural:checkerboard", "count": count, "lifetime": lifetime });
    json!({ "id": id, "components": { "sindri.effect.burst": burst } })
}

fn throw(game: &mut Session, ids: &[&str]) {
    for id in ids {
        assert_eq!(run(game, &format!(r#"Effects.burst(Test.entity("{id}"));"#)), "");
    }
}

fn alive<const N: usize>(game: &Session, ids: [&str; N]) -> [usize; N] {
    let flecks = || game.sim().effects.flecks(game.world());
    ids.map(|id| flecks().filter(|fleck| game.world().label(fleck.source) == id).count())
}

#[test]
fn the_oldest_flecks_make_way_in_a_full_pool() {
    let entities = json!([burst("a", 100, 9.0), burst("b", 8092, 9.0), burst("c", 100, 9.0)]);
    let game = &mut session(entities, "");
    throw(game, &["a", "b", "c"]);
    assert_eq!(alive(game, ["a", "b", "c"]), [0, 8092, 100]);
    throw(game, &["a"]);
    assert_eq!(alive(game, ["a", "b", "c"]), [100, 7992, 100]);
}

#[test]
fn flecks_keep_their_age_when_others_die_around_them() {
    let entities = json!([
        burst("brief", 3000, 0.01),
        burst("old", 2000, 9.0),
        burst("young", 2000, 9.0),
        burst("flood", 6692, 9.0),
    ]);
    let game = &mut session(entities, "");
    throw(game, &["brief", "old", "young"]);
    play(game, 1);
    throw(game, &["flood"]);
    assert_eq!(alive(game, ["brief", "old", "young", "flood"]), [0, 0, 1500, 6692]);
}

#[test]
fn a_fleck_has_its_entitys_z_unless_that_is_the_cameras_own() {
    let emitter = |space| json!({ "sindri.particles": { "texture": "procedural:checkerboard", "rate": 0, "space": space } });
    let lens = json!({ "projection": "orthographic", "vertical_size": 4, "near": 0.1, "far": 99 });
    let entities = json!([
        { "id": "camera", "transform_3d": { "position": [0, 0, 10] }, "components": { "sindri.camera": lens } },
        { "id": "rain", "parent": "camera", "components": emitter("world") },
        { "id": "mist", "parent": "camera", "transform_3d": { "position": [0, 0, -1] }, "components": emitter("world") },
        { "id": "trail", "transform_3d": { "position": [0, 0, 3] }, "components": emitter("world") },
        { "id": "halo", "transform_3d": { "position": [0, 0, 3] }, "components": emitter("local") },
    ]);
    let game = &mut session(entities, "");
    run(
        game,
        r#"for id in ["rain", "mist", "trail", "halo"] { Effects.emit(Test.entity(id), 1); }"#,
    );
    run(game, r#"for id in ["trail", "halo"] { Test.entity(id).transform.position.z = 4; }"#);
    let depths: Vec<_> = game.sim().effects.flecks(game.world()).map(|fleck| fleck.z).collect();
    assert_eq!(depths, [0.0, 9.0, 3.0, 4.0]);
}
