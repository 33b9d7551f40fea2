//! The copy of a scene that the Scene view shows when it previews something. It is never saved.

use gullin_sim::{STEP_SECONDS, Sim};
use gullin_world::components::{Particles, Sequences, TileVolume};
use gullin_world::{EntityId, World};

use crate::workspace::{Brush, Workspace};

/// The most steps that a sequence is played for to preview it: ten minutes.
const MOST_STEPS: f32 = 36_000.0;

/// What is being previewed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Previews {
    /// The entity whose emitters run.
    pub(super) emitter: Option<EntityId>,
    /// An entity, one of its sequences, and a time in that.
    sequence: Option<(EntityId, String, f32)>,
    /// A volume, and the lowest and the highest of its levels that show.
    levels: Option<(EntityId, [i32; 2])>,
}

pub(super) struct Stage {
    pub(super) world: World,
    pub(super) sim: Sim,
}

impl Previews {
    pub(super) fn of(workspace: &Workspace, world: &World) -> Self {
        let primary = workspace.primary().filter(|_| workspace.play.is_none());
        let has_emitter = |&entity: &EntityId| {
            world.get::<Particles>(entity).is_some()
                || world.parts::<Particles>(entity).next().is_some()
        };
        let Brush { level, hides_above, hides_below, .. } = workspace.brush;
        let levels = [
            if hides_below { level } else { i32::MIN },
            if hides_above { level } else { i32::MAX },
        ];
        Self {
            emitter: primary.filter(has_emitter),
            sequence: primary
                .zip(workspace.sequence_preview.clone())
                .map(|(entity, (name, time))| (entity, name, time)),
            levels: (hides_above || hides_below)
                .then(|| workspace.grid())
                .flatten()
                .map(|grid| (grid, levels)),
        }
    }
}

impl Stage {
    pub(super) fn new(world: &World, sim: &Sim, previews: &Previews) -> Self {
        let mut stage = Self { world: world.clone(), sim: sim.clone() };
        if let Some(emitter) = previews.emitter {
            stage.stop_emitters_but(emitter);
        }
        if let Some((entity, name, time)) = &previews.sequence {
            stage.play_sequence(*entity, name, *time);
        }
        if let Some((grid, [lowest, highest])) = previews.levels
            && let Some(volume) = stage.world.get_mut::<TileVolume>(grid)
        {
            let all = volume.volume().columns().flat_map(|(cell, blocks)| {
                blocks.iter().map(move |(level, _)| gullin_grid::Block::new(cell, *level))
            });
            for block in
                all.filter(|block| !(lowest..=highest).contains(&block.level)).collect::<Vec<_>>()
            {
                _ = volume.set(block, None);
            }
        }
        stage
    }

    fn stop_emitters_but(&mut self, running: EntityId) {
        let world = &mut self.world;
        let others: Vec<_> = world
            .active_with_parts::<Particles>()
            .map(|(entity, _)| entity)
            .filter(|&entity| entity != running)
            .collect();
        for entity in others {
            let parts: Vec<_> = world
                .parts::<Particles>(entity)
                .map(|(name, _)| Some(name.clone()))
                .chain([None])
                .collect();
            for part in parts {
                if let Some(emitter) = world.part_mut::<Particles>(entity, part.as_deref()) {
                    emitter.playing = false;
                }
            }
        }
    }

    /// Plays one sequence as the game would, with every other stopped.
    fn play_sequence(&mut self, owner: EntityId, name: &str, time: f32) {
        self.world.visit::<Sequences>(|world, entity| {
            if let Some(sequences) = world.get_mut::<Sequences>(entity) {
                (sequences.playing, sequences.speed) =
                    ((entity == owner).then(|| name.into()), 0.0);
            }
        });
        // One step at a speed of 0 shows the start.
        for _ in 0..=(time / STEP_SECONDS).round().min(MOST_STEPS) as u32 {
            self.sim.clock.begin_step();
            self.sim.playheads.advance(&mut self.world, &self.sim.clock);
            if let Some(sequences) = self.world.get_mut::<Sequences>(owner) {
                sequences.speed = 1.0;
            }
        }
    }
}
