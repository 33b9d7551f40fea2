use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_frame::{Shader, TexelRect, Texture, TextureId};
use gullin_model::Model;
use gullin_text::Font;

use super::fonts::FontFolders;
use super::models::{self, ModelBudget};
use super::picture::{self, Picture};
use super::textures::{MISSING, Textures, Usage, checkerboard};
use super::{TileSet, builtin_blocks, check_shader};
use crate::{AssetId, AssetSource, Limits, Problem, Profile};

const CHECKERBOARD: &str = "procedural:checkerboard";

/// The assets that a world has loaded, each read and decoded once.
#[derive(Clone)]
pub struct Assets {
    source: Arc<dyn AssetSource>,
    textures: Textures,
    pictures: BTreeMap<String, Arc<Picture>>,
    /// The tile sets by id. One that could not be read is `None`.
    tile_sets: BTreeMap<String, Option<Arc<TileSet>>>,
    profiles: BTreeMap<String, Arc<Profile>>,
    normal_maps: BTreeMap<String, Option<TextureId>>,
    shaders: BTreeMap<String, Option<Arc<Shader>>>,
    fonts: BTreeMap<String, Option<Arc<Font>>>,
    font_folders: FontFolders,
    models: BTreeMap<String, Option<Arc<Model>>>,
    model_budget: ModelBudget,
    /// The sound clips that have been checked to exist. Only a player decodes them.
    clips: BTreeMap<String, Option<AssetId>>,
}

/// A resolved texture reference: an image, and a rectangle of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The image.
    pub texture: TextureId,
    /// The part of it.
    pub rect: TexelRect,
    /// The point of that part which sits on an entity, as fractions from its top-left.
    pub anchor: [f32; 2],
    /// Whether the reference named a sprite after a `#`.
    pub named: bool,
}

impl Default for Region {
    fn default() -> Self {
        let rect = TexelRect { x: 0.0, y: 0.0, width: 64.0, height: 64.0 };
        Self { texture: MISSING, rect, anchor: [0.5; 2], named: false }
    }
}

impl Assets {
    pub(crate) fn new(source: Arc<dyn AssetSource>, limits: Limits) -> Self {
        Self {
            source,
            textures: Textures::new(limits.textures),
            pictures: BTreeMap::new(),
            tile_sets: BTreeMap::new(),
            profiles: BTreeMap::new(),
            normal_maps: BTreeMap::new(),
            shaders: BTreeMap::new(),
            fonts: BTreeMap::new(),
            font_folders: FontFolders::default(),
            models: BTreeMap::new(),
            model_budget: ModelBudget::default(),
            clips: BTreeMap::new(),
        }
    }

    /// A copy in which every asset will be read again. A texture keeps its id, because live flecks
    /// still refer to it.
    pub(crate) fn for_reload(&self, source: Arc<dyn AssetSource>) -> Self {
        Self { textures: self.textures.outdated(), ..Self::new(source, Limits::default()) }
    }

    /// Forgets the assets that could not be loaded, so that their faults are reported again.
    pub(crate) fn forget_failures(&mut self) {
        self.pictures.retain(|_, picture| !picture.broken);
        self.tile_sets.retain(|_, loaded| loaded.is_some());
        self.normal_maps.retain(|_, loaded| loaded.is_some());
        self.shaders.retain(|_, loaded| loaded.is_some());
        self.fonts.retain(|_, loaded| loaded.is_some());
        self.models.retain(|_, loaded| loaded.is_some());
        self.clips.retain(|_, loaded| loaded.is_some());
    }

    /// The source that the assets are read from.
    pub fn source(&self) -> &Arc<dyn AssetSource> {
        &self.source
    }

    /// Every texture, by [`TextureId`]. The first is the one drawn in place of a missing one.
    pub fn textures(&self) -> &[Arc<Texture>] {
        self.textures.all()
    }

    /// A profile that has been loaded.
    pub fn profile(&self, id: &str) -> Option<&Profile> {
        self.profiles.get(id).map(|profile| &**profile)
    }

    /// The sound clips that components name.
    pub fn clips(&self) -> impl Iterator<Item = &AssetId> {
        self.clips.values().flatten()
    }

    pub(crate) fn note_clip(&mut self, id: &str, problems: &mut Vec<Problem>) {
        once(&mut self.clips, id, problems, |id| {
            self.source.require_sound(id).map(|()| id.clone())
        });
    }

    pub(crate) fn profile_ids(&self) -> impl Iterator<Item = &str> {
        self.profiles.keys().map(String::as_str)
    }

    pub(crate) fn load_profile(&mut self, id: &AssetId) -> Result<Vec<Problem>, Problem> {
        let profile = Arc::new(Profile::parse(self.source.text(id)?)?);
        Ok(self.profiles.entry(id.to_string()).or_insert(profile).warnings().to_vec())
    }

    /// Resolves `texture` or `texture#sprite`. If that fails, the problem is reported and a
    /// placeholder is returned.
    pub(crate) fn region(&mut self, reference: &str, problems: &mut Vec<Problem>) -> Region {
        let (_, sprite) = split(reference);
        if sprite.is_some_and(|sprite| sprite.is_empty() || sprite.contains('#')) {
            let problem = Problem::invalid(format!("`{reference}` is not a texture reference"));
            problems.push(problem.help("write `image.png` or `image.png#sprite`"));
            return Region::default();
        }
        if let Some(found) = builtin_blocks::region(reference, &mut self.textures) {
            return found.map_err(|problem| problems.push(problem)).unwrap_or_default();
        }
        let picture = self.picture(reference, problems);
        Region {
            texture: picture.texture,
            rect: match sprite {
                Some(sprite) => picture.sprite(sprite, problems),
                None => picture.first_frame(),
            },
            anchor: picture.anchor_of(sprite),
            named: sprite.is_some(),
        }
    }

    /// The image that a reference names, with its sheet. Its faults are reported only once.
    pub(crate) fn picture(&mut self, reference: &str, problems: &mut Vec<Problem>) -> Arc<Picture> {
        let (name, _) = split(reference);
        if let Some(picture) = self.pictures.get(name) {
            return picture.clone();
        }
        if let Some(id) = AssetId::new(name).ok().filter(|id| id.as_str() != name) {
            return self.picture(id.as_str(), problems);
        }
        let picture = self.load(name, problems).unwrap_or_else(|problem| {
            problems.push(problem);
            Picture { name: name.to_owned(), ..Picture::default() }
        });
        self.pictures.entry(name.to_owned()).or_insert(Arc::new(picture)).clone()
    }

    /// The tile set with this id. Its faults are reported only once.
    pub(crate) fn tile_set(
        &mut self,
        id: &str,
        problems: &mut Vec<Problem>,
    ) -> Option<Arc<TileSet>> {
        if !self.tile_sets.contains_key(id) {
            let loaded =
                TileSet::load(id, self, problems).map_err(|problem| problems.push(problem));
            self.tile_sets.insert(id.to_owned(), loaded.ok().map(Arc::new));
        }
        self.tile_sets[id].clone()
    }

    /// The normal map with this id, provided that it is laid out like a texture.
    pub(crate) fn normal_map(
        &mut self,
        id: &str,
        of: TextureId,
        problems: &mut Vec<Problem>,
    ) -> Option<TextureId> {
        let map = once(&mut self.normal_maps, id, problems, |id| {
            self.textures.read(&*self.source, id, Usage::Normals)
        })?;
        let [normals, texture] = [map, of].map(|id| self.textures.get(id));
        let agrees = normals.whole() == texture.whole();
        if !agrees && of != MISSING {
            problems.push(
                Problem::invalid(format!(
                    "the normal map {normals:?} is not the size of {texture:?}"
                ))
                .help("the same rectangle reads both, so lay them out alike"),
            );
        }
        agrees.then_some(map)
    }

    /// A copy of a texture with some of its colours swapped for others.
    pub(crate) fn recoloured(
        &mut self,
        id: TextureId,
        swaps: &BTreeMap<[u8; 3], [u8; 3]>,
    ) -> Result<TextureId, Problem> {
        let original = self.textures.get(id).clone();
        let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
        let changes = swaps
            .iter()
            .filter(|(from, to)| from != to)
            .map(|(from, to)| format!(", {} as {}", hex(*from), hex(*to)));
        let name = changes.fold(original.name().to_owned(), |name, change| name + &change);
        let (width, height) = (original.width(), original.height());
        self.textures.generate(&name, [width, height], || {
            Texture::from_fn(&name, width, height, |x, y| {
                let [colour @ .., alpha] = original.texels()[(y * width + x) as usize];
                let [red, green, blue] = *swaps.get(&colour).unwrap_or(&colour);
                [red, green, blue, alpha]
            })
        })
    }

    pub(crate) fn shader(&mut self, id: &str, problems: &mut Vec<Problem>) -> Option<Arc<Shader>> {
        once(&mut self.shaders, id, problems, |id| {
            let shader = check_shader(&self.source.text(id)?);
            shader.map(Arc::new).map_err(|problem| problem.note("its sprites are drawn without it"))
        })
    }

    /// Loads a font. Its bold and italic faces come from the files of the same family in its
    /// folder.
    pub(crate) fn font(&mut self, id: &str, problems: &mut Vec<Problem>) -> Option<Arc<Font>> {
        once(&mut self.fonts, id, problems, |id| self.font_folders.load(&*self.source, id))
    }

    /// The model with this id. Its faults and its warnings are reported only once.
    pub(crate) fn model(&mut self, id: &str, problems: &mut Vec<Problem>) -> Option<Arc<Model>> {
        if let Some(plain) = AssetId::new(id).ok().filter(|plain| plain.as_str() != id) {
            return self.model(plain.as_str(), problems);
        }
        let mut warnings = Vec::new();
        let model = once(&mut self.models, id, problems, |id| {
            let budget = &mut self.model_budget;
            models::load(&*self.source, id, budget, &mut self.textures, &mut warnings)
        });
        problems.extend(warnings);
        model
    }

    fn load(&mut self, name: &str, problems: &mut Vec<Problem>) -> Result<Picture, Problem> {
        let (texture, sheet) = if name == CHECKERBOARD {
            let make = || checkerboard(name, [[18, 34, 55, 255], [240, 114, 43, 255]]);
            (self.textures.generate(name, [64, 64], make)?, Ok(None))
        } else if name.contains(':') {
            return Err(Problem::invalid(format!("unknown built-in texture `{name}`"))
                .help(format!("the only one is `{CHECKERBOARD}`; a file's id has no `:`")));
        } else {
            let id = AssetId::parse(name)?;
            let texture = self.textures.read(&*self.source, &id, Usage::Colours)?;
            (texture, picture::read_sheet(&*self.source, &id))
        };
        let broken = sheet.is_err();
        let sheet = sheet.unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        problems.extend(sheet.iter().flat_map(|sheet| sheet.warnings()).cloned());
        let whole = self.textures.get(texture).whole();
        problems.extend(
            sheet.as_ref().and_then(|sheet| sheet.misfit(name, [whole.width, whole.height])),
        );
        Ok(Picture {
            texture,
            whole,
            name: name.to_owned(),
            sheet,
            broken,
            clips: Default::default(),
        })
    }
}

/// Loads an asset the first time that it is asked for, so that its faults are reported only once.
fn once<T: Clone>(
    loaded: &mut BTreeMap<String, Option<T>>,
    id: &str,
    problems: &mut Vec<Problem>,
    load: impl FnOnce(&AssetId) -> Result<T, Problem>,
) -> Option<T> {
    let first = || {
        AssetId::parse(id).and_then(|id| load(&id)).map_err(|problem| problems.push(problem)).ok()
    };
    loaded.entry(id.to_owned()).or_insert_with(first).clone()
}

fn split(reference: &str) -> (&str, Option<&str>) {
    reference.split_once('#').map_or((reference, None), |(texture, sprite)| (texture, Some(sprite)))
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.textures()).finish()
    }
}
