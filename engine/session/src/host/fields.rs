//! Reading and changing a component whose type is known, within its rules.

use gullin_decay::{Carried, Fault};
use gullin_world::components::Component;

use super::support::narrow;

/// The Rust type of a component's field, and its conversions to and from the type that scripts see.
pub(super) trait Field: Copy {
    type Seen: Carried;
    fn seen(self) -> Self::Seen;
    fn stored(seen: Self::Seen) -> Result<Self, Fault>;
}

impl Field for f32 {
    type Seen = f64;

    fn seen(self) -> f64 {
        self.into()
    }

    fn stored(seen: f64) -> Result<Self, Fault> {
        narrow([seen]).map(|[number]| number)
    }
}

impl Field for i32 {
    type Seen = f64;

    fn seen(self) -> f64 {
        self.into()
    }

    fn stored(seen: f64) -> Result<Self, Fault> {
        narrow([seen]).map(|_| seen.round() as Self)
    }
}

/// Changes a component, unless that would break one of its rules.
pub(super) fn change<T: Component>(
    component: &mut T,
    change: impl FnOnce(&mut T),
) -> Result<(), Fault> {
    let mut changed = component.clone();
    change(&mut changed);
    keeps_rules(&changed).map(|()| *component = changed)
}

fn keeps_rules(component: &impl Component) -> Result<(), Fault> {
    component.first_broken_rule().map_or(Ok(()), |rule| Err(Fault::host(rule)))
}
