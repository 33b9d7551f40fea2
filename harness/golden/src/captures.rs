//! The folder that holds what the last run of each test saw.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::file::{remove, write_under};
use crate::name::is_plain_path;
use crate::png_file::write_png_under;
use crate::{
    Difference, Image, Name, Options, Pictures, Status, Still, Trial, WriteError, diff_image,
    report, similarity,
};

const RESULT: &str = ".result.json";
const FORMAT: u32 = 1;
const LONGEST_SIDE_OF_A_STILL: u32 = 1280;

/// The endings of the other files that a failure leaves.
const ENDINGS: [&str; 7] = [
    ".actual.png",
    ".diff.png",
    ".expected.png",
    ".marks.png",
    ".still.png",
    ".actual.txt",
    crate::record::ENDING,
];

/// A `captures/` folder: a suite's own, or one that was downloaded from CI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Captures {
    folder: PathBuf,
}

/// Why a captures folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CapturesError {
    /// A file in it is damaged, or missing.
    #[error("cannot read {}: {cause}", .path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

#[derive(Serialize, Deserialize)]
struct ResultFile<T> {
    format: u32,
    #[serde(flatten)]
    trial: T,
}

/// The few fields of a result that show whether a report needs more than its name.
#[derive(Deserialize)]
struct Headline {
    format: u32,
    name: String,
    owner: String,
    status: Status,
    #[serde(default)]
    started: u64,
    warnings: Vec<String>,
    timeline: Option<serde::de::IgnoredAny>,
}

impl Captures {
    /// The captures in this folder.
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    /// Where they are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where the report is.
    pub fn report_path(&self) -> PathBuf {
        self.folder.join("report.html")
    }

    /// Writes an image into the folder, and returns its path from there.
    pub fn put(&self, name: &Name, role: &str, image: &Image) -> Result<String, WriteError> {
        let file = name.file(&format!("{role}.png"));
        write_png_under(&self.folder, &self.folder.join(&file), image, None).map(|()| file)
    }

    /// Writes one frame of a filmstrip, scaled down if it is large.
    pub fn put_still(&self, name: &Name, frame: u64, image: &Image) -> Result<Still, WriteError> {
        let shrink = image.width().max(image.height()).div_ceil(LONGEST_SIDE_OF_A_STILL).max(1);
        let small = image::imageops::thumbnail(
            image,
            image.width().div_ceil(shrink),
            image.height().div_ceil(shrink),
        );
        Ok(Still { frame, file: self.put(name, "still", &small)? })
    }

    /// Writes two images of one size, and a picture of how they differ.
    pub fn put_comparison(
        &self,
        name: &Name,
        [expected, actual]: [&Image; 2],
        options: &Options,
        difference: &Difference,
    ) -> Result<Pictures, WriteError> {
        let diff = diff_image(expected, actual, options);
        let files = [("expected", expected), ("actual", actual), ("diff", &diff)]
            .into_iter()
            .map(|(role, image)| Ok((role.to_owned(), self.put(name, role, image)?)));
        Ok(Pictures {
            files: files.collect::<Result<_, _>>()?,
            similarity: similarity(expected, actual, options),
            focus: Some(difference.worst_pixel()),
            filmstrip: Vec::new(),
        })
    }

    /// Writes a test's result, replacing its last one.
    pub fn put_result(&self, trial: &Trial) -> Result<(), WriteError> {
        let json = serde_json::to_vec_pretty(&ResultFile { format: FORMAT, trial });
        let json = json.expect("a result has only text for keys");
        write_under(&self.folder, &self.result_path(&trial.name, &trial.owner)?, &json)
    }

    /// Every result in or under the folder, each with the captures folder that it was written to.
    /// That differs when several have been downloaded side by side.
    pub fn results(&self) -> Result<Vec<(Self, Trial)>, CapturesError> {
        self.each_result(read_result).collect()
    }

    /// The latest result of each test that wrote to this very folder.
    pub fn own_results(&self) -> impl Iterator<Item = Result<Trial, CapturesError>> {
        self.own(read_result)
    }

    /// Like [`own_results`](Self::own_results), but reads only the name and the start of a test
    /// that simply passed.
    pub(crate) fn own_results_in_brief(
        &self,
    ) -> impl Iterator<Item = Result<Trial, CapturesError>> {
        self.own(read_in_brief)
    }

    /// The latest result of one test, if there is one that can be read.
    pub fn result(&self, name: &str, owner: &str) -> Option<Trial> {
        read_result(&self.result_path(name, owner).ok()?).ok()
    }

    /// Removes a test's result and the files that it names, so that nothing stale passes for new.
    pub fn forget(&self, name: &str, owner: &str) -> Result<(), WriteError> {
        let path = self.result_path(name, owner)?;
        let files: Vec<_> = read_result(&path).iter().flat_map(Trial::files).collect();
        remove(&self.folder, &path)?;
        files
            .iter()
            .filter(|file| is_capture(file))
            .try_for_each(|file| remove(&self.folder, &self.folder.join(file)))
    }

    /// Forgets each of an owner's tests that no longer exists.
    pub fn forget_all_but(
        &self,
        owner: &str,
        exists: impl Fn(&str) -> bool,
    ) -> Result<(), WriteError> {
        let ending = format!(".{owner}{RESULT}");
        for entry in self.result_files() {
            let path = entry.path().strip_prefix(&self.folder).unwrap_or(entry.path());
            let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            // One under another name than its own was downloaded into this folder, and is left alone.
            if let Some(name) = path.strip_suffix(&ending).filter(|name| !exists(name))
                && self.result(name, owner).is_some_and(|trial| trial.name == name)
            {
                self.forget(name, owner)?;
            }
        }
        Ok(())
    }

    /// Removes every capture of a group, whether or not a result names it.
    pub fn clear(&self, group: &str) -> Result<(), WriteError> {
        let folder = is_plain_path(group).then(|| self.folder.join(group));
        let entries = folder.iter().flat_map(fs::read_dir).flatten().flatten();
        entries
            .filter(|entry| is_capture(&entry.file_name().to_string_lossy()))
            .try_for_each(|entry| remove(&self.folder, &entry.path()))
    }

    /// Copies a result from another folder, with the files that it names.
    pub fn adopt(&self, trial: &Trial, from: &Self) -> Result<(), CapturesError> {
        if from.folder.canonicalize().ok() == self.folder.canonicalize().ok() {
            return Ok(());
        }
        self.forget(&trial.name, &trial.owner)?;
        for file in trial.files() {
            write_under(&self.folder, &self.folder.join(&file), &from.read(&file)?)?;
        }
        Ok(self.put_result(trial)?)
    }

    /// Writes the report of every result here. One that cannot be read is shown as a failure.
    pub fn write_report(&self) -> Result<(), WriteError> {
        // Under nextest each test is a process, and the last to write must have seen all the others.
        let _turn = self.lock("")?;
        write_under(&self.folder, &self.report_path(), report::page(self, None).as_bytes())
    }

    /// Writes the report of these results alone, each with the folder that its images are in.
    pub fn write_report_of(&self, results: &[(Self, Trial)]) -> Result<(), WriteError> {
        self.put_report(&report::page_with_coverage(results, self.coverage()))
    }

    /// Writes a page as the report.
    pub fn put_report(&self, page: &str) -> Result<(), WriteError> {
        let _turn = self.lock("")?;
        write_under(&self.folder, &self.report_path(), page.as_bytes())
    }

    fn result_files(&self) -> impl Iterator<Item = walkdir::DirEntry> {
        let walk = walkdir::WalkDir::new(&self.folder).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| entry.file_name() != ".locks").flatten().filter(|entry| {
            entry.file_type().is_file() && entry.file_name().to_string_lossy().ends_with(RESULT)
        })
    }

    fn own(&self, read: Reader) -> impl Iterator<Item = Result<Trial, CapturesError>> {
        self.each_result(read).filter_map(|found| {
            found.map(|(home, trial)| (home == *self).then_some(trial)).transpose()
        })
    }

    fn each_result(
        &self,
        read: Reader,
    ) -> impl Iterator<Item = Result<(Self, Trial), CapturesError>> {
        let read = move |entry: walkdir::DirEntry| {
            let trial = read(entry.path())?;
            let depth = (trial.name.matches('/').count() + 1).min(entry.depth());
            Ok((Self::at(entry.path().ancestors().nth(depth).unwrap_or(&self.folder)), trial))
        };
        // Another process may remove one at any moment, as its test starts again.
        self.result_files().map(read).filter(|result| {
            !matches!(result, Err(CapturesError::Unreadable { cause, .. }) if cause.kind() == io::ErrorKind::NotFound)
        })
    }

    /// A result may have come from anywhere, so only a capture inside the folder is ever read.
    pub(crate) fn read(&self, file: &str) -> Result<Vec<u8>, CapturesError> {
        let path = self.folder.join(file);
        let read = || {
            if is_capture(file) && path.canonicalize()?.starts_with(self.folder.canonicalize()?) {
                fs::read(&path)
            } else {
                Err(io::Error::other("it is not a capture"))
            }
        };
        read().map_err(|cause| CapturesError::Unreadable { path: path.clone(), cause })
    }

    fn result_path(&self, name: &str, owner: &str) -> Result<PathBuf, WriteError> {
        let file = format!("{name}.{owner}{RESULT}");
        if is_plain_path(&file) {
            Ok(self.folder.join(file))
        } else {
            Err(WriteError {
                path: file.into(),
                cause: io::Error::other("a test's name cannot hold `..`, `\\` or `:`"),
            })
        }
    }
}

fn is_capture(file: &str) -> bool {
    is_plain_path(file) && ENDINGS.iter().any(|ending| file.ends_with(ending))
}

type Reader = fn(&Path) -> Result<Trial, CapturesError>;

fn read_in_brief(path: &Path) -> Result<Trial, CapturesError> {
    let headline = fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    match headline {
        Some(Headline {
            format: FORMAT,
            name,
            owner,
            status: Status::Passed,
            started,
            warnings,
            timeline: None,
        }) if warnings.is_empty() => Ok(Trial { started, ..Trial::new(&name, &owner, Vec::new()) }),
        _ => read_result(path),
    }
}

fn read_result(path: &Path) -> Result<Trial, CapturesError> {
    let read = || {
        let bytes = fs::read(path)?;
        match serde_json::from_slice::<ResultFile<serde::de::IgnoredAny>>(&bytes)?.format {
            FORMAT => Ok(serde_json::from_slice::<Trial>(&bytes)?),
            other => Err(io::Error::other(format!(
                "it is in format {other}, and this version of Gullin reads {FORMAT}"
            ))),
        }
    };
    read().map_err(|cause| CapturesError::Unreadable { path: path.to_owned(), cause })
}
