//! The font that a text is set in.

use std::sync::Arc;

use gullin_text::Layout;
use gullin_world::components::Text;
use gullin_world::{MemorySource, Problem, SceneDocument, SourceFile, World};
use serde_json::{Value, json};

/// Loads a scene that has one text, and no assets.
fn load_text(text: Value) -> (World, Vec<Problem>) {
    let entities = json!([{ "id": "label", "components": { "sindri.text": text } }]);
    let scene = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("test.scene", scene)).unwrap();
    World::load(&scene, Arc::new(MemorySource::default())).unwrap()
}

fn width_of(text: Value) -> f32 {
    let (world, problems) = load_text(text);
    assert_eq!(problems, []);
    let (_, text) = world.all::<Text>().next().unwrap();
    Layout::new(text.font().unwrap(), &text.words(), &text.style()).block[0]
}

#[test]
fn text_that_names_no_font_is_set_in_the_built_in_one() {
    // In the font's own table, H is 690 thousandths of an em wide, and i is 278.
    let regular = width_of(json!({ "text": "Hi", "font_size": 1000 }));
    assert_eq!(regular.round(), 968.0);
    assert_eq!(width_of(json!({ "text": "Hi", "font": "", "font_size": 1000 })), regular);
    assert!(width_of(json!({ "text": "Hi", "font_size": 1000, "bold": true })) > regular);
    assert_ne!(width_of(json!({ "text": "Hi", "font_size": 1000, "italic": true })), regular);
}

#[test]
fn the_built_in_font_does_not_hide_that_a_named_one_is_missing() {
    let (world, problems) = load_text(json!({ "text": "Hi", "font": "gone.ttf" }));
    assert_eq!(problems[0].message(), "entity `label`: missing asset `gone.ttf`");
    assert!(world.all::<Text>().all(|(_, text)| text.font().is_none()));
}

#[test]
fn a_warning_names_the_characters_that_a_font_lacks() {
    for (text, named) in [
        (json!({ "text": "Go → 中" }), "`→` (U+2192), `中` (U+4E2D)"),
        (json!({ "text": "абвгдежа" }), "`д` (U+0434), and 2 more"),
        // The font has the micro sign, but not its capital.
        (json!({ "text": "5 µm", "case": "upper" }), "`Μ` (U+039C)"),
    ] {
        let (_, problems) = load_text(text);
        let [problem] = &problems[..] else { panic!("expected one warning, found {problems:?}") };
        assert!(problem.is_warning() && problem.message().contains("the built-in font lacks"));
        assert!(problem.message().ends_with(named), "{problem}");
    }
}
