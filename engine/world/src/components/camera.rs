use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;

/// `sindri.camera`: looks along its entity's −Z with +Y up. Scale does not zoom it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CameraProjection {
    /// Far things look smaller and move less.
    #[default]
    Perspective,
    /// Distance only sorts.
    Orthographic,
}

/// Which side of the frame an orthographic camera's size spans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    /// Its height.
    #[default]
    Height,
    /// Its shorter side, so that a portrait frame loses nothing at the sides.
    Shorter,
}

impl Declared for Camera {
    const KEY: &str = "sindri.camera";
    const REQUIRED: &[&str] = &["projection", "near", "far"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.require(self.far > self.near, &["far"], "be greater than `near`");
        match self.projection {
            CameraProjection::Perspective => {
                let degrees = self.vertical_fov_degrees;
                let rule = "be given, above 0 and below 180, on a perspective camera";
                binder.require(degrees > 0.0 && degrees < 180.0, &["vertical_fov_degrees"], rule);
                binder.require(self.near > 0.0, &["near"], "be above 0 on a perspective camera");
            }
            CameraProjection::Orthographic => {
                let rule = "be given, and above 0, on an orthographic camera";
                binder.require(self.vertical_size > 0.0, &["vertical_size"], rule);
            }
        }
    }
}
