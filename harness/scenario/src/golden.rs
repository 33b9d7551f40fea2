//! Naming the goldens that a scenario compares its game with.

use gullin_golden::{Name, NameError};

use crate::Variant;

/// One stored result that a check compares the game with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Golden {
    /// What it holds.
    pub kind: GoldenKind,
    /// The scenario's name, the step's label, and the seed and size if the scenario has several.
    pub name: Name,
}

/// What a golden holds. A scenario may use a label once for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GoldenKind {
    /// A frame.
    Image,
    /// The game's state and draw order, as text.
    Snapshot,
    /// What the run cost, as text.
    Costs,
}

impl Golden {
    pub(crate) fn new(kind: GoldenKind, label: &str, variant: &Variant) -> Result<Self, NameError> {
        let name = variant.name(label)?;
        let name = if kind == GoldenKind::Costs { name.variant("costs") } else { name };
        Ok(Self { kind, name })
    }
}

impl GoldenKind {
    /// What a message calls a step that has one.
    pub(crate) fn step_name(self) -> &'static str {
        match self {
            Self::Image => "golden",
            Self::Snapshot => "snapshot",
            Self::Costs => "`costs` step",
        }
    }
}
