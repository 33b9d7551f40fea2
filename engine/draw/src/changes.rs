//! Finding the entities that must be drawn again, from a world's revisions.

use gullin_world::{Revision, World};

/// Gives the slots whose component of one type has been written to, as
/// [`World::components_written`] does.
pub(crate) type Written = for<'w> fn(&'w World, &mut Revision) -> Option<&'w [u32]>;

/// What has changed in a world since the last frame.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    entities: Revision,
    components: Vec<Revision>,
    /// The slots in which one of the watched components has been written to.
    pub(crate) restyled: Vec<u32>,
    /// The other slots whose entity, or one of its ancestors, has been written to.
    pub(crate) moved: Vec<u32>,
    /// Whether each slot is in `restyled`, and whether it is in `moved`. All are false between frames.
    is_listed: Vec<[bool; 2]>,
}

impl Changes {
    /// Lists the changes since the last call. It returns false if they are not known, and everything
    /// must then be drawn again.
    pub(crate) fn gather(&mut self, world: &World, watched: &[Written]) -> bool {
        self.components.resize(watched.len(), Revision::default());
        self.is_listed.resize(world.slot_count(), [false; 2]);
        self.restyled.clear();
        self.moved.clear();
        let Self { entities, components, restyled, moved, is_listed } = self;
        let mut is_known = true;
        for (written, revision) in watched.iter().zip(components) {
            let slots = written(world, revision);
            is_known &= slots.is_some();
            for &slot in slots.unwrap_or_default() {
                add_once(slot, restyled, &mut is_listed[slot as usize][0]);
            }
        }
        let slots = world.entities_written(entities);
        is_known &= slots.is_some();
        for &slot in slots.unwrap_or_default() {
            add_once(slot, moved, &mut is_listed[slot as usize][1]);
        }
        // The list grows as it is walked, until it holds every descendant.
        let mut walked = 0;
        while let Some(&slot) = moved.get(walked) {
            for child in world.entity_in(slot).map_or(&[][..], |entity| world.children(entity)) {
                add_once(child.slot(), moved, &mut is_listed[child.slot() as usize][1]);
            }
            walked += 1;
        }
        moved.retain(|&slot| !std::mem::take(&mut is_listed[slot as usize])[0]);
        for &slot in restyled.iter() {
            is_listed[slot as usize] = [false; 2];
        }
        is_known
    }
}

#[inline]
fn add_once(slot: u32, list: &mut Vec<u32>, is_listed: &mut bool) {
    if !std::mem::replace(is_listed, true) {
        list.push(slot);
    }
}
