//! Projects, each read and compiled once however many scenarios play it.
//!
//! Whatever is worked out from a project's files is kept with the digests of those files. A scenario
//! that uses it takes those as its own inputs, so its result still says exactly what it ran on.

mod files;
mod memo;
mod scenario_files;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gullin_disk as disk;
use gullin_golden::Digest;
use gullin_project::Unsaved;
use gullin_scenario::declared_actions;
use gullin_session::{Bot, Codebase, Vocabulary};
use gullin_sim::Control;
use gullin_world::{
    AssetId, AssetSource, OpenScene, Problem, Problems, ProjectDocument, SceneDocument, SourceFile,
};

use crate::inputs::Inputs;
use files::ProjectFiles;
use memo::Memo;
pub(crate) use scenario_files::DiskFiles;
pub use scenario_files::LoadedScenario;

/// The projects that have been opened. Each is seen as it was when it was first read. A clone
/// shares them.
#[derive(Clone, Debug, Default)]
pub struct Projects {
    /// By the path that a scenario gives, which may be a project's folder.
    scenes: Arc<Memo<PathBuf, ReadScene>>,
    projects: Arc<Memo<ProjectKey, OpenedProject>>,
    is_counting: bool,
    unsaved: Unsaved,
}

/// A scene, or why it did not open, and the files that were read to find that out.
type ReadScene = (Result<SceneDocument, Problem>, Inputs);

/// A project's asset root, and its manifest if it has one.
type ProjectKey = (PathBuf, Option<PathBuf>);

type OpenedProject = Result<Arc<Project>, Problem>;

/// One project, or the folder of a scene that has none.
#[derive(Debug)]
pub struct Project {
    /// A file in it, from which it can be opened again.
    first_file: PathBuf,
    files: Arc<ProjectFiles>,
    code: Codebase,
    script_inputs: Inputs,
    vocabulary: OnceLock<(Vocabulary, Inputs)>,
    actions: OnceLock<(Vec<Control>, Inputs)>,
    /// Its code with each list of helper files that a scenario has added.
    test_code: Memo<Vec<FileKey>, Result<Arc<TestCode>, Problems>>,
}

/// A project's code with some helper files, and the bots that have been compiled against that.
#[derive(Debug)]
pub(crate) struct TestCode {
    pub(crate) code: Codebase,
    bots: Memo<FileKey, Result<Bot, Problems>>,
}

/// A file's name and the digest of its text.
type FileKey = (String, Digest);

impl Projects {
    /// Projects whose runs keep what they have [reached](gullin_session::Session::reached).
    pub fn counting() -> Self {
        Self { is_counting: true, ..Self::default() }
    }

    /// Projects that see these texts in place of their files. A result is then of the texts, so it
    /// is stale until they are saved.
    #[must_use]
    pub fn with_unsaved(self, unsaved: Unsaved) -> Self {
        Self { is_counting: self.is_counting, unsaved, ..Self::default() }
    }

    /// Reads a scenario whose goldens are kept under `name`. It gives one for each of the scenario's
    /// seeds at each of its viewports, and never none.
    pub fn scenario(&self, path: &Path, name: &str) -> Result<Vec<LoadedScenario>, Problems> {
        LoadedScenario::load_all(path, name, self, &Inputs::default())
    }

    /// The project that a file is in.
    pub fn around(&self, file: &Path) -> Result<Arc<Project>, Problem> {
        let (file, root) = (disk::absolute(file), disk::asset_root(file)?);
        let manifest = manifests_above(&file).find(|manifest| manifest.is_file());
        self.projects
            .get((root.clone(), manifest), || Project::open(file, root, self).map(Arc::new))
    }

    /// A file's content, or the unsaved text that stands in for it.
    pub(crate) fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        match self.unsaved.get(&disk::display(path)) {
            Some(file) => Ok(file.text().into()),
            None => disk::read_bytes(path),
        }
    }

    /// Forgets everything, so that files are read again.
    pub fn forget(&self) {
        self.scenes.clear();
        self.projects.clear();
    }

    /// Opens a scene, or a project's main scene. Each file that this depends on, and each asset that
    /// is read later, is added to `inputs`.
    pub(crate) fn open_scene(
        &self,
        path: &Path,
        inputs: &Inputs,
    ) -> Result<(OpenScene, Arc<Project>), Problem> {
        let (document, read) = self.scenes.get(path.to_owned(), || {
            let read = Inputs::default();
            (read_scene(path, &read).and_then(|scene| self.as_edited(scene, &read)), read)
        });
        inputs.add(&read);
        let document = document.inspect_err(|problem| inputs.note_unopened(path, problem))?;
        let scene_file = disk::absolute(Path::new(document.file().name()));
        let project = self.around(&scene_file)?;
        inputs.add(&project.script_inputs);
        inputs.set_project(project.clone(), scene_file);
        Ok((OpenScene { document, assets: project.files.noting_in(inputs) }, project))
    }

    /// A scene as its unsaved text has it, if it has one.
    fn as_edited(&self, scene: SceneDocument, inputs: &Inputs) -> Result<SceneDocument, Problem> {
        let Some(file) = self.unsaved.get(scene.file().name()) else { return Ok(scene) };
        inputs.replace(Path::new(file.name()), Digest::of(file.text().as_bytes()));
        SceneDocument::parse(file.clone())
    }
}

fn read_scene(path: &Path, inputs: &Inputs) -> Result<SceneDocument, Problem> {
    if let Some(manifest) = manifests_above(path).find(|manifest| manifest.is_file()) {
        inputs.note(&manifest);
    }
    if !path.is_dir() {
        inputs.note(path);
    }
    let opened = disk::open_scene(path).map(|scene| scene.document);
    let file = match &opened {
        Ok(document) => Some(document.file().name()),
        Err(problem) => problem.place().map(|place| place.file_name()),
    };
    if let Some(file) = file {
        inputs.note(Path::new(file));
    }
    opened
}

/// Where the manifest of a path's project could be, nearest first.
fn manifests_above(path: &Path) -> impl Iterator<Item = PathBuf> {
    path.ancestors().map(|folder| folder.join(ProjectDocument::FILE_NAME))
}

impl Project {
    fn open(first_file: PathBuf, root: PathBuf, projects: &Projects) -> Result<Self, Problem> {
        let source = disk::assets_for(&first_file)?;
        let files = Arc::new(ProjectFiles::new(
            projects.unsaved.over(source),
            root,
            projects.unsaved.clone(),
        ));
        let script_inputs = Inputs::default();
        let assets = files.noting_in(&script_inputs);
        for id in scripts_in(&*assets) {
            // Reading is what makes a file an input, and compiling does not read a file of actions.
            _ = assets.read(&id);
        }
        let compile =
            if projects.is_counting { Codebase::compile_counting } else { Codebase::compile };
        Ok(Self {
            code: compile(&assets),
            first_file,
            files,
            script_inputs,
            vocabulary: OnceLock::new(),
            actions: OnceLock::new(),
            test_code: Memo::default(),
        })
    }

    /// Its scripts.
    pub fn code(&self) -> &Codebase {
        &self.code
    }

    /// Its assets.
    pub fn assets(&self) -> Arc<dyn AssetSource> {
        self.files.noting_in(&Inputs::default())
    }

    /// Every name that its files give to anything.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary_for(&Inputs::default())
    }

    /// The folder of its assets.
    pub fn root(&self) -> &Path {
        self.files.root()
    }

    pub(crate) fn vocabulary_for(&self, inputs: &Inputs) -> &Vocabulary {
        self.once(&self.vocabulary, inputs, |assets| Vocabulary::of(assets, &self.code))
    }

    /// The actions of all its scenes and prefabs.
    pub(crate) fn actions_for(&self, inputs: &Inputs) -> &[Control] {
        self.once::<Vec<_>>(&self.actions, inputs, declared_actions)
    }

    pub(crate) fn with_helpers(&self, helpers: &[SourceFile]) -> Result<Arc<TestCode>, Problems> {
        self.test_code.get(helpers.iter().map(file_key).collect(), || {
            Ok(Arc::new(TestCode {
                code: self.code.with_helpers(helpers.to_vec())?,
                bots: Memo::default(),
            }))
        })
    }

    /// Whether a script has been added or removed since it was read. Every script is compiled, so
    /// even one that nothing names can change a result.
    pub(crate) fn has_other_scripts(&self) -> bool {
        let now = disk::assets_for(&self.first_file).map(|assets| scripts_in(&*assets));
        now != Ok(scripts_in(&*self.assets()))
    }

    /// Works something out from its assets the first time, and adds the files that it took to `inputs`.
    fn once<'a, T>(
        &self,
        cell: &'a OnceLock<(T, Inputs)>,
        inputs: &Inputs,
        work: impl FnOnce(&Arc<dyn AssetSource>) -> T,
    ) -> &'a T {
        let (value, read) = cell.get_or_init(|| {
            let read = Inputs::default();
            (work(&self.files.noting_in(&read)), read)
        });
        inputs.add_consulted(read);
        value
    }
}

impl TestCode {
    pub(crate) fn bot(&self, file: SourceFile) -> Result<Bot, Problems> {
        self.bots.get(file_key(&file), || Bot::compile(&self.code, file))
    }
}

fn file_key(file: &SourceFile) -> FileKey {
    (file.name().to_owned(), Digest::of(file.text().as_bytes()))
}

/// The files that affect every scene of a project, even if nothing names them: scripts, and files of actions.
pub(crate) fn scripts_in(assets: &dyn AssetSource) -> Vec<AssetId> {
    let mut ids = assets.all();
    ids.retain(|id| {
        [".decay", ".actions", ".actions.json"].iter().any(|ending| id.has_ending(ending))
    });
    ids
}
