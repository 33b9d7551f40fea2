//! A running game: a world, its scripts, and the one fixed step that everything drives.
//!
//! A [`Session`] is a value. Cloning one is a checkpoint, and assigning the clone back restores it.
//!
//! The crate has five layers, and each uses only those before it: `state`, `game`, `host`, `calling`,
//! and the files beside this one, which make up [`Session`].
//!
//! ```
//! use std::sync::Arc;
//! use gullin_session::{Session, SessionOptions};
//! use gullin_world::{MemorySource, SceneDocument, SourceFile};
//!
//! let scene = r#"{ "format_version": 10, "entities": [ { "id": "ball",
//!     "components": { "sindri.script": { "source": "roll.decay", "script": "Roll" } } } ] }"#;
//! let script = "script Roll { fn update(dt: number) { this.transform.position.x += 1; } }";
//! let scene = SceneDocument::parse(SourceFile::new("ball.scene", scene))?;
//! let assets = Arc::new(MemorySource::default().with("roll.decay", script));
//! let mut session = Session::load(&scene, assets, SessionOptions::default())?;
//!
//! let checkpoint = session.clone();
//! session.step();
//! let ball = session.world().by_scene_id("ball").unwrap();
//! assert_eq!(session.world().transform(ball).unwrap().position.x, 1.0);
//! assert_ne!(session.exact_hash(), checkpoint.exact_hash());
//! # Ok::<(), gullin_world::Problems>(())
//! ```

mod aiming;
mod analysing;
mod bot;
mod calling;
mod compiling;
mod counting;
mod editing;
mod game;
mod hash;
mod host;
mod inbox;
mod limits;
mod names;
mod observation;
mod recorded_play;
mod reloading;
mod session;
mod snippets;
mod state;

pub use analysing::{AnalysedCode, argument_of};
pub use bot::{Bot, Driver};
pub use compiling::compile_problem;
pub use counting::documents;
pub use game::{Influence, Watched, Write, Writer, is_same};
pub use hash::TrailHash;
pub use host::api_reference;
pub use inbox::Inbox;
pub use names::{Vocabulary, choices_for, texts_given_by};
pub use observation::{Observation, Observed};
pub use recorded_play::RecordedPlay;
pub use session::{Session, SessionOptions};
pub use state::{Codebase, Lookup, NameKind, Output, Reached, ScriptLine, Thing, ThingKind};
