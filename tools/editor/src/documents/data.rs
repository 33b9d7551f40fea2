//! A sheet, a tile set or a profile that is open.

use gullin_world::{FileKind, Problem, Profile, Sheet, SourceFile, canonical_json, check_tile_set};
use serde_json::Value;

use super::{Document, Gesture, Steps, TrackedFile};
use crate::project::Project;

pub(crate) struct DataFile {
    file: TrackedFile,
    /// The text that was loaded, or why there is none to edit.
    loaded: Result<SourceFile, Problem>,
    /// Its content as it was loaded, and then after each step.
    versions: Vec<Value>,
    steps: Steps,
}

impl DataFile {
    /// A document that has yet to be loaded.
    pub(crate) fn new(file: TrackedFile) -> Self {
        let loaded = Err(Problem::invalid("it has not been read"));
        Self { file, loaded, versions: Vec::new(), steps: Steps::default() }
    }

    /// Its content, or why it did not open.
    pub(crate) fn value(&self) -> Result<&Value, &Problem> {
        self.loaded.as_ref().map(|_| &self.versions[self.steps.done()])
    }

    /// Replaces its content as one step, unless that brings in a mistake.
    pub(crate) fn edit(
        &mut self,
        label: &str,
        value: Value,
        gesture: Gesture,
        project: &Project,
    ) -> Result<(), Problem> {
        let current = self.value().map_err(Problem::clone)?;
        if *current == value {
            return Ok(());
        }
        let known = self.mistakes(current, project);
        let is_new = |mistake: &Problem| known.iter().all(|old| old.message() != mistake.message());
        if let Some(mistake) = self.mistakes(&value, project).into_iter().find(is_new) {
            return Err(mistake);
        }
        self.steps.push(label, gesture);
        self.versions.truncate(self.steps.done());
        self.versions.push(value);
        Ok(())
    }

    fn mistakes(&self, value: &Value, project: &Project) -> Vec<Problem> {
        let file = SourceFile::new(self.file.name(), canonical_json(value));
        let mut problems = match FileKind::of(&self.file.short_name()) {
            Some(FileKind::TileSet) => check_tile_set(file, project.assets.clone()),
            Some(FileKind::Sheet) => Sheet::parse(file).err().into_iter().collect(),
            _ => Profile::parse(file).err().into_iter().collect(),
        };
        problems.retain(|problem| !problem.is_warning());
        problems
    }
}

/// The content of a file, which the editor can change only if it is a JSON object.
fn parse(file: &SourceFile) -> Result<Value, Problem> {
    let fields = serde_json::from_str(file.text());
    fields.map(Value::Object).map_err(|error| Problem::invalid(error.to_string()).at(file.whole()))
}

impl Document for DataFile {
    fn file(&self) -> &TrackedFile {
        &self.file
    }

    fn file_mut(&mut self) -> &mut TrackedFile {
        &mut self.file
    }

    fn steps(&self) -> &Steps {
        &self.steps
    }

    fn text(&self) -> Option<String> {
        let (loaded, value) = (self.loaded.as_ref().ok()?.text(), self.value().ok()?);
        let newline = if loaded.contains("\r\n") { "\r\n" } else { "\n" };
        let is_unchanged = *value == self.versions[0];
        Some(if is_unchanged {
            loaded.to_owned()
        } else {
            canonical_json(value).replace('\n', newline)
        })
    }

    fn load(&mut self, source: Result<SourceFile, Problem>, _: &Project) {
        self.steps = Steps::default();
        self.loaded = source.and_then(|file| {
            self.versions = vec![parse(&file)?];
            Ok(file)
        });
    }

    fn undo(&mut self) -> Result<(), Problem> {
        self.steps.note_undo();
        Ok(())
    }

    fn redo(&mut self) -> Result<(), Problem> {
        self.steps.note_redo();
        Ok(())
    }
}
