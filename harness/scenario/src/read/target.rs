//! The places that the mouse and fingers are sent to, as they are written.

use std::fmt;

use glam::{IVec2, Vec2};
use gullin_session::Session;
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Somewhere to point: a pixel, or an entity.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Target {
    #[schemars(with = "[i32; 2]")]
    Pixel(Vec2),
    /// An id or a name, and how far right and down the entity to point.
    #[schemars(with = "String")]
    Entity(String, [f64; 2]),
}

/// A place on its own, or a table that says more.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub(crate) enum TargetOr<Table> {
    Target(Target),
    Table(Table),
}

impl Target {
    const MIDDLE: [f64; 2] = [0.5; 2];

    pub(crate) fn pixel(&self, session: &Session) -> Result<Vec2, Problem> {
        match self {
            Self::Pixel(pixel) => Ok(*pixel),
            Self::Entity(name, share) => session.aim(name, *share),
        }
    }

    pub(crate) fn within(self, share: Option<[f64; 2]>) -> Result<Self, Problem> {
        match (self, share) {
            (target, None) => Ok(target),
            (Self::Entity(name, _), Some(share))
                if share.iter().all(|share| (0.0..=1.0).contains(share)) =>
            {
                Ok(Self::Entity(name, share))
            }
            _ => Err(Problem::invalid(
                "`within` goes with an entity, and is how far right and down it to go, each from 0 to 1",
            )),
        }
    }
}

/// Takes the place of the table where only a target is allowed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoTable {}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match TargetOr::<NoTable>::deserialize(deserializer)? {
            TargetOr::Target(target) => Ok(target),
            _ => Err(de::Error::custom("expected a pixel as [x, y], or an entity's id or name")),
        }
    }
}

// Written out, because an untagged enum would lose the reason for a failure.
impl<'de, Table: Deserialize<'de>> Deserialize<'de> for TargetOr<Table> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TargetOrVisitor(std::marker::PhantomData))
    }
}

struct TargetOrVisitor<Table>(std::marker::PhantomData<Table>);

impl<'de, Table: Deserialize<'de>> Visitor<'de> for TargetOrVisitor<Table> {
    type Value = TargetOr<Table>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pixel as [x, y], an entity's id or name, or a table")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(TargetOr::Target(Target::Entity(name.to_owned(), Target::MIDDLE)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let numbers = Vec::<i32>::deserialize(SeqAccessDeserializer::new(list))?;
        let pixel = <[i32; 2]>::try_from(&*numbers)
            .map_err(|_| de::Error::invalid_length(numbers.len(), &self))?;
        Ok(TargetOr::Target(Target::Pixel(IVec2::from(pixel).as_vec2())))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        Table::deserialize(MapAccessDeserializer::new(table)).map(TargetOr::Table)
    }
}
