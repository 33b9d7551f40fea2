//! Taking a character up ledges and slopes.
//!
//! Rapier's own stepping presses the character down again by as much as it rose, so a round one slides
//! back off any ledge that is taller than its radius. And on a slope, it lets the downward part of a
//! move cancel the part that goes uphill.

use glam::Vec3;
use rapier3d::parry::query::ShapeCastHit;
use rapier3d::prelude::Ray;

use super::character::Controller;
use super::solids::Solid;
use super::{Collision, Movement};

/// The most times that a character steps up in one move. A round one takes several to roll over an edge.
const MOST_STEPS: usize = 32;

/// How far in from a ledge's edge its top is tested.
const INSET: f32 = 0.01;

/// Two surfaces are equally steep if the upward parts of their normals differ by less than this.
const SAME_SLOPE: f32 = 1e-3;

/// Where a character takes its move up again, and what is then left of that move.
type Restart = (Vec3, Vec3);

impl Controller<'_> {
    /// Slides from an offset, and steps onto each ledge in the way that is low enough.
    pub(super) fn slide_and_step(&self, from: Vec3, by: Vec3) -> Movement {
        let (mut movement, mut earlier) = (self.sweep(from, by, self.settings.slide), Vec::new());
        for _ in 0..MOST_STEPS {
            let mut collisions = movement.collisions.iter().enumerate();
            let step =
                collisions.find_map(|(at, collision)| Some((at, self.way_up(collision, by)?)));
            let Some((at, (landing, rest))) = step else { break };
            earlier.extend_from_slice(&movement.collisions[..=at]);
            movement = self.sweep(landing, rest, self.settings.slide);
        }
        movement.collisions.splice(..0, earlier);
        movement
    }

    /// How to go on from a hit on something that rises ahead, if sliding along it is not the way.
    fn way_up(&self, collision: &Collision, asked: Vec3) -> Option<Restart> {
        let (normal, left) = (collision.hit.normal.as_vec3(), collision.translation_remaining);
        let level = left.reject_from_normalized(self.up());
        let (ahead, distance) = level.normalize_and_length();
        if distance < 1e-5 || ahead.dot(normal) > -SAME_SLOPE || ahead.dot(asked) <= 0.0 {
            return None;
        }
        let holds_it_up = self.is_walkable(normal)
            && normal.dot(self.up()) >= libm::cosf(self.settings.min_slide_angle);
        let walks_uphill = self.settings.slide && holds_it_up && left.dot(self.up()) < -1e-5;
        self.step_onto(collision, ahead, distance)
            .or(walks_uphill.then_some((collision.translation_applied, level)))
    }

    /// Steps onto what was hit, if that is a ledge which is low enough and has room on it.
    fn step_onto(&self, collision: &Collision, ahead: Vec3, distance: f32) -> Option<Restart> {
        let (settings, up) = (self.settings, self.up());
        let (from, left) = (collision.translation_applied, collision.translation_remaining);
        if settings.step_height == 0.0 {
            return None;
        }
        let highest = settings.step_height + settings.skin;
        let rise =
            self.nearest_hit(from, up, highest).map_or(highest, |(_, hit)| hit.time_of_impact);
        let (raised, room) = (from + up * rise, settings.step_min_width.max(2.0 * settings.skin));
        if self.nearest_hit(raised, ahead, room).is_some() {
            return None;
        }
        let (ledge, top) = self.nearest_hit(raised + ahead * room, -up, rise)?;
        let feet = self.shape.as_support_map()?.support_point(&self.pose_after(from), -up);
        let is_low = (top.witness1 - feet).dot(up) <= settings.step_height - settings.skin + 1e-3;
        let normal = self.normal_on_top(ledge, &top);
        let is_ledge = self.is_walkable(normal)
            && (normal - collision.hit.normal.as_vec3()).dot(up) > SAME_SLOPE;
        if !is_low || !is_ledge || ledge.is_dynamic && !settings.step_dynamic_bodies {
            return None;
        }
        let forward = distance.min(room);
        let drop = self
            .nearest_hit(raised + ahead * forward, -up, rise)
            .map_or(rise, |(_, hit)| hit.time_of_impact);
        let rest = ahead * (distance - forward) + up * left.dot(up).max(0.0);
        Some((raised + ahead * forward - up * drop, rest))
    }

    /// A round character meets an edge at a slant, so the ledge itself is tested, just inside that edge.
    fn normal_on_top(&self, ledge: &Solid, hit: &ShapeCastHit) -> Vec3 {
        let up = self.up();
        let inward = -hit.normal1.reject_from_normalized(up).normalize_or_zero();
        let ray = Ray::new(hit.witness1 + (inward + up * 10.0) * INSET, -up);
        let top = ledge.shape.cast_ray_and_get_normal(&ledge.pose, &ray, 20.0 * INSET, true);
        top.filter(|top| top.time_of_impact > 0.0).map_or(hit.normal1, |top| top.normal)
    }
}
