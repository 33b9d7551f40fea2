//! Writing input as the steps of a scenario. It reads no scenario and judges none, so an exported
//! game can use it to write a bug report without carrying the test harness.

mod input_step;
mod journal;
mod privacy;

use gullin_sim::{SaveStatus, SaveStore, Saved};
use toml_edit::{InlineTable, Item, Table, Value};

pub use input_step::{InputStep, compact_steps};
pub use journal::{Journal, Opening};
pub use privacy::masked_save;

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

/// The value of the `save` key that starts a game from this store, unless it is a new one.
pub fn save_value(store: &SaveStore) -> Option<Value> {
    let value_of = |saved: &Saved| match saved {
        Saved::Flag(flag) => Value::from(*flag),
        Saved::Number(number) => Value::from(*number),
        Saved::Text(text) => Value::from(&**text),
    };
    let entries = store.values().iter().map(|(key, saved)| (key.to_string(), value_of(saved)));
    match store.status() {
        SaveStatus::New => None,
        SaveStatus::Loaded => Some(InlineTable::from_iter(entries).into()),
        SaveStatus::Damaged => Some("damaged".into()),
        SaveStatus::Newer => Some("newer".into()),
    }
}
