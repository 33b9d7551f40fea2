//! The one shape that every complaint about a user's files takes: file, place, cause, next step.

use std::fmt;
use std::ops::Range;

use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::files::{self, Files};
use codespan_reporting::term::{self, Chars, Config};

use crate::SourceFile;

/// A minified file is one enormous line, which helps nobody as an excerpt.
const LONGEST_EXCERPT: usize = 240;

/// Something wrong with a user's files. It displays as a compiler's message does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ProblemKind,
    code: Option<String>,
    message: String,
    place: Option<Place>,
    notes: Vec<String>,
}

/// What sort of thing is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A mistake.
    Error,
    /// A feature, named here, that is valid but that Gullin does not draw or run.
    Unsupported(String),
    /// Something that works, but probably not as its author meant.
    Warning,
}

/// A file, and perhaps a span of it. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) file: SourceFile,
    pub(crate) span: Option<Range<usize>>,
}

impl Problem {
    /// A problem of any kind.
    pub fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            code: None,
            message: message.into(),
            place: None,
            notes: Vec::new(),
        }))
    }

    /// A mistake.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ProblemKind::Error, message)
    }

    /// Something that works, but probably not as meant.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(ProblemKind::Warning, message)
    }

    /// Sets its place.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Sets its place, unless it already has one.
    #[must_use]
    pub fn or_at(self, place: impl FnOnce() -> Place) -> Self {
        if self.0.place.is_some() { self } else { self.at(place()) }
    }

    /// Removes its place, so that it can be given another. A span that it had becomes a note.
    #[must_use]
    pub fn unplaced(mut self) -> Self {
        let place = self.0.place.take().filter(|place| place.span.is_some());
        self.0.notes.splice(..0, place.map(|place| format!("see {place}")));
        self
    }

    /// Sets its file by name, for when the file's text is not at hand.
    #[must_use]
    pub fn in_file(self, name: &str) -> Self {
        self.at(SourceFile::new(name, "").whole())
    }

    /// Gives it a stable id.
    #[must_use]
    pub fn with_code(mut self, code: impl Into<String>) -> Self {
        self.0.code = Some(code.into());
        self
    }

    /// Puts the subject, such as an entity, in front of the cause.
    #[must_use]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    /// Adds a line of detail.
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Adds the next step.
    #[must_use]
    pub fn help(self, help: impl fmt::Display) -> Self {
        self.note(format!("help: {help}"))
    }

    /// Adds the next step, if one is known.
    #[must_use]
    pub fn maybe_help(self, help: Option<impl fmt::Display>) -> Self {
        help.into_iter().fold(self, Self::help)
    }

    /// Makes an unsupported feature only a warning, for a command that is not a test of it.
    #[must_use]
    pub fn tolerating_unsupported(self) -> Self {
        if matches!(self.0.kind, ProblemKind::Unsupported(_)) { self.into_warning() } else { self }
    }

    /// Makes it only a warning.
    #[must_use]
    pub fn into_warning(mut self) -> Self {
        self.0.kind = ProblemKind::Warning;
        self
    }

    /// Makes it a mistake.
    #[must_use]
    pub(crate) fn into_error(mut self) -> Self {
        self.0.kind = ProblemKind::Error;
        self
    }

    /// What sort of thing is wrong.
    pub fn kind(&self) -> &ProblemKind {
        &self.0.kind
    }

    /// Whether it is only a warning.
    pub fn is_warning(&self) -> bool {
        self.0.kind == ProblemKind::Warning
    }

    /// Its stable id, if it has one.
    pub fn code(&self) -> Option<&str> {
        self.0.code.as_deref()
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The cause and its notes on one line, for a message that has a place of its own.
    pub fn summary(&self) -> String {
        let notes = self.0.notes.iter().map(|note| note.trim_start_matches("help: "));
        std::iter::once(self.message()).chain(notes).collect::<Vec<_>>().join("; ")
    }

    /// Its details and its next step, a line for each.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The name that it suggests in place of a misspelt one, as [`did_you_mean`](crate::did_you_mean) words that.
    pub fn suggestion(&self) -> Option<&str> {
        self.0
            .notes
            .iter()
            .chain([&self.0.message])
            .find_map(|note| Some(note.split_once("did you mean `")?.1.split_once("`?")?.0))
    }

    /// Where it is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { code, message, place, notes, .. } = &*self.0;
        let severity = if self.is_warning() { Severity::Warning } else { Severity::Error };
        let mut diagnostic = Diagnostic::new(severity).with_message(message);
        diagnostic.code.clone_from(code);
        let file = Quoted(
            place.as_ref().map_or_else(|| SourceFile::new("", ""), |place| place.file.clone()),
        );
        match place.as_ref().map(|place| (place, place.excerpt())) {
            Some((_, Some(span))) => diagnostic.labels.push(Label::primary((), span)),
            Some((place, None)) => diagnostic.message += &format!("\n  --> {place}"),
            None => {}
        }
        diagnostic.notes.clone_from(notes);
        let config = Config { chars: Chars::ascii(), ..Config::default() };
        let text = term::emit_into_string(&config, &file, &diagnostic).map_err(|_| fmt::Error)?;
        f.write_str(text.trim_end())
    }
}

impl std::error::Error for Problem {}

/// The file that a message quotes from.
struct Quoted(SourceFile);

impl<'a> Files<'a> for Quoted {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(self.0.name())
    }

    fn source(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(self.0.text())
    }

    fn line_index(&'a self, (): (), at: usize) -> Result<usize, files::Error> {
        Ok(self.0.line_at(at))
    }

    fn line_range(&'a self, (): (), line: usize) -> Result<Range<usize>, files::Error> {
        self.0.line(line).ok_or(files::Error::FileMissing)
    }
}

impl Place {
    /// The name of its file.
    pub fn file_name(&self) -> &str {
        self.file.name()
    }

    /// Its file, with the text that it is a place in.
    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    /// Its bytes, unless it is a whole file.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// Its line and column, each from 1, unless it is a whole file.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let start = self.span.as_ref()?.start;
        let line = self.file.line_at(start);
        let before = &self.file.text()[self.file.line(line)?.start..start];
        Some((line + 1, before.chars().count() + 1))
    }

    /// The line that it starts on, without the spaces around that. It is empty for a whole file.
    pub fn line_text(&self) -> &str {
        let line =
            self.span.as_ref().and_then(|span| self.file.line(self.file.line_at(span.start)));
        self.file.text()[line.unwrap_or_default()].trim()
    }

    fn excerpt(&self) -> Option<Range<usize>> {
        let span = self.span.clone()?;
        let line = self.file.line(self.file.line_at(span.start))?;
        let length = self.file.text()[line].trim_end_matches('\n').len();
        (length <= LONGEST_EXCERPT).then_some(span)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.file.name())?;
        self.line_and_column().map_or(Ok(()), |(line, column)| write!(f, ":{line}:{column}"))
    }
}

/// One or more problems that together stop something from opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

impl std::error::Error for Problems {}
