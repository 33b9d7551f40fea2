//! The list of typed components. A new one needs a line at the end of this file.

use serde::Serialize;

use super::traits::{Parts, Stored};
use super::{Component, ComponentType};
use crate::{EntityId, Store};

/// Makes a store and a row of the field table for each component, and exports its type.
macro_rules! registry {
    ($($store:ident: $module:ident::$type:ident,)*) => {
        /// Every type of component.
        pub(super) mod types {
            $(pub use crate::components::$module::$type;)*
        }

        /// A store for each type of component.
        #[derive(Clone, Debug, Default, Serialize)]
        pub struct Components {
            $(pub(super) $store: Store<types::$type>,)*
            parts: AllParts,
        }

        #[derive(Clone, Debug, Default, Serialize)]
        struct AllParts {
            $($store: Parts<types::$type>,)*
        }

        enum Position {
            $($type,)*
        }

        $(impl Stored for types::$type {
            #[inline]
            fn store(all: &Components) -> &Store<Self> {
                &all.$store
            }

            #[inline]
            fn store_mut(all: &mut Components) -> &mut Store<Self> {
                &mut all.$store
            }

            #[inline]
            fn parts(all: &Components) -> &Parts<Self> {
                &all.parts.$store
            }

            #[inline]
            fn parts_mut(all: &mut Components) -> &mut Parts<Self> {
                &mut all.parts.$store
            }
        })*

        impl Components {
            pub(super) const TYPES: &[ComponentType] =
                &[$(ComponentType::new::<types::$type>(Position::$type as usize),)*];

            pub(crate) fn remove_all(&mut self, entity: EntityId) {
                $(
                    self.$store.remove(entity);
                    self.parts.$store.remove(entity);
                )*
            }

            /// Gives a new entity copies of all that another has.
            pub(crate) fn duplicate(&mut self, entity: EntityId, original: EntityId) {
                $(
                    self.$store.duplicate(entity, original);
                    self.parts.$store.duplicate(entity, original);
                )*
            }

            /// Gives an entity copies of all that one in another world has.
            pub(crate) fn copy(&mut self, entity: EntityId, from: &Self, original: EntityId) {
                $(
                    if let Some(component) = from.$store.get(original) {
                        self.$store.insert(entity, component.clone());
                    }
                    if let Some(parts) = from.parts.$store.get(original) {
                        self.parts.$store.insert(entity, parts.clone());
                    }
                )*
            }
        }
    };
}

/// In each of these methods, `part` is empty for the unnamed component.
impl Components {
    pub(super) fn insert<T: Component>(&mut self, entity: EntityId, part: &str, component: T) {
        if part.is_empty() {
            T::store_mut(self).insert(entity, component);
        } else {
            T::parts_mut(self).get_or_default(entity).insert(part.into(), component);
        }
    }

    pub(super) fn get<T: Component>(&self, entity: EntityId, part: &str) -> Option<&T> {
        if part.is_empty() {
            T::store(self).get(entity)
        } else {
            T::parts(self).get(entity)?.get(part)
        }
    }

    pub(super) fn get_mut<T: Component>(&mut self, entity: EntityId, part: &str) -> Option<&mut T> {
        if part.is_empty() {
            T::store_mut(self).get_mut(entity)
        } else {
            T::parts_mut(self).get_mut(entity)?.get_mut(part)
        }
    }

    pub(super) fn remove<T: Component>(&mut self, entity: EntityId, part: &str) -> Option<T> {
        if part.is_empty() {
            T::store_mut(self).remove(entity)
        } else {
            T::parts_mut(self).get_mut(entity)?.remove(part)
        }
    }
}

// Components load in this order, so one may read those above it when it is bound.
registry! {
    cameras: camera::Camera,
    pixel_snaps: camera::PixelSnap,
    camera_behaviors: camera_behavior::CameraBehavior,
    environments: environment::Environment,
    blend_modes: blend::BlendMode,
    sprites: sprite::Sprite,
    sprite_masks: sprite_mask::SpriteMask,
    ui_images: ui_image::UiImage,
    animations: animation::SpriteAnimation,
    tilemaps: tilemap::Tilemap,
    tilemap_colliders: physics::TilemapCollider,
    meshes: mesh::Mesh,
    shapes: shape::Shape,
    ui_shapes: shape::UiShape,
    texts: text::Text,
    ui_texts: text::UiText,
    lights: light::Light2d,
    occluders: light::Occluder,
    bursts: effects::Burst,
    particles: effects::Particles,
    scripts: script::Script,
    tags: tags::Tags,
    tile_grids: tile_grid::TileGrid,
    tile_volumes: tile_volume::TileVolume,
    navigations: navigation::Navigation,
    one_ways: navigation::OneWay,
    placements: placement::Placement,
    occupants: placement::Occupant,
    walkers: walker::Walker,
    projected_maps: projected::ProjectedMap,
    map_placements: projected::MapPlacement,
    map_confines: projected::MapConfine,
    physics_worlds: physics::PhysicsWorld,
    colliders: physics::Collider,
    rigid_bodies: physics::RigidBody,
    physics_materials: physics::PhysicsMaterial,
    one_way_colliders: physics::OneWayCollider,
    characters: physics::Character,
    distance_joints: physics::DistanceJoint,
    spring_joints: physics::SpringJoint,
    hinge_joints: physics::HingeJoint,
    slider_joints: physics::SliderJoint,
    input_actions: actions::InputActions,
    thresholds: thresholds::Thresholds,
    ui_layouts: ui_layout::UiLayout,
    ui_grids: ui_layout::UiGrid,
    ui_boxes: ui_layout::UiBox,
    ui_buttons: widgets::UiButton,
    ui_toggles: widgets::UiToggle,
    ui_sliders: widgets::UiSlider,
    ui_dropdowns: widgets::UiDropdown,
    ui_options: widgets::UiOption,
    ui_text_inputs: widgets::UiTextInput,
    ui_scrolls: widgets::UiScroll,
    sequences: sequence::Sequences,
    audio_sources: audio_source::AudioSource,
}
