//! Scenario files exactly as they are written. An unknown key is an error.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use gullin_world::edit::Edit;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::devices::{Drag, Finger, Pad, PointerText, Press, Wheel};
use super::grids::{Pick, SweepTable};
use super::save::SaveText;

pub(super) type Text = Spanned<String>;

/// A value, or a list of them.
pub(super) type Several<T> = Option<Spanned<OneOrMany<T>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    pub(super) scene: Text,
    pub(super) seed: Option<Spanned<u64>>,
    pub(super) seeds: Option<Spanned<Vec<Spanned<u64>>>>,
    pub(super) viewport: Option<Spanned<[u32; 2]>>,
    pub(super) viewports: Option<Spanned<Vec<Spanned<[u32; 2]>>>>,
    pub(super) safe_area: Option<Spanned<[u32; 4]>>,
    pub(super) helpers: Several<String>,
    pub(super) save: Option<Spanned<SaveText>>,
    pub(super) precision: Option<Precision>,
    pub(super) always: Several<String>,
    pub(super) expect_errors: Several<String>,
    pub(super) allow_unsupported: Several<String>,
    #[serde(default)]
    pub(super) step: Vec<Spanned<StepTable>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Precision {
    Full,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StepsFile {
    pub(super) step: Vec<Spanned<StepTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StepTable {
    pub(super) frames: Option<Spanned<u32>>,
    pub(super) hold: Several<String>,
    pub(super) press: Several<String>,
    pub(super) down: Several<String>,
    pub(super) up: Several<String>,
    pub(super) click: Option<Spanned<Press>>,
    pub(super) tap: Option<Spanned<Press>>,
    pub(super) drag: Option<Spanned<Drag>>,
    pub(super) path: Option<Spanned<Vec<[i32; 2]>>>,
    pub(super) finger: Option<Spanned<u32>>,
    pub(super) pointer: Option<Spanned<PointerText>>,
    pub(super) wheel: Option<Spanned<Wheel>>,
    pub(super) touch: Several<Finger>,
    pub(super) gamepad: Several<Pad>,
    pub(super) r#type: Option<Text>,
    pub(super) clipboard: Option<Text>,
    pub(super) viewport: Option<Spanned<[u32; 2]>>,
    pub(super) safe_area: Option<Spanned<[u32; 4]>>,
    pub(super) until: Option<Text>,
    pub(super) within: Option<Spanned<u32>>,
    pub(super) expect: Several<String>,
    pub(super) always: Several<String>,
    pub(super) r#let: Option<Spanned<BTreeMap<Text, Text>>>,
    pub(super) r#do: Option<Text>,
    pub(super) restart: Option<Spanned<bool>>,
    pub(super) printed: Several<String>,
    pub(super) include: Option<Text>,
    pub(super) pixel: Several<PixelTable>,
    pub(super) golden: Option<Text>,
    pub(super) tolerance: Option<Spanned<ToleranceTable>>,
    pub(super) region: Option<Spanned<[u32; 4]>>,
    pub(super) mask: Option<Spanned<Vec<Spanned<[u32; 4]>>>>,
    pub(super) physics: Option<Spanned<bool>>,
    pub(super) snapshot: Option<Text>,
    pub(super) budget: Option<Spanned<BTreeMap<crate::Counter, u64>>>,
    pub(super) costs: Option<Text>,
    pub(super) unchanged: Several<RuleText>,
    pub(super) changed: Several<RuleText>,
    pub(super) drive: Option<Text>,
    pub(super) edit: Several<Edit>,
    pub(super) refused: Option<Text>,
    pub(super) pick: Several<Pick>,
    pub(super) sweep: Several<SweepTable>,
    pub(super) allow_noop: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PixelTable {
    pub(super) at: [u32; 2],
    pub(super) is: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ToleranceTable {
    pub(super) channel: Option<u8>,
    pub(super) pixels: Option<u64>,
}

/// A rule's name, or one of the edits that together make a rule.
pub(super) enum RuleText {
    Name(String),
    Edit(Edit),
}

impl<'de> Deserialize<'de> for RuleText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RuleTextVisitor)
    }
}

struct RuleTextVisitor;

impl<'de> Visitor<'de> for RuleTextVisitor {
    type Value = RuleText;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rule's name in quotes, or an edit")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<RuleText, E> {
        Ok(RuleText::Name(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<RuleText, A::Error> {
        Edit::deserialize(MapAccessDeserializer::new(table)).map(RuleText::Edit)
    }
}

pub(super) enum OneOrMany<T> {
    One(T),
    Many(Vec<Spanned<T>>),
}

/// Each of the values, with its own span.
pub(super) fn each<T>(several: Several<T>) -> Vec<Spanned<T>> {
    match several.map(|it| (it.span(), it.into_inner())) {
        Some((span, OneOrMany::One(value))) => vec![Spanned::new(span, value)],
        Some((_, OneOrMany::Many(values))) => values,
        None => Vec::new(),
    }
}

// By hand, because an untagged enum would lose both the spans and the reason for a failure.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrManyVisitor(PhantomData))
    }
}

struct OneOrManyVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrManyVisitor<T> {
    type Value = OneOrMany<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes, a table, or a list of either")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        T::deserialize(StrDeserializer::new(text)).map(OneOrMany::One)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(OneOrMany::One)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(OneOrMany::Many)
    }
}
