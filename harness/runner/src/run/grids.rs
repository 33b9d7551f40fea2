//! The steps that try an edit, pick in a scene and sweep it.

use gullin_draw::{Finding, Probe, sweep_occlusion};
use gullin_golden::Options;
use gullin_world::components::TileVolume;
use gullin_world::edit::{Edit, Hit};
use gullin_world::{EntityId, Problem, World};

use super::{Extras, Failed, Run};
use crate::scenario::{Actor, Pick, Sweep};

const MOST_FINDINGS_SHOWN: usize = 5;

impl Run<'_, '_> {
    pub(super) fn check_refusal(&mut self, edits: &[Edit], expected: &str) -> Option<Problem> {
        let (mut session, mut history) =
            (self.play.playback.session.clone(), self.play.playback.history.clone());
        match self.play.aimed(edits).and_then(|edits| session.edit(&mut history, &edits)) {
            Ok(_) => Some(Problem::invalid("this edit should be refused, and is not")),
            Err(problem)
                if problem.message().contains(expected) || problem.code() == Some(expected) =>
            {
                None
            }
            Err(problem) => Some(
                Problem::invalid(format!("this edit is refused, but not for `{expected}`"))
                    .note(problem.summary()),
            ),
        }
    }

    pub(super) fn check_pick(&mut self, expected: &Pick) -> Result<Option<Problem>, Problem> {
        let hit = self.play.pick(expected.at)?;
        if self
            .play
            .playback
            .session
            .world()
            .active::<TileVolume>()
            .all(|(_, it)| it.volume().count() == 0)
        {
            return Ok(Some(Problem::invalid("this pick proves nothing: the scene has no blocks")));
        }
        let is_right = hit.as_ref().map(|it| it.block) == expected.block
            && hit.as_ref().is_none_or(|hit| {
                expected.face.is_none_or(|it| it == hit.face)
                    && expected.grid.as_ref().is_none_or(|it| *it == hit.grid)
            });
        let found = hit.map_or("no block".to_owned(), |Hit { grid, block, face }| {
            format!("the {} face of block {block} of `{grid}`", face.name())
        });
        let [x, y] = expected.at;
        Ok((!is_right).then(|| Problem::invalid(format!("pixel ({x}, {y}) picks {found}"))))
    }

    pub(super) fn check_sweep(&mut self, sweep: &Sweep) -> Result<Vec<Failed>, Problem> {
        self.sweeps_checked += 1;
        let world = self.play.session().world();
        let probe = match &sweep.actor {
            Actor::Sized(probe) => *probe,
            Actor::Like(id) => Probe::like(world, entity(world, id)?).ok_or_else(|| {
                Problem::invalid(format!("entity `{id}` has no sprite to take a size from"))
            })?,
        };
        let grid = sweep.grid.as_ref().map(|id| entity(world, id)).transpose()?;
        let report = sweep_occlusion(world, grid, &probe).map_err(|error| error.explain(world))?;
        if report.stood == 0 {
            return Ok(vec![
                Problem::invalid(
                    "this sweep proves nothing: there is no floor of a volume to stand on",
                )
                .into(),
            ]);
        }

        let miscounted = |what, expected: Option<usize>, found: usize| {
            let expected = expected.filter(|&it| it != found)?;
            Some(Problem::invalid(format!("the sweep counts {found} {what}, not {expected}")))
        };
        let problem = unexplained(world, report.unexplained().collect())
            .or(miscounted("floors", sweep.floors, report.stood))
            .or(miscounted("corners", sweep.corners, report.corners()));
        let mut failures = Vec::from_iter(problem.map(Failed::from));
        if self.skips_pixels || report.findings.is_empty() && sweep.golden.is_none() {
            return Ok(failures);
        }

        let extras = Extras { physics: false, marks: &report.findings };
        let marked = self.render(extras)?;
        // Corners are worth a look even though they fail nothing.
        let files = self.capture(&format!("sweep-{}", self.sweeps_checked), "marks", &marked);
        failures.iter_mut().for_each(|it| it.shown.pictures.files.clone_from(&files));
        if let Some(name) = &sweep.golden {
            failures.extend(self.check_image(name, &marked, &Options::default(), extras)?);
        }
        Ok(failures)
    }
}

fn entity(world: &World, id: &str) -> Result<EntityId, Problem> {
    let missing = || {
        Problem::invalid(format!("the scene has no entity `{id}`")).maybe_help(world.similar_id(id))
    };
    world.by_scene_id(id).ok_or_else(missing)
}

fn unexplained(world: &World, findings: Vec<&Finding>) -> Option<Problem> {
    let line = |Finding { grid, standing, covering, .. }: &&Finding| {
        format!("on {standing} of `{}`, block {covering} is drawn over it", world.label(*grid))
    };
    let mut lines: Vec<_> = findings.iter().take(MOST_FINDINGS_SHOWN).map(line).collect();
    lines.extend(
        findings.get(MOST_FINDINGS_SHOWN).map(|_| format!("... {} in all", findings.len())),
    );
    (!lines.is_empty()).then(|| {
        Problem::invalid("ground is drawn over an actor that stands no lower, and no wall explains it")
            .note(lines.join("\n"))
            .help("check the grid's `depth_step`, the layers, and how far the actor's art hangs below its feet")
    })
}
