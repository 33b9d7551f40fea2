use std::str::FromStr;

/// The size of a frame in pixels. Each side is between 1 and [`Viewport::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Viewport {
    width: u32,
    height: u32,
}

/// Why a size cannot be a [`Viewport`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ViewportError {
    /// A side is zero or too long.
    #[error("a frame cannot be {0}x{1}: each side must be 1 to {max} pixels", max = Viewport::MAX_SIDE)]
    OutOfRange(u32, u32),
    /// The text is not two numbers around an `x`.
    #[error("`{0}` is not a size: write it as WIDTHxHEIGHT, such as 640x360")]
    Malformed(String),
}

impl Viewport {
    /// The longest side. The renderer's fixed-point arithmetic is sized for it.
    pub const MAX_SIDE: u32 = 16_384;

    /// Makes a viewport, or fails if a side is out of range.
    pub fn new(width: u32, height: u32) -> Result<Self, ViewportError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(ViewportError::OutOfRange(width, height))
        }
    }

    /// Pixels across.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Width over height.
    pub fn aspect(self) -> f64 {
        f64::from(self.width) / f64::from(self.height)
    }

    /// Width and height as a vector.
    pub fn size(self) -> glam::DVec2 {
        glam::DVec2::new(self.width.into(), self.height.into())
    }

    /// How far right and up from the frame's centre a position is, given its pixels from the top-left corner.
    pub fn offset_from_centre(self, position: glam::DVec2) -> glam::DVec2 {
        (position - self.size() / 2.0) * glam::DVec2::new(1.0, -1.0)
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self { width: 640, height: 360 }
    }
}

impl FromStr for Viewport {
    type Err = ViewportError;

    fn from_str(text: &str) -> Result<Self, ViewportError> {
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
        });
        let (width, height) = sides.ok_or_else(|| ViewportError::Malformed(text.to_owned()))?;
        Self::new(width, height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_parsed_and_bounded() {
        assert_eq!("63x3".parse(), Viewport::new(63, 3));
        assert_eq!("0x3".parse::<Viewport>(), Err(ViewportError::OutOfRange(0, 3)));
        assert_eq!("1x16385".parse::<Viewport>(), Err(ViewportError::OutOfRange(1, 16_385)));
        assert_eq!("640".parse::<Viewport>(), Err(ViewportError::Malformed("640".into())));
    }
}
