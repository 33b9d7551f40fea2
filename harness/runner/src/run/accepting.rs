//! Accepting a scenario's goldens, once it is known whether the rest of it passed.

use gullin_golden::{Failure, Standing, Trial};
use gullin_world::Problem;

use super::failed::FailedGolden;
use super::runner::{Findings, Wanted};
use super::{Failed, MatchedGolden, Mode, Runner};
use crate::{Outcome, ScenarioFile};

impl Runner {
    /// Accepts what can be, and returns the failures that remain.
    pub(super) fn accept_goldens(
        &self,
        file: &ScenarioFile,
        findings: Findings,
        outcome: &mut Outcome,
    ) -> Vec<Failed> {
        let Findings { mut failed, matched } = findings;
        failed.sort_by_key(|failed| failed.golden.is_some());
        let blocked_until = if failed.iter().any(|failed| failed.golden.is_none()) {
            Some("it can be accepted once the scenario's other checks pass")
        } else {
            outcome.trial.skipped.as_ref().map(
                |_| "it can be accepted on an adapter that can make the scenario's other checks",
            )
        };
        let command = (self.accept_command)(file);
        failed.retain_mut(|failed| !self.try_to_accept(failed, blocked_until, &command, outcome));
        for MatchedGolden { path, record } in
            matched.into_iter().filter(|_| blocked_until.is_none())
        {
            match self.suite().store().write_record(&path, &record.to_text()) {
                Ok(true) => outcome.refreshed.push(path),
                // The record was already as it should be.
                Ok(false) => {}
                Err(error) => failed.push(Problem::invalid(error.to_string()).into()),
            }
        }
        if failed.is_empty() && !outcome.accepted.is_empty() {
            let cleared = self.suite().store().captures().clear(file.name());
            outcome.warnings.extend(cleared.err().map(|error| Problem::warning(error.to_string())));
        }
        failed
    }

    /// Accepts a failure's golden and says so, or else gives the failure its advice.
    fn try_to_accept(
        &self,
        failed: &mut Failed,
        blocked_until: Option<&str>,
        command: &str,
        outcome: &mut Outcome,
    ) -> bool {
        let Failed { golden: Some(golden), shown, help, .. } = failed else { return false };
        let mismatch = &golden.mismatch;
        shown.proposal = mismatch.failure().proposal;
        *help = Some(if let Some(obstacle) = mismatch.obstacle() {
            obstacle.to_owned()
        } else if let Some(reason) = blocked_until {
            if let Some(proposal) = &mut shown.proposal {
                proposal.standing = Standing::Blocked;
            }
            reason.to_owned()
        } else if self.mode == Mode::Test || mismatch.is_rejected() {
            mismatch.advice(command)
        } else if let Some(reason) = self.why_unwanted(golden, shown, &outcome.trial) {
            format!("{reason}; {}", mismatch.advice(command))
        } else if let Err(error) = mismatch.accept() {
            error.to_string()
        } else {
            outcome.accepted.push(mismatch.golden().to_owned());
            outcome.taken.push(shown.changes.iter().map(|change| change.line.clone()).collect());
            return true;
        });
        false
    }

    fn why_unwanted(
        &self,
        golden: &FailedGolden,
        shown: &Failure,
        trial: &Trial,
    ) -> Option<String> {
        match &self.wanted {
            Wanted::All => None,
            Wanted::ExplainedBy(causes) => (!trial.is_explained_by(shown, causes))
                .then(|| "`--cause` does not account for all of this".to_owned()),
            Wanted::Merged(merge) => {
                let unexplained = merge.unexplained(
                    self.suite().store(),
                    &golden.mismatch,
                    &golden.record,
                    shown,
                );
                unexplained.map(|what| format!("neither side of the merge has {what}"))
            }
        }
    }
}
