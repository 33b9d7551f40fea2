//! The components that Gullin draws or runs. Each is one struct, which describes its own fields.
//!
//! Binding a component checks it and resolves its references, so no step or draw looks a name up.
//! docs/adding-a-component.md shows how to add one.

mod actions;
mod animation;
mod appearance;
mod audio_source;
mod binder;
mod blend;
mod camera;
mod camera_behavior;
mod component_type;
mod effects;
mod environment;
mod light;
mod loading;
mod mesh;
mod navigation;
mod physics;
mod placement;
mod prelude;
mod projected;
mod reference;
mod registry;
mod script;
mod sequence;
mod shape;
mod sprite;
mod sprite_mask;
mod tags;
mod text;
mod thresholds;
mod tile_grid;
mod tile_volume;
mod tilemap;
mod tilemap_painting;
mod traits;
mod ui_image;
mod ui_layout;
mod unsupported;
mod walker;
mod widgets;
mod writing;

pub use actions::{ActionKind, Binding, InputAction};
pub use animation::BoundClip;
pub use appearance::Appearance;
pub use camera::{CameraProjection, Fit};
pub use camera_behavior::{Confine, Follow, LookAhead, Shake};
pub use component_type::ComponentType;
pub(crate) use component_type::is_part_name;
pub use effects::{EmitterShape, FleckLook};
pub use environment::{BloomSettings, GradeSettings, Lighting2d};
pub use light::OccluderShape;
pub(crate) use loading::Loaded;
pub use mesh::Surface;
pub use physics::{BodyKind, BodyPose, Joint, Layers, MotorMode, Piece, PieceShape};
pub use projected::{MapArt, MapFlag, MapFrame, MapLayer, MapTile};
#[doc(hidden)]
pub use reference::Reference;
pub(crate) use registry::Components;
pub use registry::types::*;
pub use sequence::{Cue, CueSound, Sequence, Track};
pub use shape::{ShapeBlend, ShapeKind, ShapeOn, ShapeShadow};
pub use sprite::{ColorTransform, MaskMode};
pub use text::{Outline, TextOn, TextShadow};
pub use traits::Component;
pub(crate) use traits::Declared;
pub use ui_image::{Anchor, Edge, Fill};
pub use ui_layout::{Align, AlignSelf, Direction, Justify, TrackSize};
pub(crate) use unsupported::{describe_unknown, is_unsupported, unsupported_field};
pub use widgets::Orientation;
pub(crate) use writing::{NumberWrite, WriteRefusal};
