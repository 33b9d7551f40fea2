//! Reading the typed arrays that hold vertices, indices, matrices and keys.

use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::{self, Index};

use super::buffers::{Buffers, ViewBytes, slice};
use super::checks::{finite, item, known, require, within};
use super::{Reader, Result};
use crate::Damage;

/// An accessor that has not been read yet. Check its count against a limit before reading it,
/// because a sparse one can claim any count without having the bytes.
pub(super) struct Accessor<'a> {
    json: &'a json::Accessor,
    buffers: &'a Buffers<'a>,
    component: ComponentType,
    shape: Type,
    /// Where the accessor is.
    place: String,
    /// Where it is referred to.
    user: String,
}

impl<'a> Reader<'a> {
    /// The accessor that something at `user` refers to.
    pub(super) fn accessor(
        &self,
        index: Index<json::Accessor>,
        user: &str,
    ) -> Result<Accessor<'a>> {
        let json = item(&self.root.accessors, index, user)?;
        let place = format!("accessors[{index}]");
        Ok(Accessor {
            json,
            buffers: self.buffers,
            component: known(json.component_type, &format!("{place}.componentType"))?.0,
            shape: known(json.type_, &format!("{place}.type"))?,
            place,
            user: user.to_owned(),
        })
    }
}

impl Accessor<'_> {
    /// How many elements it says that it has.
    pub(super) fn count(&self) -> u64 {
        self.json.count.0
    }

    /// How many numbers are in each element.
    pub(super) fn width(&self) -> usize {
        self.shape.multiplicity()
    }

    /// Itself, provided that it has this many elements.
    pub(super) fn with_count(self, expected: u64) -> Result<Self> {
        let found = self.count();
        require(found == expected, &self.user, Damage::WrongCount { found, expected })?;
        Ok(self)
    }

    /// Its elements, as finite numbers. Normalised integers become fractions.
    pub(super) fn floats<const N: usize>(&self) -> Result<Vec<[f32; N]>> {
        let (component, normalised) = (self.component, self.json.normalized);
        let elements = self.elements(|bytes| float(bytes, component, normalised))?;
        finite(elements.as_flattened(), &self.place)?;
        Ok(elements)
    }

    /// Its elements, which must be unsigned integers.
    pub(super) fn integers<const N: usize>(&self) -> Result<Vec<[u32; N]>> {
        use ComponentType::{U8, U16, U32};
        let wrong = Damage::WrongAccessor { expected: "unsigned integers" };
        require(matches!(self.component, U8 | U16 | U32), &self.user, wrong)?;
        self.elements(unsigned)
    }

    fn elements<T: Copy + Default, const N: usize>(
        &self,
        number: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<[T; N]>> {
        let (shape, expected) = match N {
            1 => (Type::Scalar, "SCALAR"),
            2 => (Type::Vec2, "VEC2"),
            3 => (Type::Vec3, "VEC3"),
            4 => (Type::Vec4, "VEC4"),
            _ => (Type::Mat4, "MAT4"),
        };
        require(self.shape == shape, &self.user, Damage::WrongAccessor { expected })?;
        let size = self.component.size();
        let element = |bytes: &[u8]| std::array::from_fn(|at| number(&bytes[at * size..][..size]));

        let mut elements = match self.json.buffer_view {
            Some(view) => {
                let view = self.buffers.view(view, &self.place)?;
                let start = self.json.byte_offset.unwrap_or_default().0;
                split(view, start, self.count(), N * size, &self.place)?.map(element).collect()
            }
            None => vec![[T::default(); N]; self.count() as usize],
        };
        if let Some(sparse) = &self.json.sparse {
            for (index, bytes) in self.replacements(sparse, N * size)? {
                elements[index] = element(bytes);
            }
        }
        Ok(elements)
    }

    /// The elements that a sparse accessor replaces: the index and the bytes of each.
    fn replacements(&self, sparse: &Sparse, size: usize) -> Result<Vec<(usize, &[u8])>> {
        let place = &format!("{}.sparse", self.place);
        let Sparse { count, indices, values, .. } = sparse;
        let too_many = Damage::OutOfRange { range: "within the accessor's count" };
        require(count.0 <= self.count(), place, too_many)?;
        let index_size = known(indices.component_type, place)?.0.size();
        let index_view = self.buffers.view(indices.buffer_view, place)?;
        let value_view = self.buffers.view(values.buffer_view, place)?;
        let indices = split(index_view, indices.byte_offset.0, count.0, index_size, place)?;
        let values = split(value_view, values.byte_offset.0, count.0, size, place)?;
        let check = |index| within(unsigned(index) as usize, self.count() as usize, place);
        indices.zip(values).map(|(index, value)| Ok((check(index)?, value))).collect()
    }
}

/// The bytes of each of `count` elements of a view, provided that it holds them all.
fn split<'a>(
    view: ViewBytes<'a>,
    start: u64,
    count: u64,
    size: usize,
    place: &str,
) -> Result<impl Iterator<Item = &'a [u8]> + use<'a>> {
    let stride = view.stride.unwrap_or(size);
    require(stride >= size, place, Damage::Overlapping { size, stride })?;
    let length = match count {
        0 => 0,
        _ => (count - 1).saturating_mul(stride as u64).saturating_add(size as u64),
    };
    Ok(slice(view.bytes, start, length, place)?.chunks(stride).map(move |bytes| &bytes[..size]))
}

/// A little-endian integer of up to four bytes.
#[inline]
fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |high, &byte| high << 8 | u32::from(byte))
}

#[inline]
fn float(bytes: &[u8], component: ComponentType, normalised: bool) -> f32 {
    let bits = unsigned(bytes);
    let (value, greatest) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
        ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalised { (value / greatest).max(-1.0) } else { value }
}
