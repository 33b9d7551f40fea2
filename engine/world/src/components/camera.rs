use gullin_frame::Viewport;

use super::prelude::*;
use crate::Problem;

/// A view of the world. It looks along its entity's −Z, with +Y up. The entity's scale does not zoom it.
#[component(key = "sindri.camera", shows = [Appearance::Camera])]
#[non_exhaustive]
pub struct Camera {
    /// Whether things shrink with distance.
    #[field(required)]
    pub projection: CameraProjection,
    /// The least distance in front of the camera at which anything is drawn.
    #[field(required)]
    pub near: f32,
    /// The greatest distance at which anything is drawn. It must be greater than `near`.
    #[field(required)]
    pub far: f32,
    /// A perspective camera's field of view from top to bottom, above 0 and below 180.
    #[field(degrees)]
    pub vertical_fov_degrees: f32,
    /// The height in world units that an orthographic camera sees.
    pub vertical_size: f32,
    /// Which side of the frame `vertical_size` spans.
    pub fit: Fit,
}

/// How a camera treats distance.
#[choices]
#[derive(Default)]
pub enum CameraProjection {
    /// Far things look smaller and move less.
    #[default]
    Perspective,
    /// Distance only sorts.
    Orthographic,
}

/// Which side of the frame an orthographic camera's size spans.
#[choices]
#[derive(Default)]
pub enum Fit {
    /// Its height.
    #[default]
    Height,
    /// Its shorter side, so that a portrait frame loses nothing at the sides.
    Shorter,
}

/// Keeps the pixel art under an orthographic camera square and steady.
#[component(key = "gullin.pixel_snap", shows = [Appearance::Camera])]
#[non_exhaustive]
pub struct PixelSnap {
    /// How many texels of the art go to one unit of the world.
    #[field(required, above = 0)]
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
        // A size such as 3.6 is slightly too large in 32 bits, and rounding down must not lose a
        // whole step because of that.
        snap.map(|snap| f64::from(snap.texels_per_unit))
            .map_or(scale, |texels| (scale / texels + 1e-4).floor().max(1.0) * texels)
    }
}

impl Checked for Camera {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let depth = rule(self.far > self.near, "far", "be greater than `near`");
        depth.or_else(|| match self.projection {
            CameraProjection::Perspective => rule(
                self.vertical_fov_degrees > 0.0 && self.vertical_fov_degrees < 180.0,
                "vertical_fov_degrees",
                "be given, above 0 and below 180, on a perspective camera",
            )
            .or(rule(self.near > 0.0, "near", "be above 0 on a perspective camera")),
            CameraProjection::Orthographic => rule(
                self.vertical_size > 0.0,
                "vertical_size",
                "be given, and above 0, on an orthographic camera",
            ),
        })
    }
}

impl Checked for PixelSnap {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        match binder.siblings.cameras.get(binder.entity).map(|camera| camera.projection) {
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
