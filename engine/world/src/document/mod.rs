//! The files of a project, parsed and checked, but not yet joined up.

mod actions;
mod authored_values;
mod entity;
mod hierarchy;
mod migrate;
mod origin;
mod profile;
mod project;
mod scene;
mod sheet;
mod splicing;
mod streaming;
mod tile_set;
mod words;

pub use authored_values::{AuthoredValue, Scalar};
pub use entity::EntityDocument;
pub(crate) use entity::{take, take_object};
pub(crate) use hierarchy::{MAX_DEPTH, parents};
pub(crate) use origin::Origin;
pub use profile::Profile;
pub use project::ProjectDocument;
pub(crate) use scene::Header;
pub use scene::{FORMAT_VERSION, SceneDocument};
pub use sheet::Sheet;
pub(crate) use sheet::{SheetClip, SheetTerrain};
pub use splicing::canonical_json;
pub(crate) use tile_set::{FaceSprite, TileSetDocument, VoxelFields};
pub use words::Word;
