//! Reading and changing a component whose type is known, within its rules.

use gullin_decay::{Api, Carried, Fault, Handle, Scope};
use gullin_world::components::Component;
use gullin_world::fields::{Described, PlainField};

use super::support::narrow;
use crate::game::Game;

/// A value through which a script reaches a component: an entity, or a handle to a named part.
pub(super) trait Way<T>: Carried + Clone {
    fn get<'g>(&self, game: &'g Game) -> Result<&'g T, Fault>;
    fn get_mut<'g>(&self, game: &'g mut Game) -> Result<&'g mut T, Fault>;
}

impl<T: Component> Way<T> for Handle {
    fn get<'g>(&self, game: &'g Game) -> Result<&'g T, Fault> {
        game.component(*self)
    }

    fn get_mut<'g>(&self, game: &'g mut Game) -> Result<&'g mut T, Fault> {
        game.component_mut(*self)
    }
}

/// The Rust type of a component's field, and its conversions to and from the type that scripts see.
pub(super) trait Field: Copy + Described {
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

/// Declares a property for each field that a component marks with `#[field(script)]`.
pub(super) fn declare_fields<W: Way<T>, T: Component>(api: &mut Api<Game>, _: Scope) {
    for field in PlainField::all() {
        if field.component.key == T::KEY && field.field.is_scripted {
            super::properties::declare_field(api, field);
        }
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
