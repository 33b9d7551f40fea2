use super::{Collider, unit};
use crate::Problem;
use crate::components::prelude::*;

/// Makes a collider move as far as a script asks and as solids allow, sliding along what it meets.
#[component(key = "sindri.physics2d.character")]
#[derive(Copy)]
#[non_exhaustive]
pub struct Character {
    /// How far it stays from what it touches.
    #[field(default = 0.01, above = 0)]
    pub skin: f32,
    /// The most surfaces that it slides along in one move.
    #[field(default = 8, min = 1, max = 32)]
    pub max_iterations: u32,
    /// The direction that is up for it. Its length must be 1.
    #[field(default = [0.0, 1.0])]
    pub up: [f32; 2],
    /// The steepest ground that it walks on, in radians.
    #[field(default = std::f32::consts::FRAC_PI_4, radians, min = 0, max = std::f32::consts::FRAC_PI_2, must = "be from 0 to π/2 radians")]
    pub max_slope_angle: f32,
    /// How far down it follows the ground, as on a slope or a stair.
    #[field(min = 0)]
    pub snap_distance: f32,
    /// The tallest ledge that it walks onto.
    #[field(min = 0)]
    pub step_height: f32,
    /// Whether it moves with what it stands on.
    #[field(default = true)]
    pub carry_platforms: bool,
}

impl Checked for Character {
    fn broken_rule(&self) -> Option<BrokenRule> {
        unit("up", self.up)
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let (all, entity) = (binder.siblings, binder.entity);
        let Some(collider) = all.colliders.get(entity) else { return binder.needs(Collider::KEY) };
        if collider.pieces().iter().filter(|piece| !piece.sensor).count() != 1
            || all.tilemap_colliders.get(entity).is_some()
        {
            binder.refuse(
                &[],
                Problem::invalid("a character needs exactly one solid piece")
                    .help("any others must be sensors"),
            );
        }
        if all.rigid_bodies.get(entity).is_some() {
            binder.refuse(
                &[],
                Problem::invalid("a character cannot have a rigid body too")
                    .help("remove one of them"),
            );
        }
    }
}
