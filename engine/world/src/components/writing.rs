//! Writing one plain field of a component. A refused write changes nothing.

use super::binder::Binder;
use super::loading::Complaints;
use super::{Component, Components};
use crate::fields::{BrokenRule, Described, Plain, Step};
use crate::{Assets, EntityId, Problem, ProblemKind};

/// A value to write, and the steps that lead from a component to its place.
#[derive(Clone, Copy)]
pub(crate) struct FieldWrite<'a> {
    pub(crate) steps: &'a [Step],
    pub(crate) value: &'a Plain,
}

/// Why a value was not written.
pub(crate) enum WriteRefusal {
    NoComponent,
    /// There is no such place, or it cannot hold such a value.
    DoesNotFit,
    Breaks(BrokenRule),
    /// With the new value, the component has this problem.
    Unusable(Problem),
}

impl FieldWrite<'_> {
    fn apply<T: Component>(self, component: &mut T) -> Result<(), WriteRefusal> {
        let put = |component: &mut dyn Described, value: &Plain| {
            component.at_mut(self.steps).is_some_and(|place| value.write_to(place))
        };
        let before = (component as &dyn Described).at(self.steps).and_then(Plain::read_from);
        let before =
            before.filter(|_| put(component, self.value)).ok_or(WriteRefusal::DoesNotFit)?;
        let Some(rule) = component.first_broken_rule() else { return Ok(()) };
        put(component, &before);
        Err(WriteRefusal::Breaks(rule))
    }
}

pub(super) fn write<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    write: FieldWrite<'_>,
) -> Result<(), WriteRefusal> {
    write.apply(all.get_mut::<T>(entity, part).ok_or(WriteRefusal::NoComponent)?)
}

pub(super) fn write_and_rebind<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    write: Option<FieldWrite<'_>>,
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
    let refusal = first_refusal(problems, write, is_usable);
    all.insert(entity, part, if is_usable && refusal.is_none() { changed } else { original });
    let Some(problem) = refusal else { return Ok(()) };
    // Otherwise a missing asset would be refused only the first time.
    assets.forget_failures();
    Err(WriteRefusal::Unusable(problem))
}

/// A number can only make a component unusable, and any other problem is one that loading has
/// reported already. Text can also name something that is not there.
fn first_refusal(
    problems: Complaints,
    write: Option<FieldWrite<'_>>,
    is_usable: bool,
) -> Option<Problem> {
    let is_text = write.is_some_and(|write| matches!(write.value, Plain::Text(_)));
    problems.into_iter().map(|(_, problem)| problem).find(|problem| {
        is_text && !problem.is_warning() || !is_usable && *problem.kind() == ProblemKind::Error
    })
}
