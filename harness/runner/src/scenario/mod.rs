//! Scenario files, read and checked in full before anything runs.

mod allowances;
mod code;
mod file;
mod form;
mod grids;
mod pictures;
mod save;
mod steps;

use std::path::{Path, PathBuf};

use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use gullin_golden::{Name, Options};
use gullin_session::{Bot, Codebase, Session, SessionOptions};
use gullin_sim::{Key, MemorySaves, SaveKeeper, SaveStore};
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
    scene_path: PathBuf,
    scene: OpenScene,
    code: Codebase,
    pub(crate) saves: MemorySaves,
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
    Restart,
    Printed(String),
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

        let at = |span, problem| placed(problem, &file.place(span));
        let scene_path = beside(path, raw.scene.get_ref());
        let scene = disk::open_scene(&scene_path).map_err(|it| at(raw.scene.span(), it))?;
        let saves = raw
            .save
            .map(|it| (it.span(), it.into_inner()))
            .map(|(span, it)| it.read(path).map_err(|it| at(span, it)))
            .transpose()?;
        let helper = |written: file::Text| {
            disk::read_text(&beside(path, written.get_ref())).map_err(|it| at(written.span(), it))
        };
        let helpers = file::each(raw.helpers).into_iter().map(helper).collect::<Result<_, _>>()?;
        let code = Codebase::compile(&scene.assets).with_helpers(helpers)?;

        let mut reader = steps::Reader::new(name, viewport, path, &code);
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
            scene_path,
            scene,
            code,
            saves: saves.unwrap_or_default(),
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
        &self.scene_path
    }

    /// What is wrong with its scene, leaving out what it expects or allows. Nothing is run.
    pub fn check_scene(&self) -> Vec<Problem> {
        let mut session = match self.start([self.seed; 2], SaveKeeper::open(self.saves.clone()).1) {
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

    pub(crate) fn start(
        &self,
        [seed, effects]: [u64; 2],
        save: SaveStore,
    ) -> Result<Session, Problems> {
        let mut options = SessionOptions::seeded(seed);
        options.effects_seed = Some(effects);
        (options.viewport, options.save, options.code) =
            (self.viewport, save, Some(self.code.clone()));
        Session::load(&self.scene.document, self.scene.assets.clone(), options)
    }
}

impl Action {
    fn is_check(&self) -> bool {
        !matches!(
            self,
            Self::SetKey(..)
                | Self::Frames(_)
                | Self::Let(_)
                | Self::Do(_)
                | Self::Edit(_)
                | Self::Restart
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
