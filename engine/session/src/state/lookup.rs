//! The things that a test asks for by name.

use std::sync::Arc;

/// A sort of thing that a project gives names to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum NameKind {
    /// An entity's scene id.
    EntityId,
    /// An entity's name.
    EntityName,
    /// An entity's tag.
    Tag,
    /// A key of `Game`.
    GameKey,
    /// A key of the save.
    SaveKey,
    /// An audio bus.
    Bus,
    /// An input action.
    Action,
    /// A clip of a sprite's animation.
    Clip,
    /// A sequence.
    Sequence,
    /// A cue of a sequence.
    Cue,
    /// A layer of 2D physics.
    PhysicsLayer,
    /// A layer of 3D physics.
    Physics3dLayer,
    /// A layer of a projected map.
    MapLayer,
    /// A tile, a terrain, or a tag of a tile.
    Tile,
    /// A scene, by its file's name.
    Scene,
}

/// Something that a test's expression or bot has asked for by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Lookup {
    /// The kind of thing that was asked for.
    pub kind: NameKind,
    /// The name that was asked for.
    pub name: Arc<str>,
    /// Whether something had that name, or the test itself has just created it.
    pub was_found: bool,
}

impl NameKind {
    /// The word for this kind in a message.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::EntityId => "entity with the id",
            Self::EntityName => "entity with the name",
            Self::Tag => "entity with the tag",
            Self::GameKey => "`Game` number",
            Self::SaveKey => "save key",
            Self::Bus => "audio bus",
            Self::Action => "action",
            Self::Clip => "clip",
            Self::Sequence => "sequence",
            Self::Cue => "cue",
            Self::PhysicsLayer => "physics layer",
            Self::Physics3dLayer => "3D physics layer",
            Self::MapLayer => "map layer",
            Self::Tile => "tile, terrain or tile tag",
            Self::Scene => "scene",
        }
    }
}
