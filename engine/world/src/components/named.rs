//! The named components of one type that one entity has.

use std::sync::Arc;

use serde::Serialize;

/// Values in order of name. It is a sorted list and not a `BTreeMap`, because a map's code would be
/// compiled once for every type of component, which doubles the time that this crate takes to build.
#[derive(Clone, Debug, Serialize)]
pub struct Named<T>(Vec<(Arc<str>, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Named<T> {
    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        Some(&self.0[self.find(name).ok()?].1)
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        let position = self.find(name).ok()?;
        Some(&mut self.0[position].1)
    }

    pub(crate) fn insert(&mut self, name: &str, value: T) {
        match self.find(name) {
            Ok(position) => self.0[position].1 = value,
            Err(position) => self.0.insert(position, (name.into(), value)),
        }
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<T> {
        Some(self.0.remove(self.find(name).ok()?).1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &T)> {
        self.0.iter().map(|(name, value)| (name, value))
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(own, _)| (**own).cmp(name))
    }
}
