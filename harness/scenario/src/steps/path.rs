//! `path`: moving the mouse or a finger through some pixels, one in each frame.

use glam::IVec2;

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::{Frames, Point};
use crate::read::{Reader, Spanned, Target};

keys! {
    /// Moves the mouse through these pixels, one in each frame.
    path: Vec<[i32; 2]> where !is_empty(),
    /// The finger that follows a `path`, in place of the mouse.
    finger: u32,
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("path", Role::TimedInput, read).with_companions(&["finger"])];

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    let finger = table.path.finger.take().map(Spanned::into_inner);
    reader.one(table.path.path.take(), |reader, pixels| {
        reader.input.fingers.extend(finger);
        for pixel in pixels {
            let target = Target::Pixel(IVec2::from(pixel).as_vec2());
            reader.add_effect(Point { finger, target });
            reader.add_effect(Frames(1));
        }
        Ok(())
    });
}
