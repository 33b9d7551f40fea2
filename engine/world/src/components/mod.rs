//! The components that Gullin draws or runs, one declaration each.
//!
//! A component's struct gives its fields and defaults, and its `bind` checks their values and
//! resolves its asset references, so that no step or draw ever looks a name up.

mod animation;
mod binder;
mod camera;
mod mesh;
mod navigation;
mod placement;
mod reference;
mod registry;
mod script;
mod sprite;
mod tags;
mod tile_grid;
mod tile_volume;
mod tilemap;
mod tilemap_painting;
mod ui_image;
mod unsupported;
mod walker;

pub use animation::{BoundClip, SpriteAnimation};
pub use camera::{Camera, CameraProjection, Fit};
pub use mesh::{Mesh, Surface};
pub use navigation::{Navigation, OneWay};
pub use placement::{Occupant, Placement};
pub(crate) use reference::Reference;
pub use registry::Component;
pub(crate) use registry::{Components, Kind, Loaded, is_part_name};
pub use script::Script;
pub use sprite::{ColorTransform, Sprite};
pub use tags::Tags;
pub use tile_grid::TileGrid;
pub use tile_volume::TileVolume;
pub use tilemap::Tilemap;
pub use ui_image::{Anchor, Edge, Fill, UiImage};
pub(crate) use unsupported::describe_unknown;
pub use walker::Walker;
