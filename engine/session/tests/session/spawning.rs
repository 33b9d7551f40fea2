use serde_json::json;

use crate::{given, play, prefab, project, run, running, session};

#[test]
fn a_spawned_script_starts_in_the_same_step_with_what_it_was_given() {
    let bolt = prefab(json!([
        { "id": "trail", "parent": "Bolt", "name": "Trail", "transform_3d": { "position": [0, 1, 0] } },
        given("Bolt", json!({ "speed": 2, "damage": 3, "range": 4 })),
    ]));
    let script = r#"
        script Gun {
            @export let bolt: Prefab;
            fn start() {
                let shot = Bolt.on(World.spawn_child(bolt, this.entity));
                World.set_property(shot, "speed", 60);
                shot.damage += 4;
                shot.owner = this.entity;
                print("fired " + World.property_number(shot, "damage", 0) + " " + World.property_number(shot, "range", 0));
            }
        }
        script Later { fn start() { print("later"); } }
        script Bolt {
            @export let speed: number = 0; @export let damage: number = 0; @export let range: number = 0;
            var owner: Entity;
            fn start() { print("bolt " + damage + " " + (owner == World.find("Gun"))); }
            fn update(dt: number) { this.transform.position.x += speed * dt; }
        }"#;
    let mut game = project(
        json!([given("Gun", json!({ "bolt": "bolt.prefab" })), running("Later")]),
        &[("test.decay", script), ("bolt.prefab", &bolt)],
    );
    assert_eq!(play(&mut game, 1), ["fired 7 4", "later", "bolt 7 true"]);
    assert_eq!(
        run(&mut game, r#"print(World.find("Trail").transform.world_position);"#),
        "(1, 1, 0)"
    );
    let (world, shot) = (game.world(), game.world().find("Bolt").unwrap());
    assert_eq!(
        (world.label(shot), world.scene_id(shot), world.parent(shot)),
        ("Bolt#1".to_owned(), None, world.find("Gun"))
    );
    for (late, refusal) in [
        (r#"World.set_property(World.find("Bolt"), "speed", 1)"#, "has already started"),
        (r#"World.set_property(World.find("Bolt"), "sped", 1)"#, "did you mean `speed`?"),
        (r#"World.set_property(World.find("Bolt"), "owner", null)"#, "cannot be authored"),
        (r#"Bolt.on(World.find("Bolt")).speed = 1"#, "is a `let`"),
        ("World.spawn(null)", "the `Prefab` is null"),
    ] {
        assert!(run(&mut game, late).contains(refusal), "{late}");
    }
}

#[test]
fn runaway_spawning_ends_in_a_clear_error() {
    let script = "script Cell { @export let child: Prefab; @export let count = 1; fn start() { for i in 0..count { World.spawn(child); } } }";
    let grow = |count: u32| {
        let cell = json!([given("Cell", json!({ "child": "cell.prefab", "count": count }))]);
        let mut game =
            project(cell.clone(), &[("test.decay", script), ("cell.prefab", &prefab(cell))]);
        (play(&mut game, 1).remove(0), game.world().entities().count())
    };
    // The first, those started in eight rounds, and the one that the last of those made.
    assert_eq!(
        grow(1),
        ("! entity `Cell#9`: spawned scripts were still spawning after 8 rounds".to_owned(), 10)
    );
    let (message, entities) = grow(100_000);
    assert!(message.contains("one step may spawn 4096 entities"), "{message}");
    assert_eq!(entities, 4097);
}

#[test]
fn a_prefabs_mistakes_are_found_when_the_scene_loads_however_far_away_they_are() {
    let script = "script Maker { @export let next: Prefab; }";
    let maker = |next: &str| json!([given("Maker", json!({ "next": next }))]);
    let mut game = project(
        maker("a.prefab"),
        &[("test.decay", script), ("a.prefab", &prefab(maker("b.prefab")))],
    );
    let problems = game.take_problems();
    assert_eq!(problems.len(), 1);
    assert_eq!(problems[0].message(), "entity `Maker`: missing asset `b.prefab`");
    assert!(problems[0].place().unwrap().to_string().starts_with("a.prefab:"));
}

#[test]
fn tags_and_names_are_found_in_list_order_and_distances_in_the_world() {
    let rat = |id: &str, x: f64| json!({ "id": id, "name": "Rat", "transform_3d": { "position": [x, 0, 0] }, "components": { "sindri.tags": { "tags": ["rat", "rat"] } } });
    let (mut off, mut carried, mut nowhere) =
        (rat("off", 0.0), rat("carried", 1.0), rat("nowhere", 0.0));
    off["disabled"] = json!(true);
    carried["parent"] = json!("far");
    nowhere.as_object_mut().unwrap().remove("transform_3d");
    let script = r#"shared fn xs(all: List<Entity>) { var text = ""; for it in all { text += it.transform.world_position.x + " "; } print(text); }"#;
    let mut game = session(
        json!([off, rat("far", 5.0), rat("right", 2.0), rat("left", -2.0), carried, nowhere]),
        script,
    );
    let queries = r#"let o = Vec3(0, 0, 0);
        xs(World.with_tag("rat")); xs(World.within_radius("rat", o, 5)); xs([World.nearest("rat", o), World.find("Rat")]);"#;
    assert_eq!(run(&mut game, queries), "5 2 -2 6 0 ; 2 -2 5 ; 2 5 ");
    game.add_hook(std::sync::Arc::new(crate::hooks::Reversed)).unwrap();
    assert_eq!(run(&mut game, queries), "0 6 -2 2 5 ; -2 2 5 ; -2 0 ");
    assert_eq!(
        run(
            &mut game,
            r#"World.despawn(Test.entity("far")); xs(World.within_radius("rat", Vec3(9, 0, 0), 1 / 0));"#
        ),
        "2 -2 "
    );
    assert_eq!(
        run(
            &mut game,
            r#"print(World.has_tag(Test.entity("off"), "rat")); print(World.has_tag(Test.entity("left"), "rat"));"#
        ),
        "false; true"
    );
    assert_eq!(run(&mut game, r#"print(World.nearest("bat", Vec3(0, 0, 0)));"#), "null");
    assert!(
        run(&mut game, r#"World.within_radius("rat", Vec3(0, 0, 0), -1);"#)
            .contains("a radius cannot be -1")
    );
}

#[test]
fn a_group_that_is_too_large_is_refused_and_never_cut_short() {
    let rats: Vec<_> = (0..8193).map(|n| json!({ "id": format!("{n}"), "transform_3d": { "position": [n, 0, 0] }, "components": { "sindri.tags": { "tags": ["rat"] } } })).collect();
    let mut game = session(json!(rats), "");
    assert!(run(&mut game, r#"World.with_tag("rat");"#).contains("8193 entities match"));
    assert_eq!(
        run(&mut game, r#"print(World.within_radius("rat", Vec3(0, 0, 0), 8191));"#),
        "8192 entries"
    );
}

#[test]
fn lists_structs_enums_and_profiles_are_authored_by_their_types() {
    let script = r#"
        enum Kind { Coin, Gem }
        struct Loot { name: String, weight: number = 1, kind: Kind }
        script Chest {
            @export let loot: List<Loot> = [];
            @export let best = Loot(name: "own", weight: 9, kind: Kind.Coin);
            @export let tuning: Profile;
            fn start() {
                for it in loot { print(it); }
                print(best);
                print(Profiles.kind(tuning) + Profiles.number(tuning, "luck", 0) + Profiles.number(tuning, "waves", 7) + Profiles.count(tuning, "waves"));
                print(Profiles.text_at(tuning, "waves", 1, "foe", "-") + Profiles.text_at(tuning, "waves", 0.5, "foe", "-"));
            }
        }"#;
    let profile = r#"{ "format_version": 1, "name": "Easy", "type": "level", "values": { "luck": 3, "waves": [{ "foe": "rat" }, { "foe": "bat" }] } }"#;
    let open = |properties| {
        play(
            &mut project(
                json!([given("Chest", properties)]),
                &[("test.decay", script), ("easy.profile", profile)],
            ),
            1,
        )
    };
    assert_eq!(
        open(
            json!({ "loot": [{ "name": "ruby", "kind": "Gem" }, {}], "best": { "kind": "Gem" }, "tuning": "easy.profile" })
        ),
        [
            r#"Loot(name: "ruby", weight: 1, kind: Gem)"#,
            r#"Loot(name: "", weight: 1, kind: Coin)"#,
            r#"Loot(name: "own", weight: 9, kind: Gem)"#,
            "level372",
            "bat-"
        ]
    );
    assert_eq!(
        open(json!({ "loot": [{}, { "kind": "Jem" }] })),
        ["! entity `Chest`: field `loot[1].kind` of script `Chest`: `Kind` has no variant `Jem`"]
    );
    assert_eq!(
        open(json!({ "best": { "wait": 1 } })),
        ["! entity `Chest`: field `best` of script `Chest`: a `Loot` has no `wait`"]
    );
}

#[test]
fn an_asset_is_the_same_one_whichever_way_its_slashes_lean() {
    let script = r#"script A { @export let bolt: Prefab; @export let tuning: Profile; @export let clip = "";
        fn start() { World.spawn(bolt); Audio.play(clip, 1); print(Profiles.name(tuning)); } }"#;
    let properties =
        json!({ "bolt": "a\\bolt.prefab", "tuning": "a\\easy.profile", "clip": "a\\hum.wav" });
    let hum = json!({ "clip": "a\\hum.wav", "autoplay": true, "looping": true });
    let profile = r#"{ "format_version": 1, "name": "Easy", "type": "level", "values": {} }"#;
    let mut game = project(
        json!([given("A", properties), { "id": "hum", "components": { "sindri.audio.source": hum } }]),
        &[
            ("test.decay", script),
            ("a/bolt.prefab", &prefab(json!([{ "id": "bolt" }]))),
            ("a/easy.profile", profile),
            ("a/hum.wav", gullin_world::sound_file::SILENCE),
        ],
    );
    let lines = play(&mut game, 1);
    assert!(lines.iter().any(|line| line == "Easy"), "{lines:?}");
    assert_eq!(
        run(&mut game, r#"print(Test.looping("a/hum.wav") + " " + Test.played("a/hum.wav"));"#),
        "true 2"
    );
}

#[test]
fn a_missing_clip_is_blamed_on_the_script_that_asked_for_it() {
    let mut entity = running("A");
    entity["components"]["sindri.script#loud"] = json!({ "source": "test.decay", "script": "B" });
    let text = crate::scene(json!([entity.clone()]));
    let script =
        r#"script A { fn start() {} } script B { fn start() { Audio.play("a.wav", 1); } }"#;
    let mut game = session(json!([entity]), script);
    game.step();
    let place = game.take_problems()[0].place().unwrap().to_string();
    let column: usize = place.rsplit(':').next().unwrap().parse().unwrap();
    assert!(column > text.find("#loud").unwrap(), "{place}");
}
