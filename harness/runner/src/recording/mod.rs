//! Writing what a person played as a scenario.

mod beat;
mod simplify;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use gullin_disk as disk;
use gullin_draw::Drawer;
use gullin_golden::{Blank, Name, Options};
use gullin_session::{Session, SessionOptions, Take};
use gullin_sim::{Control, InputEvent, SaveStatus, SaveStore, Saved, Touch};
use gullin_world::{Problem, ProblemKind};
use toml_edit::{Array, InlineTable, Table, Value, value};

pub(crate) use beat::Beat;

use crate::inputs::relative;
use crate::play::draw;
use crate::{Gpu, Scenario, ScenarioFile, Suite, sequel, snapshot};

const END: &str = "end";

/// A take, ready to be written.
pub struct Recording<'a> {
    take: &'a Take,
}

/// What a take began from.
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
    /// It has a golden for each of the take's moments, and a snapshot of the last.
    pub fn of(take: &'a Take) -> Self {
        Self { take }
    }

    /// Its text, given where that will be saved.
    pub fn write(&self, beginning: Beginning<'_>, path: &Path) -> Result<String, Problem> {
        let (take, mut events) = (self.take, simplify::simplify(self.take));
        let mut start = take.start.clone();
        let mut at_load = BTreeSet::new();
        let (mut header, before) = match beginning {
            Beginning::Scenario(scenario) => {
                let (header, steps) = sequel::prologue(scenario, path)?;
                (header, steps + "\n# The recording begins here.")
            }
            Beginning::Scene { path: scene, seed } => {
                let resizes = events.extract_if(.., |(step, it)| {
                    *step == 0 && matches!(it, InputEvent::Viewport(_))
                });
                resizes.for_each(|(_, it)| _ = start.feed(&it));
                // Its files may be in no state to open, and that must not lose the take.
                let loaded = disk::open_scene(scene).ok().and_then(|it| {
                    Session::load(&it.document, it.assets, SessionOptions::default()).ok()
                });
                at_load.extend(loaded.into_iter().flat_map(|mut it| features(&mut it)));
                let (mut header, size) = (Table::new(), start.sim().viewport);
                header["scene"] = value(relative(scene, &path.with_file_name("")));
                header["seed"] = value(seed as i64);
                header["viewport"] =
                    value(Array::from_iter([size.width(), size.height()].map(i64::from)));
                header.extend(save(&start.sim().saves).map(|it| ("save", it)));
                (header, String::new())
            }
        };
        let mut beats = BTreeMap::<u64, Vec<InputEvent>>::new();
        events.iter().for_each(|(step, it)| beats.entry(*step).or_default().push(it.clone()));
        [0].into_iter()
            .chain(take.moments.iter().map(|it| it.0))
            .for_each(|step| _ = beats.entry(step).or_default());

        let (mut run, mut steps) = (Vec::new(), Vec::new());
        let mut unsupported = at_load;
        let (mut beats, mut labels) = (beats.into_iter().peekable(), self.labels().peekable());
        simplify::replay(
            &Take::new(start, Vec::new(), take.moments.clone()),
            &events,
            |step, session| {
                unsupported.extend(features(session));
                while let Some((_, label)) = labels.next_if(|(at, _)| take.moments[*at].0 == step) {
                    steps.extend(beat::steps(std::mem::take(&mut run)));
                    steps.push(format!("golden = \"{label}\""));
                }
                let Some((_, events)) = beats.next_if(|it| it.0 == step) else { return };
                let Some((next, _)) = beats.peek() else { return };
                let is_pressing = events
                    .iter()
                    .any(|it| matches!(it, InputEvent::Control(Control::Mouse(_), true)));
                let pixel = events.iter().find_map(|it| match *it {
                    InputEvent::Pointer(at) => at.filter(|_| is_pressing),
                    InputEvent::Touch(1, Touch::At(at)) => {
                        Some(at).filter(|_| session.sim().input.pointer.fingers().next().is_none())
                    }
                    _ => None,
                });
                // A name is looked for before the step's own input has changed anything.
                let pixel = pixel.filter(|_| {
                    events.len() <= 3
                        && !events.iter().any(|it| {
                            matches!(it, InputEvent::Viewport(_) | InputEvent::Touch(2.., _))
                        })
                });
                let mut beat = Beat::instant(events);
                beat.frames = next - step;
                beat.is_in_frame = pixel.is_some_and(|it| {
                    it.min_element() >= 0.0
                        && it.as_dvec2().cmplt(session.sim().viewport.size()).all()
                });
                beat.target = pixel
                    .and_then(|it| {
                        simplify::widget_at(session, it).filter(|(_, middle)| *middle == it)
                    })
                    .map(|(name, _)| name);
                run.push(beat);
            },
        );
        steps.push(format!("snapshot = \"{END}\""));
        if !unsupported.is_empty() && !header.contains_key("allow_unsupported") {
            header["allow_unsupported"] = value(Array::from_iter(unsupported));
        }
        Ok(format!(
            "# Recorded in play.\n{}\n{before}{}",
            sequel::lines(&header),
            sequel::tables(&steps)
        ))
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
                Name::new(file.name(), &label).map_err(|it| failure(&it))?,
                &self.take.moments[at],
            );
            let list = draw(&mut drawer, session)?;
            // A blank frame is left without a golden, and running the recording then says why.
            let picture = gpu.capture(list)?;
            if Blank::of(&picture, &Options::default(), None).is_none() {
                store.put_image(&name, &picture).map_err(|it| failure(&it))?;
            }
            if label == END {
                store
                    .put_text(&name, &snapshot::write(session, list))
                    .map_err(|it| failure(&it))?;
            }
        }
        Ok(())
    }

    /// Each moment's position, and the label of its golden.
    fn labels(&self) -> impl Iterator<Item = (usize, String)> + use<> {
        let count = self.take.moments.len();
        (0..count).map(move |at| {
            (at, if at + 1 == count { END.to_owned() } else { format!("mark-{}", at + 1) })
        })
    }
}

/// The unsupported features that a game has just spoken of.
fn features(session: &mut Session) -> Vec<String> {
    let feature = |it: Problem| {
        if let ProblemKind::Unsupported(name) = it.kind() { Some(name.clone()) } else { None }
    };
    session.take_problems().into_iter().filter_map(feature).collect()
}

fn save(store: &SaveStore) -> Option<Value> {
    let entry = |(key, saved): (&std::sync::Arc<str>, &Saved)| {
        (
            key.to_string(),
            match saved {
                Saved::Flag(flag) => Value::from(*flag),
                Saved::Number(number) => Value::from(*number),
                Saved::Text(text) => Value::from(&**text),
            },
        )
    };
    match store.status() {
        SaveStatus::New => None,
        SaveStatus::Loaded => Some(InlineTable::from_iter(store.values().iter().map(entry)).into()),
        SaveStatus::Damaged => Some("damaged".into()),
        SaveStatus::Newer => Some("newer".into()),
    }
}
