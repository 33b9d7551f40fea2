//! A project's Decay, compiled once and shared by every run of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_decay::{
    Access, Diagnostic, Program, RuntimeError, ScriptId, Severity, Snippet, SnippetKind, Type,
};
use gullin_world::{
    AssetId, AssetSource, Place, Problem, ProblemKind, Problems, SourceFile, did_you_mean, one_of,
};

use crate::host::API;

/// Every `.decay` file under an asset root, and any helpers of a test. A clone shares them.
#[derive(Clone, Debug)]
pub struct Codebase {
    pub(crate) program: Arc<Program>,
    /// In the program's order, each with what is wrong with it.
    files: Arc<[(SourceFile, Vec<Problem>)]>,
    /// A position among the files, or why a scene cannot run it.
    ids: Arc<BTreeMap<AssetId, Result<usize, Problem>>>,
    scripts: Arc<BTreeMap<(usize, Arc<str>), ScriptId>>,
}

impl Codebase {
    /// Compiles a project. A mistake stops only the scripts that depend on its file.
    pub fn compile(assets: &Arc<dyn AssetSource>) -> Self {
        let (mut files, mut ids) = (Vec::new(), BTreeMap::new());
        for id in assets
            .all()
            .into_iter()
            .filter(|id| id.as_str().to_ascii_lowercase().ends_with(".decay"))
        {
            // Tests may be kept among a game's assets.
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
            program: Arc::default(),
            files: Arc::new([]),
            ids: Arc::new(ids),
            scripts: Arc::default(),
        };
        let whole = empty.with(Access::Game, files);
        let scripts =
            whole.program.scripts().map(|(id, script)| ((script.file(), script.name().into()), id));
        Self { scripts: Arc::new(scripts.collect()), ..whole }
    }

    /// This, and files whose functions and constants a test's expressions and bots can use.
    /// Any error in those refuses them.
    pub fn with_helpers(&self, helpers: Vec<SourceFile>) -> Result<Self, Problems> {
        let (mut code, mut added, mut used) = (self.clone(), Vec::<SourceFile>::new(), Vec::new());
        for helper in helpers {
            match self.position_of(&helper) {
                Some(file) => {
                    Arc::make_mut(&mut code.program).expose_to_tests(*used.push_mut(file))
                }
                None if added.iter().any(|it| it.name() == helper.name()) => {}
                None => added.push(helper),
            }
        }
        let code = code.with(Access::Test, added);
        code.require_sound(used.into_iter().chain(self.files.len()..code.files.len()))?;
        Ok(code)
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
            Problems(all.iter().map(|it| compile_problem(it).at(place(it.span.range()))).collect())
        })?;
        self.require_sound(snippet.blocked_by().iter().copied())?;
        Ok(snippet)
    }

    /// Everything wrong with one file, as a part of this project or as a test of it.
    pub fn check(&self, file: SourceFile) -> Vec<Problem> {
        let (code, position) = self.including(&file);
        code.problems_in(position).to_vec()
    }

    /// This code with a file added to it unless it has it already, and the file's position there.
    pub(crate) fn including(&self, file: &SourceFile) -> (Self, usize) {
        match self.position_of(file) {
            Some(position) => (self.clone(), position),
            None => {
                (self.with(API.access_needed(file.text()), vec![file.clone()]), self.files.len())
            }
        }
    }

    pub(crate) fn file(&self, position: usize) -> &SourceFile {
        &self.files[position].0
    }

    /// Every text in quotes, in each file that mentions one of these words. Any such file gives at least one.
    pub fn quoted_near<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = &'a str> {
        let texts = self.files.iter().map(|(file, _)| file.text());
        texts
            .filter(|text| words.iter().any(|word| text.contains(word)))
            .flat_map(|text| text.split('"'))
    }

    /// A failure at run time. It has no place if it is in a snippet's own text.
    pub fn runtime_problem(&self, error: &RuntimeError) -> Problem {
        let problem =
            Problem::invalid(error.to_string()).with_code(format!("{:?}", error.fault.kind()));
        self.files
            .get(error.file)
            .into_iter()
            .fold(problem, |it, (file, _)| it.at(file.place(error.span.range())))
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
            problems.push(compile_problem(diagnostic).at(file.place(diagnostic.span.range())));
        }
        Self { program: Arc::new(program), files: files.into(), ..self.clone() }
    }

    pub(crate) fn problems_in(&self, file: usize) -> &[Problem] {
        &self.files[file].1
    }

    pub(crate) fn require_sound(
        &self,
        files: impl IntoIterator<Item = usize>,
    ) -> Result<(), Problems> {
        let problems: Vec<_> =
            files.into_iter().flat_map(|file| self.problems_in(file)).cloned().collect();
        if problems.iter().all(Problem::is_warning) { Ok(()) } else { Err(Problems(problems)) }
    }

    pub(crate) fn file_named(
        &self,
        id: &AssetId,
        assets: &Arc<dyn AssetSource>,
    ) -> Result<usize, Problem> {
        self.ids.get(id).cloned().unwrap_or_else(|| {
            assets.require(id)?;
            Err(Problem::invalid(format!("`{id}` is not one of the project's scripts"))
                .help("a script's name ends in `.decay`, and it is not in a hidden folder, in `target` or in another project"))
        })
    }

    pub(crate) fn script_in(&self, file: usize, name: &Arc<str>) -> Result<ScriptId, Problem> {
        self.scripts.get(&(file, name.clone())).copied().ok_or_else(|| {
            let declared =
                self.scripts.keys().filter(|(own, _)| *own == file).map(|(_, name)| name);
            let elsewhere = self
                .scripts
                .keys()
                .find(|(_, own)| own == name)
                .map(|(other, _)| format!("it is in {}", self.files[*other].0.name()));
            let help = did_you_mean(name, declared.clone())
                .or(elsewhere)
                .or_else(|| one_of(name, declared));
            Problem::invalid(format!("`{}` has no script `{name}`", self.files[file].0.name()))
                .maybe_help(help)
        })
    }

    fn position_of(&self, file: &SourceFile) -> Option<usize> {
        // Through a link, one file has two paths.
        let identity = |it: &'_ SourceFile| it.name().rsplit(['/', '\\']).next().map(str::to_owned);
        let is_alike =
            |own: &SourceFile| own.text() == file.text() && identity(own) == identity(file);
        let named = self.files.iter().position(|(own, _)| own.name() == file.name());
        named.or_else(|| self.files.iter().position(|(own, _)| is_alike(own)))
    }
}

fn compile_problem(diagnostic: &Diagnostic) -> Problem {
    let kind = match &diagnostic.severity {
        Severity::Error => ProblemKind::Error,
        Severity::Unsupported(feature) => ProblemKind::Unsupported(feature.clone()),
        Severity::Warning => ProblemKind::Warning,
    };
    Problem::new(kind, &diagnostic.message)
        .with_code(&diagnostic.code)
        .maybe_help(diagnostic.help.as_ref())
}
