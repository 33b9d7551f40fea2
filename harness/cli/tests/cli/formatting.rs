//! `gullin fmt`.

use std::fs;
use std::time::SystemTime;

use crate::Project;

const UNTIDY: &str = "// Café\nscript A{\nvar n=1; // one\n}\n";
const TIDY: &str = "// Café\nscript A {\n    var n = 1; // one\n}\n";

#[test]
fn fmt_rewrites_the_scripts_of_the_project_from_any_of_its_folders_and_nothing_else() {
    let project = Project::new();
    project.write("game/sindri.toml", "format_version = 1");
    let scripts = ["game/assets/a.decay", "game/scenarios/BOT.DECAY"];
    let others = ["beside.decay", "game/notes.txt", "game/.old/a.decay", "game/target/a.decay"];
    for path in scripts.iter().chain(&others) {
        project.write(path, UNTIDY);
    }
    project
        .gullin_with("fmt", "game/assets", &[])
        .expect(0, &["formatted a.decay", "2 scripts changed, 0 already formatted, 0 errors"]);
    for path in scripts {
        assert_eq!(project.read(path), TIDY, "{path}");
    }
    for path in others {
        assert_eq!(project.read(path), UNTIDY, "{path}");
    }
    project.gullin("fmt --check game").expect(0, &["0 scripts would change, 2 already formatted"]);
}

#[test]
fn check_shows_a_diff_of_each_script_that_would_change_and_writes_nothing() {
    let project = Project::new();
    project.write("a.decay", UNTIDY);
    project.write("unended.decay", TIDY.trim_end());
    project.write("tidy.decay", TIDY);
    let before = project.files("");
    let ran = project.gullin("fmt --check . a.decay").expect(
        1,
        &[
            "--- a.decay\n",
            "-script A{\n-var n=1; // one\n+script A {\n+    var n = 1; // one\n",
            "+++ unended.decay (formatted)\nonly line endings differ",
            "2 scripts would change, 1 already formatted",
            "without `--check`",
        ],
    );
    assert!(!ran.out.contains("tidy.decay"), "{ran:?}");
    assert_eq!(project.files(""), before);
}

#[test]
fn a_script_that_cannot_be_parsed_is_reported_and_untouched_and_the_others_are_formatted() {
    let project = Project::new();
    let (broken, latin) = ("script B{\nvar n= ;\n}", b"// Caf\xe9\nscript C{}");
    project.write("broken.decay", broken);
    project.write("latin.decay", latin);
    project.write("untidy.decay", UNTIDY);
    for command in ["fmt", "fmt --check"] {
        project.gullin(command).expect(
            1,
            &["decay-syntax/expected-expression", "broken.decay:2:8", "is not UTF-8", "2 errors"],
        );
        assert_eq!(project.read("broken.decay"), broken);
        assert_eq!(project.files("")["latin.decay"], latin);
        assert_eq!(project.read("untidy.decay"), TIDY);
    }
}

#[test]
fn a_script_keeps_its_encoding_its_byte_order_mark_and_its_line_endings() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into_bytes(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let project = Project::new();
        project.write("a.decay", encode(UNTIDY));
        project.gullin("fmt a.decay").expect(0, &["1 script changed"]);
        assert_eq!(project.files("")["a.decay"], encode(TIDY));
        project.gullin("fmt --check a.decay").expect(0, &["1 already formatted"]);
    }
}

#[test]
fn a_script_that_is_already_formatted_is_not_rewritten() {
    let project = Project::new();
    project.write("a.decay", TIDY);
    let (path, long_ago) = (project.path("a.decay"), SystemTime::UNIX_EPOCH);
    fs::File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
    project.gullin("fmt").expect(0, &["0 scripts changed, 1 already formatted"]);
    assert_eq!(fs::metadata(path).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_path_that_holds_no_script_is_an_error() {
    let project = Project::new();
    project.write("docs/notes.txt", UNTIDY);
    project.gullin("fmt").expect(1, &["there is no script in ."]);
    project.write("hero.decay", TIDY);
    project.gullin("fmt --check docs hero.decay").expect(1, &["there is no script in docs"]);
    project.gullin("fmt docs/notes.txt").expect(1, &["docs/notes.txt is not a script"]);
    project.gullin("fmt herp.decay").expect(1, &["there is no file herp.decay", "`hero.decay`"]);
    assert_eq!(project.read("docs/notes.txt"), UNTIDY);
}

#[cfg(unix)]
#[test]
fn a_link_inside_the_project_stays_a_link_and_one_that_leads_outside_is_refused() {
    use std::os::unix::fs::symlink;

    let (project, outside) = (Project::new(), Project::new());
    project.write("sindri.toml", "format_version = 1");
    project.write("real.decay", UNTIDY);
    symlink("real.decay", project.path("link.decay")).unwrap();
    project.gullin("fmt").expect(0, &["1 script changed, 0 already formatted"]);
    assert!(project.path("link.decay").is_symlink());
    assert_eq!(project.read("real.decay"), TIDY);

    outside.write("a.decay", UNTIDY);
    symlink(outside.path("a.decay"), project.path("out.decay")).unwrap();
    symlink(outside.path(""), project.path("folder")).unwrap();
    for command in ["fmt", "fmt out.decay", "fmt folder", "fmt folder/a.decay"] {
        project.gullin(command).expect(1, &["leads outside the project"]);
        assert_eq!(outside.read("a.decay"), UNTIDY, "{command}");
    }
}

#[test]
fn the_scripts_of_a_new_game_are_already_formatted() {
    let project = Project::new();
    project.gullin("new game").expect(0, &[]);
    project.gullin("fmt --check game").expect(0, &["0 scripts would change, 4 already formatted"]);
}
