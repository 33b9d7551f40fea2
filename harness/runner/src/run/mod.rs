//! Running one scenario, and judging it.

mod costs;
mod failed;
mod goldens;
mod grids;
mod hindsight;
mod perspective;
mod pixels;
mod replay;
mod rules;
mod runner;

use std::collections::BTreeMap;

use gullin_draw::Drawer;

use gullin_golden::{Captures, Image};
use gullin_render::Precision;
use gullin_world::{Place, Problem, Problems};

use crate::costs::Tally;
use crate::inputs::Inputs;
use crate::play::{Play, Witness, all_placed};
use crate::scenario::{Action, Step};
use failed::Failed;
use goldens::{Extras, Passed};
use replay::Replay;
use rules::RuleCheck;
pub use runner::{Mode, Runner};

/// One variant of a scenario, and the checks on it.
struct Run<'r, 'a> {
    runner: &'r Runner,
    inputs: &'r Inputs,
    play: Play<'a>,
    drawer: Drawer,
    /// The frame as it is now, once some step has looked at it.
    picture: Option<Image>,
    /// Kept only if some step will ask, since it draws every frame.
    tally: Option<Tally>,
    /// Those of the rules that have been checked, with the latest last.
    replays: Vec<Replay<'a>>,
    rules_checked: usize,
    sweeps_checked: usize,
    failed: Vec<Failed>,
    /// The goldens that matched, if their records are being refreshed.
    passed: Vec<Passed>,
    largest_difference: Option<u8>,
    /// Whether a failed check ends the run.
    stops_at_failure: bool,
    /// Whether the adapter is too coarse for this scenario, so that only what needs no pixels is checked.
    skips_pixels: bool,
}

impl<'r, 'a> Run<'r, 'a> {
    fn new(runner: &'r Runner, inputs: &'r Inputs, play: Play<'a>) -> Self {
        let counts = play
            .scenario
            .steps
            .iter()
            .any(|it| matches!(it.action, Action::Budget(_) | Action::Costs(_)));
        Self {
            tally: counts.then(|| Tally::new(play.session())),
            runner,
            inputs,
            play,
            drawer: Drawer::default(),
            picture: None,
            replays: Vec::new(),
            rules_checked: 0,
            sweeps_checked: 0,
            failed: Vec::new(),
            passed: Vec::new(),
            largest_difference: None,
            stops_at_failure: false,
            skips_pixels: false,
        }
    }

    /// A failed check is noted and the run goes on. Any other failure ends it.
    fn judge(&mut self, witness: Witness<'_>) {
        let mut all_steps = || {
            self.play.begin(witness)?;
            for step in &self.play.scenario.steps {
                let counting = &mut |session: &_| {
                    witness(session)?;
                    self.tally.iter_mut().try_for_each(|it| it.watch(session))
                };
                match self.play.perform(step, counting)? {
                    true => self.picture = None,
                    false => self.check(step).map_err(|it| all_placed(it, &step.place))?,
                }
                if self.stops_at_failure && !self.failed.is_empty() {
                    break;
                }
            }
            Ok(())
        };
        let mut problems =
            all_steps().map_or_else(|Problems(all)| all, |()| self.play.loose_ends());
        problems.extend(self.play.playback.names.unknown(self.play.scenario));
        let frame = self.play.frames;
        self.failed.extend(problems.into_iter().map(|it| Failed { frame, ..it.into() }));
    }

    fn check(&mut self, Step { place, action }: &'a Step) -> Result<(), Problems> {
        let failed = match action {
            Action::Pixel { .. } | Action::Golden { .. } if self.skips_pixels => None,
            Action::Printed(line) => self.play.check_printed(line).map(Failed::from),
            Action::Refusal { edits, expected } => {
                self.check_refusal(edits, expected).map(Failed::from)
            }
            Action::Pick(pick) => self.check_pick(pick)?.map(Failed::from),
            Action::Expect(condition) => self.play.expect(condition).map(Failed::from),
            Action::Sweep(sweep) => {
                self.check_sweep(sweep)?.into_iter().for_each(|it| self.fail(it, place));
                None
            }
            Action::Pixel { at, colour } => self.check_pixel(*at, *colour)?,
            Action::Golden { name, options, physics } => {
                let extras = Extras { physics: *physics, marks: &[] };
                let picture = if *physics { self.render(extras)? } else { self.picture()?.clone() };
                self.check_image(name, &picture, options, extras)?
            }
            Action::Budget(ceilings) => {
                self.check_budget(ceilings)?.into_iter().for_each(|it| self.fail(it.into(), place));
                None
            }
            Action::Costs(name) => self.check_costs(name, place)?,
            Action::Snapshot(name) => self.check_snapshot(name)?,
            &Action::Rule { ref rule, should_change, allow_noop, allow_blank } => {
                self.check_rule(RuleCheck { rule, should_change, allow_noop, allow_blank })?
            }
            // Named in full, so that a new check cannot pass for want of a judge.
            Action::Feed(_)
            | Action::Point { .. }
            | Action::Glide { .. }
            | Action::Frames(_)
            | Action::Until { .. }
            | Action::Restart
            | Action::Edit(_)
            | Action::Let(_)
            | Action::Do(_)
            | Action::Always(_) => None,
        };
        failed.into_iter().for_each(|it| self.fail(it, place));
        Ok(())
    }

    fn fail(&mut self, failed: Failed, place: &Place) {
        let (problem, frame) = (failed.problem.or_at(|| place.clone()), self.play.frames);
        self.failed.push(Failed { problem, frame, ..failed });
    }

    fn picture(&mut self) -> Result<&Image, Problem> {
        let picture = match self.picture.take() {
            Some(picture) => picture,
            None => self.render(Extras { physics: false, marks: &[] })?,
        };
        Ok(self.picture.insert(picture))
    }

    fn render(&mut self, extras: Extras<'_>) -> Result<Image, Problem> {
        let list = extras.draw(&mut self.drawer, self.play.session())?;
        self.runner.gpu().capture_within(list, &self.play.scenario.limits)
    }

    fn captures(&self) -> &'r Captures {
        self.runner.suite().store().captures()
    }

    /// Leaves an image among the captures, and gives its file by its role, for a failure to show.
    fn capture(&mut self, label: &str, role: &str, image: &Image) -> BTreeMap<String, String> {
        let mut name = self.play.scenario.variant.name(label).ok();
        // A golden with the same label leaves its own capture under that role, and is accepted from it.
        if role == "actual" {
            name = name.map(|name| name.variant("pixel"));
        }
        let file = name
            .and_then(|it| self.captures().put(&it, role, image).map_err(|it| self.warn(it)).ok());
        file.map(|it| (role.to_owned(), it)).into_iter().collect()
    }

    fn warn(&mut self, error: impl ToString) {
        self.play.warnings.push(Problem::warning(error.to_string()));
    }

    /// Says what rendered the frame, and whether that could explain a small difference.
    fn with_adapter(&self, problem: Problem) -> Problem {
        let Some(Ok(adapter)) =
            self.runner.gpu().opened().map(|it| it.map(|renderer| renderer.adapter()))
        else {
            return problem;
        };
        let problem = problem.note(format!("frame {}, rendered by {adapter}", self.play.frame()));
        match adapter.precision {
            Precision::Full => problem,
            Precision::Half => problem.note(
                "this adapter blends at 16 bits, so very deep translucent stacks can drift; `precision = \"full\"` skips a scenario's pixels on it",
            ),
        }
    }
}
