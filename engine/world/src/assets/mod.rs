//! Naming assets, fetching their bytes, and holding them once decoded.

mod cache;
mod catalog;
mod fonts;
mod id;
mod image_format;
mod library;
mod picture;
mod png_file;
mod shader;
mod slices;
mod source;
mod textures;
mod tile_set;

pub use cache::AssetCache;
pub use id::{AssetId, AssetIdError};
pub use image_format::unreadable_image;
pub use library::{Assets, Region};
pub(crate) use picture::Picture;
pub use shader::check_shader;
pub use slices::Borders;
pub use source::{AssetSource, MemorySource};
pub(crate) use tile_set::TileSet;
pub use tile_set::check_tile_set;
