use std::sync::Arc;

use glam::{BVec2, Vec2};

use super::Reference;
use super::prelude::*;
use crate::EntityId;

/// Makes a camera follow an entity, stay within bounds, and shake. It holds its own running state too.
#[component(key = "sindri.camera.behavior")]
#[non_exhaustive]
pub struct CameraBehavior {
    /// The entity that the camera follows, and how.
    pub follow: Option<Follow>,
    /// The rectangle that the camera must stay within.
    pub confine: Option<Confine>,
    /// How the camera shakes.
    pub shake: Shake,
}

/// How a camera follows an entity.
#[fields]
pub struct Follow {
    /// The id of the entity to follow.
    #[field(live)]
    pub(crate) target: Reference,
    /// From the target to where the camera wants to be. Z has no effect.
    #[field(live)]
    pub offset: [f32; 3],
    /// The width and the height within which the target can move without moving the camera.
    #[field(min = 0, live)]
    pub dead_zone: [f32; 2],
    /// How quickly the camera catches up, each second.
    #[field(default = 8.0, min = 0, live)]
    pub smoothing: f32,
    /// The camera's greatest speed on each axis, or 0 for no limit.
    #[field(min = 0, live)]
    pub max_speed: f32,
    /// Makes a portrait frame show more of the way that the target is going.
    #[field(live)]
    pub look_ahead: Option<LookAhead>,
    /// Where the target was after the last step.
    #[field(derived)]
    last_seen: Option<[f32; 2]>,
    /// For X and for Y, whether the camera and its target both moved in the last step.
    #[field(derived)]
    keeps_pace: [bool; 2],
}

/// How a camera leads its target sideways.
#[fields]
#[derive(Copy)]
#[non_exhaustive]
pub struct LookAhead {
    /// How far ahead it looks, as a fraction of half the view's width.
    pub fraction: f32,
    /// Running state: the target's X in the last step.
    pub previous_x: Option<f32>,
    /// Running state: how far the target has gone lately.
    pub travel: f32,
    /// Running state: the way that the target is taken to be going, as −1, 0 or 1.
    pub direction: f32,
    /// Running state: how far ahead the camera is looking now.
    pub offset: f32,
}

/// A rectangle in the world that holds a camera.
#[fields]
#[derive(Copy)]
pub struct Confine {
    /// Its lower left corner.
    #[field(required)]
    pub min: [f32; 2],
    /// Its upper right corner.
    #[field(required)]
    pub max: [f32; 2],
    /// Whether it holds all that the camera sees, and not only the camera's position.
    pub contain_view: bool,
}

/// Shaking that dies away.
#[fields]
#[derive(Copy)]
#[non_exhaustive]
pub struct Shake {
    /// How shaken the camera is. The shaking goes by the square of this.
    #[field(min = 0, max = 1)]
    pub trauma: f32,
    /// How far the camera moves at full trauma, in world units.
    #[field(default = 0.12, min = 0)]
    pub strength: f32,
    /// The trauma that is lost each second.
    #[field(default = 2.8, min = 0)]
    pub decay: f32,
    /// How fast it shakes, in radians a second.
    #[field(default = 57.0, min = 0)]
    pub frequency: f32,
    /// Running state: how far through its cycle the shaking is.
    #[field(radians)]
    pub phase: f32,
    /// Running state: how far the shaking has moved the camera now.
    pub offset: [f32; 2],
}

impl Follow {
    /// The entity that the camera follows, if it was found.
    pub fn target(&self) -> Option<EntityId> {
        self.target.entity
    }

    /// For X and for Y, whether the camera and its target both moved in the last step.
    pub fn keeps_pace(&self) -> BVec2 {
        self.keeps_pace.into()
    }

    /// Records where a step left the target, and how far it moved the camera.
    pub fn note_step(&mut self, target: Vec2, camera_moved: Vec2) {
        let before = self.last_seen.replace(target.into()).map_or(target, Vec2::from);
        self.keeps_pace = (before.cmpne(target) & camera_moved.cmpne(Vec2::ZERO)).into();
    }

    /// Records that the whole scene has moved, which is not the target going anywhere.
    pub(crate) fn note_shift(&mut self, by: Vec2) {
        self.last_seen = self.last_seen.map(|seen| (Vec2::from(seen) + by).into());
        if let Some(ahead) = &mut self.look_ahead {
            ahead.previous_x = ahead.previous_x.map(|x| x + by.x);
        }
    }

    /// Follows another entity. `id` is that entity's scene id, if it has one.
    pub fn set_target(&mut self, entity: EntityId, id: Option<Arc<str>>) {
        self.target = Reference { id: id.unwrap_or_default(), entity: Some(entity) };
        if let Some(ahead) = &mut self.look_ahead {
            ahead.previous_x = None;
        }
    }
}

impl Checked for CameraBehavior {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let Confine { min, max, .. } = self.confine?;
        rule(min[0] <= max[0] && min[1] <= max[1], "confine.max", "not be less than `min`")
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        if binder.siblings.cameras.get(binder.entity).is_none() {
            binder.needs("sindri.camera");
        }
    }
}
