//! Finding the files at some paths, and what is wrong with each, without playing anything.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_project::{CheckSound, Checker, ProjectParts, Shipping, additions_in};
use gullin_scenario::Scenario;
use gullin_world::{FileKind, Problem, Problems, ProjectDocument, SourceFile};

use crate::inputs::Inputs;
use crate::{LoadedScenario, Projects, Suite};

/// What a file that can be checked is, in the order that they are checked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checkable {
    /// A scenario.
    Scenario,
    /// A file of steps that scenarios include.
    Steps,
    /// A file of the game itself.
    Game(FileKind),
}

const TEST_ENDINGS: [(&str, Checkable); 2] =
    [(Scenario::SUFFIX, Checkable::Scenario), (".steps.toml", Checkable::Steps)];

/// One check of some files, with what it has read and checked so far.
#[derive(Debug)]
pub struct CheckRun {
    checker: Checker,
    projects: Projects,
    /// The scenes that were checked as part of a scenario, which may expect errors of them.
    scenes_in_scenarios: BTreeSet<PathBuf>,
}

/// The files at some paths, in the order to check them in, and a problem for each path that has none.
pub fn files_at(paths: &[PathBuf]) -> (BTreeSet<(Checkable, PathBuf)>, Vec<Problem>) {
    let (mut files, mut problems) = (BTreeSet::new(), Vec::new());
    for path in paths {
        match find_files(&disk::absolute(path)) {
            Ok(found) => files.extend(found),
            Err(problem) => problems.push(problem),
        }
    }
    (files, problems)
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
        return Ok(vec![(Checkable::of(path).or(assumed).ok_or_else(unknown)?, path.to_owned())]);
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
pub fn files_under(path: &Path) -> Result<Vec<(Checkable, PathBuf)>, Problem> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let is_export = entry.file_type().is_dir() && disk::is_export(entry.path());
        entry.depth() == 0 || disk::is_searched(&entry.file_name().to_string_lossy()) && !is_export
    };
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_searched)
    {
        let file = entry.map_err(|error| Problem::invalid(error.to_string()))?.into_path();
        let is_image =
            |kind: &Checkable| matches!(kind, Checkable::Game(kind) if kind.is_texture());
        if let Some(kind) = Checkable::of(&file).filter(|kind| !is_image(kind) && !file.is_dir()) {
            disk::require_inside(&file, path).or_else(|problem| {
                Suite::find(path)
                    .map_or(Err(problem), |suite| disk::require_inside(&file, suite.root()))
            })?;
            files.push((kind, file));
        }
    }
    Ok(files)
}

impl Checkable {
    /// What a file is, from its name.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        match TEST_ENDINGS.iter().find(|(ending, _)| name.ends_with(ending)) {
            Some(&(_, kind)) => Some(kind),
            None => FileKind::of(&name).map(Self::Game),
        }
    }
}

impl CheckRun {
    /// A check that reads files through `projects`, and so sees any unsaved texts that those have.
    pub fn new(projects: Projects, check_sound: CheckSound) -> Self {
        Self { checker: Checker::new(check_sound), projects, scenes_in_scenarios: BTreeSet::new() }
    }

    /// What is wrong with a file, or with those that it uses. Give it files in the order of their kinds.
    pub fn problems_of(&mut self, kind: Checkable, path: &Path) -> Vec<Problem> {
        if self.scenes_in_scenarios.contains(path) {
            return Vec::new();
        }
        self.check(kind, path).unwrap_or_else(|Problems(problems)| problems)
    }

    /// Notes that a script is a bot or a helper, whose errors are for its scenario's check to find.
    pub fn note_test_script(&mut self, path: &Path) {
        self.checker.note_test_script(disk::display(path));
    }

    fn read_text(&self, path: &Path) -> Result<SourceFile, Problem> {
        SourceFile::decode(&disk::display(path), &self.projects.read_bytes(path)?)
    }

    fn check(&mut self, kind: Checkable, path: &Path) -> Result<Vec<Problem>, Problems> {
        match kind {
            Checkable::Scenario => self.check_scenario(path),
            Checkable::Steps => {
                Ok(gullin_scenario::check_steps_file(&self.read_text(path)?)
                    .map(|()| Vec::new())?)
            }
            // A manifest names files by their paths, which need not be those of assets.
            Checkable::Game(FileKind::Manifest) => {
                let folder = path.with_file_name("");
                disk::locate(&folder, ProjectDocument::FILE_NAME)?;
                let project = disk::Project::with_file(&folder, self.read_text(path)?)?;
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

    /// An error for each thing in a file that Sindri lacks, unless the file cannot be read.
    pub fn additions_in(&self, kind: Checkable, path: &Path) -> Option<Vec<Problem>> {
        let Checkable::Game(kind) = kind else { return None };
        let (file, project) = (self.read_text(path).ok()?, self.projects.around(path).ok()?);
        let (code, vocabulary) = (project.code(), project.vocabulary());
        Some(additions_in(
            kind,
            &file,
            &ProjectParts { assets: project.assets(), code, vocabulary },
        ))
    }

    fn check_scenario(&mut self, path: &Path) -> Result<Vec<Problem>, Problems> {
        let inputs = Inputs::default();
        let loaded = LoadedScenario::load_all(path, "checked", &self.projects, &inputs);
        // Even if the scenario has a mistake, its bots and helpers have been compiled together.
        for script in inputs.test_scripts() {
            self.note_test_script(&script);
        }
        let scenario = loaded?.swap_remove(0);
        self.scenes_in_scenarios.insert(scenario.scene_path().to_owned());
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
        self.checker.check_file(
            kind,
            &disk::display(path),
            self.projects.read_bytes(path)?,
            project,
        )
    }
}
