//! Opening projects and scenes from a folder.

use std::fs;
use std::path::Path;

use gullin_disk::{Project, open_scene};
use gullin_world::AssetId;

fn write(root: &Path, files: &[(&str, &str)]) {
    for (path, content) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), content).unwrap();
    }
}

const SCENE: &str = r#"{ "format_version": 10 }"#;

fn marker_seen_from(path: &Path) -> String {
    String::from_utf8(
        open_scene(path).unwrap().assets.read(&AssetId::new("marker").unwrap()).unwrap(),
    )
    .unwrap()
}

#[test]
fn ids_start_from_the_projects_assets_or_else_its_folder_or_else_the_scenes() {
    let folder = tempfile::tempdir().unwrap();
    let (root, scene) = (folder.path(), folder.path().join("levels/one.scene"));
    write(
        root,
        &[
            ("levels/one.scene", SCENE),
            ("levels/marker", "beside the scene"),
            ("marker", "in the project"),
        ],
    );
    assert_eq!(marker_seen_from(&scene), "beside the scene");
    write(root, &[("sindri.toml", "format_version = 1\n[web.splash]\ntitle = \"ignored\"")]);
    assert_eq!(marker_seen_from(&scene), "in the project");
    write(root, &[("assets/marker", "in assets")]);
    assert_eq!(marker_seen_from(&scene), "in assets");
}

#[test]
fn a_project_opens_its_main_scene_under_either_extension() {
    for (named, on_disk) in
        [("a.scene", "a.scene"), ("a.scene.json", "a.scene"), ("a.scene", "a.scene.json")]
    {
        let folder = tempfile::tempdir().unwrap();
        let project = format!("format_version = 1\n[project]\nmain_scene = \"assets/{named}\"");
        write(folder.path(), &[("sindri.toml", &project), (&format!("assets/{on_disk}"), SCENE)]);
        for path in [folder.path().to_owned(), folder.path().join("sindri.toml")] {
            assert!(open_scene(&path).unwrap().document.file().name().ends_with(on_disk));
        }
    }
}

#[test]
fn a_project_file_that_is_newer_or_names_what_is_not_there_says_where() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("sindri.toml", "format_version = 2")]);
    assert!(
        Project::open(folder.path())
            .unwrap_err()
            .place()
            .unwrap()
            .to_string()
            .ends_with("sindri.toml:1:18")
    );
    write(
        folder.path(),
        &[("sindri.toml", "format_version = 1\n[project]\nscenes = [\"gone.scene\"]")],
    );
    let project = Project::open(folder.path()).unwrap();
    assert!(project.problems()[0].place().unwrap().to_string().ends_with("sindri.toml:3:12"));
    assert_eq!(project.main_scene().unwrap_err().message(), "this project has no `main_scene`");
}

/// The text of the texture that a project's main scene names.
fn texture_of(main_scene: &str, files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let manifest = format!("format_version = 1\n[project]\nmain_scene = \"{main_scene}\"");
    let scene = r#"{ "format_version": 10, "entities": [{ "id": "a",
        "components": { "sindri.sprite": { "texture": "textures/a.png#0" } } }] }"#;
    write(folder.path(), &[("sindri.toml", &manifest), (main_scene, scene)]);
    write(folder.path(), files);
    assert_eq!(Project::open(folder.path()).unwrap().problems(), []);
    let [by_project, by_scene] = [folder.path(), &folder.path().join(main_scene)].map(|path| {
        open_scene(path).unwrap().assets.read(&AssetId::new("textures/a.png").unwrap()).unwrap()
    });
    assert_eq!(by_project, by_scene);
    String::from_utf8(by_project).unwrap()
}

#[test]
fn ids_start_from_the_main_scenes_folder_when_that_is_where_its_files_are() {
    let flat = [("textures/a.png", "flat"), ("assets/.keep", "")];
    assert_eq!(texture_of("main.scene", &flat), "flat");
    assert_eq!(texture_of("main.scene", &[flat[0], ("assets/logo.png", "")]), "flat");
    assert_eq!(
        texture_of("content/main.scene", &[("content/textures/a.png", "content")]),
        "content"
    );
    assert_eq!(
        texture_of("content/main.scene", &[("content/textures/a.png", "content"), flat[1]]),
        "content"
    );
    assert_eq!(texture_of("assets/one/main.scene", &[("assets/one/textures/a.png", "one")]), "one");
}

#[test]
fn a_main_scene_in_a_folder_of_its_own_still_finds_files_in_the_usual_root() {
    assert_eq!(texture_of("levels/main.scene", &[("textures/a.png", "project")]), "project");
    assert_eq!(texture_of("main.scene", &[("assets/textures/a.png", "assets")]), "assets");
    let both = [("assets/textures/a.png", "assets"), ("assets/levels/textures/a.png", "beside")];
    assert_eq!(texture_of("assets/levels/main.scene", &both), "assets");
}
