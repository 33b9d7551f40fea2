//! Compiling a project's Decay, its helpers and its snippets against what the host declares.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_decay::{Access, Diagnostic, Program, Severity, Snippet, SnippetKind, Type};
use gullin_world::{AssetSource, FileKind, Place, Problem, ProblemKind, Problems, SourceFile};

use crate::host::API;
use crate::state::Codebase;

impl Codebase {
    /// Compiles a project. A mistake stops only the scripts that depend on its file.
    pub fn compile(assets: &Arc<dyn AssetSource>) -> Self {
        Self::compile_onto(Program::default(), assets)
    }

    /// Compiles a project so that each run of it keeps what it has [reached](crate::Session::reached).
    pub fn compile_counting(assets: &Arc<dyn AssetSource>) -> Self {
        Self::compile_onto(Program::counting(), assets)
    }

    fn compile_onto(empty: Program, assets: &Arc<dyn AssetSource>) -> Self {
        let (mut files, mut ids) = (Vec::new(), BTreeMap::new());
        for id in assets.all().into_iter().filter(|id| id.kind() == Some(FileKind::Script)) {
            // A test's own files may be among the game's assets, and are not compiled as part of
            // the game.
            let position = assets.text(&id).and_then(|file| match API.access_needed(file.text()) {
                Access::Game => {
                    files.push(file);
                    Ok(files.len() - 1)
                }
                _ => Err(Problem::invalid(format!(
                    "`{id}` uses `Test` or `Bot`, which a game does not have"
                ))
                .help("name it in a scenario's `helpers` or `drive`")),
            });
            ids.insert(id, position);
        }
        let empty = Self {
            program: Arc::new(empty),
            files: Arc::new([]),
            ids: Arc::new(ids),
            scripts: Arc::default(),
        };
        let whole = empty.with(Access::Game, files);
        let scripts =
            whole.program.scripts().map(|(id, script)| ((script.file(), script.name().into()), id));
        Self { scripts: Arc::new(scripts.collect()), ..whole }
    }

    /// Adds helper files, whose functions and constants a test's expressions and bots can use. It
    /// fails if any of them has an error.
    pub fn with_helpers(&self, helpers: Vec<SourceFile>) -> Result<Self, Problems> {
        let (code, used) = self.adding_helpers(helpers);
        code.require_sound(used.into_iter().chain(self.files.len()..code.files.len()))?;
        Ok(code)
    }

    /// Adds helper files, whatever their errors. Also returns the positions of those that it already had.
    pub(crate) fn adding_helpers(&self, helpers: Vec<SourceFile>) -> (Self, Vec<usize>) {
        let (mut code, mut added, mut used) = (self.clone(), Vec::<SourceFile>::new(), Vec::new());
        for helper in helpers {
            match self.position_of(&helper) {
                Some(file) => {
                    Arc::make_mut(&mut code.program).expose_to_tests(*used.push_mut(file))
                }
                None if added.iter().any(|earlier| earlier.name() == helper.name()) => {}
                None => added.push(helper),
            }
        }
        (code.with(Access::Test, added), used)
    }

    /// Compiles an expression or statements for [`Session::run`](crate::Session::run). `place` says
    /// where a range of the text was written.
    pub fn snippet(
        &self,
        kind: SnippetKind,
        text: &str,
        variables: &[(String, Type)],
        place: impl Fn(std::ops::Range<usize>) -> Place,
    ) -> Result<Snippet, Problems> {
        let snippet = Snippet::compile(&API, &self.program, kind, text, variables);
        let snippet = snippet.map_err(|all| {
            Problems(
                all.iter()
                    .map(|diagnostic| {
                        unplaced_problem(diagnostic).at(place(diagnostic.span.range()))
                    })
                    .collect(),
            )
        })?;
        self.require_sound(snippet.blocked_by().iter().copied())?;
        Ok(snippet)
    }

    /// Returns every problem in one file, which is either a part of this project or a test of it.
    pub fn check(&self, file: SourceFile) -> Vec<Problem> {
        let (code, position) = self.including(&file);
        code.problems_in(position).to_vec()
    }

    /// Each member that one of the game's own files uses and that Sindri lacks, with its place.
    pub fn additions_in(&self, file: &SourceFile) -> Vec<(&str, Place)> {
        let Some(position) = self.position_of(file) else { return Vec::new() };
        let all = self.program.additions(position).iter();
        all.map(|addition| (addition.path.as_str(), file.place(addition.span.range()))).collect()
    }

    /// Returns this code with a file added, unless it already has that file, and the file's
    /// position in it.
    pub(crate) fn including(&self, file: &SourceFile) -> (Self, usize) {
        match self.position_of(file) {
            Some(position) => (self.clone(), position),
            None => {
                (self.with(API.access_needed(file.text()), vec![file.clone()]), self.files.len())
            }
        }
    }

    pub(crate) fn with(&self, access: Access, files: Vec<SourceFile>) -> Self {
        let (program, diagnostics) = self.program.with_files(
            &API,
            access,
            &files.iter().map(SourceFile::text).collect::<Vec<_>>(),
        );
        let mut files: Vec<_> = self
            .files
            .iter()
            .cloned()
            .chain(files.into_iter().map(|file| (file, Vec::new())))
            .collect();
        for diagnostic in &diagnostics {
            let (file, problems) = &mut files[diagnostic.file];
            problems.push(compile_problem(file, diagnostic));
        }
        Self { program: Arc::new(program), files: files.into(), ..self.clone() }
    }
}

/// What the compiler says of a script, as a problem at its place in that file.
pub fn compile_problem(file: &SourceFile, diagnostic: &Diagnostic) -> Problem {
    unplaced_problem(diagnostic).at(file.place(diagnostic.span.range()))
}

fn unplaced_problem(diagnostic: &Diagnostic) -> Problem {
    let kind = match &diagnostic.severity {
        Severity::Error => ProblemKind::Error,
        Severity::Warning => ProblemKind::Warning,
    };
    Problem::new(kind, &diagnostic.message)
        .with_code(&diagnostic.code)
        .maybe_help(diagnostic.help.as_ref())
}
