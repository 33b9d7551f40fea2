//! What goes into an export.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_project::{Bundle, Game, Ledger, Shipping, reachable_assets};
use gullin_session::Codebase;
use gullin_world::{AssetId, AssetSource, MemorySource, SourceFile};

/// What a game reaches of `empty` files and these others, from `main.scene`.
fn reached(files: &[(&str, &str)], empty: &str) -> String {
    let all = files.iter().copied().chain(empty.split(' ').map(|id| (id, "")));
    let source = all.fold(MemorySource::default(), |source, (id, text)| source.with(id, text));
    let assets: Arc<dyn AssetSource> = Arc::new(source);
    let ids = reachable_assets(&assets, &Codebase::compile(&assets), ["main.scene"]);
    ids.iter().map(AssetId::as_str).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_document_reaches_what_it_names_and_a_texture_its_sheet() {
    let files = [
        (
            "main.scene",
            r#"{ "entities": [{ "disabled": true, "a": "p\\door.prefab", "b": "a.tileset" }] }"#,
        ),
        (
            "p/door.prefab",
            r#"{ "texture": "door.png#open", "self": "p/door.prefab", "x": "x.profile" }"#,
        ),
        ("x.profile", r#"{ "values": { "sound": "creak.wav" } }"#),
        ("a.tileset", r#"{ "sprite": "grass.png" }"#),
        ("unused.prefab", r#"{ "texture": "secret.png" }"#),
    ];
    assert_eq!(
        reached(
            &files,
            "door.png door.sheet door.v2.sheet grass.png creak.wav secret.png secret.sheet notes.txt"
        ),
        "a.tileset creak.wav door.png door.sheet grass.png main.scene p/door.prefab x.profile"
    );
}

#[test]
fn a_material_reaches_its_profile() {
    let scene = r#"{ "entities": [{ "components": { "sindri.material": { "profile": "gold.profile" } } }] }"#;
    assert_eq!(
        reached(&[("main.scene", scene)], "gold.profile tin.profile"),
        "gold.profile main.scene"
    );
}

#[test]
fn a_script_reaches_what_it_spells_out_or_builds_and_a_test_s_script_is_left_out() {
    let script = r#"script A { fn go(n: number, name: String) {
        Audio.play("hit.wav", 1);
        Audio.play("steps/" + n + ".ogg", 1);
        Audio.play(name + ".mp3", 1);
        Scene.go("level-" + n + ".scene");
        Scene.go("menu.scene");
        print("score " + n + "t");
    } }"#;
    let files = [("a.decay", script), ("bot.decay", r#"fn f() { Test.played("bot.wav"); }"#)];
    let others = "main.scene hit.wav bot.wav steps/1.ogg steps/notes.txt steps/2.wav theme.ogg m/a.mp3 \
                  rooms/level-1.scene rooms/menu.scene rooms/draft.scene";
    assert_eq!(
        reached(&files, others),
        "a.decay hit.wav m/a.mp3 main.scene rooms/level-1.scene rooms/menu.scene steps/1.ogg"
    );
}

#[test]
fn a_name_that_is_put_together_from_a_scene_s_values_is_followed() {
    let scene = ("main.scene", r#"{ "values": ["sounds", "hit", "wav", "miss.ogg", "music/"] }"#);
    let others = "sounds/hit.wav sounds/miss.ogg sounds/other.wav music/a.mp3";
    let joining =
        r#"fn path(a: String, b: String, c: String) -> String { return a + "/" + b + "." + c; }"#;
    assert_eq!(reached(&[scene], others), "main.scene music/a.mp3 sounds/miss.ogg");
    assert_eq!(
        reached(&[scene, ("a.decay", joining)], others),
        "a.decay main.scene music/a.mp3 sounds/hit.wav sounds/miss.ogg"
    );
}

#[test]
fn a_font_brings_its_family_and_its_licence_and_a_stylesheet_its_imports() {
    let font = |name: &str| {
        let path = format!("{}/../text/{name}.ttf", env!("CARGO_MANIFEST_DIR"));
        #[expect(clippy::disallowed_methods, reason = "these fonts are the test's own input")]
        std::fs::read(path).unwrap()
    };
    let source = MemorySource::default()
        .with_stylesheet("ui/a.weave", "@use \"b.weave\";")
        .with("ui/b.weave", "")
        .with("ui/unused.weave", "")
        .with("main.scene", r#"{ "font": "f/plain.ttf" }"#)
        .with("f/plain.ttf", font("fonts/AtkinsonHyperlegible-Regular"))
        .with("f/bold.ttf", font("fonts/AtkinsonHyperlegible-Bold"))
        .with("f/other.ttf", font("tests/fonts/scripts"))
        .with("f/OFL.txt", "")
        .with("f/todo.txt", "");
    let assets: Arc<dyn AssetSource> = Arc::new(source);
    let ids = reachable_assets(&assets, &Codebase::compile(&assets), ["main.scene"]);
    assert_eq!(
        ids.iter().map(AssetId::as_str).collect::<Vec<_>>(),
        ["f/OFL.txt", "f/bold.ttf", "f/plain.ttf", "main.scene", "ui/a.weave", "ui/b.weave"]
    );
}

#[test]
fn a_ledger_has_each_file_s_hash_and_refuses_a_file_that_differs() {
    let id = AssetId::new("a.scene").unwrap();
    let bundle = Bundle::of(Game::default(), &id, BTreeMap::from([(id.clone(), b"abc".to_vec())]));
    // The hash is FIPS 180's example. The root is from `printf 'a.scene\0sha256:ba78…15ad\0' | sha256sum`.
    let start = r#"{
  "format_version": 1,
  "content_root": "82c59457411aa73a",
  "entry_scene": "a.scene",
  "assets": {
    "a.scene": {
      "kind": "scene",
      "bytes": 3,
      "hash": "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    }
  },"#;
    let text = bundle.ledger().to_text();
    assert!(text.starts_with(start), "{text}");

    let mut arriving = Bundle::awaiting(Ledger::parse(text.as_bytes()).unwrap());
    let refusal = arriving.add("a.scene", b"abd".to_vec()).unwrap_err();
    assert!(refusal.message().ends_with("/a.scene is not the file that was exported"));
    assert_eq!(arriving.add("a.scene", b"abc".to_vec()), Ok(()));
    assert!(Ledger::parse(text.replace("\"a.scene\": {", "\"../a\": {").as_bytes()).is_err());
}

#[test]
fn a_wrong_setting_is_refused_with_its_cause_and_other_tools_tables_are_ignored() {
    let parse = |text: &str| Shipping::parse(&SourceFile::new("sindri.toml", text));
    for (text, cause) in [
        ("[web.splash]\nseconds = 2", "needs an `image`, a `title`, or both"),
        ("[web.splash]\ntitle = 'a'\nseconds = 11", "from 0 to 10"),
        ("[web.splash]\ntitle = 'a'\nbackground = 'red'", "#rrggbb"),
        ("[web.splash]\nimage = 'a.psd'", "must be a PNG"),
        ("[web.splash]\ntitel = 'a'", "did you mean `title`?"),
        ("[report]\nkey = 'F12'", "use F1 to F10"),
        ("[report]\ntyped_txt = true", "did you mean `typed_text`?"),
    ] {
        let problem = parse(text).unwrap_err();
        assert!(problem.summary().contains(cause) && problem.place().is_some(), "{problem}");
    }
    let text = "[editor]\na = 1\n[web]\nb = 1\n[web.splash]\ntitle = 'a'\nbackground = '#ff8001'\n[report]\nkey = 'b'";
    let Shipping { web, report, .. } = parse(text).unwrap();
    let splash = web.splash.unwrap();
    assert_eq!((splash.background, splash.seconds), (Some([255, 128, 1]), 1.5));
    assert_eq!(["KeyB", "KeyA", "F9"].map(|code| report.is_saved_by(code)), [true, false, false]);
}
