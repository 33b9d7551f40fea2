//! Finding what is wrong with a project's files, without playing it.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_draw::{DrawOptions, Drawer};
use gullin_session::{Codebase, Session, SessionOptions, Vocabulary};
use gullin_sim::Actions;
use gullin_text::Font;
use gullin_world::{
    AssetSource, FileKind, ImageFile, Problem, Problems, Profile, ProjectDocument, SceneDocument,
    Sheet, SourceFile, check_model, check_shader, check_tile_set,
};

/// Given a sound's name and bytes, says why it cannot be played. Each platform has its own decoder.
pub type CheckSound = fn(&str, Vec<u8>) -> Result<(), Problem>;

/// A project's assets, and what has been worked out from all of them.
#[derive(Clone, Debug)]
pub struct ProjectParts<'a> {
    /// Its assets.
    pub assets: Arc<dyn AssetSource>,
    /// Its scripts.
    pub code: &'a Codebase,
    /// Every name that its files give to anything.
    pub vocabulary: &'a Vocabulary,
}

/// Checks every file of a known kind among some assets. An image is checked only if one of the
/// others uses it. A feature that is not supported is a warning.
pub fn check_project(assets: Arc<dyn AssetSource>, check_sound: CheckSound) -> Vec<Problem> {
    let code = Codebase::compile(&assets);
    let vocabulary = Vocabulary::of(&assets, &code);
    let project = ProjectParts { assets: assets.clone(), code: &code, vocabulary: &vocabulary };
    let mut files: Vec<_> = assets
        .all()
        .into_iter()
        .filter_map(|id| Some((id.kind().filter(|kind| !kind.is_texture())?, id)))
        .collect();
    files.sort();
    let mut checker = Checker::new(check_sound);
    let mut problems = Vec::new();
    for (kind, id) in files {
        let checked = assets.bytes(&id).map_err(Problems::from).and_then(|bytes| {
            checker.check_file(kind, &assets.describe(&id), bytes, || Ok(project.clone()))
        });
        problems.extend(checked.unwrap_or_else(|Problems(problems)| problems));
    }
    remove_duplicates(&mut problems);
    problems
}

/// Keeps only the first of the problems that have the same place and message. A file's problem is
/// found again through each scene that uses the file.
///
/// One with no place is left out too, if its cause is what another says with a place.
pub fn remove_duplicates(problems: &mut Vec<Problem>) {
    let has_place = |problem: &&Problem| problem.place().is_some() && !problem.is_warning();
    let placed: BTreeSet<_> =
        problems.iter().filter(has_place).map(|problem| problem.message().to_owned()).collect();
    // A message with a place may start with what it is about, such as an entity.
    let is_said = |cause: &str| placed.iter().any(|message| message.ends_with(cause));
    problems.retain(|problem| {
        problem.place().is_some()
            || !(is_said(problem.message()) || problem.notes().iter().any(|note| is_said(note)))
    });
    let mut seen = BTreeSet::new();
    problems.retain(|problem| {
        seen.insert((problem.place().map(ToString::to_string), problem.message().to_owned()))
    });
}

/// Checks files one at a time. Give them to it in the order of their [`FileKind`].
#[derive(Debug)]
pub struct Checker {
    check_sound: CheckSound,
    /// The scripts, by file name, whose names of things have been checked as part of a scene.
    scripts_in_scenes: BTreeSet<String>,
    /// The scripts, by file name, that are known to compile as part of a test.
    test_scripts: BTreeSet<String>,
}

impl Checker {
    /// A checker that has seen no file.
    pub fn new(check_sound: CheckSound) -> Self {
        Self { check_sound, scripts_in_scenes: BTreeSet::new(), test_scripts: BTreeSet::new() }
    }

    /// Notes that a script compiles as part of a test. Alone it may lack the test's other scripts,
    /// so the compiler's errors in it are not reported.
    pub fn note_test_script(&mut self, name: String) {
        self.test_scripts.insert(name);
    }

    /// Returns the problems of one file, or fails with those that kept it from being loaded.
    ///
    /// `project` is called only for a kind of file that can refer to other files.
    pub fn check_file<'a>(
        &mut self,
        kind: FileKind,
        name: &str,
        bytes: Vec<u8>,
        project: impl FnOnce() -> Result<ProjectParts<'a>, Problem>,
    ) -> Result<Vec<Problem>, Problems> {
        let text = || SourceFile::decode(name, &bytes);
        let problems = match kind {
            FileKind::Manifest => {
                ProjectDocument::parse(&text()?)?;
                Vec::from_iter(crate::Shipping::parse(&text()?).err())
            }
            FileKind::Scene => {
                self.check_scene(&SceneDocument::parse(text()?)?, kind, &project()?)?
            }
            FileKind::Prefab => {
                self.check_scene(&SceneDocument::parse_prefab(text()?)?, kind, &project()?)?
            }
            FileKind::Script => self.check_script(&text()?, &project()?),
            FileKind::Profile => Profile::parse(text()?)?.warnings().to_vec(),
            FileKind::Actions => Actions::parse_file(text()?)?.1,
            FileKind::Sheet => Sheet::parse(text()?)?.warnings().to_vec(),
            FileKind::TileSet => check_tile_set(text()?, project()?.assets),
            FileKind::Shader => Vec::from_iter(check_shader(&text()?).err()),
            FileKind::Stylesheet => crate::stylesheets::check_stylesheet(&text()?, &project()?),
            FileKind::Sound => Vec::from_iter((self.check_sound)(name, bytes).err()),
            FileKind::Font => Vec::from_iter(check_font(name, bytes).err()),
            FileKind::Model => check_model(name, &bytes, &project()?.assets),
            FileKind::Image | FileKind::Aseprite => {
                let file = ImageFile::open(name, &bytes)?;
                file.texels()?;
                file.sheet()?.map_or(Vec::new(), |sheet| sheet.warnings().to_vec())
            }
        };
        Ok(problems.into_iter().map(Problem::tolerating_unsupported).collect())
    }

    /// The keys, assets and other things that the scripts of a loaded scene name, and that do not exist.
    pub fn check_names(&mut self, session: &Session, vocabulary: &Vocabulary) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (file, found) in session.check_names(vocabulary) {
            self.scripts_in_scenes.insert(file.name().to_owned());
            problems.extend(found);
        }
        problems
    }

    fn check_scene(
        &mut self,
        scene: &SceneDocument,
        kind: FileKind,
        project: &ProjectParts<'_>,
    ) -> Result<Vec<Problem>, Problems> {
        let mut options = SessionOptions::default();
        options.code = Some(project.code.clone());
        let mut session = Session::load(scene, project.assets.clone(), options)?;
        let mut problems = session.take_problems();
        for id in session.world().assets().clips() {
            // Loading has already reported a clip that cannot be read.
            if let Ok(bytes) = project.assets.read(id) {
                problems.extend((self.check_sound)(&project.assets.describe(id), bytes).err());
            }
        }
        // A prefab is seen by the camera of whatever scene it is put in.
        if kind == FileKind::Scene {
            problems.extend(draw_error(&session));
        }
        problems.extend(self.check_names(&session, project.vocabulary));
        Ok(problems)
    }

    fn check_script(&self, file: &SourceFile, project: &ProjectParts<'_>) -> Vec<Problem> {
        let mut problems = project.code.check(file.clone());
        if self.test_scripts.contains(file.name()) {
            problems.retain(Problem::is_warning);
        }
        if !self.scripts_in_scenes.contains(file.name()) {
            problems.extend(project.code.check_names(file, &project.assets, project.vocabulary));
        }
        problems
    }
}

fn check_font(name: &str, bytes: Vec<u8>) -> Result<(), Problem> {
    Font::new(bytes, [].into_iter()).map(drop).map_err(|error| {
        Problem::invalid(format!("cannot use {name}: {error}")).help("use a .ttf or an .otf file")
    })
}

/// Why a game cannot be drawn as it is now, if it cannot.
pub(crate) fn draw_error(session: &Session) -> Option<Problem> {
    let error =
        Drawer::default().draw(session.world(), session.sim(), DrawOptions::default()).err()?;
    Some(error.explain(session.world()))
}
