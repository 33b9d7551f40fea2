//! Running one scenario.

mod checks;
mod goldens;
mod grids;
mod perspective;
mod replay;
mod rules;
mod tape;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::DrawList;
use gullin_golden::{Image, Mismatch};
use gullin_render::Precision;
use gullin_session::{Output, Session};
use gullin_world::{Place, Problem, Problems};

use crate::scenario::{Action, Allowances, Code, Step, placed};
use crate::{Gpu, Outcome, Scenario, ScenarioFile, Suite};
use tape::{Event, Playback};

/// Runs the scenarios of a suite. Share one between threads, so that they share its device.
pub struct Runner {
    suite: Suite,
    gpu: Gpu,
    mode: Mode,
    accept_command: Box<dyn Fn(&ScenarioFile) -> String + Send + Sync>,
}

/// What happens when a golden is missing or does not match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The scenario fails. No golden is ever written.
    Test,
    /// The golden is written, provided that every other check in its scenario passes.
    Accept,
}

/// One scenario on its way through its steps.
struct Run<'a> {
    runner: &'a Runner,
    file: &'a ScenarioFile,
    scenario: &'a Scenario,
    playback: Playback<'a>,
    /// The game's lines that no `printed` step has passed yet, if the scenario has such a step.
    unread: Option<VecDeque<String>>,
    /// What has been done so far, for rules to replay.
    tape: Vec<Event<'a>>,
    /// The `always` conditions in force, each with whether it has been checked yet.
    invariants: Vec<(&'a Code, bool)>,
    allowances: Allowances,
    drawer: Drawer,
    /// The frame as it is now, once some step has looked at it.
    picture: Option<Image>,
    rules_checked: usize,
    sweeps_checked: usize,
    /// Each with what to say about it, should it not be accepted.
    mismatches: Vec<(Problem, Box<Mismatch>)>,
    outcome: &'a mut Outcome,
}

impl Runner {
    /// `accept_command` gives the command that a failure suggests for accepting a scenario's goldens.
    pub fn new(
        suite: Suite,
        gpu: Gpu,
        mode: Mode,
        accept_command: impl Fn(&ScenarioFile) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { suite, gpu, mode, accept_command: Box::new(accept_command) }
    }

    /// Its device.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Runs one scenario. Whatever goes wrong, even a panic, fails only that scenario.
    pub fn run(&self, file: &ScenarioFile) -> Outcome {
        let mut outcome = Outcome::default();
        match catch_unwind(AssertUnwindSafe(|| self.try_run(file, &mut outcome))) {
            Ok(Ok(())) => {}
            Ok(Err(Problems(problems))) => outcome.failures.extend(problems),
            Err(_) => outcome.failures.push(
                Problem::invalid("Gullin panicked")
                    .help("please report this, with the message above"),
            ),
        }
        outcome
    }

    fn try_run(&self, file: &ScenarioFile, outcome: &mut Outcome) -> Result<(), Problems> {
        self.suite
            .store()
            .clear_captures(file.name())
            .map_err(|error| Problem::invalid(error.to_string()))?;
        let scenario = &file.load()?;
        let playback = Playback::new(scenario, [scenario.seed; 2])?;
        if scenario.needs_full_precision {
            let renderer = self
                .gpu
                .renderer()
                .map_err(|error| Problem::invalid(error.to_string()).at(scenario.file.whole()))?;
            if renderer.adapter().precision < Precision::Full {
                outcome.skipped = Some(format!(
                    "it needs full precision, and {} blends at 16 bits",
                    renderer.adapter()
                ));
                return Ok(());
            }
        }
        let mut run = Run {
            runner: self,
            file,
            scenario,
            playback,
            unread: scenario
                .steps
                .iter()
                .any(|it| matches!(it.action, Action::Printed(_)))
                .then(VecDeque::new),
            tape: Vec::new(),
            invariants: Vec::new(),
            allowances: scenario.allowances.clone(),
            drawer: Drawer::default(),
            picture: None,
            rules_checked: 0,
            sweeps_checked: 0,
            mismatches: Vec::new(),
            outcome,
        };
        match run.play() {
            Ok(()) => run.check_loose_ends(),
            Err(Problems(problems)) => run.outcome.failures.extend(problems),
        }
        run.settle_goldens();
        Ok(())
    }
}

impl<'a> Run<'a> {
    /// A failed check is noted and the run goes on. An error means that it cannot.
    fn play(&mut self) -> Result<(), Problems> {
        self.hear_game(|problem| problem)?;
        for step in &self.scenario.steps {
            let locate = |Problems(all)| {
                Problems(all.into_iter().map(|it| placed(it, &step.place)).collect())
            };
            self.step(step).map_err(locate)?;
        }
        Ok(())
    }

    fn step(&mut self, Step { place, action }: &'a Step) -> Result<(), Problems> {
        let failure = match action {
            Action::SetKey(key, down) => return self.act(Event::SetKey(*key, *down), place),
            Action::Let(code) => return self.act(Event::Let(code), place),
            Action::Do(code) => return self.act(Event::Do(code), place),
            Action::Restart => return self.act(Event::Restart, place),
            Action::Printed(line) => self.check_printed(line),
            Action::Frames(count) => return (0..*count).try_for_each(|_| self.advance(place)),
            Action::Until { condition, within, bot } => {
                return self.advance_until(condition, *within, bot.as_ref(), place);
            }
            Action::Edit(edits) => return self.edit(edits, place),
            Action::Refusal { edits, expected } => self.check_refusal(edits, expected),
            Action::Pick(pick) => self.check_pick(pick)?,
            Action::Sweep(sweep) => self.check_sweep(sweep, place)?,
            Action::Always(condition) => {
                self.invariants.push((condition, false));
                None
            }
            Action::Expect(condition) => self.expect(condition),
            Action::Pixel { at, colour } => self.check_pixel(*at, *colour)?,
            Action::Golden(name, options) => return Ok(self.check_golden(name, options, place)?),
            Action::Snapshot(name) => return Ok(self.check_snapshot(name, place)?),
            Action::Rule { rule, should_change, allow_noop } => {
                self.check_rule(rule, *should_change, *allow_noop)?
            }
        };
        self.outcome.failures.extend(failure.map(|problem| placed(problem, place)));
        Ok(())
    }

    fn advance(&mut self, place: &Place) -> Result<(), Problems> {
        self.act(Event::Frames(1), place)?;
        Ok(self.check_invariants(place)?)
    }

    fn act(&mut self, event: Event<'a>, place: &Place) -> Result<(), Problems> {
        self.picture = None;
        let result = self.playback.apply(&event, Session::step);
        event.record(&mut self.tape);
        self.hear_game(|problem| problem.note(format!("during the step at {place}")))?;
        result
    }

    /// Takes what the game has said. A problem that the scenario does not expect ends the run.
    fn hear_game(&mut self, add_context: impl Fn(Problem) -> Problem) -> Result<(), Problems> {
        let mut unexpected = Vec::new();
        for output in self.playback.session.take_output() {
            match output {
                Output::Printed { entity, text } => {
                    self.outcome
                        .print(format!("[{}] {text}", entity.as_deref().unwrap_or("scenario")));
                    self.unread
                        .iter_mut()
                        .zip(entity.and(Some(text)))
                        .for_each(|(unread, line)| unread.push_back(line));
                }
                Output::Problem(problem) if problem.is_warning() => {
                    self.outcome.warnings.push(problem)
                }
                Output::Problem(problem) => {
                    unexpected.extend(self.allowances.judge(problem).map(&add_context))
                }
                _ => {}
            }
        }
        if unexpected.is_empty() { Ok(()) } else { Err(Problems(unexpected)) }
    }

    fn picture(&mut self) -> Result<&Image, Problem> {
        let picture = match self.picture.take() {
            Some(picture) => picture,
            None => self.runner.gpu.capture(self.draw_list()?)?,
        };
        Ok(self.picture.insert(picture))
    }

    fn draw_list(&mut self) -> Result<&DrawList, Problem> {
        draw(&mut self.drawer, &self.playback.session, DrawOptions::new(self.scenario.viewport))
    }

    fn frame(&self) -> u64 {
        self.playback.session.frame()
    }

    /// Says what rendered the frame, and whether that could explain a small difference.
    fn with_adapter(&self, problem: Problem) -> Problem {
        let Some(Ok(adapter)) =
            self.runner.gpu.opened().map(|it| it.map(|renderer| renderer.adapter()))
        else {
            return problem;
        };
        let problem = problem.note(format!("frame {}, rendered by {adapter}", self.frame()));
        match adapter.precision {
            Precision::Full => problem,
            Precision::Half => problem.note(
                "this adapter blends at 16 bits, so very deep translucent stacks can drift; `precision = \"full\"` skips a scenario on it",
            ),
        }
    }
}

fn draw<'d>(
    drawer: &'d mut Drawer,
    session: &Session,
    options: DrawOptions,
) -> Result<&'d DrawList, Problem> {
    drawer
        .draw(session.world(), session.sim(), options)
        .map_err(|error| error.explain(session.world()))
}
