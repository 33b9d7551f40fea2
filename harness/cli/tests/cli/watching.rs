//! `gullin test --watch`, while folders come and go.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, io, process, thread};

use crate::Project;

/// Only a change that is never noticed takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
const PASSING: &str = "watching; 0 of 1 failing";

struct Watching {
    process: process::Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(project: &Project) -> Self {
        let (output, writer) = io::pipe().unwrap();
        let process = process::Command::new(env!("CARGO_BIN_EXE_gullin"))
            .args(["test", "--watch"])
            .current_dir(project.path(""))
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let lines = io::BufRead::lines(io::BufReader::new(output));
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process, lines }
    }

    #[track_caller]
    fn until(&self, phrase: &str) {
        let mut said = String::new();
        while !said.contains(phrase) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => said += &(line + "\n"),
                Err(_) => panic!("no `{phrase}` in:\n{said}"),
            }
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Writes a game, whose script is in a folder with nothing else around it, and a scenario for it.
fn write_game(project: &Project) {
    let script = r#"{ "sindri.script": { "source": "x/y/a.decay", "script": "A" } }"#;
    project
        .write("game/sindri.toml", "format_version = 1\n[project]\nmain_scene = 'assets/a.scene'");
    project.write(
        "game/assets/a.scene",
        format!(
            r#"{{ "format_version": 10, "entities": [{{ "id": "a", "components": {script} }}] }}"#
        ),
    );
    write_script(project, "1");
    project.write(
        "scenarios/a.scenario.toml",
        "scene = '../game'\n[[step]]\nframes = 1\n[[step]]\nexpect = 'Test.entity(\"a\").transform.position.x == 1'",
    );
}

/// Saves the script as many editors do, by renaming.
fn write_script(project: &Project, x: &str) {
    let text = format!("script A {{ fn start() {{ this.transform.position.x = {x}; }} }}");
    project.write("game/assets/x/y/.a.tmp", text);
    let saved = project.path("game/assets/x/y/a.decay");
    fs::rename(project.path("game/assets/x/y/.a.tmp"), saved).unwrap();
}

#[test]
fn a_script_that_breaks_is_noticed_after_a_folder_is_deleted_or_renamed_and_made_again() {
    let project = Project::new();
    write_game(&project);
    let watching = Watching::start(&project);
    watching.until(PASSING);
    for folder in ["game/assets/x/y", "game/assets/x", "game/assets", "game", "scenarios"] {
        for is_renamed in [false, true] {
            if is_renamed {
                let away = project.path(&folder.replace('/', "-")).with_extension("old");
                fs::rename(project.path(folder), away).unwrap();
            } else {
                fs::remove_dir_all(project.path(folder)).unwrap();
            }
            write_game(&project);
            // The same files are back, so nothing runs. A break must be seen after that has settled.
            thread::sleep(Duration::from_millis(600));
            write_script(&project, "misspelt");
            watching.until("`misspelt`");
            write_script(&project, "1");
            watching.until(PASSING);
        }
    }
}

#[test]
fn a_game_that_is_gone_for_a_while_fails_and_then_passes_again() {
    let project = Project::new();
    write_game(&project);
    let watching = Watching::start(&project);
    watching.until(PASSING);
    for folder in ["game/assets/x", "game/assets", "game"] {
        fs::rename(project.path(folder), project.path("away")).unwrap();
        watching.until("watching; 1 of 1 failing");
        fs::rename(project.path("away"), project.path(folder)).unwrap();
        watching.until(PASSING);
    }
}

#[test]
fn a_script_in_a_folder_that_is_made_later_is_noticed() {
    let project = Project::new();
    write_game(&project);
    write_script(&project, "Later.x");
    let watching = Watching::start(&project);
    watching.until("watching; 1 of 1 failing");
    fs::create_dir_all(project.path("game/assets/x/new/deeper")).unwrap();
    thread::sleep(Duration::from_millis(600));
    project.write("game/assets/x/new/deeper/later.decay", "state Later { var x: number = 1; }");
    watching.until(PASSING);
}

#[test]
fn a_change_that_is_made_during_a_run_is_run_next() {
    let project = Project::new();
    write_game(&project);
    // Enough frames that the first run is still going when its script is changed.
    project.replace("scenarios/a.scenario.toml", "frames = 1", "frames = 300000");
    let watching = Watching::start(&project);
    for x in ["1 + 0", "1 + 0 + 0", "misspelt"] {
        thread::sleep(Duration::from_millis(250));
        write_script(&project, x);
    }
    watching.until("`misspelt`");
}
