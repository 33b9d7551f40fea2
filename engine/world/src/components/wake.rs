use super::prelude::*;

/// Pushes swaying sprites aside as the entity moves among them.
#[component(key = "sindri.wake", shows = [Appearance::Wake])]
#[serde(deny_unknown_fields)]
pub struct Wake {
    /// How far from the entity a sprite's foot can be and still be pushed, in world units.
    #[field(default = 1.2, min = 0)]
    pub radius: f32,
    /// How far the top of the nearest sprite leans, as a share of that sprite's width.
    #[field(default = 0.25, min = 0, max = 1)]
    pub strength: f32,
}

impl Checked for Wake {}
