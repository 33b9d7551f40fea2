//! The instances that an entity's mesh or model makes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use gullin_frame::{
    AlphaMode, Map, Maps, MeshInstance, Part, Sampler, Shading, Sides, Source, TexelRect, Texture,
};
use gullin_model::Playhead;
use gullin_sim::Sim;
use gullin_world::components::{Material, Mesh, Model, Sidedness};
use gullin_world::{EntityId, World};

use super::space_of;
use crate::DrawError;
use crate::changes::Written;

/// Every component that decides what an instance is.
pub(super) const WATCHED: [Written; 3] = [
    World::components_written::<Mesh>,
    World::components_written::<Model>,
    World::components_written::<Material>,
];

/// A mesh is cut away where its alpha is below this.
const CUTOFF: f32 = 0.5;

/// A mesh or a model on an active entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Owner {
    pub(super) entity: EntityId,
    pub(super) is_model: bool,
    pub(super) layer: i32,
    pub(super) rank: u32,
    /// How far a model's clip has got, if one is playing.
    playhead: Option<Playhead>,
}

impl Owner {
    /// Every mesh, and then every model.
    pub(super) fn all(world: &World, sim: &Sim) -> impl Iterator<Item = Self> {
        let meshes =
            world.active::<Mesh>().filter_map(|(entity, _)| Self::of(world, sim, entity)[0]);
        meshes.chain(
            world.active::<Model>().filter_map(|(entity, _)| Self::of(world, sim, entity)[1]),
        )
    }

    /// An entity's mesh, and its model.
    pub(super) fn of(world: &World, sim: &Sim, entity: EntityId) -> [Option<Self>; 2] {
        let rank = world.rank(entity);
        let owner = |layer, is_model| Self { entity, is_model, layer, rank, playhead: None };
        [
            world.get::<Mesh>(entity).map(|mesh| owner(mesh.layer, false)),
            world.get::<Model>(entity).map(|model| owner(model.layer, true).posed_by(world, sim)),
        ]
    }

    /// The same model, in the pose that it has now.
    pub(super) fn posed_by(self, world: &World, sim: &Sim) -> Self {
        Self { playhead: sim.animations.playhead(world, self.entity), ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct PieceMaker {
    /// The maps that meshes share, by the address of their texture and the part of it that they show.
    maps: BTreeMap<(usize, [u32; 4]), Arc<Maps>>,
}

impl PieceMaker {
    /// Adds the instances of a mesh or a model to a list.
    pub(super) fn add(
        &mut self,
        world: &World,
        owner: &Owner,
        list: &mut Vec<MeshInstance>,
    ) -> Result<(), DrawError> {
        let (entity, to_world) = (owner.entity, space_of(world, owner.entity)?);
        let source = |part| Source { entity: entity.to_bits(), part };
        let own_material = world.get::<Material>(entity);
        if let Some(mesh) = world.get::<Mesh>(entity).filter(|_| !owner.is_model) {
            let texture = &world.assets().textures()[mesh.region().texture.0 as usize];
            let mut material = gullin_frame::Material {
                shading: if own_material.is_some() { Shading::Standard } else { Shading::Plain },
                ..gullin_frame::Material::with_maps(self.maps_of(texture, mesh.region().rect))
            };
            apply(own_material, Sides::BothAlike, &mut material);
            // Without the test, a shadow needs no texture.
            if !texture.is_opaque() || material.base_colour[3] < CUTOFF {
                material.alpha = AlphaMode::Mask(CUTOFF);
            }
            let (source, mesh) = (source(Part::Mesh), mesh.geometry().clone());
            list.push(MeshInstance { source, mesh, material, to_world, silhouette: None });
        } else if let Some(model) = world.get::<Model>(entity) {
            for mut piece in model.model().iter().flat_map(|file| file.pieces(owner.playhead)) {
                apply(own_material, Sides::Both, &mut piece.material);
                list.push(MeshInstance {
                    source: source(Part::Model),
                    mesh: piece.mesh,
                    material: piece.material,
                    to_world: to_world * piece.transform.as_daffine3(),
                    silhouette: model.occluded_color,
                });
            }
        }
        Ok(())
    }

    pub(super) fn forget_unused(&mut self) {
        self.maps.retain(|_, maps| Arc::strong_count(maps) > 1);
    }

    fn maps_of(&mut self, texture: &Arc<Texture>, rect: TexelRect) -> Arc<Maps> {
        let edges = [rect.x, rect.y, rect.width, rect.height];
        let maps = self.maps.entry((Arc::as_ptr(texture).addr(), edges.map(f32::to_bits)));
        let make = || {
            let size = Vec2::new(texture.width() as f32, texture.height() as f32);
            let transform = Affine2::from_translation(Vec2::new(rect.x, rect.y) / size)
                * Affine2::from_scale(Vec2::new(rect.width, rect.height) / size);
            let map = Map { texture: texture.clone(), transform, sampler: Sampler::default() };
            Arc::new(Maps { base_colour: Some(map), ..Maps::default() })
        };
        maps.or_insert_with(make).clone()
    }
}

/// Replaces a material's factors with those of an entity's `sindri.material`, if it has one.
/// `double` is what being double-sided means for this kind of geometry.
fn apply(own: Option<&Material>, double: Sides, material: &mut gullin_frame::Material) {
    let Some(values) = own.map(Material::values) else { return };
    (material.base_colour, material.emissive) = (values.base_color, values.emissive);
    (material.metallic, material.roughness) = (values.metallic, values.roughness);
    match values.sidedness {
        Sidedness::Inherit => {}
        Sidedness::Single => material.sides = Sides::Front,
        Sidedness::Double => material.sides = double,
    }
}
