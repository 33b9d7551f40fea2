use gullin_session::Session;
use gullin_sim::Key;
use serde_json::json;

use crate::{run, running, session};

const WANDER: &str = "script A { var steps: number = 0;
    fn update(dt: number) { steps += 1; this.transform.position.x += Random.range(-1, 1); Game.set(\"n\", steps); } }";

fn hashes(session: &Session) -> (u128, String) {
    (session.exact_hash(), session.trail_hash().to_string())
}

#[test]
fn a_restored_checkpoint_runs_on_exactly_as_the_original_did() {
    let mut session = session(json!([running("A")]), WANDER);
    let play = |session: &mut Session| [(); 20].map(|()| (session.step(), hashes(session)).1);
    play(&mut session);
    let checkpoint = session.clone();
    let first = play(&mut session);
    assert!(first.windows(2).all(|pair| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1));
    session = checkpoint;
    assert_eq!(play(&mut session), first);
}

#[test]
fn the_exact_hash_sees_hidden_state_and_the_trail_hash_only_what_can_be_observed() {
    let sprite = json!({ "id": "s", "name": "S", "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } });
    let start = session(json!([sprite]), "");
    let sees = |change: &dyn Fn(&mut Session)| {
        let mut changed = start.clone();
        change(&mut changed);
        (changed.exact_hash() != start.exact_hash(), changed.trail_hash() != start.trail_hash())
    };
    assert_eq!(sees(&|session| session.set_key(Key::A, true)), (true, false));
    assert_eq!(sees(&Session::step), (true, false));
    for (statement, expected) in [
        ("print(World.find(\"S\").sprite.tint)", (false, false)),
        ("Random.value()", (true, false)),
        ("Game.set(\"a\", 0)", (true, true)),
        ("World.find(\"S\").sprite.color_offset.b = 0.000001", (true, true)),
        ("World.find(\"S\").transform.position.z = 0.000001", (true, true)),
        ("World.set_active(World.find(\"S\"), false)", (true, true)),
        ("World.despawn(World.find(\"S\"))", (true, true)),
    ] {
        assert_eq!(sees(&|session| drop(run(session, statement))), expected, "{statement}");
    }
}

#[test]
fn the_trail_hash_ignores_list_order_and_defaults_that_are_spelt_out() {
    let texture = "procedural:checkerboard";
    let terse = json!([{ "id": "a", "components": { "sindri.sprite": { "texture": texture } } }, { "id": "b" }]);
    let wordy = json!([
        { "id": "b", "transform_3d": { "position": [0, -0.0, 0] } },
        { "id": "a", "components": { "sindri.sprite": { "texture": texture, "layer": 0, "color_transform": {} } } },
    ]);
    assert_eq!(session(terse, "").trail_hash(), session(wordy, "").trail_hash());
}

/// Stored hashes depend on these bytes. If they must change, `TrailHash::VERSION` must too.
#[test]
fn the_trail_hash_is_that_of_its_documented_bytes() {
    let mut session = session(json!([{ "id": "a" }]), "");
    run(&mut session, "Game.set(\"n\", 2)");
    let part = |tag: u8, word: u64, text: &str| {
        [&[tag][..], &word.to_le_bytes(), text.as_bytes()].concat()
    };
    let bytes = [
        part(b'o', 0, ""),
        part(b'f', 1, "n"),
        part(b'n', 2_f64.to_bits(), ""),
        part(b'o', 1, "a"),
    ]
    .concat();
    assert_eq!(
        session.trail_hash().to_string(),
        format!("1:{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
    );
}

#[test]
fn a_long_text_that_is_shared_is_not_observed_without_end() {
    use gullin_decay::Value;
    use gullin_session::Observed;
    let list = Value::list(vec![Value::Text("a".repeat(65_536).into()); 10_000]).unwrap();
    let Observed::List(items) = Observed::of(&list, session(json!([]), "").world()) else {
        panic!("a list is observed as a list")
    };
    let texts = items.iter().filter(|item| matches!(item, Observed::Text(_))).count();
    assert!((1..400).contains(&texts), "{texts}");
}
