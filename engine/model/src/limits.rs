//! How large a model may be. Each limit is checked before the memory is taken.

use std::collections::BTreeMap;

use gullin_frame::Mesh;

use crate::{Cause, ModelError};

/// Something that a model may have only so much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    /// The bytes of the model's file, and of all the files that are read for it.
    FileBytes,
    /// The objects and lists in its JSON.
    JsonContainers,
    /// All the values in its JSON.
    JsonValues,
    /// Its nodes.
    Nodes,
    /// The vertices of one primitive.
    PrimitiveVertices,
    /// The triangles of one primitive.
    PrimitiveTriangles,
    /// The vertices of all its meshes. A mesh counts once, however many nodes show it.
    Vertices,
    /// The triangles of all its meshes, counted likewise.
    Triangles,
    /// The primitives that it draws. A mesh counts for each node that shows it.
    Pieces,
    /// The triangles that it draws, counted likewise.
    DrawnTriangles,
    /// The vertices that a pose moves, counted likewise.
    SkinnedVertices,
    /// The joints of all its skins.
    Joints,
    /// The joints that move one vertex.
    JointsOfVertex,
    /// Its animations.
    Clips,
    /// The values in all its animations' channels.
    Keys,
    /// The width or the height of one image.
    ImageSide,
    /// The pixels of all its images.
    Pixels,
}

impl Limit {
    /// The most that is allowed.
    pub const fn most(self) -> u64 {
        match self {
            Self::FileBytes => 512 << 20,
            Self::JsonContainers => 500_000,
            Self::JsonValues => 5_000_000,
            Self::Nodes | Self::Pieces | Self::Joints => 65_536,
            Self::PrimitiveVertices | Self::PrimitiveTriangles => Mesh::MOST_ITEMS as u64,
            Self::Vertices => 4_000_000,
            Self::Triangles | Self::Keys => 8_000_000,
            Self::DrawnTriangles => 32_000_000,
            Self::SkinnedVertices => 1_000_000,
            Self::JointsOfVertex => 16,
            Self::Clips | Self::ImageSide => 4_096,
            Self::Pixels => 1 << 28,
        }
    }

    /// What is counted, as words that follow a number.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::FileBytes => "bytes of files",
            Self::JsonContainers => "objects and lists in its JSON",
            Self::JsonValues => "values in its JSON",
            Self::Nodes => "nodes",
            Self::PrimitiveVertices => "vertices in one primitive",
            Self::PrimitiveTriangles => "triangles in one primitive",
            Self::Vertices => "vertices",
            Self::Triangles => "triangles",
            Self::Pieces => "primitives to draw",
            Self::DrawnTriangles => "triangles to draw",
            Self::SkinnedVertices => "skinned vertices",
            Self::Joints => "joints",
            Self::JointsOfVertex => "joints for one vertex",
            Self::Clips => "animations",
            Self::Keys => "animation keys",
            Self::ImageSide => "pixels along one side of an image",
            Self::Pixels => "pixels of images",
        }
    }

    /// How to come back under it.
    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::ImageSide | Self::Pixels => "scale its images down",
            Self::JointsOfVertex => "limit the bone influences to 4 when you export it",
            Self::Clips | Self::Keys => "export fewer animations, or sample them less often",
            _ => "simplify the model, or split it into several files",
        }
    }

    /// Checks one amount against the limit.
    pub(crate) fn check(self, amount: u64, place: &str) -> Result<(), ModelError> {
        if amount > self.most() {
            return Err(ModelError::new(place, Cause::TooLarge { limit: self, amount }));
        }
        Ok(())
    }
}

/// Running totals of the things that are limited over a whole model.
#[derive(Default)]
pub(crate) struct Totals(BTreeMap<Limit, u64>);

impl Totals {
    /// Adds to a total, and checks it.
    pub(crate) fn add(&mut self, limit: Limit, amount: u64, place: &str) -> Result<(), ModelError> {
        let total = self.0.entry(limit).or_default();
        *total = total.saturating_add(amount);
        limit.check(*total, place)
    }
}
