//! The instances that an entity's mesh, model or blocks make.

use gullin_frame::{AlphaMode, MeshInstance, Part, Shading, Sides, Source};
use gullin_model::Playhead;
use gullin_sim::Sim;
use gullin_world::components::{
    Material, Mesh, Model, Sidedness, TileGrid, TileVolume, VoxelWorld,
};
use gullin_world::{EntityId, World};

use super::{Moment, SharedMaps, space_of};
use crate::DrawError;
use crate::blocks::{KeptBlocks, solid_volume_of, voxels_of};
use crate::changes::Written;

/// Every component that decides what an instance is.
pub(super) const WATCHED: [Written; 6] = [
    World::components_written::<Mesh>,
    World::components_written::<Model>,
    World::components_written::<Material>,
    World::components_written::<VoxelWorld>,
    World::components_written::<TileVolume>,
    World::components_written::<TileGrid>,
];

/// A mesh is cut away where its alpha is below this.
pub(crate) const CUTOFF: f32 = 0.5;

/// A component of an active entity that makes instances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Owner {
    pub(super) entity: EntityId,
    pub(super) kind: OwnerKind,
    pub(super) layer: i32,
    pub(super) rank: u32,
    /// How far a model's clip has got, if one is playing.
    playhead: Option<Playhead>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OwnerKind {
    Mesh,
    Model,
    Voxels,
    SolidVolume,
}

impl OwnerKind {
    pub(super) const ALL: [Self; 4] = [Self::Mesh, Self::Model, Self::Voxels, Self::SolidVolume];
}

impl Owner {
    /// Every one, a kind at a time.
    pub(super) fn all(world: &World, sim: &Sim) -> impl Iterator<Item = Self> {
        let meshes = world.active::<Mesh>().map(|(entity, _)| (entity, OwnerKind::Mesh));
        meshes
            .chain(world.active::<Model>().map(|(entity, _)| (entity, OwnerKind::Model)))
            .chain(world.active::<VoxelWorld>().map(|(entity, _)| (entity, OwnerKind::Voxels)))
            .chain(world.active::<TileVolume>().map(|(entity, _)| (entity, OwnerKind::SolidVolume)))
            .filter_map(|(entity, kind)| Self::of(world, sim, entity, kind))
    }

    pub(super) fn of(world: &World, sim: &Sim, entity: EntityId, kind: OwnerKind) -> Option<Self> {
        let layer = match kind {
            OwnerKind::Mesh => world.get::<Mesh>(entity)?.layer,
            OwnerKind::Model => world.get::<Model>(entity)?.layer,
            OwnerKind::Voxels => voxels_of(world, entity)?.layer,
            OwnerKind::SolidVolume => solid_volume_of(world, entity)?.layer,
        };
        let owner = Self { entity, kind, layer, rank: world.rank(entity), playhead: None };
        Some(if kind == OwnerKind::Model { owner.posed_by(world, sim) } else { owner })
    }

    /// The same model, in the pose that it has now.
    pub(super) fn posed_by(self, world: &World, sim: &Sim) -> Self {
        Self { playhead: sim.animations.playhead(world, self.entity), ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct PieceMaker {
    maps: SharedMaps,
    blocks: KeptBlocks,
}

impl PieceMaker {
    /// Adds an owner's instances to a list.
    pub(super) fn add(
        &mut self,
        moment: Moment<'_>,
        owner: &Owner,
        list: &mut Vec<MeshInstance>,
    ) -> Result<(), DrawError> {
        let (world, entity) = (moment.world, owner.entity);
        let (to_world, own_material) = (space_of(world, entity)?, world.get::<Material>(entity));
        let source = |part| Source { entity: entity.to_bits(), part };
        match owner.kind {
            OwnerKind::Mesh => {
                let Some(mesh) = world.get::<Mesh>(entity) else { return Ok(()) };
                let material = self.material_of(world, mesh, own_material);
                let (source, mesh) = (source(Part::Mesh), mesh.geometry().clone());
                list.push(MeshInstance { source, mesh, material, to_world, silhouette: None });
            }
            OwnerKind::Model => {
                let Some(model) = world.get::<Model>(entity) else { return Ok(()) };
                for mut piece in model.model().iter().flat_map(|file| file.pieces(owner.playhead)) {
                    apply_material(own_material, Sides::Both, &mut piece.material);
                    list.push(MeshInstance {
                        source: source(Part::Model),
                        mesh: piece.mesh,
                        material: piece.material,
                        to_world: to_world * piece.transform.as_daffine3(),
                        silhouette: model.occluded_color,
                    });
                }
            }
            OwnerKind::Voxels => self.blocks.add_voxels(entity, moment, &mut self.maps, list)?,
            OwnerKind::SolidVolume => self.blocks.add_volume(entity, world, &mut self.maps, list),
        }
        Ok(())
    }

    pub(super) fn forget_unused(&mut self, world: &World) {
        self.maps.forget_unused();
        self.blocks.forget_unused(world);
    }

    fn material_of(
        &mut self,
        world: &World,
        mesh: &Mesh,
        own: Option<&Material>,
    ) -> gullin_frame::Material {
        let texture = &world.assets().textures()[mesh.region().texture.0 as usize];
        let mut material = gullin_frame::Material {
            shading: if own.is_some() { Shading::Standard } else { Shading::Plain },
            ..gullin_frame::Material::with_maps(self.maps.of(texture, mesh.region().rect))
        };
        apply_material(own, Sides::BothAlike, &mut material);
        // Without the test, a shadow needs no texture.
        if !texture.is_opaque() || material.base_colour[3] < CUTOFF {
            material.alpha = AlphaMode::Mask(CUTOFF);
        }
        material
    }
}

/// Replaces a material's factors with those of an entity's `sindri.material`, if it has one.
/// `double` is what being double-sided means for this kind of geometry.
pub(crate) fn apply_material(
    own: Option<&Material>,
    double: Sides,
    material: &mut gullin_frame::Material,
) {
    let Some(values) = own.map(Material::values) else { return };
    (material.base_colour, material.emissive) = (values.base_color, values.emissive);
    (material.metallic, material.roughness) = (values.metallic, values.roughness);
    match values.sidedness {
        Sidedness::Inherit => {}
        Sidedness::Single => material.sides = Sides::Front,
        Sidedness::Double => material.sides = double,
    }
}
