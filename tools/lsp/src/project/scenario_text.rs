//! What a scenario's text holds and names. Unlike the harness's reader, this goes on after any mistake.

use std::path::{Path, PathBuf};

use gullin_decay::SnippetKind;
use gullin_disk as disk;
use gullin_project::Unsaved;
use gullin_scenario::KeyContent;
use gullin_world::SourceFile;

use super::{Node, Quoted};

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
    /// The name of a key, a button or an action.
    Control(Quoted),
    /// Anything else, such as an edit.
    Data(Node),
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
            self.add_value(&file, "always", top.get("always"));
        }
        for (key, value) in top.get("step").items().iter().flat_map(Node::entries) {
            match key.text.as_str() {
                "drive" => self.bots.extend(paths(value)),
                "include" => {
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

    fn add_value(&mut self, file: &SourceFile, key: &str, value: &Node) {
        let texts = value.items().iter().filter_map(Node::quoted).cloned();
        let mut add = |content| self.contents.push((file.clone(), content));
        match KeyContent::of(key) {
            Some(KeyContent::Controls) => texts.map(Content::Control).for_each(add),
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
