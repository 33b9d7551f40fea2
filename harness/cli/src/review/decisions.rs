//! Accepting and rejecting goldens in review, and undoing either.

use std::fs;

use gullin_golden::{Digest, Proposal, Standing, Trial};
use gullin_runner::{Decision as Verdict, Freshness, Suite};
use serde::{Deserialize, Serialize};

use crate::console::{aside, problem, say};
use crate::scenarios::show_taken;

/// One verdict on some goldens.
#[derive(Deserialize)]
pub(super) struct Decision {
    verdict: Verdict,
    goldens: Vec<Subject>,
}

#[derive(Deserialize)]
struct Subject {
    trial: String,
    golden: String,
    /// The digest of the capture on the page, so that only what was looked at is accepted.
    digest: Digest,
}

#[derive(Serialize)]
pub(super) struct Decided {
    version: String,
    /// For each golden, how it stands now, or why nothing was done.
    answers: Vec<Result<Standing, String>>,
}

/// Something that differs whenever the results do. Every run and every decision writes the report.
pub(super) fn version(suite: &Suite) -> String {
    let report = fs::metadata(suite.store().captures().report_path());
    format!("{:?}", report.ok().map(|report| (report.modified().ok(), report.len())))
}

pub(super) fn decide(suite: &Suite, decision: &Decision) -> Decided {
    let (captures, mut freshness) = (suite.store().captures(), Freshness::of(suite));
    let owners: Vec<_> =
        captures.own_results().flatten().map(|trial| (trial.name, trial.owner)).collect();
    let decide_one = |subject: &Subject| {
        let _turn = captures.lock(&subject.trial).map_err(|error| error.to_string())?;
        let mut results = owners
            .iter()
            .filter(|(name, _)| *name == subject.trial)
            .filter_map(|(name, owner)| captures.result(name, owner));
        let found = results.find_map(|trial| Some((subject.find_in(&trial)?, trial)));
        let ((position, mut proposal), mut trial) =
            found.ok_or("a later run has replaced this capture; reload the page")?;
        proposal.standing = apply(suite, &mut freshness, decision.verdict, &trial, &proposal)?;
        if proposal.standing == Standing::Accepted {
            show_taken(trial.failures[position].changes.iter().map(|change| &change.line));
        }
        let standing = trial.failures[position].proposal.insert(proposal).standing;
        captures.put_result(&trial).map(|()| standing).map_err(|error| error.to_string())
    };
    let answers = decision.goldens.iter().map(decide_one).collect();
    captures.write_report().map_err(problem).unwrap_or_else(aside);
    Decided { version: version(suite), answers }
}

impl Subject {
    /// Its proposal in a result, with the position of the failure that has it.
    fn find_in(&self, trial: &Trial) -> Option<(usize, Proposal)> {
        let mut proposals = trial
            .failures
            .iter()
            .enumerate()
            .filter_map(|(at, failure)| Some((at, failure.proposal.clone()?)));
        proposals
            .find(|(_, proposal)| proposal.golden == self.golden && proposal.digest == self.digest)
    }
}

/// Carries out a verdict, and says how the proposal stands afterwards.
fn apply(
    suite: &Suite,
    freshness: &mut Freshness<'_>,
    verdict: Verdict,
    trial: &Trial,
    proposal: &Proposal,
) -> Result<Standing, String> {
    let standing =
        suite.decide(freshness, verdict, trial, proposal).map_err(|error| error.to_string())?;
    let done = match (verdict, proposal.standing) {
        (Verdict::Accept, Standing::Accepted) => return Ok(standing),
        (Verdict::Accept, _) => "accepted",
        (Verdict::Reject, _) => "rejected",
        (Verdict::Undo, Standing::Accepted) => "put back",
        (Verdict::Undo, _) => "reopened",
    };
    say(format_args!("{done} goldens/{}", proposal.golden.escape_debug()));
    Ok(standing)
}
