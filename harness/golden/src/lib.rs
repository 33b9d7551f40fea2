//! Golden images and text: comparing, storing and accepting them. It knows no engine.
//!
//! Checking never writes a golden. A failed check gives a [`Mismatch`], and accepting that is a
//! separate act, so what becomes a golden is always what this very run saw.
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

mod compare;
mod file;
mod mismatch;
mod name;
mod options;
mod orphans;
mod png_file;
mod store;

pub use compare::{Difference, SizeMismatch, compare, diff_image};
pub use file::{WriteError, write_atomically};
pub use mismatch::{Cause, Mismatch};
pub use name::{Name, NameError};
pub use options::{Options, Rect, Tolerance};
pub use orphans::Orphan;
pub use png_file::{ReadError, read_png, write_png};
pub use store::Store;

/// An image: four sRGB bytes to a pixel, rows from the top.
pub type Image = image::RgbaImage;
