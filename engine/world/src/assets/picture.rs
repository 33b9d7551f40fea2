use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};

use gullin_frame::{TexelRect, TextureId};

use super::catalog::Folder;
use crate::components::BoundClip;
use crate::document::SheetTerrain;
use crate::{
    AssetId, AssetSource, Borders, FileKind, ImageFile, Problem, Region, Sheet, did_you_mean,
};

/// An edge this close to a texel boundary was meant to be on it, and only its decimal fraction
/// was rounded. Left alone, it would let a sliver of the neighbouring sprite through.
const SNAP: f64 = 1.0 / 64.0;

/// The most missing sprites that are reported for one palette. One stray index in a migrated map
/// can make very many.
const MOST_MISSING_SPRITES: usize = 16;

/// A texture with its sheet.
#[derive(Debug)]
pub(crate) struct Picture {
    pub(crate) texture: TextureId,
    pub(crate) whole: TexelRect,
    pub(super) name: String,
    pub(super) sheet: Option<Sheet>,
    /// Whether its image or sheet could not be read. That has been reported, so later faults in it
    /// are not.
    pub(super) broken: bool,
    /// The clips of each sprite that has been asked for. They can be long, so entities share them.
    pub(super) clips: Mutex<BTreeMap<Option<String>, Arc<[BoundClip]>>>,
}

/// What is drawn in place of an image that cannot be read.
impl Default for Picture {
    fn default() -> Self {
        let Region { texture, rect: whole, .. } = Region::default();
        Self {
            texture,
            whole,
            name: String::new(),
            sheet: None,
            broken: true,
            clips: Mutex::default(),
        }
    }
}

impl Picture {
    pub(crate) fn sprite_names(&self) -> impl Iterator<Item = &str> {
        self.sheet.iter().flat_map(Sheet::names)
    }

    pub(crate) fn terrains(&self) -> impl Iterator<Item = (&str, &SheetTerrain)> + Clone {
        self.sheet
            .iter()
            .flat_map(|sheet| &sheet.terrains)
            .map(|(name, terrain)| (name.as_str(), terrain))
    }

    /// The clips that the image's own file holds, cut down to `sprite` if that is a slice.
    pub(crate) fn clips(&self, sprite: Option<&str>) -> Arc<[BoundClip]> {
        let bind = || {
            let clips = self.sheet.iter().flat_map(|sheet| &sheet.clips);
            clips.map(|(name, clip)| BoundClip::of_picture(self, sprite, name, clip)).collect()
        };
        let mut known = self.clips.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(sprite.map(str::to_owned)).or_insert_with(bind).clone()
    }

    /// What a reference that names no sprite shows. Unless the image has frames, that is all of it.
    pub(super) fn first_frame(&self) -> TexelRect {
        let has_frames = self.sheet.as_ref().is_some_and(|sheet| sheet.frame_count > 1);
        if has_frames { self.frame(0, None) } else { self.whole }
    }

    /// One of the image's frames. If `sprite` is a slice that the frame has, it is only that part.
    pub(crate) fn frame(&self, number: usize, sprite: Option<&str>) -> TexelRect {
        let Some(sheet) = &self.sheet else { return self.whole };
        let name = match sprite {
            Some(only) if sheet.frame_count == 1 => only.to_owned(),
            None if sheet.frame_count == 1 => return self.whole,
            _ => sprite
                .map(|slice| format!("{slice}/{number}"))
                .filter(|name| sheet.sprite(name).is_some())
                .unwrap_or_else(|| number.to_string()),
        };
        self.sprite(&name, &mut Vec::new())
    }

    pub(crate) fn anchor_of(&self, sprite: Option<&str>) -> [f32; 2] {
        let Some(sheet) = &self.sheet else { return [0.5; 2] };
        sprite.and_then(|name| sheet.anchors.get(name)).copied().unwrap_or(sheet.anchor())
    }

    pub(crate) fn tile_overhang_ratio(&self) -> f32 {
        self.sheet.as_ref().map_or(0.0, Sheet::tile_overhang_ratio)
    }

    pub(crate) fn borders(&self) -> Borders {
        let named = self
            .sheet
            .iter()
            .flat_map(|sheet| &sheet.borders)
            .map(|(name, border)| (name, border.map(|side| side as f32)));
        let whole = [self.whole.width, self.whole.height];
        let size = self
            .sheet
            .as_ref()
            .and_then(|sheet| sheet.size)
            .map_or(whole, |size| size.map(|side| side as f32));
        Borders {
            fallback: named.clone().find(|(name, _)| name.is_empty()).map(|(_, border)| border),
            by_sprite: named
                .filter(|(name, _)| !name.is_empty())
                .map(|(name, border)| (self.sprite(name, &mut Vec::new()), border))
                .collect(),
            texels_per_pixel: [whole[0] / size[0], whole[1] / size[1]],
        }
    }

    /// The sprites of a palette. Only the first few that are not there are reported.
    pub(crate) fn palette(&self, names: &[String], problems: &mut Vec<Problem>) -> Vec<TexelRect> {
        let enough = problems.len() + MOST_MISSING_SPRITES;
        let find = |name: &String| {
            let is_there = self.sheet.as_ref().is_some_and(|sheet| sheet.sprite(name).is_some());
            if is_there || problems.len() < enough {
                self.sprite(name, problems)
            } else {
                self.whole
            }
        };
        names.iter().map(find).collect()
    }

    /// A named sprite. The whole image stands in for one that is not there.
    pub(crate) fn sprite(&self, name: &str, problems: &mut Vec<Problem>) -> TexelRect {
        if let Some([x, y, width, height]) =
            self.sheet.as_ref().and_then(|sheet| sheet.sprite(name))
        {
            let [x, width] = to_texels(x, width, self.whole.width);
            let [y, height] = to_texels(y, height, self.whole.height);
            return TexelRect { x, y, width, height };
        }
        let texture = &self.name;
        match (&self.sheet, AssetId::new(texture)) {
            _ if self.broken => {}
            (Some(sheet), _) => problems.push(
                Problem::invalid(format!("the sheet of `{texture}` has no sprite `{name}`")).help(
                    did_you_mean(name, sheet.names()).unwrap_or_else(|| {
                        let some: Vec<_> = sheet.names().take(8).collect();
                        format!("its sprites include {}", some.join(", "))
                    }),
                ),
            ),
            (None, id) => problems.push(
                Problem::invalid(format!("`{texture}` has no sheet, so it has no sprite `{name}`"))
                    .maybe_help(id.ok().map(|id| format!("add `{}`", id.with_extension("sheet")))),
            ),
        }
        self.whole
    }
}

fn to_texels(start: f64, length: f64, texels: f32) -> [f32; 2] {
    let exact = [start, start + length].map(|edge| edge.min(1.0) * f64::from(texels));
    let snapped =
        exact.map(|edge| if (edge - edge.round()).abs() < SNAP { edge.round() } else { edge });
    let [from, to] = if snapped[0] < snapped[1] { snapped } else { exact };
    [from as f32, (to - from) as f32]
}

/// The sheet that an image's own file holds, joined with any that is beside it.
pub(super) fn read_sheet(
    source: &(dyn AssetSource + 'static),
    image: &AssetId,
) -> Result<Option<Sheet>, Problem> {
    let mut own = None;
    if image.kind() == Some(FileKind::Aseprite) {
        own = ImageFile::open(&source.describe(image), &source.bytes(image)?)?.sheet()?;
    }
    Ok(Sheet::joined(own, sheet_beside(source, image)?))
}

/// The sheet beside an image, under its current name or its former one.
fn sheet_beside(
    source: &(dyn AssetSource + 'static),
    image: &AssetId,
) -> Result<Option<Sheet>, Problem> {
    let exists =
        |id: &AssetId| !source.read(id).is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let names = ["sheet", "sheet.json"].map(|extension| image.with_extension(extension));
    let found = match names.iter().find(|id| exists(id)) {
        Some(id) => Some(id.clone()),
        None => sheet_spelt_otherwise(image, &names, &source.folder(image.folder()))?,
    };
    found.map(|id| Sheet::parse(source.text(&id)?)).transpose()
}

/// Finds a sheet whose file ending is in another letter case. Any other near miss is an error, so
/// that it is not silently ignored.
fn sheet_spelt_otherwise(
    image: &AssetId,
    names: &[AssetId; 2],
    neighbours: &Folder,
) -> Result<Option<AssetId>, Problem> {
    let stem = &names[0].as_str()[..names[0].as_str().len() - "sheet".len()];
    let mut alike = names.iter().flat_map(|name| neighbours.in_any_case(name.as_str()));
    if let Some(id) = alike.find(|id| id.as_str().starts_with(stem)) {
        return Ok(Some(id.clone()));
    }
    let wanted = [names[0].to_string(), format!("{image}.sheet")];
    let mut near_misses = wanted.iter().flat_map(|name| neighbours.in_any_case(name));
    // `hero.png.sheet` is rightly the sheet of an image that is called `hero.png.jpg`.
    let has_no_image = |id: &&AssetId| {
        let mut endings = FileKind::ENDINGS.iter().filter(|(_, kind)| kind.is_texture());
        !endings.any(|(ending, _)| neighbours.contains(&id.with_extension(&ending[1..])))
    };
    near_misses.find(has_no_image).map_or(Ok(None), |near| {
        Err(Problem::invalid(format!(
            "`{near}` is not read, because the sheet of `{image}` is `{}`",
            names[0]
        ))
        .help("rename it"))
    })
}
