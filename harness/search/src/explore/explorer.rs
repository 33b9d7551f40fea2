//! A scenario that is ready to be searched from, and what any search of it reports.

use gullin_scenario::Scenario;
use gullin_session::Reached;
use gullin_world::{Problem, Problems};

use super::devices::Devices;
use super::movers::{self, Movers};
use super::run::play_on;
use super::search::Search;
use super::start::Start;
use super::style::Style;

/// A script may ask about a key only once others have been pressed, so keys are sought in rounds.
const SCOUTING_ROUNDS: u64 = 8;
const SCOUTING_FRAMES: u32 = 240;

/// A scenario that has been played to its end, ready to go on at random.
pub struct Explorer<'a> {
    pub(super) start: Start<'a>,
    pub(super) devices: Devices,
    pub(super) movers: Movers,
}

/// What came of a search.
#[derive(Debug)]
pub struct Explored<T> {
    /// What it was for, if it found that.
    pub found: Option<T>,
    /// How many frames it played.
    pub frames: u64,
    /// How many seeds it gave the game.
    pub game_seeds: usize,
    /// All that it reached, the scenario's own steps included.
    pub reached: Reached,
    /// The first failure that it met, if it was looking for something else.
    pub other_failure: Option<Problem>,
}

impl<'a> Explorer<'a> {
    /// Plays the scenario without rendering, and then a little further, to find out what input its game
    /// reads and what that moves. Scripts guide the search only if the scenario's project is
    /// [counting](gullin_runner::Projects::counting).
    pub fn new(scenario: &'a Scenario) -> Result<Self, Problems> {
        let start = Start::new(scenario)?;
        let (mut devices, mut movers) = (Devices::named_in(scenario.code()), Movers::default());
        let first = start.own_run();
        devices.add(Devices::in_use(first.session()));
        for round in 0..SCOUTING_ROUNDS {
            let (mut scout, mut style) = (first.clone(), Style::steady(!round, &devices));
            let played =
                scout.play(&devices, SCOUTING_FRAMES, |session| Some(style.next(session)), play_on);
            movers.add(movers::moved_by(&first, &devices, &played.moves));
            devices.add(Devices::in_use(scout.session()));
            // An `always` about something that does not exist would hold in every run.
            let unknown = scout.play.unknown_names();
            if !unknown.is_empty() {
                return Err(Problems(unknown));
            }
        }
        devices.controls.sort();
        Ok(Self { start, devices, movers })
    }

    /// The scenario that it goes on from.
    pub fn scenario(&self) -> &'a Scenario {
        self.start.scenario
    }

    /// The names of the input that it starts with. If a mouse's button is among them, it points too.
    /// A search adds whatever else the game comes to read.
    pub fn input(&self) -> Vec<String> {
        self.devices.names()
    }

    /// Presses only these, named as a scenario names them, and gives no other input.
    pub fn press_only(&mut self, names: &[String]) -> Result<(), Problem> {
        self.devices = self.devices.only(names)?;
        Ok(())
    }
}

impl<T> Explored<T> {
    pub(super) fn new(search: Search<'_, '_>, found: Option<T>) -> Self {
        let Search { frames_played: frames, game_seeds, reached, other_failure, .. } = search;
        Self { found, frames, game_seeds, reached, other_failure }
    }
}
