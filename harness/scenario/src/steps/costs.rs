//! `costs`: comparing what the run has cost with what it cost when it was accepted.

use gullin_world::{Problem, Problems};

use super::StepTable;
use crate::action::{Check, Collected, Judging};
use crate::costs::Costs;
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::Reader;
use crate::{Evidence, Golden, GoldenKind};

keys! {
    /// The label of the accepted costs.
    costs: String,
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("costs", Role::Check, read).with_goldens(goldens)];

#[derive(Debug)]
struct NoCostlier(Golden);

fn goldens(table: &StepTable) -> Vec<(GoldenKind, &str)> {
    table.costs.costs.iter().map(|label| (GoldenKind::Costs, label.get_ref().as_str())).collect()
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.costs.costs.take(), |reader, label| {
        let golden = reader.golden(GoldenKind::Costs, &label)?;
        reader.add_check(NoCostlier(golden));
        Ok(())
    });
}

impl Check for NoCostlier {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(judge_costs(&self.0, judge))
    }

    fn golden(&self) -> Option<&Golden> {
        Some(&self.0)
    }

    fn needs(&self) -> Option<Collected> {
        Some(Collected::FrameCosts)
    }
}

async fn judge_costs(golden: &Golden, judge: &mut Judge<'_, '_>) -> Result<(), Problems> {
    let costs_now = judge.tally()?.whole().clone();
    let text = Costs::of(&costs_now).to_string();
    let evidence = Evidence::Text { golden, text: &text };
    let stored = judge.host.text_golden(golden).await;
    let Some(accepted) = stored.as_deref().ok().and_then(Costs::parse) else {
        let reason = stored.err().unwrap_or_else(|| "is not a list of costs".to_owned());
        judge.fail_with(judge.golden_problem(golden, &reason), None, evidence);
        return Ok(());
    };

    let (changes, shown) = (accepted.changes(&costs_now), judge.host.describe_golden(golden));
    let problem = if let Some(lengths) = changes.other_work {
        let message =
            format!("this run is not the same work as {shown}, so their costs cannot be compared");
        Problem::invalid(message).note(lengths)
    } else if !changes.rises.is_empty() {
        Problem::invalid(format!("costs have risen above {shown}")).note(changes.rises.join("\n"))
    } else if !changes.falls.is_empty() {
        Problem::warning(format!("costs have fallen below {shown}")).note(changes.falls.join("\n"))
    } else if !accepted.has_script_operations() {
        Problem::warning(format!("{shown} has no count of script operations"))
    } else {
        judge.pass_with(evidence);
        return Ok(());
    };

    if !problem.is_warning() {
        judge.fail_with(problem, None, Evidence::Costs { golden, text: &text });
    } else if judge.options.is_accepting {
        // A fall passes, but accepting writes it down, so that it cannot hide a later rise for long.
        judge.fail_with(judge.golden_problem(golden, "does not match"), None, evidence);
    } else {
        judge.warn(problem.help("accept this scenario, to hold them there"));
        judge.pass_with(evidence);
    }
    Ok(())
}
