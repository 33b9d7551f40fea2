//! What reading a model needs from its caller.

use std::sync::Arc;

use gullin_frame::Texture;

/// The caller's own error. It comes back in [`Cause::File`](crate::Cause::File).
pub type FileError = Box<dyn std::error::Error + Send + Sync>;

/// Reads the files that a model names, and decodes its images.
pub trait ModelFiles {
    /// The content of a file. The path starts at the project's root, and has no `.` or `..` in it.
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError>;

    /// An image's width and height, from its header alone.
    fn measure(&mut self, image: &EncodedImage<'_>) -> Result<[u32; 2], FileError>;

    /// Decodes an image whose size has been measured and allowed. The texture takes its name.
    fn decode(&mut self, image: &EncodedImage<'_>) -> Result<Arc<Texture>, FileError>;
}

/// An image that a model's material uses, as it is stored.
#[derive(Clone, Copy, Debug)]
pub struct EncodedImage<'a> {
    /// The path of its file. An image inside the model has a name such as `robot.glb#images[0]`.
    pub name: &'a str,
    /// The content of a PNG, a JPEG or a WebP file.
    pub bytes: &'a [u8],
    /// Whether it holds numbers and not colours. If the decoded texture is not already
    /// [marked as data](Texture::into_data), the model keeps a copy that is.
    pub is_data: bool,
}
