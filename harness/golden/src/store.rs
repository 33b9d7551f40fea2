use std::path::{Path, PathBuf};

use crate::file::write_under;
use crate::png_file::{read_bytes, read_png, write_png_under};
use crate::{
    Blank, Captures, Cause, Digest, Image, Mismatch, Name, Options, Pictures, Proposal, ReadError,
    Standing, WriteError, compare, similarity, text_diff,
};

/// The first line of a text golden starts with this, and goes on to say who accepted it.
pub(crate) const OWNER_LINE: &str = "# Gullin owner: ";

/// A `goldens/` folder, which is committed, and a `captures/` folder, which holds what the last
/// run saw wherever that did not match.
#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) root: PathBuf,
    pub(crate) goldens: PathBuf,
    captures: Captures,
    pub(crate) owner: &'static str,
}

impl Store {
    /// The store in a folder.
    pub fn new(root: &Path) -> Self {
        let (goldens, captures) = (root.join("goldens"), Captures::at(&root.join("captures")));
        Self { root: root.to_owned(), goldens, captures, owner: "rust" }
    }

    /// The nearest folder, at or above an absolute path, that holds `scenarios/` or `goldens/`.
    pub fn root_at_or_above(start: &Path) -> Option<&Path> {
        start
            .ancestors()
            .find(|folder| ["scenarios", "goldens"].iter().any(|name| folder.join(name).is_dir()))
    }

    /// Marks each golden that it accepts as `owner`'s, so that pruning spares everyone else's.
    #[must_use]
    pub fn owned_by(self, owner: &'static str) -> Self {
        Self { owner, ..self }
    }

    /// What the last run saw.
    pub fn captures(&self) -> &Captures {
        &self.captures
    }

    /// Where an image golden is kept.
    pub fn image_path(&self, name: &Name) -> PathBuf {
        self.goldens.join(name.file("png"))
    }

    /// Where a text golden is kept.
    pub fn text_path(&self, name: &Name) -> PathBuf {
        self.goldens.join(name.file("txt"))
    }

    /// Fails an image that a blank frame would pass for, unless the options allow that. The mismatch
    /// cannot be accepted. `background` is the colour that is left where nothing is drawn, if it is known.
    pub fn refuse_blank(
        &self,
        name: &Name,
        actual: &Image,
        options: &Options,
        background: Option<[u8; 4]>,
    ) -> Result<(), Box<Mismatch>> {
        let blank = if options.allow_blank { None } else { Blank::of(actual, options, background) };
        let Some(blank) = blank else { return Ok(()) };
        let pictures = self.put_all(name, &[("actual", actual)]);
        Err(self.mismatch(
            (name, "png"),
            Cause::Blank(blank),
            None,
            Digest::of_pixels(actual),
            pictures,
        ))
    }

    /// Compares an image with its golden, and gives the largest difference that was tolerated.
    pub fn check_image(
        &self,
        name: &Name,
        actual: &Image,
        options: &Options,
    ) -> Result<u8, Box<Mismatch>> {
        let put_all = |images: &[(&str, &Image)]| self.put_all(name, images);
        let (cause, pictures, images) = match self.image(name) {
            Err(error) => (Cause::Unreadable(error), put_all(&[("actual", actual)]), None),
            Ok(expected) => match compare(&expected, actual, options) {
                Err(sizes) => (
                    Cause::WrongSize(sizes),
                    put_all(&[("expected", &expected), ("actual", actual)]),
                    None,
                ),
                Ok(difference) => {
                    let score =
                        |least| (similarity(&expected, actual, options).unwrap_or(0.0), least);
                    let cause = match options.similarity.map(score) {
                        None if !difference.is_tolerated() => Cause::Pixels(difference.clone()),
                        Some((found, least)) if found < least => Cause::Dissimilar(found, least),
                        _ => return Ok(difference.largest),
                    };
                    let images = [&expected, actual];
                    let pictures = self.captures.put_comparison(name, images, options, &difference);
                    (cause, pictures, Some([expected, actual.clone()]))
                }
            },
        };
        Err(self.mismatch((name, "png"), cause, images, Digest::of_pixels(actual), pictures))
    }

    /// What an image golden shows.
    pub fn image(&self, name: &Name) -> Result<Image, ReadError> {
        read_png(&self.inside(self.image_path(name))?)
    }

    /// What a text golden says.
    pub fn text(&self, name: &Name) -> Result<String, ReadError> {
        read_text(&self.inside(self.text_path(name))?)
    }

    /// Compares text with its golden. Line endings and a byte-order mark make no difference.
    pub fn check_text(&self, name: &Name, actual: &str) -> Result<(), Box<Mismatch>> {
        let cause = match self.text(name) {
            Ok(expected) if expected.lines().eq(actual.lines()) => return Ok(()),
            Ok(expected) => Cause::Text(text_diff::unified(&expected, actual)),
            Err(error) => Cause::Unreadable(error),
        };
        let text = self.marked(actual);
        let path = self.captures.folder().join(name.file("actual.txt"));
        let pictures = write_under(self.captures.folder(), &path, text.as_bytes())
            .map(|()| Pictures::default());
        let content = Digest::of(without_owner(&text).as_bytes());
        Err(self.mismatch((name, "txt"), cause, None, content, pictures))
    }

    /// Writes an image as a golden, with this store's mark, whatever was there.
    pub fn put_image(&self, name: &Name, image: &Image) -> Result<(), WriteError> {
        write_png_under(&self.goldens, &self.image_path(name), image, Some(self.owner))
    }

    /// Writes a text as a golden, with this store's mark, whatever was there.
    pub fn put_text(&self, name: &Name, text: &str) -> Result<(), WriteError> {
        write_under(&self.goldens, &self.text_path(name), self.marked(text).as_bytes())
    }

    /// Refuses a golden that is a link to a file outside the store, since goldens are copied into
    /// the report.
    pub(crate) fn inside(&self, path: PathBuf) -> Result<PathBuf, ReadError> {
        match (path.canonicalize(), self.root.canonicalize()) {
            (Ok(real), Ok(root)) if !real.starts_with(&root) => Err(ReadError::Io(
                std::io::Error::other("it leads outside the suite, through a link"),
            )),
            _ => Ok(path),
        }
    }

    fn put_all(&self, name: &Name, images: &[(&str, &Image)]) -> Result<Pictures, WriteError> {
        let mut pictures = Pictures::default();
        for &(role, image) in images {
            pictures.files.insert(role.to_owned(), self.captures.put(name, role, image)?);
        }
        Ok(pictures)
    }

    fn marked(&self, text: &str) -> String {
        format!("{OWNER_LINE}{}\n{text}", self.owner)
    }

    fn mismatch(
        &self,
        (name, extension): (&Name, &str),
        cause: Cause,
        images: Option<[Image; 2]>,
        content: Digest,
        pictures: Result<Pictures, WriteError>,
    ) -> Box<Mismatch> {
        let (file, capture) = (name.file(extension), name.file(&format!("actual.{extension}")));
        let (golden, captures) = (self.goldens.join(&file), self.captures.folder());
        let left = pictures.and_then(|pictures| {
            let path = captures.join(&capture);
            let digest = Digest::of_file(&path)
                .ok_or_else(|| WriteError { path, cause: std::io::ErrorKind::NotFound.into() })?;
            let mut proposal = Proposal {
                golden: file,
                against: Digest::of_file(&golden),
                capture,
                digest,
                record: None,
                standing: Standing::Open,
                is_blank: Some(matches!(cause, Cause::Blank(_))),
            };
            if self.captures.is_rejected(&proposal) {
                proposal.standing = Standing::Rejected;
            }
            Ok((pictures, proposal))
        });
        Box::new(Mismatch { cause, golden, images, content, store: self.clone(), left })
    }
}

/// What a text golden says.
pub(crate) fn read_text(golden: &Path) -> Result<String, ReadError> {
    Ok(without_owner(&encoding_rs::UTF_8.decode(&read_bytes(golden)?).0))
}

pub(crate) fn without_owner(stored: &str) -> String {
    let mut lines = stored.lines().peekable();
    lines.next_if(|line| line.starts_with(OWNER_LINE));
    lines.flat_map(|line| [line, "\n"]).collect()
}
