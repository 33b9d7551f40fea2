//! Why a model cannot be used.

use std::fmt;

use crate::{FileError, Limit};

/// Why a model cannot be used, and where in it the fault is.
#[derive(Debug)]
pub struct ModelError {
    /// A path in the model's JSON, such as `meshes[0].primitives[1]`. It is empty for a fault in
    /// the file as a whole.
    pub place: String,
    /// What is wrong there.
    pub cause: Cause,
}

impl ModelError {
    pub(crate) fn new(place: impl Into<String>, cause: impl Into<Cause>) -> Self {
        Self { place: place.into(), cause: cause.into() }
    }

    /// What to do about it.
    pub fn help(&self) -> &'static str {
        match &self.cause {
            Cause::NotGltf => "export the model as glTF 2.0, in a .glb or a .gltf file",
            Cause::Damaged(_) => "export the model again",
            Cause::Unsupported(feature) => feature.help(),
            Cause::TooLarge { limit, .. } => limit.help(),
            Cause::Path { .. } => "put the file beside the model, or export one .glb that holds it",
            Cause::File { .. } => "copy every file that was exported with the model",
        }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_str() {
            "" => self.cause.fmt(f),
            place => write!(f, "{place}: {}", self.cause),
        }
    }
}

impl std::error::Error for ModelError {}

/// What is wrong with a model.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The file is in some other format.
    #[error("it is not a glTF file")]
    NotGltf,
    /// It breaks a rule of glTF.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// It is valid, but needs something that is not read.
    #[error(transparent)]
    Unsupported(#[from] Feature),
    /// It passes a limit.
    #[error("it has at least {amount} {}, and the limit is {}", limit.unit(), limit.most())]
    TooLarge {
        /// The limit.
        limit: Limit,
        /// How much had been counted when the limit was passed.
        amount: u64,
    },
    /// It names a file that a project cannot hold.
    #[error("`{}` {fault}", uri.escape_debug())]
    Path {
        /// The name, as the model writes it.
        uri: String,
        /// Why it cannot be followed.
        fault: PathFault,
    },
    /// The caller could not read a file, or decode an image.
    #[error("cannot use `{name}`: {error}")]
    File {
        /// The path of the file, or the name of the image.
        name: String,
        /// The caller's error.
        error: FileError,
    },
}

/// Why the name of a file cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathFault {
    /// It is a web address, or starts at the root of a disk.
    #[error("is not a path relative to the model")]
    NotRelative,
    /// It has more `..` than the model has folders above it.
    #[error("leads outside the project's assets")]
    Outside,
    /// It is empty, or its percent escapes are not UTF-8.
    #[error("is not the name of a file")]
    Malformed,
}

/// A rule of glTF that a model breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Damage {
    #[error("its binary container is cut short or malformed")]
    Container,
    #[error("its JSON is malformed: {message}")]
    Syntax { message: String, line: usize, column: usize },
    #[error("{message}")]
    WrongType { message: String },
    #[error("this is not a value that glTF allows")]
    UnknownValue,
    #[error("it refers to item {index} of a list of {length}")]
    NoSuchItem { index: usize, length: usize },
    #[error("it has no data")]
    NoData,
    #[error("its data URI is not base64")]
    DataUri,
    #[error("it needs {needed} bytes, and there are {available}")]
    TooShort { needed: u64, available: usize },
    #[error("its elements are {size} bytes long, but only {stride} bytes apart")]
    Overlapping { size: usize, stride: usize },
    #[error("its accessor must hold {expected}")]
    WrongAccessor { expected: &'static str },
    #[error("it has {found} elements, and must have {expected}")]
    WrongCount { found: u64, expected: u64 },
    #[error("a number is infinite, too large or not a number")]
    NotFinite,
    #[error("a number is not {range}")]
    OutOfRange { range: &'static str },
    #[error("a rotation has no length")]
    ZeroRotation,
    #[error("the node {node} is in the tree more than once")]
    RepeatedNode { node: usize },
    #[error("the node is inside itself, or inside one that is")]
    Cycle,
    #[error("a vertex is bound to joint {joint}, and the skin has {joints}")]
    NoSuchJoint { joint: usize, joints: usize },
    #[error("it must have both JOINTS_{set} and WEIGHTS_{set}")]
    UnpairedJoints { set: u32 },
    #[error("its times go backwards")]
    TimesOutOfOrder,
}

/// A part of glTF that is not read, and that a model cannot be shown without.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Feature {
    /// A version of the format other than 2.
    #[error("glTF {0} is not supported")]
    Version(String),
    /// An extension that the model says it requires.
    #[error("the required extension `{0}` is not supported")]
    Extension(String),
    /// Shapes that a mesh blends between.
    #[error("morph targets are not supported")]
    MorphTargets,
    /// A primitive of points.
    #[error("points are not supported")]
    Points,
    /// A primitive of lines.
    #[error("lines are not supported")]
    Lines,
    /// A texture that is laid out by this set of UVs, which is not the first.
    #[error("a texture on the UV set TEXCOORD_{0} is not supported")]
    UvSet(u32),
}

impl Feature {
    fn help(&self) -> &'static str {
        match self {
            Self::Version(_) => "export the model as glTF 2.0",
            Self::Extension(name) => match name.as_str() {
                "KHR_draco_mesh_compression"
                | "EXT_meshopt_compression"
                | "KHR_meshopt_compression" => "export the model with mesh compression turned off",
                "KHR_texture_basisu" | "EXT_texture_avif" => "export its images as PNG or JPEG",
                "KHR_materials_pbrSpecularGlossiness" => {
                    "convert its materials to metallic-roughness"
                }
                _ => "export the model without that extension",
            },
            Self::MorphTargets => "export the model without shape keys, or animate it with bones",
            Self::Points | Self::Lines => "export the model without loose points and edges",
            Self::UvSet(_) => "lay every texture out by the first UV map",
        }
    }
}
