//! Naming assets, fetching their bytes, and holding them once decoded.

mod id;
mod library;
mod picture;
mod source;

pub use id::{AssetId, AssetIdError};
pub use library::{Assets, Region};
pub(crate) use picture::Picture;
pub use source::{AssetSource, MemorySource};
