//! `gullin play`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gullin_disk::{self as disk, FileSaves};
use gullin_frame::Viewport;
use gullin_golden::Digest;
use gullin_host::{Autoplay, Keeping, Launcher, Notice, Outcome};
use gullin_player::Settings;
use gullin_runner::{Beginning, Gpu, LoadedScenario, Mode, Projects, Runner, ScenarioFile, Suite};
use gullin_scenario::Viewer;
use gullin_session::{Session, SessionOptions};
use gullin_sim::SaveKeeper;
use gullin_world::{OpenScene, Problem, Problems};

use crate::console::{aside, problem, say};
use crate::guard::{Force, Output, OutputKind};
use crate::selection::names_scenario;
use crate::{Status, record, runs};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene file, a project's folder for its main scene, or a scenario.
    #[arg(default_value = ".")]
    scene: PathBuf,
    /// Write what is played as a new scenario, with its goldens. F8 marks one.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// For a scenario: play on from its end, or from its first failure. `--record` implies this.
    #[arg(long)]
    take_over: bool,
    /// The window's size in logical pixels [default: 1280x720]. For a scenario, the run with this size.
    #[arg(long, value_name = "WxH")]
    size: Option<Viewport>,
    /// The seed of the random streams [default: 0]. For a scenario, the run with this seed.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// The file that the game's save is kept in. The default is in your data folder.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start with no save, and keep none.
    #[arg(long, conflicts_with = "save")]
    no_save: bool,
    /// A file that changes after this is reloaded, even if the window has yet to open.
    #[arg(skip = SystemTime::now())]
    started: SystemTime,
    #[command(flatten)]
    force: Force,
}

/// The game, as its files have it.
struct Files<'a> {
    scene: PathBuf,
    source: Source<'a>,
}

enum Source<'a> {
    Scene(SessionOptions),
    Scenario { path: &'a Path, viewer: Box<Viewer<'a>>, hands_over: bool },
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let Arguments { scene, record, take_over, save, no_save, force, .. } = arguments;
    record.as_deref().map_or(Ok(()), |path| record::check_destination(path, *force))?;
    if let Some(path) = save {
        Output::new(path, OutputKind::Save, *force)?;
    }
    let is_scenario = names_scenario(scene);
    let misuse = if is_scenario && (save.is_some() || *no_save) {
        "a scenario has its own save, so those options are only for a scene"
    } else if is_scenario {
        return play_scenario(arguments);
    } else if *take_over {
        "`--take-over` is only for a scenario"
    } else {
        return play_scene(arguments);
    };
    aside(Problem::invalid(misuse));
    Ok(Status::WrongUsage)
}

fn play_scene(arguments: &Arguments) -> Result<Status, Problems> {
    let (OpenScene { document, assets }, seed) =
        (disk::open_scene(&arguments.scene)?, arguments.seed.unwrap_or(0));
    let scene = disk::absolute(Path::new(document.file().name()));
    let (mut settings, mut options) = (Settings::default(), SessionOptions::seeded(seed));
    settings.size = arguments.size.or(Viewport::new(1280, 720).ok());
    if let Some(path) =
        arguments.save.clone().or_else(|| usual_save(&scene)).filter(|_| !arguments.no_save)
    {
        let (keeper, store) = SaveKeeper::open(FileSaves::new(&path));
        (settings.saves, options.save) = (Some(keeper), store);
        aside(format_args!("its save is {}", disk::display(&path)));
    }
    let session = Session::load(&document, assets, options.clone())?;
    let files = &mut Files { scene, source: Source::Scene(options) };
    open_window(arguments, session, files, settings, |outcome| {
        finish(arguments, outcome, Beginning::Scene { path: &arguments.scene, seed })
    })
}

fn play_scenario(arguments: &Arguments) -> Result<Status, Problems> {
    let path = &arguments.scene;
    let located = ScenarioFile::locate(path);
    let name = located.as_ref().map_or("played", |(_, file)| file.name());
    let Some(runs) = runs::chosen(path, name, arguments.seed, arguments.size)? else {
        return Ok(Status::WrongUsage);
    };
    // One that is in no suite has no goldens, and nowhere to leave captures.
    let scratch = tempfile::tempdir().map_err(problem)?;
    let suite = located.map_or_else(|| Suite::at(scratch.path()), |(suite, _)| suite);
    let viewer =
        Box::new(Runner::new(suite, Gpu::default(), Mode::Test, |_| String::new()).view(&runs)?);
    let (scenario, failure) = (viewer.scenario(), viewer.failure().cloned());
    if runs.len() > 1 {
        aside(format_args!("of its {} runs, showing {}", runs.len(), runs::options_for(scenario)));
    }
    if let Some(failure) = failure.clone().filter(|_| arguments.record.is_some()) {
        return Err(failure.note("a recording can go on only from a scenario that passes").into());
    }
    let scene =
        disk::absolute(Path::new(disk::open_scene(scenario.scene_path())?.document.file().name()));
    let (session, hands_over) = (viewer.start(), arguments.take_over || arguments.record.is_some());
    let files = &mut Files { scene, source: Source::Scenario { path, viewer, hands_over } };
    let status = open_window(arguments, session, files, Settings::default(), |outcome| {
        if outcome.recording.is_some() {
            finish(arguments, outcome, Beginning::Scenario(scenario))
        } else {
            Ok(Status::passing_if(failure.is_none()))
        }
    })?;
    // With no window, the failure has not been shown.
    if let Some(failure) = failure.filter(|_| status == Status::NoAdapter) {
        aside(failure);
    }
    Ok(status)
}

/// Plays, and has `conclude` write what there is to keep. With no window to be had, it says why.
fn open_window(
    arguments: &Arguments,
    session: Session,
    files: &mut Files<'_>,
    mut settings: Settings,
    conclude: impl FnOnce(Outcome) -> Result<Status, Problems>,
) -> Result<Status, Problems> {
    settings.title =
        disk::project_name(&files.scene).unwrap_or_else(|| session.world().scene_name().to_owned());
    if arguments.record.is_some() {
        settings.keeping = Keeping::Recording;
    }
    settings.read_at = Some(arguments.started);
    settings.watched = vec![disk::asset_root(&files.scene)?];
    settings.watched.extend(
        files
            .scene
            .parent()
            .filter(|folder| !folder.starts_with(&settings.watched[0]))
            .map(Path::to_owned),
    );
    settings.close_on_signals().map_err(problem)?;
    let played = gullin_player::play(session, files, settings, |ending| {
        let result = conclude(ending.outcome);
        if ending.ends_process {
            let has_passed = result.map_err(aside) == Ok(Status::Success);
            std::process::exit(if has_passed { 0 } else { 1 });
        }
        result
    });
    played.unwrap_or_else(|error| {
        aside(problem(error));
        Ok(Status::NoAdapter)
    })
}

fn finish(
    arguments: &Arguments,
    outcome: Outcome,
    beginning: Beginning<'_>,
) -> Result<Status, Problems> {
    match outcome.recording.zip(arguments.record.as_deref()) {
        Some((recording, path)) => record::write(&recording, beginning, path, arguments.force),
        None => Ok(Status::passing_if(!outcome.has_errors)),
    }
}

/// A project is known by its name, so its save survives a move. A lone scene is known by its path.
fn usual_save(scene: &Path) -> Option<PathBuf> {
    let lone = || {
        let digest = Digest::of(scene.as_os_str().as_encoded_bytes()).to_string();
        format!("{}-{digest:.8}", scene.file_stem().unwrap_or_default().to_string_lossy())
    };
    gullin_player::usual_save(&disk::project_name(scene).unwrap_or_else(lone))
}

impl Launcher for Files<'_> {
    fn autoplay(&mut self, session: &mut Session) -> Autoplay {
        let Source::Scenario { viewer, hands_over, .. } = &mut self.source else {
            return Autoplay::HandOver;
        };
        if viewer.advance(session) {
            return Autoplay::Stepped;
        }
        match viewer.failure() {
            Some(failure) => say(format_args!(
                "{failure}\n\nthe scenario failed at frame {}",
                session.frame_of_run()
            )),
            None => say(format_args!("the scenario passed, at frame {}", session.frame_of_run())),
        }
        match (*hands_over, viewer.failure()) {
            (false, _) => Autoplay::Close,
            (true, None) => Autoplay::HandOver,
            (true, Some(_)) => Autoplay::HandOverPaused,
        }
    }

    fn reopen_scene(&mut self) -> Result<OpenScene, Problem> {
        disk::open_scene(&self.scene)
    }

    fn restart(&mut self) -> Result<Session, Problems> {
        match &self.source {
            Source::Scenario { path, viewer, .. } => {
                let (shown, runs) =
                    (viewer.scenario(), Projects::default().scenario(path, "played")?);
                let is_shown = |run: &&LoadedScenario| {
                    (run.seed(), run.viewport()) == (shown.seed(), shown.viewport())
                };
                runs.iter().find(is_shown).unwrap_or(&runs[0]).play_out()
            }
            Source::Scene(options) => {
                let OpenScene { document, assets } = disk::open_scene(&self.scene)?;
                Session::load(&document, assets, options.clone())
            }
        }
    }

    fn notify(&mut self, notice: Notice) {
        match notice {
            Notice::Printed(line) => say(line),
            Notice::Problem(problem) => aside(format_args!("{problem}\n")),
            Notice::Status(status) => aside(status),
            // `--record` does that job here.
            Notice::Report(_) => {}
        }
    }
}
