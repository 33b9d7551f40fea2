//! The plain values of an Aseprite file, which are little-endian.

use super::AsepriteError;

/// The bytes that have not been read yet.
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], AsepriteError> {
        self.0.split_off(..count).ok_or(AsepriteError::CutShort)
    }

    pub(super) fn array<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], AsepriteError> {
        self.take(COUNT)?.try_into().map_err(|_| AsepriteError::CutShort)
    }

    pub(super) fn u8(&mut self) -> Result<u8, AsepriteError> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, AsepriteError> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16, AsepriteError> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, AsepriteError> {
        self.array().map(u32::from_le_bytes)
    }

    /// A width and a height.
    pub(super) fn size(&mut self) -> Result<[u32; 2], AsepriteError> {
        Ok([self.u16()?.into(), self.u16()?.into()])
    }

    pub(super) fn point(&mut self) -> Result<[i64; 2], AsepriteError> {
        Ok([self.u32()?, self.u32()?].map(|bits| bits.cast_signed().into()))
    }

    /// A left, a top, a width and a height.
    pub(super) fn rectangle(&mut self) -> Result<[i64; 4], AsepriteError> {
        let ([left, top], [width, height]) = (self.point()?, self.point()?);
        Ok([left, top, width, height])
    }

    pub(super) fn string(&mut self) -> Result<String, AsepriteError> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A frame or a chunk, which starts with a size that counts its own four bytes.
    pub(super) fn block(&mut self) -> Result<Self, AsepriteError> {
        let size = self.u32()?.checked_sub(4).ok_or(AsepriteError::CutShort)?;
        self.take(size as usize).map(Self)
    }
}
