//! `gullin new` and `gullin init`.

mod workflow;

use std::fs;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::write_atomically;
use gullin_runner::Scenario;
use gullin_session::{Session, SessionOptions};
use gullin_world::{Problem, ProblemKind, Problems, ProjectDocument};

use crate::Status;
use crate::check::{self, Kind};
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
    if entries.any(|it| !it.file_name().to_string_lossy().starts_with('.')) {
        return Err(problem(format_args!("{} is not empty", disk::display(folder)))
            .help("name a new folder, or adopt the game in this one with `gullin init`")
            .into());
    }
    let workflow = Workflow::locate(folder)?;
    let name =
        disk::absolute(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    add(&folder.join(ProjectDocument::FILE_NAME), &project_file(&name, "assets/main.scene"))?;
    GAME.iter()
        .try_for_each(|(path, text)| add(&folder.join(path), &text.replace("{name}", &name)))?;
    finish(folder, &workflow)
}

/// The `sindri.toml` of a project with one scene.
pub(crate) fn project_file(name: &str, main_scene: &str) -> String {
    format!(
        "format_version = 1\n\n[project]\nname = {}\nmain_scene = {}\n",
        text(name),
        text(main_scene)
    )
}

pub(crate) fn init(Init { folder }: &Init) -> Result<Status, Problems> {
    let (root, mut is_sound) = (disk::absolute(folder), true);
    if let Some(project) = root
        .ancestors()
        .find(|it| it.join(ProjectDocument::FILE_NAME).is_file())
        .filter(|it| *it != root)
    {
        return Err(problem(format_args!("{} is inside a project", disk::display(&root)))
            .help(format!("run `gullin init {}`", quoted(&disk::display(project))))
            .into());
    }
    let files = if root.is_dir() { check::files_under(&root)? } else { Vec::new() };
    let scenes: Vec<_> =
        files.into_iter().filter(|(kind, _)| *kind == Kind::Scene).map(|(_, path)| path).collect();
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
        let (unsupported, errors) = try_out(&scene);
        errors.iter().for_each(|it| aside(format_args!("{it}\n")));
        is_sound &= errors.is_empty();
        let mut scenario = format!(
            "scene = {}\n",
            text(&format!("../../{}{path}", "../".repeat(name.matches('/').count())))
        );
        if !unsupported.is_empty() {
            let list = unsupported.iter().map(|it| text(it)).collect::<Vec<_>>().join(", ");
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
    if !is_sound {
        aside(
            Problem::warning("some scenarios will fail, for the errors above")
                .help("mend the game, or list an error that is meant under `expect_errors`"),
        );
    }
    Ok(Status::Success)
}

/// The unsupported features that a scene meets in its first frames, and its errors.
fn try_out(scene: &Path) -> (Vec<String>, Vec<Problem>) {
    let play = || {
        let scene = disk::open_scene(scene)?;
        let mut session = Session::load(&scene.document, scene.assets, SessionOptions::default())?;
        (0..SMOKE_FRAMES).for_each(|_| session.step());
        Ok(session.take_problems().into_iter().chain(check::draw_error(&session)).collect())
    };
    let (mut unsupported, mut errors) = (Vec::new(), Vec::new());
    for problem in play().unwrap_or_else(|Problems(all)| all) {
        match problem.kind() {
            ProblemKind::Unsupported(feature) => unsupported.push(feature.clone()),
            ProblemKind::Warning => {}
            _ => errors.push(problem),
        }
    }
    unsupported.sort();
    unsupported.dedup();
    (unsupported, errors)
}

fn finish(folder: &Path, workflow: &Workflow) -> Result<Status, Problems> {
    workflow.add()?;
    // What a killed run leaves starts with `.gullin-`.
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
        .filter(|line| old.lines().all(|it| it.trim() != **line))
        .flat_map(|it| [it, "\n"])
        .collect();
    if !missing.is_empty() {
        let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
        write_atomically(path, [&old, gap, &missing].concat().as_bytes()).map_err(problem)?;
        say(format_args!("wrote {}", disk::display(path)));
    }
    Ok(())
}

/// As TOML writes it.
fn text(text: &str) -> String {
    toml::Value::from(text).to_string()
}
