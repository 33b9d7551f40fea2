//! What steps become once they are read: a flat list of effects and checks.

use std::fmt::Debug;

use gullin_decay::Snippet;
use gullin_session::texts_given_by;
use gullin_world::edit::Edit;
use gullin_world::{Place, Problems};

use crate::judge::Judge;
use crate::play::{Observer, Play};
use crate::{Answer, Golden};

/// An action, and the place in a file that it came from. One `[[step]]` table may give several.
#[derive(Debug)]
pub(crate) struct PlacedAction {
    pub(crate) place: Place,
    pub(crate) action: Action,
}

#[derive(Debug)]
pub(crate) enum Action {
    Effect(Box<dyn Effect>),
    Check(Box<dyn Check>),
}

/// Something that happens whenever the scenario is played, whether or not it is being judged.
pub(crate) trait Effect: Debug + Send + Sync {
    /// Does it. An error ends the run.
    fn perform<'a>(
        &'a self,
        play: &mut Play<'a>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems>;

    /// The most frames that it can take.
    fn most_frames(&self) -> u32 {
        0
    }

    /// Whether the game may be different afterwards.
    fn changes_game(&self) -> bool {
        true
    }

    /// Whether it also tests the game, as `until` does. A scenario must test something.
    fn tests_game(&self) -> bool {
        false
    }

    /// The Decay statements that it runs.
    fn statements(&self) -> Option<&Snippet> {
        None
    }

    /// The edits that it makes. The scenario may ask for any name that they mention.
    fn edits(&self) -> &[Edit] {
        &[]
    }
}

/// The future that judging a check returns.
pub(crate) type Judging<'f> = Answer<'f, Result<(), Problems>>;

/// Something that only looks at the game. It is skipped when the scenario is played but not judged.
pub(crate) trait Check: Debug + Send + Sync {
    /// Judges the game as it is now. Call [`Judge::fail`] for a failure after which the run can go
    /// on. An error ends the run.
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f>;

    /// The golden that it compares the game with.
    fn golden(&self) -> Option<&Golden> {
        None
    }

    /// Whether comparing with its golden is all that it does.
    fn is_only_golden(&self) -> bool {
        self.golden().is_some()
    }

    /// What has to be collected for it from the first frame on.
    fn needs(&self) -> Option<Collected> {
        None
    }

    /// The edits that it needs to succeed, so that their paths can be checked without a run.
    fn needed_edits(&self) -> &[Edit] {
        &[]
    }

    /// The edits that it tries. The scenario may ask for any name that they mention.
    fn edits(&self) -> &[Edit] {
        &[]
    }
}

/// What a run collects only if some check needs it, because it costs time or memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Collected {
    PrintedLines,
    FrameCosts,
    /// Whether each frame is drawn the same with nothing kept from the one before.
    Retention,
}

impl Action {
    /// Whether a game could fail it.
    pub(crate) fn tests_game(&self) -> bool {
        match self {
            Self::Effect(effect) => effect.tests_game(),
            Self::Check(_) => true,
        }
    }

    /// The texts that it gives to the game, in edits or in statements, which could be assets' ids.
    pub(crate) fn given_texts(&self) -> Vec<&str> {
        let mut texts: Vec<_> = self.edits().iter().flat_map(Edit::possible_asset_ids).collect();
        if let Self::Effect(effect) = self
            && let Some(statements) = effect.statements()
        {
            texts.extend(texts_given_by(statements));
        }
        texts
    }

    /// The edits that must succeed for it to.
    pub(crate) fn needed_edits(&self) -> &[Edit] {
        match self {
            Self::Effect(effect) => effect.edits(),
            Self::Check(check) => check.needed_edits(),
        }
    }

    pub(crate) fn edits(&self) -> &[Edit] {
        match self {
            Self::Effect(effect) => effect.edits(),
            Self::Check(check) => check.edits(),
        }
    }
}
