use gullin_frame::TexelRect;
use gullin_model::Playhead;
use gullin_world::components::{BoundClip, ModelAnimation, SpriteAnimation};
use gullin_world::{EntityId, Region, Store, World};
use serde::Serialize;

use crate::{Clock, ModelCursor};

/// The playback of every animation of a sprite or a model.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Animations {
    cursors: Store<Cursor>,
    model_cursors: Store<ModelCursor>,
}

/// How far one sprite's animation has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Cursor {
    clip: usize,
    /// The index of the current frame within the clip.
    pub frame: usize,
    /// Seconds spent on that frame.
    pub elapsed: f32,
    /// Whether a clip that does not loop has shown its last frame for its full time.
    pub finished: bool,
}

impl Animations {
    /// Moves every active animation on by one step.
    pub fn advance(&mut self, world: &World, clock: &Clock) {
        for (entity, animation) in world.active::<SpriteAnimation>() {
            let Some((index, clip)) = animation.playing() else {
                self.cursors.remove(entity);
                continue;
            };
            let running = self.cursors.get(entity).filter(|cursor| cursor.clip == index);
            let mut cursor =
                running.copied().unwrap_or(Cursor { clip: index, ..Cursor::default() });
            cursor.advance(clip, clock.seconds_for(world, entity) * animation.speed);
            self.cursors.insert(entity, cursor);
        }
        for (entity, animation) in world.active::<ModelAnimation>() {
            let Some(clip) = animation.playing() else {
                self.model_cursors.remove(entity);
                continue;
            };
            let mut cursor = self.model_cursor_in(clip.index, entity);
            let seconds = f64::from(clock.seconds_for(world, entity)) * f64::from(animation.speed);
            cursor.advance(clip, seconds);
            self.model_cursors.insert(entity, cursor);
        }
    }

    /// The moment of a clip that the entity's model shows now. With `None`, the model is at rest.
    pub fn playhead(&self, world: &World, entity: EntityId) -> Option<Playhead> {
        let clip = world.get::<ModelAnimation>(entity)?.playing()?.index;
        Some(Playhead { clip, seconds: self.model_cursor_in(clip, entity).seconds as f32 })
    }

    /// Where the last step left the animation of the entity's model.
    pub fn model_cursor(&self, entity: EntityId) -> ModelCursor {
        self.model_cursors.get(entity).copied().unwrap_or_default()
    }

    /// Where the last step left `clip`, or its start if that step played some other.
    fn model_cursor_in(&self, clip: usize, entity: EntityId) -> ModelCursor {
        let running = self.model_cursors.get(entity).filter(|cursor| cursor.clip == clip);
        running.copied().unwrap_or(ModelCursor::at_start_of(clip))
    }

    /// Where the last step left the animation of the entity's sprite.
    pub fn cursor(&self, entity: EntityId) -> Cursor {
        self.cursors.get(entity).copied().unwrap_or_default()
    }

    /// Sends the animation of the entity's sprite back to its first frame.
    pub fn restart(&mut self, entity: EntityId) {
        if let Some(cursor) = self.cursors.get_mut(entity) {
            *cursor = Cursor { clip: cursor.clip, ..Cursor::default() };
        }
    }

    /// Sends the animation of the entity's model back to its start.
    pub fn restart_model(&mut self, entity: EntityId) {
        self.model_cursors.remove(entity);
    }

    /// Returns the part of its texture that an entity shows now. `own` is the part that its sprite
    /// or UI image names, which is used when no animation applies.
    #[inline]
    pub fn rect(&self, world: &World, entity: EntityId, own: &Region) -> TexelRect {
        let playing = world.get::<SpriteAnimation>(entity).and_then(SpriteAnimation::playing);
        let Some((index, clip)) = playing.filter(|(_, clip)| clip.texture == own.texture) else {
            return own.rect;
        };
        let running = self.cursors.get(entity).filter(|cursor| cursor.clip == index);
        let frame = running.map(|cursor| cursor.frame).or((!own.named).then_some(0));
        frame.and_then(|frame| clip.frames.get(frame)).copied().unwrap_or(own.rect)
    }
}

impl Cursor {
    fn advance(&mut self, clip: &BoundClip, seconds: f32) {
        if self.finished {
            return;
        }
        self.elapsed += seconds;
        let length = clip.frames.len();
        let passed = if let Some(each) = clip.even_seconds() {
            let passed = (self.elapsed / each).floor().min(f32::MAX);
            self.elapsed = (self.elapsed - passed * each).clamp(0.0, each);
            passed as usize
        } else {
            self.pass_uneven_frames(clip)
        };
        if clip.looping {
            self.frame = (self.frame + passed % length) % length;
        } else {
            self.finished = self.frame.saturating_add(passed) >= length;
            self.frame = self.frame.saturating_add(passed).min(length - 1);
        }
    }

    /// Takes the time of each frame that has ended from `elapsed`, and returns how many have. Of
    /// whole rounds of the clip, it counts only one.
    fn pass_uneven_frames(&mut self, clip: &BoundClip) -> usize {
        let length = clip.frames.len();
        let mut passed = 0;
        while passed < 2 * length {
            let seconds = clip.seconds((self.frame + passed) % length);
            if self.elapsed < seconds {
                break;
            }
            self.elapsed -= seconds;
            passed += 1;
            if passed == length {
                self.elapsed %= (0..length).map(|frame| clip.seconds(frame)).sum::<f32>();
            }
        }
        passed
    }
}
