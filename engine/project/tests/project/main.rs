//! Projects that are held in memory.

mod models;
mod shipping;

use std::sync::Arc;

use gullin_project::{Rewrite, SceneFormat, SmokeTest, check_project, manifest_text};
use gullin_world::{
    FileKind, MemorySource, OpenScene, Problem, ProjectDocument, SceneDocument, SourceFile,
};

const SCENE: &str = r#"{ "format_version": 10, "entities": [
    { "id": "hero", "components": { "sindri.script": { "source": "hero.decay", "script": "Hero" } } },
    { "id": "camera", "transform_3d": { "position": [0, 0, 10] }, "components": { "sindri.camera":
        { "projection": "orthographic", "vertical_size": 10, "near": 0.1, "far": 100 } } }
] }"#;

fn game(update: &str) -> MemorySource {
    let script =
        format!("script Hero {{ var n = 0; fn update(dt: number) {{ n += 1; {update} }} }}");
    MemorySource::default().with("main.scene", SCENE).with("hero.decay", script)
}

fn parse(text: &str) -> SceneDocument {
    SceneDocument::parse(SourceFile::new("main.scene", text)).unwrap()
}

fn check(assets: MemorySource) -> Vec<Problem> {
    check_project(Arc::new(assets), |name, _| Err(Problem::invalid(format!("{name} is noise"))))
}

#[test]
fn a_files_kind_comes_from_its_name_in_any_case() {
    for (name, kind) in [
        ("Main.SCENE.json", Some(FileKind::Scene)),
        ("coin.prefab", Some(FileKind::Prefab)),
        ("sindri.toml", Some(FileKind::Manifest)),
        ("old-sindri.toml", None),
        ("data.json", None),
    ] {
        assert_eq!(FileKind::of(name), kind, "{name}");
    }
}

#[test]
fn a_broken_file_of_each_kind_is_reported_and_a_good_project_has_no_problem() {
    assert_eq!(check(game("").with("notes.txt", "?")), []);
    // An image is checked only if something uses it.
    let kinds = FileKind::ENDINGS.iter().filter(|(_, kind)| !kind.is_texture());
    let names: Vec<_> = kinds.map(|(ending, _)| format!("broken{ending}")).collect();
    for name in names.iter().map(String::as_str).chain([ProjectDocument::FILE_NAME]) {
        let problems = check(game("").with(name, "?"));
        let is_reported =
            |problem: &Problem| !problem.is_warning() && problem.to_string().contains(name);
        assert!(problems.iter().any(is_reported), "{name}: {problems:?}");
    }
}

#[test]
fn a_mistake_in_a_script_is_reported_once_though_two_scenes_run_it() {
    let problems = check(game("n = missing;").with("other.scene", SCENE));
    let about_it = problems.iter().filter(|problem| problem.message().contains("`missing`"));
    assert_eq!(about_it.count(), 1, "{problems:?}");
}

#[test]
fn a_smoke_test_finds_an_error_only_if_it_plays_far_enough() {
    let assets = Arc::new(game("if n == 3 { let list = [1]; print(list[n]); }"));
    let scene = OpenScene { document: parse(SCENE), assets };
    assert_eq!(SmokeTest::run(scene.clone(), 2), SmokeTest::default());
    assert_eq!(SmokeTest::run(scene, 3).errors.len(), 1);
}

#[test]
fn old_current_and_canonical_scenes_are_told_apart() {
    let (unsorted, canonical) = (parse(SCENE), parse(&parse(SCENE).to_canonical()));
    assert_eq!(SceneFormat::of(&parse(r#"{ "format_version": 1 }"#)), SceneFormat::Old(1));
    assert_eq!(SceneFormat::of(&unsorted), SceneFormat::Current);
    assert_eq!(SceneFormat::of(&canonical), SceneFormat::Canonical);
}

#[test]
fn a_rewrite_sorts_entities_only_if_their_order_cannot_matter() {
    let ids = |entities: &str, must_sort| {
        let scene = parse(&format!(r#"{{ "format_version": 10, "entities": [{entities}] }}"#));
        let Rewrite { text, warnings } = Rewrite::of(&scene, must_sort);
        let rewritten = parse(&text);
        assert_eq!(SceneFormat::of(&rewritten), SceneFormat::Canonical);
        (rewritten.entities.iter().map(|entity| entity.id.clone()).collect(), warnings.len())
    };
    let sprite = r#""components": { "sindri.sprite": { "texture": "procedural:checkerboard" } }"#;
    let two_sprites = format!(r#"{{ "id": "b", {sprite} }}, {{ "id": "a", {sprite} }}"#);
    assert_eq!(ids(&two_sprites, false), ("ba".to_owned(), 1));
    assert_eq!(ids(&two_sprites, true), ("ab".to_owned(), 1));
    let one_sprite = format!(r#"{{ "id": "b", {sprite} }}, {{ "id": "a" }}"#);
    assert_eq!(ids(&one_sprite, false), ("ab".to_owned(), 0));
    let namesakes = r#"{ "id": "b", "name": "N" }, { "id": "a", "name": "N" }"#;
    assert_eq!(ids(namesakes, false), ("ba".to_owned(), 1));
}

#[test]
fn a_new_manifest_reads_back_whatever_the_projects_name() {
    let name = "It's \"mine\" \\ é";
    let file = SourceFile::new("sindri.toml", manifest_text(name, "assets/main.scene"));
    let manifest = ProjectDocument::parse(&file).unwrap();
    assert_eq!(
        (&*manifest.name, manifest.main_scene.as_deref()),
        (name, Some("assets/main.scene"))
    );
}
