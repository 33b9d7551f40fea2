//! The components that Gullin draws or runs. Each is one struct, which describes its own fields.
//!
//! Binding a component checks it and resolves its references, so no step or draw looks a name up.
//! docs/adding-a-component.md shows how to add one.

mod appearance;
mod binder;
mod component_type;
mod environment3d;
mod loading;
mod named;
mod prelude;
mod profile_values;
mod reference;
mod registry;
mod tilemap_painting;
mod traits;
mod unknown;
mod writing;

pub use actions::{ActionKind, Binding, InputAction};
pub use animation::BoundClip;
pub use appearance::Appearance;
pub use camera::{CameraProjection, Fit};
pub use camera_behavior::{Confine, Follow, LookAhead, Shake};
pub use component_type::ComponentType;
pub(crate) use component_type::is_part_name;
pub use effects::{EmitterShape, FleckLook};
pub use environment::{
    BloomSettings, CloudSettings, DepthOfFieldSettings, GradeSettings, Lighting2d,
    NightVisionSettings,
};
pub use environment3d::{AmbientOcclusionSettings, FogSettings, ShadowSettings};
pub use light::OccluderShape;
pub use light3d::LightKind;
pub(crate) use loading::Loaded;
pub use material::{MaterialValues, Sidedness};
pub use mesh::Surface;
pub use model_animation::ModelClip;
pub use physics::{BodyKind, BodyPose, Joint, Layers, MotorMode, Piece, PieceShape};
pub use physics3d::{Piece3d, PieceShape3d};
pub use projected::{MapArt, MapFlag, MapFrame, MapLayer, MapTile};
#[doc(hidden)]
pub use reference::Reference;
pub use scatter::{ScatterRule, ScatterSite, SitePiece};
pub use sequence::{Cue, CueSound, Sequence, Track};
pub use shape::{ShapeBlend, ShapeKind, ShapeOn, ShapeShadow};
pub use sprite::{ColorTransform, MaskMode};
pub use text::{Outline, TextOn, TextShadow};
pub use tilemap_painting::MapBrush;
pub use traits::Component;
pub(crate) use traits::Declared;
pub use ui_image::{Anchor, Edge, Fill};
pub use ui_layout::{Align, AlignSelf, Direction, Justify, TrackSize};
pub(crate) use unknown::describe_unknown;
pub use voxel_world::{BlockName, MapFlood, MapWater, VoxelView};
pub use widgets::Orientation;
pub(crate) use writing::{FieldWrite, WriteRefusal};

// Each line names a file, and a store for each component in it. Components load in this order, so
// one may read those above it when it is bound.
registry::registry! {
    camera { cameras: Camera, pixel_snaps: PixelSnap }
    camera_behavior { camera_behaviors: CameraBehavior }
    camera_orbit { camera_orbits: CameraOrbit }
    floating_origin { floating_origins: FloatingOrigin }
    environment { environments: Environment }
    blend { blend_modes: BlendMode }
    sprite { sprites: Sprite }
    sprite_mask { sprite_masks: SpriteMask }
    ui_image { ui_images: UiImage }
    animation { animations: SpriteAnimation }
    tilemap { tilemaps: Tilemap }
    mesh { meshes: Mesh }
    model { models: Model }
    model_animation { model_animations: ModelAnimation }
    material { materials: Material }
    shape { shapes: Shape, ui_shapes: UiShape }
    text { texts: Text, ui_texts: UiText }
    light { lights: Light2d, occluders: Occluder, sights: Sight2d }
    light3d { lights_3d: Light }
    shadow { shadows: Shadow2d }
    wake { wakes: Wake }
    effects { bursts: Burst, particles: Particles }
    script { scripts: Script }
    tags { tags: Tags }
    tile_grid { tile_grids: TileGrid }
    tile_volume { tile_volumes: TileVolume }
    voxel_world { voxel_worlds: VoxelWorld }
    scatter { scatters: Scatter }
    map_walls { map_walls: MapWalls }
    navigation { navigations: Navigation, one_ways: OneWay }
    placement { placements: Placement, occupants: Occupant }
    walker { walkers: Walker }
    projected {
        projected_maps: ProjectedMap,
        map_placements: MapPlacement,
        map_confines: MapConfine,
    }
    physics {
        tilemap_colliders: TilemapCollider,
        volume_colliders: VolumeCollider,
        physics_worlds: PhysicsWorld,
        colliders: Collider,
        rigid_bodies: RigidBody,
        physics_materials: PhysicsMaterial,
        one_way_colliders: OneWayCollider,
        characters: Character,
        distance_joints: DistanceJoint,
        spring_joints: SpringJoint,
        hinge_joints: HingeJoint,
        slider_joints: SliderJoint,
    }
    physics3d {
        physics_worlds_3d: PhysicsWorld3d,
        voxel_colliders: VoxelCollider,
        model_colliders: ModelCollider,
        model_convex_colliders: ModelConvexCollider,
        colliders_3d: Collider3d,
        rigid_bodies_3d: RigidBody3d,
        physics_materials_3d: PhysicsMaterial3d,
        characters_3d: Character3d,
        distance_joints_3d: DistanceJoint3d,
    }
    actions { input_actions: InputActions }
    thresholds { thresholds: Thresholds }
    real_time { real_times: RealTime }
    ui_layout { ui_layouts: UiLayout, ui_grids: UiGrid, ui_boxes: UiBox }
    widgets {
        ui_buttons: UiButton,
        ui_toggles: UiToggle,
        ui_sliders: UiSlider,
        ui_dropdowns: UiDropdown,
        ui_options: UiOption,
        ui_text_inputs: UiTextInput,
        ui_scrolls: UiScroll,
    }
    style { styles: WeaveStyle }
    sequence { sequences: Sequences }
    audio_source { audio_sources: AudioSource }
}
