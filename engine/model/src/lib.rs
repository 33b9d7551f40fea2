//! Reads glTF 2.0 models, and poses them. It knows no worlds and no disks: the caller reads files
//! and decodes images, through [`ModelFiles`].
//!
//! [`Model::read`] checks a whole file, so posing cannot fail. [`Model::pieces`] gives the meshes to
//! draw, at rest or at a moment of a clip. The results are the same, bit for bit, on every machine.

mod clip;
mod error;
mod files;
mod hierarchy;
mod limits;
mod model;
mod read;
mod skin;
mod warning;

pub use clip::{Clip, Playhead};
pub use error::{Cause, Damage, Feature, ModelError, PathFault};
pub use files::{EncodedImage, FileError, ModelFiles};
pub use limits::Limit;
pub use model::{Model, Piece};
pub use warning::Warning;
