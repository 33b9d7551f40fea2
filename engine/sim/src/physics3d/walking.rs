//! Puts together a character's whole move in a step: its ride on a platform, and then its own.

use glam::Vec3;
use gullin_world::components::Character3d;
use gullin_world::{EntityId, World};
use rapier3d::prelude::{Collider, Pose};

use super::character::Controller;
use super::dynamics::Dynamics;
use super::moving::CharacterState;
use super::solids::Path;
use super::{Carry, Filter, Motion, Movement};

/// The longest leg of a move among blocks, in cells.
const CELLS_IN_A_LEG: f32 = 8.0;

/// The most legs in one move. The rest of a longer move is dropped.
const MOST_LEGS: usize = 512;

/// A character that is in the solver.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub(super) entity: EntityId,
    pub(super) settings: &'a Character3d,
    /// Its one solid piece.
    pub(super) piece: &'a Collider,
}

impl Walker<'_> {
    /// The pieces that stop it.
    fn filter(&self, ignored: Option<EntityId>) -> Filter {
        let mask = self.piece.collision_groups().filter.bits();
        Filter { mask, sensors: false, exclude: [Some(self.entity), ignored] }
    }
}

impl Movement {
    /// Adds one leg of a move, after which `left` is still to go. Returns whether to go on.
    fn add_leg(&mut self, leg: Self, left: Vec3, slides: bool) -> bool {
        let goes_on = leg.collisions.is_empty() || slides && leg.translation.length() > 1e-4;
        for mut collision in leg.collisions {
            collision.translation_applied += self.translation;
            collision.translation_remaining += left;
            self.collisions.push(collision);
        }
        self.translation += leg.translation;
        self.grounded = leg.grounded;
        self.sliding_down_slope |= leg.sliding_down_slope;
        goes_on
    }
}

impl Dynamics {
    pub(super) fn plan_motion(
        &self,
        world: &World,
        walker: Walker<'_>,
        state: &CharacterState,
    ) -> Motion {
        let platform = self.ride(world, walker, state);
        let carried = platform.as_ref().map_or(Vec3::ZERO, |carry| carry.motion.translation);
        let (by, snaps) = state.request.unwrap_or_default();
        let mut movement = Movement {
            translation: self.way_out_of_blocks(world, walker, carried),
            ..Movement::default()
        };
        let mut ground = None;
        for (done, leg) in (1..).zip(self.legs_of(world, walker, by)) {
            let controller =
                self.controller(world, walker, carried + movement.translation, leg, None);
            let part = controller.walk(leg, snaps);
            ground = controller.ground(part.translation);
            if !movement.add_leg(part, by - leg * done as f32, walker.settings.slide) {
                break;
            }
        }
        let ground_walkable = ground.as_ref().is_some_and(|ground| ground.is_walkable);
        Motion {
            platform,
            movement,
            grounded: ground_walkable && by.dot(walker.settings.up.into()) <= 0.0,
            ground_walkable,
            ground_started_penetrating: ground.as_ref().is_some_and(|ground| ground.is_penetrating),
            ground: ground.map(|ground| ground.hit),
        }
    }

    /// Moves a character by as much as the body that it stood on has carried its origin.
    fn ride(&self, world: &World, walker: Walker<'_>, state: &CharacterState) -> Option<Carry> {
        let (entity, handle, before) = state.support.filter(|_| walker.settings.carry_platforms)?;
        let now = self.solver.bodies.get(handle)?.position();
        let origin = self.solver.bodies[walker.piece.parent()?].translation();
        let on_platform = before.inverse_transform_point(origin);
        // Written like this, a body that has not moved gives exactly zero.
        let turned = now.rotation * on_platform - before.rotation * on_platform;
        let requested = now.translation - before.translation + turned;
        let mut motion = Movement::default();
        let legs = self.legs_of(world, walker, requested).filter(|_| requested != Vec3::ZERO);
        for (done, leg) in (1..).zip(legs) {
            let part =
                self.controller(world, walker, motion.translation, leg, Some(entity)).ride(leg);
            if !motion.add_leg(part, requested - leg * done as f32, false) {
                break;
            }
        }
        Some(Carry { entity, requested, motion })
    }

    /// Gathers all that a character could meet in a move, once it has already `moved` so far.
    fn controller<'a>(
        &self,
        world: &World,
        walker: Walker<'a>,
        moved: Vec3,
        by: Vec3,
        ignored: Option<EntityId>,
    ) -> Controller<'a> {
        let Walker { settings, piece, .. } = walker;
        let start = Pose::from_parts(piece.translation() + moved, piece.rotation());
        // Sliding can turn a move in any direction.
        let reach = by.length() + Controller::reach(settings, piece.shape());
        let half_size = piece.compute_aabb().half_extents() + reach;
        let around = Path::at(start.translation.as_dvec3(), half_size.as_dvec3());
        let filter = walker.filter(ignored);
        let mut solids = self.solids_along(world, around, filter);
        for blocks in self.blocks_for(world, filter) {
            solids.extend(blocks.solids_at(around));
        }
        Controller::new(settings, piece.shape(), start, solids)
    }

    /// Splits a move into equal legs. Among blocks they are short, because all those that are within
    /// a leg's length must be gathered for it. There is always at least one.
    fn legs_of(&self, world: &World, walker: Walker<'_>, by: Vec3) -> impl Iterator<Item = Vec3> {
        let cell = self
            .blocks_for(world, walker.filter(None))
            .map(|blocks| blocks.cell_size())
            .reduce(f64::min);
        let count =
            cell.map_or(1.0, |cell| (by.length() / (cell as f32 * CELLS_IN_A_LEG)).ceil().max(1.0));
        std::iter::repeat_n(by / count, (count as usize).min(MOST_LEGS))
    }

    /// The move that frees a character which is buried in blocks, once it has `moved` so far.
    fn way_out_of_blocks(&self, world: &World, walker: Walker<'_>, moved: Vec3) -> Vec3 {
        let piece = walker.piece;
        let pose = Pose::from_parts(piece.translation() + moved, piece.rotation());
        let mut all = self.blocks_for(world, walker.filter(None));
        all.find_map(|blocks| blocks.way_out(&[(piece, pose)])).unwrap_or_default()
    }
}
