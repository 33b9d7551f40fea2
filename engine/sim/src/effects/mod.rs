//! Bursts and emitters, and the one pool of flecks that they throw into.

mod ages;
mod pool;

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use gullin_world::components::{Burst, Camera, EmitterShape, FleckLook, Particles};
use gullin_world::{EntityId, World};
use pool::{Birth, Motion, Pool};
use serde::Serialize;

use crate::Rng;

/// A run's flecks. They use a random stream of their own, so they cannot change the game.
#[derive(Clone, Debug, Serialize)]
pub struct Effects {
    pool: Pool,
    random: Rng,
    /// The state of each emitter, by entity and part. An entry is kept for as long as any of its
    /// flecks is alive.
    emitters: Emitters,
    thrown: u64,
    overflow: u64,
}

type Emitters = BTreeMap<(EntityId, Arc<str>), Emitter>;

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Emitter {
    /// The fraction of a fleck that carries over to the next step. It is an `f64`, because in `f32`
    /// sixty steps would add up to less than a second.
    carry: f64,
    live: u32,
    /// The last known position of the emitter's entity.
    position: Vec3,
}

/// A fleck as it is now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fleck<'a> {
    /// The entity that threw the fleck. It may have been despawned since.
    pub source: EntityId,
    /// The appearance that the fleck shares with the others from the same burst or emitter.
    pub look: &'a FleckLook,
    /// The X and Y of its centre in the world.
    pub position: Vec2,
    /// Its Z in the world.
    pub z: f32,
    /// The fleck's rotation, in radians.
    pub rotation: f32,
    /// The length of its side.
    pub size: f32,
    /// Its tint.
    pub colour: [f32; 4],
}

impl Effects {
    /// The most flecks at once. When the pool is full, the oldest fleck makes way for a new one.
    pub(crate) const CAPACITY: usize = 8192;

    /// An empty pool.
    pub fn new(seed: u64) -> Self {
        Self {
            pool: Pool::default(),
            random: Rng::effects(seed),
            emitters: Emitters::new(),
            thrown: 0,
            overflow: 0,
        }
    }

    /// How many flecks are alive.
    pub fn live(&self) -> usize {
        self.pool.len()
    }

    /// How many have been thrown in this run.
    pub fn thrown(&self) -> u64 {
        self.thrown
    }

    /// How many flecks have been dropped because the pool was full.
    pub fn overflow(&self) -> u64 {
        self.overflow
    }

    /// Removes every fleck.
    pub fn clear(&mut self) {
        (self.pool, self.emitters) = Default::default();
    }

    /// Moves the flecks along with a scene that has been shifted.
    pub(crate) fn shift(&mut self, world: &World, by: Vec2) {
        self.pool.shift(by);
        for (&(entity, _), emitter) in &mut self.emitters {
            if !world.exists(entity) || world.shifts_with_scene(entity) {
                emitter.position += by.extend(0.0);
            }
        }
    }

    /// Every live fleck, in order of slot. A fleck that moves with its emitter is placed relative
    /// to the emitter's position in `world`.
    pub fn flecks<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Fleck<'a>> {
        self.pool.iter().map(
            |(
                &Birth { source, ref look, mut z, sizes: [first, last], .. },
                mut position,
                rotation,
                age,
            )| {
                if let Some(part) = look.emitter.as_ref().filter(|_| look.is_local) {
                    let last_seen = || {
                        self.emitters
                            .get(&(source, part.clone()))
                            .map_or(Vec3::ZERO, |emitter| emitter.position)
                    };
                    let origin =
                        if world.exists(source) { origin_of(world, source) } else { last_seen() };
                    (position, z) = (position + origin.truncate(), origin.z);
                }
                Fleck {
                    source,
                    look,
                    position,
                    z,
                    rotation,
                    size: first + (last - first) * age,
                    colour: look.colour_at(age),
                }
            },
        )
    }

    /// Ages and moves the flecks, and then runs the emitters in list order.
    pub fn advance(&mut self, world: &World, seconds: f32) {
        self.pool.advance(seconds, |birth| forget(&mut self.emitters, birth));
        self.emitters.retain(|(entity, _), emitter| emitter.live > 0 || world.is_active(*entity));
        for (entity, particles) in world.active_with_parts::<Particles>() {
            let now = origin_of(world, entity);
            let emitter = self.emitter(entity, particles, now);
            let before = std::mem::replace(&mut emitter.position, now);
            let moved = before.truncate().distance(now.truncate());
            let owed = if particles.playing {
                emitter.carry
                    + f64::from(particles.rate) * f64::from(seconds)
                    + f64::from(particles.per_distance * moved)
            } else {
                0.0
            };
            emitter.carry = if owed.is_finite() { owed.fract() } else { 0.0 };
            self.emit(world, entity, particles, owed as u32);
        }
    }

    /// Throws an entity's burst from a point, and says how many flecks that made.
    pub fn burst(&mut self, world: &World, source: EntityId, burst: &Burst, position: Vec2) -> u32 {
        let z = origin_of(world, source).z;
        let count = burst.count.min(Self::CAPACITY as u32);
        self.overflow += u64::from(burst.count - count);
        for _ in 0..count {
            let velocity = Vec2::from_angle(TAU * self.random.fraction())
                * (burst.speed * self.varied(burst.spread));
            let birth = Birth {
                source,
                look: burst.look().clone(),
                z,
                lifetime: burst.lifetime,
                sizes: [burst.size; 2],
            };
            self.throw(Motion { position, velocity, drag: burst.drag, ..Motion::default() }, birth);
        }
        count
    }

    /// Throws some of an emitter's flecks at once, and says how many its `max` left room for.
    pub fn emit(
        &mut self,
        world: &World,
        source: EntityId,
        particles: &Particles,
        count: u32,
    ) -> u32 {
        let now = origin_of(world, source);
        let emitter = self.emitter(source, particles, now);
        let count =
            count.min(particles.max.saturating_sub(emitter.live)).min(Self::CAPACITY as u32);
        emitter.live += count;
        let centre = Vec2::from(particles.offset)
            + if particles.look().is_local { Vec2::ZERO } else { now.truncate() };
        for _ in 0..count {
            let position = centre + self.start_in(particles.shape, particles.shape_size.into());
            let heading = Vec2::from_angle(
                (particles.direction + particles.spread * (self.random.fraction() - 0.5))
                    .to_radians(),
            );
            let velocity = heading * (particles.speed * self.varied(particles.speed_spread));
            let lifetime = (particles.lifetime * self.varied(particles.lifetime_spread)).max(0.01);
            let rotation =
                if particles.random_rotation { TAU * self.random.fraction() } else { 0.0 };
            let motion = Motion {
                position,
                velocity,
                gravity: particles.gravity.into(),
                rotation,
                spin: particles.spin.to_radians(),
                drag: particles.drag,
            };
            self.throw(
                motion,
                Birth {
                    source,
                    look: particles.look().clone(),
                    z: now.z,
                    lifetime,
                    sizes: [particles.size, particles.size_end],
                },
            );
        }
        count
    }

    fn emitter(&mut self, entity: EntityId, particles: &Particles, position: Vec3) -> &mut Emitter {
        let part = particles.look().emitter.clone().unwrap_or_default();
        self.emitters.entry((entity, part)).or_insert(Emitter { position, ..Emitter::default() })
    }

    fn throw(&mut self, motion: Motion, birth: Birth) {
        if self.pool.len() == Self::CAPACITY
            && let Some(oldest) = self.pool.remove_oldest()
        {
            forget(&mut self.emitters, &oldest);
            self.overflow += 1;
        }
        self.pool.push(motion, birth);
        self.thrown += 1;
    }

    fn start_in(&mut self, shape: EmitterShape, size: Vec2) -> Vec2 {
        let mut draw = || self.random.fraction();
        match shape {
            EmitterShape::Point => Vec2::ZERO,
            EmitterShape::Box => (Vec2::new(draw(), draw()) - 0.5) * size,
            EmitterShape::Ring => Vec2::from_angle(TAU * draw()) * (size.x / 2.0),
            EmitterShape::Circle => Vec2::from_angle(TAU * draw()) * (size.x / 2.0 * draw().sqrt()),
        }
    }

    fn varied(&mut self, spread: f32) -> f32 {
        (1.0 + spread * (2.0 * self.random.fraction() - 1.0)).max(0.0)
    }
}

/// The point in the world that an entity throws flecks from.
///
/// Weather often rides on the camera, at the camera's own Z, where nothing can be seen. Its flecks
/// are put at Z = 0.
fn origin_of(world: &World, entity: EntityId) -> Vec3 {
    let position_of = |entity| world.pose(entity).position;
    let own = position_of(entity);
    let is_at_the_lens = world
        .with_ancestors(entity)
        .any(|above| world.get::<Camera>(above).is_some() && position_of(above).z == own.z);
    if is_at_the_lens { own.with_z(0.0) } else { own }
}

fn forget(emitters: &mut Emitters, birth: &Birth) {
    if let Some(emitter) =
        birth.look.emitter.as_ref().and_then(|part| emitters.get_mut(&(birth.source, part.clone())))
    {
        emitter.live -= 1;
    }
}
