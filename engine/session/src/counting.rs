//! Counting what a run reaches, and changing its code under it.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_decay::{Literal, Probe, ScriptId, Value};
use gullin_world::{AssetId, AssetSource, EntityId, FileKind, SceneDocument, SourceFile, World};

use crate::game::note_all_in;
use crate::host::API;
use crate::state::Reached;
use crate::{Codebase, Session, Thing, ThingKind};

impl Codebase {
    /// The places at which its runs are counted. There are none unless it is
    /// [counting](Self::compile_counting).
    pub fn probes(&self) -> &[Probe] {
        self.program.probes().unwrap_or_default()
    }

    /// The compiled program.
    pub fn program(&self) -> &gullin_decay::Program {
        &self.program
    }

    /// The scripts that one of the game's files declares.
    pub fn scripts_in(&self, id: &str) -> impl Iterator<Item = &gullin_decay::Script> {
        let file = AssetId::new(id).ok().and_then(|id| self.ids.get(&id)?.as_ref().ok().copied());
        let scripts = self.program.scripts().map(|(_, script)| script);
        scripts.filter(move |script| Some(script.file()) == file)
    }

    /// The game's own files, in the order that probes number them.
    pub fn game_files(&self) -> impl Iterator<Item = &SourceFile> {
        let count = self.ids.values().flatten().count();
        self.files[..count].iter().map(|(file, _)| file)
    }

    /// The game's own scripts, each with its text and its string literals.
    pub fn game_scripts(&self) -> impl Iterator<Item = (&AssetId, &SourceFile, &[Literal])> {
        self.ids.iter().filter_map(|(id, position)| {
            let position = *position.as_ref().ok()?;
            Some((id, self.file(position), self.program.literals(position)))
        })
    }

    /// Whether any of the game's files has an error, or uses something that is not supported.
    pub fn has_errors_in(&self, file: usize) -> bool {
        self.require_sound([file]).is_err()
    }

    /// This code with a new text for a file, in which only the inside of one script differs. It is
    /// `None` if that script no longer compiles.
    pub fn with_script_changed(
        &self,
        file: usize,
        text: &SourceFile,
        script: &str,
    ) -> Option<Self> {
        let program = self.program.with_script_changed(&API, file, text.text(), script)?;
        let mut files = self.files.to_vec();
        files[file].0 = text.clone();
        Some(Self { program: program.into(), files: files.into(), ..self.clone() })
    }

    /// Everything in a project that a run could reach. `scenes` are any that are not among its assets.
    /// A scene or a prefab that does not open is listed, and what is in it is not.
    pub fn all_things(
        &self,
        assets: &Arc<dyn AssetSource>,
        scenes: &[&SceneDocument],
    ) -> BTreeSet<Thing> {
        let mut all = Reached::default();
        let mut add = |kind, file: &SourceFile, document: Option<&SceneDocument>| {
            all.note(kind, file.name(), &[]);
            if let Some(Ok((world, _))) = document.map(|scene| World::load(scene, assets.clone())) {
                note_all_in(&world, &mut all);
            }
        };
        for &scene in scenes {
            add(ThingKind::Scene, scene.file(), Some(scene));
        }
        let ids = assets.all();
        for (kind, file) in documents(assets) {
            let kind = if kind == FileKind::Prefab { ThingKind::Prefab } else { ThingKind::Scene };
            add(kind, &file, SceneDocument::parse_by_name(file.clone()).ok().as_ref());
        }
        for id in &ids {
            if id.kind() == Some(FileKind::Sound) {
                all.note(ThingKind::Sound, "", &[id.as_str()]);
            } else if id.kind().is_some_and(FileKind::is_texture) {
                all.note(ThingKind::Texture, "", &[id.as_str()]);
            }
        }
        for event in self.program.event_names() {
            all.note(ThingKind::Event, "", &[event]);
        }
        all.things().iter().cloned().collect()
    }
}

/// The scenes and the prefabs of a project that can be read as text, each once.
pub fn documents(assets: &Arc<dyn AssetSource>) -> Vec<(FileKind, SourceFile)> {
    let mut found = Vec::new();
    for id in assets.all() {
        if let Some(kind @ (FileKind::Scene | FileKind::Prefab)) = id.kind() {
            found.extend(assets.text(&id).map(|file| (kind, file)));
        }
    }
    for name in assets.listed_scene_names() {
        if let Ok(file) = assets.scene_file(&name)
            && found.iter().all(|(_, known)| known.name() != file.name())
        {
            found.push((FileKind::Scene, file));
        }
    }
    found
}

impl Session {
    /// What it has reached, if its code is [counting](Codebase::compile_counting).
    pub fn reached(&self) -> Option<&Reached> {
        self.game.reached.as_deref()
    }

    /// Takes over the count of frames, and what was reached, from the run that it is a restart of.
    pub fn follow(&mut self, earlier: &Self) {
        self.game.earlier_frames = earlier.frame_of_run();
        if let (Some(own), Some(earlier)) = (&mut self.game.reached, earlier.reached()) {
            let mut both = earlier.clone();
            both.add(own);
            **own = both;
        }
    }

    /// Plays on under code that came from its own by [`Codebase::with_script_changed`].
    pub fn swap_code(&mut self, code: Codebase) {
        self.game.code = code;
    }

    /// How often each event has been emitted, by name. Those that never have are left out.
    pub fn events_emitted(&self) -> impl Iterator<Item = (&str, u64)> {
        self.game
            .scripts
            .fired
            .iter()
            .map(|(event, count)| (self.game.code.program.event_name(*event), *count))
    }

    /// The numbers that scripts share, by name.
    pub fn shared_numbers(&self) -> impl Iterator<Item = (&str, f64)> {
        self.game.board.changed(&[])
    }

    /// The name of each script that runs on an entity.
    pub fn script_names(&self, entity: EntityId) -> impl Iterator<Item = &str> {
        self.script_fields(entity).map(|(script, _)| self.game.code.program.script(script).name())
    }

    /// Each script that runs on an entity, with the values of its fields.
    pub fn script_fields(&self, entity: EntityId) -> impl Iterator<Item = (ScriptId, &[Value])> {
        self.game.scripts.fields(entity).map(|(_, script, fields)| (script, fields))
    }
}
