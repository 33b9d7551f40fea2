//! The textures of one world, and the budget of memory that they share.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_frame::{Texture, TextureId};

use super::cache::hash_of;
use super::image_file::ImageFile;
use crate::{AssetId, AssetSource, Limits, Problem};

const MEBIBYTE: u64 = 1 << 20;

/// The texture that is drawn in place of one that could not be loaded.
pub(super) const MISSING: TextureId = TextureId(0);

/// How a texture's bytes are read. One file can be loaded both ways.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Colours,
    Normals,
}

#[derive(Clone)]
pub(super) struct Textures {
    all: Vec<Arc<Texture>>,
    by_name: BTreeMap<(Usage, String), Slot>,
    /// The bytes that the current textures and models take once they are decoded.
    used: u64,
    /// The most that they may take, in MiB.
    limit: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    id: TextureId,
    /// False after a reload, until the file has been read again.
    is_current: bool,
}

impl Textures {
    pub(super) fn new(limit: u32) -> Self {
        let missing = checkerboard("missing", [[255, 0, 255, 255], [26, 26, 26, 255]]);
        Self { all: vec![Arc::new(missing)], by_name: BTreeMap::new(), used: 0, limit }
    }

    /// A copy in which every texture will be read again. A texture keeps its id, because live
    /// flecks still refer to it.
    pub(super) fn outdated(&self) -> Self {
        let mut textures = Self { used: 0, ..self.clone() };
        for slot in textures.by_name.values_mut() {
            slot.is_current = false;
        }
        textures
    }

    pub(super) fn all(&self) -> &[Arc<Texture>] {
        &self.all
    }

    pub(super) fn get(&self, id: TextureId) -> &Arc<Texture> {
        &self.all[id.0 as usize]
    }

    /// Loads an image, unless its header shows that it would go over the budget.
    pub(super) fn read(
        &mut self,
        source: &(dyn AssetSource + 'static),
        id: &AssetId,
        usage: Usage,
    ) -> Result<TextureId, Problem> {
        if let Some(loaded) = self.current(id.as_str(), usage) {
            return Ok(loaded);
        }
        let (bytes, file_name) = (source.bytes(id)?, source.describe(id));
        let file = ImageFile::open(&file_name, &bytes)?;
        let [width, height] = file.size();
        let size = self.require_room(id.as_str(), width, height)?;
        let decode = || {
            let texture = Texture::from_texels(id.as_str(), width, file.texels()?);
            Ok::<_, Problem>(if usage == Usage::Normals { texture.into_data() } else { texture })
        };
        let texture = match source.cache() {
            Some(cache) => {
                let shared =
                    if usage == Usage::Normals { &cache.normal_maps } else { &cache.textures };
                shared.get_or_make(id, hash_of([&bytes[..]]), |_| size as usize, decode)?
            }
            None => Arc::new(decode()?),
        };
        Ok(self.keep(texture, usage))
    }

    /// Adds a texture that no file holds. `make` must give it this name and this size.
    pub(super) fn generate(
        &mut self,
        name: &str,
        [width, height]: [u32; 2],
        make: impl FnOnce() -> Texture,
    ) -> Result<TextureId, Problem> {
        if let Some(made) = self.current(name, Usage::Colours) {
            return Ok(made);
        }
        self.require_room(name, width, height)?;
        Ok(self.keep(Arc::new(make()), Usage::Colours))
    }

    /// The most that may be taken, in MiB.
    pub(super) fn limit(&self) -> u32 {
        self.limit
    }

    pub(super) fn has_room_for(&self, bytes: u64) -> bool {
        self.used + bytes <= u64::from(self.limit) * MEBIBYTE
    }

    /// Takes memory from the budget for something that is kept elsewhere, such as a model.
    pub(super) fn reserve(&mut self, bytes: u64) {
        self.used += bytes;
    }

    fn current(&self, name: &str, usage: Usage) -> Option<TextureId> {
        let slot = self.by_name.get(&(usage, name.to_owned()))?;
        slot.is_current.then_some(slot.id)
    }

    /// The bytes that a new texture would take, provided that the budget has room for them.
    fn require_room(&self, name: &str, width: u32, height: u32) -> Result<u64, Problem> {
        let size = u64::from(width) * u64::from(height) * 4;
        if self.has_room_for(size) {
            return Ok(size);
        }
        let needed = (self.used + size).div_ceil(MEBIBYTE);
        Err(Problem::invalid(format!(
            "the texture `{name}` would take the game past its limit of {} MiB of textures",
            self.limit
        ))
        .with_code(Limits::EXCEEDED)
        .note(format!(
            "it is {width}x{height}, at 4 bytes a pixel, which brings the total to {needed} MiB"
        ))
        .help(format!(
            "use smaller images, or raise the limit in the scenario: `limits = {{ textures = {} }}`",
            needed.next_power_of_two()
        )))
    }

    /// Adds a texture, in place of any that had its name before a reload.
    fn keep(&mut self, texture: Arc<Texture>, usage: Usage) -> TextureId {
        self.used += size_of_val(texture.texels()) as u64;
        let unused = Slot { id: TextureId(self.all.len() as u32), is_current: true };
        let slot = self.by_name.entry((usage, texture.name().to_owned())).or_insert(unused);
        slot.is_current = true;
        match self.all.get_mut(slot.id.0 as usize) {
            // The renderer has uploaded the earlier one already.
            Some(earlier) if *earlier == texture => {}
            Some(earlier) => *earlier = texture,
            None => self.all.push(texture),
        }
        slot.id
    }
}

/// 64 by 64 texels in squares of eight.
pub(super) fn checkerboard(name: &str, colours: [[u8; 4]; 2]) -> Texture {
    Texture::from_fn(name, 64, 64, |x, y| colours[((x / 8 + y / 8) % 2) as usize])
}
