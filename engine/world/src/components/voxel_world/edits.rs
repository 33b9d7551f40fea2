//! A voxel world's `edits`: how they are read, saved, observed and hashed.

use std::collections::BTreeMap;

use glam::IVec3;
use gullin_voxel::Terrain;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::BlockName;
use crate::fields::{Described, Shape};
use crate::json;

/// Binding moves the file's list into the terrain.
#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    pub(super) written: Vec<WrittenEdit>,
    pub(super) terrain: Terrain,
}

/// A cell that does not hold what was generated.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct WrittenEdit {
    /// The cell's X, Y and Z, with Y up.
    pub(super) at: [i32; 3],
    /// What it holds.
    pub(super) block: BlockName,
}

impl Edits {
    /// The terrain's edits, with each block by name.
    pub(super) fn named(&self) -> impl Iterator<Item = WrittenEdit> {
        let edits = self.terrain.edits();
        edits.map(|(cell, voxel)| WrittenEdit {
            at: cell.into(),
            block: self.terrain.blocks().name(voxel).into(),
        })
    }

    /// The list to save. The entries of a cell that still holds what they say are kept as they are.
    /// `as_json` writes a block.
    pub(super) fn saved(&self, original: &Value, as_json: impl Fn(&str) -> Value) -> Vec<Value> {
        let (terrain, blocks) = (&self.terrain, self.terrain.blocks());
        let records = original.as_array().map_or(&[][..], Vec::as_slice);
        let read = |record| Some((json::decode::<WrittenEdit>(record).ok()?, record));
        let entries: Vec<_> = records.iter().filter_map(read).collect();
        let last: BTreeMap<_, _> =
            entries.iter().enumerate().map(|(position, (edit, _))| (edit.at, position)).collect();
        let mut saved = Vec::new();
        for (position, &(WrittenEdit { at, .. }, record)) in entries.iter().enumerate() {
            let (cell, winner) = (IVec3::from(at), last[&at]);
            if entries[winner].0.block.as_str() == blocks.name(terrain.voxel(cell)) {
                saved.push(record.clone());
            } else if let Some(voxel) = terrain.edit(cell).filter(|_| position == winner) {
                let fields = record.as_object().cloned();
                let changed = saved.push_mut(fields.map_or(json!({ "at": at }), Value::Object));
                changed["block"] = as_json(blocks.name(voxel));
            }
        }
        let added = self.named().filter(|edit| !last.contains_key(&edit.at));
        saved.extend(
            added.map(|edit| json!({ "at": edit.at, "block": as_json(edit.block.as_str()) })),
        );
        saved
    }
}

impl Described for Edits {
    fn shape() -> Shape {
        Shape::Opaque
    }
}

impl<'de> Deserialize<'de> for Edits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { written: Vec::deserialize(deserializer)?, ..Self::default() })
    }
}

/// An observation has each edit under its cell. The binary form is only hashed, so a stamp will do.
impl Serialize for Edits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_u64(self.terrain.stamp());
        }
        if self.terrain.stamp() == 0 {
            return serializer.collect_seq([(); 0]);
        }
        let entry = |WrittenEdit { at: [x, y, z], block }| (format!("{x},{y},{z}"), block);
        serializer.collect_map(self.named().map(entry))
    }
}
