//! The `budget` and `costs` steps.

use std::collections::BTreeMap;

use gullin_disk as disk;
use gullin_golden::Name;
use gullin_world::{Place, Problem};

use super::{Failed, Run};
use crate::costs::{Costs, Counter, Tally};

impl Run<'_, '_> {
    pub(super) fn check_budget(
        &mut self,
        ceilings: &BTreeMap<Counter, u64>,
    ) -> Result<Vec<Problem>, Problem> {
        let span = self.counted()?.take_recent();
        let overrun = |(counter, ceiling): (&Counter, &u64)| {
            let count = span.counts.get(counter).filter(|it| it.most > *ceiling)?;
            let problem = Problem::invalid(format!(
                "`{counter}` is {} in frame {}, over its budget of {ceiling}",
                count.most, count.frame
            ));
            Some(count.culprits.iter().fold(problem, Problem::note))
        };
        let is_idle = span.frames == 0 && ceilings.contains_key(&Counter::ScriptOperations);
        let idle = is_idle.then(|| {
            Problem::invalid("`script_operations` proves nothing here: this budget covers no frame")
                .help("add `frames` before it, or put it in the budget that follows them")
        });
        Ok(ceilings.iter().filter_map(overrun).chain(idle).collect())
    }

    /// A fall passes, but is written when accepting, so that it cannot hide a later rise for long.
    pub(super) fn check_costs(
        &mut self,
        name: &Name,
        place: &Place,
    ) -> Result<Option<Failed>, Problem> {
        let (store, accepts) = (self.runner.suite().store(), self.runner.accepts_all());
        let (span, golden) = (&self.counted()?.whole, store.text_path(name));
        let accepted = store.text(name).ok().and_then(|text| Costs::parse(&text));
        let text = Costs::of(span).to_string();
        let shown = disk::display(&golden);
        let (mut failure, mut warning) = (None, None);
        if let Some(accepted) = &accepted {
            let changes = accepted.changes(span);
            if let Some(lengths) = changes.other_work {
                let cause = format!(
                    "this run is not the same work as {shown}, so their costs cannot be compared"
                );
                failure = Some(Problem::invalid(cause).note(lengths));
            } else if !changes.rises.is_empty() {
                let cause = format!("costs have risen above {shown}");
                failure = Some(Problem::invalid(cause).note(changes.rises.join("\n")));
            } else if !changes.falls.is_empty() {
                let cause = format!("costs have fallen below {shown}");
                warning = Some(Problem::warning(cause).note(changes.falls.join("\n")));
            } else if !accepted.has_script_operations() {
                warning =
                    Some(Problem::warning(format!("{shown} has no count of script operations")));
            }
        }
        if accepted.is_some() && failure.is_none() && !(accepts && warning.is_some()) {
            let warning = warning.map(|warning| {
                warning.at(place.clone()).help("accept this scenario, to hold them there")
            });
            self.play.warnings.extend(warning);
            return Ok(self
                .runner
                .refreshes_records
                .then(|| self.conclude(&golden, None, None))
                .flatten());
        }
        let mut failed = self.conclude(&golden, store.check_text(name, &text).err(), None);
        if let (Some(failed), Some(problem)) = (&mut failed, failure) {
            failed.problem = problem;
        }
        Ok(failed)
    }

    fn counted(&mut self) -> Result<&mut Tally, Problem> {
        let tally = self.tally.get_or_insert_with(|| Tally::new(self.play.session()));
        tally.look(self.play.session())?;
        Ok(tally)
    }
}
