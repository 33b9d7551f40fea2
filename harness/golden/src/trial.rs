//! What came of one test. Each leaves this in a file of its own, and reports merge them.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::coverage::Reach;
use crate::{CapturesError, Change, Digest, Rect};

/// One test's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// A scenario's name, or that of a golden that is checked from Rust.
    pub name: String,
    /// Whose goldens it has: `scenario` or `rust`. A benchmark has none, and is `bench`.
    pub owner: String,
    /// Whether it passed.
    pub status: Status,
    /// Why it was skipped, if it was.
    pub skipped: Option<String>,
    /// How long it took.
    pub seconds: f64,
    /// When it began, in milliseconds since 1970. It is 0 if that is not known.
    #[serde(default)]
    pub started: u64,
    /// The version of Gullin that ran it.
    pub version: String,
    /// What rendered its frames.
    pub adapter: Option<String>,
    /// Each file that it read, by its path from the suite. One that was not there has no digest.
    pub inputs: BTreeMap<String, Option<Digest>>,
    /// Each golden that it was compared with, in the same form as `inputs`.
    #[serde(default)]
    pub goldens: BTreeMap<String, Option<Digest>>,
    /// The scene that it played, by its path from the suite. Every script of that project is an input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scene: Option<String>,
    /// What went wrong.
    pub failures: Vec<Failure>,
    /// What works, but probably not as meant.
    pub warnings: Vec<String>,
    /// For a benchmark: each phase, with its milliseconds in every frame.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timeline: Vec<(String, Vec<f64>)>,
    /// What it reached of the game, if that was measured.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Reach>,
}

/// Whether a test passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Some check did not hold.
    Failed,
    /// It cannot be judged on this machine.
    Skipped,
    /// Every check held.
    Passed,
}

/// One thing that went wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong, in one line.
    pub message: String,
    /// What went wrong in full, as a terminal shows it.
    pub details: String,
    /// The check that failed.
    pub location: Option<Location>,
    /// Why a frame changed.
    pub explanation: Explanation,
    /// Each way in which it differs from its golden, if that is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// When it happened, and what led up to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead_up: Option<LeadUp>,
    /// What there is to look at.
    pub pictures: Pictures,
    /// The golden that it would leave, if it were accepted.
    pub proposal: Option<Proposal>,
}

/// The last moments of a run before a failure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeadUp {
    /// How many frames had run.
    pub frame: u64,
    /// How many of the scenario's actions had begun.
    pub actions_begun: usize,
    /// Which of the scenario's runs it is, from 0.
    pub run: usize,
    /// The last steps, input, prints, events and sounds, each with its frame and its kind.
    pub happenings: Vec<(u64, String, String)>,
    /// Each expression that the failed check read, with its value on some of the last frames.
    pub values: Vec<(String, Vec<(u64, String)>)>,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Its path from the suite.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column, counted from 1.
    pub column: usize,
}

/// Why two frames differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// The reasons, with the most important first.
    pub reasons: Vec<Reason>,
    /// Whether they account for every pixel that differs.
    pub is_complete: bool,
}

/// One line of an explanation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// What changed: assets and entities, by id.
    pub causes: Vec<String>,
    /// A sentence that says how they changed.
    pub line: String,
    /// The parts of the frame that they changed.
    pub outlines: Vec<Rect>,
}

/// Images, each by its path from the captures folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pictures {
    /// The path of each image, by its role: `expected`, `actual`, `diff` or another.
    pub files: BTreeMap<String, String>,
    /// How similar the expected and the actual image are, from 0 to 1.
    pub similarity: Option<f64>,
    /// Where they differ most.
    pub focus: Option<[u32; 2]>,
    /// Frames that led to the failure.
    pub filmstrip: Vec<Still>,
}

/// One frame of a filmstrip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Still {
    /// Its number.
    pub frame: u64,
    /// Its path from the captures folder.
    pub file: String,
}

/// A capture that could become a golden.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proposal {
    /// The golden's path from the goldens folder.
    pub golden: String,
    /// The digest of the golden that it failed against, if there was one.
    pub against: Option<Digest>,
    /// The capture's path from the captures folder.
    pub capture: String,
    /// The digest of the capture's file.
    pub digest: Digest,
    /// The digest of the record beside the capture, if it has one.
    pub record: Option<Digest>,
    /// What has been decided.
    pub standing: Standing,
    /// Whether a blank frame would pass for it, although its check does not say that this is meant.
    /// A result that does not say has its capture looked at when it is accepted.
    #[serde(default)]
    pub is_blank: Option<bool>,
}

/// What has been decided about a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// Nothing has been decided yet.
    Open,
    /// It cannot be accepted, because other checks fail.
    Blocked,
    /// It has become the golden.
    Accepted,
    /// It was rejected in review, as a fault.
    Rejected,
}

impl Trial {
    /// A test that has these failures, or that passed if there are none.
    pub fn new(name: &str, owner: &str, failures: Vec<Failure>) -> Self {
        Self {
            name: name.to_owned(),
            owner: owner.to_owned(),
            status: if failures.is_empty() { Status::Passed } else { Status::Failed },
            skipped: None,
            seconds: 0.0,
            started: milliseconds_now(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            adapter: None,
            inputs: BTreeMap::new(),
            goldens: BTreeMap::new(),
            scene: None,
            failures,
            warnings: Vec::new(),
            timeline: Vec::new(),
            coverage: None,
        }
    }

    /// The failure that stands in for a result which cannot be read.
    pub fn unreadable(error: CapturesError) -> Self {
        let failure = Failure::new(&error.to_string(), &error.to_string());
        Self::new("a result that cannot be read", "report", vec![failure])
    }

    /// Fails it for one more reason, which comes before any others.
    pub fn fail(&mut self, failure: Failure) {
        self.status = Status::Failed;
        self.failures.insert(0, failure);
    }

    /// The paths, from the captures folder, of everything that it left there.
    pub(crate) fn files(&self) -> impl Iterator<Item = String> {
        self.failures.iter().flat_map(|failure| {
            let proposed = failure.proposal.iter().flat_map(|proposal| {
                [Some(proposal.capture.clone()), proposal.record.map(|_| proposal.record_file())]
                    .into_iter()
                    .flatten()
            });
            failure.pictures.all().map(str::to_owned).chain(proposed)
        })
    }
}

pub(crate) fn milliseconds_now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
}

impl Failure {
    /// A failure with no pictures.
    pub fn new(message: &str, details: &str) -> Self {
        Self { message: message.to_owned(), details: details.to_owned(), ..Self::default() }
    }

    /// The first line of its explanation, or else its message.
    pub fn headline(&self) -> &str {
        self.explanation.reasons.first().map_or(&self.message, |reason| &reason.line)
    }
}

impl Pictures {
    pub(crate) fn all(&self) -> impl Iterator<Item = &str> {
        self.files
            .values()
            .chain(self.filmstrip.iter().map(|still| &still.file))
            .map(String::as_str)
    }
}

impl Proposal {
    pub(crate) fn record_file(&self) -> String {
        format!("{}{}", self.capture, crate::record::ENDING)
    }
}
