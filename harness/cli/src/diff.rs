//! `gullin diff`.

use std::path::{Path, PathBuf};

use gullin_golden::{Options, Tolerance, compare, diff_image, read_png, write_png};
use gullin_world::{Problem, Problems, disk};

use crate::Status;
use crate::console::{aside, problem, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The expected image.
    #[arg(value_name = "A.png")]
    expected: PathBuf,
    /// The image to compare with it.
    #[arg(value_name = "B.png")]
    actual: PathBuf,
    /// Write a picture of the differences.
    #[arg(short, long, value_name = "DIFF.png")]
    output: Option<PathBuf>,
    /// The levels that a channel may be off by.
    #[arg(long, value_name = "N", default_value_t = Tolerance::default().channel)]
    channel: u8,
    /// The pixels that may be off by more.
    #[arg(long, value_name = "N", default_value_t = Tolerance::default().pixels)]
    pixels: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let read = |path: &Path| {
        read_png(path).map_err(|error| problem(format_args!("{} {error}", disk::display(path))))
    };
    let (expected, actual) = (read(&arguments.expected)?, read(&arguments.actual)?);
    let options =
        Options::within(Tolerance { channel: arguments.channel, pixels: arguments.pixels });
    let difference = match compare(&expected, &actual, &options) {
        Ok(difference) => difference,
        Err(sizes) => {
            say(sizes);
            return Ok(Status::Failure);
        }
    };
    say(&difference);
    if let Some(path) = &arguments.output {
        require_png_name(path)?;
        write_png(path, &diff_image(&expected, &actual, &options)).map_err(problem)?;
        aside(format_args!("wrote {}", disk::display(path)));
    }
    Ok(Status::passing_if(difference.is_tolerated()))
}

/// Stops a slip of the shell from writing an image over a scene.
pub(crate) fn require_png_name(path: &Path) -> Result<(), Problem> {
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("png") => {
            Err(Problem::invalid(format!("{} is not a PNG's name", disk::display(path)))
                .help("end it with `.png`"))
        }
        _ => Ok(()),
    }
}
