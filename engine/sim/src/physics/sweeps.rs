//! Finding what fast bodies met between the start of a step and its end.
//!
//! The solver stops a fast body at static pieces, and at moving ones if it has continuous collision.
//! It never tests two such bodies against each other, and it mostly sees a sensor only at the start
//! of a step. Here each move is taken to be a straight line, with no turn.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Vec3};
use rapier2d::prelude::{Collider, ColliderHandle, Pose, RigidBodyHandle, RigidBodyType};

use super::solid::Obstacle;
use super::solver::{Solver, owner};
use super::{Physics, Solid};

/// A body that is awake, as it was before a step.
pub(super) struct Start {
    pub(super) body: RigidBodyHandle,
    pose: Pose,
    /// Its velocity and its spin.
    pub(super) motion: Vec3,
}

/// How far each body moved in a step, by the parts of its handle. Any other stayed where it was.
struct Moves(BTreeMap<(u32, u32), DVec2>);

/// A piece, and its move in the step.
struct Path<'a> {
    piece: &'a Collider,
    body: RigidBodyHandle,
    /// The piece before the move.
    start: Solid,
    by: DVec2,
}

impl Physics {
    /// The awake bodies that the solver moves, in order of handle.
    pub(super) fn starts(&self) -> Vec<Start> {
        let moving = self.solver.bodies.iter().filter(|(_, body)| {
            // A body that a script positions may have been sent anywhere, so it has no path.
            let kinds = [RigidBodyType::Dynamic, RigidBodyType::KinematicVelocityBased];
            kinds.contains(&body.body_type()) && !body.is_sleeping()
        });
        let start = |(handle, body): (_, &rapier2d::prelude::RigidBody)| Start {
            body: handle,
            pose: *body.position(),
            motion: body.linvel().extend(body.angvel()),
        };
        moving.map(start).collect()
    }

    /// Stops the bodies that went through each other in this step, and notes the sensors that were
    /// crossed.
    pub(super) fn sweep(&mut self, starts: &[Start]) {
        let solver = &self.solver;
        let is_watchful = solver.colliders.iter().any(|(_, piece)| piece.is_sensor())
            || solver.bodies.iter().any(|(_, body)| body.is_ccd_enabled());
        if !is_watchful {
            return;
        }
        let moves = starts.iter().map(|start| {
            let end = solver.bodies[start.body].translation();
            (start.body.into_raw_parts(), end.as_dvec2() - start.pose.translation.as_dvec2())
        });
        let mut moves = Moves(moves.filter(|(_, by)| *by != DVec2::ZERO).collect());
        let pairs = self.close_pairs(&moves);
        self.stop_at_impacts(&pairs, &mut moves);
        self.note_crossings(&pairs, &moves);
    }

    /// Notes the sensors that a character crossed in the move that it has just made.
    pub(super) fn sweep_character(&mut self, body: RigidBodyHandle, by: DVec2) {
        let moves = Moves([(body.into_raw_parts(), by)].into());
        self.note_crossings(&self.close_pairs(&moves), &moves);
    }

    /// The pairs of pieces that may have met, of which one moved fast enough to skip something.
    fn close_pairs(&self, moves: &Moves) -> Vec<[ColliderHandle; 2]> {
        let (solver, mut fast) = (&*self.solver, Vec::new());
        let mut pairs = BTreeSet::new();
        let mut add = |a: ColliderHandle, b: ColliderHandle| {
            if self.may_meet(&solver.colliders[a], &solver.colliders[b]) {
                let (a, b) = (a.into_raw_parts(), b.into_raw_parts());
                pairs.insert([a.min(b), a.max(b)]);
            }
        };
        for (&(index, generation), by) in &moves.0 {
            let body = &solver.bodies[RigidBodyHandle::from_raw_parts(index, generation)];
            for &handle in body.colliders() {
                if by.length() <= f64::from(solver.colliders[handle].shape().ccd_thickness()) / 2.0
                {
                    continue;
                }
                let path = moves.path(solver, handle);
                for (_, other) in self.handles_along(&path.start, path.by, 0.0) {
                    add(handle, other);
                }
                fast.push((path.bounds(), handle));
            }
        }
        // The solver's tree has only where pieces ended, so it misses two paths that cross.
        fast.sort_by(|([a, _], _), ([b, _], _)| a.x.total_cmp(&b.x));
        for (at, &([low, high], handle)) in fast.iter().enumerate() {
            let later =
                fast[at + 1..].iter().take_while(|([other_low, _], _)| other_low.x <= high.x);
            for &([other_low, other_high], other) in later {
                if other_low.y <= high.y && other_high.y >= low.y {
                    add(handle, other);
                }
            }
        }
        let handle = |(index, generation)| ColliderHandle::from_raw_parts(index, generation);
        pairs.into_iter().map(|pair| pair.map(handle)).collect()
    }

    /// Whether two pieces should notice each other, in a way that the solver can miss.
    fn may_meet(&self, a: &Collider, b: &Collider) -> bool {
        let Some((first, second)) = a.parent().zip(b.parent()) else { return false };
        if first == second || !a.collision_groups().test(b.collision_groups()) {
            return false;
        }
        if a.is_sensor() || b.is_sensor() {
            return true;
        }
        let bodies = [first, second].map(|handle| &self.solver.bodies[handle]);
        let is_unswept = |own: usize| {
            let (own, other) = (bodies[own], bodies[1 - own]);
            own.is_ccd_enabled() && (other.is_ccd_enabled() || !own.is_ccd_active())
        };
        let is_one_way =
            |piece| self.bodies.get(owner(piece)).is_some_and(|body| body.form.one_way.is_some());
        bodies.iter().all(|body| body.is_dynamic())
            && (is_unswept(0) || is_unswept(1))
            && !is_one_way(a)
            && !is_one_way(b)
            && self.solver.joints.joints_between(first, second).next().is_none()
    }

    /// Takes bodies back to where they first touched. They keep their velocities, so the next step
    /// solves the impact, as it does when the solver itself stops a body.
    fn stop_at_impacts(&mut self, pairs: &[[ColliderHandle; 2]], moves: &mut Moves) {
        // The solver has already made a contact of any smaller gap.
        let margin = f64::from(Solver::parameters().prediction_distance());
        let impact = |solver: &Solver, moves: &Moves, pair: [ColliderHandle; 2]| {
            let [a, b] = pair.map(|handle| moves.path(solver, handle));
            let is_solid = !a.piece.is_sensor() && !b.piece.is_sensor();
            Some(([a.body, b.body], a.meeting(&b, margin).filter(|_| is_solid)?))
        };
        let mut impacts: Vec<_> = pairs
            .iter()
            .filter_map(|&pair| Some((impact(&self.solver, moves, pair)?.1, pair)))
            .collect();
        impacts.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, pair) in impacts {
            // An earlier impact may have changed either path.
            let Some((bodies, share)) = impact(&self.solver, moves, pair) else { continue };
            for body in bodies {
                let key = body.into_raw_parts();
                let Some(by) = moves.0.get(&key).copied() else { continue };
                let mut pose = *self.solver.bodies[body].position();
                pose.translation = (pose.translation.as_dvec2() - by * (1.0 - share)).as_vec2();
                self.solver.put(body, pose);
                moves.0.insert(key, by * share);
            }
        }
    }

    fn note_crossings(&mut self, pairs: &[[ColliderHandle; 2]], moves: &Moves) {
        let crossed = pairs.iter().filter(|pair| {
            let [a, b] = pair.map(|handle| moves.path(&self.solver, handle));
            // The solver will see for itself those that end up overlapping.
            let is_clear = || Obstacle::new(&Solid::of(a.piece), &Solid::of(b.piece)).gap().0 > 0.0;
            (a.piece.is_sensor() || b.piece.is_sensor())
                && a.meeting(&b, 0.0).is_some()
                && is_clear()
        });
        self.events.crossings.extend(crossed.map(|pair| pair.map(ColliderHandle::into_raw_parts)));
    }
}

impl Moves {
    fn path<'a>(&self, solver: &'a Solver, handle: ColliderHandle) -> Path<'a> {
        let piece = &solver.colliders[handle];
        let body = piece.parent().unwrap_or(RigidBodyHandle::invalid());
        let by = self.0.get(&body.into_raw_parts()).copied().unwrap_or_default();
        Path { piece, body, start: Solid::of(piece).moved(-by), by }
    }
}

impl Path<'_> {
    /// The corners of a rectangle that holds the whole path.
    fn bounds(&self) -> [DVec2; 2] {
        let (middle, half) =
            (self.start.centre + self.by / 2.0, self.start.half_bounds() + self.by.abs() / 2.0);
        [middle - half, middle + half]
    }

    /// The share of the step after which two pieces first touch, if they started more than
    /// `margin` apart.
    fn meeting(&self, other: &Self, margin: f64) -> Option<f64> {
        let (way, length) = (self.by - other.by).normalize_and_length();
        let obstacle = Obstacle::new(&other.start, &self.start);
        if length == 0.0 || obstacle.gap().0 <= margin {
            return None;
        }
        obstacle.cast(way, 0.0).map(|(distance, _)| distance / length).filter(|share| *share < 1.0)
    }
}
