//! The files of an exported game, and the ledger that lists them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::io;
use std::ops::Bound;

use gullin_world::{
    AssetCache, AssetId, AssetSource, FileKind, Problem, SceneDocument, SourceFile,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::ReportSettings;

const FORMAT_VERSION: u32 = 1;

/// An export's `sindri.manifest`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ledger {
    format_version: u32,
    /// The folder that the assets are in. It is named after their content, so they can be cached for ever.
    pub content_root: String,
    /// The id of the scene that the game starts in.
    pub entry_scene: String,
    /// Every asset, by id.
    pub assets: BTreeMap<String, Entry>,
    /// What the player needs from `sindri.toml`, which is not shipped.
    #[serde(rename = "gullin")]
    pub game: Game,
}

/// One asset in a ledger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    /// Its size.
    pub bytes: u64,
    hash: String,
}

/// What a project says of its game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Game {
    /// Its name, which its save is kept under.
    pub name: String,
    /// The ids of the scenes that the project lists.
    pub scenes: Vec<String>,
    /// The ids of the stylesheets that apply to every scene, in order.
    pub stylesheets: Vec<String>,
    /// How a bug report is saved.
    pub report: ReportSettings,
    /// The path to the project from its `scenarios` folder, for a report's `scene` key.
    pub report_scene: String,
}

/// An exported game in memory. Each file is checked against the ledger as it is added.
#[derive(Debug)]
pub struct Bundle {
    ledger: Ledger,
    files: BTreeMap<AssetId, Vec<u8>>,
    cache: AssetCache,
}

impl Ledger {
    /// Where it is in an export.
    pub const PATH: &str = "assets/sindri.manifest";

    /// Reads a ledger.
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Problem::invalid(format!("{} is damaged: {cause}", Self::PATH))
        };
        let ledger: Self = serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
        if ledger.format_version != FORMAT_VERSION {
            return Err(damaged(&format_args!("its format is {}", ledger.format_version)));
        }
        for name in ledger.assets.keys().chain([&ledger.content_root]) {
            AssetId::new(name).map_err(|error| damaged(&error))?;
        }
        Ok(ledger)
    }

    /// Its text.
    pub fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a ledger's keys are all text") + "\n"
    }

    /// Where an asset is in an export.
    pub fn path_of(&self, id: &str) -> String {
        format!("assets/{}/{id}", self.content_root)
    }
}

impl Entry {
    fn of(id: &AssetId, bytes: &[u8]) -> Self {
        let kind = id.kind().and_then(|kind| match kind {
            FileKind::Scene => Some("scene"),
            FileKind::Prefab => Some("prefab"),
            FileKind::Profile => Some("profile"),
            FileKind::Sheet => Some("sheet"),
            FileKind::TileSet => Some("tile_set"),
            FileKind::Script => Some("script"),
            FileKind::Image | FileKind::Aseprite => Some("texture"),
            FileKind::Model => Some("model"),
            FileKind::Font => Some("font"),
            FileKind::Sound => Some("audio"),
            FileKind::Shader => Some("shader"),
            FileKind::Manifest | FileKind::Actions | FileKind::Stylesheet => None,
        });
        let hash = format!("sha256:{}", sha256(bytes));
        Self { kind: kind.map(str::to_owned), bytes: bytes.len() as u64, hash }
    }
}

impl Bundle {
    /// Makes a bundle, and its ledger, from a game's files.
    pub fn of(game: Game, entry_scene: &AssetId, files: BTreeMap<AssetId, Vec<u8>>) -> Self {
        let assets: BTreeMap<_, _> =
            files.iter().map(|(id, bytes)| (id.to_string(), Entry::of(id, bytes))).collect();
        let mut listing = String::new();
        for (id, entry) in &assets {
            _ = write!(listing, "{id}\0{}\0", entry.hash);
        }
        let ledger = Ledger {
            format_version: FORMAT_VERSION,
            content_root: sha256(listing.as_bytes())[..16].to_owned(),
            entry_scene: entry_scene.to_string(),
            assets,
            game,
        };
        Self { ledger, files, cache: AssetCache::default() }
    }

    /// A bundle that has yet to be given the files that this ledger lists.
    pub fn awaiting(ledger: Ledger) -> Self {
        Self { ledger, files: BTreeMap::new(), cache: AssetCache::default() }
    }

    /// Adds one of those files, unless it differs from the one that was exported.
    pub fn add(&mut self, id: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        let is_intact = |id: &AssetId| {
            let listed = self.ledger.assets.get(id.as_str());
            listed.is_some_and(|listed| listed.hash == Entry::of(id, &bytes).hash)
        };
        let Some(asset) = AssetId::new(id).ok().filter(is_intact) else {
            let path = self.ledger.path_of(id);
            return Err(Problem::invalid(format!("{path} is not the file that was exported"))
                .help(
                    "copy the game again, with nothing that changes line endings or shrinks images",
                ));
        };
        self.files.insert(asset, bytes);
        Ok(())
    }

    /// Its ledger.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Its files, in order of id.
    pub fn files(&self) -> impl Iterator<Item = (&AssetId, &[u8])> {
        self.files.iter().map(|(id, bytes)| (id, &**bytes))
    }

    /// The scene that the game starts in.
    pub fn entry_scene(&self) -> Result<SceneDocument, Problem> {
        SceneDocument::parse(self.text(&self.ledger.entry_scene)?)
    }

    /// Every text that its scenes, prefabs, scripts and profiles have in quotes, and what is between those.
    pub fn quoted_texts(&self) -> BTreeSet<String> {
        use FileKind::{Prefab, Profile, Scene, Script};
        let mut texts = BTreeSet::new();
        for id in self.files.keys() {
            if matches!(id.kind(), Some(Scene | Prefab | Script | Profile))
                && let Ok(file) = self.text(id.as_str())
            {
                texts.extend(file.text().split('"').map(str::to_owned));
            }
        }
        texts
    }

    fn text(&self, id: &str) -> Result<SourceFile, Problem> {
        let bytes = AssetId::new(id).ok().and_then(|id| self.files.get(&id));
        let missing = || Problem::invalid(format!("the export has no `{id}`"));
        SourceFile::decode(id, bytes.ok_or_else(missing)?)
    }
}

impl AssetSource for Bundle {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        self.files.get(id).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        // No character of an id comes before a space.
        let first = AssetId::new(&format!("{folder} ")).map_or(Bound::Unbounded, Bound::Included);
        let from_there = self.files.range((first, Bound::Unbounded)).map(|(id, _)| id);
        let inside = from_there.take_while(|id| id.as_str().starts_with(folder));
        inside.filter(|id| id.folder() == folder).cloned().collect()
    }

    fn all(&self) -> Vec<AssetId> {
        self.files.keys().cloned().collect()
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        let mut listed = self.ledger.game.scenes.iter();
        listed.find(|id| SceneDocument::names_agree(file_name(id), name)).map(|id| self.text(id))
    }

    fn listed_scene_names(&self) -> Vec<String> {
        self.ledger.game.scenes.iter().map(|id| file_name(id).to_owned()).collect()
    }

    fn stylesheets(&self) -> Vec<String> {
        self.ledger.game.stylesheets.clone()
    }

    fn describe(&self, id: &AssetId) -> String {
        id.to_string()
    }

    fn cache(&self) -> Option<&AssetCache> {
        Some(&self.cache)
    }
}

fn file_name(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
