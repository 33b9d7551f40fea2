//! `gullin fmt`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::{unified_diff, write_atomically};
use gullin_runner::{Checkable, files_under};
use gullin_session::compile_problem;
use gullin_world::{FileKind, Problem, Problems, SourceFile};

use crate::Status;
use crate::console::{aside, count, problem, say, say_exactly};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Scripts, or folders to search. The default is the project that you are in, or else the current folder.
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing. Show a diff of each script that would change, and fail if there is one.
    #[arg(long)]
    check: bool,
}

/// What formatting does to a script.
enum Outcome {
    Unchanged,
    Changed,
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    let paths =
        if arguments.paths.is_empty() { vec![current_project()] } else { arguments.paths.clone() };
    let (mut scripts, mut problems) = (Vec::new(), Vec::new());
    for path in paths {
        match find_scripts(&disk::absolute(&path)) {
            Ok(found) => scripts.extend(found),
            Err(problem) => problems.push(problem),
        }
    }
    // A script may be named twice, or be reached through a link as well.
    let mut seen = BTreeSet::new();
    scripts.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));

    let (mut changed, mut unchanged) = (0, 0);
    for path in &scripts {
        match format_script(path, arguments.check) {
            Ok(Outcome::Changed) => changed += 1,
            Ok(Outcome::Unchanged) => unchanged += 1,
            Err(Problems(found)) => problems.extend(found),
        }
    }
    for problem in &problems {
        aside(format_args!("{problem}\n"));
    }
    say(format_args!(
        "{} {}, {unchanged} already formatted, {}",
        count(changed, "script"),
        if arguments.check { "would change" } else { "changed" },
        count(problems.len(), "error")
    ));
    let needs_formatting = arguments.check && changed > 0;
    if needs_formatting {
        aside("help: run this again without `--check` to format them");
    }
    Status::passing_if(problems.is_empty() && !needs_formatting)
}

/// The nearest project's folder at or above the current one, or else the current one.
fn current_project() -> PathBuf {
    let here = disk::absolute(Path::new("."));
    disk::Project::folder_around(&here).unwrap_or(&here).to_owned()
}

fn find_scripts(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    const HELP: &str = "name a *.decay file, or a folder that holds one";
    let name = disk::display(path);
    if !path.is_dir() {
        // Reading a missing file says that it is missing, and suggests another.
        if path.exists() && FileKind::of(&name) != Some(FileKind::Script) {
            return Err(problem(format_args!("{name} is not a script")).help(HELP));
        }
        return Ok(vec![path.to_owned()]);
    }
    let scripts: Vec<_> = files_under(path)?
        .into_iter()
        .filter(|(kind, _)| *kind == Checkable::Game(FileKind::Script))
        .map(|(_, script)| script)
        .collect();
    if scripts.is_empty() {
        return Err(problem(format_args!("there is no script in {name}")).help(HELP));
    }
    Ok(scripts)
}

/// Rewrites a script if it needs it or, when only checking, shows what would change.
fn format_script(path: &Path, is_check: bool) -> Result<Outcome, Problems> {
    disk::require_inside_its_project(path)?;
    let bytes = disk::read_bytes(path)?;
    let file = SourceFile::decode(&disk::display(path), &bytes)?;
    let formatted = gullin_decay::format(file.text()).map_err(|errors| {
        Problems(errors.iter().map(|error| compile_problem(&file, error)).collect())
    })?;
    if formatted == file.text() {
        return Ok(Outcome::Unchanged);
    }
    if is_check {
        show_diff(&file, &formatted);
    } else {
        write_atomically(path, &encode_like(&bytes, &formatted)).map_err(problem)?;
        say(format_args!("formatted {}", file.name()));
    }
    Ok(Outcome::Changed)
}

fn show_diff(file: &SourceFile, formatted: &str) {
    say(format_args!("--- {0}\n+++ {0} (formatted)", file.name()));
    if file.text().lines().eq(formatted.lines()) {
        say("only line endings differ: every line, even the last, should end as the first does");
    } else {
        say_exactly(unified_diff(file.text(), formatted));
    }
}

/// Encodes text as a file was encoded, with the same byte-order mark or lack of one.
fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match original {
        [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked.into_bytes(),
        _ => text.as_bytes().to_vec(),
    }
}
