//! Every name that a project's files give to anything.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_decay::Usage;
use gullin_model::Model;
use gullin_sim::Actions;
use gullin_world::components::MapWalls;
use gullin_world::{
    AssetId, AssetSource, FileKind, ImageFile, Problem, SceneDocument, SourceFile, Word,
    builtin_tile_set, did_you_mean, one_of,
};

use crate::state::{Codebase, NameKind};

/// Where each sort of name is declared: a component, and the field that the name is directly under.
const DECLARATIONS: [(&str, &str, NameKind); 9] = [
    ("sindri.tags", "tags", NameKind::Tag),
    ("sindri.input.actions", "name", NameKind::Action),
    ("sindri.animation.sprite", "clips", NameKind::Clip),
    ("sindri.sequence", "sequences", NameKind::Sequence),
    ("sindri.sequence", "name", NameKind::Cue),
    ("sindri.physics2d.world", "layers", NameKind::PhysicsLayer),
    ("sindri.physics3d.world", "layers", NameKind::Physics3dLayer),
    ("gullin.projected_map", "name", NameKind::MapLayer),
    ("gullin.projected_map", "tags", NameKind::Tile),
];

/// The names in all the scenes, prefabs and scripts of a project, since play can lead to any of
/// them.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    declared: BTreeMap<NameKind, BTreeSet<Arc<str>>>,
    /// The ids inside prefabs, which follow an instance's own id and a `/`.
    member_ids: BTreeSet<Arc<str>>,
    /// Every text in a script or in a component. Any of them could be a key that a script uses.
    texts: BTreeSet<Arc<str>>,
    /// Those that are in components. Only data can declare a tile, so a script's own text is no proof of one.
    component_texts: BTreeSet<Arc<str>>,
    /// The texts that scripts join to something else.
    fragments: BTreeSet<Arc<str>>,
    /// Tile sets, sheets and profiles.
    data: Vec<SourceFile>,
    /// The documents that Gullin cannot parse. Any name that appears in quotes in one is assumed to
    /// exist.
    unread: Vec<SourceFile>,
    /// The name of the `.actions` file that has each action. No scene takes its actions from those.
    actions_in_files: BTreeMap<Arc<str>, String>,
}

impl Vocabulary {
    /// Reads every document of a project. `code` is its scripts, without the helpers of any test.
    pub fn of(assets: &Arc<dyn AssetSource>, code: &Codebase) -> Self {
        let mut vocabulary = Self::default();
        for id in assets.all() {
            let name = id.as_str().to_ascii_lowercase();
            let ending = name.trim_end_matches(".json").rsplit('.').next().unwrap_or_default();
            if matches!(ending, "scene" | "prefab" | "tileset" | "sheet" | "profile" | "actions")
                && let Ok(file) = assets.text(&id)
            {
                vocabulary.add_file(ending, file);
            }
            if id.kind() == Some(FileKind::Aseprite) {
                vocabulary.add_aseprite_names(&**assets, &id);
            }
            if id.kind() == Some(FileKind::Model) {
                vocabulary.add_model_names(&**assets, &id);
            }
        }
        for name in assets.listed_scene_names() {
            if let Some(Ok(file)) = assets.listed_scene(&name) {
                vocabulary.add_file("scene", file);
            }
        }
        for literal in (0..code.program.files()).flat_map(|file| code.program.literals(file)) {
            vocabulary.texts.insert(literal.text.clone());
            if literal.usage == Usage::Joined && !literal.text.trim().is_empty() {
                vocabulary.fragments.insert(literal.text.clone());
            }
        }
        if vocabulary.texts.contains(gullin_voxel::builtin::ID) {
            vocabulary.data.push(builtin_tile_set());
        }
        for (key, _) in code.program.state_keys() {
            vocabulary.declare(NameKind::GameKey, key);
        }
        for bus in ["master", "music", "effects"] {
            vocabulary.declare(NameKind::Bus, bus);
        }
        vocabulary
    }

    /// Adds the names of a scene that may be outside the project's asset root.
    pub fn add_scene(&mut self, scene: &SceneDocument) {
        self.declare(NameKind::Scene, scene.name());
        self.add_words(scene, false);
    }

    /// The names of one kind that it knows to be declared.
    pub fn names(&self, kind: NameKind) -> impl Iterator<Item = &str> {
        self.declared.get(&kind).into_iter().flatten().map(|name| &**name)
    }

    /// Returns a problem if nothing in the project has this name. `is_known` accepts further names,
    /// such as those seen in a run.
    pub fn check(
        &self,
        kind: NameKind,
        name: &str,
        is_known: &dyn Fn(&str) -> bool,
    ) -> Result<(), Problem> {
        let quoted = format!("\"{name}\"");
        let is_in = |files: &[SourceFile]| files.iter().any(|file| file.text().contains(&quoted));
        let is_declared = |name: &str| self.has(kind, name) || is_known(name);
        let exists = is_declared(name)
            || is_in(&self.unread)
            || match kind {
                NameKind::EntityId => self.is_member_of_instance(name, &is_declared),
                NameKind::GameKey | NameKind::SaveKey | NameKind::Bus => {
                    let could_build =
                        |part: &Arc<str>| name.starts_with(&**part) || name.ends_with(&**part);
                    self.texts.contains(name)
                        || is_in(&self.data)
                        || self.fragments.iter().any(could_build)
                }
                NameKind::Tile => {
                    // A tile of a map's own is named by its texture, and a sheet's cell by its index.
                    self.component_texts.contains(name)
                        || is_in(&self.data)
                        || name.parse::<u32>().is_ok()
                }
                _ => false,
            };
        if exists {
            return Ok(());
        }
        let problem = Problem::invalid(format!("the project has no {} `{name}`", kind.noun()));
        Err(problem.maybe_help(self.advice(kind, name)))
    }

    fn advice(&self, kind: NameKind, name: &str) -> Option<String> {
        let known = self.declared.get(&kind).into_iter().flatten();
        match kind {
            NameKind::Action if let Some(file) = self.actions_in_files.get(name) => Some(format!(
                "{file} has it, but a game reads only a scene's `sindri.input.actions`; copy it there"
            )),
            NameKind::EntityId if self.has(NameKind::EntityName, name) => {
                let id = did_you_mean(name, known).map(|hint| format!("; {hint}"));
                Some(format!(
                    "that is a name, which `World.find` looks for{}",
                    id.unwrap_or_default()
                ))
            }
            NameKind::EntityId if self.member_ids.contains(name) => Some(
                "what is spawned from a prefab has no id; look for its name or its tag".to_owned(),
            ),
            NameKind::EntityName if self.has(NameKind::EntityId, name) => {
                let name = did_you_mean(name, known).map(|hint| format!("; {hint}"));
                Some(format!(
                    "that is an id, which `Test.entity` looks for{}",
                    name.unwrap_or_default()
                ))
            }
            NameKind::Tile => {
                let in_data =
                    self.data.iter().flat_map(|file| file.text().split('"').skip(1).step_by(2));
                did_you_mean(
                    name,
                    known.chain(&self.component_texts).map(|text| &**text).chain(in_data),
                )
            }
            NameKind::GameKey | NameKind::SaveKey | NameKind::Bus => {
                did_you_mean(name, known.chain(&self.texts))
            }
            _ => one_of(name, known),
        }
    }

    /// Whether an id is like `gate/flag`: that of an entity, and then that of something in a prefab.
    fn is_member_of_instance(&self, id: &str, is_declared: &dyn Fn(&str) -> bool) -> bool {
        id.match_indices('/').any(|(at, _)| {
            let members = &id[at + 1..];
            is_declared(&id[..at])
                && (self.member_ids.contains(members)
                    || members.split('/').all(|member| self.member_ids.contains(member)))
        })
    }

    fn has(&self, kind: NameKind, name: &str) -> bool {
        self.declared.get(&kind).is_some_and(|names| names.contains(name))
    }

    fn declare(&mut self, kind: NameKind, name: &str) {
        if !self.has(kind, name) {
            self.declared.entry(kind).or_default().insert(name.into());
        }
    }

    fn add_file(&mut self, ending: &str, file: SourceFile) {
        match ending {
            "scene" => match SceneDocument::parse(file.clone()) {
                Ok(scene) => self.add_scene(&scene),
                Err(_) => self.unread.push(file),
            },
            "prefab" => match SceneDocument::parse_prefab(file.clone()) {
                Ok(prefab) => self.add_words(&prefab, true),
                Err(_) => self.unread.push(file),
            },
            "actions" => {
                let actions = Actions::parse_file(file.clone()).unwrap_or_default().0.actions;
                for action in actions.iter() {
                    self.actions_in_files.insert(action.name.clone(), file.name().to_owned());
                }
            }
            _ => self.data.push(file),
        }
    }

    /// Adds the tags and the slices of an Aseprite file. One that cannot be read is reported by the
    /// scenes that use it.
    fn add_aseprite_names(&mut self, assets: &dyn AssetSource, id: &AssetId) {
        let Ok(bytes) = assets.read(id) else { return };
        let Ok(Some(sheet)) = ImageFile::open(id.as_str(), &bytes).and_then(|file| file.sheet())
        else {
            return;
        };
        for name in sheet.clip_names() {
            self.declare(NameKind::Clip, name);
        }
        for name in sheet.names() {
            self.declare(NameKind::Tile, name);
        }
    }

    /// Adds the clips of a model. One that cannot be read is reported by the scenes that use it.
    fn add_model_names(&mut self, assets: &dyn AssetSource, id: &AssetId) {
        let Ok(bytes) = assets.read(id) else { return };
        for name in Model::clip_names(&bytes).unwrap_or_default() {
            self.declare(NameKind::Clip, &name);
        }
    }

    fn add_words(&mut self, document: &SceneDocument, is_prefab: bool) {
        document.visit_words(&mut |word| match word {
            Word::Id(id) if is_prefab => _ = self.member_ids.insert(id.into()),
            Word::Id(id) => self.declare(NameKind::EntityId, id),
            Word::Name(name) => self.declare(NameKind::EntityName, name),
            Word::InComponent { component, field, text } => {
                for (own_component, own_field, kind) in DECLARATIONS {
                    if (own_component, own_field) == (component, field) {
                        self.declare(kind, text);
                    }
                }
                if component == "sindri.map_walls" {
                    self.declare(NameKind::EntityName, MapWalls::WALL_NAME);
                }
                // The keys of a payload are field names, so they are not added to the game's own
                // texts.
                if !field.is_empty() && !self.component_texts.contains(text) {
                    let text = Arc::<str>::from(text);
                    self.texts.insert(text.clone());
                    self.component_texts.insert(text);
                }
            }
            _ => {}
        });
    }
}
