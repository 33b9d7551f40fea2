use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use gullin_grid::{Extent, Face, Look, Palette, Terrain, Tile, Transition, Visual};
use serde::Deserialize;
use serde_json::Value;

use super::Origin;
use crate::json::{self, Fault, Path};
use crate::{Problem, SourceFile, did_you_mean};

/// A tile set file: what a volume's blocks can be.
#[derive(Debug)]
pub(crate) struct TileSetDocument {
    pub(crate) palette: Palette,
    /// What each picture is, by [`Visual::image`].
    pub(crate) sprites: Vec<FaceSprite>,
    /// By the tile's name.
    pub(crate) voxel_fields: BTreeMap<String, VoxelFields>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) origin: Origin,
}

#[derive(Debug)]
pub(crate) struct FaceSprite {
    pub(crate) reference: String,
    /// Where that was written.
    pub(crate) path: Path,
    pub(crate) animation: Option<AnimationFile>,
}

/// The fields of a tile that only a voxel world uses.
#[derive(Debug)]
pub(crate) struct VoxelFields {
    pub(crate) glow: f64,
    pub(crate) model: Option<String>,
    /// These two are read only for a voxel world, so that a mistake in one never stops a volume.
    collides: Value,
    covered: Value,
}

impl VoxelFields {
    /// Whether the tile with this name collides, and its covered faces.
    pub(crate) fn read(&self, id: &str) -> Result<(bool, BTreeMap<Face, FaceSprite>), Fault> {
        let within = |key| move |fault: Fault| fault.under(key).under(id).under("tiles");
        let collides: Option<bool> = json::decode(&self.collides).map_err(within("collides"))?;
        let covered: Option<BTreeMap<Face, FaceFile>> =
            json::decode(&self.covered).map_err(within("covered"))?;
        let sprite = |(face, written): (Face, FaceFile)| {
            Ok((face, written.sprite(&["tiles", id, "covered", face.name()])?))
        };
        let covered = covered.into_iter().flatten().map(sprite).collect::<Result<_, _>>()?;
        Ok((collides.unwrap_or(true), covered))
    }
}

#[derive(Deserialize)]
struct File {
    format_version: u32,
    tiles: BTreeMap<String, TileFile>,
    #[serde(default)]
    terrains: BTreeMap<String, TerrainFile>,
}

#[derive(Deserialize)]
struct TileFile {
    faces: BTreeMap<Face, FaceFile>,
    decoration: Option<FaceFile>,
    height: Option<f64>,
    extent: Option<ExtentFile>,
    occludes: Option<bool>,
    supports: Option<bool>,
    #[serde(alias = "solid")]
    walkable: Option<bool>,
    weight: Option<u32>,
    #[serde(default)]
    variants: Vec<VariantFile>,
    #[serde(default)]
    tags: Vec<String>,
    group: Option<String>,
    #[serde(default)]
    transitions: Vec<TransitionFile>,
    #[serde(default)]
    glow: f64,
    #[serde(default)]
    covered: Value,
    #[serde(default)]
    collides: Value,
    model: Option<String>,
}

#[derive(Deserialize)]
struct ExtentFile {
    min: DVec3,
    max: DVec3,
}

#[derive(Deserialize)]
struct VariantFile {
    name: Option<String>,
    faces: BTreeMap<Face, FaceFile>,
    decoration: Option<FaceFile>,
    weight: Option<u32>,
}

#[derive(Deserialize)]
struct FaceFile {
    sprite: String,
    size: DVec2,
    #[serde(default)]
    offset: DVec2,
    span: Option<Span>,
    /// Only voxel worlds play it.
    animation: Option<AnimationFile>,
}

/// How a side is drawn where several blocks of its tile are stacked.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Span {
    Repeat,
    Stretch,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct AnimationFile {
    /// The frames that follow the face's own sprite.
    pub(crate) frames: Vec<String>,
    pub(crate) fps: f64,
}

#[derive(Deserialize)]
struct TransitionFile {
    to: String,
    faces: BTreeMap<String, FaceFile>,
}

#[derive(Deserialize)]
struct TerrainFile {
    surface: String,
    fill: Option<String>,
    #[serde(default)]
    family: Vec<String>,
}

const BORDERS: [&str; 8] =
    ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];

const KEYS: &str = "tiles terrains faces height extent occludes supports walkable weight variants \
                    tags group transitions sprite size offset name surface fill family \
                    decoration span glow model covered collides animation";

impl TileSetDocument {
    pub(crate) fn parse(file: SourceFile) -> Result<Self, Problem> {
        let value = json::parse(&file)?;
        let origin = Origin::new(file);
        let (file, unknown) =
            json::decode_noting(&value).map_err(|fault| origin.problem(&fault))?;
        let mut reader = Reader { file: &file, sprites: Vec::new() };
        let palette = reader.palette().map_err(|fault| origin.problem(&fault))?;
        let warnings = origin.unknown_keys(&unknown, KEYS);
        let sprites = reader.sprites;
        let of_tile = |(id, TileFile { glow, model, collides, covered, .. })| {
            (id, VoxelFields { glow, model, collides, covered })
        };
        let voxel_fields = file.tiles.into_iter().map(of_tile).collect();
        Ok(Self { palette, sprites, voxel_fields, warnings, origin })
    }
}

impl FaceFile {
    /// `path` leads to the face.
    fn sprite(&self, path: &[&str]) -> Result<FaceSprite, Fault> {
        if self.animation.as_ref().is_some_and(|animation| animation.fps <= 0.0) {
            return Err(Fault::new(&[path, &["animation"]].concat(), "`fps` must be above 0"));
        }
        let path = path.iter().chain(&["sprite"]).map(|&key| key.to_owned()).collect();
        Ok(FaceSprite { reference: self.sprite.clone(), path, animation: self.animation.clone() })
    }
}

struct Reader<'a> {
    file: &'a File,
    sprites: Vec<FaceSprite>,
}

impl Reader<'_> {
    fn palette(&mut self) -> Result<Palette, Fault> {
        let File { format_version, tiles, terrains } = self.file;
        if *format_version != 1 {
            return Err(Fault::new(&["format_version"], "this Gullin reads tile set format 1"));
        }
        if tiles.is_empty() || tiles.keys().any(|id| id.trim().is_empty()) {
            return Err(Fault::new(&["tiles"], "expected at least one tile, and no blank id"));
        }
        let read = |(id, tile): (&String, _)| Ok((id.clone(), self.tile(id, tile)?));
        let mut palette = Palette::new(tiles.iter().map(read).collect::<Result<_, _>>()?);
        for (name, TerrainFile { surface, fill, family }) in terrains {
            let id = |key, tile: &String| {
                let missing = || {
                    Fault::new(&["terrains", name, key], none_called("tile", tile, tiles.keys()))
                };
                palette.id(tile).ok_or_else(missing)
            };
            let terrain = Terrain {
                surface: id("surface", surface)?,
                fill: id("fill", fill.as_ref().unwrap_or(surface))?,
                family: family
                    .iter()
                    .map(|family| id("family", family))
                    .collect::<Result<_, _>>()?,
            };
            if [terrain.surface, terrain.fill].iter().any(|&id| !palette.tile(id).supports) {
                let cause = "a terrain's surface and fill must be tiles that support";
                return Err(Fault::new(&["terrains", name], cause));
            }
            palette.add_terrain(name.clone(), terrain);
        }
        Ok(palette)
    }

    fn tile(&mut self, id: &str, tile: &TileFile) -> Result<Tile, Fault> {
        let fail = |key, cause| Err(Fault::new(&["tiles", id, key], cause));
        let extent = match (&tile.extent, tile.height.unwrap_or(1.0)) {
            (None, height) if height > 0.0 && height <= 1.0 => Extent::slab(height),
            (None, _) => return fail("height", "expected a number above 0 and at most 1"),
            (Some(ExtentFile { min, max }), 1.0) => Extent { min: *min, max: *max },
            (Some(_), _) => {
                return fail("height", "a tile has a `height` or an `extent`, not both");
            }
        };
        if extent.min.min_element() < 0.0
            || extent.max.max_element() > 1.0
            || extent.max.cmple(extent.min).any()
        {
            return fail("extent", "expected fractions from 0 to 1, with `max` above `min`");
        }
        let (supports, walkable) = (tile.supports.unwrap_or(true), tile.walkable.unwrap_or(true));
        if walkable && !supports {
            return fail("supports", "a tile that supports nothing needs `\"walkable\": false`");
        }
        if tile.glow < 0.0 {
            return fail("glow", "expected a number that is not negative");
        }
        let base = self.look(&["tiles", id], &tile.faces, tile.decoration.as_ref(), tile.weight)?;
        let mut looks = vec![base];
        for (position, variant) in tile.variants.iter().enumerate() {
            let path = ["tiles", id, "variants", &position.to_string()];
            let look =
                self.look(&path, &variant.faces, variant.decoration.as_ref(), variant.weight)?;
            looks.push(Look { name: variant.name.clone(), ..look });
        }
        let transitions = tile.transitions.iter().enumerate().map(|(position, transition)| {
            self.transition(&["tiles", id, "transitions", &position.to_string()], transition)
        });
        Ok(Tile {
            extent,
            occludes: tile.occludes.unwrap_or(true),
            supports,
            walkable,
            looks,
            tags: tile.tags.clone(),
            group: tile.group.as_deref().unwrap_or(id).to_owned(),
            transitions: transitions.collect::<Result<_, _>>()?,
        })
    }

    fn look(
        &mut self,
        path: &[&str],
        faces: &BTreeMap<Face, FaceFile>,
        decoration: Option<&FaceFile>,
        weight: Option<u32>,
    ) -> Result<Look, Fault> {
        if faces.is_empty() && decoration.is_none() {
            return Err(Fault::new(&[path, &["faces"]].concat(), "expected at least one face"));
        }
        let mut look = Look { weight: weight.unwrap_or(1), ..Look::default() };
        for (&face, written) in faces {
            let path = [path, &["faces", face.name()]].concat();
            look.faces[face as usize] = Some(match face {
                Face::Top | Face::Bottom => self.flat_visual(&path, written)?,
                _ => self.visual(&path, written)?,
            });
        }
        if let Some(written) = decoration {
            look.decoration = Some(self.flat_visual(&[path, &["decoration"]].concat(), written)?);
        }
        Ok(look)
    }

    fn transition(&mut self, path: &[&str], written: &TransitionFile) -> Result<Transition, Fault> {
        let groups = self.file.tiles.iter().map(|(id, tile)| tile.group.as_ref().unwrap_or(id));
        if !groups.clone().any(|group| *group == written.to) {
            return Err(Fault::new(
                &[path, &["to"]].concat(),
                none_called("group", &written.to, groups),
            ));
        }
        let mut borders = [None; 8];
        for (name, face) in &written.faces {
            let path = [path, &["faces", name]].concat();
            let at = BORDERS.iter().position(|border| border == name);
            let at = at.ok_or_else(|| {
                Fault::new(&path, format!("expected one of {}", BORDERS.join(", ")))
            })?;
            borders[at] = Some(self.flat_visual(&path, face)?);
        }
        Ok(Transition { to: written.to.clone(), borders })
    }

    /// Reads a picture that is not a block's side.
    fn flat_visual(&mut self, path: &[&str], face: &FaceFile) -> Result<Visual, Fault> {
        if face.span == Some(Span::Stretch) {
            let cause = "only a side of a block, such as `south`, can stretch down a stack";
            return Err(Fault::new(&[path, &["span"]].concat(), cause));
        }
        self.visual(path, face)
    }

    fn visual(&mut self, path: &[&str], face: &FaceFile) -> Result<Visual, Fault> {
        let at = |key, cause| Fault::new(&[path, &[key]].concat(), cause);
        let FaceFile { size, offset, .. } = *face;
        if size.min_element() <= 0.0 || !size.as_vec2().is_finite() {
            return Err(at("size", "expected a width and height above 0 that fit in 32 bits"));
        }
        if !offset.as_vec2().is_finite() {
            return Err(at("offset", "a number is too large for 32 bits"));
        }
        self.sprites.push(face.sprite(path)?);
        let stretches = face.span == Some(Span::Stretch);
        Ok(Visual { image: self.sprites.len() as u32 - 1, size, offset, stretches })
    }
}

fn none_called<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a String>) -> String {
    let hint = did_you_mean(name, known).map(|hint| format!("; {hint}")).unwrap_or_default();
    format!("there is no {kind} `{name}`{hint}")
}
