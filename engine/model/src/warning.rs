//! What a model holds that is left out.

use std::fmt;

/// Something in a model that is ignored. The rest of the model is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Warning {
    /// It has cameras.
    Cameras,
    /// It has lights.
    Lights,
    /// It uses an optional extension that is not read.
    Extension(String),
    /// This clip has channels for something other than a node's translation, rotation or scale.
    Channels(String),
    /// Its scene has no triangles.
    NothingToDraw,
}

impl Warning {
    /// What to do about it.
    pub fn help(&self) -> &'static str {
        match self {
            Self::Cameras => "put a camera in the scene, and export the model without any",
            Self::Lights => "put lights in the scene, and export the model without any",
            Self::Extension(_) => "if the model looks right, export it without that extension",
            Self::Channels(_) => "animate only the positions, rotations and scales of nodes",
            Self::NothingToDraw => "select its meshes, and export it again",
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cameras => f.write_str("its cameras are ignored"),
            Self::Lights => f.write_str("its lights are ignored"),
            Self::Extension(name) => write!(f, "its extension `{name}` is ignored"),
            Self::Channels(clip) => {
                write!(f, "the channels of its clip `{clip}` that move no node are ignored")
            }
            Self::NothingToDraw => f.write_str("its scene has no triangles"),
        }
    }
}
