//! Carrying Rust values into and out of the machine's registers.

use std::sync::Arc;

use crate::{Fault, FaultKind, Handle, Timer, Type, Value};

/// The registers of a call to the host. Arguments are read from the start of the word and box
/// registers, and the result is written back there.
pub struct Registers<'a> {
    words: &'a mut [u64],
    boxes: &'a mut [Value],
    next_word: usize,
    next_box: usize,
}

impl<'a> Registers<'a> {
    #[inline]
    pub(crate) fn new(words: &'a mut [u64], boxes: &'a mut [Value]) -> Self {
        Self { words, boxes, next_word: 0, next_box: 0 }
    }

    #[inline]
    fn word(&mut self) -> u64 {
        self.next_word += 1;
        self.words[self.next_word - 1]
    }

    #[inline]
    fn numbers<const N: usize>(&mut self) -> [f64; N] {
        std::array::from_fn(|_| f64::from_bits(self.word()))
    }

    #[inline]
    fn put<const N: usize>(&mut self, numbers: [f64; N]) {
        self.words[..N].copy_from_slice(&numbers.map(f64::to_bits));
    }
}

/// A Rust type that stands for a Decay type. To add one, implement [`Tagged`].
pub trait Carried: Sized + 'static {
    #[doc(hidden)]
    fn ty() -> Type;
    #[doc(hidden)]
    fn read(registers: &mut Registers<'_>) -> Result<Self, Fault>;
    #[doc(hidden)]
    fn write(self, registers: &mut Registers<'_>) -> Result<(), Fault>;
    #[doc(hidden)]
    fn components(&mut self) -> &mut [f64] {
        &mut []
    }
}

/// A Rust type that stands for a Decay type whose values are held as a [`Value`].
pub trait Tagged: Sized + 'static {
    /// The Decay type.
    fn ty() -> Type;
    /// Converts a script's value to this type. It must check the value, because a script can pass
    /// anything through an unknown type.
    fn from_value(value: Value) -> Result<Self, Fault>;
    /// Converts this to a script's value.
    fn into_value(self) -> Result<Value, Fault>;
}

/// A tuple of [`Carried`] values.
pub trait Arguments: Sized + 'static {
    #[doc(hidden)]
    fn types() -> Vec<Type>;
    #[doc(hidden)]
    fn read(registers: &mut Registers<'_>) -> Result<Self, Fault>;
}

macro_rules! plain {
    ($($rust:ty as $decay:ident, |$from:pat_param| $read:expr, |$value:pat_param, $to:pat_param| $write:expr $(, $components:ident)?;)*) => {$(
        impl Carried for $rust {
            fn ty() -> Type {
                Type::$decay
            }

            #[inline]
            fn read($from: &mut Registers<'_>) -> Result<Self, Fault> {
                Ok($read)
            }

            #[inline]
            fn write(self, $to: &mut Registers<'_>) -> Result<(), Fault> {
                let $value = self;
                $write;
                Ok(())
            }

            $(#[inline]
            fn $components(&mut self) -> &mut [f64] {
                self
            })?
        }
    )*};
}

plain! {
    () as Unit, |_| (), |(), to| to.put([]);
    f64 as Number, |from| f64::from_bits(from.word()), |number, to| to.put([number]);
    bool as Bool, |from| from.word() != 0, |truth, to| to.words[0] = truth.into();
    Handle as Entity, |from| Handle(from.word()), |handle, to| to.words[0] = handle.0;
    Timer as Timer, |from| { let [left, duration] = from.numbers(); Timer { left, duration } }, |timer, to| to.put([timer.left, timer.duration]);
    [f64; 2] as Vec2, |from| from.numbers(), |vector, to| to.put(vector), components;
    [f64; 3] as Vec3, |from| from.numbers(), |vector, to| to.put(vector), components;
    [f64; 4] as Color, |from| from.numbers(), |colour, to| to.put(colour), components;
}

impl<T: Tagged> Carried for T {
    fn ty() -> Type {
        <T as Tagged>::ty()
    }

    #[inline]
    fn read(registers: &mut Registers<'_>) -> Result<Self, Fault> {
        registers.next_box += 1;
        T::from_value(std::mem::take(&mut registers.boxes[registers.next_box - 1]))
    }

    #[inline]
    fn write(self, registers: &mut Registers<'_>) -> Result<(), Fault> {
        registers.boxes[0] = self.into_value()?;
        Ok(())
    }
}

impl Tagged for Value {
    fn ty() -> Type {
        Type::Unknown
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        Ok(value)
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(self)
    }
}

impl Tagged for Arc<str> {
    fn ty() -> Type {
        Type::Text
    }

    #[inline]
    fn from_value(value: Value) -> Result<Self, Fault> {
        if let Value::Text(text) = value {
            Ok(text)
        } else {
            Err(value.is_not(FaultKind::NotText, "text"))
        }
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::Text(self))
    }
}

impl Tagged for Option<f64> {
    fn ty() -> Type {
        Type::Optional(Arc::new(Type::Number))
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        match value {
            Value::Number(number) => Ok(Some(number)),
            Value::Null => Ok(None),
            other => Err(other.is_not(FaultKind::NotANumber, "a number")),
        }
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(self.map_or(Value::Null, Value::Number))
    }
}

impl Tagged for Vec<Handle> {
    fn ty() -> Type {
        Type::list(Type::Entity)
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        let Value::List(list) = &value else {
            return Err(value.is_not(FaultKind::NotACollection, "a list"));
        };
        let handle = |item: &Value| match item {
            Value::Entity(handle) => Ok(*handle),
            Value::Null => Ok(Handle::NULL),
            other => Err(other.is_not(FaultKind::NotAReference, "an entity")),
        };
        list.items().iter().map(handle).collect()
    }

    fn into_value(self) -> Result<Value, Fault> {
        Value::list(
            self.into_iter()
                .map(
                    |handle| {
                        if handle == Handle::NULL { Value::Null } else { Value::Entity(handle) }
                    },
                )
                .collect(),
        )
    }
}

impl Tagged for Vec<Arc<str>> {
    fn ty() -> Type {
        Type::list(Type::Text)
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        let Value::List(list) = &value else {
            return Err(value.is_not(FaultKind::NotACollection, "a list"));
        };
        list.items().iter().cloned().map(Tagged::from_value).collect()
    }

    fn into_value(self) -> Result<Value, Fault> {
        Value::list(self.into_iter().map(Value::Text).collect())
    }
}

macro_rules! arguments {
    ($(($($each:ident)*))*) => {$(
        impl<$($each: Carried),*> Arguments for ($($each,)*) {
            fn types() -> Vec<Type> {
                vec![$($each::ty()),*]
            }

            #[inline(always)]
            fn read(registers: &mut Registers<'_>) -> Result<Self, Fault> {
                Ok(($($each::read(registers)?,)*))
            }
        }
    )*};
}

arguments! {
    (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H)
    (A B C D E F G H I) (A B C D E F G H I J)
}

impl Arguments for () {
    fn types() -> Vec<Type> {
        Vec::new()
    }

    fn read(_: &mut Registers<'_>) -> Result<Self, Fault> {
        Ok(())
    }
}
