//! Plays a session in a window, with sound and gamepads.
//!
//! It only turns hardware into [input events](gullin_sim::InputEvent) and frames into light. The
//! steps are the session's own, so whatever is played here can be played again without it.
//!
//! ```
//! let problem = gullin_player::check_clip("hum.wav", b"not a sound".to_vec()).unwrap_err();
//! assert!(problem.message().starts_with("hum.wav is not a readable sound"));
//! ```

mod clock;
mod costs;
mod director;
#[cfg(feature = "devices")]
mod gamepads;
mod keys;
mod letters;
mod run;
mod sound;
mod timeline;
mod window;

pub use director::{Director, Lead, Notice, Settings};
pub use sound::check_clip;
pub use window::{Ending, PlayError, play, play_then};
