//! Analysing the Decay around a cursor, in a script or in a scenario, though it is unfinished.

use std::ops::Range;

use gullin_decay::{Analysis, Cursor, Literal};
use gullin_session::AnalysedCode;
use gullin_world::SourceFile;

use super::Subject;
use crate::names::Remembered;
use crate::project::{Content, Named};

/// What is being typed at a cursor.
pub(super) enum Typing {
    Decay(Box<Decay>),
    /// The name of something in a scenario, with its bytes in the file.
    Name(Named, Range<usize>),
}

pub(super) struct Decay {
    pub(super) cursor: Cursor,
    /// The bytes of the file that a completion replaces.
    pub(super) word: Range<usize>,
    pub(super) code: AnalysedCode,

    /// These two are of the cursor's repaired text.
    pub(super) analysis: Analysis,
    pub(super) literals: Vec<Literal>,
}

impl Typing {
    pub(super) fn at(subject: &Subject<'_>, offset: usize) -> Option<Self> {
        if subject.is_script() {
            in_script(subject, offset)
        } else if subject.is_scenario() {
            in_scenario(subject, offset)
        } else {
            None
        }
    }
}

fn in_script(Subject { project, file, .. }: &Subject<'_>, offset: usize) -> Option<Typing> {
    let cursor = Cursor::new(file.text(), offset)?;
    let repaired = SourceFile::new(file.name(), &*cursor.repaired);
    let (code, position) = project.with_script(&project.code_around(Some(&repaired)), &repaired);
    let (analysis, literals) =
        (code.analysis(position)?.clone(), code.program().literals(position).to_vec());
    let word = cursor.word.clone();
    Some(Typing::Decay(Box::new(Decay { cursor, word, code, analysis, literals })))
}

fn in_scenario(subject: &Subject<'_>, offset: usize) -> Option<Typing> {
    let project = subject.project;
    let scenario = project.scenario_around(subject.path);
    let code = project.code_around(None).with_helpers(project.helpers(&scenario));
    let mut remembered = Remembered::default();
    for (file, content) in &scenario.contents {
        if let Content::Code { code: text, .. } | Content::Name(_, text) = content
            && file.name() == subject.file.name()
            && let spelling = text.spelling(file.text())
            && let Some(inside) = spelling.in_text(offset)
        {
            let kind = match content {
                Content::Code { kind, .. } => kind,
                Content::Name(named, _) => {
                    return Some(Typing::Name(*named, text.inside(file.text())));
                }
                Content::Data(_) => return None,
            };
            let mut cursor = Cursor::new(&text.text, inside)?;
            cursor.declaring_words = &[];
            let found = code.snippet(*kind, &cursor.repaired, &remembered.variables);
            let word = spelling.in_file(cursor.word.clone());
            let (analysis, literals) = (found.analysis, found.literals);
            return Some(Typing::Decay(Box::new(Decay { cursor, word, code, analysis, literals })));
        }
        remembered.pass(&code, file, content);
    }
    None
}
