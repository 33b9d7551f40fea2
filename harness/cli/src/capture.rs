//! `gullin capture`.

use std::path::PathBuf;

use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use gullin_runner::Gpu;
use gullin_session::{Output, Session, SessionOptions};
use gullin_sim::{FileSaves, SaveError, SaveKeeper};
use gullin_world::{Problem, Problems, disk};

use crate::Status;
use crate::console::{aside, problem, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene file, or a project's folder for its main scene.
    scene: PathBuf,
    /// The PNG to write.
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The frame's size in pixels.
    #[arg(long, value_name = "WxH", default_value = "640x360")]
    size: Viewport,
    /// Steps of 1/60 s to run first. With none, no script has run.
    #[arg(long, value_name = "N", default_value_t = 0)]
    frames: u32,
    /// The seed of the random streams.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The file that the game reads its save from, and writes it to. With none, nothing is kept.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// A scene with a missing asset or a failing script is still captured, and the status says so.
pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    crate::diff::require_png_name(&arguments.output)?;
    let scene = disk::open_scene(&arguments.scene)?;
    let (mut keeper, save) =
        arguments.save.as_deref().map(|path| SaveKeeper::open(FileSaves::new(path))).unzip();
    let mut options = SessionOptions::seeded(arguments.seed);
    (options.viewport, options.save) = (arguments.size, save.unwrap_or_default());
    let mut session = Session::load(&scene.document, scene.assets, options)?;
    let mut is_sound = relay(&mut session);
    for _ in 0..arguments.frames {
        session.step();
        is_sound &= relay(&mut session);
        // A write that fails is tried again, so only the last is reported.
        keeper.iter_mut().for_each(|keeper| _ = keeper.after_step(&session.sim().saves));
    }
    if let Some((Err(error), path)) =
        keeper.map(|mut it| it.flush(&session.sim().saves)).zip(arguments.save.as_deref())
    {
        let (is_newer, problem) =
            (matches!(error, SaveError::Newer), problem(error).in_file(&disk::display(path)));
        is_sound &= is_newer;
        aside(if is_newer { problem.into_warning() } else { problem });
    }

    let mut drawer = Drawer::default();
    let list = drawer.draw(session.world(), session.sim(), DrawOptions::new(arguments.size));
    let list = list.map_err(|error| error.explain(session.world()))?;
    if list.batches.is_empty() && list.culled > 0 {
        aside(Problem::warning("everything in the scene is out of the camera's sight").help(
            "a camera sees only what lies between `near` and `far` in front of it, along its -Z",
        ));
    }
    let gpu = Gpu::default();
    if let Err(error) = gpu.renderer() {
        aside(problem(error));
        return Ok(Status::NoAdapter);
    }
    gullin_golden::write_png(&arguments.output, &gpu.capture(list)?).map_err(problem)?;
    aside(format_args!(
        "wrote {}{}",
        disk::display(&arguments.output),
        if is_sound { "" } else { ", despite the errors above" }
    ));
    Ok(Status::passing_if(is_sound))
}

/// Prints what the game has said, and returns whether it was free of errors.
fn relay(session: &mut Session) -> bool {
    let mut is_sound = true;
    for output in session.take_output() {
        match output {
            Output::Printed { text, .. } => say(text),
            Output::Problem(problem) => {
                let problem = problem.tolerating_unsupported();
                is_sound &= problem.is_warning();
                aside(format_args!("{problem}\n"));
            }
            _ => {}
        }
    }
    is_sound
}
