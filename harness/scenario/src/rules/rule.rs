//! The rules, by name, with what to say about each.

use std::fmt;

use gullin_world::edit::Edit;
use gullin_world::{Problem, did_you_mean};

/// A change to how a scenario is played, under which its frame should, or should not, stay the same.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    DeleteLayers,
    SaveReload,
    ReverseEntities,
    NoBatching,
    NoCulling,
    NoRetention,
    SpritePerCell,
    RestoreCheckpoint,
    Reseed,
    ReseedEffects,
    PerspectiveCamera,
    Edits(Vec<Edit>),
}

const NAMES: [(&str, Rule); 11] = [
    ("delete-layers", Rule::DeleteLayers),
    ("save-reload", Rule::SaveReload),
    ("reverse-entities", Rule::ReverseEntities),
    ("no-batching", Rule::NoBatching),
    ("no-culling", Rule::NoCulling),
    ("no-retention", Rule::NoRetention),
    ("sprite-per-cell", Rule::SpritePerCell),
    ("restore-checkpoint", Rule::RestoreCheckpoint),
    ("reseed", Rule::Reseed),
    ("reseed-effects", Rule::ReseedEffects),
    ("perspective-camera", Rule::PerspectiveCamera),
];

impl Rule {
    pub(crate) fn from_name(name: &str) -> Result<Self, Problem> {
        let found = NAMES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, rule)| rule).ok_or_else(|| {
            let names = NAMES.map(|(name, _)| name);
            let help = did_you_mean(name, names)
                .unwrap_or_else(|| format!("the rules are {}", names.join(", ")));
            Problem::invalid(format!("unknown rule `{name}`")).help(help)
        })
    }

    /// Whether it changes only how the frame is drawn, so that the game need not be played again.
    pub(crate) fn is_only_drawing(&self) -> bool {
        matches!(self, Self::NoBatching | Self::NoCulling | Self::NoRetention | Self::SpritePerCell)
    }

    /// The reason to give when it had nothing to change.
    pub(crate) fn why_idle(&self) -> &'static str {
        match self {
            Self::DeleteLayers => "nothing in the world has a layer",
            Self::SaveReload => "the scene has no entities",
            Self::ReverseEntities => "the scene has fewer than two entities",
            Self::NoBatching => "no two items share a draw call",
            Self::NoCulling => "nothing is out of sight",
            Self::SpritePerCell => "no tile of a projected map is in sight",
            Self::NoRetention | Self::RestoreCheckpoint => "no frame has run yet",
            Self::Reseed => "nothing has drawn a random number from the scenario's seed",
            Self::ReseedEffects => "no fleck has been thrown",
            Self::PerspectiveCamera => "the scene has no orthographic camera",
            Self::Edits(_) => "they leave the scene as it is",
        }
    }

    /// What it means when the frame changes.
    pub(crate) fn what_a_change_means(&self) -> &'static str {
        match self {
            Self::DeleteLayers => "the picture depends on layers: order these things by Z instead",
            Self::SaveReload => {
                "saving sorts entities by id, so something depends on their order in the file: give it a Z or a layer of its own"
            }
            Self::ReverseEntities => {
                "overlapping things tie on layer and Z, or scripts depend on running in a certain order"
            }
            Self::SpritePerCell => {
                "a map's palette banks disagree, or its rows put a farther tile over a nearer one"
            }
            Self::Reseed => "the picture depends on the seed",
            Self::ReseedEffects => {
                "flecks are still in sight, or a script acts on how many there are"
            }
            Self::PerspectiveCamera => "whatever is off the plane Z = 0 gains parallax",
            Self::Edits(_) => "the picture depends on what these edits change",
            Self::NoBatching | Self::NoCulling | Self::NoRetention | Self::RestoreCheckpoint => {
                "no game can cause this; please report it as a fault in Gullin"
            }
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            NAMES.into_iter().find(|(_, rule)| rule == self).map_or("edits", |(name, _)| name),
        )
    }
}
