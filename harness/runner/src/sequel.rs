//! Writing a scenario that goes on from another: that one without its checks, and then more steps.

use std::path::Path;

use gullin_disk as disk;
use gullin_sim::Control;
use gullin_world::Problem;
use toml_edit::{DocumentMut, Item, Table, Value};

use crate::Scenario;
use crate::inputs::relative;
use crate::scenario::beside;

/// A step with one of these keys leaves the game as it is.
const CHECKS: [&str; 12] = [
    "expect",
    "printed",
    "refused",
    "pick",
    "sweep",
    "pixel",
    "golden",
    "snapshot",
    "budget",
    "costs",
    "unchanged",
    "changed",
];

/// A scenario's own keys, and its steps that are not checks, as they must be written in another file.
pub(crate) fn prologue(scenario: &Scenario, path: &Path) -> Result<(Table, String), Problem> {
    let original = disk::absolute(Path::new(scenario.file.name()));
    let mut header = parse(scenario.file.text())?;
    let steps = steps_of(&mut header, &original, path)?;
    rebase(&mut header, &["scene", "helpers", "save"], &original, path);
    if header.remove("seeds").is_some() {
        header["seed"] = toml_edit::value(scenario.variant.seed as i64);
    }
    if header.remove("viewports").is_some() {
        let size = [scenario.viewport().width(), scenario.viewport().height()];
        header["viewport"] = toml_edit::value(toml_edit::Array::from_iter(size.map(i64::from)));
    }
    header.remove("precision");

    Ok((header, tables(&steps)))
}

/// Each as a `[[step]]`, with an empty line before it.
pub(crate) fn tables(bodies: &[String]) -> String {
    bodies.iter().map(|it| format!("\n[[step]]\n{it}\n")).collect()
}

/// The value of a key such as `hold`.
pub(crate) fn written(controls: &[Control]) -> String {
    match controls {
        [only] => Value::from(only.to_string()).to_string(),
        _ => controls.iter().map(Control::to_string).collect::<toml_edit::Array>().to_string(),
    }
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
pub(crate) fn lines(table: &Table) -> String {
    let line = |(key, item): (&str, &Item)| {
        Some(format!("{key} = {}", item.clone().into_value().ok()?.decorated("", "")))
    };
    table.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
