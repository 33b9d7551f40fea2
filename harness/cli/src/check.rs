//! `gullin check`.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_player::check_clip;
use gullin_project::{Checker, ProjectParts, Shipping, additions_in, remove_duplicates};
use gullin_runner::{Projects, Suite};
use gullin_scenario::Scenario;
use gullin_world::{FileKind, Problem, Problems, ProjectDocument};

use crate::Status;
use crate::console::{count, problem, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, or folders to search.
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also list, as errors, whatever the game uses that Gullin has and Sindri lacks.
    #[arg(long)]
    sindri: bool,
}

/// What a file that can be checked is, in the order that they are checked in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Checkable {
    Scenario,
    Steps,
    Game(FileKind),
}

const TEST_ENDINGS: [(&str, Checkable); 2] =
    [(Scenario::SUFFIX, Checkable::Scenario), (".steps.toml", Checkable::Steps)];

/// One run of the command, with what it has read and checked so far.
struct CheckRun {
    checker: Checker,
    projects: Projects,
    /// The scenes that were checked as part of a scenario, which may expect errors of them.
    scenes_in_scenarios: BTreeSet<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    let (files, problems) = problems_in(&arguments.paths, arguments.sindri);
    for problem in &problems {
        say(format_args!("{problem}\n"));
    }
    let warnings = problems.iter().filter(|problem| problem.is_warning()).count();
    let errors = problems.len() - warnings;
    say(format_args!(
        "checked {}: {}, {}",
        count(files, "file"),
        count(errors, "error"),
        count(warnings, "warning")
    ));
    Status::passing_if(errors == 0)
}

/// How many files there are at some paths, and what is wrong with them.
pub(crate) fn problems_in(paths: &[PathBuf], lists_additions: bool) -> (usize, Vec<Problem>) {
    let (mut files, mut problems) = (BTreeSet::new(), Vec::new());
    for path in paths {
        match find_files(&disk::absolute(path)) {
            Ok(found) => files.extend(found),
            Err(problem) => problems.push(problem),
        }
    }
    let mut run = CheckRun {
        checker: Checker::new(check_clip),
        projects: Projects::default(),
        scenes_in_scenarios: BTreeSet::new(),
    };
    for (kind, path) in &files {
        if !run.scenes_in_scenarios.contains(path) {
            problems.extend(run.check(*kind, path).unwrap_or_else(|Problems(problems)| problems));
        }
    }

    for (kind, path) in files.iter().filter(|_| lists_additions) {
        // A file that cannot be read has been reported already.
        problems.extend(run.additions_in(*kind, path).unwrap_or_default());
    }

    remove_duplicates(&mut problems);
    (files.len(), problems)
}

fn find_files(path: &Path) -> Result<Vec<(Checkable, PathBuf)>, Problem> {
    let endings = || {
        let tests = TEST_ENDINGS.map(|(ending, _)| format!("*{ending}")).join(", ");
        let game = FileKind::ENDINGS.map(|(ending, _)| format!("*{ending}")).join(", ");
        format!("Gullin checks {tests}, {game} and {}", ProjectDocument::FILE_NAME)
    };
    if !path.is_dir() {
        // Named on its own, any JSON file is taken for a scene, and a missing file says that it is.
        let assumed = (!path.exists()
            || path.extension().is_some_and(|extension| extension == "json"))
        .then_some(Checkable::Game(FileKind::Scene));
        let unknown = || {
            Problem::invalid(format!("cannot tell what {} is", disk::display(path))).help(endings())
        };
        return Ok(vec![(kind_of(path).or(assumed).ok_or_else(unknown)?, path.to_owned())]);
    }
    let files = files_under(path)?;
    if files.is_empty() {
        return Err(Problem::invalid(format!(
            "there is nothing to check in {}",
            disk::display(path)
        ))
        .help(endings()));
    }
    Ok(files)
}

/// The files under a folder that can be checked, in order of name. Images are left out: those that
/// the game uses are checked with their scenes, and the rest may be goldens or sketches.
pub(crate) fn files_under(path: &Path) -> Result<Vec<(Checkable, PathBuf)>, Problem> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let is_export = entry.file_type().is_dir() && disk::is_export(entry.path());
        entry.depth() == 0 || disk::is_searched(&entry.file_name().to_string_lossy()) && !is_export
    };
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_searched)
    {
        let file = entry.map_err(problem)?.into_path();
        let is_image =
            |kind: &Checkable| matches!(kind, Checkable::Game(kind) if kind.is_texture());
        if let Some(kind) = kind_of(&file).filter(|kind| !is_image(kind) && !file.is_dir()) {
            disk::require_inside(&file, path).or_else(|problem| {
                Suite::find(path)
                    .map_or(Err(problem), |suite| disk::require_inside(&file, suite.root()))
            })?;
            files.push((kind, file));
        }
    }
    Ok(files)
}

fn kind_of(path: &Path) -> Option<Checkable> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    match TEST_ENDINGS.iter().find(|(ending, _)| name.ends_with(ending)) {
        Some(&(_, kind)) => Some(kind),
        None => FileKind::of(&name).map(Checkable::Game),
    }
}

impl CheckRun {
    fn check(&mut self, kind: Checkable, path: &Path) -> Result<Vec<Problem>, Problems> {
        match kind {
            Checkable::Scenario => self.check_scenario(path),
            Checkable::Steps => {
                Ok(gullin_scenario::check_steps_file(&disk::read_text(path)?)
                    .map(|()| Vec::new())?)
            }
            // A manifest names files by their paths, which need not be those of assets.
            Checkable::Game(FileKind::Manifest) => {
                let project = disk::Project::open(&path.with_file_name(""))?;
                let mut problems = project.problems();
                match Shipping::parse(project.file()) {
                    Ok(shipping) => {
                        let image = shipping.web.splash.and_then(|splash| splash.image);
                        problems.extend(image.and_then(|path| project.named_file(&path).err()));
                    }
                    Err(problem) => problems.push(problem),
                }
                Ok(problems.into_iter().map(Problem::tolerating_unsupported).collect())
            }
            Checkable::Game(kind) => self.check_game_file(kind, path),
        }
    }

    fn additions_in(&mut self, kind: Checkable, path: &Path) -> Option<Vec<Problem>> {
        let Checkable::Game(kind) = kind else { return None };
        let (file, project) = (disk::read_text(path).ok()?, self.projects.around(path).ok()?);
        let (code, vocabulary) = (project.code(), project.vocabulary());
        Some(additions_in(
            kind,
            &file,
            &ProjectParts { assets: project.assets(), code, vocabulary },
        ))
    }

    fn check_scenario(&mut self, path: &Path) -> Result<Vec<Problem>, Problems> {
        let scenario = self.projects.scenario(path, "checked")?.swap_remove(0);
        self.scenes_in_scenarios.insert(scenario.scene_path().to_owned());
        for script in scenario.test_scripts() {
            self.checker.note_test_script(disk::display(&script));
        }
        let vocabulary = || scenario.project().vocabulary();
        Ok(scenario.check_scene(|session| self.checker.check_names(session, vocabulary())))
    }

    fn check_game_file(&mut self, kind: FileKind, path: &Path) -> Result<Vec<Problem>, Problems> {
        if matches!(kind, FileKind::Scene | FileKind::Prefab) {
            disk::require_inside_its_project(path)?;
        }
        // The project that scenarios have already compiled is used again.
        let opened = LazyCell::new(|| self.projects.around(path));
        let project = || {
            let project = opened.as_ref().map_err(Problem::clone)?;
            let (code, vocabulary) = (project.code(), project.vocabulary());
            Ok(ProjectParts { assets: project.assets(), code, vocabulary })
        };
        self.checker.check_file(kind, &disk::display(path), disk::read_bytes(path)?, project)
    }
}
