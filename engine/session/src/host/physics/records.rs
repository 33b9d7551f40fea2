//! The structs that physics gives to scripts. Each is a copy.

use std::sync::{Arc, LazyLock};

use glam::DVec2;
use gullin_decay::{Api, Fault, Shape, Tagged, Type, Value};

use gullin_sim::physics::{Contact, Hit, Motion};
use gullin_world::EntityId;

use crate::game::Game;
use crate::host::support::handle;

pub(super) struct MaybeHit(pub(super) Option<Hit>);
pub(super) struct Contacts(pub(super) Vec<Contact>);
pub(super) struct LastMotion(pub(super) Option<Motion>);

/// A Rust value that can be handed to a script as a query's result, or as a field of one.
trait Given {
    fn ty() -> Type;
    fn give(&self) -> Result<Value, Fault>;
}

macro_rules! records {
    ($($rust:ty as $name:literal, |$this:ident| { $($field:ident: $type:ty = $value:expr,)* })*) => {
        $(impl Given for $rust {
            fn ty() -> Type {
                static SHAPE: LazyLock<Arc<Shape>> =
                    LazyLock::new(|| Arc::new(Shape { name: $name.into(), fields: vec![$(stringify!($field).into()),*] }));
                Type::Struct(SHAPE.clone())
            }

            fn give(&self) -> Result<Value, Fault> {
                let (Type::Struct(shape), $this) = (<Self as Given>::ty(), self) else { unreachable!("its type is a struct") };
                shape.record(vec![$(<$type as Given>::give(&$value)?),*])
            }
        })*

        pub(super) fn declare(api: &mut Api<Game>) {
            $(api.name_type(<$rust as Given>::ty(), &[$(<$type as Given>::ty()),*]);)*
        }
    };
}

records! {
    Hit as "RayHit2d", |hit| {
        entity: Option<EntityId> = Some(hit.entity),
        point: DVec2 = hit.point,
        normal: DVec2 = hit.normal,
        distance: f64 = hit.distance,
    }
    Contact as "Contact2d", |contact| {
        entity: Option<EntityId> = Some(contact.entity),
        point: DVec2 = contact.point.as_dvec2(),
        normal: DVec2 = contact.normal.as_dvec2(),
        normal_impulse: f64 = contact.normal_impulse.into(),
        tangent_impulse: f64 = contact.tangent_impulse.into(),
        force: DVec2 = ((contact.normal * contact.normal_impulse + contact.normal.perp() * contact.tangent_impulse) / contact.seconds).as_dvec2(),
        piece: Arc<str> = contact.piece.clone().unwrap_or_default(),
        other_piece: Arc<str> = contact.other_piece.clone().unwrap_or_default(),
    }
    Motion as "CharacterMotion2d", |motion| {
        translation: DVec2 = motion.translation(),
        slide_translation: DVec2 = motion.slide.translation,
        step_translation: DVec2 = motion.step,
        snap_translation: DVec2 = motion.snap,
        remaining: DVec2 = motion.slide.remaining,
        collisions: Vec<Hit> = motion.slide.collisions,
        started_penetrating: bool = motion.slide.started_penetrating,
        iteration_limit_reached: bool = motion.slide.iteration_limit_reached,
        grounded: bool = motion.grounded,
        ground: Option<Hit> = motion.ground,
        ground_walkable: bool = motion.ground_walkable,
        ground_started_penetrating: bool = motion.ground_started_penetrating,
        platform: Option<EntityId> = motion.platform,
        carry_requested: DVec2 = motion.carry_requested,
        carry_translation: DVec2 = motion.carry.translation,
        carry_collisions: Vec<Hit> = motion.carry.collisions,
        carry_started_penetrating: bool = motion.carry.started_penetrating,
        carry_iteration_limit_reached: bool = motion.carry.iteration_limit_reached,
    }
}

macro_rules! given {
    ($($rust:ty as $type:expr, |$this:ident| $value:expr;)*) => {$(
        impl Given for $rust {
            fn ty() -> Type {
                $type
            }

            fn give(&self) -> Result<Value, Fault> {
                let $this = self;
                Ok($value)
            }
        }
    )*};
}

// Adding zero turns -0 into 0, which a script would otherwise print.
given! {
    bool as Type::Bool, |truth| Value::Bool(*truth);
    f64 as Type::Number, |number| Value::Number(number + 0.0);
    Arc<str> as Type::Text, |text| Value::Text(text.clone());
    DVec2 as Type::Vec2, |vector| Value::Vec2((*vector + 0.0).into());
    Option<EntityId> as Type::Entity, |entity| entity.map_or(Value::Null, |entity| Value::Entity(handle(entity)));
    Option<Hit> as Type::Optional(Hit::ty().into()), |hit| hit.as_ref().map_or(Ok(Value::Null), Given::give)?;
    Option<Motion> as Type::Optional(Motion::ty().into()), |motion| motion.as_ref().map_or(Ok(Value::Null), Given::give)?;
    Vec<Hit> as Type::list(Hit::ty()), |hits| Value::list(hits.iter().map(Given::give).collect::<Result<_, _>>()?)?;
    Vec<Contact> as Type::list(Contact::ty()), |contacts| Value::list(contacts.iter().map(Given::give).collect::<Result<_, _>>()?)?;
}

macro_rules! results {
    ($($rust:ty as $type:expr;)*) => {$(
        impl Tagged for $rust {
            fn ty() -> Type {
                $type
            }

            fn from_value(_: Value) -> Result<Self, Fault> {
                Err(Fault::host("no call takes one of these"))
            }

            fn into_value(self) -> Result<Value, Fault> {
                self.0.give()
            }
        }
    )*};
}

// A cast's type is not optional, although it may be null, so that its fields can be read directly.
results! {
    MaybeHit as Hit::ty();
    Contacts as <Vec<Contact>>::ty();
    LastMotion as <Option<Motion>>::ty();
}
