//! What a frame drew, by entity. Records store it, so its layout is a format.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec2, DVec3};
use gullin_frame::Lens;
use gullin_grid::Cell;
use gullin_world::Transform;
use gullin_world::components::Appearance;
use serde::{Deserialize, Serialize, Serializer};

use super::area::Area;
use super::cells::Cells;
use super::voxel_edits::VoxelEdits;

/// A short hash, which is enough to tell two things apart.
pub(super) type Mark = u32;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sketch {
    pub(super) size: [u32; 2],
    /// How many pixels a glow or a blur reaches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) glow: u16,
    /// Whether lighting is on. Switching it changes how nearly everything is drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) lit: bool,
    pub(super) view: Option<View>,
    /// The textures that are shown, by id.
    pub(super) art: BTreeMap<String, Art>,
    /// The buffers and images that each model names, by the id of the model as a field spells it.
    #[serde(skip)]
    pub(super) files_of_models: BTreeMap<String, Vec<String>>,
    /// The entities by id. Only those that are drawn, and their ancestors, are stored.
    #[serde(serialize_with = "only_those_that_matter")]
    pub(super) entities: BTreeMap<String, Entity>,
}

/// How the world lands on the frame.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct View {
    pub(super) camera: String,
    pub(super) to_world: DAffine3,
    pub(super) scale: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) perspective: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Art {
    pub(super) size: [u32; 2],
    pub(super) whole: Mark,
    /// A hash of each rectangle of the texture that is shown, in order.
    pub(super) parts: Vec<Mark>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Entity {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) parent: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) at: [f32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) scale: Option<[f32; 3]>,
    /// The fields that decide how it looks and are not at their defaults, as a snapshot spells
    /// them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) fields: BTreeMap<String, String>,
    /// A material changes the shading even if all its fields are at their defaults.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) has_material: bool,
    /// The value of each property that a stylesheet gives it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) styles: BTreeMap<String, String>,
    #[serde(skip)]
    pub(super) rules: super::styles::Rules,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) draws: BTreeMap<Appearance, Draw>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cells: Option<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) voxel_edits: Option<VoxelEdits>,
    /// What `at` is relative to.
    #[serde(skip)]
    pub(super) space: Transform,
    #[serde(skip)]
    pub(super) is_off: bool,
    /// Whether anything under it shows.
    #[serde(skip)]
    pub(super) is_ancestor: bool,
}

/// All that one component drew.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Draw {
    pub(super) area: Area,
    /// Where the sun may cast its shadow, if it is a mesh.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) shadow: Area,
    /// A hash of all that the renderer is told about it, apart from the texels.
    pub(super) mark: Mark,
    /// Where it starts in the draw order, among the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rank: u32,
    /// For each entity that draws both before and after it, how many of that one's items cover it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) under: BTreeMap<String, Cover>,
    #[serde(skip)]
    pub(super) items: Vec<Item>,
}

/// How many of the items that overlap something are drawn over it, and how many overlap.
pub(super) type Cover = [u32; 2];

/// One quad, or one piece of a mesh or a model.
#[derive(Clone)]
pub(super) struct Item {
    pub(super) area: Area,
    pub(super) position: u32,
    pub(super) cell: Option<Cell>,
    /// Each texture that it reads, and the mark of what it reads there.
    pub(super) art: Vec<(std::rc::Rc<str>, Mark)>,
}

impl Sketch {
    pub(crate) fn keep_only_what_is_stored(&mut self) {
        self.entities.retain(|_, entity| entity.is_ancestor || !entity.draws.is_empty());
        for draw in self.entities.values_mut().flat_map(|entity| entity.draws.values_mut()) {
            draw.items = Vec::new();
        }
    }

    /// An entity, and then each of its ancestors.
    pub(super) fn lineage<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a str> {
        // A record that has been tampered with could hold a loop.
        std::iter::successors(Some(id), |&id| self.entities.get(id)?.parent.as_deref())
            .take(self.entities.len() + 1)
    }
}

impl View {
    /// Where a point of the world lands, from the middle of the frame.
    pub(super) fn project(&self, point: DVec3) -> DVec2 {
        let seen = self.to_world.inverse().transform_point3(point);
        let lens = Lens { scale: self.scale, perspective: self.perspective, near: 0.0, far: 0.0 };
        DVec2::new(seen.x, -seen.y) * self.scale / lens.divisor(seen).max(f64::EPSILON)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn only_those_that_matter<S: Serializer>(
    all: &BTreeMap<String, Entity>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        all.iter().filter(|(_, entity)| entity.is_ancestor || !entity.draws.is_empty()),
    )
}
