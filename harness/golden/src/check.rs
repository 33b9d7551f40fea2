//! The whole flow in one call, for any renderer's tests.

use std::env;
use std::panic::Location as Caller;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::{
    AcceptInCi, Cause, Digest, Image, Location, Mismatch, Name, NameError, Options, Refusal, Store,
    Trial, WriteError, accept_requested,
};

/// An image of no more pixels than this is a sample of a colour, and not a frame that could be blank.
const LARGEST_SAMPLE: usize = 16;

/// Why [`try_check`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The image does not match, or there is no golden.
    #[error("{mismatch}\nreport: {}\nhelp: {}", .report.display(), advice(.mismatch))]
    Mismatch {
        /// How the image differs.
        mismatch: Box<Mismatch>,
        /// The page that shows it.
        report: PathBuf,
    },
    /// The name is not a valid name for a golden.
    #[error(transparent)]
    Name(#[from] NameError),
    /// The options would let any image through.
    #[error("no image could fail against `{0}`: tighten its tolerance, mask or similarity")]
    CannotFail(String),
    /// Accepting was asked for in CI.
    #[error(transparent)]
    AcceptInCi(#[from] AcceptInCi),
    /// The image could not be made the golden.
    #[error("cannot accept the golden: {0}")]
    Refused(#[from] Refusal),
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Compares an image with `goldens/<name>.png`, and adds the result to `captures/report.html`.
/// With `GULLIN_ACCEPT=1`, a golden that is missing or does not match is written.
///
/// Both folders are in the nearest folder, at or above the crate under test, that holds `goldens/`
/// or `scenarios/`, and otherwise in that crate.
///
/// # Panics
///
/// If the check fails, as an assertion does.
#[track_caller]
pub fn check(name: &str, image: &Image, options: &Options) {
    if let Err(error) = try_check(name, image, options) {
        panic!("{error}");
    }
}

/// Like [`check`], but returns a failure.
#[track_caller]
pub fn try_check(name: &str, image: &Image, options: &Options) -> Result<(), CheckError> {
    let started = Instant::now();
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).or(env::current_dir().ok());
    let package = package.unwrap_or_default();
    let store = Store::new(Store::root_at_or_above(&package).unwrap_or(&package));
    let (plain, is_accepting) = (Name::parse(name)?, accept_requested()?);
    if !options.can_fail(image.width(), image.height()) {
        return Err(CheckError::CannotFail(name.to_owned()));
    }
    let name = options.adapter.iter().fold(plain, |name, adapter| name.variant(adapter));
    let (captures, id) = (store.captures(), name.to_string());
    let _turn = captures.lock(&id)?;
    captures.forget(&id, store.owner)?;

    let is_frame = image.pixels().len() > LARGEST_SAMPLE;
    let blank = if is_frame { store.refuse_blank(&name, image, options, None).err() } else { None };
    let may_accept = is_accepting && blank.is_none();
    let mismatch = blank.or_else(|| store.check_image(&name, image, options).err());
    let mut trial =
        Trial::new(&id, store.owner, mismatch.iter().map(|mismatch| mismatch.failure()).collect());
    let source = source_of(Caller::caller(), &package, &store.root);
    let error = match mismatch {
        Some(mismatch)
            if may_accept && mismatch.obstacle().is_none() && !mismatch.is_rejected() =>
        {
            mismatch.accept()?;
            // Forgetting removes the captures that a result names, so the result is left first.
            captures.put_result(&trial)?;
            captures.forget(&id, store.owner)?;
            trial = Trial::new(&id, store.owner, Vec::new());
            None
        }
        other => {
            other.map(|mismatch| CheckError::Mismatch { mismatch, report: captures.report_path() })
        }
    };
    for (failure, error) in trial.failures.iter_mut().zip(&error) {
        (failure.details, failure.location) = (error.to_string(), source.clone());
    }
    trial.inputs.extend(
        source.map(|source| (source.file.clone(), Digest::of_file(&store.root.join(source.file)))),
    );
    trial
        .goldens
        .insert(format!("goldens/{}", name.file("png")), Digest::of_file(&store.image_path(&name)));
    (trial.adapter, trial.seconds) = (options.adapter.clone(), started.elapsed().as_secs_f64());
    captures.put_result(&trial)?;
    captures.write_report()?;
    error.map_or(Ok(()), Err)
}

/// The compiler names a file from its workspace, which is somewhere at or above its package.
fn source_of(caller: &Caller<'_>, package: &Path, root: &Path) -> Option<Location> {
    let path =
        package.ancestors().map(|folder| folder.join(caller.file())).find(|path| path.is_file())?;
    let file = path.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/");
    Some(Location { file, line: caller.line() as usize, column: caller.column() as usize })
}

fn advice(mismatch: &Mismatch) -> String {
    let advice = mismatch.advice("GULLIN_ACCEPT=1 cargo test");
    match mismatch.cause() {
        Cause::Blank(_) => format!("{advice}; if it is meant, pass `options.allowing_blank()`"),
        _ => advice,
    }
}
