//! Drawing lines of the world over the Scene view.

use std::f64::consts::TAU;

use egui::{Align2, Color32, FontId, Painter, Stroke};
use glam::{DAffine3, DVec3};

use super::{SceneCamera, Sight};
use crate::theme;

pub(super) const AXIS_COLOURS: [Color32; 3] = [theme::RED, theme::GREEN, theme::BLUE];
const CIRCLE_SIDES: u32 = 48;

pub(super) struct Lines<'a> {
    pub(super) painter: &'a Painter,
    pub(super) sight: &'a Sight,
}

/// The corners of a circle, given two radii at a right angle. The first is also the last.
pub(super) fn circle_points(centre: DVec3, [first, second]: [DVec3; 2]) -> Vec<DVec3> {
    let angles = (0..=CIRCLE_SIDES).map(|side| TAU * f64::from(side) / f64::from(CIRCLE_SIDES));
    angles.map(|angle| centre + first * angle.cos() + second * angle.sin()).collect()
}

impl Lines<'_> {
    pub(super) fn line(&self, from: DVec3, to: DVec3, stroke: impl Into<Stroke>) {
        if let Some(ends) = self.sight.project_line(from, to) {
            self.painter.line_segment(ends, stroke);
        }
    }

    pub(super) fn path(&self, points: &[DVec3], stroke: impl Into<Stroke> + Copy) {
        for &[from, to] in points.array_windows() {
            self.line(from, to, stroke);
        }
    }

    pub(super) fn outline(&self, corners: &[DVec3], stroke: impl Into<Stroke> + Copy) {
        self.path(corners, stroke);
        if let [first, .., last] = *corners {
            self.line(last, first, stroke);
        }
    }

    pub(super) fn circle(
        &self,
        centre: DVec3,
        radii: [DVec3; 2],
        stroke: impl Into<Stroke> + Copy,
    ) {
        self.path(&circle_points(centre, radii), stroke);
    }

    pub(super) fn sphere(
        &self,
        centre: DVec3,
        [x, y, z]: [DVec3; 3],
        stroke: impl Into<Stroke> + Copy,
    ) {
        for radii in [[x, y], [y, z], [z, x]] {
            self.circle(centre, radii, stroke);
        }
    }

    /// The edges of a box between two corners of some space.
    pub(super) fn cuboid(
        &self,
        space: &DAffine3,
        [low, high]: [DVec3; 2],
        stroke: impl Into<Stroke> + Copy,
    ) {
        let corner = |bits: u8| {
            space.transform_point3(DVec3::select(
                glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0),
                high,
                low,
            ))
        };
        for bits in 0..8 {
            for axis in [1, 2, 4].into_iter().filter(|axis| bits & axis == 0) {
                self.line(corner(bits), corner(bits | axis), stroke);
            }
        }
    }

    /// Faint lines a round number of units apart: on the XY plane in 2D, and on the ground in 3D.
    pub(super) fn reference_grid(&self, camera: &SceneCamera) {
        let spacing = 10.0_f64.powf((camera.height / 4.0).log10().floor());
        let aspect = f64::from(self.sight.rect.aspect_ratio()).max(1.0);
        let reach =
            if camera.is_3d { 15 } else { (camera.height * aspect / spacing / 2.0) as i32 + 2 };
        let second = if camera.is_3d { 2 } else { 1 };
        for [along, across] in [[0, second], [second, 0]] {
            let [middle_along, middle_across] =
                [along, across].map(|axis| (camera.focus[axis] / spacing).round());
            for line in (-reach..=reach).map(|line| middle_across + f64::from(line)) {
                let end = |side: f64| {
                    (DVec3::AXES[along] * (middle_along + side * f64::from(reach))
                        + DVec3::AXES[across] * line)
                        * spacing
                };
                let colour = if line == 0.0 {
                    AXIS_COLOURS[along].gamma_multiply(0.3)
                } else {
                    Color32::from_white_alpha(if line % 10.0 == 0.0 { 22 } else { 10 })
                };
                self.line(end(-1.0), end(1.0), (1.0, colour));
            }
        }
    }

    /// Which way the world's axes point, in a corner of the view.
    pub(super) fn axis_indicator(&self, camera: &SceneCamera) {
        let centre = self.sight.rect.left_bottom() + egui::vec2(42.0, -42.0);
        if camera.is_3d {
            self.painter.circle_filled(centre, 36.0, Color32::from_black_alpha(150));
        }
        for (axis, name) in
            ["X", "Y", "Z"].into_iter().enumerate().take(if camera.is_3d { 3 } else { 2 })
        {
            let seen = (camera.rotation().conjugate() * DVec3::AXES[axis]).as_vec3();
            let way = egui::vec2(seen.x, -seen.y);
            self.painter.line_segment([centre, centre + way * 20.0], (2.0, AXIS_COLOURS[axis]));
            self.painter.text(
                centre + way * 28.0,
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(11.0),
                AXIS_COLOURS[axis],
            );
        }
    }
}
