//! The `gullin` command.

mod capture;
mod check;
mod console;
mod convert;
mod diff;
mod doctor;
mod migrate;
mod scenarios;
mod selection;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use gullin_runner::Mode;
use gullin_world::Problems;

/// A deterministic 2D game engine built around its own test harness.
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
    /// Run scenarios. Never writes a golden.
    Test(selection::Selection),
    /// Run scenarios, and write the missing and failing goldens of those whose other checks pass.
    Accept {
        #[command(flatten)]
        selection: selection::Selection,
        /// Also remove the goldens that no scenario names any more.
        #[arg(long)]
        prune: bool,
    },
    /// Render one frame of a scene to a PNG.
    Capture(capture::Arguments),
    /// Validate scenes, prefabs, scripts, sheets, tile sets, scenarios or folders of them. Needs no GPU.
    Check(check::Arguments),
    /// Rewrite a scene in canonical form, at the current format.
    Migrate(migrate::Arguments),
    /// Turn a flat tilemap into a grid, a volume and a tile set.
    Convert(convert::Arguments),
    /// Compare two images as a golden is compared.
    Diff(diff::Arguments),
    /// List the graphics adapters, or say what to install.
    Doctor,
}

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    Failure = 1,
    NoAdapter = 2,
}

impl Status {
    fn passing_if(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Test(selection) => scenarios::run(&selection, Mode::Test, false),
        Command::Accept { selection, prune } => scenarios::run(&selection, Mode::Accept, prune),
        Command::Capture(arguments) => capture::run(&arguments),
        Command::Check(arguments) => Ok(check::run(&arguments)),
        Command::Migrate(arguments) => migrate::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Doctor => Ok(doctor::run()),
    };
    let status = result.unwrap_or_else(|problems: Problems| {
        console::aside(problems);
        Status::Failure
    });
    ExitCode::from(status as u8)
}
