//! A model's tree of nodes.

use glam::{Affine3A, Quat, Vec3};

/// A node's transform, in the three parts that a clip can replace.
#[derive(Clone, Copy)]
pub(crate) struct TransformParts {
    pub(crate) translation: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) scale: Vec3,
}

impl TransformParts {
    pub(crate) fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

pub(crate) struct Node {
    pub(crate) parent: Option<usize>,
    /// From its own space to its parent's, at rest.
    pub(crate) transform: Affine3A,
    /// The same transform, without any shear that a matrix gave it.
    pub(crate) parts: TransformParts,
}

pub(crate) struct Hierarchy {
    /// The nodes, by their index in the file.
    pub(crate) nodes: Vec<Node>,
    /// Every node's index, with each parent before its children.
    pub(crate) parents_first: Vec<usize>,
}

impl Hierarchy {
    /// Each node's transform to its parent's space, at rest.
    pub(crate) fn rest_transforms(&self) -> Vec<Affine3A> {
        self.nodes.iter().map(|node| node.transform).collect()
    }

    /// Turns each node's transform to its parent's space into one to the model's space.
    pub(crate) fn to_model_space(&self, mut transforms: Vec<Affine3A>) -> Vec<Affine3A> {
        for &node in &self.parents_first {
            if let Some(parent) = self.nodes[node].parent {
                transforms[node] = transforms[parent] * transforms[node];
            }
        }
        transforms
    }
}
