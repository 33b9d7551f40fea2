/// A hash map that is the same on every run, and is walked in the order that it was filled.
pub(crate) type Lookup<K, V> = indexmap::IndexMap<K, V, foldhash::fast::FixedState>;
