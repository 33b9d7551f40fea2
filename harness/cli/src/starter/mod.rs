//! `gullin new`, and what `gullin init` shares with it.

mod adopt;
mod workflow;

use std::fs;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::write_atomically;
use gullin_project::manifest_text;
use gullin_world::{Problem, Problems, ProjectDocument};

use crate::Status;
use crate::console::{problem, say};
use crate::selection::quoted;
pub(crate) use adopt::{Init, init};
use workflow::Workflow;

macro_rules! embedded {
    ($($path:literal)*) => { [$(($path, include_str!(concat!("../../starter/", $path)))),*] };
}

const GAME: [(&str, &str); 9] = embedded! {
    "README.md"
    "assets/main.scene" "assets/hero.decay" "assets/coin.decay" "assets/guard.decay"
    "scenarios/first-coin.scenario.toml" "scenarios/caught.scenario.toml" "scenarios/win.scenario.toml"
    "scenarios/bot.decay"
};

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. If it exists, it must hold nothing but hidden files.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn new(New { folder }: &New) -> Result<Status, Problems> {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        return Err(problem(format_args!("{} is not empty", disk::display(folder)))
            .help("name a new folder, or adopt the game in this one with `gullin init`")
            .into());
    }
    let workflow = Workflow::locate(folder)?;
    let name =
        disk::absolute(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    add(&folder.join(ProjectDocument::FILE_NAME), &manifest_text(&name, "assets/main.scene"))?;
    GAME.iter()
        .try_for_each(|(path, text)| add(&folder.join(path), &text.replace("{name}", &name)))?;
    finish(folder, &workflow)
}

fn finish(folder: &Path, workflow: &Workflow) -> Result<Status, Problems> {
    workflow.add()?;
    // A run that is killed can leave temporary files whose names start with `.gullin-`.
    add_lines(&folder.join(".gitignore"), &["/captures/", ".gullin-*"])?;
    add_lines(&folder.join(".gitattributes"), &["*.record linguist-generated"])?;
    let shown = disk::display(folder);
    let enter = if shown == "." { String::new() } else { format!("`cd {}`, and ", quoted(&shown)) };
    say(format_args!(
        "next: {enter}run `gullin accept` to take the first goldens; from then on, `gullin test`"
    ));
    Ok(Status::Success)
}

/// Writes a file, unless there is one.
fn add(path: &Path, content: &str) -> Result<(), Problem> {
    let is_there = path.symlink_metadata().is_ok();
    if !is_there {
        write_atomically(path, content.as_bytes()).map_err(problem)?;
    }
    say(format_args!("{} {}", if is_there { "kept " } else { "wrote" }, disk::display(path)));
    Ok(())
}

/// Puts at the end of a file those of these lines that it lacks.
fn add_lines(path: &Path, lines: &[&str]) -> Result<(), Problem> {
    disk::require_inside(path, &path.with_file_name(""))?;
    let old = if path.exists() { disk::read_text(path)?.text().to_owned() } else { String::new() };
    let missing: String = lines
        .iter()
        .filter(|line| old.lines().all(|old_line| old_line.trim() != **line))
        .flat_map(|line| [line, "\n"])
        .collect();
    if !missing.is_empty() {
        let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
        write_atomically(path, [&old, gap, &missing].concat().as_bytes()).map_err(problem)?;
        say(format_args!("wrote {}", disk::display(path)));
    }
    Ok(())
}

/// Some text in quotes, as TOML writes it.
fn toml_string(text: &str) -> String {
    toml::Value::from(text).to_string()
}
