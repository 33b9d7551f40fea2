//! An output replaces only an earlier output of its own kind, unless it is forced to.

use std::fs;

use crate::Project;

const SCRIPT: &str =
    r#"script A { fn update(dt: number) { if Input.is_down("X") { Random.int(2, 1); } } }"#;

/// Each command that writes a file, with `{}` for the file's name, and a name that suits it.
const WRITERS: [(&str, &str); 9] = [
    ("test --junit {}", "out.xml"),
    ("report --partial --junit {}", "out.xml"),
    ("migrate scenarios/a.scene -o {}", "out.scene"),
    ("capture scenarios/a.scene --size 8x8 -o {}", "out.png"),
    ("capture scenarios/a.scenario.toml -o {}", "out.gif"),
    ("capture scenarios/a.scene --size 8x8 -o frame.png --save {}", "out.json"),
    ("diff goldens/a/frame.png goldens/a/frame.png -o {}", "out.png"),
    ("bench scenarios/a.scene --frames 2 --render none --markdown {}", "out.txt"),
    ("explore scenarios/x.scenario.toml --seeds 4 -o {}", "out.scenario.toml"),
];

fn project() -> Project {
    let project = Project::new();
    project.scenario("a", 0.5);
    project.scene("x", 0.5);
    let script = r#""sindri.script": { "source": "x.decay", "script": "A" }, "sindri.camera""#;
    project.replace("scenarios/x.scene", "\"sindri.camera\"", script);
    project.write("scenarios/x.decay", SCRIPT);
    project.write(
        "scenarios/x.scenario.toml",
        "scene = 'x.scene'\n[[step]]\nexpect = 'Test.exists(\"a\")'",
    );
    project.gullin("accept").expect(0, &[]);
    project
}

#[test]
fn no_command_writes_over_a_users_file_unless_it_is_forced() {
    for (command, name) in WRITERS {
        let project = project();
        let command = command.replace("{}", name);
        // A texture is a PNG too, so it takes more than a signature to tell it from a capture.
        let work = fs::read(project.path("goldens/a/frame.png")).unwrap();
        project.write(name, &work);
        project.gullin(&command).expect(1, &[&format!("{name} exists"), "--force"]);
        assert!(fs::read(project.path(name)).unwrap() == work, "{command}");
        let forced = project.gullin(&format!("{command} --force"));
        assert!(!forced.err.contains("exists, and"), "{command}: {}", forced.err);
    }
}

#[test]
fn every_command_writes_over_its_own_earlier_output() {
    for (command, name) in WRITERS {
        let project = project();
        let command = command.replace("{}", name);
        let [first, second] = [(); 2].map(|()| project.gullin(&command));
        assert_eq!(first.status, second.status, "{command}: {}", second.err);
        assert!(!second.err.contains("exists, and"), "{command}: {}", second.err);
    }
}

#[test]
fn a_slip_of_the_shell_costs_no_scenario_scene_or_script() {
    let project = project();
    let before = project.files("scenarios");
    for command in [
        "test --junit scenarios/a.scenario.toml",
        "migrate scenarios/a.scene -o scenarios/x.scene",
        "migrate scenarios/a.scene -o scenarios/x.decay",
    ] {
        project.gullin(command).expect(1, &["exists"]);
    }
    assert_eq!(project.files("scenarios"), before);
    project.gullin("migrate scenarios/a.scene -o scenarios/a.scene").expect(0, &[]);
}

#[test]
fn an_output_that_has_become_the_users_own_is_kept() {
    let project = project();
    let explore = "explore scenarios/x.scenario.toml --seeds 4 -o found.scenario.toml";
    project.gullin(explore).expect(1, &["wrote found.scenario.toml"]);
    project.replace("found.scenario.toml", "[[step]]", "[[step]]\nframes = 9\n[[step]]");
    project.gullin(explore).expect(1, &["has been edited since"]);

    let capture = "capture scenarios/a.scene --size 8x8 -o scenarios/sky.png";
    project.gullin(capture).expect(0, &[]);
    project.replace("scenarios/x.scene", "procedural:checkerboard", "sky.png");
    project.gullin(capture).expect(1, &["scenarios/x.scene uses it"]);
}

#[test]
fn a_run_that_is_refused_leaves_no_green_junit_file() {
    let project = project();
    for refused in ["nothing-matches", "--shard 9/2", "--root nowhere"] {
        project.gullin("test --junit out.xml").expect(0, &[]);
        assert_ne!(project.gullin(&format!("test {refused} --junit out.xml")).status, 0);
        let junit = fs::read_to_string(project.path("out.xml"));
        assert!(
            junit.as_ref().map_or(true, |text| text.contains("<failure")),
            "{refused}: {junit:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_printed_is_a_failure() {
    let project = project();
    for command in
        ["test --json --junit out.xml", "migrate scenarios/a.scene", "schema scene", "check"]
    {
        project
            .gullin_after("exec >/dev/full", command)
            .expect(1, &["cannot write to standard output"]);
    }
    assert!(fs::read_to_string(project.path("out.xml")).unwrap().contains("<failure"));
}
