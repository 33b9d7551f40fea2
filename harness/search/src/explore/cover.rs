//! Writing a few short scenarios that reach what a suite does not.

use std::collections::BTreeSet;
use std::path::Path;

use gullin_disk as disk;
use gullin_scenario::write::{Opening, key_lines, step_tables};
use gullin_scenario::{Play, Scenario, unobserved};
use gullin_session::{Reached, ThingKind};
use gullin_world::{Problem, Problems};
use rayon::prelude::*;

use super::budget::{Budget, Clock, Progress};
use super::explorer::Explorer;
use super::search::{Purpose, Search};
use super::shorten::shortest;
use super::suggestion::{Suggestion, checks_for, describe, free_path};
use super::target::{Items, RouteTester, Target};
use super::tree::NodeId;
use super::writing::{Draft, read_as_scenario, read_back, readable_steps};

/// The most scenarios that are written from one search.
const MOST_SUGGESTIONS: usize = 16;
/// One more scenario costs as much as this many more frames, when the two are weighed.
const FRAMES_TO_A_SCENARIO: u32 = 1800;
/// A scenario of no more frames than this counts as one that only opens its scene.
const LONGEST_OPENING: u64 = 120;
/// The part of a search's time that is spent before shortening begins.
const SHARE_FOR_SEARCHING: f64 = 0.7;

/// What came of a search for more coverage.
#[derive(Debug, Default)]
pub struct Covering {
    /// The scenarios to add.
    pub suggestions: Vec<Suggestion>,
    /// What the suite reaches without them.
    pub before: Reached,
    /// What it reaches with them.
    pub after: Reached,
    /// The failures that were met, and the scenes that could not be explored.
    pub warnings: Vec<Problem>,
}

struct CoverageSearch<'c> {
    folder: &'c Path,
    /// All that the project has and that is not reached yet.
    wanted: Items,
    /// The files of the scenes that no search has been in.
    unexplored_scenes: BTreeSet<String>,
    result: Covering,
}

/// Searches on from a scenario for what it and the `suite`'s other scenarios do not reach. A scene that
/// this does not lead to is then searched from its start. The scenarios must be of one
/// [counting](gullin_runner::Projects::counting) project, and the suggestions are for `folder`.
pub fn cover(
    explorer: &Explorer<'_>,
    suite: &[&Scenario],
    folder: &Path,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Covering, Problems> {
    let (scenario, clock) = (explorer.start.scenario, Clock::start(budget.time));
    let mut before = explorer.start.own_run().session().reached().cloned().unwrap_or_default();
    let wanted = all_items(scenario);
    let scenes = wanted.things.iter().filter(|thing| thing.kind == ThingKind::Scene);
    let unexplored_scenes = scenes.map(|scene| scene.file.clone()).collect();
    let mut coverage =
        CoverageSearch { folder, wanted, unexplored_scenes, result: Covering::default() };
    coverage.note_explored(&before);
    let played: Vec<_> =
        suite.par_iter().filter_map(|other| Some((*other, play_through(other)?))).collect();
    for (_, (reached, _)) in &played {
        before.add(reached);
    }
    coverage.wanted.remove(&before);
    (coverage.result.after, coverage.result.before) = (before.clone(), before);

    // The other scenes share one more budget of frames, and half of the time.
    let share = if coverage.unexplored_scenes.is_empty() { 1.0 } else { 0.5 };
    let time = clock.left().map(|left| left.mul_f64(share));
    coverage.search(explorer, Budget { time, ..budget }, &|spent| progress(spent * share))?;
    let scenes = coverage.unexplored_scenes.clone();
    for (position, scene) in scenes.iter().enumerate() {
        if !coverage.unexplored_scenes.contains(scene) || coverage.wanted.len() == 0 {
            continue;
        }
        let time = clock.left().map(|left| left / (scenes.len() - position) as u32);
        let budget = Budget { frames: budget.frames.div_ceil(scenes.len() as u64), time, ..budget };
        let progress =
            |spent| progress(0.5 + 0.5 * (position as f64 + spent) / scenes.len() as f64);
        // A scenario that only opens the scene knows what to allow and to expect of it.
        let opens_it = |(other, (_, frames)): &&(&Scenario, (Reached, u64))| {
            other.scene().document.file().name() == scene && *frames <= LONGEST_OPENING
        };
        let opening = match played.iter().find(opens_it) {
            Some((other, _)) => Ok(Scenario::clone(other)),
            None => opening_of(scene, scenario, folder),
        };
        let searched = opening
            .and_then(|opening| coverage.search(&Explorer::new(&opening)?, budget, &progress));
        if let Err(Problems(problems)) = searched {
            let warning = |problem: Problem| {
                problem.into_warning().note(format!("so {scene} was not explored"))
            };
            coverage.result.warnings.extend(problems.into_iter().take(1).map(warning));
        }
    }
    Ok(coverage.result)
}

/// What a scenario reaches up to its end or its first failure, and how many frames that takes.
fn play_through(scenario: &Scenario) -> Option<(Reached, u64)> {
    let mut play = Play::new(scenario).ok()?;
    _ = play.play_to_end(&mut unobserved);
    Some((play.session().reached()?.clone(), play.frames()))
}

/// A scenario that only opens a scene, with the seed, the viewport, the limits and the allowances of another.
fn opening_of(scene: &str, like: &Scenario, folder: &Path) -> Result<Scenario, Problems> {
    let path = folder.join(format!(".unsaved{}", Scenario::SUFFIX));
    let Opening { mut header, .. } = Opening::of(like, &path)?;
    header.retain(|key, _| ["seed", "viewport", "limits", "allow_unsupported"].contains(&key));
    let scene =
        toml_edit::Value::from(like.files().relative(&path, &disk::absolute(Path::new(scene))));
    let steps = step_tables(&["frames = 1".to_owned(), "snapshot = \"state\"".to_owned()]);
    read_as_scenario(like, &path, &format!("scene = {scene}\n{}\n{steps}", key_lines(&header)))
}

/// Everything in a scenario's project that play can be seen to reach.
fn all_items(scenario: &Scenario) -> Items {
    let (code, scene) = (scenario.code(), scenario.scene());
    let mut things = code.all_things(&scene.assets, &[&scene.document]);
    things.retain(|thing| !matches!(thing.kind, ThingKind::Texture | ThingKind::Entity));
    Items { probes: (0..code.probes().len()).collect(), things }
}

impl CoverageSearch<'_> {
    fn note_explored(&mut self, reached: &Reached) {
        for scene in reached.things().iter().filter(|thing| thing.kind == ThingKind::Scene) {
            self.unexplored_scenes.remove(&scene.file);
        }
    }

    /// Searches, and then takes the state that adds most for its length, again and again.
    fn search(
        &mut self,
        explorer: &Explorer<'_>,
        budget: Budget,
        progress: Progress<'_>,
    ) -> Result<(), Problems> {
        let (clock, wanted) = (Clock::start(budget.time), self.wanted.clone());
        let search_clock = Clock::start(budget.time.map(|time| time.mul_f64(SHARE_FOR_SEARCHING)));
        let mut search = Search::new(explorer, Purpose::Coverage(&wanted), budget, search_clock);
        search.run(progress);
        self.note_explored(&search.reached);
        let note = "the search met this failure, which `gullin explore` without `--cover` would write down";
        self.result
            .warnings
            .extend(search.other_failure.take().map(|failure| failure.into_warning().note(note)));

        let nodes: BTreeSet<_> = search.archive.code_nodes().into_iter().collect();
        let reached_at = |node: NodeId| {
            Some((node, search.tree.restore(node, &search.devices)?.session().reached()?.clone()))
        };
        let mut candidates: Vec<_> = nodes.into_par_iter().filter_map(reached_at).collect();
        for left in (1..=MOST_SUGGESTIONS as u32).rev() {
            candidates.retain(|(_, reached)| self.wanted.count_in(reached) > 0);
            let worth = |(node, reached): &(NodeId, Reached)| {
                self.wanted.count_in(reached) as f64
                    / f64::from(search.tree.depth(*node) + FRAMES_TO_A_SCENARIO)
            };
            let best = (0..candidates.len())
                .max_by(|a, b| worth(&candidates[*a]).total_cmp(&worth(&candidates[*b])));
            let Some((node, reached)) = best.map(|position| candidates.remove(position)) else {
                break;
            };
            let clock = Clock::start(clock.left().map(|time| time / left.min(3)));
            self.suggest(
                explorer,
                &search,
                node,
                &self.wanted.among(&reached),
                budget.seed,
                clock,
            )?;
        }
        Ok(())
    }

    /// Adds the shortest scenario that can be made from the route to a state, and that reaches these items.
    fn suggest(
        &mut self,
        explorer: &Explorer<'_>,
        search: &Search<'_, '_>,
        node: NodeId,
        items: &Items,
        search_seed: u64,
        clock: Clock,
    ) -> Result<(), Problems> {
        let (start, devices, code) =
            (&explorer.start, &search.devices, explorer.start.scenario.code());
        let tester = RouteTester { start, devices, target: Target::Reach(items), clock };
        let route = shortest(&tester, &search.movers, search.tree.route(node, &[]));
        let Some((run, _, true)) = tester.replay(&route) else { return Ok(()) };
        let reached = run.session().reached().cloned().unwrap_or_default();
        let gained = self.wanted.among(&reached);
        let (path, reaches) = (
            free_path(self.folder, &gained, code, &self.result.suggestions),
            describe(&gained, code),
        );
        let mut steps = readable_steps(start, devices, &route);
        match checks_for(run.session()) {
            Ok(checks) => steps.extend(checks),
            Err(problem) => {
                self.result.warnings.push(
                    problem.into_warning().note("so a scenario that leads here was not written"),
                );
                return Ok(());
            }
        }
        let mut comments = vec!["When it was written, no other scenario reached these:".to_owned()];
        comments.extend(reaches.iter().map(|line| format!("  {line}")));
        let text = Draft { search_seed, game_seed: route.seed, comments, first_step: None, steps }
            .text(start, &path)?;
        // What counts is what the written scenario reaches.
        let written = read_back(start.scenario, &path, &text, |play| {
            Ok(play.session().reached().cloned().unwrap_or_default())
        })?;
        self.wanted.remove(&written);
        self.result.after.add(&written);
        self.result.suggestions.push(Suggestion { path, text, reaches, frames: route.frames() });
        Ok(())
    }
}
