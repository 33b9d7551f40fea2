//! `gullin capture`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use gullin_disk::{self as disk, FileSaves};
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use gullin_runner::{Film, Gpu};
use gullin_scenario::Scenario;
use gullin_session::{Output, Session, SessionOptions};
use gullin_sim::{SaveError, SaveKeeper};
use gullin_world::{Problem, Problems};

use crate::console::{aside, problem, say};
use crate::guard::{self, Force, OutputKind};
use crate::selection::names_scenario;
use crate::{Status, animation, pictures, runs};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene file, a project's folder for its main scene, or a scenario.
    scene: PathBuf,
    /// The PNG to write. For a scenario, it is animated, or is a GIF.
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The frame's size in pixels [default: 640x360]. For a scenario, the run with this size.
    #[arg(long, value_name = "WxH")]
    size: Option<Viewport>,
    /// Steps of 1/60 s to run first. With none, no script has run.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(Scenario::MOST_FRAMES)))]
    frames: Option<u32>,
    /// The seed of the random streams [default: 0]. For a scenario, the run with this seed.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The file that the game reads its save from, and writes it to. With none, nothing is kept.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw colliders, contacts and joints over the world.
    #[arg(long)]
    physics: bool,
    /// For a scenario: take a picture of every Nth frame [default: 2].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=3600))]
    every: Option<u16>,
    #[command(flatten)]
    force: Force,
}

/// A game with a missing asset or a failing script is still captured, and the status says so.
pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let Arguments { frames, save, every, .. } = arguments;
    let is_scenario = names_scenario(&arguments.scene);
    let misuse = if is_scenario && (frames.is_some() || save.is_some()) {
        "a scenario has its own frames and save, so those options are only for a scene"
    } else if is_scenario {
        return capture_scenario(arguments);
    } else if every.is_some() {
        "`--every` is only for a scenario"
    } else {
        return capture_scene(arguments);
    };
    aside(Problem::invalid(misuse));
    Ok(Status::WrongUsage)
}

fn capture_scenario(
    Arguments { scene, output, every, physics, seed, size, force, .. }: &Arguments,
) -> Result<Status, Problems> {
    let (is_gif, every) = (
        output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")),
        every.unwrap_or(2),
    );
    if !is_gif {
        let misnamed = |_| problem(format_args!("{} is not a film's name", disk::display(output)));
        pictures::require_png_name(output)
            .map_err(|error| misnamed(error).help("end it with `.png` or with `.gif`"))?;
    } else if every == 1 {
        aside(
            Problem::warning("most viewers slow down a GIF this fast")
                .help("use `--every 2`, or a PNG"),
        );
    }
    let output = guard::Output::new(output, OutputKind::Picture("capture"), *force)?;
    let Some(runs) = runs::chosen(scene, "captured", *seed, *size)? else {
        return Ok(Status::WrongUsage);
    };
    if runs.len() > 1 {
        aside(format_args!(
            "filming the first of {} runs: {}",
            runs.len(),
            runs::options_for(&runs[0])
        ));
    }
    let mut film = Film::of(&runs[0], NonZeroU32::new(every.into()).unwrap_or(NonZeroU32::MIN))?;
    film.show_physics(*physics);
    film.printed().for_each(say);
    for problem in film.problems() {
        aside(format_args!("{problem}\n"));
    }
    write(&output, film.problems().iter().all(Problem::is_warning), |gpu| {
        if is_gif { animation::gif(&film, gpu, every) } else { animation::png(&film, gpu, every) }
    })
}

fn capture_scene(arguments: &Arguments) -> Result<Status, Problems> {
    pictures::require_png_name(&arguments.output)?;
    let output =
        guard::Output::new(&arguments.output, OutputKind::Picture("capture"), arguments.force)?;
    if let Some(save) = &arguments.save {
        guard::Output::new(save, OutputKind::Save, arguments.force)?;
    }
    let size = arguments.size.unwrap_or_default();
    let scene = disk::open_scene(&arguments.scene)?;
    let (mut keeper, save) =
        arguments.save.as_deref().map(|path| SaveKeeper::open(FileSaves::new(path))).unzip();
    let mut options = SessionOptions::seeded(arguments.seed.unwrap_or(0));
    (options.viewport, options.save) = (size, save.unwrap_or_default());
    let mut session = Session::load(&scene.document, scene.assets, options)?;
    let mut has_no_errors = relay(&mut session);
    for _ in 0..arguments.frames.unwrap_or(0) {
        session.step();
        has_no_errors &= relay(&mut session);
        // A write that fails is tried again, so only the last is reported.
        if let Some(keeper) = &mut keeper {
            _ = keeper.after_step(&session.sim().saves);
        }
    }
    if let Some((Err(error), path)) =
        keeper.map(|mut keeper| keeper.flush(&session.sim().saves)).zip(arguments.save.as_deref())
    {
        let (is_newer, problem) =
            (matches!(error, SaveError::Newer), problem(error).in_file(&disk::display(path)));
        has_no_errors &= is_newer;
        aside(if is_newer { problem.into_warning() } else { problem });
    }

    let mut drawer = Drawer::default();
    let list = drawer.draw(
        session.world(),
        session.sim(),
        DrawOptions::new(size).with_physics(arguments.physics),
    );
    let list = list.map_err(|error| error.explain(session.world()))?;
    if list.batches.is_empty() && list.culled > 0 {
        aside(Problem::warning("everything in the scene is out of the camera's sight").help(
            "a camera sees only what lies between `near` and `far` in front of it, along its -Z",
        ));
    }
    write(&output, has_no_errors, |gpu| pictures::png(&gpu.capture(list)?, "capture"))
}

fn write(
    output: &guard::Output<'_>,
    has_no_errors: bool,
    render: impl FnOnce(&Gpu) -> Result<Vec<u8>, Problem>,
) -> Result<Status, Problems> {
    let gpu = Gpu::default();
    if let Err(error) = gpu.renderer() {
        aside(problem(error));
        return Ok(Status::NoAdapter);
    }
    output.write(&render(&gpu)?)?;
    aside(format_args!(
        "wrote {}{}",
        disk::display(output.path()),
        if has_no_errors { "" } else { ", despite the errors above" }
    ));
    Ok(Status::passing_if(has_no_errors))
}

/// Prints what the game has said, and returns whether it was free of errors.
fn relay(session: &mut Session) -> bool {
    let mut has_no_errors = true;
    for output in session.take_output() {
        match output {
            Output::Printed { text, .. } => say(text),
            Output::Problem(problem) => {
                let problem = problem.tolerating_unsupported();
                has_no_errors &= problem.is_warning();
                aside(format_args!("{problem}\n"));
            }
            _ => {}
        }
    }
    has_no_errors
}
