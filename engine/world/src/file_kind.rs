//! Telling what a file is from its name.

use crate::ProjectDocument;

/// What a file of a project holds. They are in the order that they should be checked in: a scene
/// comes before the scripts that it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    /// The project's `sindri.toml`.
    Manifest,
    /// A scene.
    Scene,
    /// A prefab: entities that a scene or a script makes copies of.
    Prefab,
    /// Decay code.
    Script,
    /// A profile: values that scripts read.
    Profile,
    /// A list of input actions.
    Actions,
    /// A sprite sheet, which names the parts of an image.
    Sheet,
    /// The tiles of a tile volume.
    TileSet,
    /// A WGSL shader for sprites.
    Shader,
    /// A Weave stylesheet.
    Stylesheet,
    /// A sound clip.
    Sound,
    /// A font.
    Font,
    /// A glTF model, as text or in a binary file.
    Model,
    /// A PNG, a JPEG or a WebP.
    Image,
    /// An Aseprite file, which holds a sheet as well as an image.
    Aseprite,
}

impl FileKind {
    /// How the name of each kind of file ends. A manifest is known by its whole name instead.
    pub const ENDINGS: [(&str, Self); 28] = [
        (".scene", Self::Scene),
        (".scene.json", Self::Scene),
        (".prefab", Self::Prefab),
        (".prefab.json", Self::Prefab),
        (".decay", Self::Script),
        (".profile", Self::Profile),
        (".profile.json", Self::Profile),
        (".actions", Self::Actions),
        (".actions.json", Self::Actions),
        (".sheet", Self::Sheet),
        (".sheet.json", Self::Sheet),
        (".tileset", Self::TileSet),
        (".tileset.json", Self::TileSet),
        (".wgsl", Self::Shader),
        (".weave", Self::Stylesheet),
        (".wav", Self::Sound),
        (".ogg", Self::Sound),
        (".mp3", Self::Sound),
        (".ttf", Self::Font),
        (".otf", Self::Font),
        (".glb", Self::Model),
        (".gltf", Self::Model),
        (".png", Self::Image),
        (".jpg", Self::Image),
        (".jpeg", Self::Image),
        (".webp", Self::Image),
        (".aseprite", Self::Aseprite),
        (".ase", Self::Aseprite),
    ];

    /// Whether a file of this kind can be a texture.
    pub fn is_texture(self) -> bool {
        matches!(self, Self::Image | Self::Aseprite)
    }

    /// The kind of a file with this name, which has no folder in it. Letter case does not matter.
    pub fn of(file_name: &str) -> Option<Self> {
        let name = file_name.to_ascii_lowercase();
        if name == ProjectDocument::FILE_NAME {
            return Some(Self::Manifest);
        }
        Self::ENDINGS.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, kind)| kind)
    }
}
