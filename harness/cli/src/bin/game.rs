//! The program that `gullin export desktop` copies. It plays the game in its own folder, and has
//! none of the test harness in it.

use std::env;
use std::process::ExitCode;

use gullin_player::{Settings, play_export};
use gullin_world::{Problem, Problems};

fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|argument| argument == "--version") {
        println!("{}", gullin_export::SOURCE_DIGEST);
        return ExitCode::SUCCESS;
    }
    match play() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(problems) => {
            eprintln!("{problems}");
            ExitCode::FAILURE
        }
    }
}

fn play() -> Result<bool, Problems> {
    let settings = Settings::default();
    // It may have been started through a link.
    let program = settings.close_on_signals().and_then(|()| env::current_exe()?.canonicalize());
    let program = program.map_err(|error| Problem::invalid(error.to_string()))?;
    play_export(&program.with_file_name(""), settings)
}
