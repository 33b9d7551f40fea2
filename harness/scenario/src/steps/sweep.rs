//! `sweep`: standing an actor on every floor of a grid, to find ground that is drawn over it.

use glam::DVec2;
use gullin_draw::{DrawOptions, Finding, Probe, sweep_occlusion};
use gullin_golden::Options;
use gullin_world::{EntityId, Problem, Problems, World};
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use super::golden::{compare_with_golden, is_refused_as_blank};
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::{OneOrMany, Reader};
use crate::{Evidence, Golden, GoldenKind};

const MOST_FINDINGS_SHOWN: usize = 5;

keys! {
    /// Checks that no ground is drawn over an actor, wherever it stands.
    sweep: OneOrMany<SweepTable> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("sweep", Role::Check, read).with_goldens(goldens)];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SweepTable {
    grid: Option<String>,
    like: Option<String>,
    #[schemars(with = "Option<[f64; 2]>")]
    size: Option<DVec2>,
    #[schemars(with = "Option<[f64; 2]>")]
    anchor: Option<DVec2>,
    floors: Option<usize>,
    corners: Option<usize>,
    golden: Option<String>,
}

#[derive(Debug)]
struct Sweep {
    grid: Option<String>,
    actor: Actor,
    floors: Option<usize>,
    corners: Option<usize>,
    golden: Option<Golden>,
}

#[derive(Debug)]
enum Actor {
    /// The size of this entity's sprite.
    Like(String),
    Sized(Probe),
}

fn goldens(table: &StepTable) -> Vec<(GoldenKind, &str)> {
    let sweeps = table.sweep.sweep.iter().flat_map(|sweeps| sweeps.get_ref().values());
    sweeps.filter_map(|sweep| Some((GoldenKind::Image, sweep.golden.as_deref()?))).collect()
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.sweep.sweep.take(), |reader, written| {
        let SweepTable { grid, like, size, anchor, floors, corners, golden } = written;
        let golden = golden.map(|label| reader.golden(GoldenKind::Image, &label)).transpose()?;
        let actor = read_actor(like, size, anchor)?;
        reader.add_check(Sweep { grid, actor, floors, corners, golden });
        Ok(())
    });
}

fn read_actor(
    like: Option<String>,
    size: Option<DVec2>,
    anchor: Option<DVec2>,
) -> Result<Actor, Problem> {
    match (like, size, anchor) {
        (Some(id), None, None) => Ok(Actor::Like(id)),
        (None, Some(size), anchor) => {
            let anchor = anchor.unwrap_or(DVec2::new(0.5, 1.0));
            if !size.is_finite()
                || size.min_element() <= 0.0
                || anchor.clamp(DVec2::ZERO, DVec2::ONE) != anchor
            {
                return Err(Problem::invalid(
                    "a `size` must be above 0, and an `anchor` from 0 to 1",
                ));
            }
            Ok(Actor::Sized(Probe::new(size, anchor)))
        }
        _ => Err(Problem::invalid(
            "a sweep needs one actor, because its reach decides what can cover it",
        )
        .help("give `like = \"id\"`, or else `size = [width, height]` and perhaps `anchor`")),
    }
}

impl Check for Sweep {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(judge_sweep(self, judge))
    }

    fn is_only_golden(&self) -> bool {
        false
    }

    fn golden(&self) -> Option<&Golden> {
        self.golden.as_ref()
    }
}

async fn judge_sweep(sweep: &Sweep, judge: &mut Judge<'_, '_>) -> Result<(), Problems> {
    judge.sweeps_checked += 1;
    let world = judge.session().world();
    let probe = match &sweep.actor {
        Actor::Sized(probe) => *probe,
        Actor::Like(id) => Probe::like(world, entity(world, id)?).ok_or_else(|| {
            Problem::invalid(format!("entity `{id}` has no sprite to take a size from"))
        })?,
    };
    let grid = sweep.grid.as_ref().map(|id| entity(world, id)).transpose()?;
    let report = sweep_occlusion(world, grid, &probe).map_err(|error| error.explain(world))?;
    if report.stood == 0 {
        judge.fail(Problem::invalid(
            "this sweep proves nothing: there is no floor of a volume to stand on",
        ));
        return Ok(());
    }

    let problem = covered_by_ground(world, report.unexplained().collect())
        .or(miscounted("floors", sweep.floors, report.stood))
        .or(miscounted("corners", sweep.corners, report.corners()));
    let has_picture = !report.findings.is_empty() || sweep.golden.is_some();
    if judge.options.skips_pixels || !has_picture {
        if let Some(problem) = problem {
            judge.fail(problem);
        }
        return Ok(());
    }

    let options = DrawOptions::new(judge.session().sim().viewport);
    let marked = judge.render(None, options, &report.findings).await?;
    // Corners fail nothing, but the host is still shown them.
    let evidence = Evidence::Sweep { number: judge.sweeps_checked, marked: &marked.image };
    match problem {
        Some(problem) => judge.fail_with(problem, None, evidence),
        None => judge.pass_with(evidence),
    }
    if let Some(golden) = sweep.golden.as_ref().filter(|_| !judge.options.skips_goldens)
        && !is_refused_as_blank(judge, golden, &marked, &Options::default())
    {
        compare_with_golden(judge, golden, &marked, &Options::default()).await;
    }
    Ok(())
}

fn entity(world: &World, id: &str) -> Result<EntityId, Problem> {
    world.by_scene_id(id).ok_or_else(|| {
        Problem::invalid(format!("the scene has no entity `{id}`")).maybe_help(world.similar_id(id))
    })
}

fn miscounted(what: &str, expected: Option<usize>, found: usize) -> Option<Problem> {
    let expected = expected.filter(|&expected| expected != found)?;
    Some(Problem::invalid(format!("the sweep counts {found} {what}, not {expected}")))
}

fn covered_by_ground(world: &World, findings: Vec<&Finding>) -> Option<Problem> {
    if findings.is_empty() {
        return None;
    }
    let mut lines = Vec::new();
    for Finding { grid, standing, covering, .. } in findings.iter().take(MOST_FINDINGS_SHOWN) {
        let grid = world.label(*grid);
        lines.push(format!("on {standing} of `{grid}`, block {covering} is drawn over it"));
    }
    if findings.len() > MOST_FINDINGS_SHOWN {
        lines.push(format!("... {} in all", findings.len()));
    }
    let message = "ground is drawn over an actor that stands no lower, and no wall explains it";
    let help = "check the grid's `depth_step`, the layers, and how far the actor's art hangs below its feet";
    Some(Problem::invalid(message).note(lines.join("\n")).help(help))
}
