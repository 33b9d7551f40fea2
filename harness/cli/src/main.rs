//! The `gullin` command.

mod accept;
mod animation;
mod bench;
mod capture;
mod check;
mod console;
mod convert;
mod coverage;
mod diff;
mod doctor;
mod edit;
mod editors;
mod explore;
mod export;
mod fmt;
mod guard;
mod import;
mod migrate;
mod mutate;
mod normal_map;
mod outputs;
mod pictures;
mod play;
mod progress;
mod record;
mod report;
mod review;
mod runs;
mod scenarios;
mod selection;
mod starter;
mod test;
mod watch;
mod why;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use gullin_world::Problems;

/// A deterministic 2D and 3D game engine built around its own test harness.
#[derive(Parser)]
#[command(
    name = "gullin",
    version,
    after_help = "Exit status: 0 success; 1 a check failed or the input is invalid; 2 wrong usage or no adapter.\n\
                  WGPU_BACKEND and WGPU_ADAPTER_NAME choose the graphics adapter."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a small game, with scenarios and a CI workflow.
    New(starter::New),
    /// Give an existing game a first suite, by opening each scene and exploring, and a CI workflow.
    Init(starter::Init),
    /// Open the editor, to author a scene, play it and record tests.
    Edit(edit::Arguments),
    /// Run scenarios. Never writes a golden.
    Test(test::Arguments),
    /// Run scenarios, and write the missing and failing goldens of those whose other checks pass.
    Accept(accept::Arguments),
    /// Open the last run's report, to accept or reject each change.
    Review(review::Arguments),
    /// Merge the captures of CI's shards, and report on them as one run.
    Report(report::Arguments),
    /// List the frames of a scenario on which a value changed, and who changed it.
    Why(why::Arguments),
    /// Change the game one small thing at a time, and show the changes that no scenario notices.
    Mutate(mutate::Arguments),
    /// Search on from the end of a scenario for a failure, a goal or more coverage, and write what is found as a scenario.
    Explore(explore::Arguments),
    /// Play a scene in a window, or watch a scenario. It can record what you do as a scenario.
    Play(play::Arguments),
    /// Render one frame of a scene to a PNG, or a whole scenario to an animated PNG or a GIF.
    Capture(capture::Arguments),
    /// Time a scene or a scenario, phase by phase, and count what its frames cost.
    Bench(bench::Arguments),
    /// Validate scenes, prefabs, scripts, sheets, tile sets, sounds, fonts, images, scenarios or folders of them. Needs no GPU.
    Check(check::Arguments),
    /// Lay out Decay scripts in the standard way. Only white space changes.
    Fmt(fmt::Arguments),
    /// Rewrite a scene in canonical form, at the current format.
    Migrate(migrate::Arguments),
    /// Turn a flat tilemap into a grid, a volume and a tile set.
    Convert(convert::Arguments),
    /// Turn a Tiled map into a scene, with its atlas and its sheet.
    Import(import::Arguments),
    /// Write a game as a web site or a desktop program, or a projected map for another engine.
    #[command(subcommand)]
    Export(export::Target),
    /// Compile the player for browsers, which a web export needs. Run it once for each version of Gullin.
    BuildPlayer(export::BuildArguments),
    /// Derive a normal map from a sprite's outline and brightness.
    NormalMap(normal_map::Arguments),
    /// Compare two images as a golden is compared.
    Diff(diff::Arguments),
    /// List the graphics adapters, or say what to install.
    Doctor,
    /// Print the JSON Schema of a kind of file.
    Schema { format: editors::Format },
    /// Serve an editor as a language server, over standard input and output.
    Lsp {
        /// Some editors pass this. It changes nothing.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a shell's completion script.
    Completions { shell: clap_complete::Shell },
    /// The second process of `test --twice`.
    #[command(hide = true)]
    SecondProcess(selection::Root),
}

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success,
    Failure,
    WrongUsage,
    NoAdapter,
}

impl Status {
    fn passing_if(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() {
            outputs::remove_earlier_junit(std::env::args_os());
        }
        error.exit()
    });
    let result = match cli.command {
        Command::New(arguments) => starter::new(&arguments),
        Command::Init(arguments) => starter::init(&arguments),
        Command::Schema { format } => Ok(editors::schema(format)),
        Command::Lsp { .. } => editors::language_server(),
        Command::Completions { shell } => Ok(editors::completions(shell)),
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Accept(arguments) => accept::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Why(arguments) => why::run(&arguments),
        Command::Mutate(arguments) => mutate::run(&arguments),
        Command::Explore(arguments) => explore::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::SecondProcess(root) => test::serve_second_process(&root),
        Command::Capture(arguments) => capture::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Check(arguments) => Ok(check::run(&arguments)),
        Command::Fmt(arguments) => Ok(fmt::run(&arguments)),
        Command::Migrate(arguments) => migrate::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::BuildPlayer(arguments) => export::build_player(&arguments),
        Command::NormalMap(arguments) => normal_map::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Doctor => Ok(doctor::run()),
    };
    let mut status = result.unwrap_or_else(|problems: Problems| {
        console::aside(problems);
        Status::Failure
    });
    if let Err(problem) = console::require_written() {
        if !console::is_pipe_closed() {
            console::aside(problem);
        }
        if status == Status::Success {
            status = Status::Failure;
        }
    }
    ExitCode::from(match status {
        Status::Success => 0,
        Status::Failure => 1,
        Status::WrongUsage | Status::NoAdapter => 2,
    })
}
