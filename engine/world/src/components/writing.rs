//! Writing one number of a component, with no JSON in between. A refused write changes nothing.

use super::binder::Binder;
use super::{Component, Components};
use crate::fields::{BrokenRule, Described, Step};
use crate::{Assets, EntityId, Problem, ProblemKind};

/// A number to write, and the steps that lead from a component to its place.
#[derive(Clone, Copy)]
pub(crate) struct NumberWrite<'a> {
    pub(crate) steps: &'a [Step],
    pub(crate) number: f64,
}

/// Why a number was not written.
pub(crate) enum WriteRefusal {
    NoComponent,
    NoNumber,
    Breaks(BrokenRule),
    /// With the new number, the component has this problem.
    Unusable(Problem),
}

impl NumberWrite<'_> {
    /// Writes it, and returns the number that was there.
    fn swap_into(self, component: &mut dyn Described) -> Result<f64, WriteRefusal> {
        let place = component.at_mut(self.steps).ok_or(WriteRefusal::NoNumber)?;
        let before = place.number().ok_or(WriteRefusal::NoNumber)?;
        place.set_number(self.number);
        Ok(before)
    }

    fn apply<T: Component>(self, component: &mut T) -> Result<(), WriteRefusal> {
        let before = self.swap_into(component)?;
        let Some(rule) = component.first_broken_rule() else { return Ok(()) };
        Self { number: before, ..self }.swap_into(component)?;
        Err(WriteRefusal::Breaks(rule))
    }
}

pub(super) fn write<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    write: NumberWrite<'_>,
) -> Result<(), WriteRefusal> {
    write.apply(all.get_mut::<T>(entity, part).ok_or(WriteRefusal::NoComponent)?)
}

pub(super) fn write_and_rebind<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    write: Option<NumberWrite<'_>>,
    assets: &mut Assets,
) -> Result<(), WriteRefusal> {
    let mut changed = all.get::<T>(entity, part).ok_or(WriteRefusal::NoComponent)?.clone();
    if let Some(write) = write {
        write.apply(&mut changed)?;
    }
    // The component is taken out while it is bound, because at load it is not yet among its
    // entity's components either.
    let original = all.remove::<T>(entity, part).ok_or(WriteRefusal::NoComponent)?;
    let mut problems = Vec::new();
    let mut binder = Binder::new(T::KEY, (entity, part), all, assets, &mut problems);
    changed.rebind(&mut binder);
    let is_usable = binder.usable;
    all.insert(entity, part, if is_usable { changed } else { original });
    // If it is usable, any problem is one that loading has reported already, such as a missing asset.
    let mut errors = problems.into_iter().map(|(_, problem)| problem);
    match errors.find(|problem| !is_usable && *problem.kind() == ProblemKind::Error) {
        Some(problem) => Err(WriteRefusal::Unusable(problem)),
        None => Ok(()),
    }
}
