//! Rows for reading, running and judging scenarios.

use std::fs;
use std::sync::Mutex;

use gullin_runner::{Gpu, Mode, Outcome, Runner, Suite, Verdict};
use serde_json::{Value, json};

use crate::row::{Row, Work};

pub(crate) fn rows() -> Vec<Row> {
    let row = |name, sizes, prepare| Row { name, sizes, prepare };
    vec![
        row("harness: scenarios of 100 scripts", [100, 1_000], whole_suite as fn(usize) -> Work),
        row("harness: scripts under 100 scenarios", [100, 1_000], many_scripts),
        row("harness: one scenario in a suite", [100, 1_000], one_of_a_suite),
        row("harness: reordered, overlapping sprites", [500, 5_000], reordered_sprites),
        row("harness: a failed snapshot of entities", [1_000, 10_000], failed_snapshot),
        row("harness: let steps", [1_000, 10_000], let_steps),
        row("harness: failed expect steps", [1_000, 10_000], failed_expects),
        row("harness: a rule after every 60 frames", [10, 100], rules),
        row("harness: accepting goldens of 1280x720", [20, 200], accepted_goldens),
    ]
}

const X: &str = "Test.entity(\"0\").transform.position.x";

/// A suite in a temporary folder, with one scene.
struct Folder(tempfile::TempDir);

/// The folder of the last piece of work.
static SPENT: Mutex<Option<Folder>> = Mutex::new(None);

/// Deletes the folder of the last piece of work.
pub(crate) fn clear_up() {
    SPENT.lock().unwrap().take();
}

impl Folder {
    /// Its sprites overlap, and the first one moves.
    fn with_sprites(count: usize) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.0.path().join("scenarios")).unwrap();
        folder.write(
            "move.decay",
            "script Move { fn update(dt: number) { this.transform.position.x += dt / 100; } }",
        );
        folder.write_scene((0..count).map(|number| sprite(number, 0.0)).collect());
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join("scenarios").join(name), text).unwrap();
    }

    fn write_scene(&self, mut entities: Vec<Value>) {
        let camera =
            json!({ "projection": "orthographic", "vertical_size": 8, "near": -9, "far": 9 });
        entities.push(json!({ "id": "camera", "components": { "sindri.camera": camera } }));
        self.write(
            "game.scene",
            &json!({ "format_version": 10, "entities": entities }).to_string(),
        );
    }

    /// `body` has `|` for each `[[step]]` line.
    fn write_scenario(&self, name: &str, body: &str) {
        let text = format!("scene = 'game.scene'\n{body}").replace(" | ", "\n[[step]]\n");
        self.write(&format!("{name}.scenario.toml"), &text);
    }

    /// Its device is opened now, so that this is not measured.
    fn runner(&self, mode: Mode) -> Runner {
        let gpu = Gpu::default();
        gpu.renderer().unwrap();
        Runner::new(Suite::at(self.0.path()), gpu, mode, |_| String::new())
    }

    /// All that `gullin test` does for the first scenarios of the suite.
    fn work(self, mode: Mode, scenarios: usize, check: impl Fn(&Outcome) + 'static) -> Work {
        let runner = self.runner(mode);
        clear_up();
        Box::new(move || {
            let (suite, listing) = (runner.suite(), runner.suite().listing().unwrap());
            let files = &listing.scenarios[..scenarios];
            for file in files {
                check(&runner.run(file));
            }
            suite.write_report_for(&listing).unwrap();
            assert_eq!(suite.orphans_of(&listing, files).files, []);
            // Deleting thousands of files is no part of the work, so it waits for the next row.
            *SPENT.lock().unwrap() = Some(self);
        })
    }

    fn accept(&self) {
        let runner = self.runner(Mode::Accept);
        passes(&runner.run(&runner.suite().scenarios().unwrap()[0]));
    }
}

fn sprite(number: usize, y: f64) -> Value {
    let shade = (number % 7) as f64 / 7.0;
    let mut components = json!({ "sindri.sprite": { "texture": "procedural:checkerboard", "tint": [shade, 1, 1, 1] } });
    if number == 0 {
        components["sindri.script"] = json!({ "source": "move.decay", "script": "Move" });
    }
    let position = [(number % 50) as f64 / 100.0, y, 0.0];
    json!({ "id": number.to_string(), "transform_3d": { "position": position }, "components": components })
}

fn passes(outcome: &Outcome) {
    assert_eq!(outcome.verdict(), Verdict::Passed, "{}", outcome.details());
}

/// Each script has 42 lines.
fn suite_of(scenarios: usize, scripts: usize) -> Folder {
    let folder = Folder::with_sprites(1);
    let lines = "    total += this.transform.position.x * dt;\n".repeat(39);
    for number in 0..scripts {
        let script =
            format!("script S{number} {{ var total = 0;\nfn update(dt: number) {{\n{lines}}} }}");
        folder.write(&format!("s{number}.decay"), &script);
    }
    for number in 0..scenarios {
        folder.write_scenario(
            &format!("case-{number}"),
            &format!(" | frames = 5 | expect = '{X} > 0'"),
        );
    }
    folder
}

fn whole_suite(scenarios: usize) -> Work {
    suite_of(scenarios, 100).work(Mode::Test, scenarios, passes)
}

fn many_scripts(scripts: usize) -> Work {
    suite_of(100, scripts).work(Mode::Test, 100, passes)
}

/// The others are only listed, so its cost should be nearly the same at both sizes.
fn one_of_a_suite(scenarios: usize) -> Work {
    suite_of(scenarios, 100).work(Mode::Test, 1, passes)
}

fn reordered_sprites(count: usize) -> Work {
    let folder = Folder::with_sprites(count);
    folder.write_scenario("case", "viewport = [64, 64] | golden = 'a'");
    folder.accept();
    folder.write_scene((0..count).rev().map(|number| sprite(number, 0.0)).collect());
    folder.work(Mode::Test, 1, |outcome| assert!(outcome.details().contains("now draws")))
}

fn failed_snapshot(count: usize) -> Work {
    let folder = Folder::with_sprites(count);
    folder.write_scenario("case", "viewport = [64, 64] | snapshot = 'a'");
    folder.accept();
    folder.write_scene((0..count).rev().map(|number| sprite(number, 0.5)).collect());
    folder.work(Mode::Test, 1, |outcome| assert_eq!(outcome.failures.len(), 1))
}

fn let_steps(count: usize) -> Work {
    let folder = Folder::with_sprites(1);
    let steps: String =
        (0..count).map(|number| format!(" | let = {{ x{number} = '{X}' }}")).collect();
    folder.write_scenario("case", &format!("{steps} | frames = 1 | expect = '{X} > x0'"));
    folder.work(Mode::Test, 1, passes)
}

fn failed_expects(count: usize) -> Work {
    let folder = Folder::with_sprites(1);
    folder.write_scenario("case", &format!(" | expect = '{X} > 9'").repeat(count));
    folder.work(Mode::Test, 1, move |outcome| assert_eq!(outcome.failures.len(), count))
}

fn rules(count: usize) -> Work {
    let folder = Folder::with_sprites(200);
    let steps = " | frames = 60 | unchanged = 'restore-checkpoint'".repeat(count);
    folder.write_scenario("case", &format!("viewport = [64, 64]{steps}"));
    folder.work(Mode::Test, 1, passes)
}

/// Its memory should be nearly the same at both sizes.
fn accepted_goldens(count: usize) -> Work {
    let folder = Folder::with_sprites(1);
    let steps: String =
        (0..count).map(|number| format!(" | frames = 1 | golden = 'g{number}'")).collect();
    folder.write_scenario("case", &format!("viewport = [1280, 720]{steps}"));
    folder.work(Mode::Accept, 1, move |outcome| assert_eq!(outcome.accepted.len(), count))
}
