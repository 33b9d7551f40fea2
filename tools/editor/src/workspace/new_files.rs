//! Making new files: what each kind is called, where it goes, and what it starts with.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_world::edit::{Edit, Reorder};
use gullin_world::{AssetId, Problem, SceneDocument, SourceFile};
use serde_json::{Value, json};

use super::{Leaving, Question, Workspace};
use crate::documents::{Document, SceneFile};
use crate::project::{NEW_SCENE, write_new};

/// A file that is waiting for its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NewFile {
    Scene,
    /// A copy of the current scene or prefab, with its unsaved edits.
    Copy,
    /// A prefab of the selected entity, which becomes its first instance.
    Prefab,
    Script,
    Profile,
    TileSet,
    /// What has been played.
    Scenario,
}

impl NewFile {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Scene => "New scene",
            Self::Copy => "Save as",
            Self::Prefab => "Make a prefab",
            Self::Script => "New script",
            Self::Profile => "New profile",
            Self::TileSet => "New tile set",
            Self::Scenario => "Save play as a scenario",
        }
    }
}

impl Workspace {
    pub(crate) fn ask_name(&mut self, file: NewFile) {
        let text = match file {
            NewFile::Prefab => self.selection().last().cloned().unwrap_or_default(),
            _ => String::new(),
        };
        self.question = Some(Question::Name { file, text, refusal: None });
    }

    /// The folder that a new file's name starts from, and the ending that it is given.
    pub(crate) fn home_of(&self, file: NewFile) -> (PathBuf, &'static str) {
        let ending = match file {
            NewFile::Scenario => {
                return (self.tests.folder.clone(), gullin_scenario::Scenario::SUFFIX);
            }
            NewFile::Copy if self.scene().is_some_and(SceneFile::is_prefab) => ".prefab",
            NewFile::Scene | NewFile::Copy => ".scene",
            NewFile::Prefab => ".prefab",
            NewFile::Script => ".decay",
            NewFile::Profile => ".profile",
            NewFile::TileSet => ".tileset",
        };
        (self.project.root.clone(), ending)
    }

    /// Makes a new file, and opens it. It never replaces one.
    pub(crate) fn make_file(&mut self, file: NewFile, name: &str) -> Result<(), Problem> {
        let ((folder, ending), name) = (self.home_of(file), name.trim());
        let stem = name.strip_suffix(ending).unwrap_or(name);
        if stem.is_empty() || stem.ends_with(['/', '\\']) {
            return Err(Problem::invalid("give it a name"));
        }
        let id = AssetId::new(&format!("{stem}{ending}"))
            .map_err(|error| Problem::invalid(error.to_string()))?;
        if !id.as_str().split('/').all(disk::is_searched) {
            return Err(Problem::invalid(format!("Gullin would not look for a file at `{id}`"))
                .help("choose another name"));
        }
        let path = folder.join(id.as_str());
        let text = match file {
            NewFile::Scenario => return self.save_recording(&path),
            NewFile::Prefab => return self.make_prefab(&id, &path),
            NewFile::Scene => NEW_SCENE.to_owned(),
            NewFile::Copy => {
                self.scene().and_then(Document::text).ok_or(Problem::invalid("no scene is open"))?
            }
            NewFile::Script => script_text(super::entities::stem_of(&id)),
            NewFile::Profile => gullin_world::canonical_json(
                &json!({ "format_version": 1, "name": super::entities::stem_of(&id), "values": {} }),
            ),
            NewFile::TileSet => {
                let face = json!({ "sprite": "procedural:checkerboard", "size": [1, 1], "offset": [0, 0.5] });
                gullin_world::canonical_json(
                    &json!({ "format_version": 1, "tiles": { "block": { "faces": { "top": face } } } }),
                )
            }
        };
        write_new(&path, text.as_bytes())?;
        if file == NewFile::Copy {
            self.discard(Leaving::Scene(self.current));
        }
        self.reread_files();
        self.open_file(&path);
        Ok(())
    }

    fn make_prefab(&mut self, prefab: &AssetId, path: &Path) -> Result<(), Problem> {
        let none = || Problem::invalid("select the entity to make a prefab of");
        let (world, root) = self.unstyled_world().zip(self.primary()).ok_or_else(none)?;
        let (id, written) = (world.label(root), world.written(root));
        let text = world.as_prefab(root);
        SceneDocument::parse_prefab(SourceFile::new(prefab.as_str(), text.as_str()))?;
        let mut instance = json!({ "id": id, "prefab": { "source": prefab.as_str() } });
        for key in ["parent", "transform_3d"] {
            instance[key] = written.get(key).cloned().unwrap_or(Value::Null);
        }
        let is_outside = |&entity: &_| !world.with_ancestors(entity).any(|above| above == root);
        let next = world.in_scene().skip_while(|&entity| entity != root).find(is_outside);
        let next = next.map(|entity| world.label(entity));
        let edits = [
            Edit::Remove(id.clone()),
            Edit::Create(instance.as_object().cloned().unwrap_or_default()),
            Edit::Reorder(Reorder::new(&id, next.as_deref())),
        ];
        write_new(path, text.as_bytes())?;
        self.reread_files();
        self.try_edit("Make a prefab", &edits).inspect_err(|_| _ = std::fs::remove_file(path))
    }
}

/// An empty script, which is named after its file.
fn script_text(stem: &str) -> String {
    let words =
        stem.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect();
    let name = if name.starts_with(char::is_alphabetic) { name } else { format!("Script{name}") };
    format!("script {name} {{\n    fn update(dt: number) {{\n    }}\n}}\n")
}
