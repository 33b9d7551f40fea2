//! A scenario that has been read and checked, and is ready to play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_draw::Drawer;
use gullin_frame::Viewport;
use gullin_session::{Codebase, Session, SessionOptions};
use gullin_sim::{MemorySaves, SaveKeeper, SaveStore};
use gullin_world::{AssetSource, FileKind, Limits, Problem, Problems, SourceFile};

use crate::action::{Action, Check, Collected, PlacedAction};
use crate::play::Seeds;
use crate::read::{self, Allowances, Variables};
use crate::{Files, Golden, OpenedScene, Play, Project, Variant, draw, unobserved};

/// One run of a scenario file, with its includes expanded and its expressions compiled. A file with
/// several seeds or viewports gives several.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) path: PathBuf,
    pub(crate) file: SourceFile,
    pub(crate) scene_path: PathBuf,
    pub(crate) scene: OpenedScene,
    pub(crate) limits: Limits,
    pub(crate) code: Codebase,
    pub(crate) saves: MemorySaves,
    pub(crate) variant: Variant,
    pub(crate) needs_full_precision: bool,
    pub(crate) allowances: Allowances,
    pub(crate) actions: Arc<[PlacedAction]>,
    /// What its `let` steps have declared by its end.
    pub(crate) variables: Arc<Variables>,
}

impl Scenario {
    /// The ending of a scenario's file name.
    pub const SUFFIX: &str = ".scenario.toml";

    /// The most frames that one may ask for, which is over 46 hours of play.
    pub const MOST_FRAMES: u32 = 10_000_000;

    /// The JSON Schema of a scenario's file.
    pub fn schema() -> serde_json::Value {
        gullin_world::schema::of::<read::ScenarioFile>("Gullin scenario")
    }

    /// Reads a scenario whose goldens are kept under `name`. It gives a run for each of the file's
    /// seeds at each of its viewports, so there is at least one.
    pub fn read(files: Arc<dyn Files>, path: &Path, name: &str) -> Result<Vec<Self>, Problems> {
        read::read_scenario(&files, path, name)
    }

    /// The text that it was read from.
    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    /// The path that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files that it was read through.
    pub fn files(&self) -> &Arc<dyn Files> {
        &self.files
    }

    /// The scene that it starts in, with its project.
    pub fn scene(&self) -> &OpenedScene {
        &self.scene
    }

    /// The same scenario for code that came from its own by [`Codebase::with_script_changed`].
    #[must_use]
    pub fn with_code(&self, code: Codebase) -> Self {
        Self { code, ..self.clone() }
    }

    /// Whether it has a `budget`, or with `or_golden` a `costs` step too.
    pub fn checks_costs(&self, or_golden: bool) -> bool {
        self.checks().any(|check| {
            check.needs() == Some(Collected::FrameCosts) && (or_golden || !check.is_only_golden())
        })
    }

    /// Whether it has the rule `no-retention`, and so draws every frame in two ways.
    pub fn checks_retention(&self) -> bool {
        self.checks().any(|check| check.needs() == Some(Collected::Retention))
    }

    /// What its `scene` key refers to: a scene, or a project's folder.
    pub fn scene_path(&self) -> &Path {
        &self.scene_path
    }

    /// The project that it plays.
    pub fn project(&self) -> &dyn Project {
        &*self.scene.project
    }

    /// The project's scripts, with its helpers.
    pub fn code(&self) -> &Codebase {
        &self.code
    }

    /// Which of its file's runs it is.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The seed that it is played with.
    pub fn seed(&self) -> u64 {
        self.variant.seed
    }

    /// The size of its first frame.
    pub fn viewport(&self) -> Viewport {
        self.variant.viewport
    }

    /// Whether its pixels can be judged only on an adapter that blends at 32 bits.
    pub fn needs_full_precision(&self) -> bool {
        self.needs_full_precision
    }

    /// The goldens that it names, in the order that they are checked.
    pub fn goldens(&self) -> impl DoubleEndedIterator<Item = &Golden> {
        self.checks().filter_map(Check::golden)
    }

    /// The names of the files that its `edit` and `do` steps give to the game. A file that it only
    /// mentions, as a check or a comment may, is not among them.
    pub fn files_brought_in(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().flat_map(files_given_by)
    }

    /// Plays it with other assets, up to the last step that [gives the game a file](Self::files_brought_in).
    /// Just before each such step, `before` is shown its files. A failure only ends the play.
    pub fn play_to_last_file(&self, assets: Arc<dyn AssetSource>, before: &mut dyn FnMut(&[&str])) {
        let scenario = Self { scene: OpenedScene { assets, ..self.scene.clone() }, ..self.clone() };
        let gives_files = |placed: &PlacedAction| files_given_by(placed).next().is_some();
        let Some(last) = scenario.actions.iter().rposition(gives_files) else { return };
        let Ok(mut play) = Play::new(&scenario) else { return };
        let mut result = play.begin(&mut unobserved);
        for placed in &scenario.actions[..=last] {
            if gives_files(placed) {
                before(&files_given_by(placed).collect::<Vec<_>>());
            }
            result = result.and_then(|()| play.perform(placed, &mut unobserved));
        }
    }

    /// The game as the scenario leaves it. Its checks are skipped.
    pub fn play_out(&self) -> Result<Session, Problems> {
        let mut play = Play::new(self)?;
        play.play_to_end(&mut unobserved)?;
        Ok(play.playback.session)
    }

    /// What is wrong with its scene, leaving out what it expects or allows. Nothing is run. `inspect`
    /// is shown the game as it has loaded, and may find more.
    pub fn check_scene(&self, inspect: impl FnOnce(&Session) -> Vec<Problem>) -> Vec<Problem> {
        let (_, save) = SaveKeeper::open(self.saves.clone());
        let mut session = match self.start(Seeds::of(self), save) {
            Ok(session) => session,
            Err(Problems(problems)) => return problems,
        };
        let mut allowances = self.allowances.clone();
        let found = session.take_problems().into_iter().chain(inspect(&session));
        let mut problems: Vec<_> = found.filter_map(|problem| allowances.judge(problem)).collect();
        for step in self.actions.iter() {
            let refusals =
                step.action.needed_edits().iter().filter_map(|edit| edit.check_path().err());
            problems.extend(refusals.map(|problem| problem.at(step.place.clone())));
        }
        // Only a warning, because the scenario may never look, or may switch a camera on first.
        if let Err(problem) = draw(&mut Drawer::default(), &session) {
            problems.push(problem.into_warning());
        }
        problems
    }

    /// Whether any of its checks needs this collected.
    pub(crate) fn collects(&self, what: Collected) -> bool {
        self.checks().any(|check| check.needs() == Some(what))
    }

    pub(crate) fn start(&self, seeds: Seeds, save: SaveStore) -> Result<Session, Problems> {
        let mut options = SessionOptions::seeded(seeds.game);
        options.effects_seed = Some(seeds.effects);
        options.limits = self.limits;
        options.viewport = self.variant.viewport;
        options.save = save;
        options.code = Some(self.code.clone());
        Session::load(&self.scene.document, self.scene.assets.clone(), options)
    }

    fn checks(&self) -> impl DoubleEndedIterator<Item = &dyn Check> {
        self.actions.iter().filter_map(|placed| match &placed.action {
            Action::Check(check) => Some(&**check),
            Action::Effect(_) => None,
        })
    }
}

fn files_given_by(placed: &PlacedAction) -> impl Iterator<Item = &str> {
    let texts = placed.action.given_texts().into_iter();
    let without_sprites = texts.map(|text| text.split_once('#').map_or(text, |(file, _)| file));
    without_sprites.filter(|name| FileKind::of(name).is_some())
}
