//! `gullin diff`.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::{Options, Tolerance, compare, diff_image, read_png};
use gullin_world::{Problem, Problems};

use crate::console::{aside, problem, say};
use crate::guard::{Force, Output, OutputKind};
use crate::{Status, pictures};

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
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let guard = |path| {
        pictures::require_png_name(path)?;
        Output::new(path, OutputKind::Picture("diff"), arguments.force)
    };
    let output = arguments.output.as_deref().map(guard).transpose()?;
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
    if !options.can_fail(expected.width(), expected.height()) {
        aside(
            Problem::invalid("no image could fail this comparison")
                .help("lower `--channel` or `--pixels`"),
        );
        return Ok(Status::WrongUsage);
    }
    say(&difference);
    if let Some(output) = output {
        output.write(&pictures::png(&diff_image(&expected, &actual, &options), "diff")?)?;
        aside(format_args!("wrote {}", disk::display(output.path())));
    }
    Ok(Status::passing_if(difference.is_tolerated()))
}
