//! Properties that are plain fields of a component, and that keep to its rules.

use gullin_decay::{Api, Carried, Fault, Handle, Scope};
use gullin_world::components::{Component, ComponentType};
use gullin_world::fields::{self as table, Described, Step};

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

/// Declares a property for each field that a component marks with `#[field(script)]`. Those inside
/// one of its structs get a scope of that struct's name.
pub(super) fn declare_fields<W: Way<T>, T: Component>(api: &mut Api<Game>, scope: Scope) {
    let (ty, _) = ComponentType::of(T::KEY).expect("every component is in the registry");
    declare_among::<W, T>(api, scope, ty.fields(), &[]);
}

/// `way_in` leads from the component to the struct that has these fields.
fn declare_among<W: Way<T>, T: Component>(
    api: &mut Api<Game>,
    scope: Scope,
    fields: &'static [table::Field],
    way_in: &[Step],
) {
    for (position, field) in fields.iter().enumerate() {
        let steps = [way_in, &[Step::Position(position)]].concat();
        if field.shape.fields().iter().any(|inner| inner.is_scripted) {
            let section = api.scope(scope, field.name, field.doc);
            declare_among::<W, T>(api, section, field.shape.fields(), &steps);
        } else if field.is_scripted {
            // The API is built once and lasts as long as the process does.
            let steps = steps.leak();
            let is_declared = declare_as::<W, T, f32>(api, scope, field, steps)
                || declare_as::<W, T, bool>(api, scope, field, steps)
                || declare_as::<W, T, [f32; 4]>(api, scope, field, steps);
            assert!(
                is_declared,
                "a script's `{}` must be a number, a flag or a colour",
                field.name
            );
        }
    }
}

/// Declares a field's property if the field is of type `F`, and returns whether it is.
fn declare_as<W: Way<T>, T: Component, F: Field>(
    api: &mut Api<Game>,
    scope: Scope,
    field: &'static table::Field,
    steps: &'static [Step],
) -> bool {
    const FOUND: &str = "it was found there when the property was declared";
    let read = move |component: &dyn Described| component.at(steps)?.downcast::<F>().copied();
    let swap = move |component: &mut dyn Described, value: F| {
        let place = component.at_mut(steps).and_then(|place| place.downcast_mut::<F>());
        std::mem::replace(place.expect(FOUND), value)
    };
    if read(&T::default()).is_none() {
        return false;
    }
    let doc = match field.range {
        Some(range) => format!("{} It must {}.", field.doc, range.must).leak(),
        None => field.doc,
    };
    api.property(
        scope,
        field.name,
        doc,
        move |game, way: W| Ok(read(way.get(game)?).expect(FOUND).seen()),
        move |game, way, seen| {
            let component = way.get_mut(game)?;
            let before = swap(component, F::stored(seen)?);
            keeps_rules(component).inspect_err(|_| _ = swap(component, before))
        },
    );
    true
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
