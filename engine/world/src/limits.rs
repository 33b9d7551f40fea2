//! How much a project may ask for. Each is checked before the memory is taken; docs/limits.md lists them.

/// The most entities in one file, from the prefabs of one scene, and in a running world.
pub(crate) const MOST_ENTITIES: usize = 500_000;
/// The most JSON objects in one file. An object takes several hundred bytes once it is read, and
/// any other value a few dozen.
pub(crate) const MOST_OBJECTS: usize = 2_000_000;
pub(crate) const MOST_VALUES: usize = 20_000_000;
/// The deepest that JSON may nest. This is the parser's own limit.
pub(crate) const DEEPEST_JSON: usize = 127;
pub(crate) const LONGEST_IMAGE_SIDE: u32 = 16_384;
pub(crate) const MOST_PIXELS: u64 = 1 << 26;
