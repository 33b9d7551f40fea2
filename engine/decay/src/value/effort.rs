//! Counting the work that depends on the size of a value: copying, comparing and searching.

use std::cell::Cell;

/// Text is handled so much faster than a list that this many bytes count as one item.
const TEXT_BYTES_AN_ITEM: usize = 64;

/// How many items one call has copied, compared or searched, and its limit on those.
///
/// The count is in a `Cell`, because a map's key comparison gets only a shared reference.
#[derive(Debug, Default)]
pub(crate) struct Effort {
    items: Cell<u64>,
    most: u64,
}

impl Effort {
    /// Starts a count from zero, with this limit.
    #[inline]
    pub(crate) fn up_to(most: u64) -> Self {
        Self { items: Cell::new(0), most }
    }

    #[inline]
    pub(crate) fn items(&self) -> u64 {
        self.items.get()
    }

    #[inline]
    pub(crate) fn add(&self, items: usize) {
        self.items.set(self.items.get() + items as u64);
    }

    #[inline]
    pub(crate) fn add_text(&self, text: &str) {
        self.add(text.len() / TEXT_BYTES_AN_ITEM);
    }

    /// Whether the count is past its limit. Work that sees this may stop early with any answer,
    /// because the machine ends the call before the script can use that answer.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.items.get() > self.most
    }
}
