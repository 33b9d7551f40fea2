//! A tile set as a voxel world uses it, with its animations, covered faces and models.
//!
//! A volume uses none of those, so nothing is loaded or reported for them until a voxel world asks.

use std::sync::Arc;

use gullin_grid::Face;
use gullin_model::Model;
use gullin_voxel::{BlockKind, BlockSet};

use super::{Assets, TileSet};
use crate::document::{FaceSprite, VoxelFields};
use crate::json::Path;
use crate::{Problem, Region};

/// The pictures and the models that the kinds of a [`BlockSet`] refer to by number.
#[derive(Debug, Default)]
pub struct BlockArt {
    /// What faces show.
    pub pictures: Vec<BlockPicture>,
    /// What is drawn in place of some blocks.
    pub models: Vec<Arc<Model>>,
}

/// What a face of a block shows.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockPicture {
    /// There is at least one.
    frames: Vec<Region>,
    frames_a_second: f64,
}

impl BlockPicture {
    pub(crate) fn still(region: Region) -> Self {
        Self { frames: vec![region], frames_a_second: 0.0 }
    }

    /// Its frames. A picture that is not animated has one.
    pub fn frames(&self) -> &[Region] {
        &self.frames
    }

    /// What it shows at a time.
    pub fn at(&self, seconds: f64) -> &Region {
        &self.frames[((seconds * self.frames_a_second) as u64 % self.frames.len() as u64) as usize]
    }
}

impl BlockArt {
    pub(crate) fn of(
        set: &TileSet,
        assets: &mut Assets,
        problems: &mut Vec<Problem>,
    ) -> (BlockSet, Self) {
        if set.palette.names().count() > BlockSet::MOST_KINDS {
            let cause = format!("a voxel world can use at most {} tiles", BlockSet::MOST_KINDS);
            let problem = Problem::invalid(cause).help("give the world a smaller tile set");
            problems.push(match &set.origin {
                Some(origin) => problem.at(origin.place(&["tiles"])),
                None => problem,
            });
        }
        let mut loader = Loader { set, assets, problems, art: Self::default() };
        for (sprite, first) in set.sprites.iter().zip(&set.images) {
            loader.add_picture(sprite, *first);
        }
        let blocks = BlockSet::new(set.palette.clone(), |name, kind| {
            if let Some(fields) = set.voxel_fields.get(name) {
                loader.complete(name, fields, kind);
            }
        });
        (blocks, loader.art)
    }
}

struct Loader<'a> {
    set: &'a TileSet,
    assets: &'a mut Assets,
    problems: &'a mut Vec<Problem>,
    art: BlockArt,
}

impl Loader<'_> {
    fn complete(&mut self, name: &str, fields: &VoxelFields, kind: &mut BlockKind) {
        kind.glow = fields.glow as f32;
        if let Some(id) = &fields.model {
            let path = ["tiles", name, "model"].map(str::to_owned).to_vec();
            let model = self.find(&path, |assets, problems| assets.model(id, problems));
            kind.model = model.is_some().then_some(self.art.models.len() as u32);
            self.art.models.extend(model);
        }
        let (collides, covered) = match fields.read(name) {
            Ok(read) => read,
            Err(fault) => {
                return self
                    .problems
                    .extend(self.set.origin.as_ref().map(|own| own.problem(&fault)));
            }
        };
        kind.collides = collides;
        for (face, sprite) in &covered {
            let first = self.region(&sprite.path, &sprite.reference);
            let picture = Some(self.add_picture(sprite, first));
            kind.covered[*face as usize] = picture;
            if !matches!(face, Face::Top | Face::Bottom) && !covered.contains_key(&face.opposite())
            {
                kind.covered[face.opposite() as usize] = picture;
            }
        }
    }

    /// Returns the picture's number.
    fn add_picture(&mut self, sprite: &FaceSprite, first: Region) -> u32 {
        let mut picture = BlockPicture::still(first);
        if let Some(animation) = &sprite.animation {
            picture.frames_a_second = animation.fps;
            let face = &sprite.path[..sprite.path.len() - 1];
            for (position, frame) in animation.frames.iter().enumerate() {
                let path = [face, &["animation".into(), "frames".into(), position.to_string()]];
                picture.frames.push(self.region(&path.concat(), frame));
            }
        }
        self.art.pictures.push(picture);
        self.art.pictures.len() as u32 - 1
    }

    fn region(&mut self, path: &Path, reference: &str) -> Region {
        self.find(path, |assets, problems| assets.region(reference, problems))
    }

    /// Looks an asset up, and gives any problem its place in the tile set's file.
    fn find<T>(
        &mut self,
        path: &Path,
        load: impl FnOnce(&mut Assets, &mut Vec<Problem>) -> T,
    ) -> T {
        let mut found = Vec::new();
        let asset = load(self.assets, &mut found);
        self.problems.extend(found.into_iter().map(|problem| match &self.set.origin {
            Some(origin) => problem.or_at(|| origin.place(path)),
            None => problem,
        }));
        asset
    }
}
