//! The ways in which an entity can show in a frame, and the fields that decide each.

use gullin_frame::Part;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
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
}

/// Each component, as an observation names it, and what it decides. A longer name comes before one
/// that it starts with.
const COMPONENTS: [(&str, &[Kind]); 23] = [
    ("animation.sprite", &[Kind::Sprite, Kind::UiImage]),
    ("animation", &[Kind::Sprite, Kind::UiImage]),
    ("camera.behavior", &[]),
    ("camera", &[Kind::Camera]),
    ("effect.burst", &[Kind::Flecks]),
    ("environment", &[Kind::Environment]),
    ("gullin.blend", &[Kind::Sprite, Kind::Tilemap, Kind::UiImage]),
    ("gullin.pixel_snap", &[Kind::Camera]),
    ("gullin.projected_map", &[Kind::Tilemap]),
    ("light2d.occluder", &[Kind::Occluder]),
    ("light2d", &[Kind::Light]),
    ("mesh", &[Kind::Mesh]),
    ("particles", &[Kind::Flecks]),
    ("shape", &[Kind::Shape]),
    ("sprite", &[Kind::Sprite]),
    ("sprite_mask", &[Kind::Mask]),
    ("text", &[Kind::Text]),
    ("tile_grid", &[Kind::Volume]),
    ("tile_volume", &[Kind::Volume]),
    ("tilemap", &[Kind::Tilemap]),
    ("ui.image", &[Kind::UiImage]),
    ("ui.shape", &[Kind::UiShape]),
    ("ui.text", &[Kind::UiText]),
];

/// Cells and the numbers in a label are recorded in forms of their own.
const LEFT_OUT: [&str; 6] = [
    "gullin.projected_map.layers",
    "tilemap.tiles",
    "tilemap.palette",
    "tile_volume.cells",
    "text.values",
    "ui.text.values",
];

/// The path of a field that decides how something looks, such as `light2d#glow.radius`.
pub(super) struct Field<'a> {
    pub(super) component: &'static str,
    /// Empty, or `#` and a name.
    pub(super) part: &'a str,
    pub(super) name: &'a str,
    pub(super) kinds: &'static [Kind],
}

impl<'a> Field<'a> {
    pub(super) fn at(path: &'a str) -> Option<Self> {
        let field = COMPONENTS.iter().find_map(|&(component, kinds)| {
            let rest = path
                .strip_prefix(component)
                .filter(|it| it.is_empty() || it.starts_with(['.', '#']))?;
            let (part, name) = rest.split_once('.').unwrap_or((rest, ""));
            Some(Self { component, part, name, kinds })
        });
        field.filter(|it| !it.kinds.is_empty() && !it.name.is_empty() && !LEFT_OUT.contains(&path))
    }
}

impl Kind {
    pub(super) fn of(part: Part) -> Self {
        match part {
            Part::Sprite => Self::Sprite,
            Part::Tile { .. } => Self::Tilemap,
            Part::Block { .. } => Self::Volume,
            Part::Mark => Self::Marks,
            Part::Mesh => Self::Mesh,
            Part::UiImage => Self::UiImage,
            Part::Shape => Self::Shape,
            Part::UiShape => Self::UiShape,
            Part::Text => Self::Text,
            Part::UiText => Self::UiText,
            Part::Fleck => Self::Flecks,
        }
    }

    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase().replace("ui", "UI ")
    }

    pub(super) fn is_on_overlay(self) -> bool {
        matches!(self, Self::UiImage | Self::UiShape | Self::UiText)
    }

    /// Whether it acts on the whole frame, wherever its entity is.
    pub(super) fn is_everywhere(self) -> bool {
        matches!(self, Self::Environment | Self::Camera)
    }

    /// Whether it has a place in the draw order.
    pub(super) fn is_ordered(self) -> bool {
        !self.is_everywhere() && !matches!(self, Self::Light | Self::Occluder | Self::Mask)
    }
}
