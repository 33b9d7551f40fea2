//! `drag`: a press, an even movement, and a release.

use glam::{IVec2, Vec2};
use gullin_world::{Place, Problem, Problems};
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::KeyContent;
use crate::action::Effect;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::{Frames, Observer, Play};
use crate::read::{Reader, Target, frame_count};

const DEFAULT_FRAMES: u32 = 10;

keys! {
    /// Presses at one place, moves evenly to another, and releases.
    drag: Drag,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("drag", Role::TimedInput, read)
    .holding(KeyContent::Targets)
    .with_companions(&["frames", "hold"])];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drag {
    from: Target,
    /// How far right and down the entity to start, each from 0 to 1.
    within: Option<[f64; 2]>,
    to: Option<Target>,
    by: Option<[i32; 2]>,
    /// How many frames the movement takes.
    over: Option<u32>,
    button: Option<String>,
    finger: Option<u32>,
}

/// Moves the mouse, or a finger, evenly to a target or else by some pixels.
#[derive(Debug)]
struct Glide {
    finger: Option<u32>,
    to: Option<Target>,
    by: Vec2,
    frames: u32,
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.drag.drag.take(), |reader, drag| {
        let Drag { from, within, to, by, over, button, finger } = drag;
        if to.is_some() == by.is_some() {
            return Err(Problem::invalid("a drag needs either `to` or `by`"));
        }
        let by = IVec2::from(by.unwrap_or_default()).as_vec2();
        let frames = frame_count(over.unwrap_or(DEFAULT_FRAMES))?;
        reader.add_stroke(from.within(within)?, finger, button, |reader| {
            reader.add_effect(Frames(1));
            reader.add_effect(Glide { finger, to, by, frames });
        })
    });
}

impl Effect for Glide {
    fn perform(
        &self,
        play: &mut Play<'_>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        let pointer = &play.session().sim().input.pointer;
        let from = match self.finger {
            Some(finger) => pointer.fingers().find(|(id, _)| *id == finger).map(|(_, at)| at),
            None => pointer.mouse(),
        };
        let from = from.unwrap_or_default();
        let to = match &self.to {
            Some(target) => play.pixel_of(target)?,
            None => from + self.by,
        };
        for frame in 1..=self.frames {
            let pixel = from.lerp(to, frame as f32 / self.frames as f32).round();
            play.point_at(self.finger, pixel, place, observer)?;
            play.advance_in_step(place, observer)?;
        }
        Ok(())
    }

    fn most_frames(&self) -> u32 {
        self.frames
    }
}
