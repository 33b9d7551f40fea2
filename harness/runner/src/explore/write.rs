//! A find as an ordinary scenario: the one that was explored, without its checks, and then the moves.

use std::path::Path;

use gullin_sim::Control;
use gullin_world::{Problem, disk};
use toml_edit::{DocumentMut, Item, Table, Value};

use super::{Find, moves};
use crate::Scenario;
use crate::inputs::relative;
use crate::scenario::beside;

/// A step with one of these keys leaves the game as it is.
const CHECKS: [&str; 10] = [
    "expect",
    "printed",
    "refused",
    "pick",
    "sweep",
    "pixel",
    "golden",
    "snapshot",
    "unchanged",
    "changed",
];

pub(super) fn scenario(
    explored: &Scenario,
    released: &[Control],
    find: &Find,
    path: &Path,
) -> Result<String, Problem> {
    let original = disk::absolute(Path::new(explored.file.name()));
    let mut header = parse(explored.file.text())?;
    let steps = steps_of(&mut header, &original, path)?;
    rebase(&mut header, &["scene", "helpers", "save"], &original, path);
    if header.remove("seeds").is_some() {
        header["seed"] = toml_edit::value(explored.variant.seed as i64);
    }
    if let Some(first) = header.remove("viewports").and_then(|it| it.as_array()?.get(0).cloned()) {
        header["viewport"] = toml_edit::value(first);
    }
    header.remove("precision");

    let mut found = vec!["always = 'Test.non_finite() == \"\"'".to_owned()];
    found.extend((!released.is_empty()).then(|| format!("up = {}", moves::written(released))));
    found.extend(find.steps.iter().map(|it| it.join("\n")));
    found.extend(
        find.fault
            .is_of_checkpoints
            .then(|| "unchanged = \"restore-checkpoint\"\nallow_noop = true".to_owned()),
    );
    let tables = |bodies: &[String]| {
        bodies.iter().map(|it| format!("\n[[step]]\n{it}\n")).collect::<String>()
    };
    Ok(format!(
        "{} {}, from seed {}:\n# {}\n{}\n{}\n# The search begins here.{}",
        Find::HEADING,
        relative(&original, &path.with_file_name("")),
        find.seed,
        find.problem().message().replace(char::is_control, " "),
        lines(&header),
        tables(&steps),
        tables(&found),
    ))
}

fn parse(text: &str) -> Result<Table, Problem> {
    text.parse()
        .map(DocumentMut::into_table)
        .map_err(|it: toml_edit::TomlError| Problem::invalid(it.to_string()))
}

/// Takes the steps out of a file, with those that it includes in their places.
fn steps_of(document: &mut Table, file: &Path, destination: &Path) -> Result<Vec<String>, Problem> {
    let mut steps = Vec::new();
    for mut step in
        document.remove("step").and_then(|it| it.into_array_of_tables().ok()).into_iter().flatten()
    {
        if let Some(included) =
            step.get("include").and_then(Item::as_str).map(|it| beside(file, it))
        {
            steps.extend(steps_of(
                &mut parse(disk::read_text(&included)?.text())?,
                &included,
                destination,
            )?);
        } else if !CHECKS.iter().any(|key| step.contains_key(key)) {
            rebase(&mut step, &["drive"], file, destination);
            steps.push(lines(&step));
        }
    }
    Ok(steps)
}

/// Makes the paths under these keys lead to the same files from another one.
fn rebase(table: &mut Table, keys: &[&str], from: &Path, to: &Path) {
    let rewrite = |value: &mut Value| {
        if let Some(path) = value.as_str().filter(|it| !matches!(*it, "damaged" | "newer")) {
            *value = relative(&beside(from, path), &to.with_file_name("")).into();
        }
    };
    for key in keys {
        match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(Value::Array(paths)) => paths.iter_mut().for_each(rewrite),
            other => other.into_iter().for_each(rewrite),
        }
    }
}

/// A line for each key, however the table was laid out.
fn lines(table: &Table) -> String {
    let line = |(key, item): (&str, &Item)| {
        Some(format!("{key} = {}", item.clone().into_value().ok()?.decorated("", "")))
    };
    table.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
