//! Scenario files, read and checked in full before anything runs.

mod allowances;
mod code;
mod devices;
mod file;
mod form;
mod grids;
mod labels;
mod limits;
mod pictures;
mod save;
mod spanned;
mod steps;
mod variables;
mod variant;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_disk as disk;
use gullin_draw::Drawer;
use gullin_frame::Viewport;
use gullin_golden::{Name, Options, Store};
use gullin_session::{Bot, Codebase, Session, SessionOptions};
use gullin_sim::{InputEvent, MemorySaves, SaveKeeper, SaveStore};
use gullin_world::edit::Edit;
use gullin_world::{Limits, OpenScene, Place, Problem, Problems, SourceFile};

pub(crate) use allowances::Allowances;
pub(crate) use code::Code;
pub(crate) use devices::Target;
pub(crate) use grids::{Actor, Pick, Sweep};
pub(crate) use labels::golden_paths;
pub(crate) use pictures::check_in_frame;
use spanned::Spanned;
pub(crate) use variant::Variant;

use crate::inputs::Inputs;
use crate::play::{Play, draw, unwatched};
use crate::projects::actions_of_scene;
use crate::rule::Rule;
use crate::{Counter, Project, Projects};

/// A scenario, with its includes expanded and its expressions compiled.
#[derive(Debug)]
pub struct Scenario {
    pub(crate) file: SourceFile,
    scene_path: PathBuf,
    pub(crate) scene: OpenScene,
    pub(crate) project: Arc<Project>,
    pub(crate) inputs: Inputs,
    pub(crate) limits: Limits,
    pub(crate) code: Codebase,
    pub(crate) saves: MemorySaves,
    pub(crate) variant: Variant,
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
    Feed(InputEvent),
    /// Puts the mouse, or a finger, on a target.
    Point {
        finger: Option<u32>,
        target: Target,
    },
    /// Moves it evenly to a target, or by some pixels.
    Glide {
        finger: Option<u32>,
        to: Option<Target>,
        by: glam::Vec2,
        frames: u32,
    },
    Frames(u32),
    Until {
        condition: Code,
        within: u32,
        bot: Option<Bot>,
    },
    Restart,
    Printed(String),
    Edit(Vec<Edit>),
    Refusal {
        edits: Vec<Edit>,
        expected: String,
    },
    Pick(Pick),
    Sweep(Sweep),
    Let(Code),
    Do(Code),
    Always(Code),
    Expect(Code),
    Pixel {
        at: [u32; 2],
        colour: [u8; 4],
    },
    Golden {
        name: Name,
        options: Options,
        physics: bool,
    },
    Snapshot(Name),
    Budget(BTreeMap<Counter, u64>),
    Costs(Name),
    Rule {
        rule: Rule,
        should_change: bool,
        allow_noop: bool,
        allow_blank: bool,
    },
}

impl Scenario {
    /// The ending of a scenario's file name.
    pub const SUFFIX: &str = ".scenario.toml";

    /// The most frames that one may ask for, which is over 46 hours of play.
    pub const MOST_FRAMES: u32 = 10_000_000;

    /// The JSON Schema of a scenario's file.
    pub fn schema() -> serde_json::Value {
        gullin_world::schema::of::<file::ScenarioFile>("Gullin scenario")
    }

    /// Reads a scenario whose goldens are kept under `name`. If it has several seeds or viewports,
    /// all are checked, and it is played with the first.
    pub fn load(path: &Path, name: &str) -> Result<Self, Problems> {
        Ok(Projects::default().scenario(path, name)?.swap_remove(0))
    }

    /// One for each of its variants, and never none.
    pub(crate) fn load_all(
        path: &Path,
        name: &str,
        projects: &Projects,
        inputs: &Inputs,
    ) -> Result<Vec<Self>, Problems> {
        let file = inputs.read_text(path)?;
        let raw: file::ScenarioFile = file.parse_toml()?;
        let variants = Variant::all(&file, &raw, name)?;
        let allowances = Allowances::new(&file, raw.expect_errors, raw.allow_unsupported)?;

        let at = |span, problem: Problem| problem.or_at(|| file.place(span));
        let scene_path = exactly_beside(path, raw.scene.get_ref())
            .map_err(|problem| at(raw.scene.span(), problem))?;
        let limits = match &raw.limits {
            Some(table) => {
                table.get_ref().checked().map_err(|problem| at(table.span(), problem))?
            }
            None => Limits::default(),
        };
        let (scene, project) = projects
            .open_scene(&scene_path, inputs)
            .map_err(|problem| at(raw.scene.span(), problem))?;
        let saves = raw
            .save
            .map(|it| (it.span(), it.into_inner()))
            .map(|(span, it)| it.read(path, inputs).map_err(|it| at(span, it)))
            .transpose()?;
        let helper = |written: file::Text| {
            let text =
                exactly_beside(path, written.get_ref()).and_then(|path| inputs.read_text(&path));
            text.map_err(|problem| at(written.span(), problem))
        };
        let helpers = file::each(raw.helpers).into_iter().map(helper).collect::<Result<_, _>>()?;
        let code = project.with_helpers(helpers)?;

        // Steps depend on the variant, for the names of goldens and for where pixels can be.
        let actions = LazyCell::new(|| {
            let mut all =
                [project.actions_for(inputs), &actions_of_scene(&scene.document)].concat();
            all.sort();
            all.dedup();
            all
        });
        let actions = || actions.clone();
        let mut unread = Some((raw.always, raw.step));
        let with_steps = |variant: Variant| {
            let again = || file.parse_toml().map(|it: file::ScenarioFile| (it.always, it.step));
            let (always, tables) = unread.take().map_or_else(again, Ok)?;
            let mut reader = steps::Reader::new(&variant, path, &code, inputs, &actions);
            reader.safe_area(&file, raw.safe_area.clone());
            reader.always(&file, always);
            reader.read(&file, tables);
            let steps = reader.finish()?;
            if !steps.iter().any(|step| step.action.is_check()) && !allowances.expects_errors() {
                return Err(Problem::invalid(
                    "this scenario checks nothing, so it could never fail",
                )
                .at(file.whole())
                .help("add a [[step]] with `expect`, `pixel`, `golden`, `snapshot` or `unchanged`")
                .into());
            }
            Ok(Self {
                file: file.clone(),
                scene_path: scene_path.clone(),
                scene: scene.clone(),
                project: project.clone(),
                inputs: inputs.clone(),
                limits,
                code: code.code.clone(),
                saves: saves.clone().unwrap_or_default(),
                needs_full_precision: raw.precision.is_some(),
                allowances: allowances.clone(),
                variant,
                steps,
            })
        };
        variants.into_iter().map(with_steps).collect()
    }

    /// Where each golden that it names is kept, in the order that they are checked.
    pub(crate) fn goldens(&self, store: &Store) -> impl DoubleEndedIterator<Item = PathBuf> {
        self.steps.iter().filter_map(|step| match &step.action {
            Action::Golden { name, .. } => Some(store.image_path(name)),
            Action::Sweep(sweep) => Some(store.image_path(sweep.golden.as_ref()?)),
            Action::Snapshot(name) | Action::Costs(name) => Some(store.text_path(name)),
            _ => None,
        })
    }

    /// Checks the shape of a file of shared steps. The rest depends on what includes it.
    pub fn check_steps_file(path: &Path) -> Result<(), Problem> {
        let source = disk::read_text(path)?;
        let tables = source.parse_toml::<file::StepsFile>()?.step;
        tables.iter().try_for_each(|table| form::check(&source, table))
    }

    /// The game as the scenario leaves it. Its checks are passed over.
    pub fn play_out(&self) -> Result<Session, Problems> {
        let mut play = Play::new(self)?;
        play.rehearse(&mut unwatched).map(|()| play.playback.session)
    }

    /// The scene that it plays.
    pub fn scene_path(&self) -> &Path {
        &self.scene_path
    }

    /// The project that it plays.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The files of its bots and helpers, which were compiled together when it was read.
    pub fn test_scripts(&self) -> Vec<PathBuf> {
        self.inputs.test_scripts()
    }

    /// The seed that it is played with.
    pub fn seed(&self) -> u64 {
        self.variant.seed
    }

    /// The size of its first frame.
    pub fn viewport(&self) -> Viewport {
        self.variant.viewport
    }

    /// What is wrong with its scene, leaving out what it expects or allows. Nothing is run. `inspect`
    /// is shown the game as it has loaded, and may find more.
    pub fn check_scene(&self, inspect: impl FnOnce(&Session) -> Vec<Problem>) -> Vec<Problem> {
        let mut session =
            match self.start([self.variant.seed; 2], SaveKeeper::open(self.saves.clone()).1) {
                Ok(session) => session,
                Err(Problems(problems)) => return problems,
            };
        let mut allowances = self.allowances.clone();
        let found = session.take_problems().into_iter().chain(inspect(&session));
        let mut problems: Vec<_> = found.filter_map(|problem| allowances.judge(problem)).collect();
        // Only a warning, because the scenario may never look, or may switch a camera on first.
        problems.extend(draw(&mut Drawer::default(), &session).err().map(Problem::into_warning));
        problems
    }

    pub(crate) fn start(
        &self,
        [seed, effects]: [u64; 2],
        save: SaveStore,
    ) -> Result<Session, Problems> {
        let mut options = SessionOptions::seeded(seed);
        (options.effects_seed, options.limits) = (Some(effects), self.limits);
        (options.viewport, options.save, options.code) =
            (self.variant.viewport, save, Some(self.code.clone()));
        Session::load(&self.scene.document, self.scene.assets.clone(), options)
    }
}

impl Action {
    pub(crate) fn is_check(&self) -> bool {
        !matches!(
            self,
            Self::Feed(_)
                | Self::Point { .. }
                | Self::Glide { .. }
                | Self::Frames(_)
                | Self::Let(_)
                | Self::Do(_)
                | Self::Edit(_)
                | Self::Restart
        )
    }
}

/// A path written in `file`, from wherever that is. Either kind of slash separates folders.
pub(crate) fn beside(file: &Path, written: &str) -> PathBuf {
    disk::as_on_disk(disk::absolute(&file.with_file_name("").join(written.replace('\\', "/"))))
}

/// The same, for a file that is about to be read. One that only a disk which ignores case would find
/// is refused, as it would be on Linux.
fn exactly_beside(file: &Path, written: &str) -> Result<PathBuf, Problem> {
    let path = beside(file, written);
    if path.exists() {
        disk::locate(&file.with_file_name(""), written)?;
    }
    Ok(path)
}
