//! Playing a scenario: all that its steps do to the game, and none of what needs pixels.

mod conditions;
mod hands;
mod names;
mod tape;
mod until;

use std::collections::VecDeque;

use gullin_draw::{DrawOptions, Drawer, pick};
use gullin_frame::DrawList;
use gullin_session::{Output, Session};
use gullin_world::edit::{Edit, Hit};
use gullin_world::{Limits, Place, Problem, Problems};

use crate::Scenario;
use crate::scenario::{Action, Allowances, Code, Step, check_in_frame};
pub(crate) use hands::check_input;
pub(crate) use tape::{Event, Playback, refusal, retrace};

const MOST_LINES_KEPT: usize = 12;

/// Is shown the game after everything that is done to it, and can stop the run.
pub(crate) type Witness<'w> = &'w mut dyn FnMut(&Session) -> Result<(), Problem>;

/// One scenario on its way through its steps.
#[derive(Clone)]
pub(crate) struct Play<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) playback: Playback<'a>,
    /// What has been done so far.
    pub(crate) tape: Vec<Event<'a>>,
    /// How many frames that holds. Unlike the game's own count, it goes on through a restart.
    pub(crate) frames: u64,
    /// The last lines printed.
    pub(crate) printed: VecDeque<String>,
    /// The game's lines that no `printed` step has passed yet, if anything wants them.
    pub(crate) unread: Option<VecDeque<String>>,
    /// The memory that those lines take.
    unread_bytes: usize,
    pub(crate) warnings: Vec<Problem>,
    /// Whether something has been pressed, pushed or touched that no frame has seen yet.
    has_unplayed_input: bool,
    /// The `until` conditions that were true before any frame of theirs ran.
    idle_waits: Vec<&'a Code>,
    /// The `always` conditions in force, each with whether it has been checked yet.
    invariants: Vec<(&'a Code, bool)>,
    allowances: Allowances,
    /// Each step so far, with how many frames came before it.
    begun: Vec<(u64, &'a Place)>,
}

impl<'a> Play<'a> {
    pub(crate) fn new(scenario: &'a Scenario) -> Result<Self, Problems> {
        let reads_lines = scenario.steps.iter().any(|it| matches!(it.action, Action::Printed(_)));
        Ok(Self {
            scenario,
            playback: Playback::new(scenario, [scenario.variant.seed; 2])?,
            tape: Vec::new(),
            frames: 0,
            printed: VecDeque::new(),
            unread: reads_lines.then(VecDeque::new),
            unread_bytes: 0,
            warnings: Vec::new(),
            has_unplayed_input: false,
            idle_waits: Vec::new(),
            invariants: Vec::new(),
            allowances: scenario.allowances.clone(),
            begun: Vec::new(),
        })
    }

    /// Hears what loading had to say. It comes before any step.
    pub(crate) fn begin(&mut self, witness: Witness<'_>) -> Result<(), Problems> {
        self.hear_game(|problem| problem)?;
        Ok(witness(self.session())?)
    }

    /// Plays the whole scenario, passing over the checks that would not have ended it.
    pub(crate) fn rehearse(&mut self, witness: Witness<'_>) -> Result<(), Problems> {
        self.begin(witness)?;
        self.scenario.steps.iter().try_for_each(|step| self.perform(step, witness).map(drop))
    }

    /// Does what a step does to the game. If it is only a check, returns false.
    pub(crate) fn perform(
        &mut self,
        Step { place, action }: &'a Step,
        witness: Witness<'_>,
    ) -> Result<bool, Problems> {
        self.begun.push((self.frames, place));
        let result = match action {
            Action::Feed(input) => self.feed(input, place, witness),
            Action::Point { finger, target } => self.point(*finger, target, place, witness),
            Action::Glide { finger, to, by, frames } => {
                self.glide(*finger, (to.as_ref(), *by), *frames, place, witness)
            }
            Action::Let(code) => self.act(Event::Let(code), place, witness),
            Action::Do(code) => self.act(Event::Do(code), place, witness),
            Action::Restart => self.act(Event::Restart, place, witness),
            Action::Frames(count) => (0..*count).try_for_each(|_| self.advance(place, witness)),
            Action::Until { condition, within, bot } => {
                self.advance_until(condition, *within, bot.as_ref(), place, witness)
            }
            // A pixel is resolved once, here, so that a replay with another camera edits the same block.
            Action::Edit(edits) => match self.aimed(edits) {
                Ok(edits) => self.act(Event::Edit(edits.into()), place, witness),
                Err(problem) => Err(problem.into()),
            },
            Action::Always(condition) => {
                self.invariants.push((condition, false));
                Ok(())
            }
            _ => return Ok(false),
        };
        result.map(|()| true).map_err(|it| all_placed(it, place))
    }

    pub(crate) fn advance(&mut self, place: &Place, witness: Witness<'_>) -> Result<(), Problems> {
        self.frames += 1;
        self.has_unplayed_input = false;
        self.act(Event::Frames(1), place, witness)?;
        Ok(self.check_invariants(place)?)
    }

    pub(crate) fn session(&self) -> &Session {
        &self.playback.session
    }

    /// The game's own count of frames.
    pub(crate) fn frame(&self) -> u64 {
        self.session().frame()
    }

    /// The step during which a frame ran.
    pub(crate) fn step_of(&self, frame: u64) -> Option<&Place> {
        let begun = self.begun.partition_point(|(before, _)| *before < frame);
        self.begun[..begun].last().map(|(_, place)| *place)
    }

    pub(crate) fn aimed(&self, edits: &[Edit]) -> Result<Vec<Edit>, Problem> {
        let pick = |at @ [x, y]: [u32; 2]| {
            check_in_frame(at, self.session().sim().viewport)?;
            self.pick(at)?.ok_or_else(|| {
                Problem::invalid(format!("there is no block under pixel ({x}, {y})"))
            })
        };
        let mut edits = edits.to_vec();
        edits.iter_mut().try_for_each(|edit| edit.aim(pick))?;
        Ok(edits)
    }

    pub(crate) fn pick(&self, at: [u32; 2]) -> Result<Option<Hit>, Problem> {
        let world = self.session().world();
        pick(world, self.session().sim(), at).map_err(|error| error.explain(world))
    }

    fn act(
        &mut self,
        event: Event<'a>,
        place: &Place,
        witness: Witness<'_>,
    ) -> Result<(), Problems> {
        let result = self.playback.apply(&event, Session::step);
        event.record(&mut self.tape);
        self.hear_game(|problem| problem.note(format!("during the step at {place}")))?;
        result?;
        Ok(witness(self.session())?)
    }

    /// Takes what the game has said. A problem that the scenario does not expect ends the run.
    fn hear_game(&mut self, add_context: impl Fn(Problem) -> Problem) -> Result<(), Problems> {
        let mut unexpected = Vec::new();
        for output in self.playback.session.take_output() {
            match output {
                Output::Printed { entity, text } => {
                    if self.printed.len() == MOST_LINES_KEPT {
                        self.printed.pop_front();
                    }
                    self.printed
                        .push_back(format!("[{}] {text}", entity.as_deref().unwrap_or("scenario")));
                    if let (Some(unread), Some(_)) = (&mut self.unread, entity) {
                        self.unread_bytes += size_of_line(&text);
                        unread.push_back(text);
                    }
                }
                Output::Problem(problem) if problem.is_warning() => self.warnings.push(problem),
                Output::Problem(problem) => {
                    unexpected.extend(self.allowances.judge(problem).map(&add_context))
                }
                _ => {}
            }
        }
        let limit = self.scenario.limits.output;
        if self.unread_bytes as u64 > u64::from(limit) << 20 {
            unexpected.push(add_context(
                Problem::invalid(format!("scripts have printed more than the limit of {limit} MiB, which is kept for `printed` steps"))
                    .with_code(Limits::EXCEEDED)
                    .help("print less, or raise it with `limits = { output = N }`"),
            ));
        }
        if unexpected.is_empty() { Ok(()) } else { Err(Problems(unexpected)) }
    }
}

fn size_of_line(line: &str) -> usize {
    size_of::<String>() + line.len()
}

/// A witness that objects to nothing.
pub(crate) fn unwatched(_: &Session) -> Result<(), Problem> {
    Ok(())
}

pub(crate) fn all_placed(Problems(all): Problems, place: &Place) -> Problems {
    Problems(all.into_iter().map(|it| it.or_at(|| place.clone())).collect())
}

/// The game as it is now, drawn in the usual way.
pub(crate) fn draw<'d>(drawer: &'d mut Drawer, session: &Session) -> Result<&'d DrawList, Problem> {
    let options = DrawOptions::new(session.sim().viewport);
    drawer
        .draw(session.world(), session.sim(), options)
        .map_err(|error| error.explain(session.world()))
}
