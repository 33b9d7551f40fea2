//! Nothing in a project leads a read out of it, or a write out of goldens/ and captures/.

use std::fs;
use std::os::unix::fs::symlink;

use crate::Project;

fn link(project: &Project, path: &str, to: &std::path::Path) {
    _ = fs::remove_file(project.path(path)).or_else(|_| fs::remove_dir_all(project.path(path)));
    fs::create_dir_all(project.path(path).parent().unwrap()).unwrap();
    symlink(to, project.path(path)).unwrap();
}

#[test]
fn an_asset_outside_the_project_is_not_read_and_a_link_inside_it_works() {
    let (project, outside) = (Project::new(), Project::new());
    outside.write("secret.decay", "hunter2");
    project.write("sindri.toml", "format_version = 1");
    project.write("shared/fine.decay", "state Game { var score = 0; } script A {}");
    link(&project, "assets/file.decay", &outside.path("secret.decay"));
    link(&project, "assets/folder", &outside.path(""));
    link(&project, "assets/inside", &project.path("shared"));
    let absolute = outside.path("secret.decay").display().to_string();
    for (id, status, phrase) in [
        ("inside/fine.decay", 0, "0 errors"),
        ("file.decay", 1, "leads outside the project"),
        ("folder/secret.decay", 1, "leads outside the project"),
        ("../../secret.decay", 1, "not an asset id"),
        ("..\\\\..\\\\secret.decay", 1, "not an asset id"),
        (&absolute, 1, "not an asset id"),
    ] {
        let script = format!(
            r#"{{ "id": "a", "components": {{ "sindri.script": {{ "source": "{id}", "script": "A" }} }} }}"#
        );
        project.write(
            "assets/a.scene",
            format!(r#"{{ "format_version": 10, "entities": [{script}] }}"#),
        );
        assert!(
            !project
                .gullin("check assets/a.scene")
                .expect(status, &[phrase])
                .out
                .contains("hunter2")
        );
    }
    project.gullin("check shared").expect(0, &["0 errors"]);
    link(&project, "assets/b.scene", &outside.path("secret.decay"));
    link(&project, "scenarios/b.scenario.toml", &outside.path("secret.decay"));
    for command in ["check", "capture assets/b.scene -o b.png", "test"] {
        assert!(
            !format!("{:?}", project.gullin(command).expect(1, &["leads outside"]))
                .contains("hunter2")
        );
    }
}

#[test]
fn no_link_among_goldens_or_captures_is_written_through() {
    for (path, to) in [
        ("goldens", ""),
        ("goldens/a", "a"),
        ("goldens/a/frame.png", "a/frame.png"),
        ("goldens/a/frame.png.record", "a/frame.png"),
        ("captures", ""),
        ("captures/a", "a"),
        ("captures/.locks", "a"),
        ("captures/report.html", "a/frame.png"),
    ] {
        let (project, outside) = (Project::new(), Project::new());
        project.scenario("a", 0.5);
        for file in &["a/frame.png", "a/old.actual.png"] {
            outside.write(file, "precious");
        }
        let before = outside.files("");
        link(&project, path, &outside.path(to));
        let said = format!("{:?}", project.gullin("accept --prune"));
        assert_eq!(outside.files(""), before, "{path}");
        assert!(said.contains("link") || path.ends_with(".locks"), "{path}: {said}");
    }
}

#[test]
fn a_label_cannot_name_another_folder() {
    let project = Project::new();
    project.scenario("a", 0.5);
    project.replace("scenarios/a.scenario.toml", "'frame'", "'../../up'");
    project.gullin("accept").expect(1, &["cannot be a label"]);
    assert!(project.files("").keys().all(|file| !file.ends_with(".png")));
}
