//! What the file of every component imports.

pub(super) use gullin_derive::{choices, component, fields};

pub(super) use super::Appearance;
pub(super) use super::binder::Binder;
pub(super) use super::traits::{Checked, Declared};
pub(super) use crate::fields::BrokenRule;

/// Returns a broken rule unless `holds` is true. `field` is a dotted path, and `must` completes "it
/// must ...".
#[inline]
pub(super) fn rule(holds: bool, field: &str, must: &'static str) -> Option<BrokenRule> {
    (!holds).then(|| BrokenRule::new(field, must))
}
