//! Being killed, running out of room, and running twice at once.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::Project;

type Files = BTreeMap<String, Vec<u8>>;

/// Those that a user would commit. What a killed write leaves behind is hidden, and ignored by git.
fn kept(project: &Project) -> Files {
    let mut files = project.files("");
    files.retain(|path, _| !path.starts_with("captures/") && !path.contains(".gullin-"));
    files
}

/// Cuts a command short in each way, and each time from the same start.
fn leaves_each_file_old_or_new(project: &Project, command: &str) {
    let (old, started) = (kept(project), Instant::now());
    project.gullin(command).expect(0, &[]);
    let (new, whole) = (kept(project), started.elapsed());
    assert!(old != new && old.keys().eq(new.keys()));
    let check = |interrupt: &dyn Fn()| {
        for (path, bytes) in &old {
            project.write(path, bytes);
        }
        interrupt();
        let now = kept(project);
        assert!(now.keys().eq(old.keys()));
        for (path, bytes) in &now {
            assert!([&old[path], &new[path]].contains(&bytes), "{path}");
        }
    };
    // A cap on the size of files stops a write at an exact byte: by a signal or, with that ignored, as a full disk does.
    let capped = |shell: &str| {
        project.gullin_after(
            &format!("export MESA_SHADER_CACHE_DISABLE=true; ulimit -c 0; {shell}"),
            command,
        )
    };
    for blocks in [0, 1] {
        check(&|| assert_eq!(capped(&format!("ulimit -f {blocks}")).status, -1));
        check(&|| {
            _ = capped(&format!("trap '' XFSZ; ulimit -f {blocks}")).expect(1, &["too large"])
        });
    }
    for tenth in 1..=10 {
        check(&|| {
            let _killed_when_dropped = project.start(command);
            std::thread::sleep(whole * tenth / 10);
        });
    }
    project.gullin(command).expect(0, &[]);
}

#[test]
fn an_interrupted_accept_leaves_each_golden_whole() {
    let project = Project::new();
    project.gullin("new .").expect(0, &[]);
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/main.scene", "0.03, 0.06", "0.2, 0.06");
    leaves_each_file_old_or_new(&project, "accept first-coin");
}

#[test]
fn an_interrupted_migration_leaves_the_scene_whole() {
    let project = Project::new();
    let entities: Vec<_> =
        (0..2000).map(|at| format!(r#"{{ "id": "{at}", "transform_2d": {{}} }}"#)).collect();
    project.write(
        "a.scene",
        format!(r#"{{ "format_version": 1, "entities": [{}] }}"#, entities.join(",")),
    );
    leaves_each_file_old_or_new(&project, "migrate a.scene -o a.scene");
}

#[test]
fn an_interrupted_save_leaves_the_save_whole() {
    let project = Project::new();
    project.scene("a", 0.5);
    project.replace(
        "scenarios/a.scene",
        "\"sindri.camera\"",
        r#""sindri.script": { "source": "a.decay", "script": "A" }, "sindri.camera""#,
    );
    project.write(
        "scenarios/a.decay",
        r#"script A { fn start() { for i in 0..500 { Save.set_number("key " + i, i); } } }"#,
    );
    project.gullin("capture scenarios/a.scene -o a.png --size 2x2").expect(0, &[]);
    project.write("game.save", r#"{ "version": 1, "values": { "best": 3 } }"#);
    leaves_each_file_old_or_new(
        &project,
        "capture scenarios/a.scene -o a.png --size 2x2 --frames 1 --save game.save",
    );
}

#[test]
fn runs_at_the_same_time_end_as_one_alone_would() {
    let [alone, shared] = [Project::new(), Project::new()];
    for project in [&alone, &shared] {
        for at in 0..8 {
            project.scenario(&format!("s{at}"), f64::from(at) / 8.0);
        }
    }
    let together = |command: &str, status: i32, phrase: &str| {
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    assert!(
                        !format!("{:?}", shared.gullin(command).expect(status, &[phrase]))
                            .contains("cannot")
                    )
                });
            }
        });
    };
    together("test", 1, "8 failed");
    shared.gullin("accept --from captures").expect(0, &["wrote 8 goldens"]);
    std::fs::remove_dir_all(shared.path("goldens")).unwrap();
    together("accept --prune", 0, "8 passed");
    alone.gullin("accept").expect(0, &[]);
    assert_eq!(kept(&shared), kept(&alone));
    shared.gullin("report").expect(0, &["8 passed"]);
}
