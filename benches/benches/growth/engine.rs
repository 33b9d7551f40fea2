//! Rows for loading, stepping and drawing a world.

use std::fs;
use std::io::Cursor;
use std::sync::Arc;

use gullin_disk as disk;
use gullin_draw::{DrawOptions, Drawer};
use gullin_project::{Bundle, Game, reachable_assets};
use gullin_session::{Codebase, Session, SessionOptions};
use gullin_sim::Key;
use gullin_world::{AssetId, AssetSource, MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::row::{Row, Work};

const REGULAR: &[u8] =
    include_bytes!("../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf");
const BOLD: &[u8] =
    include_bytes!("../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Bold.ttf");

pub(crate) fn rows() -> Vec<Row> {
    let row = |name, sizes, prepare| Row { name, sizes, prepare };
    vec![
        row("engine: textures in one folder", [200, 2_000], textures as fn(usize) -> Work),
        row("engine: misspelt textures", [200, 2_000], misspelt_textures),
        row("engine: sounds in one folder", [200, 2_000], sounds),
        row("engine: prefabs with a texture each", [200, 2_000], prefabs),
        row("engine: folders of assets to export", [500, 5_000], bundling),
        row("engine: buttons in a scroll list", [500, 5_000], scroll_list),
        row("engine: buttons behind a modal", [500, 5_000], buttons_behind_a_modal),
        row("engine: dropdowns", [100, 1_000], dropdowns),
        row("engine: chains of parents", [100, 999], chains),
        row("engine: chains of bodies", [100, 999], chains_of_bodies),
        row("engine: rich text with auto_size", [10_000, 100_000], rich_text),
        row("engine: bodies spawned and despawned", [6_000, 60_000], short_lived_bodies),
    ]
}

fn textures(count: usize) -> Work {
    let sprite =
        |number| json!({ "sindri.sprite": { "texture": format!("art/héro-{number}.png") } });
    load_from_disk(count, "art/héro-{}.png", sprite, 0)
}

fn misspelt_textures(count: usize) -> Work {
    let sprite =
        |number| json!({ "sindri.sprite": { "texture": format!("art/hreo-{number}.png") } });
    load_from_disk(count, "art/hero-{}.png", sprite, count)
}

fn sounds(count: usize) -> Work {
    let source = |number| json!({ "sindri.audio.source": { "clip": format!("art/{number}.wav") } });
    load_from_disk(count, "art/{}.wav", source, 0)
}

/// Writes numbered files, and a scene with an entity for each, and then loads that scene.
fn load_from_disk(
    count: usize,
    pattern: &str,
    components: impl Fn(usize) -> Value,
    expected_problems: usize,
) -> Work {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    let mut entities = Vec::new();
    let content =
        if pattern.ends_with(".wav") { gullin_world::sound_file::SILENCE.into() } else { png() };
    for number in 0..count {
        fs::write(folder.path().join(pattern.replace("{}", &number.to_string())), &content)
            .unwrap();
        entities.push(json!({ "id": number.to_string(), "components": components(number) }));
    }
    fs::write(folder.path().join("main.scene"), scene_text(entities)).unwrap();
    Box::new(move || {
        let scene = disk::open_scene(&folder.path().join("main.scene")).unwrap();
        let mut session =
            Session::load(&scene.document, scene.assets, SessionOptions::default()).unwrap();
        assert_eq!(session.take_problems().len(), expected_problems);
    })
}

fn prefabs(count: usize) -> Work {
    let script = "script Maker { @export let made: Prefab; }";
    let (mut assets, mut entities) = (MemorySource::default().with("a.decay", script), Vec::new());
    for number in 0..count {
        let (prefab, texture) = (format!("{number}.prefab"), format!("{number}.png"));
        let sprite = json!({ "sindri.sprite": { "texture": texture } });
        assets = assets.with(&prefab, prefab_text(sprite)).with(&texture, png());
        entities
            .push(json!({ "id": prefab, "components": runs("Maker", json!({ "made": prefab })) }));
    }
    Box::new(move || {
        let session = load(entities, assets);
        assert_eq!(session.world().assets().textures().len(), count + 1);
    })
}

fn bundling(count: usize) -> Work {
    let (mut assets, mut entities) = (MemorySource::default(), Vec::new());
    for number in 0..count {
        let texture = format!("{number}/art.png");
        assets = assets.with(&texture, png()).with(&format!("{number}/unused.png"), png());
        let sprite = json!({ "sindri.sprite": { "texture": texture } });
        entities.push(json!({ "id": texture, "components": sprite }));
    }
    let assets: Arc<dyn AssetSource> = Arc::new(assets.with("main.scene", scene_text(entities)));
    Box::new(move || {
        let reached = reachable_assets(&assets, &Codebase::compile(&assets), ["main.scene"]);
        let files = reached.iter().map(|id| (id.clone(), assets.read(id).unwrap())).collect();
        let bundle = Bundle::of(Game::default(), &AssetId::new("main.scene").unwrap(), files);
        let scene = bundle.entry_scene().unwrap();
        let session = Session::load(&scene, Arc::new(bundle), SessionOptions::default()).unwrap();
        assert_eq!(session.world().assets().textures().len(), reached.len());
    })
}

fn scroll_list(count: usize) -> Work {
    let mut session = load(list_of_buttons(count), MemorySource::default());
    Box::new(move || {
        press_down(&mut session, 30);
        assert_eq!(session.sim().ui.focused, session.world().by_scene_id("30"));
    })
}

fn buttons_behind_a_modal(count: usize) -> Work {
    let mut entities = list_of_buttons(count);
    entities.push(json!({
        "id": "modal",
        "transform_3d": { "position": [0, 1, 0], "scale": [9, 9, 1] },
        "components": { "sindri.ui.button": { "autofocus": true }, "sindri.ui.shape": { "layer": 9 } },
    }));
    let mut session = load(entities, MemorySource::default());
    Box::new(move || {
        press_down(&mut session, 30);
        assert_eq!(session.sim().ui.focused, session.world().by_scene_id("modal"));
    })
}

fn list_of_buttons(count: usize) -> Vec<Value> {
    let list = json!({ "sindri.ui.scroll": {}, "sindri.ui.layout": { "spacing": 0.01 } });
    let mut entities = vec![json!({ "id": "list", "components": list })];
    for number in 0..count {
        entities.push(json!({
            "id": number.to_string(),
            "parent": "list",
            "transform_3d": { "scale": [0.8, 0.1, 1] },
            "components": { "sindri.ui.button": { "autofocus": true } },
        }));
    }
    entities
}

fn press_down(session: &mut Session, times: usize) {
    session.step();
    for _ in 0..times {
        for is_down in [true, false] {
            session.set_key(Key::ArrowDown, is_down);
            session.step();
        }
    }
}

fn dropdowns(count: usize) -> Work {
    let mut entities = Vec::new();
    for number in 0..count {
        let id = number.to_string();
        entities.push(json!({ "id": id, "components": { "sindri.ui.dropdown": {} } }));
        for option in 0..4 {
            let components = json!({ "sindri.ui.option": {} });
            entities.push(
                json!({ "id": format!("{id}-{option}"), "parent": id, "components": components }),
            );
        }
    }
    let mut session = load(entities, MemorySource::default());
    Box::new(move || {
        for _ in 0..60 {
            session.step();
        }
        let options = session.world().all::<gullin_world::components::UiOption>();
        assert_eq!(options.filter(|(_, option)| option.checked).count(), count);
    })
}

/// Every link moves in every step, and reads where it is in the world.
fn chains(depth: usize) -> Work {
    let script = "script Link { fn update(dt: number) {
        this.transform.position.y = this.transform.world_position.x * dt * 0.001; } }";
    let mut components = runs("Link", json!({}));
    components["sindri.sprite"] = json!({ "texture": "procedural:checkerboard" });
    let mut entities = ten_chains(depth, 0.001, &components);
    let camera = json!({ "projection": "orthographic", "vertical_size": 40, "near": -9, "far": 9 });
    entities.push(json!({ "id": "camera", "components": { "sindri.camera": camera } }));
    let assets = MemorySource::default().with("a.decay", script);
    Box::new(move || {
        let (mut session, mut drawer) = (load(entities, assets), Drawer::default());
        for _ in 0..60 {
            session.step();
            let list = drawer.draw(session.world(), session.sim(), DrawOptions::default());
            assert_eq!(list.unwrap().order.len(), 10 * depth);
        }
        assert_eq!(session.take_problems(), []);
    })
}

fn chains_of_bodies(depth: usize) -> Work {
    let components = json!({
        "sindri.physics2d.collider": { "shape": { "shape": "circle", "radius": 0.1 } },
        "sindri.physics2d.rigid_body": { "kind": "dynamic" },
    });
    let mut session = load(ten_chains(depth, 1.0, &components), MemorySource::default());
    Box::new(move || {
        for _ in 0..60 {
            session.step();
        }
        assert_eq!(session.sim().physics.body_count(), 10 * depth);
    })
}

fn ten_chains(depth: usize, spacing: f64, components: &Value) -> Vec<Value> {
    let mut entities = Vec::new();
    for chain in 0..10 {
        for link in 0..depth {
            let mut entity = json!({ "id": format!("{chain}-{link}"), "components": components });
            if link == 0 {
                entity["transform_3d"] = json!({ "position": [0, chain, 0] });
            } else {
                entity["transform_3d"] = json!({ "position": [spacing, 0, 0] });
                entity["parent"] = format!("{chain}-{}", link - 1).into();
            }
            entities.push(entity);
        }
    }
    entities
}

fn rich_text(letters: usize) -> Work {
    let text = json!({
        "text": "[b]bold[/b] [color=#ff0000]tint[/color] ".repeat(letters / 10),
        "font": "regular.ttf",
        "rich": true,
        "wrap": "word",
        "bounds": [2, 1],
        "auto_size": { "enabled": true, "min": 0.0001 },
    });
    let assets = MemorySource::default().with("regular.ttf", REGULAR).with("bold.ttf", BOLD);
    let session =
        load(vec![json!({ "id": "text", "components": { "sindri.ui.text": text } })], assets);
    Box::new(move || {
        let mut drawer = Drawer::default();
        let list = drawer.draw(session.world(), session.sim(), DrawOptions::default());
        assert_eq!(list.unwrap().order.len(), letters / 10 * 8);
    })
}

/// Ten are spawned in each step, touching the floor and each other, and 120 are alive.
/// Its memory should be the same at both sizes.
fn short_lived_bodies(count: usize) -> Work {
    let script =
        "script Maker { @export let made: Prefab; var alive: List<Entity> = []; var count = 0;
        fn update(dt: number) {
            for turn in 0..10 {
                let ball = World.spawn(made);
                ball.transform.position = Vec3(count % 150 * 0.39, 0.69, 0);
                alive.push(ball);
                count += 1;
            }
            while alive.length > 120 { World.despawn(alive[0]); alive.remove_at(0); }
        } }";
    let ball = prefab_text(json!({
        "sindri.physics2d.collider": { "shape": { "shape": "circle", "radius": 0.2 } },
        "sindri.physics2d.rigid_body": { "kind": "dynamic" },
    }));
    let mut floor = runs("Maker", json!({ "made": "ball.prefab" }));
    floor["sindri.physics2d.world"] = json!({});
    floor["sindri.physics2d.collider"] =
        json!({ "shape": { "shape": "box", "half_extents": [100, 0.5] } });
    let assets = MemorySource::default().with("a.decay", script).with("ball.prefab", ball);
    let mut session = load(vec![json!({ "id": "floor", "components": floor })], assets);
    Box::new(move || {
        for _ in 0..count / 10 {
            session.step();
        }
        assert_eq!(session.sim().physics.body_count(), 121);
    })
}

fn load(entities: Vec<Value>, assets: MemorySource) -> Session {
    let scene = SceneDocument::parse(SourceFile::new("main.scene", scene_text(entities))).unwrap();
    let mut session = Session::load(&scene, Arc::new(assets), SessionOptions::default()).unwrap();
    assert_eq!(session.take_problems(), []);
    session
}

fn scene_text(entities: Vec<Value>) -> String {
    format!("{:#}", json!({ "format_version": 10, "entities": entities }))
}

fn prefab_text(components: Value) -> String {
    json!({ "format_version": 1, "entities": [{ "id": "root", "components": components }] })
        .to_string()
}

/// The components of an entity that runs a script from `a.decay`.
fn runs(script: &str, properties: Value) -> Value {
    json!({ "sindri.script": { "source": "a.decay", "script": script, "properties": properties } })
}

fn png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::new(4, 4).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
