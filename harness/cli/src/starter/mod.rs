//! `gullin new` and `gullin init`.

mod workflow;

use std::fs;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::write_atomically;
use gullin_project::{SmokeTest, manifest_text};
use gullin_scenario::Scenario;
use gullin_world::{FileKind, Problem, Problems, ProjectDocument};

use crate::Status;
use crate::check::{self, Checkable};
use crate::console::{aside, problem, say};
use crate::selection::quoted;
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
const SMOKE_FRAMES: u32 = 60;

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. If it exists, it must hold nothing but hidden files.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct Init {
    /// The folder of the game.
    #[arg(default_value = ".", value_name = "DIR")]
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

pub(crate) fn init(Init { folder }: &Init) -> Result<Status, Problems> {
    let (root, mut is_error_free) = (disk::absolute(folder), true);
    if let Some(project) = root
        .ancestors()
        .find(|above| above.join(ProjectDocument::FILE_NAME).is_file())
        .filter(|above| *above != root)
    {
        return Err(problem(format_args!("{} is inside a project", disk::display(&root)))
            .help(format!("run `gullin init {}`", quoted(&disk::display(project))))
            .into());
    }
    let files = if root.is_dir() { check::files_under(&root)? } else { Vec::new() };
    let scenes: Vec<_> = files
        .into_iter()
        .filter(|(kind, _)| *kind == Checkable::Game(FileKind::Scene))
        .map(|(_, path)| path)
        .collect();
    if scenes.is_empty() {
        return Err(problem(format_args!("there is no scene in {}", disk::display(&root)))
            .help("run this in a game's folder, or start a game with `gullin new DIR`")
            .into());
    }
    let workflow = Workflow::locate(folder)?;
    for scene in scenes {
        let path = scene.strip_prefix(&root).unwrap_or(&scene).to_string_lossy().replace('\\', "/");
        let name = path.trim_start_matches("assets/").trim_end_matches(".json");
        let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let SmokeTest { unsupported, errors } = match disk::open_scene(&scene) {
            Ok(scene) => SmokeTest::run(scene, SMOKE_FRAMES),
            Err(problem) => SmokeTest::from_problems([problem]),
        };
        for error in &errors {
            aside(format_args!("{error}\n"));
        }
        is_error_free &= errors.is_empty();
        let mut scenario = format!(
            "scene = {}\n",
            toml_string(&format!("../../{}{path}", "../".repeat(name.matches('/').count())))
        );
        if !unsupported.is_empty() {
            let list = unsupported
                .iter()
                .map(|feature| toml_string(feature))
                .collect::<Vec<_>>()
                .join(", ");
            aside(Problem::warning(format!(
                "{path} is tested without what Gullin does not support: {list}"
            )));
            scenario += &format!(
                "# Gullin does not draw or run these, so they go untested.\nallow_unsupported = [{list}]\n"
            );
        }
        scenario +=
            &format!("\n[[step]]\nframes = {SMOKE_FRAMES}\n\n[[step]]\ngolden = \"frame\"\n");
        add(&root.join(format!("scenarios/smoke/{name}{}", Scenario::SUFFIX)), &scenario)?;
    }
    finish(folder, &workflow)?;
    if !is_error_free {
        aside(
            Problem::warning("some scenarios will fail, for the errors above")
                .help("mend the game, or list an error that is meant under `expect_errors`"),
        );
    }
    Ok(Status::Success)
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
