//! Counting a run, frame by frame.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gullin_draw::Drawer;
use gullin_frame::{Batch, DrawList};
use gullin_session::Session;
use gullin_world::{EntityId, Problem, World};

use super::Counter;
use crate::play::draw;

const MOST_NAMED: usize = 6;

/// What one frame asks of a renderer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    /// Draw calls.
    pub draw_calls: u64,
    /// Quads and triangles.
    pub instances: u64,
    /// The data of the geometry and the lights, and of each texture that is drawn for the first time.
    pub bytes_uploaded: u64,
}

/// Counts the work of one frame after another. Only the renderer knows how it lays its data out, so
/// the caller supplies this.
pub type WorkloadMeter = Box<dyn FnMut(&DrawList) -> Workload>;

/// The running totals of what a run's frames have cost.
pub struct Tally {
    drawer: Drawer,
    meter: WorkloadMeter,
    new_meter: fn() -> WorkloadMeter,
    /// The game's own number for the frame that was last seen.
    seen: u64,
    /// Since the run began.
    whole: FrameCosts,
    /// Since the last budget.
    recent: FrameCosts,
}

/// What some consecutive frames have cost.
#[derive(Clone, Default)]
pub struct FrameCosts {
    /// How many frames there were.
    pub frames: u64,
    /// What each counter came to.
    pub counts: BTreeMap<Counter, Count>,
}

/// What one counter came to over some frames.
#[derive(Clone, Default)]
pub struct Count {
    /// The most in any one frame.
    pub most: u64,
    pub(crate) total: u64,
    /// The first frame that had the most.
    pub(crate) frame: u64,
    /// The entities that it came from in that frame, if that can be told.
    pub(crate) culprits: Option<String>,
}

impl Tally {
    /// Starts counting. What the scene shows as it loads is taken to be uploaded before any frame.
    pub fn new(session: &Session, new_meter: fn() -> WorkloadMeter) -> Self {
        let (mut drawer, mut meter) = (Drawer::default(), new_meter());
        if let Ok(list) = draw(&mut drawer, session) {
            meter(list);
        }
        let (whole, recent) = Default::default();
        Self { drawer, meter, new_meter, seen: session.frame(), whole, recent }
    }

    /// Counts the game as a frame, if it has taken a step since it was last seen.
    pub fn count_if_stepped(&mut self, session: &Session) -> Result<(), Problem> {
        if session.frame() < self.seen {
            // A game that has restarted uploads everything again, whatever this process still has of it.
            (self.drawer, self.meter) = (Drawer::default(), (self.new_meter)());
        }
        let has_stepped = std::mem::replace(&mut self.seen, session.frame()) < session.frame();
        if has_stepped { self.count(session, 1) } else { Ok(()) }
    }

    /// The costs since the run began.
    pub fn whole(&self) -> &FrameCosts {
        &self.whole
    }

    /// Counts the game as it stands towards the most, but not as one more frame.
    pub(crate) fn count_without_step(&mut self, session: &Session) -> Result<(), Problem> {
        self.count(session, 0)
    }

    /// The costs since this was last called.
    pub(crate) fn take_recent(&mut self) -> FrameCosts {
        std::mem::take(&mut self.recent)
    }

    fn count(&mut self, session: &Session, frames: u64) -> Result<(), Problem> {
        let list = draw(&mut self.drawer, session)?;
        let (work, sim) = ((self.meter)(list), session.sim());
        for costs in [&mut self.whole, &mut self.recent] {
            costs.frames += frames;
            for (counter, _) in Counter::ALL {
                let number = match counter {
                    Counter::DrawCalls => work.draw_calls,
                    Counter::Instances => work.instances,
                    Counter::Culled => list.culled as u64,
                    Counter::BytesUploaded => work.bytes_uploaded,
                    // They belong to a step, so they count only when a step is counted.
                    Counter::ScriptOperations => session.script_operations() * frames,
                    Counter::Flecks => sim.effects.live() as u64,
                    Counter::Bodies => {
                        let in_3d =
                            sim.physics3d.get().map_or(0, |simulation| simulation.body_count());
                        (sim.physics.body_count() + in_3d) as u64
                    }
                };
                let count = costs.counts.entry(counter).or_default();
                count.total += number * frames;
                if number > count.most {
                    count.most = number;
                    count.frame = session.frame_of_run();
                    count.culprits = culprits(counter, list, session.world());
                }
            }
        }
        Ok(())
    }
}

/// A note that names the entities which add most to a counter, each with its share.
fn culprits(counter: Counter, list: &DrawList, world: &World) -> Option<String> {
    let (lead, entities): (_, Vec<(u64, u64)>) = match counter {
        Counter::DrawCalls => {
            let first_entity = |batch: &Batch| {
                let meshes = list.meshes_of(batch).map(|mesh| mesh.source);
                meshes.chain(list.quads_of(batch).map(|quad| quad.source)).next()
            };
            let firsts = list.batches.iter().filter_map(first_entity);
            ("calls begin at", firsts.map(|source| (source.entity, 1)).collect())
        }
        Counter::Instances => {
            let meshes = list.batches.iter().flat_map(|batch| list.meshes_of(batch));
            let meshes =
                meshes.map(|mesh| (mesh.source.entity, mesh.mesh.triangles().len() as u64));
            let quads = list.drawn_quads().map(|quad| (quad.source.entity, 1));
            ("they are from", meshes.chain(quads).collect())
        }
        _ => return None,
    };
    let mut shares = BTreeMap::<u64, u64>::new();
    for (entity, count) in entities {
        *shares.entry(entity).or_default() += count;
    }
    let mut shares = Vec::from_iter(shares);
    shares.sort_by_key(|(_, share)| Reverse(*share));

    let name = |&(bits, share): &(u64, u64)| match EntityId::from_bits(bits) {
        Some(entity) => format!("{} ({share})", world.label(entity).escape_debug()),
        None => String::new(),
    };
    let mut names: Vec<_> = shares.iter().take(MOST_NAMED + 1).map(name).collect();
    if shares.len() > names.len() {
        names[MOST_NAMED] = format!("{} more", shares.len() - MOST_NAMED);
    }
    Some(match &names[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{lead} {} and {last}", others.join(", "))
        }
        _ => format!("{lead} {}", names.concat()),
    })
}
