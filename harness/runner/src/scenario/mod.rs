//! Scenario files, read and checked in full before anything runs.

mod allowances;
mod code;
mod file;
mod form;
mod grids;
mod pictures;
mod steps;

use std::path::{Path, PathBuf};

use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use gullin_golden::{Name, Options};
use gullin_session::{Bot, Session, SessionOptions};
use gullin_sim::Key;
use gullin_world::disk::{self, OpenScene};
use gullin_world::edit::Edit;
use gullin_world::{Place, Problem, Problems, SourceFile};

pub(crate) use allowances::Allowances;
pub(crate) use code::Code;
pub(crate) use grids::{Actor, Pick, Sweep};
pub(crate) use pictures::check_in_frame;

use crate::rule::Rule;

/// A scenario, with its includes expanded and its expressions compiled.
#[derive(Debug)]
pub struct Scenario {
    pub(crate) file: SourceFile,
    scene: (PathBuf, Place),
    pub(crate) seed: u64,
    pub(crate) viewport: Viewport,
    pub(crate) needs_full_precision: bool,
    pub(crate) allowances: Allowances,
    pub(crate) steps: Vec<Step>,
}

#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) place: Place,
    pub(crate) action: Action,
}

#[derive(Debug)]
pub(crate) enum Action {
    SetKey(Key, bool),
    Frames(u32),
    Until { condition: Code, within: u32, bot: Option<Bot> },
    Edit(Vec<Edit>),
    Refusal { edits: Vec<Edit>, expected: String },
    Pick(Pick),
    Sweep(Sweep),
    Let(Code),
    Do(Code),
    Always(Code),
    Expect(Code),
    Pixel { at: [u32; 2], colour: [u8; 4] },
    Golden(Name, Options),
    Snapshot(Name),
    Rule { rule: Rule, should_change: bool, allow_noop: bool },
}

impl Scenario {
    /// The ending of a scenario's file name.
    pub const SUFFIX: &str = ".scenario.toml";

    /// Reads a scenario whose goldens are kept under `name`.
    pub fn load(path: &Path, name: &str) -> Result<Self, Problems> {
        let file = disk::read_text(path)?;
        let raw: file::ScenarioFile = file.parse_toml()?;
        let viewport = raw.viewport.map_or(Ok(Viewport::default()), |size| {
            let [width, height] = *size.get_ref();
            Viewport::new(width, height)
                .map_err(|error| Problem::invalid(error.to_string()).at(file.place(size.span())))
        })?;
        let allowances = Allowances::new(&file, raw.expect_errors, raw.allow_unsupported)?;

        let mut reader = steps::Reader::new(name, viewport, path);
        reader.always(&file, raw.always);
        reader.read(&file, raw.step);
        let steps = reader.finish()?;
        if !steps.iter().any(|step| step.action.is_check()) && !allowances.expects_errors() {
            return Err(Problem::invalid("this scenario checks nothing, so it could never fail")
                .at(file.whole())
                .help("add a [[step]] with `expect`, `pixel`, `golden`, `snapshot` or `unchanged`")
                .into());
        }
        Ok(Self {
            scene: (beside(path, raw.scene.get_ref()), file.place(raw.scene.span())),
            seed: raw.seed,
            needs_full_precision: raw.precision.is_some(),
            file,
            viewport,
            allowances,
            steps,
        })
    }

    /// Checks the shape of a file of shared steps. The rest depends on what includes it.
    pub fn check_steps_file(path: &Path) -> Result<(), Problem> {
        disk::read_text(path)?.parse_toml::<file::StepsFile>().map(drop)
    }

    /// The scene that it plays.
    pub fn scene_path(&self) -> &Path {
        &self.scene.0
    }

    /// What is wrong with its scene, leaving out what it expects or allows. Nothing is run.
    pub fn check_scene(&self) -> Vec<Problem> {
        let session = self
            .open_scene()
            .and_then(|it| Session::load(&it.document, it.assets, SessionOptions::default()));
        let mut session = match session {
            Ok(session) => session,
            Err(Problems(problems)) => return problems,
        };
        let mut allowances = self.allowances.clone();
        let mut problems: Vec<_> =
            session.take_problems().into_iter().filter_map(|it| allowances.judge(it)).collect();
        // Only a warning, because the scenario may never look, or may switch a camera on first.
        if let Err(error) =
            Drawer::default().draw(session.world(), session.sim(), DrawOptions::new(self.viewport))
        {
            problems.push(error.explain(session.world()).into_warning());
        }
        problems
    }

    pub(crate) fn open_scene(&self) -> Result<OpenScene, Problems> {
        let (path, place) = &self.scene;
        Ok(disk::open_scene(path).map_err(|problem| placed(problem, place))?)
    }
}

impl Action {
    fn is_check(&self) -> bool {
        !matches!(
            self,
            Self::SetKey(..) | Self::Frames(_) | Self::Let(_) | Self::Do(_) | Self::Edit(_)
        )
    }
}

/// A path written in `file`, from wherever that is. Either kind of slash separates folders.
fn beside(file: &Path, written: &str) -> PathBuf {
    disk::absolute(&file.with_file_name("").join(written.replace('\\', "/")))
}

/// Gives a problem a place, unless it has a better one.
pub(crate) fn placed(problem: Problem, place: &Place) -> Problem {
    if problem.place().is_some() { problem } else { problem.at(place.clone()) }
}
