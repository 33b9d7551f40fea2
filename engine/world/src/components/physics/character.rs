use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Collider, acute, unit};
use crate::Problem;
use crate::components::binder::Binder;
use crate::components::registry::Declared;
use crate::components::rules::{Rule, Ruled, first, not_negative, positive, rule};

/// `sindri.physics2d.character`: a collider that moves as far as a script asks, and as solids allow.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Character {
    /// How far it stays from what it touches.
    pub skin: f32,
    /// The most surfaces that it slides along in one move.
    pub max_iterations: u32,
    /// With a length of 1.
    pub up: [f32; 2],
    /// The steepest ground that it walks on, in radians.
    pub max_slope_angle: f32,
    /// How far down it follows the ground.
    pub snap_distance: f32,
    /// The tallest ledge that it walks onto.
    pub step_height: f32,
    /// Whether it moves with what it stands on.
    pub carry_platforms: bool,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            skin: 0.01,
            max_iterations: 8,
            up: [0.0, 1.0],
            max_slope_angle: std::f32::consts::FRAC_PI_4,
            snap_distance: 0.0,
            step_height: 0.0,
            carry_platforms: true,
        }
    }
}

impl Ruled for Character {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            positive("skin", self.skin),
            rule((1..=32).contains(&self.max_iterations), "max_iterations", "be from 1 to 32"),
            unit("up", self.up),
            acute("max_slope_angle", self.max_slope_angle),
            not_negative("snap_distance", self.snap_distance),
            not_negative("step_height", self.step_height),
        ])
    }
}

impl Declared for Character {
    const KEY: &str = "sindri.physics2d.character";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        let (all, entity) = (binder.siblings, binder.entity);
        let Some(collider) = all.colliders.get(entity) else { return binder.needs(Collider::KEY) };
        if collider.pieces().iter().filter(|it| !it.sensor).count() != 1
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
