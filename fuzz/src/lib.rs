//! What each fuzz target does with its bytes. A refusal is a fine answer; a panic, a hang or a
//! broken round trip is a fault.

#[cfg(test)]
mod mutations;

use std::fmt::Display;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use gullin_disk as disk;
use gullin_draw::{DrawOptions, Drawer};
use gullin_model::Playhead;
use gullin_runner::LoadedScenario;
use gullin_session::{Codebase, Session, SessionOptions};
use gullin_text::{Align, Font, Layout, Style, Words, Wrap, fill_template};
use gullin_world::components::Model;
use gullin_world::{AssetSource, MemorySource, SceneDocument, Sheet, SourceFile, World};

const CAMERA: &str = r#"{ "id": "camera", "name": "Hero", "transform_3d": { "position": [0, 0, 5] }, "components": {
    "sindri.camera": { "projection": "orthographic", "vertical_size": 9, "near": 0.1, "far": 100 } } }"#;

/// The assets of the sample project that uses the most components, so that a scene's references resolve.
static LAB: LazyLock<(Arc<dyn AssetSource>, Codebase)> = LazyLock::new(|| {
    let assets =
        disk::assets_for(&samples().join("lab/assets/any.scene")).expect("the project opens");
    let read = |all: MemorySource, id| {
        all.with(&format!("{id}"), assets.read(&id).expect("it was listed"))
    };
    let assets: Arc<dyn AssetSource> =
        Arc::new(assets.all().into_iter().fold(MemorySource::default(), read));
    (assets.clone(), Codebase::compile(&assets))
});

/// Compiles a file, and runs the first few of its scripts.
pub fn decay(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let names = text
        .split("script ")
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).next());
    let entity = |(at, name)| {
        format!(
            r#", {{ "id": "{at}", "components": {{ "sindri.sprite": {{ "texture": "procedural:checkerboard" }},
                "sindri.script": {{ "source": "a.decay", "script": "{name}" }} }} }}"#
        )
    };
    let assets: Arc<dyn AssetSource> = Arc::new(MemorySource::default().with("a.decay", bytes));
    let code = Codebase::compile(&assets);
    code.check(SourceFile::new("a.decay", &*text)).iter().take(3).for_each(show);
    play(&with_camera(&names.take(3).enumerate().map(entity).collect::<String>()), assets, code);
}

/// Reads a model beside the sample models' buffers and images. Its poses must have finite numbers.
pub fn model(bytes: &[u8]) {
    static NEIGHBOURS: LazyLock<MemorySource> = LazyLock::new(|| {
        let ids = LAB.0.all().into_iter().filter(|id| id.as_str().starts_with("models/"));
        ids.fold(MemorySource::default(), |all, id| {
            all.with(id.as_str(), LAB.0.read(&id).expect("it was listed"))
        })
    });
    let assets = Arc::new(NEIGHBOURS.clone().with("models/a.gltf", bytes));
    let scene = with_camera(
        r#", { "id": "a", "components": { "sindri.model": { "asset": "models/a.gltf" } } }"#,
    );
    let (world, problems) = World::load(&scene, assets).expect("a bad model leaves its scene open");
    problems.iter().take(3).for_each(show);
    let Some(model) = world.all::<Model>().find_map(|(_, model)| model.model()) else {
        assert!(problems.iter().any(|problem| !problem.is_warning()));
        return;
    };
    let clips = model.clips().iter().enumerate().take(3);
    let poses = clips.map(|(clip, whole)| Some(Playhead { clip, seconds: 0.4 * whole.seconds() }));
    for piece in poses.chain([None]).flat_map(|pose| model.pieces(pose)) {
        assert!(piece.transform.is_finite());
        assert!(piece.mesh.bounds().iter().all(|corner| corner.is_finite()));
    }
}

/// Reads a scenario, with its expressions, against a scene that has only a camera.
pub fn scenario(bytes: &[u8]) {
    thread_local! {
        static FOLDER: tempfile::TempDir = tempfile::tempdir().expect("there is a temporary folder");
    }
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("scene =")).collect();
    let path = FOLDER.with(|folder| folder.path().join("a.scenario.toml"));
    if !path.exists() {
        fs::write(path.with_file_name("a.scene"), with_camera("").file().text())
            .expect("it is writable");
    }
    fs::write(&path, format!("scene = 'a.scene'\n{}", lines.join("\n"))).expect("it is writable");
    LoadedScenario::load(&path, "a")
        .err()
        .iter()
        .flat_map(|problems| problems.0.iter().take(3))
        .for_each(show);
}

/// Reads and migrates a scene, saves it twice over, and plays it.
pub fn scene(bytes: &[u8]) {
    let Ok(scene) =
        SourceFile::decode("a.scene", bytes).and_then(SceneDocument::parse).map_err(show)
    else {
        return;
    };
    let saved = scene.to_canonical();
    let again =
        SceneDocument::parse(SourceFile::new("b.scene", &*saved)).expect("what was saved opens");
    assert_eq!(again.to_canonical(), saved);
    play(&scene, LAB.0.clone(), LAB.1.clone());
}

/// Reads a sheet, whose sprites must then lie in their image, and draws with it.
pub fn sheet(bytes: &[u8]) {
    let Ok(sheet) = SourceFile::decode("a.sheet", bytes).and_then(Sheet::parse).map_err(show)
    else {
        return;
    };
    for [x, y, width, height] in sheet.names().filter_map(|name| sheet.sprite(name)) {
        assert!(
            [x, y, x + width, y + height].iter().all(|side| (0.0..1.001).contains(side)),
            "{:?}",
            [x, y, width, height]
        );
    }
    let image = LAB
        .0
        .all()
        .into_iter()
        .find(|id| id.as_str().ends_with(".png"))
        .and_then(|id| LAB.0.read(&id).ok());
    let assets = MemorySource::default()
        .with("a.sheet", bytes)
        .with("a.png", image.expect("the project has one"));
    let name: String = sheet
        .names()
        .next()
        .unwrap_or_default()
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect();
    let sprite = format!(
        r#", {{ "id": "a", "components": {{ "sindri.sprite": {{ "texture": "a.png#{name}", "draw": "sliced" }} }} }}"#
    );
    play(&with_camera(&sprite), Arc::new(assets), LAB.1.clone());
}

/// Reads a stylesheet, and applies it to a menu, which must then be saved as it was written.
pub fn stylesheet(bytes: &[u8]) {
    const MENU: &str = r#", { "id": "shop", "components": { "sindri.ui.shape": {}, "weave.style": { "classes": ["screen", "menu"] } } },
        { "id": "a", "parent": "shop", "components": { "sindri.ui.shape": {}, "sindri.ui.button": { "autofocus": true },
            "weave.style": { "classes": ["control", "ware", "denied"] } } },
        { "id": "b", "parent": "shop", "components": { "sindri.ui.toggle": { "disabled": true }, "weave.style": { "classes": ["row"] } } },
        { "id": "purse", "parent": "a", "components": { "sindri.ui.text": { "text": "Hi", "bounds": [1, 1] } } }"#;
    let assets =
        MemorySource::default().with_stylesheet("a.weave", &String::from_utf8_lossy(bytes));
    let (scene, assets) =
        (with_camera(MENU), Arc::new(assets.with("theme.weave", ":root { --lit: #123 }")));
    let saved = play(&scene, assets, LAB.1.clone());
    assert_eq!(saved, Some(scene.to_canonical()));
}

/// Fills a template, reads its tags, and lays it out.
pub fn rich_text(bytes: &[u8]) {
    static FONT: LazyLock<Font> = LazyLock::new(|| {
        let file = fs::read(samples().join("lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf"));
        Font::new(file.expect("the font is there"), [].into_iter()).expect("it is a font")
    });
    let text = fill_template(&String::from_utf8_lossy(bytes), &[1.5, -1e300, f64::NAN]);
    assert_eq!(Words::rich(&text.replace('[', "[[")).to_string(), text);
    let style = Style {
        size: 1.0,
        line_height: 1.2,
        letter_spacing: 0.0,
        bounds: [Some(6.0), Some(3.0)],
        wrap: [Wrap::None, Wrap::Word, Wrap::Glyph][bytes.len() % 3],
        align: Align::Center,
        bold: false,
        italic: false,
        least_size: bytes.len().is_multiple_of(7).then_some(0.5),
    };
    let layout = Layout::new(&FONT, &Words::rich(&text), &style);
    assert!(layout.glyphs.iter().flat_map(|glyph| glyph.position).all(f32::is_finite));
}

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios")
}

fn with_camera(more: &str) -> SceneDocument {
    let text = format!(r#"{{ "format_version": 10, "entities": [{CAMERA}{more}] }}"#);
    SceneDocument::parse(SourceFile::new("a.scene", text)).expect("the scene is valid")
}

/// Plays a few steps of a scene, and returns its text as it would then be saved.
fn play(scene: &SceneDocument, assets: Arc<dyn AssetSource>, code: Codebase) -> Option<String> {
    let mut options = SessionOptions::default();
    options.code = Some(code);
    let mut session = Session::load(scene, assets, options).map_err(show).ok()?;
    for _ in 0..2 {
        session.step();
    }
    session.take_problems().iter().take(3).for_each(show);
    let mut drawer = Drawer::default();
    _ = drawer
        .draw(session.world(), session.sim(), DrawOptions::default())
        .map_err(|error| show(error.explain(session.world())));
    black_box(session.trail_hash());
    Some(session.world().to_document().to_canonical())
}

/// Showing a refusal can panic too.
fn show(refusal: impl Display) {
    black_box(refusal.to_string());
}
