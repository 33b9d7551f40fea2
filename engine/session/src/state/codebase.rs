//! A project's Decay, compiled once and shared by every run of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_decay::{Call, Program, RuntimeError, ScriptId};
use gullin_world::{AssetId, AssetSource, Problem, Problems, SourceFile, did_you_mean, one_of};

/// Every `.decay` file under an asset root, and any helpers of a test. A clone shares them.
#[derive(Clone, Debug)]
pub struct Codebase {
    pub(crate) program: Arc<Program>,
    /// The source files in the program's order, each with its problems.
    pub(crate) files: Arc<[(SourceFile, Vec<Problem>)]>,
    /// For each script asset, its position in `files`, or the reason why a scene cannot run it.
    pub(crate) ids: Arc<BTreeMap<AssetId, Result<usize, Problem>>>,
    pub(crate) scripts: Arc<BTreeMap<(usize, Arc<str>), ScriptId>>,
}

/// A place in a script that is running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptLine {
    /// The script's file.
    pub file: SourceFile,
    /// Where in its text the running code starts.
    pub offset: usize,
    /// The name of the function that this is in.
    pub function: String,
}

impl Codebase {
    pub(crate) fn line_of(&self, call: &Call) -> ScriptLine {
        let file = self.file(call.file).clone();
        let function = file.text().get(call.function.range()).unwrap_or_default().to_owned();
        ScriptLine { file, offset: call.span.range().start, function }
    }

    /// A line for each call that led to a failure. Recursion is cut short.
    pub(crate) fn describe_callers(&self, callers: &[Call]) -> Option<String> {
        const MOST_SHOWN: usize = 8;
        let describe = |call: &Call| {
            let ScriptLine { file, function, .. } = self.line_of(call);
            format!("called from `{function}`, at {}", file.place(call.span.range()))
        };
        let mut lines: Vec<_> = callers.iter().take(MOST_SHOWN).map(describe).collect();
        if callers.len() > MOST_SHOWN {
            lines.push(format!("and from {} more calls", callers.len() - MOST_SHOWN));
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Whether any of its files has a function with this name.
    pub fn declares_function(&self, name: &str) -> bool {
        let is_declaration = |(before, _): (&str, &str)| before.trim_end().ends_with("fn");
        let declares = |text: &str| {
            text.lines()
                .filter_map(|line| line.split_once(&format!(" {name}(")))
                .any(is_declaration)
        };
        self.files.iter().any(|(file, _)| declares(file.text()))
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
            .fold(problem, |problem, (file, _)| problem.at(file.place(error.span.range())))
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

    pub(crate) fn position_of(&self, file: &SourceFile) -> Option<usize> {
        // A symbolic link gives one file two paths, so files are compared by name and text.
        let identity =
            |file: &'_ SourceFile| file.name().rsplit(['/', '\\']).next().map(str::to_owned);
        let is_alike =
            |own: &SourceFile| own.text() == file.text() && identity(own) == identity(file);
        let named = self.files.iter().position(|(own, _)| own.name() == file.name());
        named.or_else(|| self.files.iter().position(|(own, _)| is_alike(own)))
    }
}
