//! One project's files, with unsaved texts laid over them.

mod finding;
mod scenario_text;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use finding::Home;
use gullin_disk as disk;
use gullin_project::Unsaved;
use gullin_runner::Checkable;
use gullin_session::{AnalysedCode, Codebase, Vocabulary};
use gullin_world::{AssetSource, FileKind, MemorySource, Problem, SourceFile};
pub(crate) use scenario_text::{Content, Named, ScenarioText};
pub(crate) use tree::{Node, Quoted};

pub(crate) const SCRIPT: Checkable = Checkable::Game(FileKind::Script);

pub(crate) struct Project {
    pub(crate) home: Home,
    /// Every file of it that can be checked, and those of the scenarios that play it.
    pub(crate) files: BTreeSet<(Checkable, PathBuf)>,
    pub(crate) unsaved: Unsaved,
    /// It is as of the last time that the whole project was opened or checked.
    pub(crate) vocabulary: Vocabulary,
    /// Whether its `sindri.toml` could not be read, so that nothing else of it is known.
    pub(crate) is_unreadable: bool,
    saved_assets: Arc<dyn AssetSource>,
    /// They are in the order that the game compiles them in.
    scripts: Vec<Script>,
    /// The position of each, by its name.
    positions: BTreeMap<String, usize>,
    /// The first scenario that names each helper, bot and file of steps.
    named_by: BTreeMap<PathBuf, Arc<ScenarioText>>,
}

/// A script among the assets.
#[derive(Clone)]
struct Script {
    whole: SourceFile,
    /// The same without the bodies of its functions. It is `None` for a test's script.
    declarations: Option<SourceFile>,
}

impl Script {
    fn new(whole: SourceFile) -> Self {
        let declarations = AnalysedCode::is_of_game(&whole)
            .then(|| SourceFile::new(whole.name(), gullin_decay::without_bodies(whole.text())));
        Self { whole, declarations }
    }
}

impl Project {
    pub(crate) fn open(home: Home, unsaved: Unsaved) -> Self {
        let mut project = Self::read_files(home, unsaved, None);
        let assets = project.assets();
        project.vocabulary = Vocabulary::of(&assets, &Codebase::compile(&assets));
        project
    }

    /// The same project as the disk now has it, under other unsaved texts. It keeps its vocabulary,
    /// because finding that means compiling every script.
    pub(crate) fn read_again(&self, unsaved: Unsaved) -> Self {
        let vocabulary = self.vocabulary.clone();
        Self { vocabulary, ..Self::read_files(self.home.clone(), unsaved, Some(self)) }
    }

    /// Reads all but the vocabulary. A script that `earlier` has unchanged is not parsed again.
    fn read_files(home: Home, unsaved: Unsaved, earlier: Option<&Self>) -> Self {
        let opened = home.assets();
        let is_unreadable = opened.is_err();
        let saved_assets = opened.unwrap_or_else(|_| Arc::new(MemorySource::default()));
        let assets = unsaved.over(saved_assets.clone());
        let ids = assets.all().into_iter().filter(|id| id.kind() == Some(FileKind::Script));
        let script_of = |file: SourceFile| {
            let known = earlier.and_then(|project| project.script(file.name()));
            known
                .filter(|script| script.whole == file)
                .cloned()
                .unwrap_or_else(|| Script::new(file))
        };
        let scripts: Vec<_> = ids.filter_map(|id| assets.text(&id).ok()).map(script_of).collect();
        let positions =
            scripts.iter().map(|script| script.whole.name().to_owned()).zip(0..).collect();

        let (mut files, mut named_by) = (home.files(&*assets), BTreeMap::new());
        // An open file may never have been saved.
        for path in unsaved.files().map(|file| disk::absolute(file.name().as_ref())) {
            if !path.exists() && Home::of(&path, &unsaved) == home {
                files.extend(Checkable::of(&path).map(|kind| (kind, path)));
            }
        }
        for scenario in home.scenarios(&files, &unsaved).into_iter().map(Arc::new) {
            let named = scenario.named_files().chain([&scenario.path]).chain(&scenario.scene);
            for path in named.filter(|path| path.is_file()) {
                files.extend(Checkable::of(path).map(|kind| (kind, path.clone())));
            }
            for path in scenario.named_files() {
                named_by.entry(path.clone()).or_insert_with(|| scenario.clone());
            }
        }
        Self {
            home,
            files,
            unsaved,
            vocabulary: Vocabulary::default(),
            is_unreadable,
            saved_assets,
            scripts,
            positions,
            named_by,
        }
    }

    /// Takes newer texts for the files that are open.
    pub(crate) fn lay_over(&mut self, unsaved: &Unsaved) {
        for script in &mut self.scripts {
            if let Some(file) = unsaved.get(script.whole.name()).filter(|new| **new != script.whole)
            {
                *script = Script::new(file.clone());
            }
        }
        self.unsaved = unsaved.clone();
    }

    pub(crate) fn assets(&self) -> Arc<dyn AssetSource> {
        self.unsaved.over(self.saved_assets.clone())
    }

    pub(crate) fn text(&self, path: &Path) -> Result<SourceFile, Problem> {
        read(path, &self.unsaved)
    }

    fn script(&self, name: &str) -> Option<&Script> {
        Some(&self.scripts[*self.positions.get(name)?])
    }

    /// The whole text of a file that may have been analysed without its bodies.
    pub(crate) fn whole<'a>(&'a self, file: &'a SourceFile) -> &'a SourceFile {
        self.script(file.name())
            .filter(|script| script.declarations.as_ref() == Some(file))
            .map_or(file, |script| &script.whole)
    }

    /// Analyses all of the game's scripts.
    pub(crate) fn all_code(&self) -> AnalysedCode {
        let of_game = self.scripts.iter().filter(|script| script.declarations.is_some());
        AnalysedCode::new(of_game.map(|script| script.whole.clone()).collect())
    }

    /// Analyses what the game's scripts declare, and the bodies of at most one. This is what keeps an
    /// answer quick in a large project.
    pub(crate) fn code_around(&self, focus: Option<&SourceFile>) -> AnalysedCode {
        let files = self.scripts.iter().filter_map(|script| {
            let declarations = script.declarations.as_ref()?;
            Some(
                focus
                    .filter(|file| file.name() == declarations.name())
                    .unwrap_or(declarations)
                    .clone(),
            )
        });
        AnalysedCode::new(files.collect())
    }

    /// Adds a script to the game's code, if it is not part of that, as the scenario that uses it would.
    /// Returns its position too.
    pub(crate) fn with_script(
        &self,
        game: &AnalysedCode,
        file: &SourceFile,
    ) -> (AnalysedCode, usize) {
        let path = disk::absolute(file.name().as_ref());
        let scenario = self.named_by.get(&path).filter(|_| game.position(file.name()).is_none());
        let Some(scenario) = scenario else { return game.including(file) };
        let mut helpers = self.helpers(scenario);
        for helper in helpers.iter_mut().filter(|helper| helper.name() == file.name()) {
            *helper = file.clone();
        }
        let code = game.with_helpers(helpers);
        if scenario.bots.contains(&path) { code.with_bot(file.clone()) } else { code }
            .including(file)
    }

    /// The bots and the helpers that are not part of the game too.
    pub(crate) fn test_scripts(&self) -> impl Iterator<Item = &PathBuf> {
        let is_of_game = |path: &Path| {
            self.script(&disk::display(path)).is_some_and(|script| script.declarations.is_some())
        };
        self.named_by
            .keys()
            .filter(move |path| Checkable::of(path) == Some(SCRIPT) && !is_of_game(path))
    }

    pub(crate) fn helpers(&self, scenario: &ScenarioText) -> Vec<SourceFile> {
        scenario.helpers.iter().filter_map(|path| self.text(path).ok()).collect()
    }

    /// A scenario or, for a file of steps, the scenario that includes it.
    pub(crate) fn scenario_around(&self, path: &Path) -> ScenarioText {
        let outer = self.named_by.get(path).map_or(path, |scenario| &scenario.path);
        ScenarioText::read(outer, &self.unsaved)
    }
}

fn read(path: &Path, unsaved: &Unsaved) -> Result<SourceFile, Problem> {
    unsaved.get(&disk::display(path)).cloned().map_or_else(|| disk::read_text(path), Ok)
}
