//! The steps that point, touch and push, as they are written.

use std::fmt;
use std::num::NonZeroU8;

use glam::{IVec2, Vec2};
use gullin_session::Session;
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Somewhere to point.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Target {
    #[schemars(with = "[i32; 2]")]
    Pixel(Vec2),
    /// An id or a name, and how far right and down it to go.
    #[schemars(with = "String")]
    Entity(String, [f64; 2]),
}

/// A place on its own, or a table that says more.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub(super) enum Short<Table> {
    At(Target),
    Table(Table),
}

pub(super) type Press = Short<PressTable>;
pub(super) type PointerText = Short<PointerTable>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PressTable {
    pub(super) at: Target,
    pub(super) within: Option<[f64; 2]>,
    pub(super) button: Option<String>,
    /// In frames.
    pub(super) hold: Option<u32>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PointerTable {
    pub(super) locked: Option<bool>,
    pub(super) at: Option<Target>,
    pub(super) within: Option<[f64; 2]>,
    pub(super) away: Option<bool>,
    /// While it is captured.
    pub(super) by: Option<[f32; 2]>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Drag {
    pub(super) from: Target,
    pub(super) within: Option<[f64; 2]>,
    pub(super) to: Option<Target>,
    pub(super) by: Option<[i32; 2]>,
    /// In frames.
    pub(super) over: Option<u32>,
    pub(super) button: Option<String>,
    pub(super) finger: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Finger {
    pub(super) id: Option<u32>,
    pub(super) at: Option<Target>,
    #[serde(default)]
    pub(super) up: bool,
    #[serde(default)]
    pub(super) cancel: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Pad {
    pub(super) id: Option<NonZeroU8>,
    pub(super) connected: Option<bool>,
    pub(super) left_x: Option<f32>,
    pub(super) left_y: Option<f32>,
    pub(super) right_x: Option<f32>,
    pub(super) right_y: Option<f32>,
    pub(super) left_trigger: Option<f32>,
    pub(super) right_trigger: Option<f32>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected the pixels to scroll down by, or [right, down]")]
pub(super) enum Wheel {
    Down(f32),
    Both([f32; 2]),
}

impl Target {
    pub(crate) const MIDDLE: [f64; 2] = [0.5; 2];

    pub(crate) fn pixel(&self, session: &Session) -> Result<Vec2, Problem> {
        match self {
            Self::Pixel(pixel) => Ok(*pixel),
            Self::Entity(name, share) => session.aim(name, *share),
        }
    }

    pub(super) fn within(self, share: Option<[f64; 2]>) -> Result<Self, Problem> {
        match (self, share) {
            (target, None) => Ok(target),
            (Self::Entity(name, _), Some(share))
                if share.iter().all(|it| (0.0..=1.0).contains(it)) =>
            {
                Ok(Self::Entity(name, share))
            }
            _ => Err(Problem::invalid(
                "`within` goes with an entity, and is how far right and down it to go, each from 0 to 1",
            )),
        }
    }
}

/// For where no table is allowed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoTable {}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Short::<NoTable>::deserialize(deserializer)? {
            Short::At(target) => Ok(target),
            _ => Err(de::Error::custom("expected a pixel as [x, y], or an entity's id or name")),
        }
    }
}

// By hand, because an untagged enum would lose the reason for a failure.
impl<'de, Table: Deserialize<'de>> Deserialize<'de> for Short<Table> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShortVisitor(std::marker::PhantomData))
    }
}

struct ShortVisitor<Table>(std::marker::PhantomData<Table>);

impl<'de, Table: Deserialize<'de>> Visitor<'de> for ShortVisitor<Table> {
    type Value = Short<Table>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pixel as [x, y], an entity's id or name, or a table")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(Short::At(Target::Entity(name.to_owned(), Target::MIDDLE)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let numbers = Vec::<i32>::deserialize(SeqAccessDeserializer::new(list))?;
        let pixel = <[i32; 2]>::try_from(&*numbers)
            .map_err(|_| de::Error::invalid_length(numbers.len(), &self))?;
        Ok(Short::At(Target::Pixel(IVec2::from(pixel).as_vec2())))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        Table::deserialize(MapAccessDeserializer::new(table)).map(Short::Table)
    }
}
