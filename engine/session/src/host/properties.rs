//! Every plain field of every component, as a property of an entity. They come from the field table,
//! so a new component or field needs nothing here.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::LazyLock;

use gullin_decay::{Api, Carried, Fault, FaultKind, Handle, Scope, Tagged, Type, Value};
use gullin_world::components::ComponentType;
use gullin_world::fields::{Meaning, Plain, PlainField, Shape};

use super::support::{Text, handle, narrow, refusal};
use crate::game::Game;

/// Each plain field, by the path that a script writes, such as `ui_text.outline.width`.
static BY_PATH: LazyLock<BTreeMap<String, &'static PlainField>> = LazyLock::new(|| {
    let path = |field: &PlainField| format!("{}.{field}", member_name(field.component));
    PlainField::all().iter().map(|field| (path(field), field)).collect()
});

/// The field that a member of the host stands for, if it stands for one.
pub(crate) fn field_of_member(path: &str) -> Option<&'static PlainField> {
    // The path of a member of a named part starts with the name of its type, such as `Particles`.
    BY_PATH.get(&path.to_ascii_lowercase()).copied()
}

/// The member of an entity that leads to a component: `ui_text` for `sindri.ui.text`.
fn member_name(component: &ComponentType) -> String {
    match component.key {
        "sindri.text" => "world_text".to_owned(),
        key => key.trim_start_matches("sindri.").trim_start_matches("gullin.").replace('.', "_"),
    }
}

/// Declares each plain field that has no member yet.
pub(super) fn declare(api: &mut Api<Game>) {
    // A script's own fields are reached through its type, and `script` is a reserved word.
    for field in PlainField::all().iter().filter(|field| field.component.key != "sindri.script") {
        declare_field(api, field);
    }
}

fn declare_field(api: &mut Api<Game>, field: &'static PlainField) {
    let Some(((name, doc), structs)) = field.path.split_last() else { return };
    let Some(scope) = scope_for(api, field.component, structs) else { return };
    if api.has_member(scope, name) {
        return;
    }
    let mut doc = (*doc).to_owned();
    if let Some(range) = field.field.range {
        doc += &format!(" It must {}.", range.must);
    }
    if let Shape::Choice(words) = field.shape.when_present() {
        doc += &format!(" It is one of `\"{}\"`.", words().join("\"`, `\""));
    }
    // The API is built once and lasts as long as the process does.
    let property = Property { scope, name, doc: doc.leak(), field };
    match field.shape.when_present() {
        Shape::Flag => property.declare::<bool>(api),
        Shape::Text | Shape::Choice(_) => property.declare::<Text>(api),
        Shape::Array(..) if field.field.meaning == Meaning::Color => {
            property.declare::<[f64; 4]>(api)
        }
        Shape::Array(_, 2) => property.declare::<[f64; 2]>(api),
        Shape::Array(..) => property.declare::<[f64; 3]>(api),
        Shape::Entity => {
            api.reading(scope, name, property.doc, move |game, (entity,): (Handle,)| {
                Ok(match entity.value_of(game, field)? {
                    Plain::Entity(named) => handle(named),
                    _ => Handle::NULL,
                })
            })
        }
        _ => property.declare::<f64>(api),
    }
}

/// Finds or makes the scope of a struct inside a component. There is none if a member on the way is
/// something else.
fn scope_for(
    api: &mut Api<Game>,
    component: &ComponentType,
    structs: &[(&'static str, &'static str)],
) -> Option<Scope> {
    let name = member_name(component);
    if !api.has_member(Scope::ENTITY, &name) {
        let doc = format!("The entity's `{}`.", component.key);
        api.scope(Scope::ENTITY, name.clone().leak(), doc.leak());
    }
    let mut scope = api.scope_inside(Scope::ENTITY, &name)?;
    for &(name, doc) in structs {
        // The scope of a struct holds only an entity, so it cannot tell one part from another.
        if api.is_type_scope(scope) {
            return None;
        }
        if !api.has_member(scope, name) {
            api.scope(scope, name, doc);
        }
        scope = api.scope_inside(scope, name)?;
    }
    Some(scope)
}

#[derive(Clone, Copy)]
struct Property {
    scope: Scope,
    name: &'static str,
    doc: &'static str,
    field: &'static PlainField,
}

impl Property {
    fn declare<T: Seen>(self, api: &mut Api<Game>) {
        let is_optional = matches!(self.field.shape, Shape::Optional(_));

        match (api.is_type_scope(self.scope), is_optional) {
            (false, false) => self.declare_through::<Handle, T>(api),
            (false, true) => self.declare_through::<Handle, Optional<T>>(api),
            (true, false) => self.declare_through::<Value, T>(api),
            (true, true) => self.declare_through::<Value, Optional<T>>(api),
        }
    }

    fn declare_through<R: Receiver, T: Seen>(self, api: &mut Api<Game>) {
        let Self { scope, name, doc, field } = self;
        let is_world_layer = field.field.meaning == Meaning::Layer
            && !field.component.shows.iter().any(|shown| shown.is_on_overlay());
        api.property(
            scope,
            name,
            doc,
            move |game, receiver: R| {
                let value = T::from_plain(receiver.value_of(game, field)?);
                value.ok_or_else(|| Fault::host("this field cannot be read"))
            },
            move |game, receiver, value: T| {
                let (entity, part) = receiver.component(field)?;
                let (entity, value) = (game.entity(entity)?, storable(value.into_plain(), field)?);
                let is_other_layer = is_world_layer && value != Plain::Number(0.0);
                let may_change_letters =
                    matches!(value, Plain::Text(_)) && field.component.key.ends_with(".text");
                game.world.set_plain(entity, part, field, value).map_err(refusal)?;
                if may_change_letters {
                    game.warn_of_missing_characters(entity);
                }
                game.influence.layer_written |= is_other_layer;
                Ok(())
            },
        );
    }
}

/// Checks that a value's numbers fit in the engine, and takes the alpha off a colour that has none.
#[inline]
fn storable(value: Plain, field: &PlainField) -> Result<Plain, Fault> {
    match (&value, field.shape.when_present()) {
        (Plain::Number(number), _) => narrow([*number]).map(|_| value),
        (Plain::Numbers([.., alpha], 4), Shape::Array(_, 3)) if *alpha != 1.0 => Err(Fault::host(
            format!("this colour has no alpha, so that must stay 1, and not {alpha}"),
        )),
        (Plain::Numbers(numbers, _), Shape::Array(_, length)) => {
            narrow(*numbers).map(|_| Plain::Numbers(*numbers, *length))
        }
        _ => Ok(value),
    }
}

/// A value through which a script reaches a component.
trait Receiver: Carried + Clone {
    /// The entity, and the name of the part. That is empty for the unnamed component.
    fn component(&self, field: &PlainField) -> Result<(Handle, &str), Fault>;

    #[inline]
    fn value_of(&self, game: &Game, field: &PlainField) -> Result<Plain, Fault> {
        let (entity, part) = self.component(field)?;
        let (entity, world) = (game.entity(entity)?, &game.world);
        world.plain(entity, part, field).ok_or_else(|| refusal(world.lack_of(entity, part, field)))
    }
}

impl Receiver for Handle {
    fn component(&self, _: &PlainField) -> Result<(Handle, &str), Fault> {
        Ok((*self, ""))
    }
}

/// A handle to a named part, such as a `Light2d`. The checker has made sure of its type, but it
/// may be null.
impl Receiver for Value {
    fn component(&self, field: &PlainField) -> Result<(Handle, &str), Fault> {
        let Self::Part(_, entity, name) = self else {
            let mut ty = member_name(field.component);
            ty[..1].make_ascii_uppercase();
            return Err(self.is_not(FaultKind::Host, &format!("a `{ty}`")));
        };
        Ok((*entity, name.as_deref().map_or("", String::as_str)))
    }
}

/// The type that scripts see a plain field as.
trait Seen: Carried {
    fn from_plain(value: Plain) -> Option<Self>;
    fn into_plain(self) -> Plain;
}

impl Seen for f64 {
    fn from_plain(value: Plain) -> Option<Self> {
        if let Plain::Number(number) = value { Some(number) } else { None }
    }

    fn into_plain(self) -> Plain {
        Plain::Number(self)
    }
}

impl Seen for bool {
    fn from_plain(value: Plain) -> Option<Self> {
        if let Plain::Flag(truth) = value { Some(truth) } else { None }
    }

    fn into_plain(self) -> Plain {
        Plain::Flag(self)
    }
}

impl Seen for Text {
    fn from_plain(value: Plain) -> Option<Self> {
        if let Plain::Text(text) = value { Some(text) } else { None }
    }

    fn into_plain(self) -> Plain {
        Plain::Text(self)
    }
}

impl<const N: usize> Seen for [f64; N]
where
    Self: Carried,
{
    fn from_plain(value: Plain) -> Option<Self> {
        if let Plain::Numbers(numbers, _) = value { numbers.first_chunk().copied() } else { None }
    }

    fn into_plain(self) -> Plain {
        Plain::Numbers(std::array::from_fn(|at| self.get(at).copied().unwrap_or(1.0)), N)
    }
}

/// A `T`, or null.
struct Optional<T>(Plain, PhantomData<T>);

impl<T: Seen> Seen for Optional<T> {
    fn from_plain(value: Plain) -> Option<Self> {
        Some(Self(value, PhantomData))
    }

    fn into_plain(self) -> Plain {
        self.0
    }
}

impl<T: Seen> Tagged for Optional<T> {
    fn ty() -> Type {
        Type::Optional(T::ty().into())
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        let ty = <Self as Tagged>::ty();
        let plain = match value {
            _ if !ty.admits(&value) => {
                return Err(value.is_not(FaultKind::Host, &format!("a `{ty}`")));
            }
            Value::Number(number) => number.into_plain(),
            Value::Bool(truth) => truth.into_plain(),
            Value::Text(text) => text.into_plain(),
            Value::Vec2(numbers) => numbers.into_plain(),
            Value::Vec3(numbers) => numbers.into_plain(),
            Value::Color(numbers) => numbers.into_plain(),
            _ => Plain::Null,
        };
        Ok(Self(plain, PhantomData))
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(match (self.0, T::ty()) {
            (Plain::Number(number), _) => Value::Number(number),
            (Plain::Flag(truth), _) => Value::Bool(truth),
            (Plain::Text(text), _) => Value::Text(text),
            (Plain::Numbers([x, y, ..], _), Type::Vec2) => Value::Vec2([x, y]),
            (Plain::Numbers([x, y, z, _], _), Type::Vec3) => Value::Vec3([x, y, z]),
            (Plain::Numbers(channels, _), _) => Value::Color(channels),
            (Plain::Null | Plain::Entity(_), _) => Value::Null,
        })
    }
}
