//! The `gullin` command, on throwaway projects.

mod accepting;
mod additions;
mod art;
mod browser;
#[cfg(target_os = "linux")]
mod budgets;
mod causes;
mod chromium;
mod ci;
mod compatibility;
mod costs;
mod coverage;
mod exploring;
mod exporting;
#[cfg(unix)]
mod faults;
mod formatting;
mod layout;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod links;
mod listing;
mod lsp;
mod manual;
mod merging;
mod mutants;
mod names;
mod overview;
mod overwriting;
mod pixelroot32;
mod playing;
mod projected;
mod review;
mod saved;
mod schemas;
mod stale;
mod starter;
mod styles;
mod three_d;
mod tiled;
mod tools;
mod tracing;
mod watching;
mod web;
mod why;
#[cfg(target_os = "linux")]
mod window;
mod workflow;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

struct Project {
    folder: tempfile::TempDir,
}

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// A process that goes on until it is dropped.
struct Running {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

/// A path from the root of the repository.
fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { lines: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// What it prints up to a line with this in it.
    fn until(&mut self, phrase: &str) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        while lines.last().is_none_or(|line| !line.contains(phrase)) {
            lines.push(
                self.lines.next().unwrap_or_else(|| panic!("it ended after {lines:#?}")).unwrap(),
            );
        }
        lines
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Project {
    fn start(&self, arguments: &str) -> Running {
        Running::start(
            Command::new(env!("CARGO_BIN_EXE_gullin"))
                .args(arguments.split(' '))
                .current_dir(self.path("")),
        )
    }

    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    fn replace(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "no `{old}` in {path}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// A copy of one of the repository's folders.
    fn copy_of(folder: &str) -> Self {
        let project = Self::new();
        for (path, bytes) in &project.files(in_repository(folder).to_str().unwrap()) {
            project.write(path, bytes);
        }
        project
    }

    /// A scene that fills the middle of the frame with one linear grey.
    fn scene(&self, name: &str, grey: f64) {
        let image = format!(
            r#"{{ "texture": "procedural:checkerboard", "color_transform": {{ "multiply": [0, 0, 0, 1], "offset": [{grey}, {grey}, {grey}, 0] }} }}"#
        );
        let camera =
            r#"{ "projection": "orthographic", "vertical_size": 2, "near": -1, "far": 1 }"#;
        let entities = format!(
            r#"[{{ "id": "a", "components": {{ "sindri.sprite": {image}, "sindri.camera": {camera} }} }}]"#
        );
        self.write(
            &format!("scenarios/{name}.scene"),
            format!(r#"{{ "format_version": 10, "entities": {entities} }}"#),
        );
    }

    /// A game whose `hero`, a square of 4 pixels, runs the script `Hero`. `more` is the JSON of any
    /// other entities, each with a comma before it.
    fn with_hero(script: &str, more: &str) -> Self {
        let project = Self::new();
        let scene = r#"{ "format_version": 10, "entities": [
  { "id": "camera", "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 4, "near": -1, "far": 1 } } },
  { "id": "hero", "name": "Hero", "components": { "sindri.sprite": { "texture": "procedural:checkerboard" },
      "sindri.script": { "source": "hero.decay", "script": "Hero" } } }MORE ] }"#;
        project.write(
            "sindri.toml",
            "format_version = 1\n[project]\nname = 'A'\nmain_scene = 'assets/a.scene'",
        );
        project.write("assets/a.scene", scene.replace("MORE", more));
        project.write("assets/hero.decay", script);
        project
    }

    /// A scenario of that game. `body` has `|` for each `[[step]]` line.
    fn steps(&self, name: &str, body: &str) {
        let text = format!(
            "scene = '..'\nviewport = [16, 16]\n{}",
            format!(" {body}").replace(" | ", "\n[[step]]\n").replace("\n| ", "\n[[step]]\n")
        );
        self.write(&format!("scenarios/{name}.scenario.toml"), text);
    }

    /// Runs Git, as someone with a name and no settings.
    fn git(&self, arguments: &str) -> Ran {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", self.path("no settings")).args([
            "-c",
            "user.name=A",
            "-c",
            "user.email=a@example.com",
        ]);
        self.finish(git.args(arguments.split(' ')), "")
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// That scene, and a scenario of the same name with one golden.
    fn scenario(&self, name: &str, grey: f64) {
        self.scene(name, grey);
        let text =
            format!("scene = '{name}.scene'\nviewport = [16, 16]\n\n[[step]]\ngolden = 'frame'\n");
        self.write(&format!("scenarios/{name}.scenario.toml"), text);
    }

    fn gullin(&self, arguments: &str) -> Ran {
        self.gullin_with(arguments, "", &[])
    }

    fn gullin_with(&self, arguments: &str, folder: &str, variables: &[(&str, &str)]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gullin"));
        command.env_remove("GITHUB_ACTIONS");
        self.finish(command.args(arguments.split(' ')).envs(variables.iter().copied()), folder)
    }

    /// After some shell commands, such as `ulimit`.
    #[cfg(unix)]
    fn gullin_after(&self, shell: &str, arguments: &str) -> Ran {
        let script = format!("{shell}; exec '{}' {arguments}", env!("CARGO_BIN_EXE_gullin"));
        self.finish(Command::new("sh").args(["-c", &script]), "")
    }

    /// One that a signal has ended has a status of -1.
    fn finish(&self, command: &mut Command, folder: &str) -> Ran {
        let output = command.current_dir(self.path(folder)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
        Ran {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Every file under a folder, by its path from there.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let name = |path: &std::path::Path| {
            path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/")
        };
        entries.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
    }
}

impl Ran {
    #[track_caller]
    fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, status, "{all}");
        for phrase in phrases {
            assert!(all.contains(phrase), "no `{phrase}` in:\n{all}");
        }
        self
    }
}
