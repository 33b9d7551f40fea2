use std::sync::Arc;

use glam::Quat;

use super::{has_derived_collider, refuse_beside_2d};
use crate::Problem;
use crate::components::Layers;
use crate::components::prelude::*;

/// Past this, a piece's inertia would not fit in 32 bits.
const LARGEST: f32 = 1e6;

/// The solid shape of an entity in 3D. The entity's scale in the world resizes it.
#[component(key = "sindri.physics3d.collider")]
pub struct Collider3d {
    /// Its convex pieces.
    pieces: Arc<[Piece3d]>,
}

/// One convex part of a 3D collider.
#[fields]
#[derive(Copy, PartialEq)]
pub struct Piece3d {
    /// Its shape.
    #[field(required)]
    shape: WrittenShape3d,
    /// Where it is from its body.
    #[field(min = -LARGEST, max = LARGEST, must = "be within a million")]
    pub offset: [f32; 3],
    /// How it is turned from its body, as a quaternion: x, y, z and w. Its length must be 1.
    #[field(default = [0.0, 0.0, 0.0, 1.0])]
    pub rotation: [f32; 4],
    /// Whether it only notices what enters it, and blocks nothing.
    pub sensor: bool,
    /// The layers that it is on, and those that it meets.
    pub layers: Layers,
    /// Its friction. When two pieces meet, the lesser counts.
    #[field(default = 0.5, min = 0)]
    pub friction: f32,
    /// How much it bounces. When two pieces meet, the average counts.
    #[field(min = 0, max = 1)]
    pub restitution: f32,
}

/// The shape of a 3D piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceShape3d {
    /// A box, with half its size on each axis.
    Box([f32; 3]),
    /// A sphere, with its radius.
    Sphere(f32),
    /// A cylinder along Y, with round ends.
    Capsule {
        /// From its middle to the centre of either end.
        half_height: f32,
        /// The radius of each end.
        radius: f32,
    },
}

/// The shape of a 3D piece, with the sizes that this kind of shape has.
#[fields]
#[derive(Copy, PartialEq)]
struct WrittenShape3d {
    /// The kind of shape.
    #[field(required)]
    shape: ShapeName3d,
    /// Half the size of a box on each axis. The default is 0.5 each.
    #[field(above = 0, max = LARGEST, must = "be above 0, and at most a million")]
    half_extents: Option<[f32; 3]>,
    /// The radius of a sphere, 0.5 by default, or of a capsule's ends, 0.25 by default.
    #[field(above = 0, max = LARGEST, must = "be above 0, and at most a million")]
    radius: Option<f32>,
    /// From a capsule's middle to the centre of either end. The default is 0.5.
    #[field(above = 0, max = LARGEST, must = "be above 0, and at most a million")]
    half_height: Option<f32>,
}

#[choices]
enum ShapeName3d {
    Box,
    Sphere,
    Capsule,
}

impl Collider3d {
    /// Its pieces.
    #[inline]
    pub fn pieces(&self) -> &Arc<[Piece3d]> {
        &self.pieces
    }
}

impl Piece3d {
    /// Its shape, before its entity's scale.
    pub fn shape(&self) -> PieceShape3d {
        let WrittenShape3d { shape, half_extents, radius, half_height } = self.shape;
        match shape {
            ShapeName3d::Box => PieceShape3d::Box(half_extents.unwrap_or([0.5; 3])),
            ShapeName3d::Sphere => PieceShape3d::Sphere(radius.unwrap_or(0.5)),
            ShapeName3d::Capsule => PieceShape3d::Capsule {
                half_height: half_height.unwrap_or(0.5),
                radius: radius.unwrap_or(0.25),
            },
        }
    }
}

impl WrittenShape3d {
    /// A size that is written, and that this kind of shape does not have.
    fn stray_size(&self) -> Option<&'static str> {
        let (is_box, is_capsule) =
            (self.shape == ShapeName3d::Box, self.shape == ShapeName3d::Capsule);
        if is_box && self.radius.is_some() {
            Some("radius")
        } else if !is_capsule && self.half_height.is_some() {
            Some("half_height")
        } else if !is_box && self.half_extents.is_some() {
            Some("half_extents")
        } else {
            None
        }
    }
}

impl Checked for Collider3d {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let is_unit = |rotation| (Quat::from_array(rotation).length() - 1.0).abs() <= 1e-4;
        let at = self.pieces.iter().position(|piece| !is_unit(piece.rotation))?;
        Some(BrokenRule::new(&format!("pieces.{at}.rotation"), "have a length of 1"))
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        refuse_beside_2d(binder);
        let has_shape = !self.pieces.is_empty() || has_derived_collider(binder);
        binder.require(has_shape, &["pieces"], "not be empty");
        for (at, piece) in self.pieces.iter().enumerate() {
            if let Some(size) = piece.shape.stray_size() {
                let message = format!("this shape has no `{size}`; it is kept, but does nothing");
                binder
                    .report(&["pieces", &at.to_string(), "shape", size], Problem::warning(message));
            }
        }
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
