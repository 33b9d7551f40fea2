//! Golden images and text: comparing, storing, accepting and reporting them. It knows no engine.
//!
//! Any renderer's test needs one call:
//!
//! ```no_run
//! # let frame = gullin_golden::Image::new(4, 4);
//! gullin_golden::check("title/first-frame", &frame, &gullin_golden::Options::default());
//! ```
//!
//! Beneath that, checking never writes a golden. A failed check gives a [`Mismatch`], and accepting
//! that is a separate act.
//!
//! ```
//! use gullin_golden::{Image, Name, Options, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let (store, name) = (Store::new(folder.path()), Name::new("title", "first-frame")?);
//! let frame = Image::from_pixel(4, 4, [255, 0, 0, 255].into());
//!
//! let missing = store.check_image(&name, &frame, &Options::default()).unwrap_err();
//! missing.accept()?;
//! assert!(store.check_image(&name, &frame, &Options::default()).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accept;
mod blank;
mod captures;
mod check;
mod compare;
mod digest;
mod file;
mod mismatch;
mod name;
mod options;
mod orphans;
mod png_file;
mod portable;
mod record;
mod rejections;
pub mod report;
mod store;
mod text_diff;
mod trial;
mod turns;

pub use accept::{AcceptInCi, Refusal, accept_requested, differences};
pub use blank::Blank;
pub use captures::{Captures, CapturesError};
pub use check::{CheckError, check, try_check};
pub use compare::{Difference, SizeMismatch, compare, diff_image, differing, similarity};
pub use digest::Digest;
pub use file::{WriteError, write_atomically};
pub use mismatch::{Cause, Mismatch};
pub use name::{Name, NameError};
pub use options::{Options, Rect, Tolerance};
pub use orphans::Orphan;
pub use png_file::{ReadError, read_png, write_png};
pub use portable::{Unportable, check_portable, folded};
pub use record::RecordError;
pub use store::Store;
pub use trial::{
    Explanation, Failure, Location, Pictures, Proposal, Reason, Standing, Status, Still, Trial,
};
pub use turns::Turn;

/// An image: four sRGB bytes to a pixel, rows from the top.
pub type Image = image::RgbaImage;
