//! Scenario files exactly as they are written. An unknown key is an error.

use std::fmt;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Spanned;
use super::limits::LimitsTable;
use super::one_or_many::Several;
use super::save::SaveText;
use crate::steps::StepTable;

static STEP_KEYS: LazyLock<Vec<&str>> = LazyLock::new(StepTable::key_names);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScenarioFile {
    /// A scene, or a project's folder, relative to this file.
    pub(super) scene: Spanned<String>,
    /// Seeds the random streams.
    pub(super) seed: Option<Spanned<u64>>,
    /// Plays the scenario once for each of these seeds.
    pub(super) seeds: Option<Spanned<Vec<Spanned<u64>>>>,
    /// The frame's width and height.
    pub(super) viewport: Option<Spanned<[u32; 2]>>,
    /// Plays the scenario once at each of these sizes.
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

/// A file that scenarios include.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StepsFile {
    pub(super) step: Vec<Spanned<StepTable>>,
}

// Written out, because `#[serde(flatten)]` would lose the place of every value.
impl<'de> Deserialize<'de> for StepTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(StepTableVisitor)
    }
}

struct StepTableVisitor;

impl<'de> Visitor<'de> for StepTableVisitor {
    type Value = StepTable;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<StepTable, A::Error> {
        let mut table = StepTable::default();
        while let Some(StepKey(name)) = entries.next_key()? {
            table.read_value(&name, &mut entries)?;
        }
        Ok(table)
    }
}

/// A key that some step has. An unknown one fails while it is being read, so that the error points at it.
struct StepKey(String);

impl<'de> Deserialize<'de> for StepKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        if !STEP_KEYS.contains(&name.as_str()) {
            return Err(de::Error::unknown_field(&name, &STEP_KEYS));
        }
        Ok(Self(name))
    }
}
