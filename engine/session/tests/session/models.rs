//! Playing the clips of models.

use std::sync::Arc;

use gullin_model::Playhead;
use gullin_session::{Codebase, Observed, Session, SessionOptions, ThingKind, Vocabulary};
use gullin_world::{AssetSource, MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{play, run, scene};

/// A triangle whose clips have these names, and last half a second and a second in turn.
/// `hero.gltf` has both, and `guard.gltf` only the second.
fn assets(clips: [&str; 2]) -> MemorySource {
    let clip = |times: usize| {
        json!({
            "name": clips[times - 1],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
            "samplers": [{ "input": times, "output": 3 }],
        })
    };
    let time = |offset| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "SCALAR", "count": 1 });
    let zeros = |count| json!({ "componentType": 5126, "type": "VEC3", "count": count });
    let mut file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "buffers": [{ "uri": "times.bin", "byteLength": 8 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 8 }],
        "accessors": [zeros(3), time(0), time(4), zeros(1)],
        "animations": [clip(1), clip(2)],
    });
    let times = [0.5_f32, 1.0].map(f32::to_le_bytes).concat();
    let assets = MemorySource::default().with("hero.gltf", file.to_string());
    file["animations"] = json!([clip(2)]);
    assets.with("guard.gltf", file.to_string()).with("times.bin", times)
}

/// A scene of one model, with some more components.
fn document(mut components: Value) -> SceneDocument {
    components["sindri.model"] = json!({ "asset": "hero.gltf" });
    let entities = json!([{ "id": "hero", "name": "hero", "components": components }]);
    SceneDocument::parse(SourceFile::new("test.scene", scene(entities))).unwrap()
}

fn game(components: Value) -> Session {
    let assets = Arc::new(assets(["wave", "walk"]));
    Session::load(&document(components), assets, SessionOptions::default()).unwrap()
}

fn animated(animation: Value) -> Session {
    game(json!({ "gullin.animation.model": animation }))
}

/// Calls a function of `Animation` on the model, with any further arguments.
fn call(game: &mut Session, function: &str, arguments: &str) -> String {
    run(game, &format!("Animation.{function}(World.find(\"hero\"){arguments});"))
}

/// What scripts read after some steps: the clip, the frame, and whether it has finished.
fn after(game: &mut Session, steps: u32) -> String {
    assert_eq!(play(game, steps), [""; 0]);
    let reads = r#"let hero = World.find("hero");
        print(Animation.clip(hero)); print(Animation.frame(hero)); print(Animation.is_finished(hero));"#;
    run(game, reads)
}

fn playhead(game: &Session) -> Option<Playhead> {
    game.sim().animations.playhead(game.world(), game.world().by_scene_id("hero").unwrap())
}

#[test]
fn a_clip_loops_unless_it_is_listed_to_play_once() {
    let mut looping = animated(json!({ "playing": "wave" }));
    assert_eq!(after(&mut looping, 29), "wave; 29; false");
    assert_eq!(after(&mut looping, 6), "wave; 5; false");

    let mut once = animated(json!({ "playing": "wave", "once": ["wave"], "speed": 2 }));
    assert_eq!(after(&mut once, 14), "wave; 28; false");
    assert_eq!(after(&mut once, 1), "wave; 30; true");
    assert_eq!(after(&mut once, 9), "wave; 30; true");
    assert_eq!(playhead(&once), Some(Playhead { clip: 0, seconds: 0.5 }));
    call(&mut once, "restart", "");
    assert_eq!(after(&mut once, 1), "wave; 2; false");
}

#[test]
fn a_script_drives_a_model_that_has_no_animation_component() {
    let mut game = game(json!({}));
    assert_eq!(call(&mut game, "stop", "") + &call(&mut game, "restart", ""), "");
    assert_eq!((after(&mut game, 3), playhead(&game)), ("; 0; false".into(), None));

    call(&mut game, "play", r#", "walk""#);
    assert_eq!(playhead(&game), Some(Playhead { clip: 1, seconds: 0.0 }));
    assert_eq!(after(&mut game, 10), "walk; 10; false");
    call(&mut game, "play", r#", "walk""#);
    call(&mut game, "set_speed", ", 0.5");
    assert_eq!(after(&mut game, 10), "walk; 15; false");
    assert_eq!(playhead(&game), Some(Playhead { clip: 1, seconds: 0.25 }));

    call(&mut game, "play", r#", "wave""#);
    assert_eq!(playhead(&game), Some(Playhead { clip: 0, seconds: 0.0 }));
    assert_eq!(after(&mut game, 4), "wave; 2; false");
    call(&mut game, "stop", "");
    assert_eq!((after(&mut game, 1), playhead(&game)), ("; 0; false".into(), None));
}

#[test]
fn a_clip_follows_the_time_scale_unless_it_is_in_real_time() {
    let walking = json!({ "playing": "walk" });
    for (components, expected) in [
        (json!({ "gullin.animation.model": walking }), "walk; 5; false"),
        (json!({ "gullin.animation.model": walking, "gullin.real_time": {} }), "walk; 20; false"),
    ] {
        let mut game = game(components);
        assert_eq!(run(&mut game, "Time.scale = 0.25;"), "");
        assert_eq!(after(&mut game, 20), expected);
    }
}

#[test]
fn a_misspelt_clip_is_caught_in_play_and_by_a_check() {
    let mut game = game(json!({}));
    assert_eq!(
        call(&mut game, "play", r#", "wlak""#),
        "! entity `hero`: the model `hero.gltf` has no clip `wlak`"
    );
    assert_eq!(playhead(&game), None);

    let assets: Arc<dyn AssetSource> = Arc::new(assets(["wave", "walk"]));
    let code = Codebase::compile(&assets);
    let script =
        r#"fn go(hero: Entity) { Animation.play(hero, "wave"); Animation.play(hero, "wlak"); }"#;
    let problems = code.check_names(
        &SourceFile::new("a.decay", script),
        &assets,
        &Vocabulary::of(&assets, &code),
    );
    assert_eq!(problems.len(), 1, "{problems:?}");
    assert!(problems[0].summary().contains("did you mean `walk`?"), "{problems:?}");
}

#[test]
fn how_far_a_clip_has_got_is_in_checkpoints_hashes_and_snapshots() {
    let mut game = animated(json!({ "playing": "wave", "once": ["wave"] }));
    play(&mut game, 10);
    let (mut checkpoint, mut restarted) = (game.clone(), game.clone());
    call(&mut restarted, "restart", "");
    for each in [&mut game, &mut checkpoint, &mut restarted] {
        play(each, 25);
    }
    assert_eq!(game.exact_hash(), checkpoint.exact_hash());
    assert_ne!(game.exact_hash(), restarted.exact_hash());
    assert_ne!(game.trail_hash(), restarted.trail_hash());
    let hero = &game.observe().entities["hero"];
    assert_eq!(hero["gullin.animation.model.time"], Observed::Number(0.5));
    assert_eq!(hero["gullin.animation.model.finished"], Observed::Bool(true));
}

#[test]
fn a_reload_finds_the_playing_clip_in_the_new_file() {
    let mut game = game(json!({}));
    call(&mut game, "play", r#", "walk""#);
    play(&mut game, 10);
    let reload = |clips| game.reloaded(&document(json!({})), Arc::new(assets(clips))).unwrap();
    assert_eq!(after(&mut reload(["wave", "walk"]), 1), "walk; 11; false");
    assert_eq!(playhead(&reload(["walk", "wave"])), Some(Playhead { clip: 0, seconds: 0.0 }));
    assert_eq!(
        play(&mut reload(["wave", "run"]), 1),
        ["! entity `hero`: the model `hero.gltf` has no clip `walk`"]
    );
}

#[test]
fn a_script_that_swaps_the_model_keeps_the_clip_by_its_name() {
    let mut game = animated(json!({ "playing": "walk" }));
    assert_eq!(run(&mut game, r#"World.find("hero").model.asset = "guard.gltf";"#), "");
    assert_eq!(playhead(&game), Some(Playhead { clip: 0, seconds: 0.0 }));
    let refusal = run(&mut game, r#"World.find("hero").model.asset = "gaurd.gltf";"#);
    assert!(refusal.contains("missing asset `gaurd.gltf`"), "{refusal}");
    assert_eq!(after(&mut game, 2), "walk; 2; false");
}

#[test]
fn a_clip_that_the_new_model_lacks_is_no_longer_said_to_be_playing() {
    let mut game = animated(json!({ "playing": "wave" }));
    assert_eq!(run(&mut game, r#"World.find("hero").model.asset = "guard.gltf";"#), "");
    assert_eq!((after(&mut game, 2).as_str(), playhead(&game)), ("; 0; false", None));
}

#[test]
fn coverage_lists_every_clip_and_notes_those_that_play() {
    let assets: Arc<dyn AssetSource> = Arc::new(assets(["wave", "walk"]));
    let (code, scene) = (Codebase::compile_counting(&assets), document(json!({})));
    let mut options = SessionOptions::default();
    options.code = Some(code.clone());
    let mut game = Session::load(&scene, assets.clone(), options).unwrap();
    call(&mut game, "play", r#", "walk""#);
    play(&mut game, 1);
    let clips = |things: &[gullin_session::Thing]| -> Vec<String> {
        let clips = things.iter().filter(|thing| thing.kind == ThingKind::Clip);
        clips.map(|thing| thing.name.clone()).collect()
    };
    let all = Vec::from_iter(code.all_things(&assets, &[&scene]));
    assert_eq!(clips(&all), ["walk of hero.gltf", "wave of hero.gltf"]);
    assert_eq!(clips(game.reached().unwrap().things()), ["walk of hero.gltf"]);
}
