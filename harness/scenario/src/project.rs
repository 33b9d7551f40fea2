//! What a scenario needs to know about the whole project that it plays.

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use gullin_session::{Bot, Codebase, Vocabulary};
use gullin_sim::Control;
use gullin_world::{AssetSource, FileKind, Problems, SceneDocument, SourceFile};

/// The things that are worked out from all of a project's files. They are costly, so a caller that
/// runs many scenarios implements this to share them. [`CompiledProject`] does for any other.
pub trait Project: Debug + Send + Sync {
    /// The project's scripts, compiled together with a scenario's helper files.
    fn code(&self, helpers: &[SourceFile]) -> Result<Codebase, Problems>;

    /// A bot, compiled against that code.
    fn bot(&self, helpers: &[SourceFile], bot: SourceFile) -> Result<Bot, Problems> {
        Bot::compile(&self.code(helpers)?, bot)
    }

    /// The input actions of all its scenes and prefabs, as [`declared_actions`] finds them.
    fn actions(&self) -> &[Control];

    /// Every name that its files give to anything.
    fn vocabulary(&self) -> &Vocabulary;
}

/// A [`Project`] that is worked out straight from its assets.
#[derive(Debug)]
pub struct CompiledProject {
    assets: Arc<dyn AssetSource>,
    code: Codebase,
    actions: OnceLock<Vec<Control>>,
    vocabulary: OnceLock<Vocabulary>,
}

impl CompiledProject {
    /// Compiles the scripts among some assets. The other files are read when they are first needed.
    pub fn new(assets: Arc<dyn AssetSource>) -> Self {
        let code = Codebase::compile(&assets);
        Self { assets, code, actions: OnceLock::new(), vocabulary: OnceLock::new() }
    }
}

impl Project for CompiledProject {
    fn code(&self, helpers: &[SourceFile]) -> Result<Codebase, Problems> {
        self.code.with_helpers(helpers.to_vec())
    }

    fn actions(&self) -> &[Control] {
        self.actions.get_or_init(|| declared_actions(&self.assets))
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| Vocabulary::of(&self.assets, &self.code))
    }
}

/// The input actions of every scene and prefab of a project, since play may lead to any of them.
/// Whether the scene being played has an action is checked when the action is pressed.
pub fn declared_actions(assets: &Arc<dyn AssetSource>) -> Vec<Control> {
    let mut actions = Vec::new();
    for id in assets.all() {
        if matches!(id.kind(), Some(FileKind::Scene | FileKind::Prefab))
            && let Ok(file) = assets.text(&id)
            && file.text().contains("sindri.input.actions")
            && let Ok(document) = SceneDocument::parse_by_name(file)
        {
            actions.extend(actions_of_scene(&document));
        }
    }
    actions
}

/// The input actions of one scene or prefab.
pub(crate) fn actions_of_scene(document: &SceneDocument) -> Vec<Control> {
    let mut actions = Vec::new();
    for action in document.actions() {
        actions.extend(Control::all_of(&action.name, action.kind));
    }
    actions
}
