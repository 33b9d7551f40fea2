//! The plain values that a game is made of. Nothing here knows of the game as a whole.

mod board;
mod codebase;
pub(crate) mod digest;
mod lookup;
mod output;
mod reached;
pub(crate) mod scripts;

pub(crate) use board::Board;
pub use codebase::{Codebase, ScriptLine};
pub use lookup::{Lookup, NameKind};
pub use output::Output;
pub use reached::{Reached, Thing, ThingKind};
pub(crate) use scripts::entry_bytes;
