//! A model's buffers, and the views that divide them.

use std::borrow::Cow;

use gltf::json::Index;
use gltf::json::buffer::View;

use super::Result;
use super::checks::{item, within};
use super::document::Document;
use super::uri::Uri;
use crate::limits::Totals;
use crate::{Damage, ModelError, ModelFiles};

pub(super) struct Buffers<'a> {
    contents: Vec<Cow<'a, [u8]>>,
    views: &'a [View],
}

/// The bytes of a buffer view.
pub(super) struct ViewBytes<'a> {
    pub(super) bytes: &'a [u8],
    /// How far apart the starts of its elements are, if they are not packed together.
    pub(super) stride: Option<usize>,
}

impl<'a> Buffers<'a> {
    pub(super) fn load(
        model_path: &str,
        document: &'a Document<'_>,
        files: &mut dyn ModelFiles,
        totals: &mut Totals,
    ) -> Result<Self> {
        let mut contents = Vec::new();
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let place = &format!("buffers[{index}]");
            let content = match (&buffer.uri, &document.binary) {
                (Some(uri), _) => {
                    Cow::Owned(Uri::parse(uri, model_path, place)?.fetch(files, totals, place)?)
                }
                (None, Some(binary)) if index == 0 => Cow::Borrowed(&**binary),
                (None, _) => return Err(ModelError::new(place, Damage::NoData)),
            };
            slice(&content, 0, buffer.byte_length.0, place)?;
            contents.push(content);
        }
        Ok(Self { contents, views: &document.root.buffer_views })
    }

    /// The view that something at `place` refers to.
    pub(super) fn view(&self, index: Index<View>, place: &str) -> Result<ViewBytes<'_>> {
        let view = item(self.views, index, place)?;
        let place = &format!("bufferViews[{index}]");
        let buffer = &self.contents[within(view.buffer.value(), self.contents.len(), place)?];
        let bytes =
            slice(buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0, place)?;
        // Some exporters write a stride of zero for packed elements.
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride != 0);
        Ok(ViewBytes { bytes, stride })
    }
}

/// A range of some bytes, provided that they reach that far.
pub(super) fn slice<'a>(bytes: &'a [u8], start: u64, length: u64, place: &str) -> Result<&'a [u8]> {
    let needed = start.saturating_add(length);
    if needed > bytes.len() as u64 {
        return Err(ModelError::new(place, Damage::TooShort { needed, available: bytes.len() }));
    }
    Ok(&bytes[start as usize..needed as usize])
}
