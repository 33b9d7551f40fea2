//! The order in which the live flecks were thrown.

use serde::Serialize;

/// A doubly linked list of the pool's slots, from the oldest fleck to the newest.
///
/// The pool fills a gap with its last fleck, so a slot says nothing about age. With this list,
/// adding a fleck, removing one and finding the oldest each take constant time.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Ages {
    links: Vec<Link>,
    oldest: Option<u32>,
    newest: Option<u32>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Link {
    older: Option<u32>,
    newer: Option<u32>,
}

impl Ages {
    pub(super) fn oldest(&self) -> Option<usize> {
        self.oldest.map(|slot| slot as usize)
    }

    /// Adds a slot at the end of the pool, as the newest.
    pub(super) fn push(&mut self) {
        let (slot, older) = (Some(self.links.len() as u32), self.newest);
        self.links.push(Link { older, newer: None });
        self.join(older, slot);
        self.newest = slot;
    }

    /// Removes a slot. The last slot takes its place, and keeps its age.
    pub(super) fn swap_remove(&mut self, slot: usize) {
        let Link { older, newer } = self.links[slot];
        self.join(older, newer);
        self.links.swap_remove(slot);
        if let Some(&Link { older, newer }) = self.links.get(slot) {
            self.join(older, Some(slot as u32));
            self.join(Some(slot as u32), newer);
        }
    }

    /// Makes two slots neighbours. `None` stands for an end of the list.
    fn join(&mut self, older: Option<u32>, newer: Option<u32>) {
        match older {
            Some(slot) => self.links[slot as usize].newer = newer,
            None => self.oldest = newer,
        }
        match newer {
            Some(slot) => self.links[slot as usize].older = older,
            None => self.newest = older,
        }
    }
}
