//! Storage for flecks. Each number that a step updates has an array of its own, so that the update
//! vectorises.

use std::sync::Arc;

use glam::Vec2;
use gullin_world::EntityId;
use gullin_world::components::FleckLook;
use serde::Serialize;

use super::ages::Ages;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Pool {
    /// One array each for X, Y, rotation, the rates of those three, gravity on X and on Y, drag,
    /// and the seconds that remain.
    columns: [Vec<f32>; 10],
    births: Vec<Birth>,
    ages: Ages,
}

/// What stays the same through a fleck's life.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Birth {
    pub(super) source: EntityId,
    #[serde(skip)]
    pub(super) look: Arc<FleckLook>,
    /// The Z that it was thrown at.
    pub(super) z: f32,
    pub(super) lifetime: f32,
    /// The fleck's size at the start of its life, and at the end.
    pub(super) sizes: [f32; 2],
}

/// A fleck's position and motion when it is thrown.
#[derive(Default)]
pub(super) struct Motion {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) gravity: Vec2,
    pub(super) rotation: f32,
    pub(super) spin: f32,
    pub(super) drag: f32,
}

impl Pool {
    pub(super) fn len(&self) -> usize {
        self.births.len()
    }

    pub(super) fn push(
        &mut self,
        Motion { position, velocity, gravity, rotation, spin, drag }: Motion,
        birth: Birth,
    ) {
        let numbers = [
            position.x,
            position.y,
            rotation,
            velocity.x,
            velocity.y,
            spin,
            gravity.x,
            gravity.y,
            drag,
            birth.lifetime,
        ];
        for (column, number) in self.columns.iter_mut().zip(numbers) {
            column.push(number);
        }
        self.births.push(birth);
        self.ages.push();
    }

    /// Moves every fleck, except those whose position is relative to their emitter.
    pub(super) fn shift(&mut self, by: Vec2) {
        let [x, y, ..] = &mut self.columns;
        for ((x, y), birth) in x.iter_mut().zip(y).zip(&self.births) {
            if !birth.look.is_local {
                (*x, *y) = (*x + by.x, *y + by.y);
            }
        }
    }

    /// Removes the fleck that was thrown first.
    pub(super) fn remove_oldest(&mut self) -> Option<Birth> {
        self.ages.oldest().map(|slot| self.remove(slot))
    }

    /// Removes a fleck. The last fleck moves into its slot.
    fn remove(&mut self, slot: usize) -> Birth {
        self.ages.swap_remove(slot);
        for column in &mut self.columns {
            _ = column.swap_remove(slot);
        }
        self.births.swap_remove(slot)
    }

    /// Moves and ages every fleck, and removes the dead ones. Moving a fleck that then dies does no
    /// harm, so all are moved first, with no branch.
    pub(super) fn advance(&mut self, dt: f32, mut died: impl FnMut(&Birth)) {
        let [x, y, rotation, u, v, spin, pull_x, pull_y, drag, remaining] = &mut self.columns;
        for (place, speed, pull) in [(x, u, pull_x), (y, v, pull_y)] {
            for (((place, speed), pull), drag) in
                place.iter_mut().zip(speed).zip(&*pull).zip(&*drag)
            {
                *speed += pull * dt;
                *place += *speed * dt;
                *speed *= (1.0 - drag * dt).max(0.0);
            }
        }
        let mut dead = 0_u32;
        for ((rotation, spin), remaining) in rotation.iter_mut().zip(&*spin).zip(remaining) {
            *rotation += spin * dt;
            *remaining -= dt;
            dead += u32::from(*remaining <= 0.0);
        }
        let mut slot = 0;
        for _ in 0..dead {
            slot += self.columns[9][slot..]
                .iter()
                .position(|remaining| *remaining <= 0.0)
                .unwrap_or_default();
            died(&self.remove(slot));
        }
    }

    /// Each fleck's fixed data, position and rotation, and the fraction of its life that has
    /// passed.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Birth, Vec2, f32, f32)> {
        let [x, y, rotation, .., remaining] = &self.columns;
        self.births.iter().enumerate().map(|(at, birth)| {
            (birth, Vec2::new(x[at], y[at]), rotation[at], 1.0 - remaining[at] / birth.lifetime)
        })
    }
}
