//! `gullin check`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_disk::{self as disk, Project};
use gullin_draw::{DrawOptions, Drawer};
use gullin_player::check_clip;
use gullin_runner::{Projects, Scenario, Suite};
use gullin_session::{Session, SessionOptions, Vocabulary};
use gullin_text::Font;
use gullin_world::{
    Problem, Problems, Profile, ProjectDocument, Sheet, check_shader, check_tile_set,
};

use crate::Status;
use crate::console::{count, problem, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, or folders to search.
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// In the order they are checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Scenario,
    Steps,
    Project,
    Scene,
    Prefab,
    Script,
    Profile,
    Sheet,
    TileSet,
    Shader,
    Clip,
    Font,
}

const ENDINGS: [(&str, Kind); 19] = [
    (Scenario::SUFFIX, Kind::Scenario),
    (".steps.toml", Kind::Steps),
    (".scene", Kind::Scene),
    (".scene.json", Kind::Scene),
    (".prefab", Kind::Prefab),
    (".prefab.json", Kind::Prefab),
    (".decay", Kind::Script),
    (".profile", Kind::Profile),
    (".profile.json", Kind::Profile),
    (".sheet", Kind::Sheet),
    (".sheet.json", Kind::Sheet),
    (".tileset", Kind::TileSet),
    (".tileset.json", Kind::TileSet),
    (".wgsl", Kind::Shader),
    (".wav", Kind::Clip),
    (".ogg", Kind::Clip),
    (".mp3", Kind::Clip),
    (".ttf", Kind::Font),
    (".otf", Kind::Font),
];

/// One run of the command, with what it has read and judged so far.
#[derive(Default)]
struct Checker {
    projects: Projects,
    /// The scenes that a scenario has had the last word on, since it may expect errors of them.
    judged_scenes: BTreeSet<PathBuf>,
    /// The scripts, by file name, whose names of things were checked as part of a scene.
    judged_scripts: BTreeSet<String>,
    /// The bots and helpers that compiled as part of a scenario. Alone, they may lack its other helpers.
    test_scripts: BTreeSet<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    let (mut files, mut problems) = (BTreeSet::new(), Vec::new());
    for path in &arguments.paths {
        match find_files(&disk::absolute(path)) {
            Ok(found) => files.extend(found),
            Err(problem) => problems.push(problem),
        }
    }
    let mut checker = Checker::default();
    for (kind, path) in &files {
        if !checker.judged_scenes.contains(path) {
            problems
                .extend(checker.check(*kind, path).unwrap_or_else(|Problems(problems)| problems));
        }
    }

    let mut said = BTreeSet::new();
    problems.retain(|problem| {
        said.insert((problem.place().map(ToString::to_string), problem.message().to_owned()))
    });
    problems.iter().for_each(|problem| say(format_args!("{problem}\n")));
    let warnings = problems.iter().filter(|problem| problem.is_warning()).count();
    let errors = problems.len() - warnings;
    say(format_args!(
        "checked {}: {}, {}",
        count(files.len(), "file"),
        count(errors, "error"),
        count(warnings, "warning")
    ));
    Status::passing_if(errors == 0)
}

fn find_files(path: &Path) -> Result<Vec<(Kind, PathBuf)>, Problem> {
    let endings = || {
        format!(
            "Gullin checks {} and {}",
            ENDINGS.map(|(it, _)| format!("*{it}")).join(", "),
            ProjectDocument::FILE_NAME
        )
    };
    if !path.is_dir() {
        // Named on its own, any JSON file is taken for a scene, and a missing file says that it is.
        let assumed = (!path.exists() || path.extension().is_some_and(|it| it == "json"))
            .then_some(Kind::Scene);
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

/// Those of a kind that Gullin knows, in order of name.
pub(crate) fn files_under(path: &Path) -> Result<Vec<(Kind, PathBuf)>, Problem> {
    let is_searched = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || disk::is_searched(&entry.file_name().to_string_lossy())
    };
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_searched)
    {
        let file = entry.map_err(problem)?.into_path();
        if let Some(kind) = kind_of(&file).filter(|_| !file.is_dir()) {
            disk::require_inside(&file, path).or_else(|it| {
                Suite::find(path).map_or(Err(it), |suite| disk::require_inside(&file, suite.root()))
            })?;
            files.push((kind, file));
        }
    }
    Ok(files)
}

fn kind_of(path: &Path) -> Option<Kind> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let by_ending =
        ENDINGS.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, kind)| kind);
    by_ending.or((name == ProjectDocument::FILE_NAME).then_some(Kind::Project))
}

impl Checker {
    fn check(&mut self, kind: Kind, path: &Path) -> Result<Vec<Problem>, Problems> {
        let problems = match kind {
            Kind::Scenario => {
                let scenario = self.projects.scenario(path, "checked")?.swap_remove(0);
                self.judged_scenes.insert(scenario.scene_path().to_owned());
                self.test_scripts.extend(scenario.test_scripts());
                return Ok(scenario.check_scene(|session| {
                    self.check_names(session, scenario.project().vocabulary())
                }));
            }
            Kind::Steps => Scenario::check_steps_file(path).map(|()| Vec::new())?,
            Kind::Project => Project::open(&path.with_file_name(""))?.problems(),
            Kind::Scene | Kind::Prefab => self.check_scene(path, kind)?,
            Kind::TileSet => check_tile_set(disk::read_text(path)?, disk::assets_for(path)?),
            Kind::Shader => Vec::from_iter(check_shader(&disk::read_text(path)?).err()),
            Kind::Clip => {
                Vec::from_iter(check_clip(&disk::display(path), disk::read_bytes(path)?).err())
            }
            Kind::Font => Vec::from_iter(
                Font::new(disk::read_bytes(path)?, [].into_iter()).err().map(|error| {
                    problem(format_args!("cannot use {}: {error}", disk::display(path)))
                        .help("use a .ttf or an .otf file")
                }),
            ),
            Kind::Script => self.check_script(path)?,
            Kind::Profile => Profile::parse(disk::read_text(path)?)?.warnings().to_vec(),
            Kind::Sheet => Sheet::parse(disk::read_text(path)?)?.warnings().to_vec(),
        };
        Ok(problems.into_iter().map(Problem::tolerating_unsupported).collect())
    }

    fn check_script(&self, path: &Path) -> Result<Vec<Problem>, Problem> {
        let (file, project) = (disk::read_text(path)?, self.projects.around(path)?);
        let mut problems = project.code().check(file.clone());
        if self.test_scripts.contains(path) {
            problems.retain(Problem::is_warning);
        }
        if !self.judged_scripts.contains(file.name()) {
            problems.extend(project.code().check_names(
                &file,
                &project.assets(),
                project.vocabulary(),
            ));
        }
        Ok(problems)
    }

    /// The keys, assets and other things that the scripts of a scene name, and that do not exist.
    fn check_names(&mut self, session: &Session, vocabulary: &Vocabulary) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (file, found) in session.check_names(vocabulary) {
            self.judged_scripts.insert(file.name().to_owned());
            problems.extend(found);
        }
        problems
    }

    fn check_scene(&mut self, path: &Path, kind: Kind) -> Result<Vec<Problem>, Problems> {
        let (scene, project) = (disk::open_scene(path)?, self.projects.around(path)?);
        let mut options = SessionOptions::default();
        options.code = Some(project.code().clone());
        let mut session = Session::load(&scene.document, project.assets(), options)?;
        let (mut problems, assets) = (session.take_problems(), session.world().assets());
        let decode =
            |id| check_clip(&assets.source().describe(id), assets.source().read(id).ok()?).err();
        problems.extend(assets.clips().filter_map(decode));
        // A prefab is seen by the camera of whatever scene it is put in.
        problems.extend(draw_error(&session).filter(|_| kind == Kind::Scene));
        problems.extend(self.check_names(&session, project.vocabulary()));
        Ok(problems)
    }
}

pub(crate) fn draw_error(session: &Session) -> Option<Problem> {
    let error =
        Drawer::default().draw(session.world(), session.sim(), DrawOptions::default()).err()?;
    Some(error.explain(session.world()))
}
