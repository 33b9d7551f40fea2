//! The checks that need no golden and no replay.

use std::collections::BTreeSet;

use gullin_decay::Value;
use gullin_golden::Name;
use gullin_session::{Bot, Observed};
use gullin_sim::Key;
use gullin_world::{Place, Problem, Problems, did_you_mean};

use super::Run;
use super::goldens::note_capture;
use super::tape::Event;
use crate::scenario::Code;
use crate::snapshot;

impl Run<'_> {
    pub(super) fn expect(&mut self, condition: &Code) -> Option<Problem> {
        match self.holds(condition) {
            Ok(true) => None,
            Ok(false) => {
                Some(self.explain(condition, format!("this is false after frame {}", self.frame())))
            }
            Err(problem) => Some(problem),
        }
    }

    /// Lines are expected in order, so each is looked for after the last one that was found.
    pub(super) fn check_printed(&mut self, line: &str) -> Option<Problem> {
        const SHOWN: usize = 5;
        let (frame, unread) = (self.frame(), self.unread.get_or_insert_default());
        if let Some(position) = unread.iter().position(|it| it == line) {
            unread.drain(..=position);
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

    pub(super) fn advance_until(
        &mut self,
        condition: &Code,
        within: u32,
        bot: Option<&Bot>,
        place: &Place,
    ) -> Result<(), Problems> {
        let deadline = self.frame() + u64::from(within);
        let (mut driver, mut held) = (bot.map(Bot::driver), BTreeSet::new());
        while !self.holds(condition)? {
            if self.frame() == deadline {
                let problem =
                    self.explain(condition, format!("this is still false after {within} frames"));
                return Err(problem.help("if the game only needs longer, raise `within`").into());
            }
            if let Some(driver) = &mut driver {
                let wanted = driver.decide(&mut self.playback.session);
                let wanted = wanted.map_err(|it| {
                    it.note(format!("after frame {}, in the step at {place}", self.frame()))
                })?;
                self.hold_only(&mut held, wanted, place)?;
            }
            self.advance(place)?;
        }
        self.hold_only(&mut held, BTreeSet::new(), place)
    }

    /// Changes the keys that a bot holds. One that the scenario itself holds is not the bot's to release.
    fn hold_only(
        &mut self,
        held: &mut BTreeSet<Key>,
        mut wanted: BTreeSet<Key>,
        place: &Place,
    ) -> Result<(), Problems> {
        wanted.retain(|key| {
            held.contains(key) || !self.playback.session.sim().keyboard.is_down(*key)
        });
        for key in held.symmetric_difference(&wanted) {
            self.act(Event::SetKey(*key, wanted.contains(key)), place)?;
        }
        *held = wanted;
        Ok(())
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

    /// Fails whatever the scenario promised to check, but never did.
    pub(super) fn check_loose_ends(&mut self) {
        let unchecked =
            self.invariants.iter().filter(|(_, checked)| !checked).map(|(condition, _)| {
                Problem::invalid("no frame ran after this, so it was never checked")
                    .at(condition.place())
                    .help("use `expect`, or add `frames`")
            });
        self.outcome.failures.extend(unchecked.chain(self.allowances.unseen()));
    }

    pub(super) fn check_pixel(
        &mut self,
        [x, y]: [u32; 2],
        expected: [u8; 4],
    ) -> Result<Option<Problem>, Problem> {
        let (store, name) = (
            self.runner.suite.store(),
            Name::new(self.file.name(), &format!("frame-{}", self.frame())),
        );
        let picture = self.picture()?;
        let actual = picture[(x, y)].0;
        if (0..4).all(|channel| actual[channel].abs_diff(expected[channel]) <= 1) {
            return Ok(None);
        }
        let problem =
            Problem::invalid(format!("pixel ({x}, {y}) is {}, not {}", hex(actual), hex(expected)));
        let problem = name
            .iter()
            .fold(problem, |it, name| note_capture(it, &store.capture(name, "actual", picture)));
        Ok(Some(self.with_adapter(problem)))
    }

    fn holds(&mut self, condition: &Code) -> Result<bool, Problem> {
        Ok(self.playback.evaluate(condition)? == Value::Bool(true))
    }

    fn explain(&mut self, condition: &Code, message: String) -> Problem {
        let playback = &mut self.playback;
        let comparisons = playback.session.explain(&condition.snippet, &mut playback.variables);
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
                let sides = format!(
                    " left: {}\nright: {}",
                    show(&comparison.left),
                    show(&comparison.right)
                );
                match condition.is_all(comparison.span) {
                    true => problem.note(sides),
                    false => problem
                        .note(format!("in `{}`\n{sides}", condition.text_at(comparison.span))),
                }
            },
        )
    }
}

fn hex(colour: [u8; 4]) -> String {
    match u32::from_be_bytes(colour) {
        rgba if colour[3] == u8::MAX => format!("#{:06x}", rgba >> 8),
        rgba => format!("#{rgba:08x}"),
    }
}
