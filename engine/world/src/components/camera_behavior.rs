use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Reference;
use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative, rule, share};
use crate::EntityId;

/// `sindri.camera.behavior`: how a camera moves by itself. Its running state is kept here too.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct CameraBehavior {
    /// What it goes after.
    pub follow: Option<Follow>,
    /// Where it must stay.
    pub confine: Option<Confine>,
    /// How it shakes.
    pub shake: Shake,
}

/// Going after an entity.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Follow {
    pub(crate) target: Reference,
    /// From the target to where the camera wants to be. Z has no effect.
    pub offset: [f32; 3],
    /// The width and the height within which the target can move freely.
    pub dead_zone: [f32; 2],
    /// How quickly it catches up, each second.
    pub smoothing: f32,
    /// Its greatest speed on each axis, or zero.
    pub max_speed: f32,
    /// How it shows more of the way ahead in a portrait frame.
    pub look_ahead: Option<LookAhead>,
}

/// Leading a target sideways.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct LookAhead {
    /// How far, as a fraction of half the view's width.
    pub fraction: f32,
    /// Where the target was.
    pub previous_x: Option<f32>,
    /// How far it has gone lately.
    pub travel: f32,
    /// The way that it is taken to be going: −1, 0 or 1.
    pub direction: f32,
    /// How far ahead the camera is looking now.
    pub offset: f32,
}

/// A rectangle in the world.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Confine {
    /// Its lower left.
    pub min: [f32; 2],
    /// Its upper right.
    pub max: [f32; 2],
    /// Whether it holds all that the camera sees, and not only the camera.
    #[serde(default)]
    pub contain_view: bool,
}

/// Shaking that dies away.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Shake {
    /// From 0 to 1. The shaking goes by its square.
    pub trauma: f32,
    /// How far it moves at full trauma.
    pub strength: f32,
    /// The trauma that it loses each second.
    pub decay: f32,
    /// In radians a second.
    pub frequency: f32,
    /// How far round it has got.
    pub phase: f32,
    /// How far it has moved the camera now.
    pub offset: [f32; 2],
}

impl Follow {
    /// What it goes after, if that was found.
    pub fn target(&self) -> Option<EntityId> {
        self.target.entity
    }

    /// Goes after another entity, which has this id in its scene, if it has one.
    pub fn set_target(&mut self, entity: EntityId, id: Option<Arc<str>>) {
        self.target = Reference { id: id.unwrap_or_default(), entity: Some(entity) };
        self.look_ahead.iter_mut().for_each(|it| it.previous_x = None);
    }
}

impl Default for Follow {
    fn default() -> Self {
        Self {
            target: Reference::default(),
            offset: [0.0; 3],
            dead_zone: [0.0; 2],
            smoothing: 8.0,
            max_speed: 0.0,
            look_ahead: None,
        }
    }
}

impl Default for Shake {
    fn default() -> Self {
        Self {
            trauma: 0.0,
            strength: 0.12,
            decay: 2.8,
            frequency: 57.0,
            phase: 0.0,
            offset: [0.0; 2],
        }
    }
}

impl Ruled for CameraBehavior {
    fn broken_rule(&self) -> Option<Rule> {
        let following = |it: &Follow| {
            first([
                not_negative("follow.dead_zone", it.dead_zone[0].min(it.dead_zone[1])),
                not_negative("follow.smoothing", it.smoothing),
                not_negative("follow.max_speed", it.max_speed),
            ])
        };
        first([
            self.follow.as_ref().and_then(following),
            rule(
                self.confine.is_none_or(|it| it.min[0] <= it.max[0] && it.min[1] <= it.max[1]),
                "confine.max",
                "not be less than `min`",
            ),
            share("shake.trauma", self.shake.trauma),
            not_negative("shake.strength", self.shake.strength),
            not_negative("shake.decay", self.shake.decay),
            not_negative("shake.frequency", self.shake.frequency),
        ])
    }
}

impl Declared for CameraBehavior {
    const KEY: &str = "sindri.camera.behavior";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        if binder.siblings.cameras.get(binder.entity).is_none() {
            binder.needs("sindri.camera");
        }
    }
}
