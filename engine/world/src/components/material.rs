use std::sync::Arc;

use super::prelude::*;

/// The surface of the mesh, the model or the voxel world on the same entity. With a `profile`, the surface comes from
/// that, except where this component overrides it.
#[component(key = "sindri.material", shows = [Appearance::Mesh, Appearance::Volume])]
pub struct Material {
    /// A `render_material` profile that gives the surface, or empty for none.
    #[field(asset = Profile)]
    profile: Arc<str>,
    /// Whether this component's `base_color`, `metallic`, `roughness` and `emissive` are used in place
    /// of its profile's.
    #[field(live)]
    override_factors: bool,
    /// Multiplies the texture, in linear light. Alpha is used only to cut holes in a masked model.
    #[field(default = MaterialValues::default().base_color, color, min = 0, max = 1, live)]
    base_color: [f32; 4],
    /// How much like a metal the surface is.
    #[field(min = 0, max = 1, live)]
    metallic: f32,
    /// How widely the surface scatters light. A low value gives small, sharp highlights.
    #[field(default = MaterialValues::default().roughness, min = 0, max = 1, live)]
    roughness: f32,
    /// The light that the surface gives off, in linear RGB. It does not light other surfaces.
    #[field(color, min = 0, live)]
    emissive: [f32; 3],
    /// Whether this component's `sidedness` is used in place of its profile's.
    #[field(live)]
    override_sidedness: bool,
    /// Which sides of each triangle are drawn.
    #[field(live)]
    sidedness: Sidedness,
    /// The values that its profile gives.
    #[field(derived)]
    from_profile: Option<MaterialValues>,
}

/// A surface as it is drawn. The `values` of a `render_material` profile have these fields too.
#[fields]
#[derive(Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct MaterialValues {
    /// Multiplies the texture, in linear light.
    #[field(default = [1.0; 4], color, min = 0, max = 1)]
    pub base_color: [f32; 4],
    /// How much like a metal the surface is.
    #[field(min = 0, max = 1)]
    pub metallic: f32,
    /// How widely the surface scatters light.
    #[field(default = 1.0, min = 0, max = 1)]
    pub roughness: f32,
    /// The light that the surface gives off, in linear RGB.
    #[field(color, min = 0)]
    pub emissive: [f32; 3],
    /// Which sides of each triangle are drawn.
    pub sidedness: Sidedness,
}

/// Which sides of a triangle are drawn.
#[choices]
#[derive(Default)]
pub enum Sidedness {
    /// Those that a model's file asks for. On a mesh, only the front.
    #[default]
    Inherit,
    /// Only the front.
    Single,
    /// The front and the back.
    Double,
}

impl Material {
    /// The surface to draw: its profile's values with its overrides applied, or its own values if it
    /// has no working profile.
    pub fn values(&self) -> MaterialValues {
        let Self { base_color, metallic, roughness, emissive, sidedness, .. } = *self;
        let own = MaterialValues { base_color, metallic, roughness, emissive, sidedness };
        let Some(profile) = self.from_profile else { return own };
        let factors = if self.override_factors { own } else { profile };
        let sidedness = if self.override_sidedness { own.sidedness } else { profile.sidedness };
        MaterialValues { sidedness, ..factors }
    }
}

impl Checked for Material {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.from_profile = binder.profile_values(&self.profile, "render_material");
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
