//! The blocks view of a voxel world: a few meshes for each section around its focus.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine3, DVec3, IVec3, Vec2, Vec3};
use gullin_frame::{
    AlphaMode, BakedLight, Mesh, MeshInstance, Part, Shading, Sides, Source, Texture, TextureId,
};
use gullin_voxel::{Hiding, SIDE, SectionAt, SectionFaces, Terrain, axes_of, map_in_parallel};
use gullin_world::components::{Material, VoxelWorld};
use gullin_world::{BlockArt, BlockPicture, EntityId, World};

use super::boxes::{Faces, Side, in_sixteenths, inset, uvs_of};
use crate::DrawError;
use crate::meshes::{CUTOFF, Moment, SharedMaps, apply_material};
use crate::view::View;

/// Vertices are measured from the nearest multiple of this many cells. Neighbouring sections then
/// round their shared corners alike, so no crack opens, and distant ones stay precise.
const REGION: i32 = 8192;

#[derive(Debug, Default)]
pub(super) struct KeptSections {
    /// What the meshes were made from: a terrain without its edits, the art, and the variant seed.
    source: Option<(Terrain, Arc<BlockArt>, u64)>,
    /// How each of the art's pictures is drawn, with the UVs of its corners.
    pictures: Vec<(Image, [Vec2; 2])>,
    /// The least and the greatest cell of the sections, and the terrain's stamp.
    drawn: Option<([IVec3; 2], u64)>,
    sections: BTreeMap<SectionAt, SectionMeshes>,
}

#[derive(Clone, Debug)]
struct SectionMeshes {
    stamp: u64,
    /// What the meshes were made from.
    found: Arc<SectionFaces>,
    meshes: Vec<(Paint, Arc<Mesh>)>,
    /// The cells that show a model, each with the model's number.
    models: Vec<(IVec3, u32)>,
}

/// What the faces of one mesh have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Paint {
    is_cut_out: bool,
    image: Image,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Image {
    /// Any still pictures on this texture.
    Texture(TextureId),
    /// The animated picture with this number.
    Animation(u32),
}

/// The least and the greatest cell of the sections that a voxel world draws.
pub(super) fn drawn_cells(
    world: &World,
    (entity, voxels): (EntityId, &VoxelWorld),
    view: &View,
) -> [IVec3; 2] {
    let mut focus = IVec3::from(voxels.focus) * SIDE;
    let camera = view.to_world();
    let sight = world.ray_among_blocks(entity, [camera.translation, -camera.matrix3.z_axis]);
    if let Some([eye, forward]) = sight.filter(|_| voxels.follow_camera) {
        let distance = (f64::from(focus.y + SIDE / 2) - eye.y) / forward.y;
        // A camera that is nearly level would otherwise follow ground that it cannot see.
        let distance = if (0.0..=view.lens.far).contains(&distance) { distance } else { 0.0 };
        let limit = DVec3::splat(Terrain::REACH.into());
        let seen = (eye + forward * distance).clamp(-limit, limit).floor().as_ivec3();
        focus = SectionAt::holding(seen).corner().with_y(focus.y);
    }
    let [across, up] = [voxels.render_radius, voxels.vertical_radius].map(|n| n as i32 * SIDE);
    let reach = IVec3::new(across, up, across);
    [focus - reach, focus + reach + SIDE - 1]
}

impl KeptSections {
    pub(super) fn update(&mut self, entity: EntityId, voxels: &VoxelWorld, moment: Moment<'_>) {
        let terrain = voxels.terrain();
        let is_same_source = self.source.as_ref().is_some_and(|(land, art, seed)| {
            land.shares_land_with(terrain)
                && Arc::ptr_eq(art, voxels.art())
                && *seed == voxels.variant_seed
        });
        if !is_same_source {
            let source = (terrain.without_edits(), voxels.art().clone(), voxels.variant_seed);
            let pictures = images_of(voxels.art(), moment.world.assets().textures());
            *self = Self { source: Some(source), pictures, ..Self::default() };
        }
        let [low, high] = drawn_cells(moment.world, (entity, voxels), moment.view);
        let drawn = Some(([low, high], terrain.stamp()));
        if std::mem::replace(&mut self.drawn, drawn) == drawn {
            return;
        }
        self.sections.retain(|&at, _| at.corner().clamp(low, high) == at.corner());
        let is_current =
            |at| self.sections.get(&at).is_some_and(|kept| kept.stamp == terrain.stamp_around(at));
        let outdated: Vec<_> =
            SectionAt::covering(low, high).filter(|&at| !is_current(at)).collect();
        let made = map_in_parallel(&outdated, |&at| {
            let found = terrain.faces(at, voxels.variant_seed);
            // A change in a neighbour often leaves every face as it was.
            match self.sections.get(&at).filter(|kept| *kept.found == found) {
                Some(kept) => SectionMeshes { stamp: terrain.stamp_around(at), ..kept.clone() },
                None => SectionMeshes::of(terrain, at, found, &self.pictures),
            }
        });
        self.sections.extend(outdated.into_iter().zip(made));
    }

    pub(super) fn add(
        &self,
        (entity, voxels): (EntityId, &VoxelWorld),
        Moment { world, sim, .. }: Moment<'_>,
        maps: &mut SharedMaps,
        list: &mut Vec<MeshInstance>,
    ) -> Result<(), DrawError> {
        let (space, own_material) = (world.block_space(entity), world.get::<Material>(entity));
        if !space.is_finite() {
            return Err(DrawError::NotFinite(entity));
        }
        let (art, textures) = (voxels.art(), world.assets().textures());
        let source = Source { entity: entity.to_bits(), part: Part::Blocks };
        let mut materials = BTreeMap::new();
        let mut material_of = |Paint { is_cut_out, image }| {
            let (texture, rect) = match image {
                Image::Texture(id) => (id, textures[id.0 as usize].whole()),
                Image::Animation(number) => {
                    let frame = art.pictures[number as usize].at(sim.seconds());
                    (frame.texture, inset(frame.rect))
                }
            };
            let mut material = gullin_frame::Material {
                shading: if own_material.is_some() { Shading::Standard } else { Shading::Plain },
                alpha: if is_cut_out { AlphaMode::Mask(CUTOFF) } else { AlphaMode::Opaque },
                ..gullin_frame::Material::with_maps(maps.of(&textures[texture.0 as usize], rect))
            };
            apply_material(own_material, Sides::Both, &mut material);
            material
        };
        for (&at, section) in &self.sections {
            let to_world = space * DAffine3::from_translation(region_of(at).as_dvec3());
            for (paint, mesh) in &section.meshes {
                let material = materials.entry(*paint).or_insert_with(|| material_of(*paint));
                let (mesh, material) = (mesh.clone(), material.clone());
                list.push(MeshInstance { source, mesh, material, to_world, silhouette: None });
            }
        }
        // All the copies of one piece are listed together, so that they share a draw call.
        for (number, model) in (0..).zip(&art.models) {
            let cells = self.sections.values().flat_map(|section| &section.models);
            let cells = cells.filter(|(_, own)| *own == number).map(|(cell, _)| cell.as_dvec3());
            for mut piece in model.pieces(None) {
                apply_material(own_material, Sides::Both, &mut piece.material);
                list.extend(cells.clone().map(|cell| MeshInstance {
                    source,
                    mesh: piece.mesh.clone(),
                    material: piece.material.clone(),
                    to_world: space
                        * DAffine3::from_translation(cell + DVec3::new(0.5, 0.0, 0.5))
                        * piece.transform.as_daffine3(),
                    silhouette: None,
                }));
            }
        }
        Ok(())
    }
}

impl SectionMeshes {
    fn of(
        terrain: &Terrain,
        at: SectionAt,
        found: SectionFaces,
        pictures: &[(Image, [Vec2; 2])],
    ) -> Self {
        let origin = at.corner() - region_of(at);
        let mut groups = BTreeMap::<Paint, Faces<BakedLight>>::new();
        for face in &found.faces {
            let (kind, (image, uvs)) =
                (terrain.blocks().kind(face.voxel), pictures[face.picture as usize]);
            let own =
                if kind.is_cube { [Vec3::ZERO, Vec3::ONE] } else { in_sixteenths(&kind.extent) };
            let bounds = own.map(|corner| corner + (origin + face.offset).as_vec3());
            let side = Side { bounds, axes: axes_of(face.face), uvs, corners: face.corners };
            let paint = Paint { is_cut_out: kind.hiding == Hiding::Nothing, image };
            let light = |level| BakedLight { openness: f32::from(level) / 3.0, glow: kind.glow };
            groups.entry(paint).or_default().add(&side, light);
        }
        let finish = |(paint, faces): (Paint, Faces<BakedLight>)| {
            let (mesh, light) = faces.finish();
            (paint, Arc::new(mesh.with_baked_light(&light)))
        };
        let model =
            |&(offset, voxel)| Some((at.corner() + offset, terrain.blocks().kind(voxel).model?));
        Self {
            stamp: terrain.stamp_around(at),
            meshes: groups.into_iter().map(finish).collect(),
            models: found.models.iter().filter_map(model).collect(),
            found: Arc::new(found),
        }
    }
}

fn images_of(art: &BlockArt, textures: &[Arc<Texture>]) -> Vec<(Image, [Vec2; 2])> {
    let image = |(picture, number): (&BlockPicture, u32)| match picture.frames() {
        [only] => {
            (Image::Texture(only.texture), uvs_of(only.rect, &textures[only.texture.0 as usize]))
        }
        _ => (Image::Animation(number), [Vec2::ZERO, Vec2::ONE]),
    };
    art.pictures.iter().zip(0..).map(image).collect()
}

/// The cell that a section's vertices are measured from.
fn region_of(at: SectionAt) -> IVec3 {
    (at.corner() + REGION / 2).div_euclid(IVec3::splat(REGION)) * REGION
}
