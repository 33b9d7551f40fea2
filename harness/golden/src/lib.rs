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

#[cfg(feature = "store")]
mod accept;
mod blank;
#[cfg(feature = "store")]
mod captures;
#[cfg(feature = "store")]
mod change;
#[cfg(feature = "store")]
mod check;
mod compare;
#[cfg(feature = "store")]
#[doc(hidden)]
pub mod coverage;
#[cfg(feature = "store")]
mod digest;
#[cfg(feature = "store")]
mod file;
#[cfg(feature = "store")]
mod latest_run;
#[cfg(feature = "store")]
mod mismatch;
mod name;
mod options;
#[cfg(feature = "store")]
mod orphans;
#[cfg(feature = "store")]
mod png_file;
mod portable;
#[cfg(feature = "store")]
mod record;
#[cfg(feature = "store")]
mod rejections;
#[cfg(feature = "store")]
pub mod report;
#[cfg(feature = "store")]
mod store;
#[cfg(feature = "store")]
mod text_diff;
#[cfg(feature = "store")]
mod trial;
#[cfg(feature = "store")]
mod turns;
#[cfg(feature = "store")]
mod undo;

#[cfg(feature = "store")]
pub use accept::{AcceptInCi, Refusal, accept_requested, differences};
pub use blank::Blank;
#[cfg(feature = "store")]
pub use captures::{Captures, CapturesError};
#[cfg(feature = "store")]
pub use change::Change;
#[cfg(feature = "store")]
pub use check::{CheckError, check, try_check};
pub use compare::{Difference, SizeMismatch, compare, diff_image, differing, similarity};
#[cfg(feature = "store")]
pub use digest::Digest;
#[cfg(feature = "store")]
pub use file::{WriteError, write_atomically};
#[cfg(feature = "store")]
pub use mismatch::{Cause, Mismatch};
pub use name::{Name, NameError};
pub use options::{Options, Rect, Tolerance};
#[cfg(feature = "store")]
pub use orphans::Orphan;
#[cfg(feature = "store")]
pub use png_file::{ReadError, read_png, write_png};
pub use portable::{Unportable, check_portable, folded};
#[cfg(feature = "store")]
pub use record::RecordError;
#[cfg(feature = "store")]
pub use store::Store;
#[cfg(feature = "store")]
#[doc(hidden)]
pub use text_diff::unified as unified_diff;
#[cfg(feature = "store")]
pub use trial::{
    Explanation, Failure, LeadUp, Location, Pictures, Proposal, Reason, Standing, Status, Still,
    Trial,
};
#[cfg(feature = "store")]
pub use turns::Turn;

/// An image: four sRGB bytes to a pixel, rows from the top.
pub type Image = image::RgbaImage;
