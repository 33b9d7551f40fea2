//! Running scenarios inside a browser.
//!
//! Workers in a page each take a [`Job`] from a server on the same machine, and play and judge its
//! scenario. They send back the hash of every frame's state, and each picture that they render. The
//! runner plays the same scenario natively, compares the hashes, and judges with those pictures.
//!
//! This crate is the worker's side, and the messages between the two. The server is in `gullin-runner`.

mod messages;
#[cfg(target_family = "wasm")]
mod remote;
mod timing;
#[cfg(target_family = "wasm")]
mod worker;

pub use messages::{
    Adapter, Job, Message, NewFrames, ReadFiles, SceneFile, StateByName, Task, Text, Unreadable,
};
pub use timing::time_steps;
#[cfg(target_family = "wasm")]
pub use worker::work;

/// The name, the media type and the text of each file of the page.
pub const PAGE_FILES: [(&str, &str, &str); 3] = [
    ("index.html", "text/html", include_str!("../page/index.html")),
    ("page.js", "text/javascript", include_str!("../page/page.js")),
    ("worker.js", "text/javascript", include_str!("../page/worker.js")),
];
