//! A scene's values for a script's `@export` fields. One that would go nowhere is refused.

use std::sync::Arc;

use gullin_decay::{Census, Handle, Program, Script, Shape, Type, Value};
use gullin_world::{AssetId, EntityId, Problem, World, did_you_mean, one_of};
use serde_json::Value as Json;

/// The names of the types of the files that a script can hold.
pub(crate) const PREFAB: &str = "Prefab";
pub(crate) const PROFILE: &str = "Profile";

/// A property from a scene, converted to the type of its field.
#[derive(Debug)]
pub(crate) enum Authored {
    Whole(Value),
    /// A struct's fields. A field that the scene leaves out is an `Err` that holds its fallback
    /// value.
    Fields(Arc<Shape>, Vec<Result<Authored, Value>>),
    /// The id of an entity, which is looked up when the script starts.
    Entity(Arc<str>),
    /// A list that has entities somewhere in it.
    Items(Vec<Authored>),
}

/// The files and the entities that a property names.
#[derive(Default)]
pub(crate) struct Named {
    pub(crate) assets: Vec<Asset>,
    pub(crate) entities: Vec<NamedEntity>,
}

/// An entity that a property names.
pub(crate) struct NamedEntity {
    /// Where in the property its id is.
    pub(crate) path: Vec<String>,
    pub(crate) id: Arc<str>,
    /// The script that it must run, if the field's type is a script.
    pub(crate) script: Option<Arc<str>>,
}

/// A file that a property names, and the name of its type.
pub(crate) type Asset = (&'static str, AssetId);

impl Authored {
    pub(crate) fn count_memory(&self, census: &mut Census) {
        match self {
            Self::Whole(value) => census.add(value),
            Self::Entity(_) => {}
            Self::Items(items) => {
                census.add_slots(items.len());
                for item in items {
                    item.count_memory(census);
                }
            }
            Self::Fields(_, fields) => {
                census.add_slots(fields.len());
                for field in fields.iter().flatten() {
                    field.count_memory(census);
                }
            }
        }
    }

    /// Whether it names an entity anywhere.
    pub(crate) fn names_entities(&self) -> bool {
        match self {
            Self::Whole(_) => false,
            Self::Fields(_, fields) => fields.iter().flatten().any(Self::names_entities),
            Self::Entity(_) | Self::Items(_) => true,
        }
    }

    /// The value to give a field of `owner`'s script that now holds `own`. A struct keeps the
    /// script's own value for each field that the scene left out.
    pub(crate) fn over(&self, own: &Value, world: &World, owner: EntityId) -> Value {
        self.filled(own, &|id| world.is_in_scene(owner).then(|| world.resolve(owner, id))?)
    }

    fn filled(&self, own: &Value, find: &dyn Fn(&str) -> Option<EntityId>) -> Value {
        let (shape, fields) = match self {
            Self::Whole(value) => return value.clone(),
            Self::Entity(id) => {
                return find(id)
                    .map_or(Value::Null, |entity| Value::Entity(Handle(entity.to_bits())));
            }
            Self::Items(items) => {
                let items = items.iter().map(|item| item.filled(&Value::Null, find));
                return Value::list(items.collect()).unwrap_or(Value::Null);
            }
            Self::Fields(shape, fields) => (shape, fields),
        };
        let own = if let Value::Struct(record) = own { record.fields() } else { &[] };
        let field = |(at, property): (usize, &Result<Self, Value>)| match property {
            Ok(authored) => authored.filled(own.get(at).unwrap_or(&Value::Null), find),
            Err(fallback) => own.get(at).unwrap_or(fallback).clone(),
        };
        shape.record(fields.iter().enumerate().map(field).collect()).unwrap_or(Value::Null)
    }
}

/// The position of the `@export` field with this name.
pub(crate) fn exported(script: &Script, name: &str) -> Result<usize, Problem> {
    let (fields, owner) = (script.fields(), script.name());
    match fields.iter().position(|field| *field.name == *name) {
        Some(position) if fields[position].exported => Ok(position),
        Some(_) => {
            Err(Problem::invalid(format!("field `{name}` of script `{owner}` cannot be authored"))
                .help("put `@export` in front of it"))
        }
        None => {
            let help = did_you_mean(
                name,
                fields.iter().filter(|field| field.exported).map(|field| &field.name),
            );
            Err(Problem::invalid(format!("script `{owner}` has no field `{name}`"))
                .help(help.unwrap_or("declare it with `@export`, or remove it".to_owned())))
        }
    }
}

/// The field's position, and the value to give it. A problem comes with its path inside the property.
pub(crate) fn resolve(
    program: &Program,
    script: &Script,
    name: &str,
    json: &Json,
    named: &mut Named,
) -> Result<(usize, Authored), (Vec<String>, Problem)> {
    let position = exported(script, name).map_err(|problem| (Vec::new(), problem))?;
    let mut reader = Reader { program, named, path: Vec::new() };
    let authored = reader.read(json, &script.fields()[position].ty).map_err(|problem| {
        let inside: String =
            reader
                .path
                .iter()
                .map(|key| {
                    if key.parse::<usize>().is_ok() {
                        format!("[{key}]")
                    } else {
                        format!(".{key}")
                    }
                })
                .collect();
        (
            reader.path,
            problem.about(format!("field `{name}{inside}` of script `{}`", script.name())),
        )
    })?;
    Ok((position, authored))
}

struct Reader<'a> {
    program: &'a Program,
    named: &'a mut Named,
    /// The path inside the property that is being read. After a failure, it leads to what failed.
    path: Vec<String>,
}

impl Reader<'_> {
    fn read(&mut self, json: &Json, ty: &Type) -> Result<Authored, Problem> {
        Ok(Authored::Whole(match (json, ty) {
            (Json::Null, _) if ty.admits(&Value::Null) => Value::Null,
            (_, Type::Optional(inner)) => return self.read(json, inner),
            (Json::Object(given), Type::Struct(shape)) => {
                let fields = self.program.fields_of(shape);
                if let Some(key) =
                    given.keys().find(|key| !shape.fields.iter().any(|field| **field == ***key))
                {
                    return Err(Problem::invalid(format!("a `{ty}` has no `{key}`"))
                        .maybe_help(one_of(key, shape.fields.iter())));
                }
                let fields = fields.iter().map(|field| match given.get(&*field.name) {
                    Some(json) => self.inside(&field.name, json, &field.ty).map(Ok),
                    None => Ok(Err(field.default.clone().unwrap_or_else(|| blank(&field.ty)))),
                });
                return Ok(Authored::Fields(shape.clone(), fields.collect::<Result<_, _>>()?));
            }
            (Json::Array(items), Type::List(item)) => {
                let items = (0..)
                    .zip(items)
                    .map(|(at, json): (usize, _)| self.inside(&at.to_string(), json, item));
                let items = items.collect::<Result<Vec<_>, _>>()?;
                if items.iter().any(Authored::names_entities) {
                    return Ok(Authored::Items(items));
                }
                Value::list(items.iter().map(|item| item.filled(&Value::Null, &|_| None)).collect())
                    .map_err(|fault| Problem::invalid(fault.to_string()))?
            }
            (Json::String(name), Type::Enum(of)) => of.variant(name).ok_or_else(|| {
                Problem::invalid(format!("`{ty}` has no variant `{name}`"))
                    .maybe_help(one_of(name, of.variants.iter()))
            })?,
            (
                Json::String(id),
                Type::Reference(PREFAB | PROFILE, _) | Type::Entity | Type::Script(..),
            ) if id.is_empty() => Value::Null,
            (Json::String(id), Type::Entity | Type::Script(..)) => {
                let id = Arc::<str>::from(id.as_str());
                let script = if let Type::Script(_, name) = ty { Some(name.clone()) } else { None };
                self.named.entities.push(NamedEntity {
                    path: self.path.clone(),
                    id: id.clone(),
                    script,
                });
                return Ok(Authored::Entity(id));
            }
            (Json::String(id), Type::Reference(kind @ (PREFAB | PROFILE), _)) => {
                let id = AssetId::new(id).map_err(|error| Problem::invalid(error.to_string()))?;
                self.named.assets.push((kind, id.clone()));
                Value::Asset(kind, id.as_str().into())
            }
            _ => simple(json, ty).ok_or_else(|| {
                Problem::invalid(format!("it has type `{ty}`, and cannot hold {json}"))
                    .maybe_help(how_to_write(ty))
            })?,
        }))
    }

    fn inside(&mut self, key: &str, json: &Json, ty: &Type) -> Result<Authored, Problem> {
        self.path.push(key.to_owned());
        let authored = self.read(json, ty)?;
        self.path.pop();
        Ok(authored)
    }
}

/// Reads a value that has no parts. If the type is unknown, a list of two to four numbers is read
/// as a vector or a colour.
pub(crate) fn simple(json: &Json, ty: &Type) -> Option<Value> {
    let is = |wanted: Type| *ty == wanted || *ty == Type::Unknown;
    Some(match json {
        Json::Null if is(Type::Null) => Value::Null,
        Json::Number(number) if is(Type::Number) => Value::Number(number.as_f64()?),
        Json::Bool(truth) if is(Type::Bool) => Value::Bool(*truth),
        Json::String(text) if is(Type::Text) => Value::Text(text.as_str().into()),
        Json::String(hex) if is(Type::Color) => Value::Color(Value::color_from_hex(hex)?),
        Json::Array(items) => match *items.iter().map(Json::as_f64).collect::<Option<Vec<_>>>()? {
            [x, y] if is(Type::Vec2) => Value::Vec2([x, y]),
            [x, y, z] if is(Type::Vec3) => Value::Vec3([x, y, z]),
            [r, g, b] if is(Type::Color) => Value::Color([r, g, b, 1.0]),
            [r, g, b, a] if is(Type::Color) => Value::Color([r, g, b, a]),
            _ => return None,
        },
        _ => return None,
    })
}

/// The value of a struct's field when neither the scene nor the script gives one.
fn blank(ty: &Type) -> Value {
    match ty {
        Type::Number => Value::Number(0.0),
        Type::Bool => Value::Bool(false),
        Type::Text => Value::Text(Arc::default()),
        Type::Vec2 => Value::Vec2([0.0; 2]),
        Type::Vec3 => Value::Vec3([0.0; 3]),
        Type::Color => Value::Color([0.0; 4]),
        Type::List(_) => Value::List(Arc::default()),
        Type::Map(_) => Value::Map(Arc::default()),
        Type::Enum(of) => of.values().next().unwrap_or(Value::Null),
        _ => Value::Null,
    }
}

fn how_to_write(ty: &Type) -> Option<&'static str> {
    Some(match ty {
        Type::Vec2 => "write [x, y]",
        Type::Vec3 => "write [x, y, z]",
        Type::Color => "write [r, g, b, a] or \"#rrggbb\"",
        Type::Enum(_) => "write a variant's name, in quotes",
        Type::Struct(_) => "write an object of its fields",
        Type::List(_) => "write its items in [ ]",
        Type::Reference(PREFAB | PROFILE, _) => "write its asset id, in quotes",
        Type::Entity | Type::Script(..) => "write the entity's id, in quotes",
        Type::Map(_) | Type::Timer | Type::Reference(..) => "only a running script can make one",
        Type::Unknown => "write the field's type where it is declared",
        _ => return None,
    })
}
