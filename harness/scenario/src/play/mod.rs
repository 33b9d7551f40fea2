//! Playing a scenario: all that its steps do to the game, and none of its checks.

mod conditions;
mod deadline;
mod input;
mod lines;
mod names;
mod playback;
mod tape;
mod viewer;

use std::collections::VecDeque;

use gullin_draw::{DrawOptions, Drawer, pick};
use gullin_frame::DrawList;
use gullin_session::{Output, Session};
use gullin_world::edit::Hit;
use gullin_world::{Place, Problem, Problems};

use crate::action::{Action, Collected, PlacedAction};
use crate::read::{Allowances, Code};
use crate::{Read, Scenario};
use conditions::Invariant;
pub use deadline::{frame_time, in_time};
pub use input::check_input;
pub(crate) use input::{Feed, Frames, Point};
use lines::PrintedLines;
pub(crate) use playback::{Playback, Seeds, refusal};
pub(crate) use tape::Event;
pub use tape::Tape;
pub use viewer::Viewer;

/// A function that is shown the game after everything that is done to it. An error ends the run.
pub type Observer<'o> = &'o mut dyn FnMut(&Session) -> Result<(), Problem>;

/// One run of a scenario, on its way through its steps. A clone is a checkpoint.
#[derive(Clone)]
pub struct Play<'a> {
    pub(crate) playback: Playback<'a>,
    pub(crate) lines: PrintedLines,
    pub(crate) warnings: Vec<Problem>,
    /// Whether something has been pressed, pushed or touched that no frame has seen yet.
    pub(crate) has_unplayed_input: bool,
    /// The `until` conditions that were true before any frame of theirs ran.
    pub(crate) needless_waits: Vec<&'a Code>,
    tape: Tape<'a>,
    frames: u64,
    /// The step during which the game quit, if that was in the latest frame.
    quit_during: Option<Place>,
    /// The `always` conditions that are in force.
    invariants: Vec<Invariant<'a>>,
    allowances: Allowances,
    /// The place of each action so far, with how many frames came before it.
    pub(crate) begun: Vec<(u64, &'a Place)>,
    /// What the last condition to be found false reads, until its failure is recorded.
    pub(crate) false_reads: Vec<Read>,
}

impl<'a> Play<'a> {
    /// Loads a scenario's game. No step has been taken yet.
    pub fn new(scenario: &'a Scenario) -> Result<Self, Problems> {
        Self::with_seed(scenario, scenario.seed())
    }

    /// Loads a scenario's game with another seed than its own. No rule can be checked on the run.
    pub fn with_seed(scenario: &'a Scenario, seed: u64) -> Result<Self, Problems> {
        Ok(Self {
            playback: Playback::new(scenario, Seeds { game: seed, effects: seed })?,
            lines: PrintedLines::new(scenario.collects(Collected::PrintedLines)),
            warnings: Vec::new(),
            has_unplayed_input: false,
            needless_waits: Vec::new(),
            tape: Tape::new(scenario),
            frames: 0,
            quit_during: None,
            invariants: Vec::new(),
            allowances: scenario.allowances.clone(),
            begun: Vec::new(),
            false_reads: Vec::new(),
        })
    }

    /// Plays the whole scenario, skipping the checks that could not have ended it.
    pub fn play_to_end(&mut self, observer: Observer<'_>) -> Result<(), Problems> {
        self.begin(observer)?;
        for action in self.scenario().actions.iter() {
            self.perform(action, observer)?;
        }
        Ok(())
    }

    /// Runs one frame, and checks the `always` conditions. A failure is said to be during `place`.
    pub fn advance(&mut self, place: &Place, observer: Observer<'_>) -> Result<(), Problems> {
        self.frames += 1;
        self.has_unplayed_input = false;
        self.apply(Event::Frames(1), place, observer)?;
        Ok(self.check_invariants(place)?)
    }

    /// Runs one frame that a step asks for. That fails once the game has quit, since every check
    /// that nothing happens would pass. A click may still take the frame in which it lets go.
    pub(crate) fn advance_in_step(
        &mut self,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        let had_quit = self.session().has_quit();
        if had_quit && self.quit_during.take().as_ref() != Some(place) {
            let problem = Problem::invalid("the game has quit, so it cannot play any more frames");
            return Err(problem.help("if it was meant to, wait with `until = \"Test.has_quit()\"`, and then end or `restart`").into());
        }
        self.advance(place, observer)?;
        if !had_quit && self.session().has_quit() {
            self.quit_during = Some(place.clone());
        }
        Ok(())
    }

    /// This run, to go on as one of a scenario that came from its own by [`Scenario::with_code`].
    #[must_use]
    pub fn continued_as(mut self, scenario: &'a Scenario) -> Self {
        (self.playback.scenario, self.tape.scenario) = (scenario, scenario);
        self.playback.session.swap_code(scenario.code.clone());
        self
    }

    /// How many of its scenario's actions it has begun. One step may have several.
    pub fn steps_begun(&self) -> usize {
        self.begun.len()
    }

    /// The scenario that is being played.
    pub fn scenario(&self) -> &'a Scenario {
        self.playback.scenario
    }

    /// The game as it is now.
    pub fn session(&self) -> &Session {
        &self.playback.session
    }

    /// The game, to change. What is done to it this way is not put on the tape.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.playback.session
    }

    /// All that has been done to the game.
    pub fn tape(&self) -> &Tape<'a> {
        &self.tape
    }

    /// How many frames have run. Unlike the game's own count, this goes on through a restart.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// What has worked, but probably not as it was meant to.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The last few lines that were printed, each with its frame and the entity that printed it.
    pub fn last_lines(&self) -> &VecDeque<String> {
        self.lines.last()
    }

    /// Keeps every line that the game's scripts print from now on, for [`kept_lines`](Self::kept_lines).
    pub fn keep_lines(&mut self) {
        self.lines.set_keeping(true);
    }

    /// The lines that have been kept, and that no `printed` step has passed.
    pub fn kept_lines(&self) -> &VecDeque<String> {
        self.lines.unread()
    }

    /// Empties the tape and stops keeping lines, so that clones are cheap. The run can then go on,
    /// but can no longer be replayed.
    pub fn forget_past(&mut self) {
        self.tape = Tape::new(self.scenario());
        self.begun.clear();
        self.lines.set_keeping(false);
    }

    /// The place of the step during which a frame ran.
    pub fn step_of(&self, frame: u64) -> Option<&Place> {
        let begun = self.begun.partition_point(|(before, _)| *before < frame);
        self.begun[..begun].last().map(|(_, place)| *place)
    }

    /// A failure for each name that the run has asked for, and that nothing has or ever had.
    pub fn unknown_names(&self) -> Vec<Problem> {
        self.playback.names.unknown(self.scenario())
    }

    /// Collects the problems that loading the game had. Call it before the first action.
    pub(crate) fn begin(&mut self, observer: Observer<'_>) -> Result<(), Problems> {
        self.collect_output(|problem| problem)?;
        Ok(observer(self.session())?)
    }

    /// Does what an action does to the game. For a check, that is nothing.
    pub(crate) fn perform(
        &mut self,
        PlacedAction { place, action }: &'a PlacedAction,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        self.begun.push((self.frames, place));
        let Action::Effect(effect) = action else { return Ok(()) };
        effect.perform(self, place, observer).map_err(|problems| place_all(problems, place))
    }

    /// Does something to the game, and puts it on the tape so that a replay does it too.
    pub(crate) fn apply(
        &mut self,
        event: Event<'a>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        let result = self.playback.apply(&event);
        self.tape.record(event, self.begun.len());
        self.collect_output(|problem| problem.note(format!("during the step at {place}")))?;
        result?;
        Ok(observer(self.session())?)
    }

    /// The block under a pixel.
    pub(crate) fn pick(&self, at: [u32; 2]) -> Result<Option<Hit>, Problem> {
        let world = self.session().world();
        pick(world, self.session().sim(), at).map_err(|error| error.explain(world))
    }

    /// Takes what the game has printed and reported. A problem that the scenario does not expect ends the run.
    fn collect_output(&mut self, add_context: impl Fn(Problem) -> Problem) -> Result<(), Problems> {
        let mut unexpected = Vec::new();
        for output in self.playback.session.take_output() {
            match output {
                Output::Printed { entity, text } => {
                    self.lines.push(self.frames, entity.as_deref(), text)
                }
                Output::Problem(problem) if problem.is_warning() => self.warnings.push(problem),
                Output::Problem(problem) => {
                    unexpected.extend(self.allowances.judge(problem).map(&add_context));
                }
                _ => {}
            }
        }
        if let Err(problem) = self.lines.check_size(&self.scenario().limits) {
            unexpected.push(add_context(problem));
        }
        if unexpected.is_empty() { Ok(()) } else { Err(Problems(unexpected)) }
    }
}

/// An [`Observer`] that does nothing.
pub fn unobserved(_: &Session) -> Result<(), Problem> {
    Ok(())
}

/// Gives a place to each problem that has none.
pub(crate) fn place_all(Problems(problems): Problems, place: &Place) -> Problems {
    Problems(problems.into_iter().map(|problem| problem.or_at(|| place.clone())).collect())
}

/// The draw list of a game as it is now, with the usual options.
pub fn draw<'d>(drawer: &'d mut Drawer, session: &Session) -> Result<&'d DrawList, Problem> {
    let options = DrawOptions::new(session.sim().viewport);
    drawer
        .draw(session.world(), session.sim(), options)
        .map_err(|error| error.explain(session.world()))
}
