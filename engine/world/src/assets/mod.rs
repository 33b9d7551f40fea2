//! Naming assets, fetching their bytes, and holding them once decoded.

mod aseprite;
mod block_art;
mod borders;
mod builtin_blocks;
mod cache;
mod catalog;
mod fonts;
mod id;
mod image_file;
mod image_format;
mod jpeg_file;
mod library;
mod models;
mod normal_map;
mod picture;
mod png_file;
mod shader;
pub mod sound_file;
mod source;
mod textures;
mod tile_set;
mod webp_file;

pub use block_art::{BlockArt, BlockPicture};
pub use borders::Borders;
pub use builtin_blocks::builtin_tile_set;
pub use cache::AssetCache;
pub use id::{AssetId, AssetIdError};
pub use image_file::ImageFile;
pub use library::{Assets, Region};
pub use models::{check_model, files_of_model};
pub use normal_map::Relief;
pub(crate) use picture::Picture;
pub use shader::check_shader;
pub use source::{AssetSource, MemorySource};
pub(crate) use tile_set::TileSet;
pub use tile_set::check_tile_set;
