//! Carrying Rust values into and out of the machine's registers.

use std::sync::Arc;

use crate::{Handle, Type, Value};

/// A call's registers. Arguments are read from the start of each file, and the result goes there.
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
}

/// A Rust type that stands for a Decay type.
pub trait Carried: Sized + 'static {
    #[doc(hidden)]
    fn ty() -> Type;
    #[doc(hidden)]
    fn read(registers: &mut Registers<'_>) -> Self;
    #[doc(hidden)]
    fn write(self, registers: &mut Registers<'_>);
}

/// A tuple of [`Carried`] values.
pub trait Arguments: Sized + 'static {
    #[doc(hidden)]
    fn types() -> Vec<Type>;
    #[doc(hidden)]
    fn read(registers: &mut Registers<'_>) -> Self;
}

macro_rules! carried {
    ($($rust:ty as $decay:ident, |$from:pat_param| $read:expr, |$value:pat_param, $to:pat_param| $write:expr;)*) => {$(
        impl Carried for $rust {
            fn ty() -> Type {
                Type::$decay
            }

            #[inline]
            fn read($from: &mut Registers<'_>) -> Self {
                $read
            }

            #[inline]
            fn write(self, $to: &mut Registers<'_>) {
                let $value = self;
                $write
            }
        }
    )*};
}

carried! {
    () as Unit, |_| {}, |(), _| {};
    f64 as Number, |from| f64::from_bits(from.word()), |it, to| to.words[0] = it.to_bits();
    bool as Bool, |from| from.word() != 0, |it, to| to.words[0] = it.into();
    Handle as Entity, |from| Handle(from.word()), |it, to| to.words[0] = it.0;
    [f64; 2] as Vec2, |from| numbers(from), |it, to| to.words[..2].copy_from_slice(&it.map(f64::to_bits));
    [f64; 3] as Vec3, |from| numbers(from), |it, to| to.words[..3].copy_from_slice(&it.map(f64::to_bits));
    [f64; 4] as Color, |from| numbers(from), |it, to| to.words[..4].copy_from_slice(&it.map(f64::to_bits));
    Value as Unknown, |from| take(from), |it, to| to.boxes[0] = it;
    Arc<str> as Text, |from| text(take(from)), |it, to| to.boxes[0] = Value::Text(it);
}

#[inline]
fn numbers<const N: usize>(registers: &mut Registers<'_>) -> [f64; N] {
    std::array::from_fn(|_| f64::from_bits(registers.word()))
}

#[inline]
fn take(registers: &mut Registers<'_>) -> Value {
    registers.next_box += 1;
    std::mem::take(&mut registers.boxes[registers.next_box - 1])
}

/// The compiler checks every value on its way to a `String` parameter, so this is always text.
#[inline]
fn text(value: Value) -> Arc<str> {
    if let Value::Text(text) = value { text } else { Arc::default() }
}

macro_rules! arguments {
    ($(($($each:ident)*))*) => {$(
        impl<$($each: Carried),*> Arguments for ($($each,)*) {
            fn types() -> Vec<Type> {
                vec![$($each::ty()),*]
            }

            #[inline]
            fn read(registers: &mut Registers<'_>) -> Self {
                ($($each::read(registers),)*)
            }
        }
    )*};
}

arguments! { (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) }

impl Arguments for () {
    fn types() -> Vec<Type> {
        Vec::new()
    }

    fn read(_: &mut Registers<'_>) {}
}
