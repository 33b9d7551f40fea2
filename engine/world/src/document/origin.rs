use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::migrate::FORMER_KEYS;
use crate::json::{self, Fault, Locator, Path};
use crate::{Place, Problem, SourceFile, did_you_mean};

/// The text a document came from, for saying where in it something is.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) file: SourceFile,
    /// The span of each entity, by id, because migrations and edits change positions. It is built
    /// when the first problem needs it.
    entities: OnceLock<BTreeMap<String, Range<usize>>>,
    locator: Locator,
}

impl Origin {
    pub(crate) fn new(file: SourceFile) -> Self {
        Self { file, entities: OnceLock::new(), locator: Locator::default() }
    }

    pub(crate) fn place(&self, path: &[impl AsRef<str>]) -> Place {
        let text = self.file.text();
        let whole = text.len() - text.trim_start().len()..text.len();
        self.file.place(self.locator.locate(text, whole, path))
    }

    pub(crate) fn problem(&self, fault: &Fault) -> Problem {
        Problem::invalid(fault.message()).at(self.place(&fault.path))
    }

    /// A warning for each key that the file's format does not have. `known` is a list of words.
    pub(crate) fn unknown_keys(&self, paths: &[Path], known: &str) -> Vec<Problem> {
        let warn = |path: &Path| {
            let key = path.last().filter(|key| !matches!(key.as_str(), "editor" | "$schema"))?;
            let warning = Problem::warning(format!("unknown key `{key}` does nothing"));
            Some(
                warning
                    .at(self.place(path))
                    .maybe_help(did_you_mean(key, known.split_whitespace())),
            )
        };
        paths.iter().filter_map(warn).collect()
    }

    /// The place of a value inside an entity, or of the entity's id if the text has no such value.
    pub(crate) fn in_entity(&self, id: &str, path: &[impl AsRef<str>]) -> Place {
        let text = self.file.text();
        let entities = self.entities.get_or_init(|| {
            let spans = json::elements(text, json::locate(text, 0..text.len(), &["entities"]));
            let id = |span| serde_json::from_str(&text[json::locate(text, span, &["id"])]).ok();
            spans.into_iter().filter_map(|span| Some((id(span.clone())?, span))).collect()
        });
        let Some(entity) = entities.get(id) else { return self.file.whole() };
        let as_written = |key| {
            let locate = |key| self.locator.locate(text, entity.clone(), &["components", key]);
            let former = FORMER_KEYS
                .iter()
                .find(|(current, _)| *current == key && locate(key) == locate(""));
            former.map_or(key, |&(_, former)| former)
        };
        let path: Vec<&str> = path.iter().map(|key| as_written(key.as_ref())).collect();
        match self.locator.locate(text, entity.clone(), &path) {
            span if span == *entity => self.file.place(self.locator.locate(text, span, &["id"])),
            span => self.file.place(span),
        }
    }
}
