//! The steps that edit a scene, pick in it and sweep it.

use gullin_draw::{DrawOptions, Finding, Probe, pick, sweep_occlusion};
use gullin_golden::{Name, Options};
use gullin_world::components::TileVolume;
use gullin_world::edit::{Edit, Hit};
use gullin_world::{EntityId, Place, Problem, Problems, World};

use super::Run;
use super::goldens::note_capture;
use super::tape::Event;
use crate::scenario::{Actor, Pick, Sweep, check_in_frame};

const MOST_FINDINGS_SHOWN: usize = 5;

impl Run<'_> {
    /// A pixel is resolved once, here, so that a replay with another camera edits the same block.
    pub(super) fn edit(&mut self, edits: &[Edit], place: &Place) -> Result<(), Problems> {
        let edits = self.aimed(edits)?;
        self.act(Event::Edit(edits.into()), place)
    }

    pub(super) fn check_refusal(&mut self, edits: &[Edit], expected: &str) -> Option<Problem> {
        let (mut session, mut history) =
            (self.playback.session.clone(), self.playback.history.clone());
        match self.aimed(edits).and_then(|edits| session.edit(&mut history, &edits)) {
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
        let hit = self.pick(expected.at)?;
        if self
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

    pub(super) fn check_sweep(
        &mut self,
        sweep: &Sweep,
        place: &Place,
    ) -> Result<Option<Problem>, Problem> {
        self.sweeps_checked += 1;
        let (world, sim) = (self.playback.session.world(), self.playback.session.sim());
        let probe = match &sweep.actor {
            Actor::Sized(probe) => *probe,
            Actor::Like(id) => Probe::like(world, entity(world, id)?).ok_or_else(|| {
                Problem::invalid(format!("entity `{id}` has no sprite to take a size from"))
            })?,
        };
        let grid = sweep.grid.as_ref().map(|id| entity(world, id)).transpose()?;
        let report = sweep_occlusion(world, grid, &probe).map_err(|error| error.explain(world))?;
        if report.stood == 0 {
            return Ok(Some(Problem::invalid(
                "this sweep proves nothing: there is no floor of a volume to stand on",
            )));
        }

        let miscounted = |what, expected: Option<usize>, found: usize| {
            let expected = expected.filter(|&it| it != found)?;
            Some(Problem::invalid(format!("the sweep counts {found} {what}, not {expected}")))
        };
        let mut problem = unexplained(world, report.unexplained().collect())
            .or(miscounted("floors", sweep.floors, report.stood))
            .or(miscounted("corners", sweep.corners, report.corners()));
        if report.findings.is_empty() && sweep.golden.is_none() {
            return Ok(problem);
        }

        let list = self.drawer.draw_marked(
            world,
            sim,
            DrawOptions::new(self.scenario.viewport),
            &report.findings,
        );
        let marked = self.runner.gpu.capture(list.map_err(|error| error.explain(world))?)?;
        if let Ok(name) = Name::new(self.file.name(), &format!("sweep-{}", self.sweeps_checked)) {
            let capture = self.runner.suite.store().capture(&name, "marks", &marked);
            problem = problem.map(|it| note_capture(it, &capture));
        }
        if let Some(name) = &sweep.golden {
            self.check_image(name, &marked, &Options::default(), place)?;
        }
        Ok(problem)
    }

    fn aimed(&self, edits: &[Edit]) -> Result<Vec<Edit>, Problem> {
        let pick = |at @ [x, y]: [u32; 2]| {
            check_in_frame(at, self.scenario.viewport)?;
            self.pick(at)?.ok_or_else(|| {
                Problem::invalid(format!("there is no block under pixel ({x}, {y})"))
            })
        };
        let mut edits = edits.to_vec();
        edits.iter_mut().try_for_each(|edit| edit.aim(pick))?;
        Ok(edits)
    }

    fn pick(&self, at: [u32; 2]) -> Result<Option<Hit>, Problem> {
        let world = self.playback.session.world();
        pick(world, self.playback.session.sim(), at).map_err(|error| error.explain(world))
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
