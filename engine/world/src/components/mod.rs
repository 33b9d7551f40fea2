//! The components that Gullin draws or runs, one declaration each.
//!
//! A component's struct gives its fields and defaults, and its `bind` checks their values and
//! resolves its asset references, so that no step or draw ever looks a name up.

mod actions;
mod animation;
mod audio_source;
mod binder;
mod blend;
mod camera;
mod camera_behavior;
mod effects;
mod environment;
mod light;
mod mesh;
mod navigation;
mod numbers;
mod physics;
mod placement;
mod projected;
mod property;
mod reference;
mod registry;
mod rules;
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
mod ui_image;
mod ui_layout;
mod unsupported;
mod walker;
mod widgets;

pub use actions::{ActionKind, Binding, InputAction, InputActions};
pub use animation::{BoundClip, SpriteAnimation};
pub use audio_source::AudioSource;
pub use blend::BlendMode;
pub use camera::{Camera, CameraProjection, Fit, PixelSnap};
pub use camera_behavior::{CameraBehavior, Confine, Follow, LookAhead, Shake};
pub use effects::{Burst, EmitterShape, FleckLook, Particles};
pub use environment::{Environment, Lighting2d};
pub use light::{Light2d, Occluder, OccluderShape};
pub use mesh::{Mesh, Surface};
pub use navigation::{Navigation, OneWay};
pub use physics::{
    BodyKind, BodyPose, Character, Collider, DistanceJoint, HingeJoint, Joint, Layers, MotorMode,
    OneWayCollider, PhysicsMaterial, PhysicsWorld, Piece, PieceShape, RigidBody, SliderJoint,
    SpringJoint, TilemapCollider,
};
pub use placement::{Occupant, Placement};
pub use projected::{
    MapArt, MapConfine, MapFlag, MapFrame, MapLayer, MapPlacement, MapTile, ProjectedMap,
};
pub use property::Property;
#[doc(hidden)]
pub use reference::Reference;
pub use registry::{Component, default_fields};
pub(crate) use registry::{Components, Loaded, is_part_name};
pub use rules::{Rule, Ruled};
pub use script::Script;
pub use sequence::{Cue, CueSound, Sequence, Sequences, Track};
pub use shape::{Shape, ShapeBlend, ShapeKind, ShapeOn, ShapeShadow, UiShape};
pub use sprite::{ColorTransform, MaskMode, Sprite};
pub use sprite_mask::SpriteMask;
pub use tags::Tags;
pub use text::{Outline, Text, TextOn, TextShadow, UiText};
pub use thresholds::Thresholds;
pub use tile_grid::TileGrid;
pub use tile_volume::TileVolume;
pub use tilemap::Tilemap;
pub use ui_image::{Anchor, Edge, Fill, UiImage};
pub use ui_layout::{Align, AlignSelf, Direction, Justify, TrackSize, UiBox, UiGrid, UiLayout};
pub(crate) use unsupported::{describe_unknown, unsupported_field};
pub use walker::Walker;
pub use widgets::{
    Orientation, UiButton, UiDropdown, UiOption, UiScroll, UiSlider, UiTextInput, UiToggle,
};
