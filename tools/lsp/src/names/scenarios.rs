//! The names in a scenario: those in its Decay, and those in its edits.

use gullin_decay::{Origin, SymbolKind, Type};
use gullin_disk as disk;
use gullin_session::AnalysedCode;
use gullin_world::{SceneDocument, SourceFile};

use super::properties::spot_of;
use super::scenes::LazyWorld;
use super::{Finder, Name, Source, Spot};
use crate::project::{Content, Node, ScenarioText};

/// The values that a scenario's `let` steps have remembered so far.
#[derive(Default)]
pub(crate) struct Remembered {
    pub(crate) variables: Vec<(String, Type)>,
    /// Where each of them is named.
    spots: Vec<Spot>,
}

impl Remembered {
    /// Takes in the next of a scenario's contents.
    pub(crate) fn pass(&mut self, code: &AnalysedCode, file: &SourceFile, content: &Content) {
        if let Content::Code { kind, code: value, remembered_as: Some(name) } = content {
            let ty = code.snippet(*kind, &value.text, &self.variables).ty;
            self.variables.push((name.text.clone(), ty));
            self.spots.push(spot_of(file, name));
        }
    }

    /// Points a name at the `let` that gives it, if it is one of these.
    fn resolve(&self, name: &mut Name) {
        let is_given = matches!(name.symbol.origin, Origin::Provided(_));
        if is_given && name.symbol.kind == SymbolKind::Variable {
            let position = self.variables.iter().rposition(|(own, _)| **own == *name.symbol.name);
            name.declared = position.map(|position| self.spots[position].clone());
        }
    }
}

impl Finder<'_> {
    pub(super) fn scenario(&mut self, scenario: &ScenarioText) {
        let (project, code) = (self.project, self.code);
        let world = LazyWorld::new(project, || {
            let saved = disk::open_scene(scenario.scene.as_ref()?).ok()?.document;
            match project.unsaved.get(saved.file().name()) {
                Some(file) => SceneDocument::parse(file.clone()).ok(),
                None => Some(saved),
            }
        });
        let mut remembered = Remembered::default();
        for (file, content) in &scenario.contents {
            match content {
                Content::Code { kind, code: text, remembered_as } => {
                    let (first, spelling) = (self.names.found.len(), text.spelling(file.text()));
                    let found = code.snippet(*kind, &text.text, &remembered.variables);
                    let source = Source {
                        file,
                        text: &text.text,
                        in_file: &|range| spelling.in_file(range),
                    };
                    self.decay(&source, &found.analysis.occurrences, &found.literals, Some(&world));
                    self.names.found[first..].iter_mut().for_each(|name| remembered.resolve(name));
                    remembered.pass(code, file, content);
                    if let Some(name) = remembered_as {
                        let symbol = gullin_decay::Symbol::given(&name.text, found.ty);
                        let spot = spot_of(file, name);
                        self.names.found.push(Name {
                            declared: Some(spot.clone()),
                            spot,
                            symbol,
                            is_certain: true,
                        });
                    }
                }
                Content::Data(value) => self.edits(file, value, &world),
                Content::Name(..) => {}
            }
        }
        for file in &scenario.broken {
            self.names.unread.push(Spot { file: file.clone(), bytes: 0..file.text().len() });
        }
    }

    /// An edit or a list of them, as a step or a rule has.
    fn edits(&mut self, file: &SourceFile, value: &Node, world: &LazyWorld<'_>) {
        for (command, edit) in value.items().iter().flat_map(Node::entries) {
            match (command.text.as_str(), edit.get("field").quoted()) {
                ("create", _) => self.entity(file, edit, world),
                ("set" | "unset", Some(field)) => {
                    let spelling = field.spelling(file.text());
                    let spot = |range| Spot { file: file.clone(), bytes: spelling.in_file(range) };
                    self.field_path(&field.text, &spot, edit.get("to"), |finder, part| {
                        let id = edit.get("entity").text();
                        finder.scripts_on(id.and_then(|id| world.entity(id)), part)
                    });
                }
                _ => {}
            }
        }
    }
}
