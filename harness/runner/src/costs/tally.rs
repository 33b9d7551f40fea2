//! Counting a run, frame by frame.

use std::collections::BTreeMap;

use gullin_draw::Drawer;
use gullin_frame::{DrawList, Geometry};
use gullin_render::WorkloadMeter;
use gullin_session::Session;
use gullin_world::{EntityId, Problem, World};

use super::Counter;
use crate::explain::listed;
use crate::play::draw;

const MOST_NAMED: usize = 6;

pub(crate) struct Tally {
    drawer: Drawer,
    meter: WorkloadMeter,
    /// The game's own number for the frame that was last seen.
    seen: u64,
    /// Since the run began.
    pub(crate) whole: Span,
    /// Since the last budget.
    recent: Span,
}

/// Some frames.
#[derive(Default)]
pub(crate) struct Span {
    pub(crate) frames: u64,
    pub(crate) counts: BTreeMap<Counter, Count>,
}

#[derive(Clone, Default)]
pub(crate) struct Count {
    pub(crate) total: u64,
    pub(crate) most: u64,
    /// The first frame that had the most.
    pub(crate) frame: u64,
    /// What that came from, if it can be told.
    pub(crate) culprits: Option<String>,
}

impl Tally {
    /// What the scene shows as it loads is uploaded before any frame.
    pub(crate) fn new(session: &Session) -> Self {
        let (mut drawer, mut meter) = (Drawer::default(), WorkloadMeter::default());
        draw(&mut drawer, session).into_iter().for_each(|list| _ = meter.count(list));
        Self {
            drawer,
            meter,
            seen: session.frame(),
            whole: Span::default(),
            recent: Span::default(),
        }
    }

    /// Counts the game if it has taken a step since it was last seen.
    pub(crate) fn watch(&mut self, session: &Session) -> Result<(), Problem> {
        let has_stepped = std::mem::replace(&mut self.seen, session.frame()) < session.frame();
        if has_stepped { self.count(session, 1) } else { Ok(()) }
    }

    /// Counts the game as it stands towards the most, but not as one more frame.
    pub(crate) fn look(&mut self, session: &Session) -> Result<(), Problem> {
        self.count(session, 0)
    }

    pub(crate) fn take_recent(&mut self) -> Span {
        std::mem::take(&mut self.recent)
    }

    fn count(&mut self, session: &Session, frames: u64) -> Result<(), Problem> {
        let list = draw(&mut self.drawer, session)?;
        let (work, sim) = (self.meter.count(list), session.sim());
        for span in [&mut self.whole, &mut self.recent] {
            span.frames += frames;
            for (counter, _) in Counter::ALL {
                let number = match counter {
                    Counter::DrawCalls => work.draw_calls,
                    Counter::Instances => work.instances,
                    Counter::Culled => list.culled as u64,
                    Counter::BytesUploaded => work.bytes_uploaded,
                    // They belong to a step, and are not there to be looked at after it.
                    Counter::ScriptOperations => session.script_operations() * frames,
                    Counter::Flecks => sim.effects.live() as u64,
                    Counter::Bodies => sim.physics.body_count() as u64,
                };
                let count = span.counts.entry(counter).or_default();
                count.total += number * frames;
                if number > count.most {
                    (count.most, count.frame, count.culprits) =
                        (number, session.frame(), culprits(counter, list, session.world()));
                }
            }
        }
        Ok(())
    }
}

fn culprits(counter: Counter, list: &DrawList, world: &World) -> Option<String> {
    let (lead, entities): (_, Vec<u64>) = match counter {
        Counter::DrawCalls => {
            let first = |batch: &gullin_frame::Batch| match batch.geometry {
                Geometry::Triangles => Some(list.triangles.get(batch.items.start)?.source.entity),
                _ => Some(list.quads_at(batch.items.clone()).next()?.source.entity),
            };
            ("calls begin at", list.batches.iter().filter_map(first).collect())
        }
        Counter::Instances => ("they are from", list.sources().map(|it| it.entity).collect()),
        _ => return None,
    };
    let mut shares = BTreeMap::<u64, u64>::new();
    entities.into_iter().for_each(|it| *shares.entry(it).or_default() += 1);
    let mut shares = Vec::from_iter(shares);
    shares.sort_by_key(|(_, share)| std::cmp::Reverse(*share));
    let name = |(at, (entity, share)): (usize, &(u64, u64))| match EntityId::from_bits(*entity)
        .filter(|_| at <= MOST_NAMED)
    {
        Some(entity) => format!("{} ({share})", world.label(entity).escape_debug()),
        None => String::new(),
    };
    let names: Vec<_> = shares.iter().enumerate().map(name).collect();
    Some(format!(
        "{lead} {}",
        listed(&names.iter().map(String::as_str).collect::<Vec<_>>(), MOST_NAMED)
    ))
}
