/// An image: 8-bit sRGB with straight alpha, rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Texture {
    name: String,
    width: u32,
    texels: Vec<[u8; 4]>,
    is_data: bool,
    is_opaque: bool,
}

impl Texture {
    /// Builds a texture from the colour at each `(x, y)`. A side of zero is taken as one.
    pub fn from_fn(
        name: impl Into<String>,
        width: u32,
        height: u32,
        mut texel: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let mut texels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            texels.extend((0..width).map(|x| texel(x, y)));
        }
        Self::from_texels(name, width, texels)
    }

    /// Takes texels, row by row, without copying them.
    ///
    /// # Panics
    /// If they do not make one or more whole rows of this width.
    pub fn from_texels(name: impl Into<String>, width: u32, texels: Vec<[u8; 4]>) -> Self {
        assert!(!texels.is_empty() && texels.len().is_multiple_of(width as usize));
        let is_opaque = texels.iter().all(|texel| texel[3] == u8::MAX);
        Self { name: name.into(), width, texels, is_data: false, is_opaque }
    }

    /// Marks the texture's bytes as plain numbers, such as directions or distances, and not as sRGB
    /// colours.
    #[must_use]
    pub fn into_data(self) -> Self {
        Self { is_data: true, ..self }
    }

    /// Whether the texture's bytes are plain numbers, and not sRGB colours.
    pub fn is_data(&self) -> bool {
        self.is_data
    }

    /// Whether every texel has full alpha.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// Encodes one texel of a glyph's distance field. `distance` is how many texels it lies outside
    /// the glyph's edge, and is negative inside.
    pub fn distance_texel(distance: f32) -> [u8; 4] {
        let [whole, fraction] = (((distance + 128.0) * 256.0 + 0.5) as u16).to_be_bytes();
        [whole, fraction, 0, u8::MAX]
    }

    /// The reference it was loaded by, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Texels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Texels down.
    pub fn height(&self) -> u32 {
        (self.texels.len() / self.width as usize) as u32
    }

    /// Every texel, row by row.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    /// The rectangle that covers all of it.
    pub fn whole(&self) -> TexelRect {
        TexelRect { x: 0.0, y: 0.0, width: self.width as f32, height: self.height() as f32 }
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({}x{})", self.name, self.width, self.height())
    }
}

/// An index into [`DrawList::textures`](crate::DrawList::textures).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextureId(pub u32);

/// Part of a texture, in texels from its top-left corner. Edges need not be whole.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct TexelRect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// Texels across.
    pub width: f32,
    /// Texels down.
    pub height: f32,
}
