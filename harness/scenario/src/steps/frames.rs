//! `frames`: letting time pass.

use gullin_world::Problem;

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::Frames;
use crate::read::{Reader, frame_count};

keys! {
    /// Advances this many steps of 1/60 s.
    frames: u32,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("frames", Role::TimedInput, read)
    .with_companions(&["hold", "press", "type", "wheel"])];

/// The count is the length of the whole step, so frames that its other input takes are subtracted.
fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.add_first_frame();
    reader.one(table.frames.frames.take(), |reader, frames| {
        let used = reader.input.frames_in_step;
        let Some(rest) = frame_count(frames)?.checked_sub(used) else {
            return Err(Problem::invalid(format!(
                "`frames` is the length of the whole step, and this one needs {used}"
            )));
        };
        reader.add_effect(Frames(rest));
        Ok(())
    });
}
