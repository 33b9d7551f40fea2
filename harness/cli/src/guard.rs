//! The one guard on every file that a user names for a command to write.
//!
//! A slip of the shell, such as `--junit scenarios/a.scenario.toml`, must not cost anyone their work.
//! So an output replaces only an earlier output of its own kind, unless `--force` is given. Each kind
//! is known by a mark in its content, because a name alone cannot tell a capture from a texture.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::{Digest, Image, write_atomically};
use gullin_search::explore::HEADING;
use gullin_world::{FileKind, ImageFile, Problem};

use crate::console::problem;

/// How much of a file is looked at for a mark.
const HEAD: u64 = 4096;

/// What is in the comment of each picture that a command writes, before the command's name.
const PICTURE_MARK: &str = "Written by gullin ";

/// What starts the last line of a find, before the digest of the rest.
const SEAL: &str = "\n# Until it is edited, exploring may replace this file. Its digest is ";

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Force {
    /// Replace a file even if it is not an earlier output of the same kind.
    #[arg(long)]
    pub(crate) force: bool,
}

/// What a command writes.
#[derive(Clone, Copy)]
pub(crate) enum OutputKind<'a> {
    Junit,
    /// A PNG or a GIF, from the command with this name.
    Picture(&'static str),
    /// A PNG that scenes are meant to use, and that an artist may go on to paint.
    NormalMap,
    /// A scenario that exploring has found.
    Find,
    /// A benchmark's tables, which are added to the end of a file.
    Markdown,
    /// C++ for PixelRoot32.
    Export,
    Save,
    /// A scenario that is recorded from play.
    Recording,
    /// A file that bears no mark and that people go on to edit, such as a scene.
    /// It may take the place of the file that it is made from, if that is given.
    Document {
        made_from: Option<&'a Path>,
    },
}

/// A file that a command may write.
pub(crate) struct Output<'a> {
    path: PathBuf,
    kind: OutputKind<'a>,
    force: bool,
}

impl<'a> Output<'a> {
    /// Refuses a file that the output must not replace. Call it before any work is done.
    pub(crate) fn new(path: &Path, kind: OutputKind<'a>, force: Force) -> Result<Self, Problem> {
        let output = Self { path: path.to_owned(), kind, force: force.force };
        output.check().map(|()| output)
    }

    /// Refuses a file that an output with this content must not replace. An identical file may
    /// always be replaced.
    pub(crate) fn for_content(
        path: &Path,
        kind: OutputKind<'a>,
        force: Force,
        content: &[u8],
    ) -> Result<Self, Problem> {
        let is_same = path.is_file() && disk::read_bytes(path).is_ok_and(|bytes| bytes == content);
        Self::new(path, kind, Force { force: force.force || is_same })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The file is looked at again, because it may have changed during a long run.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Problem> {
        self.check()?;
        write_atomically(&self.path, bytes).map_err(problem)
    }

    pub(crate) fn append(&self, bytes: &[u8]) -> Result<(), Problem> {
        self.check()?;
        let file = File::options().create(true).append(true).open(&self.path);
        file.and_then(|mut file| file.write_all(bytes))
            .map_err(|error| self.cannot("write", &error))
    }

    /// Removes the earlier output, so that it cannot be taken for this run's if this run never ends.
    pub(crate) fn remove_earlier(&self) -> Result<(), Problem> {
        let is_earlier = self.path.is_file() && self.head().is_ok_and(|head| self.is_own(&head));
        let real_path = self.path.canonicalize();
        match real_path {
            Ok(path) if is_earlier => {
                fs::remove_file(path).map_err(|error| self.cannot("remove", &error))
            }
            _ => Ok(()),
        }
    }

    fn check(&self) -> Result<(), Problem> {
        let name = disk::display(&self.path);
        if self.path.is_dir() {
            return Err(Problem::invalid(format!("{name} is a folder")).help("name a file"));
        }
        // A device or a pipe, such as /dev/stdout, holds nothing that could be lost.
        if self.force || !self.path.is_file() {
            return Ok(());
        }
        let head = self.head().map_err(|error| self.cannot("read", &error))?;
        let refusal = |cause: String| {
            Problem::invalid(format!("{name} exists, and {cause}"))
                .help("choose another name, or add `--force` to write there anyway")
        };
        if matches!(self.kind, OutputKind::Picture(_))
            && let Some(user) = user_of_picture(&self.path)
        {
            return Err(refusal(format!("{user} uses it")));
        }
        if head.is_empty() || self.is_own(&head) {
            return Ok(());
        }
        let cause = match self.kind {
            OutputKind::Junit => "is not an earlier JUnit file of Gullin's".to_owned(),
            OutputKind::Picture(command) => {
                format!("is not an earlier picture from `gullin {command}`")
            }
            OutputKind::NormalMap => {
                "is not an earlier map from `gullin normal-map`, or has been edited since"
                    .to_owned()
            }
            OutputKind::Find => "is not an earlier find, or has been edited since".to_owned(),
            OutputKind::Markdown => "is not Markdown".to_owned(),
            OutputKind::Export => "is not an earlier export".to_owned(),
            OutputKind::Save => "is not a save".to_owned(),
            OutputKind::Recording => "a recording would replace it".to_owned(),
            OutputKind::Document { .. } => "differs from what would be written".to_owned(),
        };
        Err(refusal(cause))
    }

    /// Whether a file that starts with these bytes is one that this kind of output may replace.
    fn is_own(&self, head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head);
        let has_ending = |endings: &[&str]| {
            self.path
                .extension()
                .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
        };
        match self.kind {
            OutputKind::Junit => {
                text.starts_with("<?xml") && text.contains("<testsuites name=\"gullin\"")
            }
            OutputKind::Picture(command) => {
                (head.starts_with(b"\x89PNG") || head.starts_with(b"GIF"))
                    && text.contains(&picture_mark(command))
            }
            OutputKind::NormalMap => disk::read_bytes(&self.path)
                .and_then(|bytes| ImageFile::open("", &bytes)?.image())
                .is_ok_and(|map| text.contains(&picture_mark(&normal_map_command(&map)))),
            OutputKind::Find => {
                text.starts_with(HEADING)
                    && disk::read_text(&self.path).is_ok_and(|file| is_unedited(file.text()))
            }
            OutputKind::Markdown => {
                let summary = std::env::var_os("GITHUB_STEP_SUMMARY");
                has_ending(&["md", "markdown"])
                    || text.starts_with("### `")
                    || summary.is_some_and(|summary| self.path == summary)
            }
            OutputKind::Export => text.starts_with("// Written by `gullin export"),
            // One that is damaged is still the game's own, and is set aside before it is written over.
            OutputKind::Save => has_ending(&["save"]) || starts_like_a_save(&text),
            OutputKind::Recording => false,
            OutputKind::Document { made_from } => made_from
                .is_some_and(|source| source.canonicalize().ok() == self.path.canonicalize().ok()),
        }
    }

    fn head(&self) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        File::open(&self.path)?.take(HEAD).read_to_end(&mut head).map(|_| head)
    }

    fn cannot(&self, verb: &str, error: &io::Error) -> Problem {
        problem(format_args!("cannot {verb} {}: {error}", disk::display(&self.path)))
    }
}

/// The comment by which a picture is known as a command's own.
pub(crate) fn picture_mark(command: &str) -> String {
    format!("{PICTURE_MARK}{command}")
}

/// What a normal map's mark gives as its command. The digest shows that nobody has painted on it.
pub(crate) fn normal_map_command(map: &Image) -> String {
    format!("normal-map, with the digest {}", Digest::of(map.as_raw()))
}

/// A find, with a last line by which it can be told that nobody has edited it.
pub(crate) fn sealed(find: &str) -> String {
    format!("{find}{SEAL}{}.\n", Digest::of(find.as_bytes()))
}

fn is_unedited(text: &str) -> bool {
    let text = text.replace("\r\n", "\n");
    text.rsplit_once(SEAL).is_some_and(|(find, _)| sealed(find) == text)
}

/// A scene, a prefab or a tile set that names a picture as its texture.
fn user_of_picture(picture: &Path) -> Option<String> {
    let (root, assets) = (disk::asset_root(picture).ok()?, disk::assets_for(picture).ok()?);
    let picture = disk::absolute(picture);
    let quoted = format!("\"{}", picture.strip_prefix(root).ok()?.to_str()?.replace('\\', "/"));
    let user = assets.all().into_iter().find(|id| {
        matches!(id.kind(), Some(FileKind::Scene | FileKind::Prefab | FileKind::TileSet))
            && assets.text(id).is_ok_and(|file| file.text().contains(&quoted))
    })?;
    Some(assets.describe(&user))
}

fn starts_like_a_save(text: &str) -> bool {
    let compact: String = text.chars().filter(|c| !c.is_whitespace() && *c != '\u{feff}').collect();
    let has_version = compact
        .split("\"version\":")
        .nth(1)
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    compact.starts_with('{') && has_version && compact.contains("\"values\":")
}
