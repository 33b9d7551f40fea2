//! A scenario's files and its project's assets, as a worker sees them through the server.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gullin_scenario::{CompiledProject, Files, OpenedScene};
use gullin_world::{AssetCache, AssetId, AssetSource, Problem, SceneDocument, SourceFile};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::{Message, ReadFiles, SceneFile, Text, Unreadable};

#[wasm_bindgen]
extern "C" {
    /// Sends a message to the server, and blocks until it answers. It is in `worker.js`.
    fn exchange(message: &[u8]) -> Vec<u8>;
}

/// Sends a message with some bytes after it. It gives the answer, and the bytes after that.
pub(crate) fn ask_with<T: DeserializeOwned>(message: &Message, bytes: &[u8]) -> (T, Vec<u8>) {
    let mut sent =
        postcard::to_stdvec(message).expect("every part of a message has a known length");
    sent.extend_from_slice(bytes);
    let received = exchange(&sent);
    let (answer, rest) = postcard::take_from_bytes(&received).expect("the server is of this build");
    (answer, rest.to_vec())
}

pub(crate) fn ask<T: DeserializeOwned>(message: &Message) -> T {
    ask_with(message, &[]).0
}

/// A project whose files are on the server.
#[derive(Clone, Debug)]
pub(crate) struct RemoteProject {
    /// What the server calls it.
    pub(crate) key: String,
    assets: Arc<dyn AssetSource>,
    compiled: Arc<CompiledProject>,
}

impl RemoteProject {
    pub(crate) fn open(scene: &SceneFile) -> Self {
        let assets: Arc<dyn AssetSource> = Arc::new(RemoteAssets {
            all: scene.assets.iter().filter_map(|id| AssetId::new(id).ok()).collect(),
            listed_scenes: scene.listed_scenes.clone(),
            stylesheets: scene.stylesheets.clone(),
            contents: Mutex::default(),
            names: Mutex::default(),
            scenes: Mutex::default(),
            cache: AssetCache::default(),
        });
        let compiled = Arc::new(CompiledProject::new(assets.clone()));
        Self { key: scene.project.clone(), assets, compiled }
    }
}

#[derive(Debug)]
struct RemoteAssets {
    all: Vec<AssetId>,
    listed_scenes: Vec<String>,
    stylesheets: Vec<String>,
    /// The assets that have been fetched, with `None` for one that does not exist.
    contents: Mutex<BTreeMap<AssetId, Option<Vec<u8>>>>,
    names: Mutex<BTreeMap<AssetId, String>>,
    scenes: Mutex<BTreeMap<String, Option<Result<Text, String>>>>,
    cache: AssetCache,
}

impl AssetSource for RemoteAssets {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        let mut contents = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        if !contents.contains_key(id) {
            let content = match ask_with(&Message::Asset(id.to_string()), &[]) {
                (Ok(()), bytes) => Some(bytes),
                (Err(Unreadable::NotFound), _) => None,
                (Err(Unreadable::Because(cause)), _) => return Err(io::Error::other(cause)),
            };
            contents.insert(id.clone(), content);
        }
        contents[id].clone().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        self.all.iter().filter(|id| id.folder() == folder).cloned().collect()
    }

    fn all(&self) -> Vec<AssetId> {
        self.all.clone()
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        let mut scenes = self.scenes.lock().unwrap_or_else(PoisonError::into_inner);
        let fetch = || ask(&Message::ListedScene(name.to_owned()));
        let listed = scenes.entry(name.to_owned()).or_insert_with(fetch).clone();
        Some(listed?.map(SourceFile::from).map_err(Problem::invalid))
    }

    fn listed_scene_names(&self) -> Vec<String> {
        self.listed_scenes.clone()
    }

    fn stylesheets(&self) -> Vec<String> {
        self.stylesheets.clone()
    }

    fn describe(&self, id: &AssetId) -> String {
        let mut names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        names.entry(id.clone()).or_insert_with(|| ask(&Message::AssetName(id.to_string()))).clone()
    }

    fn cache(&self) -> Option<&AssetCache> {
        Some(&self.cache)
    }

    /// The native run, which comes first, has checked it.
    fn check_sound(&self, _: &AssetId) -> Result<(), Problem> {
        Ok(())
    }
}

/// The files that came with a job.
#[derive(Debug)]
pub(crate) struct JobFiles {
    pub(crate) read: ReadFiles,
    pub(crate) project: RemoteProject,
}

impl Files for JobFiles {
    fn resolve(&self, from: &Path, written: &str) -> Result<PathBuf, Problem> {
        let found = self.read.resolved.get(&(text_of(from), written.to_owned()));
        found.map(PathBuf::from).ok_or_else(|| not_sent(written))
    }

    fn relative(&self, _from: &Path, target: &Path) -> String {
        self.describe(target)
    }

    fn describe(&self, path: &Path) -> String {
        self.read.names.get(&text_of(path)).cloned().unwrap_or_else(|| text_of(path))
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        self.read.contents.get(&text_of(path)).cloned().ok_or_else(|| not_sent(&text_of(path)))
    }

    fn open_scene(&self, _path: &Path) -> Result<OpenedScene, Problem> {
        let file = SourceFile::from(self.read.scene.file.clone());
        let RemoteProject { assets, compiled, .. } = self.project.clone();
        Ok(OpenedScene { document: SceneDocument::parse_by_name(file)?, assets, project: compiled })
    }
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn not_sent(name: &str) -> Problem {
    Problem::invalid(format!("the browser wanted {name}, which the native run did not read"))
}
