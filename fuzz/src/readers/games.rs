//! Scenes, scripts, scenarios, stylesheets and rich text.

use std::fs;
use std::sync::{Arc, LazyLock};

use gullin_runner::LoadedScenario;
use gullin_session::Codebase;
use gullin_text::{Align, Font, Layout, Style, Words, Wrap, fill_template};
use gullin_world::{AssetSource, MemorySource, SceneDocument, SourceFile};

use super::write;
use crate::playing::{has_no_error, play, show, with_camera};
use crate::samples::{self, LAB};

/// Compiles a file, and runs the first few of its scripts.
pub(crate) fn decay(bytes: &[u8]) -> bool {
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
    play(&with_camera(&names.take(3).enumerate().map(entity).collect::<String>()), assets, code)
        .is_some_and(|played| played.is_sound)
}

/// Reads a scenario, with its expressions, against a scene that has only a camera. A player's bug
/// report is a scenario too.
pub(crate) fn scenario(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("scene =")).collect();
    write("a.scene", with_camera("").file().text());
    let path = write("a.scenario.toml", format!("scene = 'a.scene'\n{}", lines.join("\n")));
    LoadedScenario::load(&path, "a").map_err(|problems| has_no_error(&problems.0)).is_ok()
}

/// Reads and migrates a scene, saves it twice over, and plays it.
pub(crate) fn scene(bytes: &[u8]) -> bool {
    let Ok(scene) =
        SourceFile::decode("a.scene", bytes).and_then(SceneDocument::parse).map_err(show)
    else {
        return false;
    };
    let saved = scene.to_canonical();
    let again =
        SceneDocument::parse(SourceFile::new("b.scene", &*saved)).expect("what was saved opens");
    assert_eq!(again.to_canonical(), saved);
    play(&scene, LAB.0.clone(), LAB.1.clone()).is_some()
}

/// Reads a stylesheet, and applies it to a menu, which must then be saved as it was written.
pub(crate) fn stylesheet(bytes: &[u8]) -> bool {
    const MENU: &str = r#", { "id": "shop", "components": { "sindri.ui.shape": {}, "weave.style": { "classes": ["screen", "menu"] } } },
        { "id": "a", "parent": "shop", "components": { "sindri.ui.shape": {}, "sindri.ui.button": { "autofocus": true },
            "weave.style": { "classes": ["control", "ware", "denied"] } } },
        { "id": "b", "parent": "shop", "components": { "sindri.ui.toggle": { "disabled": true }, "weave.style": { "classes": ["row"] } } },
        { "id": "purse", "parent": "a", "components": { "sindri.ui.text": { "text": "Hi", "bounds": [1, 1] } } }"#;
    let assets =
        MemorySource::default().with_stylesheet("a.weave", &String::from_utf8_lossy(bytes));
    let (scene, assets) =
        (with_camera(MENU), Arc::new(assets.with("theme.weave", ":root { --lit: #123 }")));
    let played =
        play(&scene, assets, LAB.1.clone()).expect("a bad stylesheet leaves its scene open");
    assert_eq!(played.saved, scene.to_canonical());
    played.is_sound
}

/// Fills a template, reads its tags, and lays it out.
pub(crate) fn rich_text(bytes: &[u8]) -> bool {
    static FONT: LazyLock<Font> = LazyLock::new(|| {
        let file =
            fs::read(samples::path("scenarios/lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf"));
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
    true
}
