//! Which of a project's files its game can reach.
//!
//! A file depends on every asset that any of its texts names. So a new component or host call needs
//! no code here, and an entity that is switched off counts like any other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_decay::{Literal, Usage};
use gullin_session::Codebase;
use gullin_sim::Stylesheets;
use gullin_text::Font;
use gullin_world::{AssetId, AssetSource, FileKind, SceneDocument, SourceFile, files_of_model};
use serde_json::Value;

/// A search through a project's files.
struct Search<'a> {
    assets: &'a Arc<dyn AssetSource>,
    all: BTreeSet<AssetId>,
    scenes: Vec<AssetId>,
    reached: BTreeSet<AssetId>,
    /// The assets that have been reached, and whose own dependencies have not.
    waiting: Vec<AssetId>,
    /// The files that a script could put together, by each text that could be a part of their ids.
    by_part: BTreeMap<String, Vec<AssetId>>,
}

/// The assets that a game can reach from its project's listed scenes, its stylesheets, its scripts,
/// which are `code`, and any other `texts`, such as the ids under `[assets] include`.
pub fn reachable_assets<'t>(
    assets: &Arc<dyn AssetSource>,
    code: &Codebase,
    texts: impl IntoIterator<Item = &'t str>,
) -> BTreeSet<AssetId> {
    let all = BTreeSet::from_iter(assets.all());
    let scenes = all.iter().filter(|id| id.kind() == Some(FileKind::Scene)).cloned().collect();
    let by_part = files_by_part(&all, code);
    let mut search =
        Search { assets, all, scenes, reached: BTreeSet::new(), waiting: Vec::new(), by_part };
    for text in texts {
        search.follow_text(text);
    }
    for name in assets.listed_scene_names() {
        if let Some(Ok(scene)) = assets.listed_scene(&name) {
            search.follow_document(&scene);
        }
    }
    // All of them are compiled together, so one that no scene names may still be called.
    for (id, file, literals) in code.game_scripts() {
        search.reach(id.clone());
        search.follow_literals(file, literals);
    }
    let (stylesheets, _) = Stylesheets::load(assets);
    let applied: BTreeSet<_> = stylesheets.files().map(SourceFile::name).collect();
    search.reach_all(|id| {
        id.kind() == Some(FileKind::Stylesheet) && applied.contains(&*assets.describe(id))
    });
    while let Some(id) = search.waiting.pop() {
        search.follow_asset(&id);
    }
    search.reached
}

/// A script may join a folder to a file's name, wherever it got those from. One that joins a lone `/`
/// or `.` may do the same with a name that has no ending.
fn files_by_part(all: &BTreeSet<AssetId>, code: &Codebase) -> BTreeMap<String, Vec<AssetId>> {
    let mut literals = code.game_scripts().flat_map(|(_, _, literals)| literals);
    let joins_separators = literals
        .any(|literal| literal.usage == Usage::Joined && matches!(&*literal.text, "/" | "."));
    let mut by_part = BTreeMap::<_, Vec<_>>::new();
    for id in all.iter().filter(|id| is_loadable(id)) {
        let stem = id.file_name().split('.').next().filter(|_| joins_separators);
        let name = Some(id.file_name())
            .filter(|name| AssetId::new(name).is_ok_and(|top| !all.contains(&top)));
        for part in
            [name, stem, Some(id.folder())].into_iter().flatten().filter(|part| !part.is_empty())
        {
            by_part.entry(part.to_owned()).or_default().push(id.clone());
        }
    }
    by_part
}

/// Every string in a JSON file. One that is not JSON has none, and is for a check to report.
pub fn texts_of(file: &SourceFile) -> Vec<String> {
    let (mut texts, mut values) =
        (Vec::new(), vec![serde_json::from_str(file.text()).unwrap_or_default()]);
    while let Some(value) = values.pop() {
        match value {
            Value::String(text) => texts.push(text),
            Value::Array(items) => values.extend(items),
            Value::Object(fields) => values.extend(fields.into_values()),
            _ => {}
        }
    }
    texts
}

/// Whether a game with these assets may read a model or run 3D physics. No script can add those
/// components, so only a file can.
pub fn needs_3d(assets: &(dyn AssetSource + 'static)) -> bool {
    assets.all().iter().any(|id| match id.kind() {
        Some(FileKind::Model) => true,
        Some(FileKind::Scene | FileKind::Prefab) => assets.text(id).is_ok_and(|file| {
            // Writing it again undoes any escapes in its keys.
            let text = serde_json::from_str::<Value>(file.text()).unwrap_or_default().to_string();
            text.contains("sindri.physics3d.") || text.contains("sindri.model")
        }),
        _ => false,
    })
}

/// Whether an asset is of a kind that a game loads by its id.
pub fn is_loadable(id: &AssetId) -> bool {
    id.kind().is_some_and(|kind| !matches!(kind, FileKind::Script | FileKind::Manifest))
}

impl Search<'_> {
    fn reach(&mut self, id: AssetId) {
        if self.reached.insert(id.clone()) {
            self.waiting.push(id);
        }
    }

    fn reach_all(&mut self, is_wanted: impl Fn(&AssetId) -> bool) {
        for id in self.all.iter().filter(|id| is_wanted(id)).cloned().collect::<Vec<_>>() {
            self.reach(id);
        }
    }

    /// The assets whose ids start with some text.
    fn starting_with<'s>(&'s self, start: &'s str) -> impl Iterator<Item = &'s AssetId> {
        let first = AssetId::new(start.trim_end_matches(['/', '.'])).ok();
        let from_there = first.into_iter().flat_map(|first| self.all.range(first..));
        from_there
            .skip_while(move |id| id.as_str() < start)
            .take_while(move |id| id.as_str().starts_with(start))
    }

    fn follow_asset(&mut self, id: &AssetId) {
        use FileKind::*;
        match id.kind() {
            Some(Scene | Prefab | Profile | Sheet | TileSet) => {
                if let Ok(file) = self.assets.text(id) {
                    self.follow_document(&file);
                }
            }
            Some(Stylesheet) => {
                if let Ok(file) = self.assets.text(id) {
                    for piece in file.text().split(['"', '\'', '(', ')', ':', ';', '}']) {
                        self.follow_text(piece.trim());
                    }
                }
            }
            Some(Image | Aseprite) => self.follow_sheet_of(id),
            Some(Font) => self.follow_font(id),
            Some(Model) => self.follow_model(id),
            Some(Manifest | Script | Actions | Shader | Sound) | None => {}
        }
    }

    fn follow_document(&mut self, file: &SourceFile) {
        for text in texts_of(file) {
            self.follow_text(&text);
        }
    }

    /// Follows a text that may be an asset's id or a part of one, a sprite of a sheet, or the name of a scene.
    fn follow_text(&mut self, text: &str) {
        let name = text.split('#').next().unwrap_or_default();
        for id in self.by_part.remove(name).unwrap_or_default() {
            self.reach(id);
        }
        let Some(id) = AssetId::new(name).ok().filter(|_| name.contains('.')) else { return };
        // A test's own scripts are not part of the game, and the others are all reached already.
        if id.kind() == Some(FileKind::Script) || id.kind() == Some(FileKind::Manifest) {
            return;
        }
        if id.kind() == Some(FileKind::Scene) && self.assets.listed_scene(name).is_none() {
            let has_name = |scene: &&AssetId| SceneDocument::names_agree(scene.file_name(), name);
            for scene in self.scenes.iter().filter(has_name).cloned().collect::<Vec<_>>() {
                self.reach(scene);
            }
        }
        // A file in a hidden folder is not listed, but can still be named.
        if self.all.contains(&id) || id.kind().is_some() && self.assets.read(&id).is_ok() {
            self.reach(id);
        }
    }

    fn follow_literals(&mut self, script: &SourceFile, literals: &[Literal]) {
        let joined = literals.iter().filter(|literal| literal.usage == Usage::Joined);
        let joined: BTreeSet<_> = joined.map(|literal| literal.span.range().start).collect();
        let mut joined_by_line = BTreeMap::<_, Vec<&str>>::new();
        for literal in literals {
            // A folder that is joined to something is followed below, where its ending narrows it.
            if !literal.text.ends_with('/') || !joined.contains(&literal.span.range().start) {
                self.follow_text(&literal.text);
            }
            if literal.usage == Usage::Joined {
                let line = script.place(literal.span.range()).line_and_column().map(|at| at.0);
                joined_by_line.entry(line).or_default().push(&literal.text);
            }
        }
        for parts in joined_by_line.values() {
            self.follow_joined(parts);
        }
    }

    /// Follows the texts that one line joins to something, as in `"steps/" + number + ".wav"`. It
    /// reaches the files that start with one of them and end with another or, if there are none,
    /// those that do either.
    fn follow_joined(&mut self, parts: &[&str]) {
        let [mut starting, mut ending, mut alone] = [const { BTreeSet::new() }; 3];
        for part in parts.iter().filter_map(|part| part.split('#').next()) {
            if part.is_empty() {
                continue;
            }
            let scenes = self.scenes.iter().filter(|id| id.file_name().starts_with(part));
            let found: Vec<_> = self.starting_with(part).chain(scenes).collect();
            // A letter or two, such as the `s` of a plural, is the start of too much to count by itself.
            if part.len() > 2 || part.contains('/') {
                alone.extend(found.iter().copied());
            }
            starting.extend(found);
            if part.contains('.') {
                ending.extend(self.all.iter().filter(|id| id.as_str().ends_with(part)));
            }
        }
        let both = &starting & &ending;
        let found = if both.is_empty() { &alone | &ending } else { both };
        for id in found.into_iter().filter(|id| is_loadable(id)).cloned().collect::<Vec<_>>() {
            self.reach(id);
        }
    }

    fn follow_sheet_of(&mut self, image: &AssetId) {
        let stem = image.as_str().rsplit_once('.').map_or("", |(stem, _)| stem);
        let start = format!("{stem}.");
        let is_its_sheet = |id: &&AssetId| {
            let ending = id.as_str()[start.len()..].to_ascii_lowercase();
            ending == "sheet" || ending == "sheet.json"
        };
        for sheet in self.starting_with(&start).filter(is_its_sheet).cloned().collect::<Vec<_>>() {
            self.reach(sheet);
        }
    }

    /// A model needs the buffers and the images that it names. One that is missing is for a check to report.
    fn follow_model(&mut self, model: &AssetId) {
        let Ok(bytes) = self.assets.read(model) else { return };
        for id in files_of_model(model, &bytes) {
            // A file in a hidden folder is not listed, but can still be named.
            if self.all.contains(&id) || self.assets.read(&id).is_ok() {
                self.reach(id);
            }
        }
    }

    /// A font needs the bold and the italic beside it, and keeps its licence.
    fn follow_font(&mut self, font: &AssetId) {
        let assets = self.assets;
        let families = |id: &AssetId| assets.read(id).map(Font::families).unwrap_or_default();
        let family = families(font).into_iter().next().unwrap_or_default();
        self.reach_all(|id| {
            id.folder() == font.folder()
                && match id.kind() {
                    Some(FileKind::Font) => families(id).contains(&family),
                    Some(_) => false,
                    None => is_licence(id.file_name()),
                }
        });
    }
}

fn is_licence(file_name: &str) -> bool {
    let name = file_name.to_ascii_lowercase();
    let words = ["ofl", "licence", "license", "copying"];
    name.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| words.contains(&word))
}
