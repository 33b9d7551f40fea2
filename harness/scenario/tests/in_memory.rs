//! A scenario is read, played and judged with no disk and no GPU, by a host that answers late.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use gullin_frame::DrawList;
use gullin_golden::Image;
use gullin_scenario::{
    Answer, CompiledProject, Evidence, Failure, Files, Golden, Host, JudgeOptions, OpenedScene,
    Play, Scenario, Workload, WorkloadMeter, judge,
};
use gullin_world::{AssetSource, Limits, MemorySource, Problem, SceneDocument};

/// A red square over a green one, ordered only by its layer. Space turns it blue.
const SCENE: &str = r#"{ "format_version": 10, "entities": [
  { "id": "camera", "transform_3d": { "position": [0, 0, 5] }, "components": {
      "sindri.camera": { "projection": "orthographic", "vertical_size": 4, "near": 0.1, "far": 10 } } },
  { "id": "top", "components": {
      "sindri.sprite": { "texture": "procedural:checkerboard", "tint": [1, 0, 0, 1], "layer": 1 },
      "sindri.script": { "source": "paint.decay", "script": "Paint" } } },
  { "id": "under", "components": {
      "sindri.sprite": { "texture": "procedural:checkerboard", "tint": [0, 1, 0, 1] } } } ] }"#;

const SCRIPT: &str = r#"script Paint { fn update(dt: number) {
    if Input.just_pressed("Space") { this.sprite.tint.r = 0; this.sprite.tint.b = 1; Game.set("presses", 1); }
} }"#;

const SHARED_STEPS: &str = "[[step]]\npress = 'Space'\nframes = 3";

/// One flat folder of files.
#[derive(Debug)]
struct Bundle(BTreeMap<&'static str, String>);

impl Files for Bundle {
    fn resolve(&self, _from: &Path, written: &str) -> Result<PathBuf, Problem> {
        Ok(written.into())
    }

    fn relative(&self, _from: &Path, target: &Path) -> String {
        self.describe(target)
    }

    fn describe(&self, path: &Path) -> String {
        path.display().to_string()
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let name = self.describe(path);
        let text =
            self.0.get(name.as_str()).ok_or_else(|| Problem::invalid(format!("no {name}")))?;
        Ok(text.clone().into_bytes())
    }

    fn open_scene(&self, path: &Path) -> Result<OpenedScene, Problem> {
        let mut source = MemorySource::default();
        for (name, text) in &self.0 {
            source = source.with(name, text.as_str());
        }
        let assets: Arc<dyn AssetSource> = Arc::new(source);
        let project = Arc::new(CompiledProject::new(assets.clone()));
        Ok(OpenedScene { document: SceneDocument::parse(self.read_text(path)?)?, assets, project })
    }
}

/// Stands in for a browser. Each answer is pending once before it comes.
#[derive(Default)]
struct LateHost {
    images: BTreeMap<String, Image>,
    texts: BTreeMap<String, String>,
    /// Whether it keeps whatever fails against a golden as that golden.
    accepts: bool,
}

fn late<'f, T: 'f>(value: T) -> Answer<'f, T> {
    let (mut value, mut has_waited) = (Some(value), false);
    Box::pin(poll_fn(move |context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(value.take().unwrap());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    }))
}

impl Host<'_> for LateHost {
    /// A black frame, whose left half has the tint of whatever is drawn last.
    fn render<'f>(
        &'f mut self,
        list: &'f DrawList,
        _: &'f Limits,
    ) -> Answer<'f, Result<Image, Problem>> {
        let last = list.quads_at(list.batches.last().unwrap().items.clone()).last().unwrap();
        let tint = last.multiply.map(|channel| (channel * 255.0) as u8);
        let (width, height) = (list.viewport.width(), list.viewport.height());
        let colour = |x, _| if x < width / 2 { tint } else { [0, 0, 0, 255] }.into();
        late(Ok(Image::from_fn(width, height, colour)))
    }

    fn image_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<Image, String>> {
        late(self.images.get(&golden.name.to_string()).cloned().ok_or("does not exist".to_owned()))
    }

    fn text_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<String, String>> {
        late(self.texts.get(&golden.name.to_string()).cloned().ok_or("does not exist".to_owned()))
    }

    fn workload_meter(&self) -> fn() -> WorkloadMeter {
        || Box::new(|list| Workload { instances: list.order.len() as u64, ..Workload::default() })
    }

    fn failed(&mut self, _: &Play<'_>, _: &Failure, evidence: Option<Evidence<'_>>) {
        match evidence.filter(|_| self.accepts) {
            Some(Evidence::Image { golden, picture, .. }) => {
                self.images.insert(golden.name.to_string(), picture.image.clone());
            }
            Some(Evidence::Text { golden, text }) => {
                self.texts.insert(golden.name.to_string(), text.to_owned());
            }
            _ => {}
        }
    }
}

/// Judges some steps, which ` | ` separates, and gives the line and the message of each failure.
fn failures(host: &mut LateHost, steps: &str) -> Vec<String> {
    let steps = steps.replace(" | ", "\n[[step]]\n");
    let text = format!("scene = 'game.scene'\nviewport = [16, 16]\n[[step]]\n{steps}");
    let files = Bundle(BTreeMap::from([
        ("game.scene", SCENE.to_owned()),
        ("paint.decay", SCRIPT.to_owned()),
        ("paint.steps.toml", SHARED_STEPS.to_owned()),
        ("case.scenario.toml", text),
    ]));
    let runs = Scenario::read(Arc::new(files), Path::new("case.scenario.toml"), "case").unwrap();

    let mut judging = pin!(judge(Play::new(&runs[0]).unwrap(), host, JudgeOptions::default()));
    let mut context = Context::from_waker(Waker::noop());
    assert!(judging.as_mut().poll(&mut context).is_pending(), "it waits for its host");
    let judgement = loop {
        if let Poll::Ready(judgement) = judging.as_mut().poll(&mut context) {
            break judgement;
        }
    };
    let describe = |Failure { problem, .. }: &Failure| {
        let (line, _) = problem.place().unwrap().line_and_column().unwrap();
        format!("{line}: {}", problem.message())
    };
    judgement.failures.iter().map(describe).collect()
}

#[test]
fn true_checks_of_state_pixels_rules_and_costs_pass() {
    let steps = "pixel = { at = [2, 2], is = '#ff0000' } | include = 'paint.steps.toml' \
        | expect = 'Game.get(\"presses\", 0) == 1' | pixel = { at = [2, 2], is = '#0000ff' } \
        | unchanged = ['reverse-entities', 'restore-checkpoint'] | changed = 'delete-layers' \
        | budget = { instances = 2 }";
    assert_eq!(failures(&mut LateHost::default(), steps), [""; 0]);
}

#[test]
fn false_checks_each_fail_at_their_own_line() {
    let steps = "include = 'paint.steps.toml' | expect = 'Game.get(\"presses\", 0) == 2' \
        | pixel = { at = [2, 2], is = '#ff0000' } | unchanged = 'delete-layers' \
        | changed = 'reverse-entities' | budget = { instances = 1 }";
    assert_eq!(
        failures(&mut LateHost::default(), steps),
        [
            "6: this is false after frame 3",
            "8: pixel (2, 2) is #0000ff, not #ff0000",
            "10: the frame changes under `delete-layers`",
            "12: the frame should change under `reverse-entities`, and no pixel does",
            "14: `instances` is 2 in frame 1, over its budget of 1",
        ]
    );
}

#[test]
fn goldens_are_missing_then_match_and_then_catch_a_change() {
    let checks = "golden = 'end' | snapshot = 'state'";
    let mut host = LateHost { accepts: true, ..LateHost::default() };
    assert_eq!(
        failures(&mut host, &format!("frames = 1 | {checks}")),
        ["6: golden case/end does not exist", "8: golden case/state does not exist"]
    );
    host.accepts = false;
    assert_eq!(failures(&mut host, &format!("frames = 1 | {checks}")), [""; 0]);
    assert_eq!(
        failures(&mut host, &format!("press = 'Space' | {checks}")),
        ["6: golden case/end does not match", "8: golden case/state does not match"]
    );
}
