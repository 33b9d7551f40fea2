//! Seeded random play from the end of a scenario, in search of a failure.

mod attempt;
mod moves;
mod shrink;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gullin_disk as disk;
use gullin_sim::{Control, InputEvent, Key, MouseButton, PadButton};
use gullin_world::{Problem, Problems};
use rayon::prelude::*;

use crate::inputs::relative;
use crate::play::{Play, unwatched};
use crate::recording::Beat;
use crate::{Scenario, sequel};
use attempt::{Fault, attempt};
use moves::{Hands, Move};

/// A script may ask about a key only once others have been pressed, so keys are sought in rounds.
const SCOUTING_ROUNDS: u64 = 8;
const SCOUTING_FRAMES: u32 = 240;

/// A scenario that has been played to its end, ready to go on at random.
pub struct Explorer<'a> {
    scenario: &'a Scenario,
    /// A session can be sent to another thread, but not shared with one.
    start: Mutex<Play<'a>>,
    /// What lets go of all that the scenario left down.
    releases: Vec<InputEvent>,
    hands: Hands,
}

/// How much to explore.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// A run is played from each. They seed the input, and the game keeps the scenario's seed.
    pub seeds: Range<u64>,
    /// How long each run is.
    pub frames: u32,
}

/// A failure, and the least input that was found to cause it.
#[derive(Debug)]
pub struct Find {
    seed: u64,
    frames_before_shrinking: u32,
    /// The lines of each.
    steps: Vec<Vec<String>>,
    fault: Fault,
}

impl Exploration {
    /// A run of so many frames from each seed.
    pub fn new(seeds: Range<u64>, frames: u32) -> Self {
        Self { seeds, frames }
    }
}

impl<'a> Explorer<'a> {
    /// Plays the scenario without rendering, and finds out which keys and actions its game reads.
    pub fn new(scenario: &'a Scenario) -> Result<Self, Problems> {
        let mut start = Play::new(scenario)?;
        start.rehearse(&mut unwatched).map_err(|Problems(all)| {
            Problems(
                all.into_iter()
                    .map(|it| it.help("a scenario has to reach its end to be explored"))
                    .collect(),
            )
        })?;
        let releases = start.session().sim().releases();
        releases.iter().try_for_each(|it| start.playback.session.feed(it))?;
        (start.tape, start.unread) = Default::default();

        let mentions = |words| scenario.code.quoted_near(words).next().is_some();
        let keys =
            scenario.code.quoted_near(&["Input"]).filter_map(Key::from_name).map(Control::Key);
        let on_pads = scenario
            .code
            .quoted_near(&["Gamepad."])
            .flat_map(PadButton::from_name)
            .map(|it| Control::Pad(1, it));
        let on_mice = scenario
            .code
            .quoted_near(&["Pointer."])
            .flat_map(MouseButton::from_name)
            .map(Control::Mouse);
        let mut controls: BTreeSet<_> = keys.chain(on_pads).chain(on_mice).collect();
        let (click, touches) =
            (Control::Mouse(MouseButton::Left), mentions(&["Touch.", "Stick.", "Gesture."]));
        controls.extend(mentions(&["Pointer.", "Gesture."]).then(|| click.clone()));
        for round in 0..SCOUTING_ROUNDS {
            let mut scout = start.clone();
            let known = Hands { controls: controls.iter().cloned().collect(), touches };
            let mut look = |session: &gullin_session::Session| {
                controls.extend(
                    session
                        .keys_read()
                        .iter()
                        .map(Control::Key)
                        .chain(session.sim().actions.controls()),
                );
                if !session.widget_pixels().is_empty() {
                    controls.extend([
                        click.clone(),
                        Control::Key(Key::Tab),
                        Control::Key(Key::Enter),
                    ]);
                }
            };
            look(scout.session());
            _ = attempt(
                &mut scout,
                &known.controls,
                &moves::random(!round, &known, SCOUTING_FRAMES),
            );
            look(scout.session());
            // An `always` about something that does not exist would hold in every run.
            let unknown = scout.playback.names.unknown(scenario);
            if !unknown.is_empty() {
                return Err(Problems(unknown));
            }
        }
        let hands = Hands { controls: controls.into_iter().collect(), touches };
        Ok(Self { scenario, start: Mutex::new(start), releases, hands })
    }

    /// The keys, buttons and actions that it presses. If a mouse's button is among them, it points too.
    pub fn controls(&self) -> &[Control] {
        &self.hands.controls
    }

    /// Whether it uses a finger.
    pub fn touches(&self) -> bool {
        self.hands.touches
    }

    /// Presses only these, named as a scenario names them.
    pub fn press_only(&mut self, names: &[String]) -> Result<(), Problem> {
        let actions =
            || self.hands.controls.iter().filter(|it| matches!(it, Control::Action(..))).cloned();
        let named = names.iter().map(|name| Control::from_name(name.trim(), actions));
        self.hands.controls = named.collect::<Result<BTreeSet<_>, _>>()?.into_iter().collect();
        self.hands.touches = false;
        Ok(())
    }

    /// Plays on every core, calling `progress` after each run. The find is that of the lowest seed
    /// to fail, so it is the same every time.
    pub fn explore(
        &self,
        Exploration { seeds, frames }: &Exploration,
        progress: impl Fn() + Sync,
    ) -> Option<Find> {
        let run = |seed| {
            let moves = moves::random(seed, &self.hands, *frames);
            let fault = attempt(&mut self.fork(), &self.hands.controls, &moves).err();
            progress();
            fault.map(|fault| (seed, fault))
        };
        // In batches, so that no core is left searching high seeds once a low one has failed.
        let batch = 4 * rayon::current_num_threads();
        let mut batches = seeds
            .clone()
            .step_by(batch)
            .map(|first| first..seeds.end.min(first.saturating_add(batch as u64)));
        let (seed, fault) = batches.find_map(|it| it.into_par_iter().find_map_first(run))?;
        let frames_before_shrinking = fault.frames;
        let (moves, fault) = shrink::shrink(fault, |moves| {
            attempt(&mut self.fork(), &self.hands.controls, moves).err()
        });
        Some(Find {
            seed,
            frames_before_shrinking,
            steps: moves::steps(&moves, &self.hands.controls),
            fault,
        })
    }

    /// A find as the text of a scenario that fails, given where that will be saved.
    pub fn write(&self, find: &Find, path: &Path) -> Result<String, Problem> {
        let (header, before) = sequel::prologue(self.scenario, path)?;
        let mut found = vec!["always = 'Test.non_finite() == \"\"'".to_owned()];
        found.extend(
            (!self.releases.is_empty())
                .then(|| Beat::instant(self.releases.clone()).lines().join("\n")),
        );
        found.extend(find.steps.iter().map(|it| it.join("\n")));
        found.extend(
            find.fault
                .is_of_checkpoints
                .then(|| "unchanged = \"restore-checkpoint\"\nallow_noop = true".to_owned()),
        );
        Ok(format!(
            "{} {}, from seed {}:\n# {}\n{}\n{before}\n# The search begins here.{}",
            Find::HEADING,
            relative(
                &disk::absolute(Path::new(self.scenario.file.name())),
                &path.with_file_name("")
            ),
            find.seed,
            find.problem().message().replace(char::is_control, " "),
            sequel::lines(&header),
            sequel::tables(&found),
        ))
    }

    fn fork(&self) -> Play<'a> {
        self.start.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Find {
    /// How the scenario that it is written as starts.
    pub const HEADING: &str = "# Found by exploring";

    /// The seed of the run that failed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many frames that run took to fail, and how many the shrunk one takes.
    pub fn frames(&self) -> [u32; 2] {
        [self.frames_before_shrinking, self.fault.frames]
    }

    /// The shrunk input, with a line for each step.
    pub fn steps(&self) -> Vec<String> {
        self.steps.iter().map(|it| it.join(", ")).collect()
    }

    /// What goes wrong.
    pub fn problem(&self) -> &Problem {
        &self.fault.problem
    }
}
