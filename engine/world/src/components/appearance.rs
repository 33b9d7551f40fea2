//! The ways in which an entity can show in a frame.

use gullin_frame::Part;
use serde::{Deserialize, Serialize};

/// One way in which an entity can show in a frame. Records of goldens store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is named after what is drawn")]
pub enum Appearance {
    Sprite,
    Tilemap,
    Volume,
    Mesh,
    Shape,
    Text,
    Flecks,
    Marks,
    UiImage,
    UiShape,
    UiText,
    Light,
    Occluder,
    Mask,
    Environment,
    Camera,
    Shadow,
    Sight,
    Wake,
    Light3d,
}

impl Appearance {
    /// The appearance that an item of a draw list belongs to.
    pub fn of(part: Part) -> Self {
        match part {
            Part::Sprite => Self::Sprite,
            Part::Shadow => Self::Shadow,
            Part::Tile { .. } => Self::Tilemap,
            Part::Block { .. } | Part::Blocks => Self::Volume,
            Part::Mark => Self::Marks,
            Part::Mesh | Part::Model => Self::Mesh,
            Part::UiImage => Self::UiImage,
            Part::Shape => Self::Shape,
            Part::UiShape => Self::UiShape,
            Part::Text => Self::Text,
            Part::UiText => Self::UiText,
            Part::Fleck => Self::Flecks,
        }
    }

    /// What messages call it.
    pub fn name(self) -> String {
        match self {
            Self::Light3d => "light".to_owned(),
            _ => format!("{self:?}").to_lowercase().replace("ui", "UI "),
        }
    }

    /// Whether it is drawn on the screen, and not in the world.
    pub fn is_on_overlay(self) -> bool {
        matches!(self, Self::UiImage | Self::UiShape | Self::UiText)
    }

    /// Whether it acts on the whole frame, wherever its entity is.
    pub fn is_everywhere(self) -> bool {
        matches!(self, Self::Environment | Self::Camera)
    }

    /// Whether it has a place in the draw order.
    pub fn is_ordered(self) -> bool {
        !self.is_everywhere()
            && !matches!(
                self,
                Self::Light
                    | Self::Occluder
                    | Self::Mask
                    | Self::Sight
                    | Self::Wake
                    | Self::Light3d
            )
    }
}
