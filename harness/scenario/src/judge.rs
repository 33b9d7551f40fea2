//! Playing a scenario and making its checks.

use std::rc::Rc;

use gullin_draw::{DrawOptions, Drawer, Finding};
use gullin_session::Session;
use gullin_world::{Place, Problem, Problems};

use crate::action::{Action, Check, Collected};
use crate::play::place_all;
use crate::rules::{Replay, RetentionCheck};
use crate::{Evidence, Failure, Golden, Host, Picture, Play, Tally};

/// How to judge a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct JudgeOptions {
    /// Ends the run at the first failed check, where it would otherwise go on.
    pub stops_at_failure: bool,
    /// Makes only the checks that need no pixels.
    pub skips_pixels: bool,
    /// Says that the caller will accept every golden that fails. Costs that have fallen then fail
    /// too, so that they are written down.
    pub is_accepting: bool,
    /// Leaves out the comparisons with images, snapshots and accepted costs.
    pub skips_goldens: bool,
    /// What becomes of the `budget` and `costs` steps.
    pub cost_checks: CostChecks,
}

/// Whether a run makes the checks on its costs. They draw every frame from the first, which is slow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CostChecks {
    /// They are made, with all the others.
    #[default]
    Made,
    /// They are left out.
    Skipped,
    /// They are made, and no others are.
    Alone,
}

/// What came of judging a run.
pub struct Judgement<'a> {
    /// The run, as far as it got.
    pub play: Play<'a>,
    /// Each check that failed, and whatever ended the run early. It passed if there are none.
    pub failures: Vec<Failure>,
    /// Of the images that matched their goldens, the most that any channel was off by.
    pub largest_difference: Option<u8>,
}

/// Takes a [`Play`] through the rest of its steps. A failed check is noted and the run goes on. Any
/// other failure ends it. Only a new play can have its costs checked.
pub async fn judge<'a>(
    play: Play<'a>,
    host: &mut dyn Host<'a>,
    options: JudgeOptions,
) -> Judgement<'a> {
    let mut judge = Judge::new(play, host, options);
    let problems = match judge.run_all_steps().await {
        Ok(()) if judge.has_stopped() => Vec::new(),
        Ok(()) => [judge.play.checks_never_made(), judge.play.unknown_names()].concat(),
        Err(Problems(problems)) => [problems, judge.play.unknown_names()].concat(),
    };
    for problem in problems {
        judge.record(problem, None, None);
    }
    let Judge { play, failures, largest_difference, .. } = judge;
    Judgement { play, failures, largest_difference }
}

/// What a check is given: the game, the host, and whatever earlier checks have left.
pub(crate) struct Judge<'a, 'h> {
    pub(crate) play: Play<'a>,
    pub(crate) host: &'h mut dyn Host<'a>,
    pub(crate) options: JudgeOptions,
    pub(crate) drawer: Drawer,
    /// The replays of the rules that have been checked, with the latest last.
    pub(crate) replays: Vec<Replay<'a>>,
    pub(crate) rules_checked: usize,
    pub(crate) sweeps_checked: usize,
    pub(crate) largest_difference: Option<u8>,
    /// The frame as it is now, once some check has asked for it.
    picture: Option<Rc<Picture>>,
    /// Kept only if some check needs it, since it draws every frame.
    tally: Option<Tally>,
    /// Kept only for the rule `no-retention`, for the same reason.
    retention: Option<RetentionCheck>,
    /// What was wrong with the first frame that failed that check.
    pub(crate) retention_fault: Option<Problem>,
    /// Where the check that is being judged is written.
    place: Place,
    failures: Vec<Failure>,
}

impl<'a, 'h> Judge<'a, 'h> {
    fn new(play: Play<'a>, host: &'h mut dyn Host<'a>, options: JudgeOptions) -> Self {
        let counts_costs = options.cost_checks != CostChecks::Skipped
            && play.scenario().checks_costs(!options.skips_goldens);
        Self {
            tally: counts_costs.then(|| Tally::new(play.session(), host.workload_meter())),
            retention: (options.cost_checks != CostChecks::Alone
                && play.scenario().checks_retention())
            .then(RetentionCheck::default),
            retention_fault: None,
            place: play.scenario().file().whole(),
            play,
            host,
            options,
            drawer: Drawer::default(),
            replays: Vec::new(),
            rules_checked: 0,
            sweeps_checked: 0,
            largest_difference: None,
            picture: None,
            failures: Vec::new(),
        }
    }

    async fn run_all_steps(&mut self) -> Result<(), Problems> {
        if self.play.steps_begun() == 0 {
            self.play.begin(&mut |session| self.host.observe(session))?;
        }
        if let Some(retention) = &mut self.retention {
            self.retention_fault = retention.check(self.play.session()).err();
        }
        for step in &self.play.scenario().actions[self.play.steps_begun()..] {
            self.host.before_step(&self.play);
            self.play.perform(step, &mut |session| {
                self.host.observe(session)?;
                if let (Some(retention), None) = (&mut self.retention, &self.retention_fault) {
                    self.retention_fault = retention.check(session).err();
                }
                self.tally.as_mut().map_or(Ok(()), |tally| tally.count_if_stepped(session))
            })?;
            match &step.action {
                Action::Effect(_) => self.picture = None,
                Action::Check(check) if !self.makes(&**check) => {}
                Action::Check(check) => {
                    self.place = step.place.clone();
                    check.judge(self).await.map_err(|problems| place_all(problems, &step.place))?;
                }
            }
            if self.has_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn has_stopped(&self) -> bool {
        self.options.stops_at_failure && !self.failures.is_empty()
    }

    fn makes(&self, check: &dyn Check) -> bool {
        let is_of_costs = check.needs() == Some(Collected::FrameCosts);
        let is_wanted = match self.options.cost_checks {
            CostChecks::Made => true,
            CostChecks::Skipped => !is_of_costs,
            CostChecks::Alone => is_of_costs,
        };
        is_wanted && !(self.options.skips_goldens && check.is_only_golden())
    }

    pub(crate) fn session(&self) -> &Session {
        self.play.session()
    }

    /// Fails the current check. The run goes on.
    pub(crate) fn fail(&mut self, problem: Problem) {
        self.record(problem.or_at(|| self.place.clone()), None, None);
    }

    /// Fails the current check, and shows the host what it looked at.
    pub(crate) fn fail_with(
        &mut self,
        problem: Problem,
        help: Option<String>,
        evidence: Evidence<'_>,
    ) {
        self.record(problem.or_at(|| self.place.clone()), help, Some(evidence));
    }

    /// Shows the host what a check that passed looked at.
    pub(crate) fn pass_with(&mut self, evidence: Evidence<'_>) {
        self.host.passed(&self.play, evidence);
    }

    /// Warns about the current check, without failing it.
    pub(crate) fn warn(&mut self, warning: Problem) {
        self.play.warnings.push(warning.at(self.place.clone()));
    }

    /// A problem whose message names a golden and goes on with `predicate`.
    pub(crate) fn golden_problem(&self, golden: &Golden, predicate: &str) -> Problem {
        Problem::invalid(format!("golden {} {predicate}", self.host.describe_golden(golden)))
    }

    /// The frame as it is now. It is rendered once, however many checks look at it.
    pub(crate) async fn picture(&mut self) -> Result<Rc<Picture>, Problem> {
        if let Some(picture) = &self.picture {
            return Ok(picture.clone());
        }
        let options = DrawOptions::new(self.session().sim().viewport);
        let picture = self.render(None, options, &[]).await?;
        Ok(self.picture.insert(picture).clone())
    }

    /// Renders the game, or else `other_game`, with a sweep's findings marked on it.
    pub(crate) async fn render(
        &mut self,
        other_game: Option<&Session>,
        options: DrawOptions,
        marks: &[Finding],
    ) -> Result<Rc<Picture>, Problem> {
        let session = other_game.unwrap_or(self.play.session());
        let list = self
            .drawer
            .draw_marked(session.world(), session.sim(), options, marks)
            .map_err(|error| error.explain(session.world()))?;
        let image = self.host.render(list, &session.limits()).await?;
        let (width, height) = (list.viewport.width(), list.viewport.height());
        if image.dimensions() != (width, height) {
            return Err(Problem::invalid(format!(
                "a frame of {width}x{height} was rendered at {}x{}",
                image.width(),
                image.height()
            )));
        }
        Ok(Rc::new(Picture { image, list: list.clone() }))
    }

    /// The costs so far, with the game as it now stands counted in.
    pub(crate) fn tally(&mut self) -> Result<&mut Tally, Problem> {
        let session = self.play.session();
        let tally =
            self.tally.get_or_insert_with(|| Tally::new(session, self.host.workload_meter()));
        tally.count_without_step(session)?;
        Ok(tally)
    }

    fn record(&mut self, problem: Problem, help: Option<String>, evidence: Option<Evidence<'_>>) {
        let (frame, actions_begun) = (self.play.frames(), self.play.steps_begun());
        let reads = std::mem::take(&mut self.play.false_reads);
        let failure = Failure { problem, frame, actions_begun, reads, help };
        self.host.failed(&self.play, &failure, evidence);
        self.failures.push(failure);
    }
}
