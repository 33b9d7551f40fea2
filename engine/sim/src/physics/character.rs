//! Works out one move of one character: it is carried, slides, steps up, looks for the ground and
//! snaps to it.

use glam::{DVec2, Vec2};
use gullin_world::EntityId;
use gullin_world::components::Character;
use rapier2d::prelude::Collider;
use serde::Serialize;

use super::one_way::Face;
use super::queries::nearest;
use super::solid::Obstacle;
use super::solver::owner;
use super::{Hit, Physics, Solid};

/// How far down a character looks for ground, unless its `snap_distance` is greater.
const PROBE: f64 = 0.1;

/// A length below this is treated as a rounding error.
const TINY: f64 = 1e-7;

/// The result of a character's last move.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Motion {
    /// The result of the move that was asked for.
    pub slide: Slide,
    /// How far the character was lifted to step onto a ledge.
    pub step: DVec2,
    /// How far the character was then snapped down to the ground.
    pub snap: DVec2,
    /// Whether the character ended on ground that it can walk on.
    pub grounded: bool,
    /// What was under the character before it snapped.
    pub ground: Option<Hit>,
    /// Whether that ground is level enough to walk on.
    pub ground_walkable: bool,
    /// Whether the character was inside a solid when it looked for the ground.
    pub ground_started_penetrating: bool,
    /// The platform that carried the character, if one did.
    pub platform: Option<EntityId>,
    /// How far that platform moved.
    pub carry_requested: DVec2,
    /// The result of moving with the platform.
    pub carry: Slide,
}

/// The result of a move that slides along whatever is in the way.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Slide {
    /// How far the character got.
    pub translation: DVec2,
    /// The part of the move that was left when it ran out of iterations.
    pub remaining: DVec2,
    /// What the character hit, in order. Each distance is measured from the previous hit.
    pub collisions: Vec<Hit>,
    /// Whether it began inside a solid, which blocks the whole move.
    pub started_penetrating: bool,
    /// Whether it ran out of iterations.
    pub iteration_limit_reached: bool,
}

/// Moves one character among the world's solids.
#[derive(Clone, Copy)]
pub(super) struct Controller<'a> {
    pub(super) physics: &'a Physics,
    pub(super) settings: &'a Character,
    /// The character's one solid piece.
    pub(super) piece: &'a Collider,
    pub(super) is_dropping: bool,
    pub(super) ignored: Option<EntityId>,
}

impl Motion {
    /// The character's total movement.
    pub fn translation(&self) -> DVec2 {
        self.carry.translation + self.step + self.slide.translation + self.snap
    }
}

impl Controller<'_> {
    /// Works out the whole move. `carrier` is the platform that the character stood on, and how far
    /// that has moved.
    pub(super) fn run(
        self,
        asked: DVec2,
        snaps: bool,
        carrier: Option<(EntityId, DVec2)>,
    ) -> Motion {
        let (mut motion, mut shape, up) = (Motion::default(), Solid::of(self.piece), self.up());
        if let Some((platform, by)) = carrier {
            (motion.platform, motion.carry_requested) = (Some(platform), by);
            motion.carry = Self { ignored: Some(platform), ..self }.slide(shape, by);
            shape = shape.moved(motion.carry.translation);
        }
        motion.slide = self.slide(shape, asked);
        let is_rising = asked.dot(up) > TINY;
        if !is_rising && let Some((lift, stepped)) = self.step(shape, asked, &motion.slide) {
            (motion.step, motion.slide) = (lift, stepped);
        }
        shape = shape.moved(motion.step + motion.slide.translation);

        let reach = f64::from(self.settings.snap_distance);
        motion.ground_started_penetrating = self.is_penetrating(&shape);
        motion.ground = self.ground(&shape, reach.max(PROBE));
        motion.ground_walkable = motion.ground.is_some_and(|ground| self.is_walkable(&ground));
        if let Some(ground) = motion
            .ground
            .filter(|_| motion.ground_walkable && !is_rising && !motion.ground_started_penetrating)
        {
            let is_snapped = snaps && ground.distance <= reach;
            motion.snap = if is_snapped { -up * ground.distance + 0.0 } else { DVec2::ZERO };
            motion.grounded = is_snapped || self.is_touching(&ground);
        }
        motion
    }

    fn slide(&self, start: Solid, asked: DVec2) -> Slide {
        let mut slide =
            Slide { started_penetrating: self.is_penetrating(&start), ..Slide::default() };
        let mut left = if slide.started_penetrating { DVec2::ZERO } else { asked };
        for _ in 0..self.settings.max_iterations {
            if left.length() <= TINY {
                return slide;
            }
            let Some(hit) = self.sweep(&start.moved(slide.translation), left) else {
                slide.translation += left;
                return slide;
            };
            let travelled = left.normalize() * hit.distance;
            slide.translation += travelled;
            left -= travelled;
            left -= hit.normal * left.dot(hit.normal);
            let (rise, allowed) =
                (left.dot(self.up()), (asked - slide.translation).dot(self.up()).max(0.0));
            if hit.normal.dot(self.up()) > TINY && !self.is_walkable(&hit) && rise > allowed {
                left *= allowed / rise;
            }
            // The character is wedged between two surfaces, so it has nowhere left to go.
            if slide.collisions.last().is_some_and(|last| {
                left.dot(last.normal) < -TINY && hit.normal.dot(last.normal) <= 0.0
            }) {
                left = DVec2::ZERO;
            }
            slide.collisions.push(hit);
        }
        if left.length() > TINY {
            (slide.remaining, slide.iteration_limit_reached) = (left, true);
        }
        slide
    }

    /// Tries to step over whatever blocked a plain slide. Returns the lift and the move after it,
    /// if that gets farther.
    fn step(&self, start: Solid, asked: DVec2, plain: &Slide) -> Option<(DVec2, Slide)> {
        let (height, up) = (f64::from(self.settings.step_height), self.up());
        let sideways = asked - up * asked.dot(up);
        let is_worth_trying = height > 0.0
            && sideways.length() > self.skin()
            && plain.collisions.iter().any(|hit| !self.is_walkable(hit))
            && self
                .ground(&start, PROBE)
                .is_some_and(|ground| self.is_walkable(&ground) && self.is_touching(&ground));
        if !is_worth_trying || self.sweep(&start, up * height).is_some() {
            return None;
        }
        let mut over = self.slide(start.moved(up * height), sideways);
        let landing =
            self.ground(&start.moved(up * height + over.translation), height + 0.01 * self.skin())?;
        let gain = (over.translation - plain.translation).dot(sideways.normalize());
        over.translation -= up * landing.distance;
        (self.is_walkable(&landing) && gain > self.skin()).then_some((up * height, over))
    }

    /// Finds the ground under a shape. At the foot of a steep slope the shape touches two surfaces,
    /// and the walkable one is chosen.
    fn ground(&self, shape: &Solid, reach: f64) -> Option<Hit> {
        let hits = self.hits(shape, -self.up() * reach);
        let underfoot =
            hits.iter().copied().filter(|(hit, _)| self.is_walkable(hit) && self.is_touching(hit));
        nearest(underfoot).or(nearest(hits.iter().copied())).map(|found| found.0)
    }

    fn sweep(&self, shape: &Solid, by: DVec2) -> Option<Hit> {
        nearest(self.hits(shape, by).into_iter()).map(|found| found.0)
    }

    /// Returns, for each piece in the way, where a move would first come within the skin's width of
    /// it.
    fn hits(&self, shape: &Solid, by: DVec2) -> Vec<(Hit, &Collider)> {
        let (way, skin) = (by.normalize(), self.skin());
        let overlap = |solid: &Solid| {
            solid.extent(way.perp()) + shape.extent(way.perp())
                - (solid.centre - shape.centre).perp_dot(way).abs()
        };
        // A piece that the character would only brush, such as the next tile of a floor, is not in
        // its way. The character must clear such a piece slightly, unless it was placed flush
        // against something that it is now sliding along.
        let pieces: Vec<_> =
            self.solids(shape, by).map(|piece| (piece, Solid::of(piece))).collect();
        let graze = 0.1 * skin;
        let beside = pieces.iter().map(|piece| piece.1).filter(|solid| overlap(solid) <= graze);
        let room = beside.map(|solid| Obstacle::new(&solid, shape).gap().0).fold(skin, f64::min);
        let brush = if room < 0.5 * graze { graze } else { -graze.min(0.99 * room) };
        let hit = |piece: &Collider, solid: Solid| {
            let face = Face::of(piece, &self.physics.bodies);
            if overlap(&solid) <= brush
                || face.is_some_and(|face| self.is_dropping || !face.is_under(shape, 0.0))
            {
                return None;
            }
            let obstacle = Obstacle::new(&solid, shape);
            let (distance, normal) = match obstacle.gap() {
                (gap, normal) if gap <= skin => {
                    (way.dot(normal) < -TINY).then_some((0.0, normal))?
                }
                _ => obstacle.cast(way, skin).filter(|found| found.0 <= by.length())?,
            };
            let point = solid.meeting(&shape.moved(way * distance), normal);
            face.is_none_or(|face| face.admits(normal)).then_some(Hit {
                entity: owner(piece),
                point,
                normal,
                distance,
            })
        };
        pieces.into_iter().filter_map(|(piece, solid)| Some((hit(piece, solid)?, piece))).collect()
    }

    /// Whether the shape is inside a solid. A small overlap is allowed, because a dynamic body
    /// rests slightly inside a character, and must not pin it.
    fn is_penetrating(&self, shape: &Solid) -> bool {
        let mut two_sided = self
            .solids(shape, DVec2::ZERO)
            .filter(|piece| Face::of(piece, &self.physics.bodies).is_none());
        two_sided
            .any(|piece| Obstacle::new(&Solid::of(piece), shape).gap().0 < -self.skin().min(0.01))
    }

    fn solids(&self, shape: &Solid, by: DVec2) -> impl Iterator<Item = &Collider> {
        self.physics.pieces_along(shape, by, self.skin()).into_iter().filter(|piece| {
            !piece.is_sensor()
                && piece.collision_groups().test(self.piece.collision_groups())
                && ![Some(owner(self.piece)), self.ignored].contains(&Some(owner(piece)))
        })
    }

    fn is_walkable(&self, hit: &Hit) -> bool {
        let level = hit.normal.dot(self.up());
        level > TINY && level >= libm::cos(self.settings.max_slope_angle.into()) - 1e-4
    }

    fn is_touching(&self, ground: &Hit) -> bool {
        ground.distance * ground.normal.dot(self.up()) <= 0.01 * self.skin()
    }

    fn up(&self) -> DVec2 {
        Vec2::from(self.settings.up).as_dvec2().normalize()
    }

    fn skin(&self) -> f64 {
        self.settings.skin.into()
    }
}
