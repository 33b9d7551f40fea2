use std::fs;
use std::path::{Path, PathBuf};

use gullin_runner::{Gpu, Mode, Outcome, Runner, Suite};

/// Two overlapping squares that only a layer orders. The red one walks right while D is held.
const SCENE: &str = r#"{ "format_version": 10, "entities": [
  { "id": "camera", "name": "Camera", "transform_3d": { "position": [0, 0, 5] }, "components": {
      "sindri.camera": { "projection": "orthographic", "vertical_size": 4, "near": 0.1, "far": 10 } } },
  { "id": "red", "name": "Red", "components": {
      "sindri.sprite": { "texture": "procedural:checkerboard", "layer": 1,
        "color_transform": { "multiply": [0, 0, 0, 1], "offset": [1, 0, 0, 0] } },
      "sindri.script": { "source": "walk.decay", "script": "Walk" } } },
  { "id": "under", "name": "Under", "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } } ] }"#;

const SCRIPT: &str = r#"script Walk { fn update(dt: number) {
    if Input.is_down("D") { this.transform.position.x += 0.25; print("at " + this.transform.position.x); }
    if Input.is_down("X") { Random.int(2, 1); }
    if Input.is_down("L") { this.sprite.layer = -1; }
} }"#;

/// A suite in a temporary folder. Its frames are 16 pixels square, at 4 pixels to a unit.
pub(crate) struct Fixture {
    folder: tempfile::TempDir,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        let fixture = Self { folder: tempfile::tempdir().unwrap() };
        fixture.write("game.scene", SCENE);
        fixture.write("walk.decay", SCRIPT);
        fixture
    }

    pub(crate) fn root(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.root().join("scenarios").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub(crate) fn edit_scene(&self, from: &str, to: &str) {
        assert!(SCENE.contains(from));
        self.write("game.scene", &SCENE.replace(from, to));
    }

    pub(crate) fn edit_script(&self, from: &str, to: &str) {
        assert!(SCRIPT.contains(from));
        self.write("walk.decay", &SCRIPT.replace(from, to));
    }

    /// `body` follows two lines of header, and has `|` for each `[[step]]` line.
    pub(crate) fn scenario(&self, name: &str, body: &str) -> PathBuf {
        let scene = "../".repeat(name.matches('/').count()) + "game.scene";
        let body = body.replace(" | ", "\n[[step]]\n");
        self.write(
            &format!("{name}.scenario.toml"),
            &format!("scene = \"{scene}\"\nviewport = [16, 16]\n{body}"),
        )
    }

    pub(crate) fn runner(&self, gpu: Gpu, mode: Mode) -> Runner {
        Runner::new(Suite::at(self.root()), gpu, mode, |file| format!("accept {}", file.name()))
    }

    pub(crate) fn run(&self, runner: &Runner, body: &str) -> Outcome {
        self.scenario("case", body);
        runner.forget_files();
        runner.run(&Suite::at(self.root()).scenarios().unwrap()[0])
    }
}

pub(crate) fn samples() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios"))
}

/// Copies a sample project into a folder.
pub(crate) fn copy_sample(name: &str, into: &Path) {
    let files = walkdir::WalkDir::new(samples().join(name))
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    for file in files.filter(|path| path.is_file()) {
        let copy = into.join(file.strip_prefix(samples()).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).and_then(|()| fs::copy(&file, copy)).unwrap();
    }
}
