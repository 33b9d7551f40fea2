//! A volume on a solid grid: boxes whose faces are shaded by their direction and their corners.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec3, Vec3, Vec4};
use gullin_frame::{AlphaMode, Material, Mesh, MeshInstance, Part, Shading, Source, TextureId};
use gullin_grid::{Block, Cell, Content, Face, Volume};
use gullin_voxel::{axes_of, block_of, cell_of, corner_levels, normal_of};
use gullin_world::components::TileVolume;
use gullin_world::{EntityId, World};

use super::boxes::{Faces, Side, uvs_of};
use crate::meshes::{CUTOFF, SharedMaps};

/// The brightness of each face, in the order of [`Face::ALL`].
const FACE_BRIGHTNESS: [f32; 6] = [0.55, 0.82, 0.68, 0.68, 0.82, 1.0];

/// The brightness of a corner at each level, from shut in to open.
const CORNER_BRIGHTNESS: [f32; 4] = [0.48, 0.66, 0.84, 1.0];

#[derive(Debug, Default)]
pub(super) struct KeptChunks {
    /// What the meshes were made from. Holding it means that a chunk which changes gets a new address.
    source: Option<TileVolume>,
    chunks: BTreeMap<Cell, Vec<(TextureId, Arc<Mesh>)>>,
}

impl KeptChunks {
    pub(super) fn update(&mut self, component: &TileVolume, world: &World) {
        let now = component.volume();
        if let Some(before) = self.source.as_ref().map(TileVolume::volume) {
            if std::ptr::eq(before, now) {
                return;
            }
            let is_same = |chunk| before.shares_chunk_with(now, chunk);
            self.chunks.retain(|&chunk, _| {
                is_same(chunk) && Cell::AROUND.into_iter().all(|by| is_same(chunk.offset(by)))
            });
        }
        for chunk in now.chunks() {
            self.chunks.entry(chunk).or_insert_with(|| meshes_of(component, chunk, world));
        }
        self.source = Some(component.clone());
    }

    pub(super) fn add(
        &self,
        entity: EntityId,
        world: &World,
        maps: &mut SharedMaps,
        list: &mut Vec<MeshInstance>,
    ) {
        let source = Source { entity: entity.to_bits(), part: Part::Blocks };
        let to_world = world.block_space(entity);
        for (texture, mesh) in self.chunks.values().flatten() {
            let texture = &world.assets().textures()[texture.0 as usize];
            let material = Material {
                shading: Shading::Bare,
                alpha: if texture.is_opaque() {
                    AlphaMode::Opaque
                } else {
                    AlphaMode::Mask(CUTOFF)
                },
                ..Material::with_maps(maps.of(texture, texture.whole()))
            };
            list.push(MeshInstance {
                source,
                mesh: mesh.clone(),
                material,
                to_world,
                silhouette: None,
            });
        }
    }
}

fn meshes_of(component: &TileVolume, chunk: Cell, world: &World) -> Vec<(TextureId, Arc<Mesh>)> {
    let (volume, mut groups) = (component.volume(), BTreeMap::<TextureId, Faces<Vec4>>::new());
    for (block, content) in volume.blocks_in(chunk) {
        let extent = volume.palette().tile(content.tile).extent;
        let bounds =
            [extent.min, extent.max].map(|own| (own + cell_of(block).as_dvec3()).as_vec3());
        for (face, picture, corners) in visible_faces(volume, block, content) {
            let region = component.picture(picture);
            let uvs = uvs_of(region.rect, &world.assets().textures()[region.texture.0 as usize]);
            let colour = |level: u8| {
                let brightness =
                    FACE_BRIGHTNESS[face as usize] * CORNER_BRIGHTNESS[usize::from(level)];
                Vec3::splat(brightness).extend(1.0)
            };
            let side = Side { bounds, axes: picture_axes(face), uvs, corners };
            groups.entry(region.texture).or_default().add(&side, colour);
        }
    }
    let finish = |(texture, faces): (TextureId, Faces<Vec4>)| {
        let (mesh, colours) = faces.finish();
        (texture, Arc::new(mesh.with_colours(colours.into())))
    };
    groups.into_iter().map(finish).collect()
}

/// Each face of a block that no neighbour hides, with its picture and the levels of its corners.
fn visible_faces(
    volume: &Volume,
    block: Block,
    content: &Content,
) -> impl Iterator<Item = (Face, u32, [u8; 4])> {
    let palette = volume.palette();
    let pinned = content.look.as_ref().and_then(|name| palette.pinned(content.tile, name));
    let look = pinned.unwrap_or_else(|| palette.hashed(content.tile, block, volume.seed()));
    let occluder = move |by: IVec3| {
        let other = volume.get(block_of(cell_of(block).saturating_add(by)))?;
        Some(palette.tile(other.tile)).filter(|tile| tile.occludes)
    };
    let extent = palette.tile(content.tile).extent;
    Face::ALL.into_iter().filter_map(move |face| {
        let front = normal_of(face);
        if occluder(front).is_some_and(|tile| extent.is_covered(face, &tile.extent)) {
            return None;
        }
        let corners = corner_levels(picture_axes(face), |by| occluder(front + by).is_some());
        Some((face, look.picture(face)?, corners))
    })
}

/// The directions of a picture's right and up. Unlike a voxel world's, a top has north at its top.
fn picture_axes(face: Face) -> [IVec3; 2] {
    match face {
        Face::Top => [IVec3::X, IVec3::NEG_Z],
        Face::Bottom => [IVec3::X, IVec3::Z],
        side => axes_of(side),
    }
}
