use gullin_session::Session;
use gullin_world::components::Sprite;
use serde_json::json;

use crate::{given, play, prefab, project, run, running, scene};

fn house() -> Session {
    let script = r#"script Player { @export let coin: Prefab; var steps = 0; fn update(dt: number) { steps += 1; } }
        shared fn report() { print(Scene.current() + " " + Player.on(World.find("Player")).steps + " " + World.with_tag("coin").length); }"#;
    let sprite = json!({ "sindri.sprite": { "texture": "procedural:checkerboard", "layer": 2 }, "sindri.tags": { "tags": ["coin"] } });
    let attic = scene(
        json!([running("Player"), { "id": "box", "components": { "sindri.sprite": sprite["sindri.sprite"] } }]),
    );
    let coin = prefab(json!([{ "id": "coin", "components": sprite }]));
    let files = [
        ("test.decay", script),
        ("rooms/attic.scene", &attic),
        ("coin.prefab", &coin),
        ("bad.scene", "{"),
        ("odd.scene", &scene(json!([{ "id": "a", "components": { "sindri.sprite": 1 } }]))),
    ];
    project(json!([given("Player", json!({ "coin": "coin.prefab" }))]), &files)
}

fn after(game: &mut Session, statements: &str, steps: u32) -> String {
    assert_eq!(run(game, statements), "");
    assert_eq!(play(game, steps), [""; 0]);
    run(game, "report();")
}

const SPAWN: &str = r#"World.spawn(Player.on(World.find("Player")).coin);"#;

#[test]
fn a_scene_that_is_left_is_found_as_it_was_and_one_that_is_restarted_is_not() {
    let game = &mut house();
    assert_eq!(after(game, SPAWN, 5), "test.scene 5 1");
    assert_eq!(
        after(game, r#"Scene.go("attic.scene"); Scene.go("test.scene");"#, 0),
        "test.scene 5 1"
    );
    assert_eq!(after(game, "", 3), "attic.scene 2 0");
    assert_eq!(
        Vec::from_iter(game.observe().entities.into_keys()),
        ["Player", "box", "coin#1", "test.scene:Player"]
    );
    assert_eq!(after(game, r#"Scene.go("test.scene");"#, 1), "test.scene 6 1");
    assert_eq!(after(game, r#"Scene.go("test.scene");"#, 1), "test.scene 7 1");
    assert_eq!(after(game, r#"Scene.restart("test.scene");"#, 2), "test.scene 1 0");
    assert_eq!(after(game, r#"Scene.go("attic.scene");"#, 1), "attic.scene 3 0");
    assert_eq!(
        (
            game.scene_changes(),
            game.world().entities().count(),
            game.world().to_document().entities.len()
        ),
        (4, 3, 2)
    );
}

#[test]
fn a_scene_that_does_not_open_is_reported_and_the_game_stays_where_it_is() {
    let game = &mut house();
    assert!(run(game, r#"Scene.go("atic.scene");"#).contains("did you mean `attic.scene`?"));
    assert!(run(game, r#"Scene.go("bad.scene");"#).contains("bad.scene:1:"));
    run(game, r#"Scene.go("odd.scene");"#);
    assert!(play(game, 1)[0].contains("expected an object"));
    assert_eq!(after(game, "", 1), "test.scene 2 0");
}

#[test]
fn what_a_test_imposes_reaches_prefabs_and_later_scenes() {
    let game = &mut house();
    assert!(game.world().has_values_pinned_by(&crate::hooks::NoLayers));
    game.add_hook(std::sync::Arc::new(crate::hooks::NoLayers)).unwrap();
    game.add_hook(std::sync::Arc::new(crate::hooks::Reversed)).unwrap();
    after(game, &format!(r#"{SPAWN} Scene.go("attic.scene");"#), 2);
    let world = game.world();
    assert_eq!(world.all::<Sprite>().map(|(_, sprite)| sprite.layer).collect::<Vec<_>>(), [0, 0]);
    assert_eq!(
        world.entities().skip(2).map(|entity| world.label(entity)).collect::<Vec<_>>(),
        ["box", "Player"]
    );
}
