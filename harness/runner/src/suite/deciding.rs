//! Accepting and rejecting a capture in review, and undoing either.

use gullin_golden::{Proposal, Refusal, Standing, Trial, WriteError};
use serde::Deserialize;

use super::{Freshness, Suite};

/// What a person says of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// It becomes the golden.
    Accept,
    /// It is a fault, and nothing may accept it.
    Reject,
    /// The last decision is taken back.
    Undo,
}

/// Why a decision was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum DecisionError {
    /// The golden could not be replaced, or put back.
    #[error("refused: {0}")]
    Refused(#[from] Refusal),
    /// A capture that has been accepted was to be rejected.
    #[error("it has been accepted; undo that first")]
    AlreadyAccepted,
    /// The captures could not be written to.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Suite {
    /// Carries out a decision on one of a result's proposals, and says how that stands afterwards.
    pub fn decide(
        &self,
        freshness: &mut Freshness<'_>,
        decision: Decision,
        trial: &Trial,
        proposal: &Proposal,
    ) -> Result<Standing, DecisionError> {
        let (store, captures) = (self.store(), self.store().captures());
        Ok(match (decision, proposal.standing) {
            (Decision::Accept, Standing::Accepted) => Standing::Accepted,
            (Decision::Accept, _) => {
                let was_rejected = captures.is_rejected(proposal);
                captures.withdraw_rejection(proposal)?;
                if let Err(refusal) =
                    store.undoably(proposal, || freshness.accept(captures, trial, proposal))
                {
                    if was_rejected {
                        captures.reject(proposal)?;
                    }
                    return Err(refusal.into());
                }
                Standing::Accepted
            }
            (Decision::Reject, Standing::Accepted) => return Err(DecisionError::AlreadyAccepted),
            (Decision::Reject, standing) => {
                captures.reject(proposal)?;
                // One that is blocked stays so, and will still be rejected once the other checks pass.
                if standing == Standing::Blocked { standing } else { Standing::Rejected }
            }
            (Decision::Undo, Standing::Accepted) => {
                store.undo(proposal)?;
                Standing::Open
            }
            (Decision::Undo, standing) => {
                captures.withdraw_rejection(proposal)?;
                if standing == Standing::Blocked { standing } else { Standing::Open }
            }
        })
    }
}
