//! Reading the tree of nodes, and which of them the default scene shows.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index, Root};

use super::Result;
use super::checks::{finite, item, require, within};
use crate::hierarchy::{Hierarchy, Node, TransformParts};
use crate::{Damage, Limit, ModelError};

/// Reads every node, and checks that they form trees. No node is then reached twice, so a walk
/// takes no more steps than there are nodes.
pub(super) fn hierarchy(root: &Root) -> Result<Hierarchy> {
    let count = root.nodes.len();
    Limit::Nodes.check(count as u64, "nodes")?;
    let mut nodes = Vec::with_capacity(count);
    for (index, json) in root.nodes.iter().enumerate() {
        nodes.push(node(json, &format!("nodes[{index}]"))?);
    }
    for (parent, json) in root.nodes.iter().enumerate() {
        let place = &format!("nodes[{parent}].children");
        for child in json.children.iter().flatten() {
            let node = within(child.value(), count, place)?;
            let is_first = nodes[node].parent.replace(parent).is_none();
            require(is_first, place, Damage::RepeatedNode { node })?;
        }
    }
    let tops = (0..count).filter(|&index| nodes[index].parent.is_none());
    let parents_first = with_descendants(root, tops.collect());
    let mut is_reached = vec![false; count];
    for &node in &parents_first {
        is_reached[node] = true;
    }
    if let Some(lost) = is_reached.iter().position(|reached| !reached) {
        return Err(ModelError::new(format!("nodes[{lost}]"), Damage::Cycle));
    }
    Ok(Hierarchy { nodes, parents_first })
}

/// The nodes of the default scene, or else of the first. A file with no scene shows every node.
pub(super) fn in_default_scene(root: &Root, hierarchy: &Hierarchy) -> Result<Vec<usize>> {
    if root.scenes.is_empty() {
        return Ok(hierarchy.parents_first.clone());
    }
    let index = root.scene.unwrap_or(Index::new(0));
    let place = &format!("scenes[{index}].nodes");
    let mut is_used: Vec<_> = hierarchy.nodes.iter().map(|node| node.parent.is_some()).collect();
    let mut tops = Vec::new();
    for top in &item(&root.scenes, index, "scene")?.nodes {
        let node = within(top.value(), is_used.len(), place)?;
        require(!is_used[node], place, Damage::RepeatedNode { node })?;
        is_used[node] = true;
        tops.push(node);
    }
    Ok(with_descendants(root, tops))
}

/// Some nodes, each followed by all that is inside it.
fn with_descendants(root: &Root, mut waiting: Vec<usize>) -> Vec<usize> {
    let mut order = Vec::new();
    waiting.reverse();
    while let Some(node) = waiting.pop() {
        order.push(node);
        waiting.extend(root.nodes[node].children.iter().flatten().rev().map(Index::value));
    }
    order
}

fn node(json: &json::Node, place: &str) -> Result<Node> {
    if let Some(matrix) = &json.matrix {
        finite(matrix, place)?;
        let transform = Affine3A::from_mat4(Mat4::from_cols_array(matrix));
        let (scale, rotation, translation) = transform.to_scale_rotation_translation();
        let parts = TransformParts { translation, rotation, scale };
        return Ok(Node { parent: None, transform, parts });
    }
    let translation = json.translation.unwrap_or([0.0; 3]);
    let scale = json.scale.unwrap_or([1.0; 3]);
    finite([translation, scale].as_flattened(), place)?;
    let parts = TransformParts {
        translation: Vec3::from(translation),
        rotation: Quat::from_vec4(unit_rotation(json.rotation.unwrap_or_default().0, place)?),
        scale: Vec3::from(scale),
    };
    Ok(Node { parent: None, transform: parts.matrix(), parts })
}

/// A quaternion, scaled to a length of one.
pub(super) fn unit_rotation(rotation: [f32; 4], place: &str) -> Result<Vec4> {
    let rotation = Vec4::from(rotation);
    finite(&[rotation.length_squared()], place)?;
    rotation.try_normalize().ok_or_else(|| ModelError::new(place, Damage::ZeroRotation))
}
