//! A game as a folder with a program in it.

use std::env::consts::EXE_SUFFIX;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;
use std::{env, fs};

use gullin_world::{Problem, Problems};
use memchr::memmem;

use crate::{Export, Game, SOURCE_DIGEST};

/// The program that is installed beside `gullin`.
const PLAYER: &str = "gullin-game";

/// The desktop export of a game, for the system that this runs on.
pub fn desktop(game: &Game) -> Result<Export, Problems> {
    let this = env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    let player = read_player(&this.with_file_name(format!("{PLAYER}{EXE_SUFFIX}")))?;
    let mut export = Export::of(&*game.bundle(|_, clip| Ok(clip))?);
    let words: Vec<_> = game.name().split(|letter: char| !letter.is_alphanumeric()).collect();
    let mut name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if name.is_empty() || name.eq_ignore_ascii_case("assets") {
        name = "game".to_owned();
    }
    name += EXE_SUFFIX;
    export.add(name.clone(), without_home(player));
    export.program = Some(name);
    Ok(export)
}

/// Reads the player, if it is of the same engine as the one that the game was tested on.
fn read_player(path: &Path) -> Result<Vec<u8>, Problem> {
    let refusal = |cause: &dyn std::fmt::Display| {
        Problem::invalid(format!("the desktop player, {}, {cause}", path.display())).help(
            "`cargo install` puts it beside `gullin`, so install Gullin again; in Gullin's own repository, run `cargo build`",
        )
    };
    let version = Command::new(path).arg("--version").output();
    let version = version.map_err(|error| refusal(&format_args!("cannot be started: {error}")))?;
    if version.stdout.trim_ascii() != SOURCE_DIGEST.as_bytes() {
        return Err(refusal(&"is from another version of Gullin"));
    }
    fs::read(path).map_err(|error| refusal(&format_args!("cannot be read: {error}")))
}

/// A program with its builder's home folder blotted out of the paths in its panic messages, so that
/// it does not tell players the author's name. macOS refuses to run a program that has been changed.
fn without_home(mut program: Vec<u8>) -> Vec<u8> {
    let home = option_env!("HOME").or(option_env!("USERPROFILE")).unwrap_or_default();
    let home = home.trim_end_matches(MAIN_SEPARATOR);
    if cfg!(not(target_os = "macos")) && !home.is_empty() {
        let found: Vec<_> =
            memmem::find_iter(&program, &format!("{home}{MAIN_SEPARATOR}")).collect();
        for start in found {
            program[start..][..home.len()].fill(b'~');
        }
    }
    program
}
