//! `touch`: putting a finger down, moving it, or lifting it.

use gullin_sim::{InputEvent, Touch};
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::KeyContent;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::Point;
use crate::read::{OneOrMany, Reader, Target};

keys! {
    /// Puts a finger down, moves it, lifts it or cancels it.
    touch: OneOrMany<Finger> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("touch", Role::InstantInput, read).holding(KeyContent::Targets)];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Finger {
    id: Option<u32>,
    at: Option<Target>,
    #[serde(default)]
    up: bool,
    #[serde(default)]
    cancel: bool,
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.touch.touch.take(), |reader, Finger { id, at, up, cancel }| {
        let id = id.unwrap_or(1);
        let ending = match (at, up, cancel) {
            (Some(target), false, false) => {
                reader.input.fingers.insert(id);
                reader.add_effect(Point { finger: Some(id), target });
                return Ok(());
            }
            (None, true, false) => Touch::Lifted,
            (None, false, true) => Touch::Cancelled,
            _ => {
                return Err(Problem::invalid(
                    "a touch needs one of `at`, `up = true` and `cancel = true`",
                ));
            }
        };
        if !reader.input.fingers.remove(&id) {
            return Err(Problem::invalid(format!("finger {id} is not down")));
        }
        reader.add_input(InputEvent::Touch(id, ending));
        Ok(())
    });
}
