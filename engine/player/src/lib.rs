//! Plays a session in a window, with sound and gamepads.
//!
//! It only turns hardware into [input events](gullin_sim::InputEvent) and frames into light. The
//! clock, rewinding and reloading are in [`gullin_host`], and the steps are the session's own,
//! so whatever is played here can be played again without it.
//!
//! ```
//! let problem = gullin_player::check_clip("hum.wav", b"not a sound".to_vec()).unwrap_err();
//! assert!(problem.message().starts_with("hum.wav is not a readable sound"));
//! ```

mod costs;
mod gamepads;
mod keys;
mod letters;
mod settings;
mod shipped;
mod sound;
mod window;

pub use gamepads::Gamepads;
pub use settings::Settings;
pub use shipped::{play_export, usual_save};
pub use sound::{Sound, check_clip, clip_for_browsers};
pub use window::{Ending, PlayError, play};
