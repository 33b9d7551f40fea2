//! Moves characters, and keeps their state from one step to the next.

use glam::{DVec2, Vec2};
use gullin_world::components::Character;
use gullin_world::{EntityId, Problem, World};
use rapier2d::prelude::{Pose, RigidBodyHandle};
use serde::Serialize;

use super::character::Controller;

use super::{Motion, Physics, poses};

#[derive(Clone, Default, Serialize)]
pub(super) struct Mover {
    /// The move that a script asked for, and whether to snap to the ground.
    request: Option<(Vec2, bool)>,
    motion: Option<Motion>,
    /// The body that the character stood on, and where that body was.
    support: Option<(EntityId, RigidBodyHandle, Pose)>,
}

impl Mover {
    pub(super) fn lose_support(&mut self) {
        self.support = None;
    }

    /// Records that what it stands on has moved with the whole scene, and so did not carry it.
    pub(super) fn shift_support(&mut self, is_shifted: impl Fn(EntityId) -> bool, by: Vec2) {
        if let Some((_, _, pose)) =
            self.support.as_mut().filter(|(platform, ..)| is_shifted(*platform))
        {
            pose.translation += by;
        }
    }
}

impl Physics {
    /// Replaces the move that a character will make after the next solve.
    pub fn move_character(
        &mut self,
        world: &World,
        entity: EntityId,
        by: Vec2,
        snaps: bool,
    ) -> Result<(), Problem> {
        if world.get::<Character>(entity).is_none() {
            return Err(Problem::invalid(format!(
                "entity `{}` has no `sindri.physics2d.character`",
                world.label(entity)
            )));
        }
        self.characters.get_or_default(entity).request = Some((by, snaps));
        Ok(())
    }

    /// A character's last move, without any entity that is now gone or inactive.
    pub fn character_motion(&self, world: &World, entity: EntityId) -> Option<Motion> {
        let mut motion =
            self.characters.get(entity).filter(|_| world.is_active(entity))?.motion.clone()?;
        for slide in [&mut motion.slide, &mut motion.carry] {
            slide.collisions.retain(|hit| world.is_active(hit.entity));
        }
        motion.platform.take_if(|platform| !world.is_active(*platform));
        if motion.ground.take_if(|ground| !world.is_active(ground.entity)).is_some() {
            (motion.grounded, motion.ground_walkable) = (false, false);
        }
        Some(motion)
    }

    /// Moves every character in order of handle. Each sees the new positions of those before it.
    pub(super) fn move_characters(&mut self, world: &mut World) {
        let mut all: Vec<_> =
            world.active::<Character>().map(|(entity, character)| (entity, *character)).collect();
        all.sort_unstable_by_key(|entry| entry.0);
        let idle: Vec<_> = self
            .characters
            .owners()
            .filter(|entity| all.binary_search_by_key(entity, |entry| entry.0).is_err())
            .collect();
        for entity in idle {
            _ = self.characters.remove(entity);
        }
        for (entity, settings) in all {
            let mover = std::mem::take(self.characters.get_or_default(entity));
            if let Some(motion) = self.plan_motion(entity, &settings, &mover) {
                self.carry_out(world, entity, motion);
            }
        }
    }

    fn plan_motion(&self, entity: EntityId, settings: &Character, mover: &Mover) -> Option<Motion> {
        let (body, solver) = (self.bodies.get(entity)?, &self.solver);
        let solved = &solver.bodies[body.handle];
        let piece = solved
            .colliders()
            .iter()
            .map(|&handle| &solver.colliders[handle])
            .find(|piece| !piece.is_sensor())?;
        let is_dropping = body.dropping > 0.0;
        let carrier = mover.support.filter(|_| settings.carry_platforms).and_then(
            |(platform, handle, before)| {
                let other = self.bodies.get(platform).filter(|body| {
                    body.handle == handle && !(is_dropping && body.form.one_way.is_some())
                })?;
                Some((
                    platform,
                    carried(solved.translation(), &before, solver.bodies[other.handle].position()),
                ))
            },
        );
        let (by, snaps) = mover
            .request
            .unwrap_or((Vec2::ZERO, mover.motion.as_ref().is_some_and(|motion| motion.grounded)));
        Some(Controller { physics: self, settings, piece, is_dropping, ignored: None }.run(
            by.as_dvec2(),
            snaps,
            carrier,
        ))
    }

    /// Applies a character's move. Its position is set directly, and not through a velocity, so
    /// that it pushes nothing.
    fn carry_out(&mut self, world: &mut World, entity: EntityId, motion: Motion) {
        let (Some(body), solver) = (self.bodies.get_mut(entity), &mut *self.solver) else { return };
        let mut pose = *solver.bodies[body.handle].position();
        let arrival = (pose.translation.as_dvec2() + motion.translation()).as_vec2();
        if std::mem::replace(&mut pose.translation, arrival) != arrival && arrival.is_finite() {
            body.seen = poses::place(world, entity, &pose, false);
            solver.put(body.handle, pose);
            let handle = body.handle;
            self.sweep_character(handle, motion.translation());
        }
        let solver = &self.solver;
        let support = motion.ground.filter(|_| motion.grounded).and_then(|ground| {
            let handle = self.bodies.get(ground.entity)?.handle;
            Some((ground.entity, handle, *solver.bodies[handle].position()))
        });
        *self.characters.get_or_default(entity) =
            Mover { request: None, motion: Some(motion), support };
    }
}

/// Returns how far a body's movement carried a point. A body that has not moved gives exactly zero.
fn carried(point: Vec2, before: &Pose, now: &Pose) -> DVec2 {
    let [old, new] =
        [before, now].map(|pose| Vec2::new(pose.rotation.cos(), pose.rotation.sin()).as_dvec2());
    let own = DVec2::new(old.x, -old.y).rotate(point.as_dvec2() - before.translation.as_dvec2());
    now.translation.as_dvec2() - before.translation.as_dvec2() + (new - old).rotate(own)
}
