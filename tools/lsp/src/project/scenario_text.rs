//! What a scenario's text holds and names. Unlike the harness's reader, this goes on after any mistake.

use std::path::{Path, PathBuf};

use gullin_decay::SnippetKind;
use gullin_disk as disk;
use gullin_project::Unsaved;
use gullin_runner::Checkable;
use gullin_scenario::KeyContent;
use gullin_world::{FileKind, SourceFile};

use super::{Node, Quoted, SCRIPT};

#[derive(Debug, Default)]
pub(crate) struct ScenarioText {
    pub(crate) path: PathBuf,
    /// A scene, or a project's folder.
    pub(crate) scene: Option<PathBuf>,
    pub(crate) helpers: Vec<PathBuf>,
    pub(crate) bots: Vec<PathBuf>,
    includes: Vec<PathBuf>,
    /// The values of its steps and of those that it includes, in order, each with its file.
    pub(crate) contents: Vec<(SourceFile, Content)>,
    /// The files among those that are not valid TOML, and so may hold more.
    pub(crate) broken: Vec<SourceFile>,
}

#[derive(Debug)]
pub(crate) enum Content {
    Code {
        kind: SnippetKind,
        code: Quoted,
        /// The name that a `let` gives to its value.
        remembered_as: Option<Quoted>,
    },
    /// A text that is the name of something.
    Name(Named, Quoted),
    /// Anything else, such as an edit.
    Data(Node),
}

/// What a text in a scenario is the name of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Named {
    /// A key, a button or an action.
    Control,
    /// An entity, by its id or its name.
    Entity,
    /// A file of some kind, by its path from the file that names it.
    File(Checkable),
}

impl ScenarioText {
    pub(crate) fn read(path: &Path, unsaved: &Unsaved) -> Self {
        let mut scenario = Self { path: path.to_owned(), ..Self::default() };
        scenario.add_file(path, unsaved);
        scenario
    }

    /// Its helpers, its bots and its files of steps.
    pub(crate) fn named_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.helpers.iter().chain(&self.bots).chain(&self.includes)
    }

    fn add_file(&mut self, path: &Path, unsaved: &Unsaved) {
        let Ok(file) = super::read(path, unsaved) else { return };
        let (top, is_whole) = Node::from_toml(file.text());
        if !is_whole {
            self.broken.push(file.clone());
        }
        let paths = |node: &Node| -> Vec<PathBuf> {
            let resolve = |written: &str| path.with_file_name("").join(written.replace('\\', "/"));
            let written = node.items().iter().filter_map(Node::text);
            written.map(|text| disk::as_on_disk(disk::absolute(&resolve(text)))).collect()
        };
        if path == self.path {
            self.scene = paths(top.get("scene")).pop();
            self.helpers = paths(top.get("helpers"));
            self.add_names(&file, Named::File(Checkable::Game(FileKind::Scene)), top.get("scene"));
            self.add_names(&file, Named::File(SCRIPT), top.get("helpers"));
            self.add_value(&file, "always", top.get("always"));
        }
        for (key, value) in top.get("step").items().iter().flat_map(Node::entries) {
            match key.text.as_str() {
                "drive" => {
                    self.add_names(&file, Named::File(SCRIPT), value);
                    self.bots.extend(paths(value));
                }
                "include" => {
                    self.add_names(&file, Named::File(Checkable::Steps), value);
                    for included in paths(value) {
                        // A file's names are the same however often it is included.
                        if included != self.path && !self.includes.contains(&included) {
                            self.includes.push(included.clone());
                            self.add_file(&included, unsaved);
                        }
                    }
                }
                key => self.add_value(&file, key, value),
            }
        }
    }

    fn add_names(&mut self, file: &SourceFile, named: Named, value: &Node) {
        for text in value.items().iter().filter_map(Node::quoted) {
            self.contents.push((file.clone(), Content::Name(named, text.clone())));
        }
    }

    fn add_value(&mut self, file: &SourceFile, key: &str, value: &Node) {
        let texts = value.items().iter().filter_map(Node::quoted).cloned();
        let mut add = |content| self.contents.push((file.clone(), content));
        match KeyContent::of(key) {
            Some(KeyContent::Controls) => self.add_names(file, Named::Control, value),
            Some(KeyContent::Targets) => {
                for table in value.items() {
                    self.add_names(file, Named::Entity, table);
                    for key in ["at", "within", "from", "to"] {
                        self.add_names(file, Named::Entity, table.get(key));
                    }
                }
            }
            Some(KeyContent::Code(kind)) => {
                for code in texts {
                    add(Content::Code { kind, code, remembered_as: None });
                }
                for (name, value) in value.entries() {
                    if let Some(code) = value.quoted().cloned() {
                        add(Content::Code { kind, code, remembered_as: Some(name.clone()) });
                    }
                }
            }
            None => add(Content::Data(value.clone())),
        }
    }
}
