//! Scenario files exactly as they are written. An unknown key is an error.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use gullin_world::edit::Edit;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Spanned;
use super::devices::{Drag, Finger, Pad, PointerText, Press, Wheel};
use super::grids::{Pick, SweepTable};
use super::limits::LimitsTable;
use super::save::SaveText;

pub(super) type Text = Spanned<String>;

/// A value, or a list of them.
pub(super) type Several<T> = Option<Spanned<OneOrMany<T>>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    /// A scene, or a project's folder, relative to this file.
    pub(super) scene: Text,
    /// Seeds the random streams.
    pub(super) seed: Option<Spanned<u64>>,
    /// One run for each.
    pub(super) seeds: Option<Spanned<Vec<Spanned<u64>>>>,
    /// The frame's width and height.
    pub(super) viewport: Option<Spanned<[u32; 2]>>,
    /// One run for each.
    pub(super) viewports: Option<Spanned<Vec<Spanned<[u32; 2]>>>>,
    /// The pixels at the top, right, bottom and left that anchors keep out of.
    pub(super) safe_area: Option<Spanned<[u32; 4]>>,
    /// Decay files whose functions expressions can use.
    pub(super) helpers: Several<String>,
    /// The save that the game starts from.
    pub(super) save: Option<Spanned<SaveText>>,
    /// The memory and the time that its game may take.
    pub(super) limits: Option<Spanned<LimitsTable>>,
    /// Skips its checks of pixels on an adapter that blends at 16 bits.
    pub(super) precision: Option<Precision>,
    /// Conditions that hold after every frame.
    pub(super) always: Several<String>,
    /// Errors that the game must report.
    pub(super) expect_errors: Several<String>,
    /// Unsupported features to run without.
    pub(super) allow_unsupported: Several<String>,
    #[serde(default)]
    pub(super) step: Vec<Spanned<StepTable>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Precision {
    Full,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StepsFile {
    pub(super) step: Vec<Spanned<StepTable>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct StepTable {
    /// Advances this many steps of 1/60 s.
    pub(super) frames: Option<Spanned<u32>>,
    /// Down for this step's frames, and then released.
    pub(super) hold: Several<String>,
    /// Down for one frame.
    pub(super) press: Several<String>,
    /// Down until `up`.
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
    /// Advances while this is false.
    pub(super) until: Option<Text>,
    /// Fails an `until` after this many frames.
    pub(super) within: Option<Spanned<u32>>,
    /// Conditions that hold now.
    pub(super) expect: Several<String>,
    pub(super) always: Several<String>,
    /// Remembers values for later expressions.
    pub(super) r#let: Option<Spanned<BTreeMap<Text, Text>>>,
    /// Decay statements that arrange state.
    pub(super) r#do: Option<Text>,
    pub(super) restart: Option<Spanned<bool>>,
    pub(super) printed: Several<String>,
    /// A file of shared steps.
    pub(super) include: Option<Text>,
    /// One pixel's colour, within one level.
    pub(super) pixel: Several<PixelTable>,
    /// The label of the image that the frame matches.
    pub(super) golden: Option<Text>,
    pub(super) tolerance: Option<Spanned<ToleranceTable>>,
    pub(super) region: Option<Spanned<[u32; 4]>>,
    pub(super) mask: Option<Spanned<Vec<Spanned<[u32; 4]>>>>,
    pub(super) physics: Option<Spanned<bool>>,
    /// The label of the text that the state matches.
    pub(super) snapshot: Option<Text>,
    /// Ceilings on what a frame costs.
    pub(super) budget: Option<Spanned<BTreeMap<crate::Counter, u64>>>,
    /// The label of the accepted costs.
    pub(super) costs: Option<Text>,
    /// Rules under which the frame is exactly the same.
    pub(super) unchanged: Several<RuleText>,
    /// Rules under which it is not.
    pub(super) changed: Several<RuleText>,
    /// A bot that plays an `until`.
    pub(super) drive: Option<Text>,
    /// Authoring commands, as one transaction.
    pub(super) edit: Several<Edit>,
    pub(super) refused: Option<Text>,
    pub(super) pick: Several<Pick>,
    pub(super) sweep: Several<SweepTable>,
    /// Lets a rule pass although it has nothing to change.
    pub(super) allow_noop: Option<Spanned<bool>>,
    /// Says that the frame of a golden or a rule is meant to be of one colour.
    pub(super) allow_blank: Option<Spanned<bool>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PixelTable {
    pub(super) at: [u32; 2],
    pub(super) is: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ToleranceTable {
    pub(super) channel: Option<u8>,
    pub(super) pixels: Option<u64>,
}

/// A rule's name, or one of the edits that together make a rule.
#[derive(JsonSchema)]
#[schemars(untagged)]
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

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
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
