//! A `.actions` file: the list of a `sindri.input.actions`, on its own.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::Origin;
use crate::components::{ActionKind, Binding, InputAction, InputActions};
use crate::json::{self, Fault};
use crate::{Problem, SourceFile};

#[derive(Deserialize)]
struct File {
    version: Option<u64>,
    #[serde(default)]
    actions: Vec<InputAction>,
}

impl InputActions {
    /// Reads a `.actions` file, and returns its actions and all that is wrong with them.
    /// `check_binding` says whether a binding's sources exist and suit its kind of action.
    pub fn parse_file(
        file: SourceFile,
        check_binding: impl Fn(ActionKind, &Binding) -> Result<(), Problem>,
    ) -> Result<(Self, Vec<Problem>), Problem> {
        let value = json::parse(&file)?;
        let origin = Origin::new(file);
        if !value.is_object() {
            return Err(
                origin.problem(&Fault::new(&[], "expected an object with a list of `actions`"))
            );
        }
        let (File { version, actions }, unknown) =
            json::decode_noting(&value).map_err(|fault| origin.problem(&fault))?;
        if version.is_some_and(|version| version != 1) {
            return Err(
                origin.problem(&Fault::new(&["version"], "this Gullin reads actions format 1"))
            );
        }
        let mut problems = origin.unknown_keys(&unknown, "version actions name kind bindings");
        let mut names = BTreeSet::new();
        for (at, InputAction { name, kind, bindings }) in actions.iter().enumerate() {
            let at = at.to_string();
            let refusal = |key, cause| origin.problem(&Fault::new(&["actions", &at, key], cause));
            if name.is_empty() || !names.insert(name) {
                problems.push(refusal("name", "expected a name that no other action has"));
            }
            if bindings.is_empty() {
                problems.push(refusal("bindings", "expected at least one binding"));
            }
            for (position, binding) in bindings.iter().enumerate() {
                let place = || origin.place(&["actions", &at, "bindings", &position.to_string()]);
                problems
                    .extend(check_binding(*kind, binding).err().map(|problem| problem.at(place())));
            }
        }
        Ok((Self { actions: actions.into() }, problems))
    }
}
