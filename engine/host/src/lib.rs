//! Runs a session in real time: its clock, its input, rewinding it and reloading it.
//!
//! This crate knows no window, no file and no source of time. A front end, such as the desktop
//! player, makes a [`Host`] and then does three things for each frame:
//!
//! 1. It gives what the hardware has done to [`Host::input_mut`].
//! 2. It tells [`Host::advance`] how much time has passed.
//! 3. It draws [`Host::session`].
//!
//! Files come from a [`Launcher`], sound goes to a [`Speaker`], and the save goes to a
//! [`SaveBackend`](gullin_sim::SaveBackend).

mod clock;
mod host;
mod input;
mod lab;
mod launcher;
mod reports;
mod shipped;
mod speaker;
mod timeline;

pub use gullin_recording::Journal;
pub use host::{Host, Keeping, Outcome, ScriptWatch};
pub use input::HardwareInput;
pub use lab::{LabPicture, LabSetup, ParticleLab};
pub use launcher::{Autoplay, Launcher, Notice};
pub use shipped::{Shipped, file_stem, start_shipped};
pub use speaker::Speaker;
