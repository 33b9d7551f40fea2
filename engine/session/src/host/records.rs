//! Declaring structs that the engine gives to scripts, such as the result of a cast.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};
use gullin_decay::{Fault, Type, Value};
use gullin_world::EntityId;

use super::support::handle;

/// A Rust value that can be handed to a script as a query's result, or as a field of one.
pub(super) trait Given {
    fn ty() -> Type;
    fn give(&self) -> Result<Value, Fault>;
}

/// Marks the values that scripts see as structs. Those may also be optional, or in a list.
pub(super) trait Record: Given {}

/// Describes each Rust type as a struct of Decay, and writes the `declare` that names them all.
macro_rules! records {
    ($($rust:ty as $name:literal, |$this:ident| { $($field:ident: $type:ty = $value:expr,)* })*) => {
        use std::sync::{Arc, LazyLock};

        use gullin_decay::{Api, Fault, Shape, Tagged, Type, Value};

        use $crate::host::records::{Given, Record};

        $(
            impl Record for $rust {}

            impl Given for $rust {
                fn ty() -> Type {
                    static SHAPE: LazyLock<Arc<Shape>> =
                        LazyLock::new(|| Arc::new(Shape { name: $name.into(), fields: vec![$(stringify!($field).into()),*] }));
                    Type::Struct(SHAPE.clone())
                }

                fn give(&self) -> Result<Value, Fault> {
                    let (Type::Struct(shape), $this) = (<Self as Given>::ty(), self) else { unreachable!("its type is a struct") };
                    shape.record(vec![$(<$type as Given>::give(&$value)?),*])
                }
            }
        )*

        pub(super) fn declare(api: &mut Api<$crate::game::Game>) {
            $(api.name_type(<$rust as Given>::ty(), &[$(<$type as Given>::ty()),*]);)*
        }
    };
}

/// Lets calls return each of these wrappers, with the Decay type of another Rust type. It follows
/// [`records`] in a file.
macro_rules! results {
    ($($rust:ty as $type:ty;)*) => {$(
        impl Tagged for $rust {
            fn ty() -> Type {
                <$type as Given>::ty()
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

pub(super) use {records, results};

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
    DVec3 as Type::Vec3, |vector| Value::Vec3((*vector + 0.0).into());
    Vec3 as Type::Vec3, |vector| vector.as_dvec3().give()?;
    Option<EntityId> as Type::Entity, |entity| entity.map_or(Value::Null, |entity| Value::Entity(handle(entity)));
}

impl<T: Record> Given for Option<T> {
    fn ty() -> Type {
        Type::Optional(T::ty().into())
    }

    fn give(&self) -> Result<Value, Fault> {
        self.as_ref().map_or(Ok(Value::Null), Given::give)
    }
}

impl<T: Record> Given for Vec<T> {
    fn ty() -> Type {
        Type::list(T::ty())
    }

    fn give(&self) -> Result<Value, Fault> {
        Value::list(self.iter().map(Given::give).collect::<Result<_, _>>()?)
    }
}
