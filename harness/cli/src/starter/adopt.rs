//! `gullin init`: a first suite for a game that has none.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_project::SmokeTest;
use gullin_runner::{Checkable, Projects, Suite, files_under};
use gullin_scenario::Scenario;
use gullin_search::explore::{Budget, Explorer};
use gullin_world::{FileKind, Problem, Problems};

use super::workflow::Workflow;
use super::{add, finish, toml_string};
use crate::Status;
use crate::console::{aside, problem};
use crate::explore::cover;
use crate::selection::quoted;

const SMOKE_FRAMES: u32 = 60;
/// The budget for exploring, as runs and the frames in each.
const RUNS_EXPLORED: u32 = 100;
const RUN_FRAMES: u32 = 1800;

#[derive(clap::Args)]
pub(crate) struct Init {
    /// The folder of the game.
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    /// Only open each scene, and do not explore for more scenarios.
    #[arg(long)]
    smoke_only: bool,
}

/// A scenario that only opens a scene.
struct Smoke {
    scene: PathBuf,
    path: PathBuf,
    is_new: bool,
    has_errors: bool,
}

pub(crate) fn init(Init { folder, smoke_only }: &Init) -> Result<Status, Problems> {
    let root = disk::absolute(folder);
    let (scenes, workflow) = (scenes_in(&root)?, Workflow::locate(folder)?);
    let smokes =
        scenes.into_iter().map(|scene| add_smoke(&root, scene)).collect::<Result<Vec<_>, _>>()?;
    if !smoke_only && smokes.iter().any(|smoke| smoke.is_new) {
        explore(&root, &smokes)?;
    }
    finish(folder, &workflow)?;
    if smokes.iter().any(|smoke| smoke.has_errors) {
        aside(
            Problem::warning("some scenarios will fail, for the errors above")
                .help("mend the game, or list an error that is meant under `expect_errors`"),
        );
    }
    Ok(Status::Success)
}

fn scenes_in(root: &Path) -> Result<Vec<PathBuf>, Problems> {
    if let Some(project) = disk::Project::folder_around(root).filter(|above| *above != root) {
        return Err(problem(format_args!("{} is inside a project", disk::display(root)))
            .help(format!("run `gullin init {}`", quoted(&disk::display(project))))
            .into());
    }
    let mut files = if root.is_dir() { files_under(root)? } else { Vec::new() };
    files.retain(|(kind, _)| *kind == Checkable::Game(FileKind::Scene));
    if files.is_empty() {
        return Err(problem(format_args!("there is no scene in {}", disk::display(root)))
            .help("run this in a game's folder, or start a game with `gullin new DIR`")
            .into());
    }
    Ok(files.into_iter().map(|(_, path)| path).collect())
}

fn add_smoke(root: &Path, scene: PathBuf) -> Result<Smoke, Problem> {
    let written = scene.strip_prefix(root).unwrap_or(&scene).to_string_lossy().replace('\\', "/");
    let name = written.trim_start_matches("assets/").trim_end_matches(".json");
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let SmokeTest { unsupported, errors } = match disk::open_scene(&scene) {
        Ok(scene) => SmokeTest::run(scene, SMOKE_FRAMES),
        Err(problem) => SmokeTest::from_problems([problem]),
    };
    for error in &errors {
        aside(format_args!("{error}\n"));
    }
    let way_up = "../".repeat(2 + name.matches('/').count());
    let mut text = format!("scene = {}\n", toml_string(&format!("{way_up}{written}")));
    if !unsupported.is_empty() {
        let list =
            unsupported.iter().map(|feature| toml_string(feature)).collect::<Vec<_>>().join(", ");
        aside(Problem::warning(format!(
            "{written} is tested without what Gullin does not support: {list}"
        )));
        text += &format!(
            "# Gullin does not draw or run these, so they go untested.\nallow_unsupported = [{list}]\n"
        );
    }
    text += &format!("\n[[step]]\nframes = {SMOKE_FRAMES}\n\n[[step]]\ngolden = \"frame\"\n");
    let path = root.join(format!("scenarios/smoke/{name}{}", Scenario::SUFFIX));
    let is_new = path.symlink_metadata().is_err();
    add(&path, &text)?;
    Ok(Smoke { scene, path, is_new, has_errors: !errors.is_empty() })
}

/// Explores each project once, from its main scene if that has no errors.
fn explore(root: &Path, smokes: &[Smoke]) -> Result<(), Problems> {
    let main_scene =
        disk::open_scene(root).map(|main| disk::absolute(Path::new(main.document.file().name())));
    let mut starts: Vec<_> = smokes.iter().filter(|smoke| !smoke.has_errors).collect();
    starts.sort_by_key(|smoke| main_scene.as_ref() != Ok(&smoke.scene));
    let (projects, suite, mut explored) = (Projects::counting(), Suite::at(root), BTreeSet::new());
    let folder = root.join("scenarios").join(cover::FOLDER);
    for smoke in starts {
        // One that was there already may have been edited, and `gullin test` will say what is wrong with it.
        let Ok(runs) = projects.scenario(&smoke.path, "explored") else { continue };
        let project = cover::project_of(&projects, &runs[0]);
        if !explored.contains(&project)
            && let Ok(explorer) = Explorer::new(&runs[0])
        {
            explored.insert(project);
            aside(format_args!("exploring from {}", disk::display(&smoke.path)));
            cover::add(
                &explorer,
                &projects,
                Some(&suite),
                &folder,
                Budget::of_runs(RUNS_EXPLORED, RUN_FRAMES),
            )?;
        }
    }
    Ok(())
}
