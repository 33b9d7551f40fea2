//! Putting each node's primitives where the node is, or under its skin.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use glam::Affine3A;
use gltf::json::{self, Index};

use super::checks::{item, require};
use super::primitive::Primitive;
use super::{Reader, Result};
use crate::hierarchy::Hierarchy;
use crate::model::{Attachment, Part};
use crate::skin::{Skin, Weights};
use crate::{Damage, Limit, ModelError, Piece};

/// The skins that have been read.
#[derive(Default)]
struct Skins {
    /// Each skin, and how its joints move vertices at rest.
    all: Vec<(Skin, Vec<Affine3A>)>,
    /// Positions in `all`, by the index in the file and by whether the mesh's node is mirrored.
    positions: BTreeMap<(Index<json::Skin>, bool), usize>,
}

impl Reader<'_> {
    /// The parts of the `shown` nodes, and the skins that those refer to.
    pub(super) fn parts(
        &mut self,
        hierarchy: &Hierarchy,
        shown: &[usize],
    ) -> Result<(Vec<Part>, Vec<Skin>)> {
        let at_rest = hierarchy.to_model_space(hierarchy.rest_transforms());
        let (mut parts, mut skins, mut meshes) = (Vec::new(), Skins::default(), BTreeMap::new());
        for &node in shown {
            let json::Node { mesh: Some(mesh), skin, .. } = self.root.nodes[node] else { continue };
            let (place, transform) = (&format!("nodes[{node}]"), at_rest[node]);
            require(transform.is_finite(), place, Damage::NotFinite)?;
            let primitives = match meshes.entry(mesh) {
                Entry::Occupied(read) => read.into_mut(),
                Entry::Vacant(unread) => unread.insert(self.mesh(mesh, place)?),
            };
            for Primitive { mesh, material, weights } in &*primitives {
                self.totals.add(Limit::Pieces, 1, place)?;
                self.totals.add(Limit::DrawnTriangles, mesh.triangles().len() as u64, place)?;
                let piece = Piece { mesh: mesh.clone(), material: material.clone(), transform };
                parts.push(match skin.zip(weights.as_ref()) {
                    Some((skin, weights)) => {
                        let key = (skin, transform.matrix3.determinant() < 0.0);
                        let skin = self.skin_position(&mut skins, key, &at_rest, place)?;
                        self.skinned_part(piece, weights, &skins, skin, place)?
                    }
                    None => Part { at_rest: piece, attachment: Attachment::Node(node) },
                });
            }
        }
        Ok((parts, skins.all.into_iter().map(|(skin, _)| skin).collect()))
    }

    /// The primitives of a mesh that have any triangles.
    fn mesh(&mut self, index: Index<json::Mesh>, user: &str) -> Result<Vec<Primitive>> {
        let mesh = item(&self.root.meshes, index, &format!("{user}.mesh"))?;
        let mut primitives = Vec::new();
        for (number, json) in mesh.primitives.iter().enumerate() {
            primitives
                .extend(self.primitive(json, &format!("meshes[{index}].primitives[{number}]"))?);
        }
        Ok(primitives)
    }

    /// Where a skin is in `skins`. It is read if it is not there yet.
    fn skin_position(
        &mut self,
        skins: &mut Skins,
        key @ (index, is_mirrored): (Index<json::Skin>, bool),
        at_rest: &[Affine3A],
        user: &str,
    ) -> Result<usize> {
        if !skins.positions.contains_key(&key) {
            let skin = self.skin(index, is_mirrored, &format!("{user}.skin"))?;
            let movements = skin.movements(at_rest);
            skins.positions.insert(key, skins.all.len());
            skins.all.push((skin, movements));
        }
        Ok(skins.positions[&key])
    }

    /// Bends a piece into its rest pose. The joints alone place it, and its own node does not.
    fn skinned_part(
        &mut self,
        piece: Piece,
        weights: &Arc<Weights>,
        skins: &Skins,
        skin: usize,
        place: &str,
    ) -> Result<Part> {
        let (Skin { joints, handedness }, movements) = &skins.all[skin];
        let (joint, joints) = (weights.joints_needed() - 1, joints.len());
        require(joint < joints, place, Damage::NoSuchJoint { joint, joints })?;
        let unbent = piece.mesh;
        self.totals.add(Limit::SkinnedVertices, unbent.vertices().len() as u64, place)?;
        let bent = weights
            .bend(&unbent, movements)
            .ok_or_else(|| ModelError::new(place, Damage::NotFinite))?;
        self.memory += size_of_val(bent.vertices()) + size_of_val(bent.tangents());
        Ok(Part {
            at_rest: Piece {
                mesh: Arc::new(bent),
                material: piece.material,
                transform: *handedness,
            },
            attachment: Attachment::Skin { skin, unbent, weights: weights.clone() },
        })
    }
}
