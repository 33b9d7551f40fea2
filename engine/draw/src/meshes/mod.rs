//! Meshes, models and blocks. Their instances are kept from frame to frame, in the order they are drawn.

mod lighting;
mod pieces;
mod shared_maps;

use std::ops::Range;

use glam::DAffine3;
use gullin_frame::{AlphaMode, Geometry, MeshInstance, Shading, Stage};
use gullin_sim::Sim;
use gullin_world::components::Environment;
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::changes::Changes;
use crate::order::{Key, Order};
use crate::queue::Queue;
use crate::view::View;
pub(crate) use pieces::{CUTOFF, apply_material};
use pieces::{Owner, OwnerKind, PieceMaker};
pub(crate) use shared_maps::SharedMaps;

/// A game at the moment that is being drawn, and the camera that sees it.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) world: &'a World,
    pub(crate) sim: &'a Sim,
    pub(crate) view: &'a View,
}

#[derive(Debug, Default)]
pub(crate) struct KeptMeshes {
    changes: Changes,
    maker: PieceMaker,
    /// Whether the draw list holds the instances that `chunks` describe.
    is_valid: bool,
    /// One for each owner, by layer and then in list order.
    chunks: Vec<Chunk>,
    /// For each slot of the world, the positions in `chunks` of its owners, by their kind.
    chunks_of: Vec<[Option<u32>; OwnerKind::ALL.len()]>,
    /// The blended meshes that are in sight, each with its place among the sprites, in draw order.
    blended: Vec<(Key, u32)>,
    spare: Vec<MeshInstance>,
    /// The opaque meshes that are in sight and have a silhouette.
    outlined: Vec<u32>,
}

/// The instances that one component makes.
#[derive(Debug)]
struct Chunk {
    owner: Owner,
    instances: Range<usize>,
}

impl KeptMeshes {
    /// Brings the instances up to date, and adds the shadow stage and the opaque one to the list.
    pub(crate) fn draw(
        &mut self,
        (world, sim): (&World, &Sim),
        environment: Option<&Environment>,
        view: &View,
        queue: &mut Queue,
    ) -> Result<(), DrawError> {
        let instances = &mut queue.list.meshes.instances;
        let was_valid = std::mem::take(&mut self.is_valid);
        self.blended.clear();
        if Owner::all(world, sim).next().is_none() {
            instances.clear();
            self.maker.forget_unused(world);
            queue.list.meshes.lighting = Default::default();
            return Ok(());
        }
        let moment = Moment { world, sim, view };
        let is_current = self.changes.gather(world, &pieces::WATCHED)
            && was_valid
            && !view.snaps()
            && self.catch_up(moment, instances)?;
        if !is_current {
            self.make_all(moment, instances)?;
        }
        // A snapping camera shifts what moves with it, so under one nothing can be kept.
        self.is_valid = !view.snaps();
        if view.snaps() {
            for chunk in &self.chunks {
                let shift = view.to_world().matrix3 * view.steadying(world, chunk.owner.entity);
                for instance in &mut instances[chunk.instances.clone()] {
                    instance.to_world.translation += shift;
                }
            }
        }
        lighting::fill(world, environment, view, &mut queue.list.meshes.lighting)?;
        add_casters(view, queue);
        if !self.add_visible(world, view, queue) {
            // There is nothing for the shadows to fall on.
            queue.list.batches.clear();
            queue.list.meshes.order.clear();
        }
        Ok(())
    }

    pub(crate) fn blended(&self) -> &[(Key, u32)] {
        &self.blended
    }

    fn make_all(
        &mut self,
        moment @ Moment { world, sim, .. }: Moment<'_>,
        instances: &mut Vec<MeshInstance>,
    ) -> Result<(), DrawError> {
        instances.clear();
        self.chunks.clear();
        self.chunks_of.clear();
        self.chunks.extend(Owner::all(world, sim).map(|owner| Chunk { owner, instances: 0..0 }));
        self.chunks.sort_by_key(|chunk| (chunk.owner.layer, chunk.owner.rank));
        for (position, chunk) in (0..).zip(&mut self.chunks) {
            let first = instances.len();
            self.maker.add(moment, &chunk.owner, instances)?;
            chunk.instances = first..instances.len();
            self.chunks_of.resize(world.slot_count(), Default::default());
            let slot = chunk.owner.entity.slot() as usize;
            self.chunks_of[slot][chunk.owner.kind as usize] = Some(position);
        }
        self.maker.forget_unused(world);
        Ok(())
    }

    /// Makes again the chunks that have changed. It returns false, part of the way, if one has come,
    /// gone, or changed its length or its place in the order.
    fn catch_up(
        &mut self,
        moment @ Moment { world, sim, .. }: Moment<'_>,
        instances: &mut [MeshInstance],
    ) -> Result<bool, DrawError> {
        let Self { changes, maker, chunks, chunks_of, spare, .. } = self;
        let mut make_again = |chunk: &mut Chunk, owner: Owner| {
            spare.clear();
            maker.add(moment, &owner, spare)?;
            let fits = spare.len() == chunk.instances.len()
                && (owner.layer, owner.rank) == (chunk.owner.layer, chunk.owner.rank);
            if fits {
                instances[chunk.instances.clone()].swap_with_slice(spare);
                chunk.owner = owner;
            }
            Ok::<_, DrawError>(fits)
        };
        for &slot in changes.restyled.iter().chain(&changes.moved) {
            let entity = world.entity_in(slot).filter(|&entity| world.is_active(entity));
            let owners = OwnerKind::ALL.map(|kind| Owner::of(world, sim, entity?, kind));
            let positions = chunks_of.get(slot as usize).copied().unwrap_or_default();
            for pair in owners.into_iter().zip(positions) {
                match pair {
                    (None, None) => {}
                    (Some(owner), Some(at)) if make_again(&mut chunks[at as usize], owner)? => {}
                    _ => return Ok(false),
                }
            }
        }
        // No revision tells of an animation's progress, or of the camera that a voxel world follows.
        for chunk in chunks.iter_mut() {
            let owner = match chunk.owner.kind {
                OwnerKind::Model => {
                    Some(chunk.owner.posed_by(world, sim)).filter(|now| *now != chunk.owner)
                }
                OwnerKind::Voxels => Some(chunk.owner),
                OwnerKind::Mesh | OwnerKind::SolidVolume => None,
            };
            if let Some(owner) = owner
                && !make_again(chunk, owner)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the opaque stage, lists the blended meshes, and says whether any mesh is in sight.
    fn add_visible(&mut self, world: &World, view: &View, queue: &mut Queue) -> bool {
        let (from_world, mut culled) = (view.to_world().inverse(), 0);
        let mut batcher = queue.batcher(Stage::Opaque);
        self.outlined.clear();
        for Chunk { owner, instances } in &self.chunks {
            for index in instances.clone() {
                let instance = &batcher.list.meshes.instances[index];
                let [centre, half_size] = instance.bounds_in(&from_world);
                if view.culls(centre, half_size) {
                    culled += 1;
                } else if instance.material.alpha == AlphaMode::Blend {
                    let order = Order::new(owner.layer, -centre.z, world.arrival(owner.entity));
                    self.blended.push((order.key(), index as u32));
                } else if instance.silhouette.is_some() {
                    self.outlined.push(index as u32);
                } else {
                    batcher.mesh(index as u32, Geometry::Meshes);
                }
            }
        }
        // Every silhouette comes first, so that these meshes do not show through each other.
        for geometry in [Geometry::Silhouettes, Geometry::Meshes] {
            for &index in &self.outlined {
                batcher.mesh(index, geometry);
            }
        }
        self.blended.sort_unstable();
        queue.list.culled += culled;
        culled < queue.list.meshes.instances.len()
    }
}

/// Adds the shadow stage: every mesh that is neither blended nor bare, and that is within the sun's map.
fn add_casters(view: &View, queue: &mut Queue) {
    let Some(shadows) = queue.list.meshes.lighting.shadows().copied() else { return };
    let (from_world, half_frame) =
        (shadows.to_world.inverse(), shadows.lens.half_frame(shadows.size));
    let (_, _, culls) = view.culling();
    let mut batcher = queue.batcher(Stage::Shadows);
    for index in 0..batcher.list.meshes.instances.len() {
        let instance = &batcher.list.meshes.instances[index];
        let [centre, half_size] = instance.bounds_in(&from_world);
        let is_outside = culls && shadows.lens.misses(half_frame, centre, half_size);
        let material = &instance.material;
        if !is_outside && material.alpha != AlphaMode::Blend && material.shading != Shading::Bare {
            batcher.mesh(index as u32, Geometry::Meshes);
        }
    }
}

/// An entity's own space in the world. An entity with no transform is at the world's origin.
fn space_of(world: &World, entity: EntityId) -> Result<DAffine3, DrawError> {
    let pose = world.world_transform(entity).unwrap_or_default();
    if !pose.is_finite() {
        return Err(DrawError::NotFinite(entity));
    }
    Ok(pose.as_daffine3())
}
