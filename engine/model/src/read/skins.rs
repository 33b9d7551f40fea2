//! Reading skeletons, and the weights that bind vertices to them.

use glam::{Affine3A, Mat4, Vec3};
use gltf::json::mesh::Semantic;
use gltf::json::{self, Index};

use super::checks::{item, not_negative, require, within};
use super::primitive::Attributes;
use super::{Reader, Result};
use crate::skin::{Influence, Joint, Skin, Weights};
use crate::{Damage, Limit, ModelError};

impl Reader<'_> {
    /// The skin that a node at `user` refers to.
    pub(super) fn skin(
        &mut self,
        index: Index<json::Skin>,
        is_mirrored: bool,
        user: &str,
    ) -> Result<Skin> {
        let json = item(&self.root.skins, index, user)?;
        let place = &format!("skins[{index}].inverseBindMatrices");
        let accessor = json.inverse_bind_matrices.map(|at| self.accessor(at, place)).transpose()?;
        let expected = json.joints.len() as u64;
        // There may be more matrices than joints.
        let found = accessor.as_ref().map_or(expected, |accessor| accessor.count());
        require(found >= expected, place, Damage::WrongCount { found, expected })?;
        self.totals.add(Limit::Joints, found, &format!("skins[{index}]"))?;
        let matrices = match accessor {
            Some(accessor) => accessor.floats()?,
            None => vec![Mat4::IDENTITY.to_cols_array(); json.joints.len()],
        };

        let place = &format!("skins[{index}].joints");
        let mut joints = Vec::new();
        for (node, matrix) in json.joints.iter().zip(&matrices) {
            joints.push(Joint {
                node: within(node.value(), self.root.nodes.len(), place)?,
                inverse_bind: Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
            });
        }
        let across = if is_mirrored { -1.0 } else { 1.0 };
        Ok(Skin { joints, handedness: Affine3A::from_scale(Vec3::new(across, 1.0, 1.0)) })
    }

    /// The weights of a primitive's vertices, if it has any.
    pub(super) fn weights(&self, attributes: &Attributes<'_>) -> Result<Option<Weights>> {
        let place = attributes.place;
        // Each set gives every vertex four more joints.
        let mut sets = Vec::new();
        for set in 0.. {
            let joints = attributes.get(self, Semantic::Joints(set))?;
            let (joints, weights) = match (joints, attributes.get(self, Semantic::Weights(set))?) {
                (Some(joints), Some(weights)) => (joints, weights),
                (None, None) => break,
                _ => return Err(ModelError::new(place, Damage::UnpairedJoints { set })),
            };
            Limit::JointsOfVertex.check(4 * u64::from(set + 1), place)?;
            Limit::SkinnedVertices.check(attributes.vertex_count, place)?;
            let weights = weights.floats::<4>()?;
            not_negative(weights.as_flattened(), &format!("{place}.attributes.WEIGHTS_{set}"))?;
            sets.push((joints.integers::<4>()?, weights));
        }
        if sets.is_empty() {
            return Ok(None);
        }
        let mut all = Weights::default();
        for vertex in 0..attributes.vertex_count as usize {
            let pairs = sets
                .iter()
                .flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
            all.push(pairs.map(|(joint, weight)| Influence { joint, weight }));
        }
        Ok(Some(all))
    }
}
