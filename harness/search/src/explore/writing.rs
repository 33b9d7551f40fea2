//! Writing a route as a scenario.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use gullin_scenario::write::{InputStep, Opening, compact_steps, key_lines, step_tables};
use gullin_scenario::{Play, Scenario, unobserved};
use gullin_session::Session;
use gullin_world::{Problem, Problems, SourceFile};

use super::devices::Devices;
use super::moves::Route;
use super::run::play_on;
use super::start::Start;
use crate::overlay::OverlaidFiles;

/// The first words of every scenario that exploring writes.
pub const HEADING: &str = "# Found by exploring";

/// What a written scenario adds to the one that was explored.
pub(super) struct Draft {
    pub(super) search_seed: u64,
    pub(super) game_seed: u64,
    /// The lines under the heading.
    pub(super) comments: Vec<String>,
    /// A step that comes before whatever the scenario left down is released.
    pub(super) first_step: Option<&'static str>,
    pub(super) steps: Vec<String>,
}

impl Draft {
    /// The whole scenario, given where it will be saved.
    pub(super) fn text(self, start: &Start<'_>, path: &Path) -> Result<String, Problems> {
        let Opening { mut header, steps, original } = Opening::of(start.scenario, path)?;
        if self.game_seed != start.scenario.seed() {
            header["seed"] = toml_edit::value(self.game_seed as i64);
        }
        let mut added = Vec::from_iter(self.first_step.map(str::to_owned));
        let releases = start.releases(self.game_seed)?;
        if !releases.is_empty() {
            added.push(InputStep::new(releases).lines().join("\n"));
        }
        added.extend(self.steps);
        // A scene that no play leads to is explored from a scenario that is never saved.
        let explored =
            if start.scenario.path().exists() { original } else { "its scene".to_owned() };
        let mut text =
            format!("{HEADING} {}, from seed {}.\n", on_one_line(&explored), self.search_seed);
        for comment in &self.comments {
            text += &format!("# {}\n", on_one_line(comment));
        }
        Ok(format!(
            "{text}{}\n{steps}\n# The search begins here.{}",
            key_lines(&header),
            step_tables(&added)
        ))
    }
}

fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A route's steps as a person would write them, with clicks, and with widgets named by their ids.
pub(super) fn readable_steps(start: &Start<'_>, devices: &Devices, route: &Route) -> Vec<String> {
    let mut steps = route.steps(devices);
    if let Some(mut run) = start.run(route.seed) {
        for (step, &played) in steps.iter_mut().zip(&route.moves) {
            if let (Some(pixel), None) = (played.mouse, played.finger) {
                (step.target, step.is_in_frame) = (widget_centred_on(run.session(), pixel), true);
            }
            run.replay(devices, [played], play_on);
        }
    }
    compact_steps(steps)
}

fn widget_centred_on(session: &Session, pixel: Vec2) -> Option<String> {
    let id = session.world().scene_id(session.widget_at(pixel)?)?;
    (session.aim(id, [0.5; 2]) == Ok(pixel)).then(|| id.to_owned())
}

/// Reads some text as if it were a scenario's file at `path`, beside the files of another scenario.
pub(super) fn read_as_scenario(
    beside: &Scenario,
    path: &Path,
    text: &str,
) -> Result<Scenario, Problems> {
    let file = SourceFile::new(beside.files().describe(path), text);
    let files = OverlaidFiles { files: beside.files().clone(), file, code: None };
    Ok(Scenario::read(Arc::new(files), path, "explored")?.swap_remove(0))
}

/// Plays a written scenario before it is saved, and shows its end to `inspect`.
pub(super) fn read_back<T>(
    explored: &Scenario,
    path: &Path,
    text: &str,
    inspect: impl FnOnce(&mut Play<'_>) -> Result<T, Problems>,
) -> Result<T, Problems> {
    let in_context = |Problems(problems)| {
        let note = |problem: Problem| {
            problem.note("this is in the scenario that exploring was about to write")
        };
        Problems(problems.into_iter().map(note).collect())
    };
    let scenario = read_as_scenario(explored, path, text).map_err(in_context)?;
    let mut play = Play::new(&scenario)?;
    play.play_to_end(&mut unobserved).map_err(in_context)?;
    inspect(&mut play)
}
