//! Writing what a person played as a scenario.

mod simplify;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::Vec2;
use gullin_disk as disk;
use gullin_draw::Drawer;
use gullin_golden::{Blank, Name, Options};
use gullin_scenario::write::{InputStep, Opening, compact_steps, key_lines, step_tables};
use gullin_scenario::{Scenario, draw, snapshot};
use gullin_session::{RecordedPlay, Session, SessionOptions};
use gullin_sim::{Control, InputEvent, Touch};
use gullin_world::{Problem, ProblemKind};
use toml_edit::{Array, Table, value};

use crate::inputs::relative;
use crate::{Gpu, ScenarioFile, Suite};
use simplify::Events;

const END: &str = "end";

/// What a person played, ready to be written as a scenario.
pub struct Recording<'a> {
    played: &'a RecordedPlay,
    /// Conditions to expect, each with the number of steps before it.
    conditions: &'a [(u64, String)],
}

/// What a recording began from.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Beginning<'a> {
    /// A scene, or a project's folder, as it loads.
    Scene {
        /// Where it is.
        path: &'a Path,
        /// What it was seeded with.
        seed: u64,
    },
    /// The end of a scenario.
    Scenario(&'a Scenario),
}

impl<'a> Recording<'a> {
    /// It has a golden for each of the recording's moments, and a snapshot of the last.
    pub fn of(played: &'a RecordedPlay) -> Self {
        Self { played, conditions: &[] }
    }

    /// Also expects each of these conditions, after the number of steps that comes with it.
    #[must_use]
    pub fn expecting(self, conditions: &'a [(u64, String)]) -> Self {
        Self { conditions, ..self }
    }

    /// Its text, given where that will be saved.
    pub fn write(&self, beginning: Beginning<'_>, path: &Path) -> Result<String, Problem> {
        let mut events = simplify::simplify(&self.with_checked_moments());
        let mut start = self.played.start.clone();
        let mut unsupported = BTreeSet::new();
        let (mut header, earlier_steps) = match beginning {
            Beginning::Scenario(scenario) => {
                let Opening { header, steps, .. } = Opening::of(scenario, path)?;
                (header, steps + "\n# The recording begins here.")
            }
            Beginning::Scene { path: scene, seed } => {
                // The size that the window opens at goes in the header, and not in a step.
                let is_opening_size = |(frame, event): &mut (u64, InputEvent)| {
                    *frame == 0 && matches!(event, InputEvent::Viewport(_))
                };
                for (_, resize) in events.extract_if(.., is_opening_size) {
                    _ = start.feed(&resize);
                }
                unsupported.extend(unsupported_at_load(scene));
                (header_for_scene(scene, seed, &start, path), String::new())
            }
        };
        let steps = self.steps(start, &events, &mut unsupported);
        if !unsupported.is_empty() && !header.contains_key("allow_unsupported") {
            header["allow_unsupported"] = value(Array::from_iter(unsupported));
        }
        Ok(format!(
            "# Recorded in play.\n{}\n{earlier_steps}{}",
            key_lines(&header),
            step_tables(&steps)
        ))
    }

    /// The play, with a moment for each condition too, so that simplifying keeps the game as it was then.
    fn with_checked_moments(&self) -> RecordedPlay {
        let RecordedPlay { start, events, moments, .. } = self.played;
        let mut moments = moments.clone();
        if let Some(last) = self.conditions.iter().map(|(frame, _)| *frame).max() {
            start.clone().replay(events, 0..last, |frame, session| {
                if self.conditions.iter().any(|(due, _)| *due == frame) {
                    moments.push((frame, session.clone()));
                }
            });
        }
        moments.sort_by_key(|(frame, _)| *frame);
        moments.dedup_by_key(|(frame, _)| *frame);
        RecordedPlay::new(start.clone(), events.clone(), moments)
    }

    /// The lines of each step. It replays the input to see what each press lands on, and adds the
    /// unsupported features that the game reports on the way to `unsupported`.
    fn steps(
        &self,
        start: Session,
        events: &Events,
        unsupported: &mut BTreeSet<String>,
    ) -> Vec<String> {
        let moments = &self.played.moments;
        // A step begins at the start, at each moment that is checked, and wherever there is input.
        let mut input_by_frame = BTreeMap::from([(0, Vec::new())]);
        input_by_frame.extend(moments.iter().map(|(frame, _)| (*frame, Vec::new())));
        input_by_frame.extend(self.conditions.iter().map(|(frame, _)| (*frame, Vec::new())));
        for (frame, event) in events {
            input_by_frame.entry(*frame).or_default().push(event.clone());
        }
        let mut inputs = input_by_frame.into_iter().peekable();
        let mut labels = self.labels().peekable();

        let (mut steps, mut since_golden) = (Vec::new(), Vec::new());
        simplify::replay(
            &RecordedPlay::new(start, Vec::new(), moments.clone()),
            events,
            |frame, session| {
                unsupported.extend(unsupported_features(session));
                for (_, condition) in self.conditions.iter().filter(|(due, _)| *due == frame) {
                    steps.extend(compact_steps(std::mem::take(&mut since_golden)));
                    steps.push(format!("expect = {}", value(condition)));
                }
                while let Some((_, label)) = labels.next_if(|(index, _)| moments[*index].0 == frame)
                {
                    steps.extend(compact_steps(std::mem::take(&mut since_golden)));
                    steps.push(format!("golden = \"{label}\""));
                }
                if let Some((_, input)) = inputs.next_if(|(first_frame, _)| *first_frame == frame)
                    && let Some((next_frame, _)) = inputs.peek()
                {
                    since_golden.push(input_step(session, input, next_frame - frame));
                }
            },
        );
        steps.push(format!("snapshot = \"{END}\""));
        steps
    }

    /// Writes its goldens from the game as it was played, and not from any replay.
    pub fn write_goldens(
        &self,
        suite: &Suite,
        file: &ScenarioFile,
        gpu: &Gpu,
    ) -> Result<(), Problem> {
        let failure = |error: &dyn std::fmt::Display| Problem::invalid(error.to_string());
        let (store, mut drawer) = (suite.store(), Drawer::default());
        for (at, label) in self.labels() {
            let (name, (_, session)) = (
                Name::new(file.name(), &label).map_err(|error| failure(&error))?,
                &self.played.moments[at],
            );
            let list = draw(&mut drawer, session)?;
            // A blank frame is left without a golden, and running the recording then says why.
            let picture = gpu.capture(list)?;
            if Blank::of(&picture, &Options::default(), None).is_none() {
                store.put_image(&name, &picture).map_err(|error| failure(&error))?;
            }
            if label == END {
                store
                    .put_text(&name, &snapshot::write(session, list))
                    .map_err(|error| failure(&error))?;
            }
        }
        Ok(())
    }

    /// Each moment's position, and the label of its golden.
    fn labels(&self) -> impl Iterator<Item = (usize, String)> + use<> {
        let count = self.played.moments.len();
        (0..count).map(move |at| {
            (at, if at + 1 == count { END.to_owned() } else { format!("mark-{}", at + 1) })
        })
    }
}

fn header_for_scene(scene: &Path, seed: u64, start: &Session, destination: &Path) -> Table {
    let (mut header, size) = (Table::new(), start.sim().viewport);
    header["scene"] = value(relative(scene, &destination.with_file_name("")));
    header["seed"] = value(seed as i64);
    header["viewport"] = value(Array::from_iter([size.width(), size.height()].map(i64::from)));
    if let Some(save) = gullin_recording::save_value(&start.sim().saves) {
        header["save"] = value(save);
    }
    header
}

/// The step that gives some input to a game, and then lets some frames pass.
fn input_step(session: &Session, input: Vec<InputEvent>, frames: u64) -> InputStep {
    let pressed = pixel_pressed(session, &input);
    let mut step = InputStep::new(input);
    step.frames = frames;
    if let Some(pixel) = pressed {
        step.is_in_frame = pixel.min_element() >= 0.0
            && pixel.as_dvec2().cmplt(session.sim().viewport.size()).all();
        let widget = simplify::widget_at(session, pixel).filter(|(_, middle)| *middle == pixel);
        step.target = widget.map(|(name, _)| name);
    }
    step
}

/// Where some input presses a mouse button or puts a first finger down, if it does little else.
fn pixel_pressed(session: &Session, input: &[InputEvent]) -> Option<Vec2> {
    // A widget is looked for before the input is given, so the input must not change what is there.
    let moves_widgets =
        |event: &InputEvent| matches!(event, InputEvent::Viewport(_) | InputEvent::Touch(2.., _));
    if input.len() > 3 || input.iter().any(moves_widgets) {
        return None;
    }
    let clicks =
        input.iter().any(|event| matches!(event, InputEvent::Control(Control::Mouse(_), true)));
    let is_first_finger = session.sim().input.pointer.fingers().next().is_none();
    input.iter().find_map(|event| match *event {
        InputEvent::Pointer(at) if clicks => at,
        InputEvent::Touch(1, Touch::At(at)) if is_first_finger => Some(at),
        _ => None,
    })
}

/// The unsupported features that a scene reports as it loads. A scene that no longer opens has none,
/// because that must not lose the recording.
fn unsupported_at_load(scene: &Path) -> Vec<String> {
    let Ok(scene) = disk::open_scene(scene) else { return Vec::new() };
    match Session::load(&scene.document, scene.assets, SessionOptions::default()) {
        Ok(mut session) => unsupported_features(&mut session),
        Err(_) => Vec::new(),
    }
}

/// The unsupported features that a game has reported since it was last asked.
fn unsupported_features(session: &mut Session) -> Vec<String> {
    let feature = |problem: Problem| match problem.kind() {
        ProblemKind::Unsupported(name) => Some(name.clone()),
        _ => None,
    };
    session.take_problems().into_iter().filter_map(feature).collect()
}
