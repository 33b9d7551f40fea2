use std::sync::Arc;

use gullin_grid::Palette;

use super::Assets;
use crate::document::TileSetDocument;
use crate::{AssetId, AssetSource, Limits, Problem, Region, SourceFile};

/// A tile set with its texture references resolved.
#[derive(Debug, Default)]
pub(crate) struct TileSet {
    pub(crate) palette: Arc<Palette>,
    /// The pictures, indexed by [`Visual::image`](gullin_grid::Visual::image).
    pub(crate) images: Vec<Region>,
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
        let id = AssetId::new(name).map_err(|error| Problem::invalid(error.to_string()))?;
        Self::read(assets.source().text(&id)?, assets, problems)
    }

    fn read(
        file: SourceFile,
        assets: &mut Assets,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let TileSetDocument { palette, sprites, warnings, origin } = TileSetDocument::parse(file)?;
        problems.extend(warnings);
        let find = |(reference, path): &(String, Vec<String>)| {
            let mut found = Vec::new();
            let region = assets.region(reference, &mut found);
            problems.extend(found.into_iter().map(|problem| problem.or_at(|| origin.place(path))));
            region
        };
        Ok(Self { palette: Arc::new(palette), images: sprites.iter().map(find).collect() })
    }
}
