//! `gullin lsp`, `gullin schema` and `gullin completions`: what editors and shells want to know.

use clap::CommandFactory;
use gullin_scenario::Scenario;
use gullin_world::{Problems, Sheet, schema};

use crate::console::{problem, say};
use crate::{Cli, Status};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    /// Scenes and prefabs.
    Scene,
    /// Sprite sheets.
    Sheet,
    /// Scenarios.
    Scenario,
}

pub(crate) fn schema(format: Format) -> Status {
    let schema = match format {
        Format::Scene => schema::scene(),
        Format::Sheet => Sheet::schema(),
        Format::Scenario => Scenario::schema(),
    };
    say(format_args!("{schema:#}"));
    Status::Success
}

pub(crate) fn completions(shell: clap_complete::Shell) -> Status {
    // Given standard output, the generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gullin", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Status::Success
}

pub(crate) fn language_server() -> Result<Status, Problems> {
    let program = std::env::current_exe().map_err(problem)?;
    gullin_lsp::serve_standard_streams(gullin_lsp::Tools {
        program,
        check_sound: gullin_player::check_clip,
    })
    .map_err(problem)?;
    Ok(Status::Success)
}
