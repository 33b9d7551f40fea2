//! Something that is kept for each shared resource, for as long as that resource lives.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// Values keyed by the address of a resource. The weak reference stops that address from being given
/// to another.
pub(crate) struct ByAddress<Resource: ?Sized, Value>(BTreeMap<usize, (Weak<Resource>, Value)>);

impl<Resource: ?Sized, Value> ByAddress<Resource, Value> {
    pub(crate) fn get(&self, resource: &Arc<Resource>) -> Option<&Value> {
        self.0.get(&Arc::as_ptr(resource).addr()).map(|(_, value)| value)
    }

    /// Sets a resource's value, and says whether it had none.
    pub(crate) fn insert(&mut self, resource: &Arc<Resource>, value: Value) -> bool {
        self.0.insert(Arc::as_ptr(resource).addr(), (Arc::downgrade(resource), value)).is_none()
    }

    /// Drops the values of resources that are gone, and of those that fail a test.
    pub(crate) fn retain(&mut self, mut is_wanted: impl FnMut(&Arc<Resource>) -> bool) {
        self.0.retain(|_, (resource, _)| resource.upgrade().is_some_and(|own| is_wanted(&own)));
    }

    pub(crate) fn forget_dropped(&mut self) {
        self.0.retain(|_, (resource, _)| resource.strong_count() > 0);
    }
}

impl<Resource: ?Sized, Value> Default for ByAddress<Resource, Value> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Resource: ?Sized, Value: Clone> Clone for ByAddress<Resource, Value> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
