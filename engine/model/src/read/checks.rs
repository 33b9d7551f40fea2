//! The small checks that every part of the reader makes. Each takes the place to report.

use gltf::json::Index;
use gltf::json::validation::Checked;

use super::Result;
use crate::{Damage, ModelError};

/// The item that an index refers to.
pub(super) fn item<'a, T>(list: &'a [T], index: Index<T>, place: &str) -> Result<&'a T> {
    Ok(&list[within(index.value(), list.len(), place)?])
}

/// An index, provided that a list of this length has it.
pub(super) fn within(index: usize, length: usize, place: &str) -> Result<usize> {
    if index >= length {
        return Err(ModelError::new(place, Damage::NoSuchItem { index, length }));
    }
    Ok(index)
}

/// The value of one of glTF's enumerations.
pub(super) fn known<T>(value: Checked<T>, place: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(ModelError::new(place, Damage::UnknownValue)),
    }
}

pub(super) fn finite(numbers: &[f32], place: &str) -> Result<()> {
    require(numbers.iter().all(|number| number.is_finite()), place, Damage::NotFinite)
}

pub(super) fn fractions(numbers: &[f32], place: &str) -> Result<()> {
    let fits = numbers.iter().all(|number| (0.0..=1.0).contains(number));
    require(fits, place, Damage::OutOfRange { range: "from 0 to 1" })
}

pub(super) fn not_negative(numbers: &[f32], place: &str) -> Result<()> {
    finite(numbers, place)?;
    let fits = numbers.iter().all(|&number| number >= 0.0);
    require(fits, place, Damage::OutOfRange { range: "0 or more" })
}

pub(super) fn require(holds: bool, place: &str, otherwise: Damage) -> Result<()> {
    if holds { Ok(()) } else { Err(ModelError::new(place, otherwise)) }
}
