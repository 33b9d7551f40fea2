//! Every member, one after another.

use std::sync::Arc;

use gullin_decay::{Access, Entry, Section, SnippetKind};
use gullin_session::{Bot, Session, SessionOptions, api_reference};
use gullin_sim::{Control, Key};
use gullin_world::fields::{Plain, PlainField};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{finger, play, prefab, run, scene, session};

/// One white pixel.
pub(crate) const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\x55\0\0\0\nIDAT\x78\x9c\x63\xf8\x0f\0\x01\x01\x01\0\xb1\x38\xf6\x14\0\0\0\0IEND\xae\x42\x60\x82";

const FONT: &[u8] =
    include_bytes!("../../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf");

/// A script that runs these statements, on an entity that has everything.
pub(crate) fn probe(statements: &str) -> Session {
    let script = format!(
        "event Rung(); script Waiting {{ @export let name = 0; }}
         script Probe {{ @export let prefab: Prefab; @export let profile: Profile; fn start() {{ {statements} }} }}"
    );
    let runs = |script, properties| json!({ "source": "test.decay", "script": script, "properties": properties });
    let grid = json!({ "columns": 2, "rows": 2, "projection": "orthogonal", "cell_size": [1, 1] });
    let cells = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]
        .map(|at| json!({ "position": at, "tile": "rock" }));
    let sequences = json!({ "name": { "duration": 1, "cues": [{ "time": 0, "name": "name" }] } });
    let ball = json!({ "shape": { "shape": "circle" } });
    let sphere = json!({ "pieces": [{ "shape": { "shape": "sphere" } }] });
    let entities = json!([
        { "id": "me", "components": {
            "sindri.script": runs("Probe", json!({ "prefab": "a.prefab", "profile": "a.profile" })),
            "sindri.script#later": runs("Waiting", json!({})),
            "sindri.sprite": { "texture": "a.png#0" },
            "sindri.ui.image": { "texture": "a.png" },
            "sindri.shape": {}, "sindri.light2d": {}, "sindri.sight2d": {}, "sindri.text": { "text": "", "font": "a.ttf" },
            "sindri.particles": { "texture": "a.png" }, "sindri.effect.burst": { "texture": "a.png" },
            "sindri.environment": { "lighting_2d": { "enabled": true } },
            "sindri.light": { "outer_angle": 1.5 }, "sindri.material": {},
            "sindri.animation.sprite": { "clips": { "a.wav": { "frames": ["0"], "seconds_per_frame": 1 } } },
            "sindri.grid.occupant": { "grid": "grid" },
            "sindri.physics2d.collider": { "shape": { "shape": "circle" }, "name": "name" },
            "gullin.walker": { "grid": "grid", "position": [0, 0] } } },
        { "id": "widget", "components": {
            "sindri.ui.button": {}, "sindri.ui.toggle": {}, "sindri.ui.slider": {}, "sindri.ui.dropdown": {}, "sindri.ui.text_input": {}, "sindri.ui.scroll": {},
            "sindri.sequence": { "sequences": sequences } } },
        { "id": "first", "parent": "widget", "components": { "sindri.ui.option": {} } },
        { "id": "second", "parent": "widget", "components": { "sindri.ui.option": {} } },
        { "id": "other", "name": "other", "transform_3d": { "position": [1, -1, 0] } },
        { "id": "body", "components": { "sindri.physics2d.collider": ball, "sindri.physics2d.rigid_body": {}, "sindri.physics2d.world": { "layers": ["name"] },
            "sindri.input.actions": { "actions": [{ "name": "name", "kind": "button", "bindings": ["key.A"] }] } } },
        { "id": "character", "components": { "sindri.physics2d.collider": ball, "sindri.physics2d.character": {} } },
        { "id": "body3d", "components": { "sindri.physics3d.collider": sphere, "sindri.physics3d.rigid_body": {}, "sindri.physics3d.world": { "layers": ["name"] } } },
        { "id": "character3d", "components": { "sindri.physics3d.collider": sphere, "sindri.physics3d.character": {} } },
        { "id": "rope3d", "components": { "sindri.physics3d.distance_joint": {} } },
        { "id": "distance", "components": { "sindri.physics2d.distance_joint": {} } },
        { "id": "spring", "components": { "sindri.physics2d.spring_joint": {} } },
        { "id": "hinge", "components": { "sindri.physics2d.hinge_joint": {} } },
        { "id": "slider", "components": { "sindri.physics2d.slider_joint": {} } },
        { "id": "grid", "components": { "sindri.tile_grid": grid, "sindri.tile_volume": { "tileset": "a.tileset", "cells": cells } } },
        { "id": "map", "components": { "sindri.tilemap": { "texture": "a.png", "palette": ["0", "1"], "columns": 2, "rows": 2, "tiles": [0, 0, 0, 0] } } },
        { "id": "land", "components": { "sindri.voxel_world": { "view": "map" } } },
        { "id": "room", "components": { "gullin.projected_map": {
            "projection": [0, 0, 1, 0, 0, 1], "columns": 2, "rows": 2, "tile_size": [1, 1],
            "tiles": [{}, { "texture": "a.png" }], "layers": [{ "name": "name", "indices": [1, 1, 1, 1] }] } } },
        { "id": "camera", "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 2, "near": -9, "far": 9 }, "sindri.camera.behavior": {} } },
        { "id": "lens", "disabled": true, "transform_3d": {}, "components": { "sindri.camera.orbit": { "target": "other" }, "sindri.camera": { "projection": "perspective", "vertical_fov_degrees": 9, "near": 1, "far": 9 } } },
    ]);
    let entities = entities.as_array().unwrap().iter().cloned().map(|mut entity| {
        entity["name"] = entity["id"].clone();
        entity
    });
    let names: Vec<_> = (0..16).map(|n| n.to_string()).collect();
    let sprites: serde_json::Map<_, _> =
        names.iter().map(|name| (name.clone(), json!([0, 0, 1, 1]))).collect();
    let sheet = json!({ "format_version": 1, "sprites": sprites, "terrains": { "sand": { "kind": "corners", "sprites": names } } });
    let tiles = json!({ "format_version": 1, "tiles": { "rock": { "faces": { "top": { "sprite": "a.png", "size": [1, 1] } } } } });
    let assets = MemorySource::default()
        .with("test.decay", script)
        .with("a.png", PNG)
        .with("a.sheet", sheet.to_string())
        .with("a.tileset", tiles.to_string())
        .with_stylesheet("a.weave", "")
        .with("a.wav", gullin_world::sound_file::SILENCE)
        .with("a.ttf", FONT)
        .with("a.prefab", prefab(json!([{ "id": "a" }])))
        .with("a.profile", r#"{ "format_version": 1 }"#);
    let document =
        SceneDocument::parse(SourceFile::new("test.scene", scene(entities.collect()))).unwrap();
    let mut session =
        Session::load(&document, Arc::new(assets), SessionOptions::default()).unwrap();
    for event in &[finger(1, 0, 0), finger(2, 9, 9)] {
        session.feed(event).unwrap();
    }
    session
}

fn sample(path: &str, name: &str, ty: &str) -> String {
    let text = |text: &str| format!("{text:?}");
    match (ty, name) {
        ("Entity", "joint") if path.starts_with("Physics3d") => "World.find(\"rope3d\")".to_owned(),
        ("Entity", _) if path.starts_with("Physics3d") => {
            let id = if path.contains("character") { "character3d" } else { "body3d" };
            format!("World.find({id:?})")
        }
        ("Entity", _) if path.starts_with("Physics") => {
            let kind = ["spring", "hinge", "slider"].into_iter().find(|kind| path.contains(kind));
            let id = match name {
                "joint" if path.contains("create") => "other",
                "joint" => kind.unwrap_or("distance"),
                _ if name == "second" || path.contains("character") => "character",
                _ => "body",
            };
            format!("World.find({id:?})")
        }
        ("Vec2", "first_axis" | "second_axis") => "Vec2(1, 0)".to_owned(),
        ("String", "binding") => text("key.B"),
        ("List<String>", _) => "[\"name\"]".to_owned(),
        ("Entity", _)
            if path.starts_with("Sequence")
                || path.starts_with("Ui") && !matches!(name, "label" | "bar") =>
        {
            "World.find(\"widget\")".to_owned()
        }
        ("String", "button") => text(if path.contains("Gamepad") { "south" } else { "Left" }),
        ("String", "axis") => text("left_x"),
        ("Entity", "map") if path.starts_with("ProjectedMap") => "World.find(\"room\")".to_owned(),
        ("String", "flag") => text("solid"),
        ("Entity", _)
            if ["surface", "height", "flood", "flooded"].iter().any(|end| path.ends_with(end))
                && path.starts_with("Grid") =>
        {
            "World.find(\"land\")".to_owned()
        }
        ("String", "block") => text("1"),
        ("Entity", "map") => "World.find(\"map\")".to_owned(),
        ("Entity", "grid") if path.ends_with("tile") || path.ends_with("terrain") => {
            "World.find(\"map\")".to_owned()
        }
        ("Entity", "grid") => "World.find(\"grid\")".to_owned(),
        ("Entity", "camera") if path.ends_with("fov") || path.contains("orbit") => {
            "World.find(\"lens\")".to_owned()
        }
        ("Entity", "camera") => "World.find(\"camera\")".to_owned(),
        ("Light2d" | "Particles", _) => format!("this.{}", ty.to_lowercase()),
        ("Entity", "target" | "parent") => "World.find(\"other\")".to_owned(),
        ("Entity", _) => "World.find(\"me\")".to_owned(),
        ("String", "name") if path.starts_with("Scene") => text("test.scene"),
        ("String", "terrain") => text(if path.ends_with("corner") { "sand" } else { "" }),
        ("String", "key" | "negative" | "positive") => text("Space"),
        ("String", "clip") => text("a.wav"),
        ("String", "easing") => text("ease"),
        ("String", "tile") => text("rock"),
        ("String", "id") => text("me"),
        ("String", "event") => text("Rung"),
        ("String", _) => text("name"),
        ("number" | "unknown", _) => "(1)".to_owned(),
        ("bool", _) => "true".to_owned(),
        ("Vec2", _) => "Vec2(1, 2)".to_owned(),
        ("Vec3", _) => "Vec3(1, 2, 3)".to_owned(),
        ("Color", _) => "Color(1, 0, 1)".to_owned(),
        ("Timer", _) => "Timer(1)".to_owned(),
        ("Quat", _) => "Quat(x: 0, y: 0, z: 1, w: 0)".to_owned(),
        ("List<Entity>", _) => "[this.entity]".to_owned(),
        ("Prefab" | "Profile", _) => ty.to_lowercase(),
        ("TweenHandle", _) => sample(path, name, "NumberTween"),
        _ => {
            let kind = ty
                .strip_suffix("Tween")
                .unwrap_or_else(|| panic!("`{path}` needs a sample `{ty}`"));
            let end = sample(path, name, &kind.replace("Number", "number"));
            format!("Tween.{}({end}, {end}, 1, \"ease\")", kind.to_lowercase())
        }
    }
}

/// Statements that use a member in every way that it can be used, and then print `done`.
fn exercise(section: &Section, entry: &Entry) -> String {
    let receiver = section.receiver.as_ref().map(|ty| sample("", "", ty));
    let path = receiver.iter().chain([&section.path]).map(String::as_str).chain([entry.name]);
    let path = path.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
    let arguments = entry
        .parameters
        .as_ref()
        .map(|all| all.iter().map(|(name, ty)| sample(&path, name, ty)).collect::<Vec<_>>());
    let call = arguments.map(|all| format!("({})", all.join(", "))).unwrap_or_default();
    let mut statements = if entry.ty == "unknown" {
        format!("{path}{call};")
    } else {
        format!("let it: {} = {path}{call};", entry.ty)
    };
    if entry.writable {
        let component = [("Vec2", "y"), ("Vec3", "y"), ("Color", "g")]
            .into_iter()
            .find(|(ty, _)| *ty == entry.ty);
        statements += &format!("{path} = {};", sample(&path, "", &entry.ty));
        statements.extend(component.map(|(_, name)| {
            format!("{path}.{name} = 0.5; if {path}.{name} != 0.5 {{ print(\"unwritten\"); }}")
        }));
    }
    statements + "print(\"done\");"
}

#[test]
fn the_host_answers_every_member_that_the_checker_accepts() {
    let (reference, mut failures, mut walked) = (api_reference(), Vec::new(), 0);
    for (section, entry) in reference
        .sections
        .iter()
        .flat_map(|section| section.members.iter().map(move |entry| (section, entry)))
    {
        // No one value suits every field of the field table, so the next test has those.
        if entry.addition && section.receiver.is_some() && entry.parameters.is_none() {
            continue;
        }
        let statements = exercise(section, entry);
        let mut said = match section.access {
            Access::Game => play(&mut probe(&statements), 1),
            Access::Test => vec![run(&mut probe(""), &statements)],
            Access::Bot => {
                let (mut game, source) =
                    (probe(""), format!("script B {{ fn update(dt: number) {{ {statements} }} }}"));
                let held = Bot::compile(game.code(), SourceFile::new("bot.decay", source))
                    .unwrap()
                    .driver()
                    .decide(&mut game);
                assert_eq!(held, Ok([Control::Key(Key::Space)].into()));
                play(&mut game, 0)
            }
        };
        said.retain(|line| {
            !line.starts_with("Audio(")
                && !line.starts_with("PointerLock(")
                && !["1", "ReportWanted"].contains(&line.as_str())
        });
        if said != ["done"] {
            failures.push(format!("{statements} -> {said:?}"));
        }
        walked += 1;
    }
    assert!(failures.is_empty() && walked > 150, "{walked}\n{}", failures.join("\n"));
}

#[test]
fn every_plain_field_reads_as_it_is_saved_and_takes_that_value_back() {
    let (mut world, mut count) = (probe("").world().clone(), 0);
    for entity in world.entities().collect::<Vec<_>>() {
        for field in PlainField::all() {
            let Some(value) = world.plain(entity, "", field) else { continue };
            let path = format!("{}/{field}", field.component.key);
            let saved = world.field(entity, &path).unwrap();
            let is_near =
                |saved: &Value, number: f64| saved.as_f64().unwrap() as f32 == number as f32;
            let agrees = match &value {
                Plain::Number(number) => is_near(&saved, *number),
                Plain::Numbers(numbers, length) => {
                    (0..*length).all(|at| is_near(&saved[at], numbers[at]))
                }
                Plain::Flag(truth) => saved == *truth,
                Plain::Text(text) => saved == **text,
                Plain::Entity(named) => saved == world.label(*named),
                Plain::Null => saved.is_null() || saved == "",
            };
            assert!(agrees, "{path}: {value} and {saved}");
            // A flag or a number is also changed, unless a rule forbids that.
            let other = match value {
                Plain::Flag(truth) => Plain::Flag(!truth),
                Plain::Number(number) if number.abs() < 1000.0 => {
                    Plain::Number(number.floor() + 1.0)
                }
                _ => value.clone(),
            };
            let expected = match world.set_plain(entity, "", field, other.clone()) {
                Ok(()) => other,
                Err(_) => value.clone(),
            };
            assert_eq!(world.plain(entity, "", field), Some(expected), "{path}");
            assert_eq!(world.set_plain(entity, "", field, value), Ok(()), "{path}");
            count += 1;
        }
    }
    assert!(count > 250, "{count}");
}

/// The file lists the engine's published members. A function has its number of parameters after a `/`.
#[test]
fn every_published_member_is_offered() {
    let (game, mut typos) = (session(json!([]), ""), Vec::new());
    for (owner, members) in include_str!("../../src/host/sindri-members.txt")
        .lines()
        .map(|line| line.split_once(": ").unwrap())
    {
        for member in members.split(' ') {
            let (name, count) = member
                .split_once('/')
                .map_or((member, None), |(name, count)| (name, count.parse().ok()));
            let call = count
                .map(|count| format!("({})", vec!["any"; count].join(", ")))
                .unwrap_or_default();
            let text = format!("{}.{name}{call};", owner.replace("this", "World.find(any)"));
            let (text, variables) =
                (text.trim_start_matches('.'), [("any".to_owned(), gullin_decay::Type::Unknown)]);
            let problems = game
                .code()
                .snippet(SnippetKind::Statements, text, &variables, |_| {
                    SourceFile::new("", "").whole()
                })
                .err();
            let problems = problems.into_iter().flat_map(|problems| problems.0);
            typos.extend(problems.map(|problem| format!("{text} {}", problem.message())));
        }
    }
    assert_eq!(typos, [""; 0]);
}

#[test]
fn audio_and_saves_are_recorded_and_refuse_what_they_cannot_hold() {
    let game = &mut probe("");
    let said = run(
        game,
        r#"Audio.loop("a.wav", 0.5); Audio.set_volume("music", 0.25); Audio.stop_all(); print(Audio.volume("music") + Audio.volume("master"));"#,
    );
    assert!(
        said.starts_with(
            r#"Audio(Play { clip: "a.wav", bus: "music", volume: 0.5, looped: true, source: None })"#
        ) && said.ends_with("; 1.25"),
        "{said}"
    );
    assert_eq!(run(game, r#"print(Test.played("a.wav"));"#), "1");
    assert!(run(game, r#"Audio.play("b.wav", 1);"#).starts_with("! missing asset `b.wav`"));
    assert!(run(game, r#"Audio.play("a.wav", 2);"#).contains("from 0 to 1"));
    assert_eq!(
        run(
            game,
            r#"Save.set_flag("a", true); print(Save.number("a", 7) + " " + Save.flag("a", false) + " " + Save.is_new());"#
        ),
        "7 true true"
    );
    assert!(run(game, r#"Save.set_number("a", 0 / 0);"#).contains("only a finite number"));
    assert_eq!(
        run(game, r#"print(Save.has("a")); Save.clear(); print(Save.has("a"));"#),
        "true; false"
    );
}
