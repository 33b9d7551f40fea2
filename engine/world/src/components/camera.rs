use gullin_frame::Viewport;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, rule};
use crate::Problem;

/// `sindri.camera`: looks along its entity's −Z with +Y up. Scale does not zoom it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Camera {
    /// Whether things shrink with distance.
    pub projection: CameraProjection,
    /// Nothing nearer is drawn.
    pub near: f32,
    /// Nothing farther is drawn.
    pub far: f32,
    /// A perspective camera's field of view from top to bottom.
    pub vertical_fov_degrees: f32,
    /// The full height that an orthographic camera sees.
    pub vertical_size: f32,
    /// Which side of the frame `vertical_size` spans.
    pub fit: Fit,
}

/// How a camera treats distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CameraProjection {
    /// Far things look smaller and move less.
    #[default]
    Perspective,
    /// Distance only sorts.
    Orthographic,
}

/// Which side of the frame an orthographic camera's size spans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    /// Its height.
    #[default]
    Height,
    /// Its shorter side, so that a portrait frame loses nothing at the sides.
    Shorter,
}

/// `gullin.pixel_snap`: keeps an orthographic camera's pixel art square and steady.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct PixelSnap {
    /// How many texels of the art go to one unit of the world.
    pub texels_per_unit: f32,
}

impl Camera {
    /// Pixels to a unit: with perspective, at a distance of one. Snapping rounds that down to a
    /// whole number of pixels to a texel, or up to one.
    pub fn scale(&self, viewport: Viewport, snap: Option<&PixelSnap>) -> f64 {
        let size = viewport.size();
        let scale = match (self.projection, self.fit) {
            (CameraProjection::Perspective, _) => {
                return size.y
                    / 2.0
                    / libm::tan(f64::from(self.vertical_fov_degrees).to_radians() / 2.0);
            }
            (_, Fit::Height) => size.y / f64::from(self.vertical_size),
            (_, Fit::Shorter) => size.min_element() / f64::from(self.vertical_size),
        };
        // A size such as 3.6 is a hair too large in 32 bits, and must not lose a whole step by it.
        snap.map(|it| f64::from(it.texels_per_unit))
            .map_or(scale, |texels| (scale / texels + 1e-4).floor().max(1.0) * texels)
    }
}

impl Ruled for Camera {
    fn broken_rule(&self) -> Option<Rule> {
        let (is_flat, degrees) =
            (self.projection == CameraProjection::Orthographic, self.vertical_fov_degrees);
        first([
            rule(self.far > self.near, "far", "be greater than `near`"),
            rule(
                is_flat || degrees > 0.0 && degrees < 180.0,
                "vertical_fov_degrees",
                "be given, above 0 and below 180, on a perspective camera",
            ),
            rule(is_flat || self.near > 0.0, "near", "be above 0 on a perspective camera"),
            rule(
                !is_flat || self.vertical_size > 0.0,
                "vertical_size",
                "be given, and above 0, on an orthographic camera",
            ),
        ])
    }
}

impl Declared for Camera {
    const KEY: &str = "sindri.camera";
    const REQUIRED: &[&str] = &["projection", "near", "far"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
    }
}

impl Declared for PixelSnap {
    const KEY: &str = "gullin.pixel_snap";
    const REQUIRED: &[&str] = &["texels_per_unit"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.require(self.texels_per_unit > 0.0, &["texels_per_unit"], "be above 0");
        match binder.siblings.cameras.get(binder.entity).map(|it| it.projection) {
            None => binder.needs("sindri.camera"),
            Some(CameraProjection::Orthographic) => {}
            Some(CameraProjection::Perspective) => binder.refuse(
                &[],
                Problem::invalid("only an orthographic camera can snap to pixels")
                    .note("with perspective, the size of a texel depends on its Z"),
            ),
        }
    }
}
