//! Reading an image in any of the formats that a texture can have: first its size, and then its texels.

use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};

use super::aseprite::{self, AsepriteFile};
use super::{jpeg_file, png_file, webp_file};
use crate::limits::{LONGEST_IMAGE_SIDE, MOST_PIXELS};
use crate::{FileKind, Problem, Sheet};

/// An image whose header has been read, and whose size is allowed.
#[derive(Debug)]
pub struct ImageFile<'a> {
    bytes: &'a [u8],
    /// What messages call the file.
    name: &'a str,
    format: Format<'a>,
    header: Header,
}

#[derive(Debug)]
enum Format<'a> {
    Png,
    Jpeg,
    Webp,
    Aseprite(Box<AsepriteFile<'a>>),
}

/// What a file says about its image.
#[derive(Debug)]
pub(super) struct Header {
    /// The width and the height of the texels as they are stored.
    pub(super) size: [u32; 2],
    /// How a camera says that they must be turned.
    pub(super) orientation: Orientation,
}

impl Header {
    pub(super) fn new(size: [u32; 2], exif: Option<&[u8]>) -> Self {
        // Some programs keep the prefix that the block has in a JPEG.
        let exif = exif.map(|block| block.strip_prefix(b"Exif\0\0").unwrap_or(block));
        let orientation = exif.and_then(Orientation::from_exif_chunk);
        Self { size, orientation: orientation.unwrap_or(Orientation::NoTransforms) }
    }
}

impl<'a> ImageFile<'a> {
    /// Reads a file's header. A PNG, a JPEG and a WebP are known by their content, whatever their names.
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, Problem> {
        let (header, format) = match image::guess_format(bytes) {
            Ok(image::ImageFormat::Png) => (png_file::header(bytes), Format::Png),
            Ok(image::ImageFormat::Jpeg) => (jpeg_file::header(bytes), Format::Jpeg),
            Ok(image::ImageFormat::WebP) => (webp_file::header(bytes), Format::Webp),
            _ if aseprite::has_signature(bytes)
                && FileKind::of(name) == Some(FileKind::Aseprite) =>
            {
                let file = AsepriteFile::read(bytes).map_err(|error| error.problem(name))?;
                (Ok(Header::new(file.texture_size(), None)), Format::Aseprite(file.into()))
            }
            _ => return Err(super::image_format::unknown_format(name, bytes)),
        };
        let header = header.map_err(|cause| format.damaged(name, &cause))?;
        let [width, height] = header.size;
        let pixels = u64::from(width) * u64::from(height);
        if pixels == 0 {
            return Err(format.damaged(name, "it has no pixels"));
        }
        if width.max(height) > LONGEST_IMAGE_SIDE || pixels > MOST_PIXELS {
            let frames = match &format {
                Format::Aseprite(file) if file.frames.len() > 1 => " with its frames side by side",
                _ => "",
            };
            let message = format!("{name} is too large, at {width}x{height}{frames}");
            return Err(Problem::invalid(message).help(format!(
                "an image may be {LONGEST_IMAGE_SIDE} pixels a side, and {MOST_PIXELS} in all"
            )));
        }
        Ok(Self { bytes, name, format, header })
    }

    /// The width and the height of [`texels`](Self::texels).
    pub fn size(&self) -> [u32; 2] {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let [width, height] = self.header.size;
        match self.header.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [height, width],
            _ => [width, height],
        }
    }

    /// The texture that the file makes, as 8-bit RGBA, row by row. A photo is turned upright, and
    /// the frames of an Aseprite file are side by side.
    pub fn texels(&self) -> Result<Vec<[u8; 4]>, Problem> {
        if self.header.orientation == Orientation::NoTransforms {
            return self.stored_texels();
        }
        let mut image = DynamicImage::from(to_image(self.header.size, self.stored_texels()?));
        image.apply_orientation(self.header.orientation);
        Ok(image.as_bytes().as_chunks().0.to_vec())
    }

    /// The same texture, as an image.
    pub fn image(&self) -> Result<RgbaImage, Problem> {
        Ok(to_image(self.size(), self.texels()?))
    }

    /// The file's first frame, not turned by any EXIF orientation. That is what Tiled shows.
    pub fn first_frame_as_stored(&self) -> Result<RgbaImage, Problem> {
        let Format::Aseprite(file) = &self.format else {
            return Ok(to_image(self.header.size, self.stored_texels()?));
        };
        let texels = file.paint_frame(0).map_err(|error| error.problem(self.name))?;
        Ok(to_image(file.size, texels))
    }

    /// The sprites, borders and clips that the file itself names. Only an Aseprite file has any.
    pub fn sheet(&self) -> Result<Option<Sheet>, Problem> {
        let Format::Aseprite(file) = &self.format else { return Ok(None) };
        file.sheet(self.name).map(Some).map_err(|error| error.problem(self.name))
    }

    fn stored_texels(&self) -> Result<Vec<[u8; 4]>, Problem> {
        let texels = match &self.format {
            Format::Png => png_file::texels(self.bytes).map_err(|error| error.to_string()),
            Format::Jpeg => jpeg_file::texels(self.bytes),
            Format::Webp => webp_file::texels(self.bytes).map_err(|error| error.to_string()),
            Format::Aseprite(file) => {
                return file.paint_texture().map_err(|error| error.problem(self.name));
            }
        };
        let texels = texels.map_err(|cause| self.format.damaged(self.name, &cause))?;
        let [width, height] = self.header.size;
        if texels.len() != width as usize * height as usize {
            return Err(self.format.damaged(self.name, "it is not the size that it states"));
        }
        Ok(texels)
    }
}

impl Format<'_> {
    fn damaged(&self, name: &str, cause: &str) -> Problem {
        let (format, help) = match self {
            Self::Png => ("PNG", "export it again as a PNG"),
            Self::Jpeg => ("JPEG", "export it again as a JPEG or a PNG"),
            Self::Webp => ("WebP", "export it again as a WebP or a PNG"),
            Self::Aseprite(_) => ("Aseprite file", "open it in Aseprite, and save it again"),
        };
        Problem::invalid(format!("{name} is not a readable {format}: {}", cause.trim())).help(help)
    }
}

fn to_image([width, height]: [u32; 2], texels: Vec<[u8; 4]>) -> RgbaImage {
    RgbaImage::from_raw(width, height, texels.into_flattened()).expect("the texels fill the size")
}
