//! A model that has been read, and the pieces that it is drawn as.

use std::sync::Arc;

use glam::Affine3A;
use gullin_frame::{Material, Mesh, Texture};

use crate::hierarchy::Hierarchy;
use crate::skin::{Skin, Weights};
use crate::{Clip, ModelError, ModelFiles, Playhead, Warning, read};

/// The default scene of a glTF file, with its materials, skeletons and clips. It never changes, so
/// share it with an `Arc`.
pub struct Model {
    pub(crate) path: String,
    pub(crate) hierarchy: Hierarchy,
    pub(crate) skins: Vec<Skin>,
    pub(crate) parts: Vec<Part>,
    pub(crate) clips: Vec<Clip>,
    pub(crate) textures: Vec<Arc<Texture>>,
    pub(crate) memory: usize,
    pub(crate) warnings: Vec<Warning>,
}

/// One mesh of a model to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Its triangles.
    pub mesh: Arc<Mesh>,
    /// How it is shaded.
    pub material: Material,
    /// From the mesh's space to the model's. If it mirrors, the triangles' fronts are clockwise.
    pub transform: Affine3A,
}

/// One primitive of one node.
pub(crate) struct Part {
    pub(crate) at_rest: Piece,
    pub(crate) attachment: Attachment,
}

/// What moves a part.
pub(crate) enum Attachment {
    /// It moves whole, with this node.
    Node(usize),
    /// A skin bends it, starting from the mesh as the file has it.
    Skin { skin: usize, unbent: Arc<Mesh>, weights: Arc<Weights> },
}

impl Model {
    /// Reads a `.glb` or a `.gltf` file, which are told apart by their content. `path` is the
    /// file's path from the project's root, with `/` between folders.
    pub fn read(path: &str, bytes: &[u8], files: &mut dyn ModelFiles) -> Result<Self, ModelError> {
        read::model(path, bytes, files)
    }

    /// The paths of the buffers and images that a model's file names, sorted, without reading them.
    /// An image is listed even if no material uses it, unless its path cannot be followed.
    pub fn named_files(path: &str, bytes: &[u8]) -> Result<Vec<String>, ModelError> {
        read::named_files(path, bytes)
    }

    /// The names of the clips in a model's file, without reading the model.
    pub fn clip_names(bytes: &[u8]) -> Result<Vec<String>, ModelError> {
        read::clip_names(bytes)
    }

    /// The meshes to draw, at a moment of a clip. With no playhead, or a clip that the model lacks,
    /// they are at rest.
    ///
    /// Their number and order never change: each node's primitives, and then its children's. A mesh
    /// that no skin bends is always the same `Arc`, and so is every mesh at rest. A piece whose pose
    /// would overflow stays at rest.
    pub fn pieces(&self, pose: Option<Playhead>) -> Vec<Piece> {
        let Some((clip, seconds)) =
            pose.and_then(|playhead| Some((self.clips.get(playhead.clip)?, playhead.seconds)))
        else {
            return self.parts.iter().map(|part| part.at_rest.clone()).collect();
        };
        let nodes = self.hierarchy.to_model_space(clip.transforms(&self.hierarchy, seconds));
        let movements: Vec<_> = self.skins.iter().map(|skin| skin.movements(&nodes)).collect();
        let posed = |part: &Part| {
            let mut piece = part.at_rest.clone();
            match &part.attachment {
                Attachment::Node(node) if nodes[*node].is_finite() => {
                    piece.transform = nodes[*node]
                }
                Attachment::Node(_) => {}
                Attachment::Skin { skin, unbent, weights } => {
                    if let Some(bent) = weights.bend(unbent, &movements[*skin]) {
                        piece.mesh = Arc::new(bent);
                    }
                }
            }
            piece
        };
        self.parts.iter().map(posed).collect()
    }

    /// The path that it was read from.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its animations, in the file's order.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The position in [`clips`](Self::clips) of the one with this name.
    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name() == name)
    }

    /// The textures of its materials, each once.
    pub fn textures(&self) -> &[Arc<Texture>] {
        &self.textures
    }

    /// The bytes that its vertices, triangles, weights and keys take. Textures are not counted.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// What its file holds that is ignored.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} pieces, {} clips)", self.path, self.parts.len(), self.clips.len())
    }
}
