//! The descriptions of the types that other crates declare: numbers, text, lists, vectors and cells.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use glam::{DVec2, IVec2, Quat, Vec2, Vec3};
use gullin_grid::{Cell, DrawOrder, Footprint, Projection, ProjectionSpec};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{BrokenRule, Described, Plain, Range, Shape, Step, check_inside, position_in_list};

macro_rules! numbers {
    ($shape:ident, $rounded:expr; $($type:ty)*) => {$(
        impl Described for $type {
            fn shape() -> Shape {
                Shape::$shape
            }

            #[inline]
            fn number(&self) -> Option<f64> {
                Some(*self as f64)
            }

            #[inline]
            fn set_number(&mut self, number: f64) {
                *self = $rounded(number) as Self;
            }
        }
    )*};
}

numbers!(Number, std::convert::identity; f32 f64);
numbers!(Whole, f64::round; u8 i16 u16 i32 u32 u64);

/// Describes types that have no parts.
macro_rules! leaves {
    ($($type:ty => $shape:expr,)*) => {$(
        impl Described for $type {
            fn shape() -> Shape {
                $shape
            }

            fn plain(&self) -> Option<Plain> {
                Plain::of_word(self)
            }

            fn set_plain(&mut self, value: &Plain) -> bool {
                value.decode_into(self)
            }
        }
    )*};
}

impl Described for Arc<str> {
    fn shape() -> Shape {
        Shape::Text
    }

    fn plain(&self) -> Option<Plain> {
        Some(Plain::Text(self.clone()))
    }

    fn set_plain(&mut self, value: &Plain) -> bool {
        let Plain::Text(text) = value else { return false };
        self.clone_from(text);
        true
    }
}

leaves! {
    bool => Shape::Flag,
    String => Shape::Text,
    gullin_frame::Blend => Shape::choice::<Self>(),
    gullin_frame::ToneMapping => Shape::choice::<Self>(),
    gullin_text::Case => Shape::choice::<Self>(),
    gullin_text::Wrap => Shape::choice::<Self>(),
    DrawOrder => Shape::choice::<Self>(),
    Projection => Shape::choice::<Self>(),
    Footprint => Shape::Opaque,
    crate::Easing => Shape::choice::<Self>(),
}

/// Describes types that a scene writes as a list of their members.
macro_rules! vectors {
    ($($type:ty: $shape:ident $(, $position:literal => $($member:ident).+)*;)*) => {$(
        impl Described for $type {
            fn shape() -> Shape {
                Shape::Array(Box::new(Shape::$shape), [$($position),*].len())
            }

            fn child(&self, step: &Step) -> Option<&dyn Described> {
                match step {
                    $(Step::Position($position) => Some(&self.$($member).+),)*
                    _ => None,
                }
            }

            fn child_mut(&mut self, step: &Step) -> Option<&mut dyn Described> {
                match step {
                    $(Step::Position($position) => Some(&mut self.$($member).+),)*
                    _ => None,
                }
            }

            fn is_within(&self, range: &Range) -> bool {
                $(self.$($member).+.is_within(range))&&*
            }
        }
    )*};
}

vectors! {
    Vec2: Number, 0 => x, 1 => y;
    Vec3: Number, 0 => x, 1 => y, 2 => z;
    Quat: Number, 0 => x, 1 => y, 2 => z, 3 => w;
    DVec2: Number, 0 => x, 1 => y;
    IVec2: Whole, 0 => x, 1 => y;
    Cell: Whole, 0 => column, 1 => row;
    ProjectionSpec: Whole, 0 => origin.x, 1 => origin.y, 2 => x_axis.x, 3 => x_axis.y, 4 => y_axis.x, 5 => y_axis.y;
}

/// Describes lists. `$items` gives the items to change, which may take a copy of shared ones.
macro_rules! lists {
    ($([$($generics:tt)*] $type:ty => $shape:expr, $items:expr;)*) => {$(
        impl<$($generics)*> Described for $type {
            fn shape() -> Shape {
                $shape
            }

            fn child(&self, step: &Step) -> Option<&dyn Described> {
                let Step::Position(position) = step else { return None };
                Some(self.get(*position)?)
            }

            fn child_mut(&mut self, step: &Step) -> Option<&mut dyn Described> {
                let Step::Position(position) = step else { return None };
                Some($items(self).get_mut(*position)?)
            }

            #[inline]
            fn is_within(&self, range: &Range) -> bool {
                self.iter().all(|item| item.is_within(range))
            }

            #[inline]
            fn check_ranges(&self, broken: &mut Vec<BrokenRule>) {
                for (position, item) in self.iter().enumerate() {
                    check_inside(position, item, broken);
                }
            }
        }
    )*};
}

lists! {
    [T: Described, const N: usize] [T; N] => Shape::Array(Box::new(T::shape()), N), Self::as_mut_slice;
    [T: Described] Vec<T> => Shape::List(Box::new(T::shape())), Self::as_mut_slice;
    [T: Described + Clone] Arc<[T]> => Shape::List(Box::new(T::shape())), Arc::make_mut;
}

impl<K: Ord + Display + AsRef<str> + 'static, T: Described> Described for BTreeMap<K, T> {
    fn shape() -> Shape {
        Shape::Map(Box::new(T::shape()))
    }

    fn child(&self, step: &Step) -> Option<&dyn Described> {
        let Step::Key(wanted) = step else { return None };
        Some(self.iter().find(|(key, _)| key.as_ref() == wanted)?.1)
    }

    fn child_mut(&mut self, step: &Step) -> Option<&mut dyn Described> {
        let Step::Key(wanted) = step else { return None };
        Some(self.iter_mut().find(|(key, _)| key.as_ref() == wanted)?.1)
    }

    fn check_ranges(&self, broken: &mut Vec<BrokenRule>) {
        for (key, value) in self {
            check_inside(key, value, broken);
        }
    }
}

impl<T: Described + DeserializeOwned> Described for Option<T> {
    fn shape() -> Shape {
        Shape::Optional(Box::new(T::shape()))
    }

    fn child(&self, step: &Step) -> Option<&dyn Described> {
        self.as_ref()?.child(step)
    }

    fn child_mut(&mut self, step: &Step) -> Option<&mut dyn Described> {
        self.as_mut()?.child_mut(step)
    }

    fn number(&self) -> Option<f64> {
        self.as_ref()?.number()
    }

    fn set_number(&mut self, number: f64) {
        if let Some(value) = self {
            value.set_number(number);
        }
    }

    fn plain(&self) -> Option<Plain> {
        self.as_ref().map_or(Some(Plain::Null), T::plain)
    }

    fn set_plain(&mut self, value: &Plain) -> bool {
        self.as_mut().is_some_and(|own| own.set_plain(value)) || value.decode_into(self)
    }

    #[inline]
    fn is_within(&self, range: &Range) -> bool {
        self.as_ref().is_none_or(|value| value.is_within(range))
    }

    #[inline]
    fn check_ranges(&self, broken: &mut Vec<BrokenRule>) {
        if let Some(value) = self {
            value.check_ranges(broken);
        }
    }
}

impl<T: Described + Clone> Described for Arc<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn child(&self, step: &Step) -> Option<&dyn Described> {
        T::child(self, step)
    }

    fn child_mut(&mut self, step: &Step) -> Option<&mut dyn Described> {
        Arc::make_mut(self).child_mut(step)
    }

    fn is_within(&self, range: &Range) -> bool {
        T::is_within(self, range)
    }

    fn check_ranges(&self, broken: &mut Vec<BrokenRule>) {
        T::check_ranges(self, broken);
    }
}

/// Whether a key is that of a list or of an object is known only from the value, so every step is a key.
impl Described for Value {
    fn shape() -> Shape {
        Shape::Json
    }

    fn child(&self, step: &Step) -> Option<&dyn Described> {
        let Step::Key(key) = step else { return None };
        Some(if self.is_array() { self.get(position_in_list(key)?)? } else { self.get(key)? })
    }

    fn child_mut(&mut self, step: &Step) -> Option<&mut dyn Described> {
        let Step::Key(key) = step else { return None };
        Some(if self.is_array() {
            self.get_mut(position_in_list(key)?)?
        } else {
            self.get_mut(key)?
        })
    }

    fn number(&self) -> Option<f64> {
        self.as_f64()
    }

    fn set_number(&mut self, number: f64) {
        if self.is_number() {
            *self = number.into();
        }
    }
}
