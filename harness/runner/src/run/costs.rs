//! The `budget` and `costs` steps.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use gullin_golden::Name;
use gullin_world::{Place, Problem, disk};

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
        let (text, accepted) =
            (Costs::of(span).to_string(), store.text(name).ok().and_then(|it| Costs::parse(&it)));
        let [rises, falls] = [Ordering::Greater, Ordering::Less]
            .map(|way| accepted.as_ref().map(|it| it.changes(span, way)).unwrap_or_default());
        if accepted.is_some() && rises.is_empty() && !accepts && !falls.is_empty() {
            let warning =
                Problem::warning(format!("costs have fallen below {}", disk::display(&golden)))
                    .note(falls.join("\n"));
            self.play
                .warnings
                .push(warning.at(place.clone()).help("accept this scenario, to hold them there"));
            return Ok(None);
        }
        let result = store.check_text(name, &text);
        if result.is_ok() && !self.runner.refreshes_records {
            return Ok(None);
        }
        let mut failed = self.conclude(&golden, result.err(), None);
        if let Some(failed) = failed.as_mut().filter(|_| !rises.is_empty()) {
            failed.problem =
                Problem::invalid(format!("costs have risen above {}", disk::display(&golden)))
                    .note(rises.join("\n"));
        }
        Ok(failed)
    }

    fn counted(&mut self) -> Result<&mut Tally, Problem> {
        let tally = self.tally.get_or_insert_with(|| Tally::new(self.play.session()));
        tally.look(self.play.session())?;
        Ok(tally)
    }
}
