use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_grid::Palette;

use super::{Assets, builtin_tile_set};
use crate::document::{FaceSprite, Origin, TileSetDocument, VoxelFields};
use crate::{AssetId, AssetSource, Limits, Problem, Region, SourceFile};

/// A tile set with its texture references resolved.
#[derive(Debug, Default)]
pub(crate) struct TileSet {
    pub(crate) palette: Arc<Palette>,
    /// The pictures, indexed by [`Visual::image`](gullin_grid::Visual::image).
    pub(crate) images: Vec<Region>,
    /// The rest is for a voxel world to make its [`BlockArt`](super::BlockArt) from.
    pub(super) sprites: Vec<FaceSprite>,
    pub(super) voxel_fields: BTreeMap<String, VoxelFields>,
    pub(super) origin: Option<Origin>,
}

/// Everything wrong with a tile set file and with the pictures that it names.
pub fn check_tile_set(file: SourceFile, source: Arc<dyn AssetSource>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let read = TileSet::read(file, &mut Assets::new(source, Limits::default()), &mut problems);
    problems.extend(read.err());
    problems
}

impl TileSet {
    pub(super) fn load(
        name: &str,
        assets: &mut Assets,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        if name == gullin_voxel::builtin::ID {
            return Self::read(builtin_tile_set(), assets, problems);
        }
        if name.contains(':') {
            return Err(Problem::invalid(format!("unknown built-in tile set `{name}`"))
                .help(format!("the only one is `{}`", gullin_voxel::builtin::ID)));
        }
        let id = AssetId::parse(name)?;
        Self::read(assets.source().text(&id)?, assets, problems)
    }

    fn read(
        file: SourceFile,
        assets: &mut Assets,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let TileSetDocument { palette, sprites, voxel_fields, warnings, origin } =
            TileSetDocument::parse(file)?;
        problems.extend(warnings);
        let find = |FaceSprite { reference, path, .. }: &FaceSprite| {
            let mut found = Vec::new();
            let region = assets.region(reference, &mut found);
            problems.extend(found.into_iter().map(|problem| problem.or_at(|| origin.place(path))));
            region
        };
        let images = sprites.iter().map(find).collect();
        Ok(Self { palette: Arc::new(palette), images, sprites, voxel_fields, origin: Some(origin) })
    }
}
