//! Writing scenario files, for recordings and for what exploring finds.

mod continuation;
mod input_step;

use toml_edit::{Item, Table};

pub use continuation::Opening;
pub use input_step::{InputStep, compact_steps};

/// Some steps as `[[step]]` tables, given the lines of each. An empty line comes before each table.
pub fn step_tables(bodies: &[String]) -> String {
    bodies.iter().map(|body| format!("\n[[step]]\n{body}\n")).collect()
}

/// A table as one line for each key, however it was laid out.
pub fn key_lines(table: &Table) -> String {
    let line = |(key, item): (&str, &Item)| {
        Some(format!("{key} = {}", item.clone().into_value().ok()?.decorated("", "")))
    };
    table.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
