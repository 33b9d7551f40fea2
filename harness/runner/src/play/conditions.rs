//! What a scenario asks of its game's state.

use gullin_decay::Value;
use gullin_session::Observed;
use gullin_world::{Place, Problem, did_you_mean};

use super::{Play, size_of_line};
use crate::scenario::Code;
use crate::snapshot;

impl Play<'_> {
    pub(crate) fn expect(&mut self, condition: &Code) -> Option<Problem> {
        match self.holds(condition) {
            Ok(true) => None,
            Ok(false) => {
                Some(self.explain(condition, format!("this is false after frame {}", self.frame())))
            }
            Err(problem) => Some(problem),
        }
    }

    /// Lines are expected in order, so each is looked for after the last one that was found.
    pub(crate) fn check_printed(&mut self, line: &str) -> Option<Problem> {
        const SHOWN: usize = 5;
        let (frame, unread) = (self.frame(), self.unread.get_or_insert_default());
        if let Some(position) = unread.iter().position(|it| it == line) {
            self.unread_bytes -=
                unread.drain(..=position).map(|line| size_of_line(&line)).sum::<usize>();
            return None;
        }
        let problem = Problem::invalid(format!("no script has printed this line by frame {frame}"));
        let latest: String = unread
            .iter()
            .skip(unread.len().saturating_sub(SHOWN))
            .map(|it| format!("\n{it:?}"))
            .collect();
        let problem = problem.note(match unread.len() {
            0 => "there are no lines, after any that an earlier `printed` found".to_owned(),
            count => format!(
                "after any that an earlier `printed` found, the last {} of {count} lines:{latest}",
                count.min(SHOWN)
            ),
        });
        let whole = unread
            .iter()
            .find(|it| it.contains(line))
            .map(|it| format!("give the whole line: {it:?}"));
        Some(problem.maybe_help(whole.or_else(|| did_you_mean(line, &*unread))))
    }

    pub(super) fn check_invariants(&mut self, step: &Place) -> Result<(), Problem> {
        for index in 0..self.invariants.len() {
            let (condition, _) = self.invariants[index];
            self.invariants[index].1 = true;
            if !self.holds(condition)? {
                let problem = self.explain(
                    condition,
                    format!("this must always hold, and is false after frame {}", self.frame()),
                );
                return Err(problem.note(format!("during the step at {step}")));
            }
        }
        Ok(())
    }

    /// A failure for whatever the scenario promised to check, but never did.
    pub(crate) fn loose_ends(&self) -> Vec<Problem> {
        let unchecked =
            self.invariants.iter().filter(|(_, checked)| !checked).map(|(condition, _)| {
                Problem::invalid("no frame ran after this, so it was never checked")
                    .at(condition.place())
                    .help("use `expect`, or add `frames`")
            });
        unchecked.chain(self.allowances.unseen()).chain(self.want_of_a_check()).collect()
    }

    /// A failure if the scenario's only checks were `until` steps that never had to wait.
    fn want_of_a_check(&self) -> Option<Problem> {
        let first = self.idle_waits.first()?;
        let checks = self.scenario.steps.iter().filter(|step| step.action.is_check()).count();
        (checks == self.idle_waits.len() && !self.allowances.expects_errors()).then(|| {
            Problem::invalid(
                "this was true before any frame of it ran, so the scenario checks nothing",
            )
            .at(first.place())
            .help("if it is meant to be true already, use `expect`")
        })
    }

    pub(super) fn holds(&mut self, condition: &Code) -> Result<bool, Problem> {
        Ok(self.playback.evaluate(condition)? == Value::Bool(true))
    }

    pub(super) fn explain(&mut self, condition: &Code, message: String) -> Problem {
        let playback = &mut self.playback;
        let comparisons = playback
            .session
            .explain(&condition.snippet, &mut condition.arguments(&playback.variables));
        let show = |value: &Value| match Observed::of(value, playback.session.world()) {
            Observed::Text(text) => format!("{text:?}"),
            Observed::Entity(id) => format!("entity `{id}`"),
            parts if matches!(value, Value::List(_) | Value::Map(_)) => {
                format!("{:.400}", snapshot::spell(&parts))
            }
            _ => value.to_string(),
        };
        comparisons.iter().fold(
            Problem::invalid(message).at(condition.place()),
            |problem, comparison| {
                let sides = [&comparison.left, &comparison.right];
                let [left, right] = match sides.map(show) {
                    // A number that fits in 32 bits is printed short, and may look like one that it is not.
                    [left, right] if left == right && sides[0] != sides[1] => sides.map(|it| {
                        snapshot::spell_with(
                            &Observed::of(it, playback.session.world()),
                            |number| number.to_string(),
                        )
                    }),
                    shown => shown,
                };
                let sides = format!(" left: {left}\nright: {right}");
                match condition.is_all(comparison.span) {
                    true => problem.note(sides),
                    false => problem
                        .note(format!("in `{}`\n{sides}", condition.text_at(comparison.span))),
                }
            },
        )
    }
}
