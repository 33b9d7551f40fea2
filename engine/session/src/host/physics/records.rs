//! The structs that physics gives to scripts. Each is a copy.

use std::sync::{Arc, LazyLock};

use glam::DVec2;
use gullin_decay::{Api, Fault, Shape, Tagged, Type, Value};
use gullin_sim::STEP_SECONDS;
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
    ($($rust:ty as $name:literal, |$it:ident| { $($field:ident: $type:ty = $value:expr,)* })*) => {
        $(impl Given for $rust {
            fn ty() -> Type {
                static SHAPE: LazyLock<Arc<Shape>> =
                    LazyLock::new(|| Arc::new(Shape { name: $name.into(), fields: vec![$(stringify!($field).into()),*] }));
                Type::Struct(SHAPE.clone())
            }

            fn give(&self) -> Result<Value, Fault> {
                let (Type::Struct(shape), $it) = (<Self as Given>::ty(), self) else { unreachable!("its type is a struct") };
                shape.record(vec![$(<$type as Given>::give(&$value)?),*])
            }
        })*

        pub(super) fn declare(api: &mut Api<Game>) {
            $(api.name_type(<$rust as Given>::ty(), &[$(<$type as Given>::ty()),*]);)*
        }
    };
}

records! {
    Hit as "RayHit2d", |it| {
        entity: Option<EntityId> = Some(it.entity),
        point: DVec2 = it.point,
        normal: DVec2 = it.normal,
        distance: f64 = it.distance,
    }
    Contact as "Contact2d", |it| {
        entity: Option<EntityId> = Some(it.entity),
        point: DVec2 = it.point.as_dvec2(),
        normal: DVec2 = it.normal.as_dvec2(),
        normal_impulse: f64 = it.normal_impulse.into(),
        tangent_impulse: f64 = it.tangent_impulse.into(),
        force: DVec2 = ((it.normal * it.normal_impulse + it.normal.perp() * it.tangent_impulse) / STEP_SECONDS).as_dvec2(),
    }
    Motion as "CharacterMotion2d", |it| {
        translation: DVec2 = it.translation(),
        slide_translation: DVec2 = it.slide.translation,
        step_translation: DVec2 = it.step,
        snap_translation: DVec2 = it.snap,
        remaining: DVec2 = it.slide.remaining,
        collisions: Vec<Hit> = it.slide.collisions,
        started_penetrating: bool = it.slide.started_penetrating,
        iteration_limit_reached: bool = it.slide.iteration_limit_reached,
        grounded: bool = it.grounded,
        ground: Option<Hit> = it.ground,
        ground_walkable: bool = it.ground_walkable,
        ground_started_penetrating: bool = it.ground_started_penetrating,
        platform: Option<EntityId> = it.platform,
        carry_requested: DVec2 = it.carry_requested,
        carry_translation: DVec2 = it.carry.translation,
        carry_collisions: Vec<Hit> = it.carry.collisions,
        carry_started_penetrating: bool = it.carry.started_penetrating,
        carry_iteration_limit_reached: bool = it.carry.iteration_limit_reached,
    }
}

macro_rules! given {
    ($($rust:ty as $type:expr, |$it:ident| $value:expr;)*) => {$(
        impl Given for $rust {
            fn ty() -> Type {
                $type
            }

            fn give(&self) -> Result<Value, Fault> {
                let $it = self;
                Ok($value)
            }
        }
    )*};
}

// Adding zero turns -0 into 0, which a script would otherwise print.
given! {
    bool as Type::Bool, |it| Value::Bool(*it);
    f64 as Type::Number, |it| Value::Number(it + 0.0);
    DVec2 as Type::Vec2, |it| Value::Vec2((*it + 0.0).into());
    Option<EntityId> as Type::Entity, |it| it.map_or(Value::Null, |it| Value::Entity(handle(it)));
    Option<Hit> as Type::Optional(Hit::ty().into()), |it| it.as_ref().map_or(Ok(Value::Null), Given::give)?;
    Option<Motion> as Type::Optional(Motion::ty().into()), |it| it.as_ref().map_or(Ok(Value::Null), Given::give)?;
    Vec<Hit> as Type::list(Hit::ty()), |it| Value::list(it.iter().map(Given::give).collect::<Result<_, _>>()?)?;
    Vec<Contact> as Type::list(Contact::ty()), |it| Value::list(it.iter().map(Given::give).collect::<Result<_, _>>()?)?;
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
