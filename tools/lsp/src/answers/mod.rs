//! The answers to an editor's questions. Each is worked out afresh from a project as it now is.

pub(crate) mod completion;
mod describing;
pub(crate) mod fixes;
pub(crate) mod hover;
pub(crate) mod navigation;
pub(crate) mod rename;
pub(crate) mod signature;
pub(crate) mod symbols;
pub(crate) mod tokens;
mod typing;
mod words;

use std::path::Path;

use gullin_runner::Checkable;
use gullin_world::{Problem, SourceFile};
use lsp_types::{Position, TextEdit};

use crate::names::{Name, Names};
use crate::positions::Lines;
use crate::project::{Project, SCRIPT};

/// The open file that a question is about.
pub(crate) struct Subject<'a> {
    pub(crate) project: &'a Project,
    pub(crate) path: &'a Path,
    pub(crate) file: &'a SourceFile,
    pub(crate) lines: Lines<'a>,
}

impl Subject<'_> {
    pub(crate) fn is_script(&self) -> bool {
        Checkable::of(self.path) == Some(SCRIPT)
    }

    fn is_scenario(&self) -> bool {
        matches!(Checkable::of(self.path), Some(Checkable::Scenario | Checkable::Steps))
    }

    /// What the name at a position refers to. There are several only if that is uncertain.
    fn names_at(&self, position: Position) -> Vec<Name> {
        let names = Names::in_file(self.project, self.path);
        names.at(self.file, self.lines.offset(position)).cloned().collect()
    }
}

/// The edit that formats a script. One with a syntax error is left as it is, and has its diagnostics.
pub(crate) fn formatting(subject: &Subject<'_>) -> Option<Vec<TextEdit>> {
    let old = subject.file.text();
    let new = gullin_decay::format(old).ok().filter(|_| subject.is_script())?;
    Some(Vec::from_iter((new != old).then(|| subject.lines.edit(&(0..old.len()), new))))
}

/// What is wrong with a script, as far as that shows without the bodies of other scripts' functions.
pub(crate) fn problems_of_script(project: &Project, file: &SourceFile) -> Vec<Problem> {
    let (code, position) = project.with_script(&project.code_around(Some(file)), file);
    let mut problems = code.compile_problems(position).to_vec();
    problems.extend(code.name_problems(position, &project.assets(), &project.vocabulary));
    problems
}
