//! `snapshot`: comparing the game's state and draw order with a stored text.

use super::StepTable;
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::play::draw;
use crate::read::Reader;
use crate::{Evidence, Golden, GoldenKind, snapshot};

keys! {
    /// The label of the text that the state matches.
    snapshot: String,
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("snapshot", Role::Check, read).with_goldens(goldens)];

#[derive(Debug)]
struct MatchesSnapshot(Golden);

fn goldens(table: &StepTable) -> Vec<(GoldenKind, &str)> {
    let labels = table.snapshot.snapshot.iter();
    labels.map(|label| (GoldenKind::Snapshot, label.get_ref().as_str())).collect()
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.snapshot.snapshot.take(), |reader, label| {
        let golden = reader.golden(GoldenKind::Snapshot, &label)?;
        reader.add_check(MatchesSnapshot(golden));
        Ok(())
    });
}

impl Check for MatchesSnapshot {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            let (golden, session) = (&self.0, judge.play.session());
            let text = snapshot::write(session, draw(&mut judge.drawer, session)?);
            let evidence = Evidence::Text { golden, text: &text };
            // Accepting brings an older snapshot up to date, so there only the whole text passes.
            let is_accepting = judge.options.is_accepting;
            let matches = |stored: &str| {
                stored.lines().eq(text.lines())
                    || !is_accepting
                        && stored.lines().eq(snapshot::comparable_with(stored, &text).lines())
            };
            match judge.host.text_golden(golden).await {
                Ok(expected) if matches(&expected) => judge.pass_with(evidence),
                Ok(_) => {
                    judge.fail_with(judge.golden_problem(golden, "does not match"), None, evidence)
                }
                Err(reason) => {
                    judge.fail_with(judge.golden_problem(golden, &reason), None, evidence)
                }
            }
            Ok(())
        })
    }

    fn golden(&self) -> Option<&Golden> {
        Some(&self.0)
    }
}
