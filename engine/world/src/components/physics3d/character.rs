use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::Vec3;

use super::{Collider3d, has_derived_collider};
use crate::Problem;
use crate::components::prelude::*;

/// Makes a 3D collider move as far as a script asks and as solids allow, sliding along what it meets.
#[component(key = "sindri.physics3d.character")]
#[derive(Copy)]
#[non_exhaustive]
pub struct Character3d {
    /// The direction that is up for it. Its length must be 1.
    #[field(default = [0.0, 1.0, 0.0])]
    pub up: [f32; 3],
    /// How far it stays from what it touches.
    #[field(default = 0.01, above = 0, max = 1000)]
    pub skin: f32,
    /// Whether it slides along what it hits. Without this, it stops there.
    #[field(default = true)]
    pub slide: bool,
    /// The steepest ground that it walks on, in radians.
    #[field(default = FRAC_PI_4, radians, min = 0, max = FRAC_PI_2, must = "be from 0 to π/2 radians")]
    pub max_slope_angle: f32,
    /// The gentlest slope that a downward move slides it down, in radians.
    #[field(default = FRAC_PI_4, radians, min = 0, max = FRAC_PI_2, must = "be from 0 to π/2 radians")]
    pub min_slide_angle: f32,
    /// How far down it follows the ground, as on a slope or a stair.
    #[field(min = 0, max = 1000)]
    pub snap_distance: f32,
    /// The tallest ledge that it walks onto.
    #[field(min = 0, max = 1000)]
    pub step_height: f32,
    /// How much free room it needs on top of a ledge, to walk onto it.
    #[field(default = 0.1, min = 0, max = 1000)]
    pub step_min_width: f32,
    /// Whether it walks onto dynamic bodies too.
    pub step_dynamic_bodies: bool,
    /// Whether it moves with what it stands on.
    #[field(default = true)]
    pub carry_platforms: bool,
}

impl Checked for Character3d {
    fn broken_rule(&self) -> Option<BrokenRule> {
        rule((Vec3::from(self.up).length() - 1.0).abs() <= 1e-4, "up", "have a length of 1")
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let (all, entity) = (binder.siblings, binder.entity);
        let Some(collider) = all.colliders_3d.get(entity) else {
            return binder.needs(Collider3d::KEY);
        };
        let solids = collider.pieces().iter().filter(|piece| !piece.sensor).count();
        if solids != 1 || has_derived_collider(binder) {
            let problem = Problem::invalid("a character needs exactly one solid piece");
            let help = "any other pieces must be sensors, and it can have no other collider";
            binder.refuse(&[], problem.help(help));
        }
        if all.rigid_bodies_3d.get(entity).is_some() {
            let problem = Problem::invalid("a character cannot have a rigid body too");
            binder.refuse(&[], problem.help("remove one of them"));
        }
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
