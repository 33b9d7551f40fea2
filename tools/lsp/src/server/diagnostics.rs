//! Telling the editor of problems, and remembering which it has been told of.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_world::Problem;
use lsp_types::notification::PublishDiagnostics;
use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Url};

use super::Editor;
use super::workspace::Workspace;
use crate::positions::Lines;
use crate::project::Home;

/// An editor is shown no more than this many problems of one file.
const MOST_IN_A_FILE: usize = 1000;
/// Whether a function is ever called depends on the bodies in every file.
const NEEDS_WHOLE_PROJECT: &str = "decay-lint/never-called";

pub(super) struct Published {
    editor: Editor,
    /// The problems that the editor shows for each file, and the project whose check found them.
    shown: BTreeMap<PathBuf, (Home, Vec<Problem>)>,
}

impl Published {
    pub(super) fn new(editor: Editor) -> Self {
        Self { editor, shown: BTreeMap::new() }
    }

    pub(super) fn problems_in(&self, path: &Path) -> &[Problem] {
        self.shown.get(path).map_or(&[], |(_, problems)| problems)
    }

    /// Shows what a quick check of one script has found.
    pub(super) fn of_edited_script(
        &mut self,
        workspace: &Workspace,
        path: &Path,
        mut problems: Vec<Problem>,
    ) {
        let shown = self.problems_in(path);
        problems.retain(|problem| {
            problem.code() != Some(NEEDS_WHOLE_PROJECT)
                || shown.iter().any(|earlier| earlier.message() == problem.message())
        });
        self.of_file(workspace, path, problems);
    }

    /// Shows those of some problems that are in one open file.
    pub(super) fn of_file(
        &mut self,
        workspace: &Workspace,
        path: &Path,
        mut problems: Vec<Problem>,
    ) {
        problems.retain(|problem| path_of(problem).is_some_and(|own| own == path));
        if let Some(document) = workspace.documents.get(path) {
            self.show(workspace, path, &document.home, problems);
        }
    }

    /// Shows a project's problems, in place of all that it had.
    pub(super) fn of_project(
        &mut self,
        workspace: &Workspace,
        home: &Home,
        problems: Vec<Problem>,
    ) {
        let earlier = self.shown.iter().filter(|(_, (own, _))| own == home);
        let mut by_file: BTreeMap<_, _> =
            earlier.map(|(path, _)| (path.clone(), Vec::new())).collect();
        for problem in problems {
            if let Some(path) = path_of(&problem) {
                by_file.entry(path).or_default().push(problem);
            }
        }
        for (path, problems) in by_file {
            if problems != self.problems_in(&path) {
                self.show(workspace, &path, home, problems);
            }
        }
    }

    /// Takes back the problems of the projects that are no longer open.
    pub(super) fn forget_all_but(&mut self, workspace: &Workspace) {
        let is_closed =
            |_: &PathBuf, (home, _): &mut (Home, _)| !workspace.projects.contains_key(home);
        for (path, _) in self.shown.extract_if(.., is_closed) {
            send(&self.editor, workspace, &path, &[]);
        }
    }

    fn show(&mut self, workspace: &Workspace, path: &Path, home: &Home, problems: Vec<Problem>) {
        send(&self.editor, workspace, path, &problems);
        self.shown.insert(path.to_owned(), (home.clone(), problems));
    }
}

fn path_of(problem: &Problem) -> Option<PathBuf> {
    Some(disk::absolute(problem.place()?.file_name().as_ref()))
}

fn send(editor: &Editor, workspace: &Workspace, path: &Path, problems: &[Problem]) {
    let document = workspace.documents.get(path);
    let address = document.map(|document| document.address.clone());
    let Some(uri) = address.or_else(|| Url::from_file_path(path).ok()) else { return };
    // The places that have spans are all in one text.
    let mut places = problems.iter().filter_map(Problem::place);
    let lines = Lines::new(
        places.find(|place| place.span().is_some()).map_or("", |place| place.file().text()),
    );
    let diagnostics =
        problems.iter().take(MOST_IN_A_FILE).map(|problem| diagnostic(problem, &lines)).collect();
    let version = document.map(|document| document.version);
    editor.notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
}

/// A problem of a whole file is shown at its start.
pub(super) fn diagnostic(problem: &Problem, lines: &Lines<'_>) -> Diagnostic {
    let bytes = problem.place().and_then(|place| place.span()).unwrap_or_default();
    let notes = problem.notes().iter().map(String::as_str);
    Diagnostic {
        range: lines.range(&bytes),
        severity: Some(if problem.is_warning() {
            DiagnosticSeverity::WARNING
        } else {
            DiagnosticSeverity::ERROR
        }),
        code: problem.code().map(|code| NumberOrString::String(code.to_owned())),
        source: Some("gullin".to_owned()),
        message: Vec::from_iter([problem.message()].into_iter().chain(notes)).join("\n"),
        ..Diagnostic::default()
    }
}
