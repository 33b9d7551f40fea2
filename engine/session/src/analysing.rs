//! A project's Decay as an editor sees it: with errors tolerated, and with what each name refers to.

use std::sync::Arc;

use gullin_decay::{Access, Analysis, Literal, Program, SnippetAnalysis, SnippetKind, Type, Usage};
use gullin_world::{AssetSource, Problem, SourceFile};

use crate::host::API;
use crate::{Codebase, Vocabulary};

/// Some files that have been compiled together, each with its [`Analysis`]. No game can run them.
#[derive(Clone, Debug)]
pub struct AnalysedCode(Codebase);

impl AnalysedCode {
    /// Whether a script among a project's assets is part of its game, and not of a test.
    pub fn is_of_game(file: &SourceFile) -> bool {
        API.access_needed(file.text()) == Access::Game
    }

    /// Analyses a game's own scripts.
    pub fn new(files: Vec<SourceFile>) -> Self {
        let empty = Codebase {
            program: Arc::new(Program::analysing()),
            files: Arc::new([]),
            ids: Arc::default(),
            scripts: Arc::default(),
        };
        Self(empty.with(Access::Game, files))
    }

    /// Adds a scenario's helpers.
    #[must_use]
    pub fn with_helpers(&self, helpers: Vec<SourceFile>) -> Self {
        if helpers.is_empty() { self.clone() } else { Self(self.0.adding_helpers(helpers).0) }
    }

    /// Adds a bot.
    #[must_use]
    pub fn with_bot(&self, bot: SourceFile) -> Self {
        Self(self.0.with(Access::Bot, vec![bot]))
    }

    /// Adds a file, unless it has that one. Returns the file's position too.
    pub fn including(&self, file: &SourceFile) -> (Self, usize) {
        match self.position(file.name()) {
            Some(position) => (self.clone(), position),
            None => {
                let access = API.access_needed(file.text());
                (Self(self.0.with(access, vec![file.clone()])), self.0.files.len())
            }
        }
    }

    /// The position of the file with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.files.iter().rposition(|(file, _)| file.name() == name)
    }

    /// The file at a position.
    pub fn file(&self, position: usize) -> Option<&SourceFile> {
        Some(&self.0.files.get(position)?.0)
    }

    /// The compiled program, which numbers the files in the same way.
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// What the names in one file refer to.
    pub fn analysis(&self, file: usize) -> Option<&Analysis> {
        self.0.program.analysis(file)
    }

    /// The compiler's problems with one file.
    pub fn compile_problems(&self, file: usize) -> &[Problem] {
        self.0.problems_in(file)
    }

    /// The keys, assets and other things that one file names, and that do not exist.
    pub fn name_problems(
        &self,
        file: usize,
        assets: &Arc<dyn AssetSource>,
        vocabulary: &Vocabulary,
    ) -> Vec<Problem> {
        self.0.misnamed_in(file, assets, vocabulary)
    }

    /// Analyses a scenario's expression or statements.
    pub fn snippet(
        &self,
        kind: SnippetKind,
        text: &str,
        variables: &[(String, Type)],
    ) -> SnippetAnalysis {
        self.0.program.analyse_snippet(&API, kind, text, variables)
    }
}

/// The member of the host that a text is passed to, such as `Game.get`, and as which argument.
pub fn argument_of(literal: &Literal) -> Option<(&'static str, usize)> {
    match literal.usage {
        Usage::Argument(member, position) => Some((API.path_of(member), position)),
        _ => None,
    }
}
