//! Files that change while a game runs.

use std::sync::Arc;

use gullin_disk as disk;
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{given, play, run, scene, session};

fn reloaded(game: &Session, entities: Value, script: &str) -> Session {
    let document = SceneDocument::parse(SourceFile::new("test.scene", scene(entities))).unwrap();
    game.reloaded(&document, Arc::new(MemorySource::default().with("test.decay", script))).unwrap()
}

#[test]
fn a_script_keeps_its_variables_takes_new_constants_and_does_not_start_again() {
    let before = r#"state Game { var lives = 3; var best = 1; } struct Pair { a: number }
        script A { let speed = 1; var x = 0; var pair = Pair(a: 5); var mood = 1; @export var gear = 0;
            fn start() { print("start"); Game.lives = 2; } fn update(dt: number) { x += speed; mood += 1; gear += 1; } }"#;
    let after = r#"state Game { var added = 7; var best = 9; var lives = 3; } struct Pair { a: String }
        script A { var new = "new"; let speed = 10; var pair = Pair(a: "fresh"); var x = 0; var mood = "calm"; @export var gear = 0;
            fn start() { print("start"); }
            fn update(dt: number) { x += speed; print(new + " " + x + " " + pair.a + " " + mood + " " + gear + " " + Game.lives + " " + Game.best); } }"#;
    let mut game = session(json!([given("A", json!({ "gear": 1 }))]), before);
    assert_eq!(play(&mut game, 3), ["start"]);
    let line = |game: &mut Session| play(game, 1).join("");
    let mut game = reloaded(&game, json!([given("A", json!({ "gear": 1 }))]), after);
    assert_eq!(line(&mut game), "new 13 fresh calm 4 2 9");
    assert_eq!(
        line(&mut reloaded(&game, json!([given("A", json!({ "gear": 50 }))]), after)),
        "new 23 fresh calm 50 2 9"
    );
}

#[test]
fn an_entity_changes_only_where_its_file_has() {
    let at = |id, x: i32, red: i32| json!({ "id": id, "name": id, "transform_3d": { "position": [x, 0, 0] }, "components": { "sindri.ui.image": { "texture": "procedural:checkerboard", "tint": [red, 0, 0, 1] } } });
    let mut game = session(
        json!([
            at("same", 0, 0),
            at("moved", 0, 0),
            at("tinted", 0, 0),
            at("eaten", 0, 0),
            at("cut", 0, 0)
        ]),
        "",
    );
    run(
        &mut game,
        r#"for id in ["same", "moved", "tinted"] { World.find(id).transform.position.x = 5; World.find(id).ui_image.tint.r = 5; } World.despawn(World.find("eaten"));"#,
    );
    let mut new = at("new", 2, 2);
    new["parent"] = "same".into();
    let entities =
        json!([new, at("same", 0, 0), at("moved", 1, 0), at("tinted", 0, 1), at("eaten", 0, 0)]);
    let game = &mut reloaded(&reloaded(&game, entities.clone(), ""), entities, "");
    assert_eq!(
        Vec::from_iter(game.world().entities().map(|entity| game.world().label(entity))),
        ["new", "same", "moved", "tinted"]
    );
    let said = run(
        game,
        r#"for id in ["new", "same", "moved", "tinted"] { print(World.find(id).transform.world_position.x + " " + World.find(id).ui_image.tint.r); }"#,
    );
    assert_eq!(said, "7 2; 5 5; 1 5; 5 1");
}

#[test]
fn reloading_a_sample_from_the_same_files_changes_nothing_that_it_goes_on_to_do() {
    for path in ["island", "cavern", "meadow", "swarm", "swarm/assets/swarm.scene", "wilds"] {
        let files = disk::open_scene(
            &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios").join(path),
        )
        .unwrap();
        let mut game =
            Session::load(&files.document, files.assets.clone(), SessionOptions::default())
                .unwrap();
        for key in [gullin_sim::Key::ArrowRight, gullin_sim::Key::Space] {
            game.set_key(key, true);
        }
        play(&mut game, 150);
        let mut again = game.reloaded(&files.document, files.assets).unwrap();
        assert_eq!(play(&mut again, 100), play(&mut game, 100), "{path}");
        assert_eq!(again.observe(), game.observe(), "{path}");
    }
}

#[test]
fn a_value_that_shares_its_parts_is_carried_over_without_being_unfolded() {
    let script = "struct N { k: List<N> } script A { var tree = N(k: []);
        fn start() { for i in 0..64 { tree = N(k: [tree, tree]); } }
        fn update(dt: number) { print(tree.k.length); } }";
    let entities = json!([given("A", json!({}))]);
    let mut game = session(entities.clone(), script);
    assert_eq!(play(&mut game, 1), ["2"]);
    assert_eq!(play(&mut reloaded(&game, entities, script), 1), ["2"]);
}

#[test]
fn the_tweens_of_a_script_that_a_reload_removes_go_with_it() {
    let maker = |name: &str| {
        format!(
            r#"script {name} {{ var t: NumberTween; fn start() {{ t = Tween.number(0, 1, 9, "linear"); }} }}"#
        )
    };
    let (script, entities) =
        (maker("A") + &maker("B"), json!([given("A", json!({})), given("B", json!({}))]));
    let mut game = session(entities.clone(), &script);
    play(&mut game, 2);
    let kept = |game: Session| [1, 2].map(|number| game.sim().tweens.get(number).is_some());
    assert_eq!(kept(reloaded(&game, entities.clone(), &script)), [true, true]);
    assert_eq!(kept(reloaded(&game, entities.clone(), &maker("B"))), [false, true]);
    assert_eq!(kept(reloaded(&game, json!([entities[0]]), &script)), [true, false]);
    assert_eq!(kept(reloaded(&game, json!([{ "id": "A" }, entities[1]]), &script)), [false, true]);
}
