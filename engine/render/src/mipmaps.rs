//! The smaller copies of a texture. They are made here, in integers, so every adapter has the same.
//!
//! They lie in a row under the texture itself, because WebGL2 cannot be relied on to fetch from a
//! level of an integer texture. `read_level` in `mesh/maps.wgsl` finds each in the same way.

use gullin_frame::Texture;

/// Four channels in linear light.
pub(crate) type Texel = [u16; 4];

/// One smaller copy.
pub(crate) struct Level {
    /// Where its top-left corner is stored.
    pub(crate) corner: [u32; 2],
    pub(crate) width: u32,
    pub(crate) texels: Vec<Texel>,
}

/// The number of the level that is one texel. The texture itself is level 0.
pub(crate) fn last_level(texture: &Texture) -> u32 {
    texture.width().max(texture.height()).ilog2()
}

/// The size of a texture with all its levels.
pub(crate) fn stored_size(texture: &Texture) -> [u32; 2] {
    [texture.width() + last_level(texture), texture.height() + (texture.height() / 2).max(1)]
}

/// Every level but the first. `linear` converts a texel of the texture.
pub(crate) fn levels(texture: &Texture, linear: impl Fn([u8; 4]) -> Texel) -> Vec<Level> {
    let (width, height) = (texture.width(), texture.height());
    let mut levels: Vec<Level> = Vec::new();
    for before in 0..last_level(texture) {
        let size = [width, height].map(|side| (side >> before).max(1));
        let texels = match levels.last() {
            None => halved(size, |index| linear(texture.texels()[index])),
            Some(larger) => halved(size, |index| larger.texels[index]),
        };
        let corner = [width - (width >> before) + before, height];
        levels.push(Level { corner, width: (size[0] / 2).max(1), texels });
    }
    levels
}

/// Each texel is the mean of four. The last row or column of an odd side is left out.
fn halved([width, height]: [u32; 2], texel: impl Fn(usize) -> Texel) -> Vec<Texel> {
    let at = |x: u32, y: u32| texel((y.min(height - 1) * width + x.min(width - 1)) as usize);
    let mut smaller = Vec::new();
    for y in (0..(height / 2).max(1)).map(|row| 2 * row) {
        for x in (0..(width / 2).max(1)).map(|column| 2 * column) {
            let four = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
            let sum = |channel: usize| four.iter().map(|one| u32::from(one[channel])).sum::<u32>();
            smaller.push([0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u16));
        }
    }
    smaller
}
