//! The list of typed components, and everything that is done to each of them alike.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::binder::Binder;
use super::{
    AudioSource, BlendMode, Burst, Camera, CameraBehavior, Character, Collider, DistanceJoint,
    Environment, HingeJoint, InputActions, Light2d, MapConfine, MapPlacement, Mesh, Navigation,
    Occluder, Occupant, OneWay, OneWayCollider, Particles, PhysicsMaterial, PhysicsWorld,
    PixelSnap, Placement, ProjectedMap, RigidBody, Script, Sequences, Shape, SliderJoint,
    SpringJoint, Sprite, SpriteAnimation, SpriteMask, Tags, Text, Thresholds, TileGrid, TileVolume,
    Tilemap, TilemapCollider, UiBox, UiButton, UiDropdown, UiGrid, UiImage, UiLayout, UiOption,
    UiScroll, UiShape, UiSlider, UiText, UiTextInput, UiToggle, Walker,
};
use crate::json::{self, Fault, Object, Path, to_json};
use crate::{Assets, EntityId, Problem, Store, did_you_mean};

/// Those that are reported of one component. Finding each in a large one takes time.
const MOST_UNKNOWN_FIELDS: usize = 32;

/// A typed component. Only this crate can declare one.
pub trait Component: Declared + Stored {}

impl<T: Declared + Stored> Component for T {}

/// What a component's own file says about it.
pub trait Declared: Clone + Default + Serialize + DeserializeOwned + JsonSchema + 'static {
    /// Its key in a scene.
    const KEY: &'static str;
    /// The fields that may not be left out.
    const REQUIRED: &'static [&'static str];
    /// Whether an entity can have more, keyed `KEY#name`.
    const HAS_PARTS: bool = false;

    /// Checks its values, and resolves its references.
    fn bind(&mut self, binder: &mut Binder<'_>);

    /// Resolves its references again, in the middle of a run, once its assets have been read afresh.
    fn rebind(&mut self, binder: &mut Binder<'_>) {
        self.bind(binder);
    }

    /// Writes only what has changed since loading into the original payload, which keeps its
    /// unknown fields, its spelling of numbers, and its silence about defaults.
    fn save(&self, original: &Value) -> Option<Value> {
        let mut payload = original.clone();
        patch(&mut payload, &to_json(&json::decode::<Self>(original).ok()?), to_json(self));
        Some(payload)
    }
}

/// Where a component's values are kept.
pub trait Stored: Sized {
    fn store(all: &Components) -> &Store<Self>;
    fn store_mut(all: &mut Components) -> &mut Store<Self>;
    fn parts(all: &Components) -> &Parts<Self>;
    fn parts_mut(all: &mut Components) -> &mut Parts<Self>;
}

type Parts<T> = Store<BTreeMap<Arc<str>, T>>;

/// Each with the field that it is about.
type Complaints = Vec<(Path, Problem)>;

/// What loading one payload found.
#[derive(Default)]
pub(crate) struct Loaded {
    /// Its shape is wrong, so the scene does not open.
    pub(crate) fault: Option<Fault>,
    pub(crate) problems: Complaints,
}

/// The operations on one type of component, for code that has only its key. Each takes the name
/// of a part, which is empty for the unnamed component.
pub(crate) struct Kind {
    pub(crate) key: &'static str,
    /// Where it is in the order of loading.
    pub(crate) position: usize,
    pub(crate) has_parts: bool,
    pub(crate) required: &'static [&'static str],
    pub(crate) schema: fn(&mut SchemaGenerator) -> Schema,
    pub(crate) load: fn(&mut Components, EntityId, &str, &Value, &mut Assets) -> Loaded,
    pub(crate) rebind: fn(&mut Components, EntityId, &str, &mut Assets) -> Complaints,
    pub(crate) check_shape: fn(&Value) -> Option<Fault>,
    /// The payload to save, given the one that was loaded.
    pub(crate) save: fn(&Components, EntityId, &str, &Value) -> Option<Value>,
    pub(crate) non_default: fn(&Components, EntityId, &str) -> Option<Object>,
    pub(crate) all_fields: fn(&Components, EntityId, &str) -> Option<Value>,
    defaults: fn() -> Value,
}

macro_rules! registry {
    ($($field:ident: $type:ty,)*) => {
        /// A store for each type of component.
        #[derive(Clone, Debug, Default, Serialize)]
        pub struct Components {
            $(pub(super) $field: Store<$type>,)*
            parts: AllParts,
        }

        #[derive(Clone, Debug, Default, Serialize)]
        struct AllParts {
            $($field: Parts<$type>,)*
        }

        #[expect(non_camel_case_types, reason = "each is named after its store")]
        enum Position {
            $($field,)*
        }

        $(impl Stored for $type {
            #[inline]
            fn store(all: &Components) -> &Store<Self> {
                &all.$field
            }

            #[inline]
            fn store_mut(all: &mut Components) -> &mut Store<Self> {
                &mut all.$field
            }

            #[inline]
            fn parts(all: &Components) -> &Parts<Self> {
                &all.parts.$field
            }

            #[inline]
            fn parts_mut(all: &mut Components) -> &mut Parts<Self> {
                &mut all.parts.$field
            }
        })*

        impl Components {
            /// In the order they load, so a component may read the ones before it.
            pub(crate) const KINDS: &[Kind] = &[$(Kind {
                key: <$type>::KEY,
                position: Position::$field as usize,
                has_parts: <$type>::HAS_PARTS,
                required: <$type>::REQUIRED,
                schema: <$type>::json_schema,
                load: load::<$type>,
                rebind: rebind::<$type>,
                check_shape: |payload| decode::<$type>(payload).err(),
                save: |all, entity, part, original| all.get::<$type>(entity, part)?.save(original),
                all_fields: |all, entity, part| all.get::<$type>(entity, part).map(to_json),
                non_default: non_default::<$type>,
                defaults: || to_json(&<$type>::default()),
            },)*];

            pub(crate) fn remove_all(&mut self, entity: EntityId) {
                $(self.$field.remove(entity);
                self.parts.$field.remove(entity);)*
            }

            /// Gives a new entity copies of all that another has.
            pub(crate) fn duplicate(&mut self, entity: EntityId, original: EntityId) {
                $(self.$field.duplicate(entity, original); self.parts.$field.duplicate(entity, original);)*
            }

            /// Gives an entity copies of all that one in another world has.
            pub(crate) fn copy(&mut self, entity: EntityId, from: &Self, original: EntityId) {
                $(from.$field.get(original).into_iter().for_each(|it| self.$field.insert(entity, it.clone()));
                from.parts.$field.get(original).into_iter().for_each(|it| self.parts.$field.insert(entity, it.clone()));)*
            }
        }
    };
}

registry! {
    cameras: Camera,
    pixel_snaps: PixelSnap,
    camera_behaviors: CameraBehavior,
    environments: Environment,
    blend_modes: BlendMode,
    sprites: Sprite,
    sprite_masks: SpriteMask,
    ui_images: UiImage,
    animations: SpriteAnimation,
    tilemaps: Tilemap,
    tilemap_colliders: TilemapCollider,
    meshes: Mesh,
    shapes: Shape,
    ui_shapes: UiShape,
    texts: Text,
    ui_texts: UiText,
    lights: Light2d,
    occluders: Occluder,
    bursts: Burst,
    particles: Particles,
    scripts: Script,
    tags: Tags,
    tile_grids: TileGrid,
    tile_volumes: TileVolume,
    navigations: Navigation,
    one_ways: OneWay,
    placements: Placement,
    occupants: Occupant,
    walkers: Walker,
    projected_maps: ProjectedMap,
    map_placements: MapPlacement,
    map_confines: MapConfine,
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
    input_actions: InputActions,
    thresholds: Thresholds,
    ui_layouts: UiLayout,
    ui_grids: UiGrid,
    ui_boxes: UiBox,
    ui_buttons: UiButton,
    ui_toggles: UiToggle,
    ui_sliders: UiSlider,
    ui_dropdowns: UiDropdown,
    ui_options: UiOption,
    ui_text_inputs: UiTextInput,
    ui_scrolls: UiScroll,
    sequences: Sequences,
    audio_sources: AudioSource,
}

impl Components {
    /// The kind that a key is of, and the name of the part.
    pub(crate) fn kind(key: &str) -> Option<(&'static Kind, &str)> {
        let stem = key.split_once('#').map_or(key, |(stem, _)| stem);
        let kind = Self::KINDS.iter().find(|kind| kind.key == stem)?;
        Some((kind, kind.part_in(key)?))
    }

    fn insert<T: Component>(&mut self, entity: EntityId, part: &str, component: T) {
        match part {
            "" => T::store_mut(self).insert(entity, component),
            name => _ = T::parts_mut(self).get_or_default(entity).insert(name.into(), component),
        }
    }

    fn get<T: Component>(&self, entity: EntityId, part: &str) -> Option<&T> {
        if part.is_empty() {
            T::store(self).get(entity)
        } else {
            T::parts(self).get(entity)?.get(part)
        }
    }
}

/// What each field of the component with this key is when a file leaves it out.
pub fn default_fields(key: &str) -> Option<Value> {
    Components::kind(key).map(|(kind, _)| (kind.defaults)())
}

impl Kind {
    pub(crate) fn part_in<'k>(&self, key: &'k str) -> Option<&'k str> {
        let rest = key.strip_prefix(self.key)?;
        if rest.is_empty() {
            Some(rest)
        } else {
            rest.strip_prefix('#').filter(|name| self.has_parts && is_part_name(name))
        }
    }
}

pub(crate) fn is_part_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
}

fn decode<T: Component>(payload: &Value) -> Result<(T, Vec<Path>), Fault> {
    let Value::Object(fields) = payload else { return Err(Fault::new(&[], "expected an object")) };
    if let Some(missing) = T::REQUIRED.iter().find(|key| !fields.contains_key(**key)) {
        let near = fields.keys().find(|key| did_you_mean(key, [missing]).is_some());
        let hint =
            near.map(|key| format!(" (is `{key}` a misspelling of it?)")).unwrap_or_default();
        return Err(Fault::new(&[], format!("the field `{missing}` is required{hint}")));
    }
    json::decode_noting(payload)
}

fn load<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    payload: &Value,
    assets: &mut Assets,
) -> Loaded {
    let (mut component, unknown) = match decode::<T>(payload) {
        Ok(decoded) => decoded,
        Err(fault) => return Loaded { fault: Some(fault), problems: Vec::new() },
    };
    let mut problems: Vec<_> = unknown
        .into_iter()
        .take(MOST_UNKNOWN_FIELDS)
        .map(|path| unknown_field(&component, path))
        .collect();
    let mut binder = Binder::new(T::KEY, (entity, part), all, assets, &mut problems);
    for (key, value) in payload.as_object().into_iter().flatten() {
        binder.require(fits_in_32_bits(value), &[key], "hold only numbers that fit in 32 bits");
    }
    component.bind(&mut binder);
    if binder.usable {
        all.insert(entity, part, component);
    }
    Loaded { fault: None, problems }
}

fn rebind<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    assets: &mut Assets,
) -> Complaints {
    let (Some(mut component), mut problems) = (all.get::<T>(entity, part).cloned(), Vec::new())
    else {
        return Vec::new();
    };
    let mut binder = Binder::new(T::KEY, (entity, part), all, assets, &mut problems);
    component.rebind(&mut binder);
    // Any other is as it was, and may be a kind that can be bound only once.
    if !binder.names_assets {
        return Vec::new();
    }
    if binder.usable {
        all.insert(entity, part, component);
    }
    problems
}

fn fits_in_32_bits(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(fits_in_32_bits),
        Value::Object(fields) => fields.values().all(fits_in_32_bits),
        other => other.as_f64().is_none_or(|number| (number as f32).is_finite()),
    }
}

fn unknown_field<T: Component>(component: &T, path: Path) -> (Path, Problem) {
    let known = to_json(component);
    let help = path.split_last().and_then(|(key, parents)| {
        let siblings = parents.iter().try_fold(&known, |value, parent| value.get(parent))?;
        did_you_mean(key, siblings.as_object()?.keys())
    });
    let message =
        format!("`{}` has no field `{}`; it is kept, but does nothing", T::KEY, path.join("."));
    (path, Problem::warning(message).maybe_help(help))
}

fn patch(payload: &mut Value, before: &Value, now: Value) {
    match (payload, now) {
        (Value::Object(fields), Value::Object(now)) => {
            for (key, now) in now.into_iter().filter(|(key, now)| before.get(key) != Some(now)) {
                let before = &before[&key];
                let absent = if before.is_object() { Object::new().into() } else { Value::Null };
                patch(fields.entry(key).or_insert(absent), before, now);
            }
        }
        (payload, now) => *payload = now,
    }
}

fn non_default<T: Component>(all: &Components, entity: EntityId, part: &str) -> Option<Object> {
    let Value::Object(mut fields) = to_json(all.get::<T>(entity, part)?) else { return None };
    let mut defaults = to_json(&T::default());
    T::REQUIRED.iter().for_each(|key| defaults[key] = Value::Null);
    drop_defaults(&mut fields, &defaults);
    Some(fields)
}

fn drop_defaults(fields: &mut Object, defaults: &Value) {
    fields.retain(|key, value| {
        let differs = *value != defaults[key];
        if let Value::Object(inner) = value {
            drop_defaults(inner, &defaults[key]);
        }
        differs
    });
}
