//! Which keys may share a `[[step]]` table. The order that they are written in makes no difference.

use std::ops::Range;

use gullin_world::{Problem, SourceFile};

use crate::descriptor::{Descriptor, Role, WrittenKey};
use crate::steps::descriptors;

/// Fails unless a table has one main step, and only keys that may go with it.
pub(super) fn check(
    file: &SourceFile,
    table: Range<usize>,
    keys: &[WrittenKey],
) -> Result<(), Problem> {
    let problem_at = |key: &WrittenKey, message: String| {
        Problem::invalid(message).at(file.place(key.span.clone()))
    };
    if keys.is_empty() {
        return Err(Problem::invalid("this step is empty").at(file.place(table)));
    }
    if let Some(key) = keys.iter().find(|key| key.is_empty) {
        return Err(problem_at(key, format!("`{}` is empty, so it does nothing", key.name)));
    }
    let main = main_step(keys);
    let Some(stray) = keys.iter().find(|key| !main.is_some_and(|main| admits(main, key.name)))
    else {
        return Ok(());
    };
    let name = stray.name;
    Err(match main {
        Some(main) if standalone_step(name).is_some() => {
            problem_at(stray, format!("one step cannot have both `{}` and `{name}`", main.key))
                .help("give each its own [[step]]")
        }
        _ => {
            problem_at(stray, format!("`{name}` needs {} in the same step", steps_that_take(name)))
        }
    })
}

/// The step that the table's other keys go with: `click`, in a table with `click` and `frames`.
fn main_step(keys: &[WrittenKey]) -> Option<&'static Descriptor> {
    let steps: Vec<_> = keys.iter().filter_map(|key| standalone_step(key.name)).collect();
    let goes_with_another = |step: &Descriptor| {
        steps.iter().any(|other| admits(other, step.key) && !admits(step, other.key))
    };
    steps.iter().copied().find(|step| !goes_with_another(step))
}

/// The step that a key names, if the key can be a step alone.
fn standalone_step(key: &str) -> Option<&'static Descriptor> {
    descriptors().find(|step| step.key == key && step.needs.is_empty())
}

/// Whether a table whose main step is `step` may have this key.
fn admits(step: &Descriptor, key: &str) -> bool {
    let is_input = matches!(step.role, Role::InstantInput | Role::TimedInput);
    key == step.key
        || step.companions.contains(&key)
        || is_input && standalone_step(key).is_some_and(|other| other.role == Role::InstantInput)
}

/// The steps to suggest for a key that cannot stand alone.
fn steps_that_take(key: &str) -> String {
    let steps = match descriptors().find(|step| step.key == key) {
        Some(step) => step.needs.to_vec(),
        None => descriptors()
            .filter(|step| step.companions.contains(&key))
            .map(|step| step.key)
            .collect(),
    };
    steps.iter().map(|step| format!("`{step}`")).collect::<Vec<_>>().join(" or ")
}
