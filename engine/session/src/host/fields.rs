//! Properties that are plain fields of a component, and that keep to its rules.

use gullin_decay::{Api, Carried, Fault, Handle, Scope};
use gullin_world::components::{Component, Ruled};

use super::narrow;
use crate::game::Game;

/// What a script reaches a component through.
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

/// The type of a field, which scripts see as another.
pub(super) trait Field: Copy + 'static {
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
        narrow([seen]).map(|[it]| it)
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

impl Field for bool {
    type Seen = Self;

    fn seen(self) -> Self {
        self
    }

    fn stored(seen: Self) -> Result<Self, Fault> {
        Ok(seen)
    }
}

impl Field for [f32; 4] {
    type Seen = [f64; 4];

    fn seen(self) -> [f64; 4] {
        self.map(f64::from)
    }

    fn stored(seen: [f64; 4]) -> Result<Self, Fault> {
        narrow(seen)
    }
}

/// Declares properties by the names of their fields: `fields!(api, scope, Way, Component[.section]; name: doc, ..)`.
macro_rules! fields {
    ($api:ident, $scope:ident, $way:ty, $component:ty $([$section:ident])?; $name:ident: $doc:expr, $($rest:tt)*) => {
        $crate::host::fields::declare::<$way, $component, _>(
            $api, $scope, stringify!($name), $doc, |it| it$(.$section)?.$name, |it| &mut it$(.$section)?.$name,
        );
        $crate::host::fields::fields!($api, $scope, $way, $component $([$section])?; $($rest)*);
    };
    ($api:ident, $scope:ident, $way:ty, $component:ty $([$section:ident])?;) => {};
}

pub(super) use fields;

pub(super) fn declare<W: Way<T>, T: Ruled + 'static, F: Field>(
    api: &mut Api<Game>,
    scope: Scope,
    name: &'static str,
    doc: &'static str,
    read: fn(&T) -> F,
    place: fn(&mut T) -> &mut F,
) {
    api.property(
        scope,
        name,
        doc,
        move |game, way: W| Ok(read(way.get(game)?).seen()),
        move |game, way, seen| {
            let component = way.get_mut(game)?;
            let before = std::mem::replace(place(component), F::stored(seen)?);
            keeps_rules(component).inspect_err(|_| *place(component) = before)
        },
    );
}

/// Changes a component, unless that would break one of its rules.
pub(super) fn change<T: Ruled + Clone>(
    component: &mut T,
    change: impl FnOnce(&mut T),
) -> Result<(), Fault> {
    let mut changed = component.clone();
    change(&mut changed);
    keeps_rules(&changed).map(|()| *component = changed)
}

fn keeps_rules(component: &impl Ruled) -> Result<(), Fault> {
    component
        .broken_rule()
        .map_or(Ok(()), |(field, rule)| Err(Fault::host(format!("`{field}` must {rule}"))))
}
