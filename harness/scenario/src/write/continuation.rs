//! Starting a new scenario file from the end of an existing one.

use std::path::Path;

use gullin_world::Problem;
use toml_edit::{Array, DocumentMut, Item, Table, TomlError, Value, value};

use super::{key_lines, step_tables};
use crate::descriptor::Role;
use crate::steps::descriptors;
use crate::{Files, Scenario};

/// The start of a file that continues a scenario: it plays that scenario, without its checks.
pub struct Opening {
    /// The keys at the top of the file.
    pub header: Table,
    /// The scenario's steps as `[[step]]` tables, with its includes expanded.
    pub steps: String,
    /// The path from the new file to the scenario that it continues.
    pub original: String,
}

impl Opening {
    /// The opening for one run of a scenario, in a file that will be saved at `destination`.
    pub fn of(scenario: &Scenario, destination: &Path) -> Result<Self, Problem> {
        let copier = Copier { files: &*scenario.files, destination };
        let mut header = parse(scenario.file.text())?;
        let steps = copier.take_steps(&mut header, &scenario.path)?;
        copier.rewrite_paths(&mut header, &["scene", "helpers", "save"], &scenario.path)?;
        if header.remove("seeds").is_some() {
            header["seed"] = value(scenario.seed() as i64);
        }
        if header.remove("viewports").is_some() {
            let size = [scenario.viewport().width(), scenario.viewport().height()];
            header["viewport"] = value(Array::from_iter(size.map(i64::from)));
        }
        header.remove("precision");
        let original = scenario.files.relative(destination, &scenario.path);
        Ok(Self { header, steps: step_tables(&steps), original })
    }
}

/// Copies parts of other files into the one at `destination`.
struct Copier<'a> {
    files: &'a dyn Files,
    destination: &'a Path,
}

impl Copier<'_> {
    /// Removes the steps from the document of the file `from`, and gives the lines of each that is
    /// not a check.
    fn take_steps(&self, document: &mut Table, from: &Path) -> Result<Vec<String>, Problem> {
        let tables = document.remove("step").and_then(|steps| steps.into_array_of_tables().ok());
        let mut bodies = Vec::new();
        for mut table in tables.into_iter().flatten() {
            if let Some(written) = table.get("include").and_then(Item::as_str) {
                let included = self.files.resolve(from, written)?;
                let mut document = parse(self.files.read_text(&included)?.text())?;
                bodies.extend(self.take_steps(&mut document, &included)?);
                continue;
            }
            let steps: Vec<_> = descriptors().filter(|step| table.contains_key(step.key)).collect();
            if steps.iter().all(|step| step.role != Role::Check) {
                for step in steps {
                    self.rewrite_paths(&mut table, step.path_keys, from)?;
                }
                bodies.push(key_lines(&table));
            }
        }
        Ok(bodies)
    }

    /// Makes the paths under these keys, which were written in `from`, lead to the same files.
    fn rewrite_paths(&self, table: &mut Table, keys: &[&str], from: &Path) -> Result<(), Problem> {
        for key in keys {
            let values = match table.get_mut(key).and_then(Item::as_value_mut) {
                Some(Value::Array(paths)) => paths.iter_mut().collect(),
                other => Vec::from_iter(other),
            };
            for value in values {
                // These two words are kinds of `save`, and not paths.
                if let Some(written) =
                    value.as_str().filter(|text| !matches!(*text, "damaged" | "newer"))
                {
                    let target = self.files.resolve(from, written)?;
                    *value = self.files.relative(self.destination, &target).into();
                }
            }
        }
        Ok(())
    }
}

fn parse(text: &str) -> Result<Table, Problem> {
    let document: DocumentMut =
        text.parse().map_err(|error: TomlError| Problem::invalid(error.to_string()))?;
    Ok(document.into_table())
}
