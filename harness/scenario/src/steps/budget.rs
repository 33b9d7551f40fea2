//! `budget`: ceilings on what any frame since the last budget has cost.

use std::collections::BTreeMap;

use gullin_world::Problem;

use super::StepTable;
use crate::Counter;
use crate::action::{Check, Collected, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::Reader;

keys! {
    /// Ceilings on what a frame costs.
    budget: BTreeMap<Counter, u64> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("budget", Role::Check, read)];

#[derive(Debug)]
struct Budget(BTreeMap<Counter, u64>);

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.budget.budget.take(), |reader, ceilings| {
        reader.add_check(Budget(ceilings));
        Ok(())
    });
}

impl Check for Budget {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            let recent = judge.tally()?.take_recent();
            for (counter, &ceiling) in &self.0 {
                if let Some(count) = recent.counts.get(counter)
                    && count.most > ceiling
                {
                    let problem = Problem::invalid(format!(
                        "`{counter}` is {} in frame {}, over its budget of {ceiling}",
                        count.most, count.frame
                    ));
                    judge.fail(count.culprits.iter().fold(problem, Problem::note));
                }
            }
            if recent.frames == 0 && self.0.contains_key(&Counter::ScriptOperations) {
                let message =
                    "`script_operations` proves nothing here: this budget covers no frame";
                let help = "add `frames` before it, or put it in the budget that follows them";
                judge.fail(Problem::invalid(message).help(help));
            }
            Ok(())
        })
    }

    fn needs(&self) -> Option<Collected> {
        Some(Collected::FrameCosts)
    }
}
