//! One entity's solid blocks, and where they are in the world.

use glam::{DAffine3, DQuat, DVec3, Vec3};
use gullin_voxel::{Section, SectionAt, Terrain, Voxel};
use gullin_world::components::{VoxelCollider, VoxelWorld};
use gullin_world::{EntityId, World};
use rapier3d::prelude::{Collider, Pose, Shape, SharedShape};

use super::BLOCK_PIECE;
use super::chunks::{CellBox, ChunkAt, ChunkRange, solid_extent};
use super::resident::ResidentChunks;
use crate::physics3d::solids::Solid;

/// How many cells from its centre one body or one query can feel, on each axis.
const FARTHEST_CELLS: f64 = 64.0;

/// Where the cells of a voxel world are.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    /// The corner of cell (0, 0, 0).
    origin: DVec3,
    pub(super) rotation: DQuat,
    /// A cell's size, in world units.
    pub(super) cell: DVec3,
}

/// A voxel world that is solid.
#[derive(Clone, Copy)]
pub(in crate::physics3d) struct Blocks<'a> {
    pub(in crate::physics3d) entity: EntityId,
    pub(super) terrain: &'a Terrain,
    pub(super) collider: &'a VoxelCollider,
    pub(super) frame: Frame,
    /// The chunks that the solver holds. Reading boxes from there only saves merging them again.
    pub(super) resident: Option<&'a ResidentChunks>,
}

impl Frame {
    /// It is `None` if the cells are too small or too large to simulate.
    fn of(world: &World, entity: EntityId) -> Option<Self> {
        let DAffine3 { matrix3: axes, translation: origin } = world.block_space(entity);
        let turn = world.world_transform(entity).unwrap_or_default().unit_rotation();
        let rotation = turn.as_dquat().normalize();
        let cell =
            DVec3::from([0, 1, 2].map(|axis| axes.col(axis).dot(rotation * DVec3::AXES[axis])));
        let is_usable =
            cell.cmpge(DVec3::splat(0.00999)).all() && cell.cmple(DVec3::splat(10_001.0)).all();
        is_usable.then_some(Self { origin, rotation, cell })
    }

    pub(super) fn point_in_cells(&self, point: DVec3) -> DVec3 {
        self.vector_in_cells(point - self.origin)
    }

    pub(super) fn vector_in_cells(&self, vector: DVec3) -> DVec3 {
        self.rotation.conjugate() * vector / self.cell
    }

    pub(super) fn vector_in_world(&self, cells: DVec3) -> DVec3 {
        self.rotation * (cells * self.cell)
    }

    /// The bounds of a shape among the cells.
    pub(super) fn bounds_of(&self, shape: &dyn Shape, pose: &Pose) -> CellBox {
        let turned =
            Pose::from_parts(Vec3::ZERO, self.rotation.as_quat().conjugate() * pose.rotation);
        let (bounds, centre) =
            (shape.compute_aabb(&turned), self.point_in_cells(pose.translation.as_dvec3()));
        CellBox {
            low: bounds.mins.as_dvec3() / self.cell,
            high: bounds.maxs.as_dvec3() / self.cell,
        }
        .moved(centre)
    }

    /// The bounds among the cells of a box whose sides are along the world's axes.
    pub(super) fn bounds_around(&self, centre: DVec3, half_size: DVec3) -> CellBox {
        let sides = DVec3::AXES.map(|axis| self.vector_in_cells(axis * half_size).abs());
        let centre = self.point_in_cells(centre);
        CellBox { low: centre, high: centre }.grown(sides.into_iter().sum())
    }

    /// The solver's shape for a box, and its pose in the world.
    pub(super) fn place(&self, cells: CellBox) -> (SharedShape, Pose) {
        let half = (cells.half_size() * self.cell).as_vec3();
        let centre = self.origin + self.vector_in_world(cells.centre());
        (
            SharedShape::cuboid(half.x, half.y, half.z),
            Pose::from_parts(centre.as_vec3(), self.rotation.as_quat()),
        )
    }
}

impl<'a> Blocks<'a> {
    /// It is `None` unless the entity has a voxel world and a collider for it, with usable cells.
    pub(in crate::physics3d) fn of(world: &'a World, entity: EntityId) -> Option<Self> {
        let (terrain, collider) = (world.get::<VoxelWorld>(entity)?.terrain(), world.get(entity)?);
        Some(Self { entity, terrain, collider, frame: Frame::of(world, entity)?, resident: None })
    }

    /// The length of a cell's shortest side.
    pub(in crate::physics3d) fn cell_size(&self) -> f64 {
        self.frame.cell.min_element()
    }

    /// Whether a solid piece is on layers that the blocks meet, and they on layers that it meets.
    pub(super) fn meet(&self, piece: &Collider) -> bool {
        let (own, theirs) = (self.collider.layers, piece.collision_groups());
        !piece.is_sensor()
            && own.memberships & theirs.filter.bits() != 0
            && own.filter & theirs.memberships.bits() != 0
    }

    /// Whether a point, measured in cells, is inside a solid block.
    pub(super) fn is_solid_at(&self, point: DVec3) -> bool {
        let (cell, within) = (point.floor(), point - point.floor());
        let extent = solid_extent(self.terrain.blocks(), self.terrain.voxel(cell.as_ivec3()));
        extent
            .is_some_and(|extent| within.cmpge(extent.min).all() && within.cmple(extent.max).all())
    }

    pub(super) fn boxes_of(&self, chunk: ChunkAt) -> Vec<CellBox> {
        self.resident
            .and_then(|resident| resident.current_boxes(self.terrain, chunk))
            .unwrap_or_else(|| {
                let section = self.terrain.section(SectionAt::holding(chunk.corner()));
                if matches!(*section, Section::Uniform(Voxel::AIR)) {
                    return Vec::new();
                }
                chunk.merge(&chunk.cells(&section), self.terrain.blocks())
            })
    }

    /// The boxes that overlap some bounds.
    pub(super) fn boxes_in(&self, bounds: CellBox) -> impl Iterator<Item = CellBox> {
        let boxes = chunks_near(bounds).chunks().flat_map(|chunk| self.boxes_of(chunk));
        boxes.filter(move |found| found.overlaps(bounds))
    }

    pub(super) fn solid(&self, cells: CellBox) -> Solid {
        let (shape, pose) = self.frame.place(cells);
        Solid { entity: self.entity, piece: BLOCK_PIECE, shape, pose, is_dynamic: false }
    }
}

/// The chunks that some bounds reach into, as far as they can feel.
pub(super) fn chunks_near(bounds: CellBox) -> ChunkRange {
    let (centre, half_size) =
        (bounds.centre(), bounds.half_size().min(DVec3::splat(FARTHEST_CELLS)));
    ChunkRange::covering(CellBox { low: centre - half_size, high: centre + half_size })
}
