//! The numbered blocks of a voxel world that names no tile set.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use gullin_grid::{Face, Look, Palette, Tile, Visual};
use gullin_voxel::BlockSet;

use super::super::prelude::*;
use crate::{BlockArt, BlockPicture};

const CHECKERBOARD: &str = "procedural:checkerboard";

/// A full, opaque, walkable cube that is known by a number.
#[fields]
pub(super) struct VoxelMaterial {
    /// Its number. Scripts name it by that, as text.
    #[field(default = 1, min = 1, max = 65535)]
    voxel: u32,
    /// The image on its top.
    #[field(default = CHECKERBOARD.into(), asset = Texture)]
    top: Arc<str>,
    /// The image on its four sides.
    #[field(default = CHECKERBOARD.into(), asset = Texture)]
    side: Arc<str>,
    /// The image on its bottom.
    #[field(default = CHECKERBOARD.into(), asset = Texture)]
    bottom: Arc<str>,
}

pub(super) fn three_checkerboards() -> Vec<VoxelMaterial> {
    (1..=3).map(|voxel| VoxelMaterial { voxel, ..VoxelMaterial::default() }).collect()
}

pub(super) fn bind(materials: &[VoxelMaterial], binder: &mut Binder<'_>) -> (BlockSet, BlockArt) {
    let (mut tiles, mut art) = (BTreeMap::new(), BlockArt::default());
    for (position, material) in materials.iter().enumerate() {
        let (position, mut look) = (position.to_string(), Look::default());
        for (field, reference, faces) in [
            ("top", &material.top, &[Face::Top][..]),
            ("side", &material.side, &[Face::South, Face::East]),
            ("bottom", &material.bottom, &[Face::Bottom]),
        ] {
            let path = ["materials", &position, field];
            let region = binder.asset(&path, |assets, problems| assets.region(reference, problems));
            let image = art.pictures.len() as u32;
            art.pictures.push(BlockPicture::still(region));
            for &face in faces {
                let visual =
                    Visual { image, size: DVec2::ONE, offset: DVec2::ZERO, stretches: false };
                look.faces[face as usize] = Some(visual);
            }
        }
        let is_new = tiles.insert(material.voxel.to_string(), Tile::cube(look)).is_none();
        binder.require(is_new, &["materials", &position, "voxel"], "differ from every other");
    }
    (BlockSet::new(Arc::new(Palette::new(tiles)), |_, _| {}), art)
}
