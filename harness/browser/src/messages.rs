//! What a worker and the server say to each other, in postcard's encoding.

use std::collections::BTreeMap;
use std::time::Duration;

use gullin_session::Session;
use gullin_world::SourceFile;
use serde::{Deserialize, Serialize};

/// Every value that can be observed of a game, by its owner and then its field.
pub type StateByName = BTreeMap<String, BTreeMap<String, String>>;

/// What a worker says. Each variant names the type of its answer.
#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// It wants something to do, and has this adapter or this reason for none. The answer is a [`Job`].
    Idle(Result<Adapter, String>),
    /// It wants an asset. The answer is a `Result<(), Unreadable>`, followed by the asset's bytes.
    Asset(String),
    /// It wants to know what messages call an asset. The answer is a `String`.
    AssetName(String),
    /// It wants a scene that the project lists. The answer is an `Option<Result<Text, String>>`.
    ListedScene(String),
    /// It wants the golden at this position among the scenario's. The answer is a
    /// `Result<[u32; 2], String>` with an image's size, followed by the pixels or the text.
    Golden(usize),
    /// The trail hashes of its latest frames. The answer is a `bool`: whether to go on.
    Hashes(Vec<u64>),
    /// It has rendered a picture of this size, whose pixels follow. The answer is that `bool` too.
    Picture([u32; 2]),
    /// It has finished a [`Task::Judge`], or could not do a job, and these are the failures. This and
    /// the rest have no answer.
    Judged(Vec<String>),
    /// It has finished a [`Task::Show`].
    Shown(StateByName),
    /// It has finished a [`Task::Time`].
    Timed(Duration),
}

/// A browser's graphics adapter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adapter {
    /// Its name, which a browser may leave empty.
    pub name: String,
    /// Whether it blends at 32 bits.
    pub has_full_precision: bool,
}

/// Why an asset cannot be read.
#[derive(Debug, Serialize, Deserialize)]
pub enum Unreadable {
    /// There is none.
    NotFound,
    /// For this other reason.
    Because(String),
}

/// Something to do with one run of a scenario.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    /// The scenario's file.
    pub path: String,
    /// The name that its goldens are kept under.
    pub name: String,
    /// Which of the file's runs.
    pub run: usize,
    /// The files that it is read from. A worker can ask for no others, apart from assets and goldens.
    pub files: ReadFiles,
    /// What to do.
    pub task: Task,
}

/// What a worker does with a scenario.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Plays it and makes its checks.
    Judge {
        /// Whether to leave out the checks that need pixels.
        skips_pixels: bool,
    },
    /// Plays it, and sends its state by name after one frame.
    Show {
        /// The frame's number in the run.
        frame: u64,
    },
    /// Calls [`time_steps`](crate::time_steps).
    Time {
        /// How many times to replay it.
        repeats: u32,
    },
}

/// All that reading a scenario asked of the disk, with the answers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ReadFiles {
    /// The file that each path leads to, by the file that it is written in and then its text.
    pub resolved: BTreeMap<(String, String), String>,
    /// What messages call each file.
    pub names: BTreeMap<String, String>,
    /// Each file's content.
    pub contents: BTreeMap<String, Vec<u8>>,
    /// The scene that the scenario plays.
    pub scene: SceneFile,
}

/// A scene, and what is in its project.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SceneFile {
    /// The scene's own file.
    pub file: Text,
    /// A text that is the same for two jobs only if they have the same assets.
    pub project: String,
    /// The ids of the assets that the browser may have.
    pub assets: Vec<String>,
    /// The file names of the scenes that it lists.
    pub listed_scenes: Vec<String>,
    /// The ids of its stylesheets.
    pub stylesheets: Vec<String>,
}

/// A text file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Text {
    name: String,
    text: String,
}

impl From<&SourceFile> for Text {
    fn from(file: &SourceFile) -> Self {
        Self { name: file.name().to_owned(), text: file.text().to_owned() }
    }
}

impl From<Text> for SourceFile {
    fn from(file: Text) -> Self {
        Self::new(file.name, file.text)
    }
}

/// Picks out the moments at which the two sides compare states: the start, and the end of each frame.
#[derive(Debug, Default)]
pub struct NewFrames(Option<u64>);

impl NewFrames {
    /// The hash of a game's state, if it is at a frame that has not been seen.
    pub fn hash_if_new(&mut self, session: &Session) -> Option<u64> {
        let frame = Some(session.frame_of_run());
        (std::mem::replace(&mut self.0, frame) != frame).then(|| session.trail_hash().to_bits())
    }
}
