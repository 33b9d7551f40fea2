//! Keeping bodies from catching where two boxes of blocks meet.
//!
//! A body rests a little way into the ground. As it slides, it then meets the side of the next box,
//! although that side is covered and nothing could really touch it.

use glam::{DVec3, Vec3};
use rapier3d::prelude::{
    Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, Pose, SolverFlags,
};

use super::{BLOCK_PIECE, Blocks};
use crate::physics3d::solver::{owner, piece_of};

/// A fast piece whose whole path is less than this far into a box only skims it, in world units.
const SKIMMING: f32 = 0.02;

/// A side counts as bare if it is so within this share of a cell from a contact.
const NEAR_CONTACT: f64 = 0.05;

/// How far outside a side to look for a block that covers it, as a share of a cell.
const OUTSIDE: f64 = 0.01;

/// A contact pushes out of a side if its normal has more than this along that side's.
const LEANING: f64 = 0.01;

/// The solver's hooks, with the voxel worlds that are solid.
pub(in crate::physics3d) struct Seams<'a>(pub(in crate::physics3d) Vec<Blocks<'a>>);

impl PhysicsHooks for Seams<'_> {
    /// The solver also asks this before it sweeps a fast body, and only then is that body's next pose
    /// not its present one. A sweep would stop it at the next box of the ground that it slides on.
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let [piece, blocks] =
            [pair.collider1, pair.collider2].map(|handle| &pair.colliders[handle]);
        let body = pair.rigid_body1.map(|handle| &pair.bodies[handle]);
        let swept =
            body.filter(|body| body.is_dynamic() && body.next_position() != body.position());
        let is_skimming =
            swept.is_some_and(|body| skims(piece, [body.position(), body.next_position()], blocks));
        (!is_skimming).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        let [first, second] =
            [pair.collider1, pair.collider2].map(|handle| &pair.colliders[handle]);
        let is_first = piece_of(first) == BLOCK_PIECE;
        let piece = if is_first { first } else { second };
        let Some(blocks) = self.0.iter().find(|blocks| blocks.entity == owner(piece)) else {
            return;
        };
        let Some(manifold) = pair.rigid_mut() else { return };
        let outward = if is_first { *manifold.normal } else { -*manifold.normal };
        manifold.solver_contacts.retain(|contact| {
            let point = if is_first { contact.anchor1 } else { contact.anchor2 };
            !is_on_covered_side(blocks, piece, point, outward)
        });
    }
}

/// Whether a piece stays all but outside one side of a box, at both of two poses of its body.
fn skims(piece: &Collider, poses: [&Pose; 2], blocks: &Collider) -> bool {
    let Some((cuboid, own)) = blocks.shape().as_cuboid().zip(piece.position_wrt_parent()) else {
        return false;
    };
    let [start, end] =
        poses.map(|pose| piece.shape().compute_aabb(&blocks.position().inv_mul(&(pose * own))));
    let (low, high) = (start.mins.min(end.mins), start.maxs.max(end.maxs));
    let core = cuboid.half_extents - SKIMMING.min(piece.shape().ccd_thickness() / 2.0);
    low.cmpgt(core).any() || high.cmplt(-core).any()
}

/// Whether a contact at a point of a box pushes out through a side that other blocks cover there.
fn is_on_covered_side(blocks: &Blocks<'_>, piece: &Collider, point: Vec3, outward: Vec3) -> bool {
    let (frame, Some(cuboid)) = (&blocks.frame, piece.shape().as_cuboid()) else { return false };
    let centre = frame.point_in_cells(piece.translation().as_dvec3());
    let half = cuboid.half_extents.as_dvec3() / frame.cell;
    let inner = (half - OUTSIDE).max(DVec3::ZERO);
    let point = frame.vector_in_cells((point - piece.translation()).as_dvec3());
    let normal = frame.rotation.conjugate() * outward.as_dvec3();
    (0..3).any(|axis| {
        let side = normal[axis].signum();
        let is_covered = |[across, along]: [f64; 2]| {
            let aside = DVec3::AXES[(axis + 1) % 3] * across + DVec3::AXES[(axis + 2) % 3] * along;
            let mut beyond = (point + aside * NEAR_CONTACT).clamp(-inner, inner);
            beyond[axis] = side * (half[axis] + OUTSIDE);
            blocks.is_solid_at(centre + beyond)
        };
        normal[axis].abs() > LEANING
            && point[axis] * side > half[axis] - NEAR_CONTACT
            && [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].into_iter().all(is_covered)
    })
}
