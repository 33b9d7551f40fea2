//! Evaluating a scenario's conditions, and saying why one is false.

use gullin_decay::Value;
use gullin_session::Observed;
use gullin_world::{Place, Problem, World};

use super::Play;
use crate::read::Code;
use crate::snapshot;

/// An `always` condition.
#[derive(Clone, Copy)]
pub(super) struct Invariant<'a> {
    condition: &'a Code,
    was_checked: bool,
}

impl<'a> Play<'a> {
    /// Checks a condition after every frame from now on.
    pub(crate) fn add_invariant(&mut self, condition: &'a Code) {
        self.invariants.push(Invariant { condition, was_checked: false });
    }

    pub(super) fn check_invariants(&mut self, step: &Place) -> Result<(), Problem> {
        for index in 0..self.invariants.len() {
            let condition = self.invariants[index].condition;
            self.invariants[index].was_checked = true;
            if !self.holds(condition)? {
                let frame = self.session().frame_of_run();
                let message = format!("this must always hold, and is false after frame {frame}");
                return Err(self
                    .explain(condition, message)
                    .note(format!("during the step at {step}")));
            }
        }
        Ok(())
    }

    /// At the end of a run, a failure for whatever the scenario promised to check but never did.
    pub(crate) fn checks_never_made(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for invariant in self.invariants.iter().filter(|invariant| !invariant.was_checked) {
            problems.push(
                Problem::invalid("no frame ran after this, so it was never checked")
                    .at(invariant.condition.place())
                    .help("use `expect`, or add `frames`"),
            );
        }
        problems.extend(self.allowances.unseen());
        problems.extend(self.only_needless_waits());
        problems
    }

    /// A failure if the scenario's only checks were `until` steps that never had to wait.
    fn only_needless_waits(&self) -> Option<Problem> {
        let first = self.needless_waits.first()?;
        let checks = self.scenario().actions.iter().filter(|placed| placed.action.tests_game());
        if checks.count() > self.needless_waits.len() || self.allowances.expects_errors() {
            return None;
        }
        let message = "this was true before any frame of it ran, so the scenario checks nothing";
        let help = "if it is meant to be true already, use `expect`";
        Some(Problem::invalid(message).at(first.place()).help(help))
    }

    pub(crate) fn holds(&mut self, condition: &Code) -> Result<bool, Problem> {
        Ok(self.playback.evaluate(condition)? == Value::Bool(true))
    }

    /// A problem at a false condition, with a note of both sides of each comparison that failed.
    pub(crate) fn explain(&mut self, condition: &Code, message: String) -> Problem {
        let mut arguments = condition.arguments(&self.playback.variables);
        let comparisons = self.playback.session.explain(&condition.snippet, &mut arguments);
        self.false_reads = condition.reads(self.session().code(), &comparisons);
        let world = self.session().world();
        let mut problem = Problem::invalid(message).at(condition.place());
        for comparison in &comparisons {
            let values = [&comparison.left, &comparison.right];
            let [mut left, mut right] = values.map(|value| show(value, world));
            // A number that fits in 32 bits is printed short, so two that differ may look the same.
            if left == right && values[0] != values[1] {
                [left, right] = values.map(|value| {
                    snapshot::spell_with(&Observed::of(value, world), |number| number.to_string())
                });
            }
            let sides = format!(" left: {left}\nright: {right}");
            problem = if condition.is_all(comparison.span) {
                problem.note(sides)
            } else {
                problem.note(format!("in `{}`\n{sides}", condition.text_at(comparison.span)))
            };
        }
        problem
    }
}

fn show(value: &Value, world: &World) -> String {
    match Observed::of(value, world) {
        Observed::Text(text) => format!("{text:?}"),
        Observed::Entity(id) => format!("entity `{id}`"),
        parts if matches!(value, Value::List(_) | Value::Map(_)) => {
            format!("{:.400}", snapshot::spell(&parts))
        }
        _ => value.to_string(),
    }
}
