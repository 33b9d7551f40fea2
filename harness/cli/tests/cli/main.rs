//! The `gullin` command, on throwaway projects.

mod accepting;
mod browser;
mod causes;
mod ci;
mod costs;
mod pixelroot32;
mod playing;
mod projected;
mod review;
mod tiled;
mod tools;
#[cfg(target_os = "linux")]
mod window;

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

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { lines: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// What it prints up to a line with this in it.
    fn until(&mut self, phrase: &str) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        while lines.last().is_none_or(|it| !it.contains(phrase)) {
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
        let output = command
            .args(arguments.split(' '))
            .current_dir(self.path(folder))
            .env_remove("GITHUB_ACTIONS")
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
        Ran {
            status: output.status.code().unwrap(),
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
        phrases.iter().for_each(|phrase| assert!(all.contains(phrase), "no `{phrase}` in:\n{all}"));
        self
    }
}
